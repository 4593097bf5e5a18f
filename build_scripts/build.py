"""Build this platform's installers into dist/. It needs only Python 3.11 or later.

python build_scripts/build.py                   the bundle, the installers and their checksums
python build_scripts/build.py bundle [FOLDER]   the bundle alone, in build/bundle
python build_scripts/build.py smoke [COMMAND]   try that bundle, or an installed copy
"""

import os
import shutil
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))  # It is run as a script.

from build_scripts.dev import call, install_system_packages
from build_scripts.installers import tools
from build_scripts.installers.product import BUILD, HERE, ROOT

ENVIRONMENT = BUILD / "venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up() -> None:
    """Make an environment that holds the pinned packages and nothing else."""
    install_system_packages()
    pins = HERE / "requirements.txt"
    installed = ENVIRONMENT / "requirements.txt"
    if PYTHON.exists() and installed.exists() and installed.read_bytes() == pins.read_bytes():
        return
    print("Installing the pinned packages into build/venv", flush=True)
    call(sys.executable, "-m", "venv", "--clear", ENVIRONMENT)
    call(PYTHON, "-m", "pip", "install", "--quiet", "--no-deps", "--only-binary=:all:", "-r", pins)
    shutil.copyfile(pins, installed)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Gauss Desktop needs Python 3.11 or later.")
    command, *arguments = sys.argv[1:] or [""]
    steps = {
        "": ["installers.bundle", "installers.release"],
        "bundle": ["installers.bundle"],
        "smoke": ["trials.smoke"],
    }.get(command)
    if steps is None:
        sys.exit(__doc__)
    set_up()
    for step in steps:
        tools.provide(step)
    for step in steps:
        call(PYTHON, "-m", f"build_scripts.{step}", *arguments, folder=ROOT)


if __name__ == "__main__":
    main()
