"""Work off the UI thread: results that follow a change, and tasks that the user waits for."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event, Lock
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, QTimerEvent, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from gauss_desktop import progress

T = TypeVar("T")

# Apart, so that an evaluation never holds up a confusion matrix, nor either of them a save.
LONG_POOL = ThreadPoolExecutor(2)
FOLLOWING_POOL = ThreadPoolExecutor(1)
_AWAITED = ThreadPoolExecutor(4)
_PAUSE = 0.04  # Seconds for the frame that asked to be painted, before work competes with it.


class _Timer(QTimer):
    held = False

    def timerEvent(self, event: QTimerEvent) -> None:
        if not _Timer.held:  # Or else it stays active, and so comes again.
            super().timerEvent(event)


@contextmanager
def timers_held() -> Iterator[None]:
    """Put off every `timer`, and so every redraw and the end of every task."""
    before = _Timer.held
    _Timer.held = True
    try:
        yield
    finally:
        _Timer.held = before


def timer(
    parent: QObject, milliseconds: int, then: Callable[[], object], repeat: bool = False
) -> QTimer:
    """Make a timer that calls `then`. It is not started."""
    made = _Timer(parent)
    made.setInterval(milliseconds)
    made.setSingleShot(not repeat)
    made.timeout.connect(then)
    return made


class Cancelled(BaseException):
    """The user has stopped the work. It is no error, so no handler of errors should see it."""


class Job(Generic[T]):
    """Work on another thread. Once cancelled, it stops at its next report of progress.

    `finished` is called on either thread, and perhaps before the constructor has returned.
    """

    def __init__(
        self, work: Callable[[], T], finished: Callable[[], None], pool: Executor = _AWAITED
    ) -> None:
        self.share = 0.0
        self._stop = stop = Event()
        self._lock = Lock()
        pause = 0 if pool is _AWAITED else _PAUSE
        self.future: Future[T] = pool.submit(self._run, work, pause)
        # Referring to the job would make a cycle, and so keep a large result until a collection.
        self.future.add_done_callback(lambda _: None if stop.is_set() else finished())

    @property
    def cancelled(self) -> bool:
        return self._stop.is_set()

    def cancel(self) -> bool:
        """Return whether that came in time, before the work called `progress.commit`."""
        with self._lock:
            self._stop.set()
        self.future.cancel()
        return self.share < 1

    def _run(self, work: Callable[[], T], pause: float) -> T:
        self._stop.wait(pause)
        self._report(0)
        progress.watcher.set(self._report)
        progress.stopper.set(self._check)
        try:
            return work()
        finally:
            del self, work  # Likewise through the traceback of `Cancelled`.

    def _check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def _report(self, share: float) -> None:
        with self._lock:
            self._check()
            self.share = share


class Task(QProgressDialog):
    """Runs `work`, and shows its progress with Cancel unless it is over at once.

    `then` is called on the UI thread with a function that returns the result or raises.
    """

    ended = Signal()  # After `then`, or on being cancelled.
    _over = Signal()

    def __init__(
        self,
        parent: QWidget,
        text: str,
        work: Callable[[], T],
        then: Callable[[Callable[[], T]], None],
    ) -> None:
        super().__init__(text, "Cancel", 0, 0, parent)
        self.setWindowTitle("Gauss Desktop")
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.setMinimumDuration(300)
        self.setValue(0)
        self._then = then
        self._ending = timer(self, 0, self._finish)
        self._over.connect(self._arrive, Qt.ConnectionType.QueuedConnection)
        self.canceled.connect(self._cancel)
        self._job = Job(work, self._over.emit)
        self._clock = timer(self, 100, self._advance, repeat=True)
        self._clock.start()

    @property
    def running(self) -> bool:
        return not self._job.cancelled

    def stop(self) -> None:
        self._job.cancel()
        self._clock.stop()
        self.reset()
        self.deleteLater()

    def _advance(self) -> None:
        if self._job.share:
            self.setMaximum(100)
            self.setValue(min(int(100 * self._job.share), 99))

    def _cancel(self) -> None:
        if not self.running:
            return
        if self._job.cancel():
            self.stop()
            self.ended.emit()
        else:  # The work has taken effect, so the user must hear of it.
            self._conclude()

    def _arrive(self) -> None:
        if _Timer.held:
            self._ending.start()
        else:
            self._finish()

    def _finish(self) -> None:
        if self.running:
            self._conclude()

    def _conclude(self) -> None:
        self.stop()
        try:
            self._then(self._job.future.result)
        finally:
            self.ended.emit()
