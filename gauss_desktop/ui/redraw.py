"""Redraw the parts of the window so that one that fails is covered, and shows nothing stale."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QPushButton, QVBoxLayout, QWidget

from gauss_desktop.ui.fields import Label

Remedy = tuple[str, Callable[[], object]]  # A button's text, and what it does.
_FOLLOWED = (QEvent.Type.Resize, QEvent.Type.Move, QEvent.Type.Show, QEvent.Type.Hide)


class _Cover(QFrame):
    """Lies over a part of the window, which is disabled until the cover is removed."""

    def __init__(self, part: QWidget, text: str, remedy: Remedy | None) -> None:
        super().__init__(part.window())
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self._part = part
        self._had_focus = part.hasFocus()
        label = Label(text, muted=True, wrap=True)
        label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 0, 16, 0)
        column.addStretch()
        column.addWidget(label)
        if remedy:
            button = QPushButton(remedy[0])
            button.clicked.connect(remedy[1])
            column.addWidget(button, 0, Qt.AlignmentFlag.AlignHCenter)
        column.addStretch()
        part.setEnabled(False)
        part.installEventFilter(self)

    def follow(self) -> None:
        part = self._part
        self.setGeometry(QRect(part.mapTo(part.window(), QPoint()), part.size()))
        self.setVisible(part.isVisibleTo(part.window()))
        self.raise_()

    def remove(self) -> None:
        self._part.removeEventFilter(self)
        self._part.setEnabled(True)
        if self._had_focus:
            self._part.setFocus()
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _FOLLOWED:
            self.follow()
        return False


class Redraw:
    """Lets the other parts be redrawn when one raises, and keeps the error until they have been."""

    def __init__(self) -> None:
        self._covers: dict[QWidget, _Cover] = {}
        self._error: Exception | None = None

    @contextmanager
    def of(self, part: QWidget, text: str = "", remedy: Remedy | None = None) -> Iterator[None]:
        """If the block raises, cover `part` with `text` and any button, until a block succeeds."""
        try:
            yield
        except Exception as error:
            self._error = self._error or error
            self.cover(part, text, remedy)
        else:
            if part in self._covers:
                self._covers.pop(part).remove()

    def cover(self, part: QWidget, text: str = "", remedy: Remedy | None = None) -> None:
        if part not in self._covers:
            self._covers[part] = _Cover(part, text, remedy)

    def finish(self) -> None:
        """Raise the first error of this redraw, if there was one."""
        for cover in self._covers.values():
            cover.follow()
        error = self._error
        self._error = None
        if error:
            raise error
