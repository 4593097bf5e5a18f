"""Work off the UI thread: results that follow a change, and tasks that the user waits for."""

from collections.abc import Callable, Hashable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from threading import Event
from typing import Any, Generic, TypeVar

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
    """Work on another thread. Once cancelled, it stops at its next report of progress."""

    def __init__(
        self, work: Callable[[], T], finished: Callable[[], None], pool: Executor = _AWAITED
    ) -> None:
        self.share = 0.0
        self._stop = Event()
        self.future: Future[T] = pool.submit(self._run, work, _PAUSE * (pool is not _AWAITED))
        self.future.add_done_callback(lambda _: None if self.cancelled else finished())

    @property
    def cancelled(self) -> bool:
        return self._stop.is_set()

    def cancel(self) -> None:
        self._stop.set()
        self.future.cancel()

    def _run(self, work: Callable[[], T], pause: float) -> T:
        self._stop.wait(pause)
        self._report(0)
        progress.watcher.set(self._report)
        return work()

    def _report(self, share: float) -> None:
        if self.cancelled:
            raise _Cancelled
        self.share = share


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
                self._results[name] = key, job.future.result()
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
        result: T = self._results[name][1]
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

    def halt(self) -> None:
        while self._running:
            name, (self.halted[name], job) = self._running.popitem()
            job.cancel()


class Task(QProgressDialog):
    """Runs `work`, and shows its progress with Cancel unless it is over at once.

    `then` is called on the UI thread with a function that returns the result or raises.
    """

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
        self.canceled.connect(self.stop)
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

    def _finish(self) -> None:
        if self.running:
            self.stop()
            self._then(self._job.future.result)
