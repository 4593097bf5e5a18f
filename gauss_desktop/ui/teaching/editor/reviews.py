"""Reviews of a lesson's steps, kept up to date off the UI thread."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from gauss_desktop.teaching.drafts import StepDraft
from gauss_desktop.teaching.review import Review, review
from gauss_desktop.ui.jobs import LONG_POOL, Job, timer

_NONE = Review([], [], [])


class Reviews(QObject):
    """A step keeps its last review until the next has arrived."""

    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._done: dict[StepDraft, Review] = {}
        self._jobs: dict[StepDraft, Job[Review]] = {}
        self._poll = timer(self, 60, self._collect, repeat=True)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def of(self, draft: StepDraft) -> Review:
        return self._done.get(draft, _NONE)

    def renew(self, drafts: Sequence[StepDraft]) -> None:
        for draft in drafts:
            if draft in self._jobs:
                self._jobs[draft].cancel()
            self._jobs[draft] = Job(partial(review, draft.step()), lambda: None, LONG_POOL)
        self._poll.start()

    def stop(self) -> None:
        self._poll.stop()
        self._done.clear()
        while self._jobs:
            self._jobs.popitem()[1].cancel()

    def _collect(self) -> None:
        for draft in [draft for draft, job in self._jobs.items() if job.future.done()]:
            self._done[draft] = self._jobs.pop(draft).future.result()
            self.arrived.emit()
        if not self._jobs:
            self._poll.stop()
