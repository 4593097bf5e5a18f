"""The card that names the row under the pointer."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.style import font

_GAP = 16


class Card(QFrame):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("card")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.title = Label()
        self.title.setFont(font(13, bold=True))
        self.body = Label(muted=True)
        self.body.setFont(font(12))
        column = QVBoxLayout(self)
        column.setContentsMargins(11, 7, 12, 8)
        column.setSpacing(3)
        column.addWidget(self.title)
        column.addWidget(self.body)
        self._area = parent
        self.hide()

    def present(self, lines: Sequence[str], at: QPoint) -> None:
        """Show a title and lines beside a point, on its left if there is no room on its right."""
        self.title.setText(lines[0])
        self.body.setText("\n".join(lines[1:]))
        self.adjustSize()
        left = at.x() - _GAP - self.width()
        right = at.x() + _GAP
        fits_right = right + self.width() <= self._area.width()
        x = left if left >= 0 and not fits_right else right
        y = min(at.y() - self.height() // 2, self._area.height() - self.height())
        self.move(x, max(y, 0))
        self.show()
        self.raise_()
