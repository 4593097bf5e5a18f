"""The first rows of a table that is being opened."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import polars as pl
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableView

from gauss_desktop.files.table import Table
from gauss_desktop.scenes.typeset import clipped

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_SHOWN = Qt.ItemDataRole.DisplayRole.value
_MAX_ROWS = 50
_CELLS = 4000
_PADDING = 22
_MAX_SIZED_COLUMNS = 60  # The others have the usual width.


class FirstRows(NamedTuple):
    """Texts as they are shown. `lines` are the rows' places in the file."""

    names: Sequence[str] = ()
    lines: Sequence[str] = ()
    cells: Sequence[Sequence[str]] = ()

    @staticmethod
    def of(table: Table) -> "FirstRows":
        head = table.cells.head(min(_MAX_ROWS, _CELLS // len(table.names) + 2))
        cells = [[clipped(cell or "", 60) for cell in row] for row in head.cast(pl.String).rows()]
        lines = [str(line) for line in table.lines[: len(cells)]]
        return FirstRows([clipped(name, 24) for name in table.names], lines, cells)


class _Model(QAbstractTableModel):
    shown = FirstRows()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown.cells)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.shown.names)

    def data(self, index: _Index, role: int = _SHOWN) -> Any:
        return self.shown.cells[index.row()][index.column()] if role == _SHOWN else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _SHOWN) -> Any:
        if role != _SHOWN:
            return None
        titles = self.shown.names if orientation == Qt.Orientation.Horizontal else self.shown.lines
        return titles[section] if section < len(titles) else None


class TablePreview(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self._model = _Model(self)
        self.setModel(self._model)
        self.setAccessibleName("Preview")
        self.setWordWrap(False)
        # Scrolled by whole columns, it stays past the last one when they are narrowed.
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.verticalHeader().setDefaultSectionSize(22)

    def present(self, rows: FirstRows) -> None:
        self._model.beginResetModel()
        self._model.shown = rows
        self._model.endResetModel()
        for j in range(min(len(rows.names), _MAX_SIZED_COLUMNS)):
            texts = rows.names[j], *(row[j] for row in rows.cells)
            self.setColumnWidth(j, max(map(self.fontMetrics().horizontalAdvance, texts)) + _PADDING)
