"""Whether the user has asked the system for less animation."""

import configparser
import ctypes
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

_GET_CLIENT_AREA_ANIMATION = 0x1042


def is_requested() -> bool:
    if sys.platform == "win32":
        animated = ctypes.c_int(1)
        ask = ctypes.windll.user32.SystemParametersInfoW
        ask(_GET_CLIENT_AREA_ANIMATION, 0, ctypes.byref(animated), 0)
        return not animated.value
    if sys.platform == "darwin":
        return _output("defaults", "read", "com.apple.universalaccess", "reduceMotion") == "1"
    if "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", ""):
        return _is_instant_in_kde()
    return (
        _output("gsettings", "get", "org.gnome.desktop.interface", "enable-animations") == "false"
    )


def _is_instant_in_kde() -> bool:
    folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    settings = configparser.ConfigParser(strict=False, interpolation=None, allow_no_value=True)
    with suppress(configparser.Error, ValueError):
        settings.read(folder / "kdeglobals", "utf-8")
        return settings.getfloat("KDE", "AnimationDurationFactor", fallback=1) == 0
    return False


def _output(*command: str) -> str:
    with suppress(OSError, subprocess.SubprocessError):
        return subprocess.run(command, capture_output=True, text=True, timeout=0.5).stdout.strip()
    return ""
