"""The table's view: it moves on from cell to cell as a spreadsheet does, and copies and pastes."""

import csv
import io

import numpy as np
from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractItemDelegate, QTableView, QWidget

from gauss_desktop.numerics.arrays import NO_ROWS, Ints
from gauss_desktop.scenes.listing import COLUMN_WIDTH, ListingColumn
from gauss_desktop.ui.fields import is_deleting_shortcut
from gauss_desktop.ui.style import font
from gauss_desktop.ui.tables.editors import Editors
from gauss_desktop.ui.tables.header import RowHeader, SortingHeader
from gauss_desktop.ui.tables.table_model import ListingModel
from gauss_desktop.ui.text import spreadsheet_text

_Hint = QAbstractItemDelegate.EndEditHint
_MAX_CELLS = 100_000  # That can be copied or pasted.
_COMMANDS = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier


class Table(QTableView):
    deleting = Signal()  # Delete was pressed.

    def __init__(self, model: ListingModel) -> None:
        super().__init__()
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setCornerButtonEnabled(False)
        self.setHorizontalHeader(SortingHeader(self))
        self.setVerticalHeader(RowHeader(self))
        self.source = model
        self.setModel(model)
        self.setAccessibleName("Table")
        editors = Editors(model, self)
        editors.pasting.connect(self.paste)
        self.setItemDelegate(editors)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setIconSize(QSize(14, 14))
        self.setFont(font(12))
        self.horizontalHeader().setDefaultSectionSize(COLUMN_WIDTH)
        # A click on a heading sorts. Highlighting it would visit every row.
        self.horizontalHeader().sectionPressed.disconnect()
        self.horizontalHeader().sectionEntered.disconnect()
        self._run_start: int | None = None  # The column in which a run of Tabs began.
        self.pressed.connect(self._end_run)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and self._takes(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.state() == QTableView.State.EditingState:
            super().keyPressEvent(event)
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.deleting.emit()
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._is_editable():
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def keyboardSearch(self, search: str) -> None:
        """Qt's own would read every row."""

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Tab opens the next editable cell. Enter goes down, to where the run of Tabs began."""
        row = self.currentIndex().row()
        column = self.currentIndex().column()
        super().closeEditor(editor, _Hint.NoHint)
        moving = hint in (_Hint.EditNextItem, _Hint.EditPreviousItem, _Hint.SubmitModelCache)
        if not moving or column < 0:
            self._end_run()
            return
        model = self.source
        source = model.listing.columns[column].source
        model.session.flush()  # A row that was just added must be there to move on in.
        places = model.editable_from(0, model.columnCount())
        sources = [model.listing.columns.sources[j] for j in places]
        if source not in sources or not model.rowCount():
            return
        at = sources.index(source)
        if hint == _Hint.SubmitModelCache:
            row += 1
            at = at if self._run_start is None else min(self._run_start, len(places) - 1)
            self._end_run()
        else:
            if self._run_start is None:
                self._run_start = at
            down, at = divmod(at + (1 if hint == _Hint.EditNextItem else -1), len(places))
            row += down
            if down:
                self._run_start = 0
        self.setCurrentIndex(model.index(min(max(row, 0), model.rowCount() - 1), places[at]))
        if hint != _Hint.SubmitModelCache:
            self.edit(self.currentIndex())

    def chosen(self) -> Ints:
        selection = self.selectionModel().selection()
        ranges = map(selection.at, range(selection.count()))
        spans = (self.source.order[r.top() : r.bottom() + 1] for r in ranges)
        return np.concatenate([NO_ROWS, *spans])

    def copy(self) -> None:
        model = self.source
        columns = model.listing.columns
        words = model.listing.dataset is None
        rows = self.chosen() if words else model.order[model.marked[model.order]]
        if len(rows) * len(columns) > _MAX_CELLS:
            model.session.refused.emit(
                f"At most {_MAX_CELLS:,} cells can be copied. Export the data instead."
            )
            return
        lines = [columns.titles, *zip(*(_copied(column, rows) for column in columns), strict=True)]
        QGuiApplication.clipboard().setText(
            "\n".join("\t".join(map(spreadsheet_text, line)) for line in lines)
        )

    def paste(self) -> None:
        """Fill the cells from the current one on, adding rows at the end as needed."""
        if lines := self._pasted_lines():
            self.source.enter("Paste", self.currentIndex(), lines)
        else:
            self.source.session.refused.emit("The copied cells do not fit from this cell on.")

    def _pasted_lines(self) -> list[list[str]]:
        """The clipboard's cells without a line of headings, or none if they do not fit here."""
        text = QGuiApplication.clipboard().text().strip("\r\n")
        if not self._is_editable() or text.count("\t") + text.count("\n") > _MAX_CELLS:
            return []
        try:
            lines = list(csv.reader(io.StringIO(text, newline=""), delimiter="\t"))
        except csv.Error:
            return []
        model = self.source
        width = max(map(len, lines), default=0)
        lines = [[*line, *[""] * (width - len(line))] for line in lines]
        if lines and tuple(lines[0]) == tuple(model.listing.columns.titles):  # As `copy` gives it.
            kept = model.editable_from(0, width)
            lines = [[line[j] for j in kept] for line in lines[1:]]
            width = len(kept)
        places = model.editable_from(self.currentIndex().column(), width)
        if lines and lines[0] == [model.listing.columns.titles[j] for j in places]:
            lines = lines[1:]
        overflows = self.currentIndex().row() + len(lines) > len(model.order)
        return [] if len(places) < width or (overflows and not model.takes_rows) else lines

    def _takes(self, event: QEvent) -> bool:
        """Whether a key is the table's, though the window has it as a shortcut."""
        assert isinstance(event, QKeyEvent)
        if event.matches(QKeySequence.StandardKey.Paste):
            return bool(self._pasted_lines())  # Any other is opened as a table of its own.
        typed = event.text().isprintable() and event.text() and not event.modifiers() & _COMMANDS
        return is_deleting_shortcut(event) or (bool(typed) and self._is_editable())

    def _is_editable(self) -> bool:
        return self.currentIndex().isValid() and bool(
            self.source.column(self.currentIndex()).source
        )

    def _end_run(self) -> None:
        self._run_start = None


def _copied(column: ListingColumn, rows: Ints) -> list[str]:
    """Numbers and texts in full, and levels by name."""
    values = column.values(rows)
    if isinstance(values, list):
        return values
    if column.textual:
        return list(map(column.show, values))
    return ["" if np.isnan(value) else str(value) for value in values]
