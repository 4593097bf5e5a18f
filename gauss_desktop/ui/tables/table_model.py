"""A listing as a Qt table model."""

from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QComboBox,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from gauss_desktop.numerics.arrays import NO_ROWS, Ints, Mask
from gauss_desktop.scenes.listing import Listing, ListingColumn
from gauss_desktop.ui.canvas.painter import marker_icon
from gauss_desktop.ui.fields import attempt
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import colour
from gauss_desktop.ui.text import tip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_PAGE = 32
# Plain integers, since Qt passes those and comparing one with an enum member is slow.
_SHOWN = _Role.DisplayRole.value
_TYPED = _Role.EditRole.value
_ICON = _Role.DecorationRole.value
_ALIGN = _Role.TextAlignmentRole.value
_FILL = _Role.BackgroundRole.value
_TIP = _Role.ToolTipRole.value
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class ListingModel(QAbstractTableModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.listing = Listing("", 0, (), {})
        self.order: Ints = NO_ROWS
        self.marked: Mask = np.zeros(0, bool)
        self._pages: dict[int, tuple[Ints, dict[int, Any]]] = {}

    def present(self, listing: Listing, order: Ints) -> bool:
        """Show these rows of a listing, and return whether the table has changed shape."""
        titles = [[column.title for column in each.columns] for each in (listing, self.listing)]
        if reshaped := titles[0] != titles[1] or len(order) != len(self.order):
            self.beginResetModel()
        self.listing = listing
        self.order = order
        self._pages = {}
        if reshaped:
            self.endResetModel()
        return reshaped

    def column(self, index: Index) -> ListingColumn:
        return self.listing.columns[index.column()]

    def value(self, index: Index) -> Any:
        page, place = divmod(index.row(), _PAGE)
        rows, columns = self._pages.setdefault(page, (self.order[page * _PAGE :][:_PAGE], {}))
        if (j := index.column()) not in columns:
            columns[j] = self.listing.columns[j].values(rows)
        return columns[j][place]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.listing.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _SHOWN) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return (
                f"{self.order[section] + 1} "
                if role == _SHOWN and section < len(self.order)
                else None
            )
        if role == _ALIGN and section < len(self.listing.columns):
            return _LEFT if self.listing.columns[section].textual else _RIGHT
        if role in (_SHOWN, _TIP) and section < len(self.listing.columns):
            title = self.listing.columns[section].title
            return title if role == _SHOWN else tip(title)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        plain = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        return (
            plain | Qt.ItemFlag.ItemIsEditable
            if index.isValid() and self.column(index).change
            else plain
        )

    def data(self, index: Index, role: int = _SHOWN) -> Any:
        if role == _SHOWN:
            return self.column(index).show(self.value(index))
        if role == _ALIGN:
            return _LEFT if self.column(index).textual else _RIGHT
        if (
            role == _FILL
            and len(self.marked) == self.listing.size
            and self.marked[self.order[index.row()]]
        ):
            return colour(self.session.theme.tint(self.session.theme.accent, 0.16))
        if role == _ICON and (marker_of := self.column(index).marker):
            return marker_icon(marker) if (marker := marker_of(self.value(index))) else None
        if role == _TYPED:
            value = self.value(index)
            return self.data(index) if self.column(index).marker else str(value)
        return None

    def setData(self, index: Index, value: Any, role: int = _TYPED) -> bool:
        change = self.column(index).change
        row = int(self.order[index.row()])
        if change and value != self.data(index, _TYPED):
            attempt(self.session, "Edit cell", lambda: change(row, value))
        return True


class Editors(QStyledItemDelegate):
    """Edits a class in a combo box, and anything else in a line of any length."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        model = index.model()
        assert isinstance(model, ListingModel)
        if not (options := model.column(index).options):
            line = QLineEdit(parent)
            line.setMaxLength(2**31 - 1)
            return line
        box = QComboBox(parent)
        box.addItems(list(options))
        box.activated.connect(lambda: self._choose(box))
        return box

    def _choose(self, box: QComboBox) -> None:
        self.commitData.emit(box)
        self.closeEditor.emit(box, QAbstractItemDelegate.EndEditHint.NoHint)
