"""Open a table: see what was understood, correct it, and choose the columns."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.document.study import Study
from gauss_desktop.files import columns
from gauss_desktop.files.delimited import SEPARATORS
from gauss_desktop.files.reading import Dialect, read_table
from gauss_desktop.files.table import Table
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.jobs import Task
from gauss_desktop.words import count

_ENCODINGS = (
    "utf-8",
    "windows-1252",
    "utf-16",
    "windows-1250",
    "windows-1251",
    "mac-roman",
    "shift-jis",
    "gb18030",
    "euc-kr",
)
_DECIMALS = {".": "Point", ",": "Comma"}
_HEADERS = {True: "Yes", False: "No"}
_PREVIEW_ROWS = 50
_CHECKED = Qt.CheckState.Checked


def _combo(options: Mapping[Any, str]) -> QComboBox:
    box = QComboBox()
    for value, text in options.items():
        box.addItem(text, value)
    return box


class ImportDialog(QDialog):
    opened = Signal(object)

    def __init__(self, parent: QWidget, path: Path, regression: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Open {path.name}")
        self.resize(960, 580)
        self.table: Table | None = None
        self._path, self._prefer_regression = path, regression
        self._task: Task | None = None
        self.encoding = _combo({name: name for name in _ENCODINGS})
        self.encoding.setEditable(True)
        self.separator = _combo({"": "Automatic", **SEPARATORS})
        self.decimal = _combo({"": "Automatic", **_DECIMALS})
        self.header = _combo({None: "Automatic", **_HEADERS})
        self.target, self.kind = (
            QComboBox(),
            _combo({False: "Classes", True: "A number (regression)"}),
        )
        self.features, self.preview = QListWidget(), QTableView()
        self.preview.setModel(QStandardItemModel(self))
        self.message = Label(wrap=True)
        buttons = QDialogButtonBox.StandardButton
        self.buttons = QDialogButtonBox(buttons.Open | buttons.Cancel)
        self.ok = self.buttons.button(buttons.Open)
        self._lay_out()

        for box in (self.encoding, self.separator, self.decimal, self.header):
            box.activated.connect(self._read)
        self.target.activated.connect(self._choose_target)
        self.kind.activated.connect(self._describe)
        self.features.itemChanged.connect(self._describe)
        self.buttons.accepted.connect(self._open)
        self.buttons.rejected.connect(self.reject)
        self.finished.connect(self._close)
        self._read()

    def _lay_out(self) -> None:
        top = QGridLayout()
        fields = {
            "Encoding": self.encoding,
            "Separator": self.separator,
            "Decimal mark": self.decimal,
            "Header": self.header,
        }
        for column, (text, box) in enumerate(fields.items()):
            box.setAccessibleName(text)
            top.addWidget(Label(text, muted=True), 0, column)
            top.addWidget(box, 1, column)
        side, picks = QVBoxLayout(), QHBoxLayout()
        for text, widget in {
            "Target": self.target,
            "The target is": self.kind,
            "Features": self.features,
        }.items():
            widget.setAccessibleName(text)
            widget.setFixedWidth(250)
            side.addWidget(Label(text, muted=True))
            side.addWidget(widget)
        for text, pick in (("All numeric", self._default_features), ("None", list)):
            button = QPushButton(text, autoDefault=False)
            button.clicked.connect(lambda _=False, pick=pick: self.tick(pick()))
            picks.addWidget(button)
        side.addLayout(picks)
        self.preview.setAccessibleName("Preview")
        self.preview.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.preview.setWordWrap(False)
        self.preview.verticalHeader().setDefaultSectionSize(22)
        middle, page = QHBoxLayout(), QVBoxLayout(self)
        middle.addLayout(side)
        middle.addWidget(self.preview, 1)
        page.setSpacing(10)
        page.addLayout(top)
        page.addLayout(middle, 1)
        page.addWidget(self.message)
        page.addWidget(self.buttons)
        self.ok.setDefault(True)

    def _start(self, text: str, work: Callable[[], object], then: Callable[..., None]) -> None:
        def finish(result: Callable[[], object]) -> None:
            self._task = None
            try:
                then(result())
            except Refusal as refusal:
                self._say(str(refusal), warning=True)

        if self._task:
            self._task.stop()
        self._task = Task(self, text, work, finish)
        self._task.canceled.connect(self.reject)

    def _close(self) -> None:
        if self._task:
            self._task.stop()
        self.deleteLater()

    def _say(self, text: str, warning: bool = False) -> None:
        role = QPalette.ColorRole
        self.message.setForegroundRole(role.BrightText if warning else role.PlaceholderText)
        self.message.setText(text)

    def _read(self) -> None:
        encoding = self.encoding.currentText().strip()
        dialect = Dialect(
            "" if encoding == "utf-8" else encoding,
            self.separator.currentData(), self.decimal.currentData(), self.header.currentData(),
        )  # fmt: skip

        def work() -> Table:
            table = read_table(self._path, dialect)
            _ = table.decimal  # Worked out here, off the UI thread.
            return table

        self.table = None
        self.ok.setEnabled(False)
        self._start("Reading the table…", work, self._show)

    def _show(self, table: Table) -> None:
        self.table = table
        for box, found in (
            (self.separator, SEPARATORS.get(table.separator)),
            (self.decimal, _DECIMALS[table.decimal or "."]),
            (self.header, _HEADERS[table.has_header]),
        ):
            if box.currentIndex() == 0:
                box.setItemText(0, f"{found} (detected)")
        model = QStandardItemModel(self)
        for row in table.cells.head(_PREVIEW_ROWS).rows():
            model.appendRow([QStandardItem(clipped(cell or "", 40)) for cell in row])
        model.setVerticalHeaderLabels([str(line) for line in table.lines[:_PREVIEW_ROWS]])
        self.preview.setModel(model)
        self.target.clear()
        self.target.addItems([clipped(name, 40) for name in table.names])
        self.target.setCurrentIndex(columns.likely_target(table, self._prefer_regression))
        self.features.blockSignals(True)
        self.features.clear()
        for name, kind in zip(table.names, table.kinds, strict=True):
            self.features.addItem(
                QListWidgetItem(clipped(name, 40) + f"  ({kind})" * (kind != "number"))
            )
        self.tick(self._default_features())
        self._choose_target()
        self.preview.resizeColumnsToContents()

    def _default_features(self) -> list[int]:
        if self.table is None:
            return []
        numeric = columns.default_features(self.table, self.target.currentIndex())
        return [j for j in numeric if not columns.looks_like_id(self.table, j)]

    def tick(self, chosen: list[int]) -> None:
        self.features.blockSignals(True)
        for j in range(self.features.count()):
            self.features.item(j).setCheckState(
                _CHECKED if j in chosen else Qt.CheckState.Unchecked
            )
        self.features.blockSignals(False)
        self._describe()

    def _chosen(self) -> list[int]:
        ticked = (
            j
            for j in range(self.features.count())
            if self.features.item(j).checkState() == _CHECKED
        )
        return [j for j in ticked if j != self.target.currentIndex()]

    def _choose_target(self) -> None:
        if self.table is None:
            return
        target = self.target.currentIndex()
        numeric = self.table.kinds[target] == "number"
        continuous = columns.looks_continuous(self.table, target)
        self.kind.setCurrentIndex(int(continuous or (numeric and self._prefer_regression)))
        for j in range(self.features.count()):
            self.features.item(j).setHidden(j == target)
        self._describe()

    def _describe(self) -> None:
        if (table := self.table) is None:
            return
        chosen, model = self._chosen(), self.preview.model()
        for j, name in enumerate(table.names):
            role = (
                "target"
                if j == self.target.currentIndex()
                else "feature"
                if j in chosen
                else "not used"
            )
            model.setHeaderData(j, Qt.Orientation.Horizontal, f"{clipped(name, 24)}\n{role}")
        summary = f"{count(len(table), 'row')}, {count(len(chosen), 'feature')}."
        self._say(" ".join([summary, *table.notes]) if chosen else "Tick at least one feature.")
        self.ok.setEnabled(bool(chosen))

    def _open(self) -> None:
        if (table := self.table) is None:
            return
        choice = self.target.currentIndex(), self._chosen(), bool(self.kind.currentData())

        def done(study: Study) -> None:
            self.accept()
            self.opened.emit(study)

        self._start("Opening…", lambda: columns.make_study(table, *choice), done)
