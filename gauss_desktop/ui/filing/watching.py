"""Noticing that a study's files have changed. The UI thread never touches them."""

import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, TypeVar

from PySide6.QtCore import QEvent, QObject, Qt, Signal

from gauss_desktop.document.source import Source
from gauss_desktop.document.study import Study
from gauss_desktop.files.source_files import Look, look_at
from gauss_desktop.scenes.controls import Button
from gauss_desktop.ui.jobs import Job, timer
from gauss_desktop.ui.workspace import Workspace

T = TypeVar("T")

_INTERVAL_MS = 2000
_REST = 10  # A file that keeps growing is read for at most one part in this many of the time.


class _Detached(Executor):
    """A thread for each call, so that a drive that hangs holds up neither a pool nor the exit."""

    def submit(self, work: Callable[..., T], /, *arguments: Any, **named: Any) -> Future[T]:
        future: Future[T] = Future()

        def run() -> None:
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(work(*arguments, **named))
                except BaseException as error:
                    future.set_exception(error)

        Thread(target=run, daemon=True).start()
        return future


def _describe(study: Study, source: Source) -> str:
    from gauss_desktop.files.reloading import describe_change  # It needs the table reader.

    return describe_change(study, source)


class Watcher(QObject):
    """Looks at the files of the study on screen: at once, on regaining the focus, and by the clock.

    A file system's own notifications are not used, since setting one up can block.
    """

    _finished = Signal()

    def __init__(self, window: Workspace) -> None:
        super().__init__(window)
        self._window = window
        self._session = window.session
        self._looks: dict[Source, Look] = {}
        self._jobs: dict[Source, Job[Look]] = {}
        self._resting_until: dict[Source, float] = {}
        self._clock = timer(self, _INTERVAL_MS, self._look_again, repeat=True)
        self._clock.start()
        self._finished.connect(self._collect, Qt.ConnectionType.QueuedConnection)
        self._session.changed.connect(self._follow_study)
        window.installEventFilter(self)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def stop(self) -> None:
        self._clock.stop()
        while self._jobs:
            self._jobs.popitem()[1].cancel()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.WindowActivate:
            self._resting_until.clear()
            self._look_again()
        return False

    def _follow_study(self) -> None:
        sources = self._session.study.sources
        for source in self._jobs.keys() - set(sources):
            self._jobs.pop(source).cancel()
        for source in sources:
            if source not in self._looks:
                self._start(source)

    def _look_again(self) -> None:
        for source in self._session.study.sources:
            if time.monotonic() >= self._resting_until.get(source, 0):
                self._start(source)

    def _start(self, source: Source) -> None:
        if source in self._jobs or self._session.live or not self._clock.isActive():
            return
        describe = partial(_describe, self._session.study, source)
        work = partial(look_at, source, self._looks.get(source), describe)
        self._jobs[source] = Job(work, self._finished.emit, _Detached())

    def _collect(self) -> None:
        for source in [source for source, job in self._jobs.items() if job.future.done()]:
            before = self._looks.get(source)
            look = self._looks[source] = self._jobs.pop(source).future.result()
            if look == before:
                continue
            self._resting_until[source] = time.monotonic() + _REST * look.seconds
            self._session.set_source_status(source, look.status)
            if look.stamp:
                self._window.writer.protect(Path(source.path))
            if look.status.state == "changed" and not (before and before.status.state == "changed"):
                self._announce(look.status.text)

    def _announce(self, text: str) -> None:
        """Say so once, unless there is an audience. The Source section is easily missed."""
        if not self._window.presenting:
            self._window.banner.tell(text, [Button("Reload", "reload")])
