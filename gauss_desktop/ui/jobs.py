"""Work off the UI thread: results that follow a change, and tasks that the user waits for."""

from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from threading import Event, Lock
from types import TracebackType
from typing import Any, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressDialog, QWidget

from gauss_desktop import progress

T = TypeVar("T")

# Apart, so that an evaluation never holds up a confusion matrix, nor either of them a save.
_LONG = ThreadPoolExecutor(2)
_FOLLOWING = ThreadPoolExecutor(1)
_AWAITED = ThreadPoolExecutor(4)
_PAUSE = 0.04  # Seconds for the frame that asked to be painted, before work competes with it.


def timer(
    parent: QObject, milliseconds: int, then: Callable[[], object], repeat: bool = False
) -> QTimer:
    """Make a timer that calls `then`. It is not started."""
    made = QTimer(parent)
    made.setInterval(milliseconds)
    made.setSingleShot(not repeat)
    made.timeout.connect(then)
    return made


class _Cancelled(BaseException):
    pass


class Job(Generic[T]):
    """Work on another thread. Once cancelled, it stops at its next report of progress.

    `finished` is called on either thread, and perhaps before the constructor has returned.
    """

    def __init__(
        self, work: Callable[[], T], finished: Callable[[], None], pool: Executor = _AWAITED
    ) -> None:
        self.share = 0.0
        self._stop = Event()
        self._lock = Lock()
        pause = 0 if pool is _AWAITED else _PAUSE
        self.future: Future[T] = pool.submit(self._run, work, pause)
        self.future.add_done_callback(lambda _: None if self.cancelled else finished())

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
        return work()

    def _report(self, share: float) -> None:
        with self._lock:
            if self.cancelled:
                raise _Cancelled
            self.share = share


class _Failure(NamedTuple):
    """Kept in place of a result, so that work that raised is not started again and again."""

    error: BaseException
    trace: TracebackType | None


class Background(QObject):
    """Keeps one result for each name. It is given out only for its own key, so is never stale."""

    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.paused = False
        self._results: dict[str, tuple[Hashable, Any]] = {}
        self.halted: dict[str, Hashable] = {}  # What the user cancelled, so is not started again.
        self._asked: set[str] = set()
        self._running: dict[str, tuple[Hashable, Job[Any]]] = {}

    def result(
        self, name: str, key: Hashable, work: Callable[[], T], cheap: bool, long: bool = False
    ) -> T | None:
        self._asked.add(name)
        if name in self._running:
            started_for, job = self._running[name]
            if started_for == key and not job.future.done():
                return None
            del self._running[name]
            if started_for == key:
                error = job.future.exception()
                outcome = _Failure(error, error.__traceback__) if error else job.future.result()
                self._results[name] = key, outcome
            job.cancel()
        if name not in self._results or self._results[name][0] != key:
            if not cheap:
                if not self.paused and self.halted.get(name) != key:
                    self.halted.pop(name, None)
                    self._running[name] = (
                        key,
                        Job(work, self.finished.emit, _LONG if long else _FOLLOWING),
                    )
                return None
            self._results[name] = key, work()
        result: T | _Failure = self._results[name][1]
        if isinstance(result, _Failure):
            raise result.error.with_traceback(result.trace)
        return result

    @property
    def pending(self) -> list[Job[Any]]:
        """The jobs whose results have not been shown yet."""
        return [job for _, job in self._running.values()]

    def sweep(self) -> None:
        """After a frame: cancel the work that it did not ask for."""
        for name in self._running.keys() - self._asked:
            self._running.pop(name)[1].cancel()
        self.halted = {name: key for name, key in self.halted.items() if name in self._asked}
        self._asked.clear()

    def resume(self) -> None:
        """Let the work that was halted be started again."""
        self.halted.clear()

    def halt(self) -> None:
        """Cancel all work, and do not start it again until `resume`."""
        while self._running:
            name, (key, job) = self._running.popitem()
            self.halted[name] = key
            job.cancel()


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
        self._over.connect(self._finish, Qt.ConnectionType.QueuedConnection)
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

    def _finish(self) -> None:
        if self.running:
            self._conclude()

    def _conclude(self) -> None:
        self.stop()
        try:
            self._then(self._job.future.result)
        finally:
            self.ended.emit()
