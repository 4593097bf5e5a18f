"""Open a table as a study: choose its target above the preview."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QStringListModel
from PySide6.QtWidgets import QBoxLayout, QComboBox, QDialogButtonBox, QHBoxLayout, QWidget

from gauss_desktop.files import corpus, guesses
from gauss_desktop.files.first_study import first_study, width_warning
from gauss_desktop.files.table import Table
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.fields import Label, measure_one_item
from gauss_desktop.ui.filing.table_dialog import TableDialog, combo
from gauss_desktop.ui.style import font
from gauss_desktop.words import count

_KINDS = {
    "classes": "Classes",
    "regression": "A number (regression)",
    "text": "Classes of text messages",
}


class ImportDialog(TableDialog):
    """`kind` is that of the study on screen, which settles doubtful cases.

    Once the table is opened, `sequel` names any command of the window that should follow.
    """

    def __init__(self, parent: QWidget, source: Path | str, kind: str) -> None:
        super().__init__(parent, source, self._make)
        self._preferred = kind
        self._names: tuple[str, ...] = ()
        self._columns = QStringListModel(self)
        self.target = _column_box("Target", self._columns)
        self.kind = combo(_KINDS)
        self.kind.setAccessibleName("The target is")
        self.messages = _column_box("Messages", self._columns)
        self._messages_label = Label("in", muted=True)
        title = Label("Predict")
        title.setFont(font(15, bold=True))
        question = QHBoxLayout()
        parts = title, self.target, Label("as", muted=True), self.kind
        for widget in (*parts, self._messages_label, self.messages):
            question.addWidget(widget)
        question.addStretch()
        page = self.layout()
        assert isinstance(page, QBoxLayout)
        page.insertLayout(0, question)
        self.sequel = ""
        self.choose = self.buttons.addButton(
            "Open and choose the best…", QDialogButtonBox.ButtonRole.ActionRole
        )
        self.choose.setAutoDefault(False)
        self.choose.clicked.connect(self._open_and_choose)
        self.target.activated.connect(self._guess_kind)
        self.kind.activated.connect(self._describe)
        self.preview.horizontalHeader().sectionClicked.connect(self._pick)
        self._describe()

    def fill(self, table: Table) -> None:
        """A target that the user chose stays when the table is read again."""
        chosen = self._names[self.target.currentIndex()] if self._names else ""
        self._names = table.names
        self._columns.setStringList([clipped(name, 40) for name in table.names])
        if chosen in table.names:
            self._pick(table.names.index(chosen))
        else:
            self._pick(guesses.likely_target(table, self._preferred == "regression"))

    def _pick(self, target: int) -> None:
        self.target.setCurrentIndex(target)
        self._guess_kind()

    def _guess_kind(self) -> None:
        if (table := self.table) is None:
            return
        target = self.target.currentIndex()
        column, words = corpus.wordiest(table, target)
        numeric = table.kinds[target] == "number"
        if self._preferred == "text":
            is_text = words >= 1
        else:
            is_text = words >= 3 and not guesses.default_features(table, target)
        kind = "classes"
        if is_text:
            kind = "text"
        elif guesses.looks_continuous(table, target) or (
            numeric and self._preferred == "regression"
        ):
            kind = "regression"
        self.kind.setCurrentIndex(list(_KINDS).index(kind))
        self.messages.setCurrentIndex(column)
        self.preview.selectColumn(target)
        self._describe()

    def _describe(self) -> None:
        is_text = self.kind.currentData() == "text"
        self._messages_label.setVisible(is_text)
        self.messages.setVisible(is_text)
        self.choose.hide()
        if (table := self.table) is None:
            return
        summary = f"{count(len(table), 'row')}, {count(len(table.names), 'column')}."
        warning = ""
        if not is_text:
            regression = self.kind.currentData() == "regression"
            warning = width_warning(table, self.target.currentIndex(), regression)
            summary += f" {warning or 'All are kept, and the Data page chooses the features.'}"
        self.say(" ".join([summary, *table.notes]), warning=bool(warning))
        self.choose.setVisible(bool(warning))
        self.ok.setEnabled(True)

    def _open_and_choose(self) -> None:
        self._open()
        self.sequel = "choose-best"

    def _make(self, table: Table) -> Callable[[], object]:
        self.sequel = ""
        target = self.target.currentIndex()
        kind = self.kind.currentData()
        if kind == "text":
            return partial(corpus.from_table, table, target, [self.messages.currentIndex()])
        return partial(first_study, table, target, kind == "regression")


def _column_box(name: str, columns: QStringListModel) -> QComboBox:
    """A box whose width does not depend on its items, of which there may be thousands."""
    box = QComboBox()
    box.setModel(columns)
    measure_one_item(box)
    box.setAccessibleName(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(18)
    return box
