"""Set up this checkout, then open the app or run its tests. It needs only Python 3.11 or later.

python build_scripts/dev.py run [ARGUMENTS]    open the app
python build_scripts/dev.py test [ARGUMENTS]   run pytest
python build_scripts/dev.py lint               run ruff, mypy and import-linter
"""

import hashlib
import os
import runpy
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")


def call(*command: str | Path, folder: Path | None = None) -> None:
    if status := subprocess.run(command, cwd=folder, check=False).returncode:
        sys.exit(status)


def install_system_packages() -> None:
    system = runpy.run_path(str(ROOT / "gauss_desktop" / "system.py"))
    packages = system["missing_packages"]()
    if packages:
        packages.append("fonts-dejavu-core")
    if not find_spec("ensurepip") and not (PROGRAMS / "pip").exists():
        packages.append("python{}.{}-venv".format(*sys.version_info))
    if not packages:
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    if shutil.which("apt-get") and (not sudo or shutil.which("sudo")):
        print("Installing system packages:", *packages, flush=True)
        apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        subprocess.run([*apt, "update"], check=False)
        if subprocess.run([*apt, "install", "-y", *packages], check=False).returncode == 0:
            return
    line = system["install_line"](packages)
    sys.exit(f"System packages are missing. On Debian or Ubuntu, run this and try again:\n{line}")


def set_up(extras: str = "") -> None:
    """Make the virtual environment, unless it already matches pyproject.toml."""
    install_system_packages()
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed-{extras or 'app'}"
    if stamp.exists() and stamp.read_text(encoding="utf-8") == digest:
        return
    if not shutil.which("pip", path=PROGRAMS):
        call(sys.executable, "-m", "venv", ENVIRONMENT)
    print("Installing Python packages into .venv", flush=True)
    project = f".[{extras}]" if extras else "."
    call(PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--editable", project, folder=ROOT)
    stamp.write_text(digest, encoding="utf-8")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Gauss Desktop needs Python 3.11 or later.")
    command, *arguments = sys.argv[1:] or [""]
    if command == "run":
        set_up()
        call(PROGRAMS / "python", "-m", "gauss_desktop", *arguments)
    elif command == "test":
        set_up("dev")
        call(PROGRAMS / "python", "-m", "pytest", *arguments, folder=ROOT)
    elif command == "lint":
        set_up("dev")
        for check in ("ruff check .", "ruff format --check .", "mypy", "lint-imports"):
            program, *options = check.split()
            call(PROGRAMS / program, *options, folder=ROOT)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main()
