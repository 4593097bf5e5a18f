"""Practice's side panel: the steps of a problem, and the buttons that check them and give help."""

from string import ascii_lowercase

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from gauss_desktop.scenes.theme import Theme
from gauss_desktop.teaching.checker import DECISION
from gauss_desktop.teaching.practice.attempt import Attempt
from gauss_desktop.ui.fields import Label, tool_button
from gauss_desktop.ui.inspector.control_list import GUTTER
from gauss_desktop.ui.inspector.panel import Panel
from gauss_desktop.ui.inspector.view import INSPECTOR_WIDTH
from gauss_desktop.ui.style import font
from gauss_desktop.ui.teaching.answer_widgets import Progress
from gauss_desktop.ui.teaching.practice_steps import StepCard

_FORMAT = "Type decimals, fractions or sums, and press Enter."
_GLIMPSE = 36  # Of the next step, under the one that is scrolled to.


class PracticePanel(QFrame):
    finished = Signal()
    another_wanted = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self.setAccessibleName("Questions")
        self.setFixedWidth(INSPECTOR_WIDTH)
        self.theme = theme
        self.cards: list[StepCard] = []
        self.title = Label()
        self.title.setFont(font(16, bold=True))
        self.leave = tool_button("Leave", "quiet")
        self.progress = Progress()
        self.page = Panel(INSPECTOR_WIDTH - 1)
        self.advice = Label(muted=True)
        self.help = QPushButton()
        self.go = QPushButton()
        self.go.setObjectName("primary")
        for button in (self.help, self.go):
            button.setAutoDefault(True)  # So that Enter presses it when it has the focus.
        self._lay_out()
        self.help.clicked.connect(self._give_help)
        self.go.clicked.connect(self._go_on)

    def _lay_out(self) -> None:
        head = QVBoxLayout()
        head.setContentsMargins(GUTTER, 12, 16, 8)
        head.setSpacing(8)
        head.addLayout(_apart(self.title, self.leave))
        head.addWidget(self.progress)
        foot = QVBoxLayout()
        foot.setContentsMargins(GUTTER, 6, 16, 12)
        foot.setSpacing(6)
        foot.addWidget(self.advice)
        foot.addLayout(_apart(self.help, self.go))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(head)
        column.addWidget(self.page, 1)
        column.addLayout(foot)

    def start(self, attempt: Attempt) -> None:
        self.attempt = attempt
        for card in self.cards:
            card.deleteLater()
        steps = zip(ascii_lowercase, attempt.problem.steps, strict=False)
        self.cards = [StepCard(attempt.problem, letter, step) for letter, step in steps]
        for card in self.cards:
            card.submitted.connect(self._check)
        self.present()
        self.page.show_parts(self.cards)
        self._arrive()

    def present(self) -> None:
        attempt = self.attempt
        count = len(self.cards)
        for place, (card, outcome) in enumerate(zip(self.cards, attempt.outcomes, strict=True)):
            card.present(outcome, place == attempt.place, self.theme)
        shown = [place for place, outcome in enumerate(attempt.outcomes) if outcome.shown]
        self.progress.present(count, attempt.place, shown, self.theme)
        self.help.setVisible(not attempt.finished)
        if attempt.finished:
            self.title.setText(f"You solved {attempt.ticks} of {count} steps")
            self.progress.setAccessibleName(self.title.text())
            self.advice.clear()
            self.go.setText("Another problem")
            self.go.show()
            return
        choosing = DECISION in attempt.step.asked
        hinted = attempt.outcomes[attempt.place].hinted
        self.title.setText(f"Step {attempt.place + 1} of {count}")
        self.advice.setText("" if choosing else _FORMAT)
        self.help.setText("S&how the solution" if hinted else "&Hint")
        self.go.setText("Check")
        self.go.setVisible(not choosing)

    def _go_on(self) -> None:
        if self.attempt.finished:
            self.another_wanted.emit()
        else:
            self._check()

    def _check(self) -> None:
        place = self.attempt.place
        card = self.cards[place]
        self.attempt.answer(card.typed())
        self.present()
        if self.attempt.place > place:
            self._arrive()
            return
        if card.focus_blank():
            self.advice.setText("Fill in every field of this step.")
        self._scroll_to(card)

    def _give_help(self) -> None:
        place = self.attempt.place
        card = self.cards[place]
        self.attempt.help()
        self.present()
        if self.attempt.place > place:
            card.unfold.setChecked(True)
            self._arrive()
        self._scroll_to(card)

    def _arrive(self) -> None:
        """Move on to the next step, or to the end."""
        if self.attempt.finished:
            self.go.setFocus()
            self._scroll_to(self.cards[-1])
            self.finished.emit()
        else:
            card = self.cards[self.attempt.place]
            card.inputs[0].setFocus()
            self._scroll_to(card)

    def _scroll_to(self, card: StepCard) -> None:
        """Scroll as little as shows the card or, if it is too tall, its start."""
        self.page.lay_out_now()
        bar = self.page.verticalScrollBar()
        lowest = card.geometry().bottom() + _GLIMPSE - self.page.viewport().height()
        bar.setValue(min(max(bar.value(), lowest), card.y()))


def _apart(left: QWidget, right: QWidget) -> QHBoxLayout:
    row = QHBoxLayout()
    row.addWidget(left)
    row.addStretch()
    row.addWidget(right)
    return row
