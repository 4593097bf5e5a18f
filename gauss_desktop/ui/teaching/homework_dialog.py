"""Lessons ▸ Make homework."""

from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.refusal import Refusal
from gauss_desktop.teaching.practice import homework
from gauss_desktop.teaching.practice.homework import MAX_SHEETS, Homework
from gauss_desktop.teaching.practice.kinds import KINDS, TAB_KINDS
from gauss_desktop.ui.dialogs import ask_to_open, message, run
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.teaching.homework_pages import PAPERS, homework_files
from gauss_desktop.words import count, listed, quoted

_WHAT = (
    "Each student gets one problem of each kind, with different numbers. "
    "The sheets, their worked solutions and a key go into a new folder."
)


def make_homework(window: QWidget, session: Session) -> None:
    lesson = session.lesson.title.strip()
    title = f"Homework: {lesson}" if lesson else "Homework"
    HomeworkDialog(window, TAB_KINDS[session.tab], title).open()


class HomeworkDialog(QDialog):
    """Asks for homework, and stays open until it is written, so a failure loses no names."""

    def __init__(self, parent: QWidget, kind: int, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("Make homework")
        self._parent = parent
        self.kinds = {number: QCheckBox(each.title) for number, each in KINDS.items()}
        self.kinds[kind].setChecked(True)
        self.title = QLineEdit(title)
        self.title.setMaxLength(homework.MAX_NAME)
        self.names = QPlainTextEdit()
        self.names.setPlaceholderText("One to a line, or none")
        self.names.setTabChangesFocus(True)
        self.sheets = QSpinBox()
        self.sheets.setRange(1, MAX_SHEETS)
        self.sheets.setValue(30)
        self.sheets.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.paper = QComboBox()
        self.paper.addItems(list(PAPERS))
        if QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem:
            self.paper.setCurrentText("Letter")
        self.two_sided = QCheckBox("Start each student on a new &leaf")
        self.two_sided.setToolTip("For printing on both sides. It adds blank pages where needed.")
        self.seed = QLineEdit()
        self.seed.setPlaceholderText("From a key, to repeat its sheets")
        for field in (self.title, self.seed):
            field.setObjectName("text")
        self.fault = Label(wrap=True)
        self.fault.setForegroundRole(QPalette.ColorRole.BrightText)
        self._lay_out()
        self.names.textChanged.connect(self._count_names)
        self.finished.connect(self.deleteLater)

    def _lay_out(self) -> None:
        kinds = QVBoxLayout()
        kinds.setSpacing(6)
        kinds.addWidget(Label("Kinds of problem", muted=True))
        for box in self.kinds.values():
            kinds.addWidget(box)
        kinds.addStretch()
        form = QFormLayout()
        form.setSpacing(8)
        form.addRow("&Title", self.title)
        form.addRow("&Names", self.names)
        form.addRow("&Sheets", self.sheets)
        form.addRow("&Paper", self.paper)
        form.addRow("", self.two_sided)
        form.addRow("S&eed", self.seed)
        columns = QHBoxLayout()
        columns.setSpacing(14)
        columns.addLayout(kinds)
        columns.addSpacing(10)
        columns.addLayout(form, 1)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton("Write…", QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        buttons.accepted.connect(self._ask_for_folder)
        buttons.rejected.connect(self.reject)
        page = QVBoxLayout(self)
        page.setContentsMargins(18, 16, 18, 14)
        page.addWidget(Label(_WHAT, wrap=True))
        page.addSpacing(8)
        page.addLayout(columns, 1)
        page.addWidget(self.fault)
        page.addWidget(buttons)
        self.resize(640, 480)

    def _count_names(self) -> None:
        names = homework.names_in(self.names.toPlainText())
        self.sheets.setEnabled(not names)
        if names:
            self.sheets.setValue(len(names))

    def _ask_for_folder(self) -> None:
        try:
            chosen = Homework(
                self.title.text().strip() or "Homework",
                [number for number, box in self.kinds.items() if box.isChecked()],
                homework.names_in(self.names.toPlainText()) or [""] * self.sheets.value(),
                self.seed.text().strip().lower() or homework.new_seed(),
            )
        except Refusal as refusal:
            self.fault.setText(str(refusal))
            return
        self.fault.clear()
        folders = QFileDialog.FileMode.Directory
        title = "Choose where to put the homework’s folder"
        ask_to_open(self, title, "", lambda parent: self._write(chosen, parent), folders)

    def _write(self, chosen: Homework, parent: Path) -> None:
        paper = self.paper.currentText()
        two_sided = self.two_sided.isChecked()

        def work() -> Path:
            files = homework_files(chosen, paper, two_sided)
            return homework.write_folder(parent, chosen.title, files)

        def done(folder: Path) -> None:
            self.accept()
            message(
                self._parent,
                f"Wrote {count(len(chosen.names), 'sheet')} into the folder {quoted(folder.name)}. "
                "Hand out sheets.pdf. Keep solutions.pdf and key.csv to yourself."
                + self._unprintable(chosen),
            )

        run(self, "Writing the homework…", work, done)

    def _unprintable(self, chosen: Homework) -> str:
        """A warning, if any name has a letter that no installed font has."""
        measure = self.fontMetrics()
        lacking = [
            text
            for text in (chosen.title, *chosen.names)
            if not all(measure.inFontUcs4(ord(letter)) for letter in text if letter.isalpha())
        ]
        if not lacking:
            return ""
        return f"\n\nThis computer has no font for {listed(lacking, 3)}, so the pages show boxes."
