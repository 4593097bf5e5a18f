"""A listing as a Qt table model."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont

from gauss_desktop.data.dataset import differing
from gauss_desktop.document import entering
from gauss_desktop.numerics.arrays import NO_ROWS, Ints, Mask
from gauss_desktop.scenes.listing import Columns, Listing, ListingColumn
from gauss_desktop.scenes.typed import parse
from gauss_desktop.ui.canvas.painter import marker_icon
from gauss_desktop.ui.fields import attempt
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import colour, font
from gauss_desktop.ui.text import tip

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_PAGE = 32
_CHANGED = "#e6a700"
# Plain integers, since Qt passes those and comparing one with an enum member is slow.
_SHOWN = _Role.DisplayRole.value
_TYPED = _Role.EditRole.value
_ICON = _Role.DecorationRole.value
_ALIGN = _Role.TextAlignmentRole.value
_FILL = _Role.BackgroundRole.value
_INK = _Role.ForegroundRole.value
_FONT = _Role.FontRole.value
_TIP = _Role.ToolTipRole.value
_DESCRIBED = _Role.AccessibleDescriptionRole.value
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_EDITABLE = _PLAIN | Qt.ItemFlag.ItemIsEditable


class ListingModel(QAbstractTableModel):
    """`order` has the listing's row at each place. An empty row for typing may follow them."""

    appending = Signal()  # Rows are about to be added.
    entered = Signal(object)  # These rows of the dataset have been typed into.

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.listing = Listing("", 0, Columns.of([]))
        self.order: Ints = NO_ROWS
        self.marked: Mask = np.zeros(0, bool)
        self.takes_rows = False
        self._pages: dict[int, tuple[Ints, dict[int, Any]]] = {}
        self._struck = QFont(font(12))  # A copy, since that one is shared.
        self._struck.setStrikeOut(True)

    def present(self, listing: Listing, order: Ints, takes_rows: bool) -> bool:
        """Show these rows of a listing, and return whether the table has changed shape."""
        old = self.listing.columns.titles
        retitled = listing.columns.titles is not old and listing.columns.titles != old
        if reshaped := retitled or len(order) + takes_rows != self.rowCount():
            self.beginResetModel()
        self.listing = listing
        self.order = order
        self.takes_rows = takes_rows
        self._pages = {}
        if reshaped:
            self.endResetModel()
        return reshaped

    def column(self, index: Index) -> ListingColumn:
        column: ListingColumn = self.listing.columns[index.column()]
        return column

    def value(self, index: Index) -> Any:
        page, place = divmod(index.row(), _PAGE)
        rows, columns = self._pages.setdefault(page, (self.order[page * _PAGE :][:_PAGE], {}))
        if (j := index.column()) not in columns:
            columns[j] = self.listing.columns[j].values(rows)
        return columns[j][place]

    def editable_from(self, first: int, most: int) -> list[int]:
        """The first few columns that can be edited, from this one on."""
        sources = self.listing.columns.sources
        return list(islice((j for j in range(first, len(sources)) if sources[j]), most))

    def enter(self, name: str, corner: Index, lines: Sequence[Sequence[str]]) -> None:
        """Fill the editable cells from `corner` on with lines of equal length, as one undo step."""
        if not self.session.allows("points"):
            return
        places = self.editable_from(corner.column(), len(lines[0]))
        sources = [self.listing.columns.sources[j] for j in places]
        cells = dict(zip(sources, zip(*lines, strict=True), strict=True))
        rows = self.order[corner.row() : corner.row() + len(lines)]
        if len(rows) < len(lines):
            self.appending.emit()
        before = self.session.study
        attempt(self.session, name, lambda: entering.enter(before, rows, cells, parse))
        if self.session.study is not before:
            added = np.arange(len(before.dataset), len(self.session.study.dataset))
            self.entered.emit(np.concatenate([rows, added]))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.order) + self.takes_rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.listing.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _SHOWN) -> Any:
        if orientation == Qt.Orientation.Vertical:
            if role != _SHOWN:
                return None
            return f"{self.order[section] + 1} " if section < len(self.order) else "+ "
        if section >= len(self.listing.columns):
            return None
        if role == _SHOWN:
            return self.listing.columns.titles[section]
        if role == _ALIGN:
            return _LEFT if self.listing.columns[section].textual else _RIGHT
        if role == _TIP:
            column = self.listing.columns[section]
            return tip(f"{column.title}. {column.tip}" if column.tip else column.title)
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        j = index.column()
        editable = j >= 0 and self.listing.columns.sources[j] and self.session.allows("points")
        return _EDITABLE if editable else _PLAIN

    def data(self, index: Index, role: int = _SHOWN) -> Any:
        if role == _ALIGN:
            return _LEFT if self.column(index).textual else _RIGHT
        if index.row() >= len(self.order):
            if role == _FILL and self.column(index).source:  # Shaded, as all that takes typing is.
                return colour(self.session.theme.wash)
            if role in (_TIP, _DESCRIBED):
                return "Type or paste new rows here."
            return "" if role in (_SHOWN, _TYPED) else None
        if role == _SHOWN:
            return self.column(index).show(self.value(index))
        if role == _ICON and (marker_of := self.column(index).marker):
            return marker_icon(marker) if (marker := marker_of(self.value(index))) else None
        dataset = self.listing.dataset
        if dataset is None:
            return None
        row = self.order[index.row()]
        if role == _FILL:
            return self._fill(row, self.column(index).source)
        if role == _INK and dataset.excluded[row]:
            return colour(self.session.theme.muted)
        if role == _FONT and dataset.excluded[row] and self.column(index).source:
            return self._struck
        if role == _TYPED and (source := self.column(index).source):
            return dataset.columns[source].texts(np.array([row]))[0]
        if role in (_TIP, _DESCRIBED):
            text = self._description(row, self.column(index).source)
            return tip(text) if role == _TIP else text
        return None

    def setData(self, index: Index, value: Any, role: int = _TYPED) -> bool:
        if self.column(index).source and value != self.data(index, _TYPED):
            self.enter(
                "Edit cell" if index.row() < len(self.order) else "Add row", index, [[value]]
            )
        return True

    def _fill(self, row: int, source: str) -> QColor | None:
        theme = self.session.theme
        marked = len(self.marked) == self.listing.size and self.marked[row]
        if self._is_changed(row, source):
            return colour(theme.tint(_CHANGED, 0.45 if marked else 0.25))
        return colour(theme.tint(theme.accent, 0.16)) if marked else None

    def _is_changed(self, row: int, source: str) -> bool:
        dataset = self.listing.dataset
        if dataset is None or not source or not dataset.measured:
            return False
        if row >= dataset.measured:
            return True
        if source not in dataset.originals:
            return False
        cell = slice(row, row + 1)
        return bool(
            differing(dataset.columns[source].values[cell], dataset.originals[source][cell])
        )

    def _description(self, row: int, source: str) -> str:
        dataset = self.listing.dataset
        assert dataset is not None
        parts = ["Excluded from the fit."] if dataset.excluded[row] else []
        if 0 < dataset.measured <= row:
            parts.append("A what-if row, which was not measured.")
        elif self._is_changed(row, source):
            column = dataset.only([source]).as_measured().columns[source]
            parts.append(f"Measured: {column.texts(np.array([row]))[0] or 'missing'}")
        return " ".join(parts)
