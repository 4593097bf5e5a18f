"""Where the window opens."""

from PySide6.QtCore import QMargins, QPoint, QSize
from PySide6.QtWidgets import QWidget

_PREFERRED = QSize(1440, 880)
# More than the frame of any usual desktop, whose true size is known only once it is shown.
_FRAME = QMargins(8, 44, 8, 8)


def show_in_work_area(window: QWidget) -> None:
    """Show the window with its frame clear of the desktop's panels. It fills a small screen."""
    area = window.screen().availableGeometry()
    room = area.size().shrunkBy(_FRAME)
    size = _PREFERRED.boundedTo(room)
    spare = (room - size) / 2
    window.resize(size)
    window.move(area.topLeft() + QPoint(spare.width(), spare.height()))
    # Maximising overrides the window's least size, and its parts would then overlap.
    if size == room and area.width() >= window.minimumSizeHint().width():
        window.showMaximized()
    else:
        window.show()
