"""Where the window and its dialogs open."""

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


def size_dialog(dialog: QWidget, width: int, height: int) -> None:
    """Give the dialog this size, or as much of it as the work area has room for."""
    room = dialog.screen().availableSize().shrunkBy(_FRAME)
    dialog.resize(QSize(width, height).boundedTo(room))
