"""The system libraries that Qt needs on Linux. The set-up script uses this before anything else
is installed, so it imports the standard library alone."""

import ctypes
import os
import shlex
import subprocess
import sys

# Debian's and Ubuntu's package for each library.
_ALWAYS = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_X11 = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def missing_packages(x11: bool = True) -> list[str]:
    if not sys.platform.startswith("linux"):
        return []
    needed = _ALWAYS | _X11 if x11 else _ALWAYS
    return [package for library, package in needed.items() if not _loads(library)]


def install_line(packages: list[str]) -> str:
    return f"sudo apt-get update && sudo apt-get install -y {' '.join(packages)}"


def is_mac() -> bool:
    return sys.platform == "darwin"


def command_line(arguments: list[str]) -> str:
    """The command with these arguments, quoted for this system's shell."""
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return join(["gauss-desktop", *arguments])


def unavailable_reason() -> str:
    """Why Qt would abort here, or "". Qt's own message blames libxcb-cursor0 for everything."""
    if not sys.platform.startswith("linux"):
        return ""
    wayland = "wayland" if os.environ.get("WAYLAND_DISPLAY") else ""
    platform = os.environ.get("QT_QPA_PLATFORM") or wayland or "xcb"
    if packages := missing_packages(x11=platform == "xcb"):
        return f"System libraries are missing. On Debian or Ubuntu, run: {install_line(packages)}"
    if platform == "xcb" and not os.environ.get("DISPLAY"):
        return "There is no display to open the window on. The subcommands work without one."
    return ""


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True
