"""The scrolling middle of the player: a step's question, its result and its controls."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLineEdit, QVBoxLayout, QWidget

from gauss_desktop.document.lesson import ChoiceQuestion, GoalQuestion, NumberQuestion, Tools
from gauss_desktop.scenes.controls import Section
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.teaching.lesson_controls import step_controls
from gauss_desktop.teaching.live_numbers import LiveNumbers
from gauss_desktop.teaching.playing import Place
from gauss_desktop.teaching.prose import Paragraph, paragraphs, plain_paragraphs
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.inspector.control_list import GUTTER, ControlList
from gauss_desktop.ui.inspector.panel import Panel
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import font
from gauss_desktop.ui.teaching.answer_widgets import Meter, OptionButton, verdict_colour
from gauss_desktop.ui.teaching.prose_view import ProseView

_SECTION = Section("lesson", "", "model", lambda _: ())
_TEXT_SIZE = 14
_UNLIMITED = 100_000
_LABEL_WIDTH = 138


def question_texts(place: Place, numbers: LiveNumbers) -> list[list[Paragraph]]:
    """The note, and then any options."""
    question = place.step.question
    options = question.options if isinstance(question, ChoiceQuestion) else ()
    return [paragraphs(text, numbers) for text in (place.step.note, *(o.text for o in options))]


class StepPage(Panel):
    chosen = Signal(int)

    def __init__(self, session: Session, width: int) -> None:
        super().__init__(width)
        self.setAccessibleName("Step")
        self.session = session
        self.note = ProseView()
        self.options: list[OptionButton] = []
        self.field = QLineEdit()
        self.field.setObjectName("text")
        self.field.setAccessibleName("Your answer")
        self.field.setPlaceholderText("A number, a percentage or a sum")
        self.meter = Meter()
        self.verdict = ProseView()
        self.feedback = ProseView()
        self.answer = ProseView()
        self.heading = Label(wrap=True)
        self.heading.setContentsMargins(GUTTER, 0, 0, 6)
        self.controls: ControlList | None = None
        self._scale = 1.0
        self._choices = QVBoxLayout()
        self._choices.setSpacing(6)
        self._rule = QFrame()
        self._rule.setObjectName("rule")
        self._rule.setFixedHeight(1)
        self._story = QWidget()
        self._story_column = story = QVBoxLayout(self._story)
        story.setContentsMargins(GUTTER, 6, 8, 10)
        story.setSpacing(10)
        story.addWidget(self.note)
        story.addLayout(self._choices)
        for part in (self.field, self.meter, self.verdict, self.feedback, self.answer):
            story.addWidget(part)
        self._tools = QWidget()
        self._tool_column = QVBoxLayout(self._tools)
        self._tool_column.setContentsMargins(0, 10, 8, 0)
        self._tool_column.setSpacing(0)
        self._tool_column.addWidget(self.heading)
        self.show_parts([self._story, self._rule, self._tools])

    def set_size(self, width: int, scale: float) -> None:
        self.body.setFixedWidth(self.body.minimumWidth() + width - self.minimumWidth())
        self.setFixedWidth(width)
        self._scale = scale
        self.field.setFont(font(_TEXT_SIZE * scale))
        self.heading.setFont(font(13 * scale, bold=True))
        self.clear_controls()

    def clear_controls(self) -> None:
        if self.controls:
            self.controls.hide()
            self.controls.deleteLater()
        self.controls = ControlList(
            self.session, _SECTION, self._scale, round(_LABEL_WIDTH * self._scale)
        )
        self._tool_column.addWidget(self.controls)

    def present(self, place: Place, frame: Frame, numbers: LiveNumbers, complaint: str) -> None:
        """The `complaint` is about an answer that could not be read."""
        theme = frame.state.theme
        size = round(_TEXT_SIZE * self._scale)
        width = self.body.minimumWidth() - GUTTER - 8
        step = place.step
        result = place.result
        frozen = result and (step.question or step.answer)
        note, *options = result.question if result and frozen else question_texts(place, numbers)
        self.note.present(note, size, width, theme.ink)
        self._present_options(place, options, size, width)
        self._present_field(place)
        self.meter.setVisible(isinstance(step.question, GoalQuestion))
        if isinstance(goal := step.question, GoalQuestion):
            text = numbers.value_text(goal.value)
            self.meter.present(goal, numbers.evaluate(goal.value), text, size, theme)
        summary = result.verdict.summary if result else complaint
        words = plain_paragraphs(summary)
        right = result.verdict.right if result else False
        self.verdict.present(words, size, width, verdict_colour(theme, right))
        self.feedback.present(
            result.feedback if result else [], size, width, verdict_colour(theme, right)
        )
        self.answer.present(result.answer if result else [], size, width, theme.ink)
        self._present_tools(place.tools or Tools(), frame, numbers)
        self._fit_height(shared=place.tools is None)

    def _fit_height(self, shared: bool) -> None:
        """Over the inspector, take no more room than the text needs."""
        if shared:
            self._story_column.activate()
        self.setMaximumHeight(self._story.sizeHint().height() + 2 if shared else _UNLIMITED)

    def show_result(self) -> None:
        """Scroll as far down as keeps the start of the result in sight."""
        self.lay_out_now()
        parts = [part for part in (self.verdict, self.feedback, self.answer) if part.isVisible()]
        if parts:
            self.verticalScrollBar().setValue(parts[0].y() - 8)

    def _present_options(
        self, place: Place, texts: list[list[Paragraph]], size: int, width: int
    ) -> None:
        while len(self.options) < len(texts):
            button = OptionButton()
            button.clicked.connect(partial(self._choose, len(self.options)))
            self._choices.addWidget(button)
            self.options.append(button)
        for button in self.options[len(texts) :]:
            button.hide()
        if not isinstance(question := place.step.question, ChoiceQuestion):
            return
        result = place.result
        for i, (option, button) in enumerate(zip(question.options, self.options, strict=False)):
            chosen = result is not None and result.given == i
            button.set_mark(option.right if result and (chosen or option.right) else None, chosen)
            button.present(texts[i], size, width, self.session.theme)
            button.setEnabled(result is None)
            button.show()

    def _choose(self, index: int, _: bool = False) -> None:
        self.chosen.emit(index)

    def _present_field(self, place: Place) -> None:
        result = place.result
        passed = result is not None and result.given is None
        self.field.setVisible(isinstance(place.step.question, NumberQuestion) and not passed)
        self.field.setReadOnly(result is not None)
        self.field.setFocusPolicy(Qt.FocusPolicy.NoFocus if result else Qt.FocusPolicy.StrongFocus)
        if result and isinstance(result.given, float) and not self.field.text():
            self.field.setText(f"{result.given:.10g}")

    def _present_tools(self, tools: Tools, frame: Frame, numbers: LiveNumbers) -> None:
        assert self.controls is not None
        controls = step_controls(tools.controls, TABS[self.session.tab], frame, numbers)
        self.controls.present(controls)
        self.heading.setText(tools.heading)
        self.heading.setVisible(bool(tools.heading))
        for part in (self._rule, self._tools):
            part.setVisible(bool(controls or tools.heading))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        self.order_tab_stops()
        return super().focusNextPrevChild(forwards)
