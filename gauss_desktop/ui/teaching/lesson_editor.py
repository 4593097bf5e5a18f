"""Make a lesson of one's own: steps with notes, in any order."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.document.lesson import Lesson, LessonStep
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.teaching.readouts import readouts
from gauss_desktop.ui.dialogs import message
from gauss_desktop.ui.fields import Chooser, Label
from gauss_desktop.ui.session import Session


class LessonEditor(QDialog):
    def __init__(self, parent: QWidget, session: Session, add_step: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle("My lesson")
        self.resize(780, 460)
        self.session = session
        self.steps = list(session.lesson.steps)
        self.name = QLineEdit(session.lesson.title or "My lesson")
        self.list = QListWidget()
        self.note = QPlainTextEdit()
        self.answer = QPlainTextEdit()
        self.note.setTabChangesFocus(True)
        self.answer.setTabChangesFocus(True)
        self.numbers = Chooser("link")
        self.numbers.present(
            {None: "Insert a live number", **{name: name for name in readouts(session.frame())}},
            None,
        )
        self._lay_out()
        self.list.currentRowChanged.connect(self._show)
        self.note.textChanged.connect(lambda: self._change(note=self.note.toPlainText()))
        self.answer.textChanged.connect(lambda: self._change(answer=self.answer.toPlainText()))
        self.numbers.chosen.connect(lambda name: self.answer.insertPlainText(f"{{{name}}}"))
        self.accepted.connect(
            lambda: session.set_lesson(Lesson(self.name.text().strip(), tuple(self.steps)))
        )
        self.finished.connect(self.deleteLater)
        self._fill(0)
        if add_step:
            self._add()

    def _lay_out(self) -> None:
        left = QVBoxLayout()
        right = QVBoxLayout()
        tools = QGridLayout()
        for side, text, widget in (
            (left, "Title", self.name),
            (left, "Steps", self.list),
            (right, "Note: ask for a prediction or a drag", self.note),
            (right, "Result: shown next, if there is one", self.answer),
        ):
            widget.setAccessibleName(text)
            side.addWidget(Label(text, muted=True))
            side.addWidget(widget)
        actions: dict[str, Callable[[], None]] = {
            "Add this scene": self._add,
            "Remove": self._remove,
            "Move up": lambda: self._move(-1),
            "Move down": lambda: self._move(1),
            "Replace its scene": lambda: self._change(scene=self.session.scene()),
            "Scene as its result": lambda: self._change(result=self.session.scene()),
        }
        for i, (text, action) in enumerate(actions.items()):
            button = QPushButton(text)
            button.setAutoDefault(False)
            tools.addWidget(button, i // 2, i % 2)
            button.clicked.connect(action)
        left.addLayout(tools)
        right.addWidget(self.numbers)
        buttons = QDialogButtonBox(
            QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel
        )
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        middle = QHBoxLayout()
        page = QVBoxLayout(self)
        middle.addLayout(left, 2)
        middle.addLayout(right, 3)
        page.addLayout(middle)
        page.addWidget(buttons)

    def reject(self) -> None:
        if self.steps == list(self.session.lesson.steps):
            super().reject()
            return
        choices = QMessageBox.StandardButton
        box = message(self, "Discard the changes to this lesson?", choices.Discard | choices.Cancel)
        box.button(choices.Discard).clicked.connect(lambda: self.done(0))

    def _label(self, i: int) -> str:
        step = self.steps[i]
        label = f"{i + 1}. {clipped(step.note or step.scene.study.schema.title, 30)}"
        return f"{label}  (2 scenes)" if step.result else label

    def _fill(self, current: int) -> None:
        self.list.clear()
        self.list.addItems([self._label(i) for i in range(len(self.steps))])
        self.list.setCurrentRow(min(current, len(self.steps) - 1))
        self._show(self.list.currentRow())

    def _show(self, i: int) -> None:
        texts = (self.steps[i].note, self.steps[i].answer) if 0 <= i < len(self.steps) else ("", "")
        for box, text in zip((self.note, self.answer), texts, strict=True):
            box.blockSignals(True)
            box.setPlainText(text)
            box.setEnabled(i >= 0)
            box.blockSignals(False)

    def _change(self, **fields: object) -> None:
        if (i := self.list.currentRow()) >= 0:
            self.steps[i] = replace(self.steps[i], **fields)  # type: ignore[arg-type]
            self.list.item(i).setText(self._label(i))

    def _add(self) -> None:
        self.steps.append(LessonStep("", self.session.scene()))
        self._fill(len(self.steps) - 1)
        self.note.setFocus()

    def _remove(self) -> None:
        if (i := self.list.currentRow()) >= 0:
            del self.steps[i]
            self._fill(i)

    def _move(self, by: int) -> None:
        if (i := self.list.currentRow()) >= 0 and 0 <= i + by < len(self.steps):
            self.steps.insert(i + by, self.steps.pop(i))
            self._fill(i + by)
