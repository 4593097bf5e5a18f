"""Play a lesson on the real tabs, with the user's own work set aside until it ends."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPlainTextEdit, QPushButton, QVBoxLayout

from gauss_desktop.document.lesson import Lesson, LessonStep
from gauss_desktop.document.study import Study
from gauss_desktop.locations import RESOURCES
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.teaching.readouts import fill
from gauss_desktop.ui.fields import Label, tool_button
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import font


@cache
def shipped() -> dict[Path, Lesson]:
    from gauss_desktop.files.project import load

    return {path: load(path).lesson for path in sorted((RESOURCES / "lessons").glob("*.gauss"))}


def finished() -> list[str]:
    return str(QSettings().value("finished lessons", "")).split("\n")


@dataclass(slots=True)
class _Place:
    lesson: Lesson
    index: int = 0
    revealed: bool = False
    shown: tuple[Study, str] | None = None  # The study and model in which the result came.
    answer: str = ""

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    @property
    def has_more(self) -> bool:
        return not self.revealed and bool(self.step.answer or self.step.result)

    def text(self, frame: Frame) -> str:
        """A note follows the scene. An answer keeps the numbers of the scene that revealed it."""
        if not (self.revealed and self.step.answer):
            return fill(self.step.note, frame)
        state = frame.state
        if self.shown is None:
            self.shown = (state.study, state.model)
            self.answer = fill(self.step.answer, frame)
        elif self.shown[0] is state.study and self.shown[1] == state.model and not state.drag:
            self.answer = fill(self.step.answer, frame)  # Slow numbers may still arrive.
        return self.answer


class Player(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setObjectName("lesson")
        self.session = session
        self.place: _Place | None = None
        self.title = Label()
        self.text = QPlainTextEdit()
        self.text.setReadOnly(True)
        self.text.setAccessibleName("Lesson note")
        self.text.document().setDocumentMargin(0)
        self.back_button = QPushButton("Back")
        self.next_button = QPushButton()
        self.next_button.setObjectName("primary")
        self.next_button.setFixedWidth(128)
        leave = tool_button("Leave lesson", "quiet")
        top = QHBoxLayout()
        page = QVBoxLayout(self)
        top.addWidget(self.title, 1)
        for button, action in (
            (leave, self.leave),
            (self.back_button, self.back),
            (self.next_button, self.forward),
        ):
            button.clicked.connect(action)
            top.addWidget(button)
        page.setContentsMargins(16, 6, 14, 4)
        page.setSpacing(3)
        page.addLayout(top)
        page.addWidget(self.text)
        self._look: object = None
        self.hide()

    def start(self, lesson: Lesson) -> None:
        self.session.set_aside()
        self.place = _Place(lesson)
        self._stage()

    def leave(self) -> None:
        self.place = None
        self.session.take_back()

    def forward(self) -> None:
        if (place := self.place) is None:
            return
        if place.has_more:
            place.revealed = True
            if place.step.result:
                self.session.stage(place.step.result)
            self.session.touch()
        elif place.index + 1 < len(place.lesson.steps):
            place.index += 1
            self._stage()
        else:
            QSettings().setValue("finished lessons", "\n".join({*finished(), place.lesson.title}))
            self.leave()

    def back(self) -> None:
        if place := self.place:
            if place.index and not place.revealed:
                place.index -= 1
            self._stage()

    def _stage(self) -> None:
        assert self.place is not None
        self.place.revealed = False
        self.place.shown = None
        self.session.stage(self.place.step.scene)

    def present(self, frame: Frame, magnification: float) -> None:
        self.setVisible(self.place is not None)
        if (place := self.place) is None:
            return
        step = place.step
        count = len(place.lesson.steps)
        text = place.text(frame)
        if text != self.text.toPlainText():
            self.text.setPlainText(text)
        if self._look != (look := (step, place.revealed, magnification)):
            self._look = look
            self.title.setText(f"{clipped(place.lesson.title, 64)} · {place.index + 1} of {count}")
            self.title.setFont(font(13 * magnification, bold=True))
            self.text.setFont(font(14 * magnification))
            self.text.setFixedHeight(3 * self.text.fontMetrics().lineSpacing() + 8)
            self.setFixedHeight(self.sizeHint().height())
            self.next_button.setText(
                "Show result" if place.has_more else "Next" if place.index + 1 < count else "Finish"
            )
            self.back_button.setEnabled(bool(place.index or place.revealed))
            self.back_button.setToolTip(
                "" if place.index or place.revealed else "This is the first step."
            )
