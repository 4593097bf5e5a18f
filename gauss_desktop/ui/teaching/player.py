"""Play a lesson on the real tabs, with the user's own work set aside until it ends."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QSettings, Qt, Signal
from PySide6.QtGui import QKeyEvent, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QVBoxLayout,
)

from gauss_desktop import reduced_motion
from gauss_desktop.document.lesson import (
    ChoiceQuestion,
    GoalQuestion,
    GuessQuestion,
    Lesson,
    NumberQuestion,
    Scene,
)
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Mark
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.teaching.expressions import evaluate
from gauss_desktop.teaching.live_numbers import LiveNumbers
from gauss_desktop.teaching.marking import Given, Guess
from gauss_desktop.teaching.playing import Place, Result
from gauss_desktop.ui.canvas.panel import Panel
from gauss_desktop.ui.canvas.view import Canvas
from gauss_desktop.ui.fields import Label, tool_button
from gauss_desktop.ui.inspector.control_list import GUTTER
from gauss_desktop.ui.inspector.view import INSPECTOR_WIDTH
from gauss_desktop.ui.jobs import timer
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import font
from gauss_desktop.ui.teaching import plot_marks
from gauss_desktop.ui.teaching.answer_widgets import Progress, verdict_colour
from gauss_desktop.ui.teaching.motion import Motion
from gauss_desktop.ui.teaching.step_page import StepPage, question_texts

_PRESENTING_WIDTH = 470
_PRESENTING_SCALE = 1.25
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_ADVICE: dict[type, str] = {
    ChoiceQuestion: "Choose an answer, by mouse or by its number",
    NumberQuestion: "Type a number or a sum, and press Enter",
    GuessQuestion: "Click the plot or use the arrow keys to place your guess, and press Enter",
    GoalQuestion: "Bring the meter into the green",
}


def finished() -> list[str]:
    return str(QSettings().value("finished lessons", "")).split("\n")


def _height(layout: QVBoxLayout, width: int) -> int:
    wraps = layout.hasHeightForWidth()
    return layout.heightForWidth(width) if wraps else layout.sizeHint().height()


class Player(QFrame):
    """The lesson's panel, in the inspector's place or, if a step keeps the inspector, above it."""

    left = Signal(object)  # The lesson that was playing.

    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self.setAccessibleName("Lesson")
        self.session = session
        self.canvas = canvas
        self.place: Place | None = None
        self.motion = Motion(session, self)
        self.title = Label(wrap=True)
        self.progress = Progress()
        self.page = StepPage(session, INSPECTOR_WIDTH - 1)
        self.remark = Label(muted=True, wrap=True)
        self.leave_button = tool_button("Leave", "quiet")
        self.back_button = QPushButton("Back")
        self.reveal_button = tool_button("Show the answer", "quiet")
        self.next_button = QPushButton()
        self.next_button.setObjectName("primary")
        self._lay_out()
        self.leave_button.clicked.connect(self.leave)
        self.back_button.clicked.connect(self.back)
        self.reveal_button.clicked.connect(self.forward)
        self.next_button.clicked.connect(self._proceed)
        self.page.chosen.connect(self._reveal)
        self.page.field.textEdited.connect(self._retype)
        self._enter = QShortcut(canvas)
        self._enter.setKeys(list(_ENTER))  # type: ignore[arg-type]
        self._enter.setContext(Qt.ShortcutContext.WidgetShortcut)
        self._enter.activated.connect(self._proceed)
        self._goal_check = timer(self, 0, self._check_goal)
        canvas.annotate = self._annotate
        self._complaint = ""
        self._presenting: bool | None = None
        self._arrived = False
        self._old_cuts: list[float] = []
        self.installEventFilter(self)
        canvas.installEventFilter(self)
        self.hide()

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.addWidget(self.title, 1)
        top.addWidget(self.leave_button, 0, Qt.AlignmentFlag.AlignTop)
        head = QVBoxLayout()
        head.setContentsMargins(GUTTER, 10, 16, 8)
        head.setSpacing(8)
        head.addLayout(top)
        head.addWidget(self.progress)
        buttons = QHBoxLayout()
        buttons.setSpacing(8)
        buttons.addWidget(self.back_button)
        buttons.addStretch()
        buttons.addWidget(self.reveal_button)
        buttons.addWidget(self.next_button)
        foot = QVBoxLayout()
        foot.setContentsMargins(GUTTER, 6, 16, 12)
        foot.setSpacing(6)
        foot.addWidget(self.remark)
        foot.addLayout(buttons)
        self._bars = head, foot
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(head)
        column.addWidget(self.page, 1)
        column.addLayout(foot)

    # Moving through the lesson

    def start(self, lesson: Lesson, index: int = 0) -> None:
        self.motion.finish()
        self.motion.enabled = not reduced_motion.is_requested()
        self.session.set_aside()
        self.place = Place(lesson, index)
        self.session.stage(self.place.step.scene)  # So that nothing moves on the way in.
        self._go_to(index)

    def leave(self) -> None:
        self.motion.finish()
        if self.isAncestorOf(self.window().focusWidget()):
            self.canvas.setFocus()
        place = self.place
        self.place = None
        self.session.take_back()
        if place:
            self.left.emit(place.lesson)

    def forward(self) -> None:
        """Show the result, answered or not, or else go on."""
        if (place := self.place) is None:
            return
        if place.has_more:
            self._reveal(None)
        elif not place.is_last:
            place.forget_unanswered()
            self._go_to(place.index + 1)
        else:
            if not place.unanswered:
                titles = {*finished(), place.lesson.title}
                QSettings().setValue("finished lessons", "\n".join(titles))
            self.leave()

    def back(self) -> None:
        """Hide a result that was not earned, or else go to the step before."""
        if place := self.place:
            only_revealed = place.result and place.result.given is None
            place.forget_unanswered()
            self._go_to(place.index if only_revealed else max(place.index - 1, 0))

    def _go_to(self, index: int) -> None:
        assert self.place is not None
        place = self.place
        place.index = index
        place.names = set()
        self.canvas.placed = None
        self.page.field.clear()
        self.page.clear_controls()
        self._arrive(place.result.scene if place.result else place.step.scene)

    def _arrive(self, scene: Scene | None) -> None:
        assert self.place is not None
        if scene:
            self.motion.go_to(scene)
        tools = self.place.tools
        self.session.limit_drags(tools.drag if tools else None)
        self._complaint = ""
        self._arrived = True

    # Answering

    def _proceed(self) -> None:
        question = self.place.open_question if self.place else None
        if isinstance(question, NumberQuestion) and self.page.field.text().strip():
            try:
                self._reveal(float(evaluate(self.page.field.text().strip())))
            except Refusal as refusal:
                self._complaint = str(refusal)
                self.session.touch()
        elif isinstance(question, GuessQuestion) and self.canvas.placed is not None:
            x0, x1, y0, y1 = self.canvas.main.port.limits
            self._reveal(Guess(tuple(self.canvas.placed.tolist()), (x1 - x0, y1 - y0)))
        elif question is None:
            self.forward()

    def _retype(self) -> None:
        self._complaint = ""
        self.session.touch()

    def _check_goal(self) -> None:
        """A goal counts once the hand has let go."""
        place = self.place
        if not place or place.result or self.session.live:
            return
        goal = place.step.question
        if isinstance(goal, GoalQuestion) and self.session.study is not place.step.scene.study:
            value = LiveNumbers(self.session.frame()).evaluate(goal.value)
            if value is not None and goal.is_met(value):
                self._reveal(value)

    def _reveal(self, given: Given | None) -> None:
        place = self.place
        if not place or not place.has_more:
            return
        session = self.session
        self.motion.finish()
        session.cancel()
        step = place.step
        asked = session.frame()
        question = question_texts(place, LiveNumbers(asked, place.names))
        scene = step.result or (step.solution if given is None else None)
        if not scene and step.question and session.tab != step.scene.tab:
            scene = step.scene  # The answer is about the model that was asked about.
        shown = scene or session.scene()
        place.results[place.index] = Result(given, asked.state, shown, question)
        self._arrive(scene)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While a choice is open, digits choose, here and on the plot."""
        if event.type() not in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
            return False
        if not isinstance(event, QKeyEvent) or (index := self._option_for(event)) is None:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self._reveal(index)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focus = self.focusWidget()
        if event.key() not in _ENTER:
            super().keyPressEvent(event)
        elif isinstance(focus, QAbstractButton):
            focus.click()
        elif focus in (self, self.page.field):
            self._proceed()

    def _option_for(self, event: QKeyEvent) -> int | None:
        question = self.place.open_question if self.place else None
        index = event.key() - Qt.Key.Key_1
        commanded = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if isinstance(question, ChoiceQuestion) and not commanded:
            return index if 0 <= index < min(len(question.options), 9) else None
        return None

    # Showing

    def advice(self) -> str:
        """A line for the status bar."""
        if self.place and (question := self.place.open_question):
            return f"{_ADVICE[type(question)]} · Page Down shows the answer"
        return "Page Down goes on · Page Up goes back"

    def present(self, frame: Frame, presenting: bool) -> None:
        place = self.place
        self.setVisible(place is not None)
        self._enter.setEnabled(place is not None)
        question = place.open_question if place else None
        self.canvas.asks_place = isinstance(question, GuessQuestion)
        if place is None:
            return
        if presenting != self._presenting:
            self._set_presenting(presenting)
        numbers = LiveNumbers(frame, place.names)
        place.names.update(numbers.readouts)
        self._old_cuts = []
        if result := place.result:
            result.work_out(place.step, self.session.cache, place.names)
            asked = Frame.of(result.asked, self.session.cache)
            self._old_cuts = plot_marks.moved_cuts(asked, frame) if place.tools else []
        self.title.setText(clipped(place.lesson.title, 64))
        count = len(place.lesson.steps)
        self.progress.present(count, place.index, place.unanswered, frame.state.theme)
        self.page.present(place, frame, numbers, self._complaint)
        self._present_buttons(place)
        around = sum(_height(part, self.width() - 1) for part in self._bars)
        self.setMaximumHeight(around + self.page.maximumHeight() + 1)
        if isinstance(question, GoalQuestion):
            self._goal_check.start()
        if self._arrived:
            self._arrived = False
            self._settle_in(place)

    def _set_presenting(self, on: bool) -> None:
        self._presenting = on
        self._arrived = True  # The text flows anew, and the window has taken the focus.
        scale = _PRESENTING_SCALE if on else 1.0
        width = _PRESENTING_WIDTH if on else INSPECTOR_WIDTH
        self.setFixedWidth(width)
        self.page.set_size(width - 1, scale)
        self.title.setFont(font(16 * scale, bold=True))
        self.next_button.setMinimumWidth(round(96 * scale))
        for part in (self.leave_button, self.back_button, self.reveal_button, self.remark):
            part.setFont(font(13 * scale))
        self.next_button.setFont(font(13 * scale, bold=True))

    def _present_buttons(self, place: Place) -> None:
        question = place.open_question
        text = "Finish" if place.is_last else "Next"
        ready = question is None
        if isinstance(question, NumberQuestion):
            text = "Check"
            ready = bool(self.page.field.text().strip())
        elif isinstance(question, GuessQuestion):
            text = "Check"
            ready = self.canvas.placed is not None
        elif place.has_more and not question:
            text = "Show result"
        self.next_button.setText(text)
        self.next_button.setEnabled(ready)
        self.next_button.setToolTip("" if ready else "Answer first, or show the answer.")
        self.reveal_button.setVisible(question is not None)
        can_go_back = bool(place.index or (place.result and place.result.given is None))
        self.back_button.setEnabled(can_go_back)
        self.back_button.setToolTip("" if can_go_back else "This is the first step.")
        missing = place.unanswered if place.is_last and not place.has_more else []
        self.remark.setVisible(bool(missing))
        steps = ", ".join(str(i + 1) for i in missing)
        self.remark.setText(f"To earn the tick, go back and answer: {steps}.")

    def _settle_in(self, place: Place) -> None:
        """Scroll to what is new, and give the keys to what the step wants next."""
        self.page.verticalScrollBar().setValue(0)
        if place.result:
            self.page.show_result()
        question = place.open_question
        tools = place.tools
        on_plot = tools is None or tools.drag or isinstance(question, GuessQuestion)
        if isinstance(question, NumberQuestion):
            self.page.field.setFocus()
        elif on_plot and not isinstance(question, ChoiceQuestion):
            self.canvas.setFocus()
        else:
            self.setFocus()

    def _annotate(self, panel: Panel, marks: list[Mark]) -> list[Mark]:
        if (drags := self.session.draggable) is not None:
            marks = plot_marks.without_locked_knobs(marks, drags)
        return [*marks, *self._marks(panel)]

    def _marks(self, panel: Panel) -> Iterator[Mark]:
        place = self.place
        if place is None or panel.plot.key != self.canvas.main.plot.key:
            return
        theme = self.session.theme
        view = panel.port
        main = panel is self.canvas.main
        for cut in self._old_cuts:
            yield from plot_marks.upright(
                cut, "before" if main else "", theme.muted, view, theme, 0.14, 1
            )
        if not isinstance(question := place.step.question, GuessQuestion):
            return
        result = place.result
        guess = None if self.canvas.placed is None else self.canvas.placed.tolist()
        if result:
            guess = result.given.at if isinstance(result.given, Guess) else None
        truth = result.verdict.truth if result else ()
        for at, name, ink, height in (
            (guess, "your guess", theme.accent, 0.3),
            (truth, "the answer", verdict_colour(theme, True), 0.22),
        ):
            if at and not question.y:
                yield from plot_marks.upright(at[0], name if main else "", ink, view, theme, height)
            elif at and main:
                yield from plot_marks.spot(at, name, ink, view, theme)
