"""The table's headings, at a cost that does not grow with its rows and columns."""

from PySide6.QtCore import QItemSelectionModel, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QApplication, QHeaderView, QWidget

from gauss_desktop.ui.tables.table_model import ListingModel

ARROW_ROOM = 16
_INDENT = 6  # Keeps text apart from the numbers of the column before it.
_PADDING = 4
_ROW_PADDING = 18


class _Header(QHeaderView):
    def setSelectionModel(self, selection: QItemSelectionModel) -> None:
        """It has one of its own, or Qt would ask every cell of a row whether it is selected."""
        super().setSelectionModel(QItemSelectionModel(selection.model(), self))


class RowHeader(_Header):
    """Row numbers."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Vertical, parent)
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setDefaultSectionSize(21)
        self.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)

    def sizeHint(self) -> QSize:
        """Qt would measure two thousand of them."""
        model = self.model()
        if not isinstance(model, ListingModel):
            return QSize()
        widest = "0" * len(str(model.listing.size)) + " "
        return QSize(self.fontMetrics().horizontalAdvance(widest) + _ROW_PADDING, 0)


class SortingHeader(_Header):
    """Qt puts its own arrow at the right end, where it covers a right-aligned heading."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self.setSectionsClickable(True)
        self.setSortIndicatorClearable(True)
        self.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.sortIndicatorChanged.connect(lambda: self.viewport().update())

    def sizeHint(self) -> QSize:
        """All the headings are one line high, and Qt would measure two thousand of them."""
        return self.sectionSizeFromContents(0) if self.count() else QSize(0, 0)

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
