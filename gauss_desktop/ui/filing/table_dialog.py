"""A preview of a table: what was understood of it, and the means to correct that."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.document.source import Source
from gauss_desktop.files.delimited import SEPARATORS
from gauss_desktop.files.file_types import STORED, WORKBOOKS
from gauss_desktop.files.reading import Dialect, parse_table
from gauss_desktop.files.reloading import read_recorded
from gauss_desktop.files.remarks import first_lookalikes
from gauss_desktop.files.table import Table
from gauss_desktop.refusal import Refusal
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.filing.table_preview import FirstRows, TablePreview
from gauss_desktop.ui.jobs import Task
from gauss_desktop.ui.placement import size_dialog
from gauss_desktop.ui.text import literal
from gauss_desktop.words import count, line_range, listed, without_flags

_ENCODINGS = (
    "utf-8 windows-1252 utf-16 windows-1250 windows-1251 mac-roman shift-jis gb18030 euc-kr"
)
_DECIMALS = {".": "Point", ",": "Comma"}
_HEADERS = {True: "Yes", False: "No"}


def combo(options: Mapping[Any, str]) -> QComboBox:
    box = QComboBox()
    for value, text in options.items():
        box.addItem(text, value)
    return box


class TableDialog(QDialog):
    """`source` is a file or pasted text. `plan` gives the work whose result is emitted."""

    opened = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        source: Path | str,
        plan: Callable[[Table], Callable[[], object]],
        wanted: Sequence[str] = (),
        verbatim: bool = False,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Open {source.name}" if isinstance(source, Path) else "Paste a table")
        size_dialog(self, 980, 600)
        self.table: Table | None = None
        self.record: Source | None = None  # Of the file, as `table` was read from it.
        self._source = source
        self._plan = plan
        self._wanted = wanted
        self._verbatim = verbatim
        self._task: Task | None = None
        self._shown_once = False
        self.encoding = combo({name: name for name in _ENCODINGS.split()})
        self.encoding.setEditable(True)
        self.separator = combo({"": "Automatic", **SEPARATORS})
        self.decimal = combo({"": "Automatic", **_DECIMALS})
        self.header = combo({None: "Automatic", **_HEADERS})
        self.sheet = QComboBox()
        self.lines = QLineEdit()
        self.lines.setToolTip("The lines that hold data, such as 4-120, or 4- for all from line 4")
        self.missing = QLineEdit()
        self.missing.setPlaceholderText("NA, N/A, ?, …")
        self.missing.setToolTip("The texts that mean a gap, between commas. Type a comma for none")
        self.ignore_case = QCheckBox()
        self.preview = TablePreview()
        self.message = Label(wrap=True)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Open | QDialogButtonBox.StandardButton.Cancel
        )
        self.ok = buttons.button(QDialogButtonBox.StandardButton.Open)
        self.middle = QHBoxLayout()
        self.buttons = buttons
        self._lay_out(buttons)
        buttons.accepted.connect(self._open)
        buttons.rejected.connect(self.reject)
        self.finished.connect(self._close)
        self._read()

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        fields = {"Decimal mark": self.decimal, "Header": self.header}
        if isinstance(self._source, str):
            fields = {"Separator": self.separator, **fields}
        elif self._source.suffix.lower() in WORKBOOKS:
            fields = {"Sheet": self.sheet, **fields}
        elif self._source.suffix.lower() in STORED:
            fields = {}
        else:
            fields = {"Encoding": self.encoding, "Separator": self.separator, **fields}
        top = QGridLayout()
        page = QVBoxLayout(self)
        top.setVerticalSpacing(4)
        typed = {"Lines of data": self.lines, "Missing values": self.missing}
        for box in fields.values():
            box.activated.connect(self._read)
        for edit in typed.values():
            edit.setMinimumHeight(self.header.sizeHint().height())
            edit.editingFinished.connect(self._read_if_typed)
        for column, (text, widget) in enumerate([*fields.items(), *typed.items()]):
            widget.setAccessibleName(text)
            top.addWidget(Label(text, muted=True), 0, column)
            top.addWidget(widget, 1, column)
            top.setColumnStretch(column, 4 if text in fields else 3)
        self.ignore_case.clicked.connect(self._read)
        self.ignore_case.hide()
        self.middle.addWidget(self.preview, 1)
        page.setSpacing(10)
        page.addLayout(top)
        page.addLayout(self.middle, 1)
        page.addWidget(self.ignore_case)
        page.addWidget(self.message)
        page.addWidget(buttons)
        self.ok.setDefault(True)

    def say(self, text: str, warning: bool = False) -> None:
        role = QPalette.ColorRole
        self.message.setForegroundRole(role.BrightText if warning else role.PlaceholderText)
        self.message.setText(without_flags(text))

    def fill(self, table: Table) -> None:
        self.say(" ".join([f"{count(len(table), 'row')}.", *table.notes]))
        self.ok.setEnabled(True)

    def _start(self, text: str, work: Callable[[], object], then: Callable[..., None]) -> None:
        def finish(result: Callable[[], object]) -> None:
            self._task = None
            try:
                then(result())
            except Refusal as refusal:
                self.say(str(refusal), warning=True)

        if self._task:
            self._task.stop()
        self._task = Task(self, text, work, finish)
        self._task.canceled.connect(self.reject)

    def _close(self) -> None:
        if self._task:
            self._task.stop()
        self.deleteLater()

    def _read_if_typed(self) -> None:
        if self.lines.isModified() or self.missing.isModified():
            self._read()

    def _dialect(self) -> Dialect:
        """Raises ValueError if the lines are not a range."""
        encoding = self.encoding.currentText().strip()
        missing = None
        if typed := self.missing.text().strip():
            missing = tuple(filter(None, map(str.strip, typed.split(","))))
        lines = line_range(self.lines.text()) if self.lines.text().strip() else (0, 0)
        return Dialect(
            encoding="" if encoding == "utf-8" else encoding,
            separator=self.separator.currentData(),
            decimal=self.decimal.currentData(),
            header=self.header.currentData(),
            sheet=self.sheet.currentText(),
            missing=missing,
            first_line=lines[0],
            last_line=lines[1],
            ignore_case=self.ignore_case.isChecked(),
        )

    def _read(self) -> None:
        self.table = None
        self.preview.present(FirstRows())
        self.ok.setEnabled(False)
        self.lines.setModified(False)
        self.missing.setModified(False)
        source = self._source
        try:
            dialect = self._dialect()
        except ValueError:
            self.say("Give the lines of data as 4-120, or as 4- for all from line 4.", warning=True)
            return

        def work() -> tuple[Table, Source | None, list[str], FirstRows]:
            record = None
            if isinstance(source, Path):
                table, record = read_recorded(source, dialect, self._wanted, self._verbatim)
            else:
                table = parse_table(source, "Pasted table", dialect, self._wanted)
            _ = table.decimal, table.kinds  # Worked out here, off the UI thread.
            return table, record, first_lookalikes(table), FirstRows.of(table)

        self._start("Reading the table…", work, self._show)

    def _show(self, read: tuple[Table, Source | None, list[str], FirstRows]) -> None:
        table, self.record, lookalikes, rows = read
        self.table = table
        self.lines.setPlaceholderText(f"{table.lines[0]}-{table.lines[-1]}")
        question = f"Read {listed(lookalikes, 3)} as one label, and others like them"
        self.ignore_case.setText(literal(question))
        self.ignore_case.setVisible(bool(lookalikes))
        first = not self._shown_once
        self._shown_once = True
        for box, found in (
            (self.separator, SEPARATORS.get(table.separator)),
            (self.decimal, _DECIMALS[table.decimal or "."]),
            (self.header, _HEADERS[table.has_header]),
        ):
            if box.currentIndex() == 0:
                box.setItemText(0, f"{found} (detected)")
        self.sheet.clear()
        self.sheet.addItems(list(table.sheets))
        self.sheet.setCurrentText(table.sheet)
        self.preview.present(rows)
        self.fill(table)
        if first:
            self.ok.setFocus()

    def _open(self) -> None:
        def done(result: object) -> None:
            self.accept()
            self.opened.emit(result)

        if self.table is not None:
            self._start("Working…", self._plan(self.table), done)
