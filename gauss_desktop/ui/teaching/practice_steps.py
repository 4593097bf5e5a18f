"""One step of a practice problem: its question, fields, verdicts, hint and working."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from gauss_desktop.scenes.formula import exact
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.teaching.checker import DECISION, RIGHT, is_right
from gauss_desktop.teaching.practice.attempt import Outcome
from gauss_desktop.teaching.practice.problem import DECIMALS, Problem, Step
from gauss_desktop.teaching.prose import plain_paragraphs
from gauss_desktop.ui.fields import Label, tool_button
from gauss_desktop.ui.inspector.control_list import GUTTER
from gauss_desktop.ui.inspector.derivation import plain_text
from gauss_desktop.ui.inspector.view import INSPECTOR_WIDTH
from gauss_desktop.ui.teaching import blocks
from gauss_desktop.ui.teaching.answer_widgets import OptionButton, verdict_colour
from gauss_desktop.ui.teaching.block_view import BlockView
from gauss_desktop.ui.teaching.prose_view import ProseView

_MARK_WIDTH = 22
_WIDTH = INSPECTOR_WIDTH - GUTTER - _MARK_WIDTH - 18
_FIELDS_WIDTH = 152
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class _Numbers(QWidget):
    """A field for each entry of a number, vector or matrix."""

    entered = Signal()

    def __init__(self, problem: Problem, name: str) -> None:
        super().__init__()
        self.inputs: list[QLineEdit] = []
        self._answer = problem.answer(name)
        rows, columns = (1, 1, *np.shape(self._answer))[-2:]
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 4 * (rows - 1))
        grid.setSpacing(4)
        grid.setColumnStretch(0, 1)
        grid.addWidget(Label(name, muted=True), 0, 0, rows, 1)
        for i, j in np.ndindex(rows, columns):
            field = QLineEdit()
            field.setAlignment(Qt.AlignmentFlag.AlignCenter)
            field.setObjectName("text")
            place = f", row {i + 1}" if rows > 1 else ""
            place += f", entry {j + 1}" if columns > 1 else ""
            field.setAccessibleName(name + place)
            field.setFixedWidth((_FIELDS_WIDTH + 4) // columns - 4)
            field.returnPressed.connect(self.entered)
            grid.addWidget(field, i, j + 1)
            self.inputs.append(field)

    def text(self) -> str:
        """Empty until every field is filled."""
        texts = [field.text().strip() for field in self.inputs]
        return "; ".join(texts) if all(texts) else ""

    def present(self, outcome: Outcome, theme: Theme) -> None:
        for field, value in zip(self.inputs, np.ravel(self._answer), strict=True):
            if outcome.over:
                field.setReadOnly(True)
                field.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            if outcome.shown:
                field.setText(exact(value, DECIMALS, 1))


class _Decision(QWidget):
    entered = Signal()

    def __init__(self, problem: Problem) -> None:
        super().__init__()
        self.inputs = [OptionButton() for _ in problem.classes]
        self._problem = problem
        self._chosen = ""
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        for name, button in zip(problem.classes, self.inputs, strict=True):
            button.clicked.connect(partial(self._choose, name))
            column.addWidget(button)

    def _choose(self, name: str, _: bool = False) -> None:
        self._chosen = name
        self.entered.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        button = self.focusWidget()
        if event.key() in _ENTER and isinstance(button, OptionButton):
            button.click()
        else:
            super().keyPressEvent(event)

    def text(self) -> str:
        return self._chosen

    def present(self, outcome: Outcome, theme: Theme) -> None:
        for name, button in zip(self._problem.classes, self.inputs, strict=True):
            right = name == self._problem.answer(DECISION)
            chosen = name == self._chosen
            button.set_mark(right if chosen or (right and outcome.over) else None, chosen)
            button.present(plain_paragraphs(name), 14, _WIDTH, theme)
            button.setEnabled(not outcome.over)


class StepCard(QWidget):
    """A later step shows only its question. One that is over keeps its answers in sight."""

    submitted = Signal()

    def __init__(self, problem: Problem, letter: str, step: Step) -> None:
        super().__init__()
        self.values = {
            name: _Decision(problem) if name == DECISION else _Numbers(problem, name)
            for name in step.asked
        }
        self.verdicts = {name: ProseView() for name in step.asked}
        self.mark = ProseView()
        self.prompt = ProseView()
        self.hint = ProseView()
        self.unfold = tool_button("", "quiet")
        self.unfold.setCheckable(True)
        self.unfold.setAccessibleName(f"Worked solution of step {letter}")
        self.working = BlockView("Worked solution")
        self._problem = problem
        self._letter = letter
        self._step = step
        self._current = False
        self._lay_out()
        self._show_working(False)
        self.unfold.toggled.connect(self._show_working)
        for value in self.values.values():
            value.entered.connect(self._enter)

    def _lay_out(self) -> None:
        column = QVBoxLayout()
        column.setSpacing(5)
        column.addWidget(self.prompt)
        for name, value in self.values.items():
            column.addWidget(value)
            column.addWidget(self.verdicts[name])
        for part in (self.hint, self.unfold, self.working):
            column.addWidget(part)
        row = QHBoxLayout(self)
        row.setContentsMargins(GUTTER, 6, 8, 6)
        row.setSpacing(0)
        row.addWidget(self.mark, 0, Qt.AlignmentFlag.AlignTop)
        row.addLayout(column, 1)

    @property
    def inputs(self) -> list[QWidget]:
        return [each for value in self.values.values() for each in value.inputs]

    def typed(self) -> dict[str, str]:
        return {name: value.text() for name, value in self.values.items()}

    def focus_blank(self) -> bool:
        """Go to the first empty field, and return whether there is one."""
        for field in self.inputs:
            if isinstance(field, QLineEdit) and not field.text().strip():
                field.setFocus()
                return True
        return False

    def present(self, outcome: Outcome, current: bool, theme: Theme) -> None:
        self._current = current
        reached = current or outcome.over
        ink = theme.ink if reached else theme.muted
        if outcome.ticked:
            self.mark.present(plain_paragraphs("✓"), 14, _MARK_WIDTH, verdict_colour(theme, True))
        else:
            self.mark.present(
                plain_paragraphs(self._letter), 14, _MARK_WIDTH, theme.accent if current else ink
            )
        self.prompt.present(self._problem.prose(self._step.prompt), 14, _WIDTH, ink)
        for name, value in self.values.items():
            value.setVisible(reached)
            value.present(outcome, theme)
            verdict = outcome.verdicts.get(name, "")
            if outcome.shown or (outcome.ticked and verdict == RIGHT):
                verdict = ""
            tone = verdict_colour(theme, is_right(verdict))
            self.verdicts[name].present(plain_paragraphs(verdict), 13, _WIDTH, tone)
        hinted = outcome.hinted and not outcome.ticked
        hint = self._problem.prose(f"Hint: {self._step.hint}") if hinted else []
        self.hint.present(hint, 13, _WIDTH, theme.accent if current else theme.muted)
        self.unfold.setVisible(outcome.over)
        if outcome.over:  # Not sooner, or a screen reader would have the answers.
            lines = self._step.working
            spoken = "\n".join(map(plain_text, lines))
            self.working.present(blocks.formulas(lines, _WIDTH, theme.ink), spoken)

    def _show_working(self, shown: bool) -> None:
        self.unfold.setText("Worked solution ▾" if shown else "Worked solution ▸")
        self.working.setVisible(shown)

    def _enter(self) -> None:
        if self._current and not self.focus_blank():
            self.submitted.emit()
