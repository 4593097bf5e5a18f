"""The programs that a step of the build needs from the system."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

# Debian's and Ubuntu's package for each program.
_LINUX = {
    "installers.bundle": {"objdump": "binutils", "strip": "binutils"},
    "installers.release": {"dpkg-deb": "dpkg", "desktop-file-validate": "desktop-file-utils"},
    "trials.smoke": {"Xvfb": "xvfb", "xdotool": "xdotool", "openbox": "openbox"},
}
_LIBRARY = ("LIBDIR", "INSTSONAME")


def makensis() -> str | None:
    """NSIS does not put itself on the PATH."""
    usual = os.environ.get("PROGRAMFILES(X86)", "") + r"\NSIS"
    return shutil.which("makensis") or shutil.which("makensis", path=usual)


def provide(step: str) -> None:
    if sys.platform == "linux":
        _apt(_missing_packages(step))
    elif sys.platform == "win32" and step == "installers.release" and not makensis():
        if not shutil.which("winget"):
            sys.exit("Install NSIS 3 and try again.")
        subprocess.run(["winget", "install", "--exact", "--id", "NSIS.NSIS"], check=True)


def _missing_packages(step: str) -> list[str]:
    packages = {package for program, package in _LINUX[step].items() if not shutil.which(program)}
    # Debian's own Python comes without the shared library that a bundle runs on.
    if sys.base_prefix == "/usr" and not Path(*sysconfig.get_config_vars(*_LIBRARY)).exists():
        packages.add("libpython{}.{}".format(*sys.version_info))
    return sorted(packages)


def _apt(packages: list[str]) -> None:
    if not packages:
        return
    if not shutil.which("apt-get"):
        sys.exit(f"Install these and try again: {', '.join(packages)}.")
    sudo = [] if os.geteuid() == 0 else ["sudo"] if sys.stdin.isatty() else ["sudo", "-n"]
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.run([*apt, "update"], check=False)
    subprocess.run([*apt, "install", "-y", "--no-install-recommends", *packages], check=True)
