"""Changes to a study's variables, made off the UI thread when the table is large."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from gauss_desktop.document.study import Study
from gauss_desktop.document.variables import adopt
from gauss_desktop.refusal import Refusal
from gauss_desktop.ui.jobs import Task
from gauss_desktop.ui.session import Session
from gauss_desktop.words import quoted

Change: TypeAlias = Callable[[Study], Study]

_PATIENCE = 1000  # Milliseconds before progress is shown.


class Changes(QObject):
    """Makes changes in the order in which they were asked for, each as one undo step."""

    idle = Signal()

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self._session = session
        self._parent = parent
        self._waiting: deque[tuple[str, Change, str]] = deque()
        self._task: Task | None = None

    def make(self, name: str, change: Change) -> None:
        self._waiting.append((name, change, self._session.study.schema.identity))
        if self._task is None:
            self._next()

    def _next(self) -> None:
        self._task = None
        while self._waiting:
            name, change, identity = self._waiting[0]
            study = self._session.study
            work = partial(_with_moments, change, study)
            if identity != study.schema.identity:  # The user has turned to other data.
                self._waiting.popleft()
            elif not study.large:
                self._finish(study, work)
            else:
                self._task = Task(
                    self._parent.window(), f"{name}…", work, partial(self._finish, study)
                )
                self._task.setMinimumDuration(_PATIENCE)
                self._task.canceled.connect(self._waiting.clear)
                self._task.ended.connect(self._next, Qt.ConnectionType.QueuedConnection)
                return
        self.idle.emit()

    def _finish(self, before: Study, result: Callable[[], Study]) -> None:
        session = self._session
        if session.study is not before:  # It was edited meanwhile, so the change is made again.
            return
        name = self._waiting.popleft()[0]
        try:
            after = result()
        except Refusal as refusal:
            session.refused.emit(str(refusal))
            return
        session.go_to(after.kind)
        session.do(name, adopt(after))
        if news := _consequences(before, after):
            session.refused.emit(" ".join(news))


def _with_moments(change: Change, study: Study) -> Study:
    """The changed study, with the moments that its first frame needs."""
    changed = change(study)
    _ = changed.points.moments, changed.points.raw.moments
    return changed


def _consequences(before: Study, after: Study) -> list[str]:
    """What the user did not ask for, and should hear of."""
    news = []
    target = quoted(after.schema.target)
    if before.kind != after.kind and after.schema.regression:
        news.append(f"{target} is a number, so it is fitted on the Regression tab.")
    elif before.kind != after.kind:
        news.append(f"{target} holds classes, so it is fitted on the classifier tabs.")
    if before.test and not after.test:
        news.append("The test file was closed, as its rows do not have what the model now needs.")
    if before.settings.manual and not after.settings.manual:
        news.append("The model that you set by hand does not cover this, so it is fitted again.")
    return news
