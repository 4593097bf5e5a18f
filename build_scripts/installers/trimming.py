"""What stays out of the bundle."""

import re
from pathlib import PurePath

_STANDARD = "_hashlib _uuid bz2 curses doctest lzma pdb pydoc_data readline sqlite3 ssl tkinter"
_SCIPY = (
    "fft integrate interpolate linalg ndimage optimize signal sparse.csgraph sparse.linalg "
    "spatial stats"
)
EXCLUDED_MODULES = [
    *_STANDARD.split(),
    *(f"scipy.{part}" for part in _SCIPY.split()),
    *(f"PySide6.Qt{part}" for part in ("Network", "Test", "UiTools")),
    "packaging",
    "pyqtgraph.examples",
    "pyqtgraph.opengl",
    "setuptools",
]

# pyqtgraph imports the OpenGL modules, though the app draws without them.
_QT_LIBRARIES = "Core DBus Gui OpenGL OpenGLWidgets Svg WaylandClient Widgets XcbQpa"
_QT_PLUGINS = (
    "qcocoa qoffscreen qwayland qwindows qxcb "  # Platforms.
    "qsvg qsvgicon "
    "adwaita bradient xdg-shell "  # Window frames on Wayland.
    "composeplatforminputcontextplugin ibusplatforminputcontextplugin "
    "qxdgdesktopportal"  # The desktop's own file dialogs and colour scheme.
)
_UNUSED = re.compile(
    r"PySide6/(Qt/)?translations/|pyqtgraph/(colors/maps|icons/peegee)/|.*\.dist-info/"
    r"|(.*/)?opengl32sw\.dll"
    r"|(.*/)?(ucrtbase|api-ms-win-.*)\.dll"  # Part of Windows since version 10.
)


def wanted(destination: str) -> bool:
    """Whether the file that would go to this place in the bundle is needed."""
    path = PurePath(destination)
    if _UNUSED.match(path.as_posix()):
        return False
    if path.parts[0] == "PySide6" and "plugins" in path.parts:
        return path.stem.removeprefix("lib") in _QT_PLUGINS.split()
    library = re.search(r"(?:^|/)(?:lib)?Qt6?([A-Z]\w+)", path.as_posix())
    if library and path.parts[0] != "pyqtgraph":
        return library[1] in _QT_LIBRARIES.split()
    return True


def from_linux_system(destination: str, source: str) -> bool:
    """The user's own copies suit their drivers and fonts, and ask no newer glibc than theirs."""
    shared = re.fullmatch(r"lib(?!python)[^/]*\.so[.\d]*", destination)
    return bool(shared) and PurePath(source).is_absolute() and "site-packages" not in source
