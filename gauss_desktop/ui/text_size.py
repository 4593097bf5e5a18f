"""Following the system's text size. The whole window grows with it, so that no text is clipped."""

import os

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

_OUR_TEXT = 13  # Pixels.
_ENLARGED_TEXT = 15  # No desktop's default is as large. GNOME's is 14.7.
_LEAST_ROOM = QSize(1093, 614)
_SETTING = "QT_SCALE_FACTOR"


def magnification(text_pixels: float, room: QSize) -> float:
    """What makes our text as large as the system's, or as near as the screen has room for."""
    if text_pixels < _ENLARGED_TEXT:
        return 1.0
    fitting = min(room.width() / _LEAST_ROOM.width(), room.height() / _LEAST_ROOM.height())
    return max(1.0, min(text_pixels / _OUR_TEXT, fitting))


def start_application(arguments: list[str]) -> QApplication:
    """Qt takes a scale only as it starts, and knows the font only after, so it may start twice."""
    app = QApplication(arguments)
    screen = app.primaryScreen()
    pixels = app.font().pointSizeF() * screen.logicalDotsPerInch() / 72
    scale = magnification(max(pixels, app.font().pixelSize()), screen.availableSize())
    if scale == 1 or _SETTING in os.environ:
        return app
    app.shutdown()
    os.environ[_SETTING] = f"{scale:.3f}"
    return QApplication(arguments)
