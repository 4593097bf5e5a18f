"""Column headings that keep the sort arrow beside their text."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QHeaderView, QWidget

ARROW_ROOM = 16
_INDENT = 6  # Keeps text apart from the numbers of the column before it.
_PADDING = 4


class SortingHeader(QHeaderView):
    """Qt puts its own arrow at the right end, where it covers a right-aligned heading."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self.setSectionsClickable(True)
        self.setSortIndicatorClearable(True)
        self.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.sortIndicatorChanged.connect(lambda: self.viewport().update())

    def caption(self, section: int) -> str:
        """Return a heading as it is drawn: cut to fit, with the arrow if it sorts the table."""
        title = self.model().headerData(section, self.orientation()) or ""
        arrow = ""
        if section == self.sortIndicatorSection():
            arrow = " ▴" if self.sortIndicatorOrder() == Qt.SortOrder.AscendingOrder else " ▾"
        measure = self.fontMetrics()
        room = self.sectionSize(section) - 2 * _PADDING - measure.horizontalAdvance(arrow)
        return (
            measure.elidedText(" ".join(title.split()), Qt.TextElideMode.ElideRight, room) + arrow
        )

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        palette = QApplication.palette()
        role = Qt.ItemDataRole.TextAlignmentRole
        alignment = self.model().headerData(section, self.orientation(), role)
        sorts = section == self.sortIndicatorSection()
        painter.fillRect(rect, palette.alternateBase())
        painter.setFont(self.font())
        painter.setPen((palette.text() if sorts else palette.placeholderText()).color())
        left = alignment == Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        indent = _INDENT if left else 0
        inside = rect.adjusted(_PADDING + indent, 0, -_PADDING, 0)
        painter.drawText(inside, alignment, self.caption(section))
