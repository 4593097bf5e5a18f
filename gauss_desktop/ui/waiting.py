"""Waiting for a result that the UI thread needs before it can go on, without freezing the window.

Inside `responsive`, `wait_for` hands its work to a worker and keeps the event loop turning, so its
caller reads like any other. Input and timers are held until the block ends, and then arrive in
order. Anywhere else `wait_for` just does the work, which is the quickest way for a small table.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QWidget

from gauss_desktop.ui.jobs import Cancelled, Job, timers_held
from gauss_desktop.ui.progress_panel import ProgressPanel

T = TypeVar("T")

# In seconds. Most blocks are over before the first turn, and so are painted only once.
_TURN = 0.03
_BUSY_CURSOR_AFTER = 0.15
_PANEL_AFTER = 0.7

_current: ContextVar["_Block | None"] = ContextVar("block", default=None)


class _Block:
    def __init__(self, window: QWidget, text: str, cancellable: bool, cleanup: ExitStack) -> None:
        self.job: Job[Any] | None = None
        self.turning = False
        self._window = window
        self._text = text
        self._cancellable = cancellable
        self._cleanup = cleanup
        self._began = self._turned = time.monotonic()
        self._busy = False
        self._panel: ProgressPanel | None = None

    def result(self, work: Callable[[], T]) -> T:
        self.turn()
        self.job = job = Job(work, lambda: None)
        try:
            while not job.future.done():
                wait([job.future], max(self._turned + _TURN - time.monotonic(), 0))
                self.turn()
                if self._panel and self._panel.cancelled:
                    job.cancel()
        finally:
            self.job = None
        if job.cancelled:
            raise Cancelled
        return job.future.result()

    def turn(self) -> None:
        """Let the event loop run, if that is due."""
        if self.turning or time.monotonic() < self._turned + _TURN:
            return
        self._show_waiting(time.monotonic() - self._began)
        events = QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents
        if self._panel:  # It takes the input now, as a modal dialog would.
            self._panel.show_share(self.job.share if self.job else 0)
            events = QEventLoop.ProcessEventsFlag.AllEvents
        self.turning = True
        with timers_held():
            QApplication.processEvents(events)
        self.turning = False
        self._turned = time.monotonic()

    def _show_waiting(self, seconds: float) -> None:
        if seconds > _BUSY_CURSOR_AFTER and not self._busy:
            self._busy = True
            QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
            self._cleanup.callback(QApplication.restoreOverrideCursor)
        # The panel would swallow the release of a button that is down.
        free = self._cancellable and QApplication.mouseButtons() == Qt.MouseButton.NoButton
        if seconds > _PANEL_AFTER and free and not self._panel:
            self._panel = ProgressPanel(self._window, self._text)
            self._cleanup.callback(self._panel.remove)


@contextmanager
def responsive(window: QWidget, text: str, cancellable: bool = True) -> Iterator[None]:
    """A block whose waits keep `window` alive. A long one shows `text`, progress and Cancel."""
    with ExitStack() as cleanup:
        if _current.get() is None:
            token = _current.set(_Block(window, text, cancellable, cleanup))
            cleanup.callback(_current.reset, token)
        yield


def wait_for(work: Callable[[], T]) -> T:
    """The result of `work`, which must not touch Qt's widgets. Raises `Cancelled` on Cancel."""
    block = _current.get()
    if block is None:
        return work()
    if block.turning:  # An event that is not input has asked, and two must not run at once.
        wait([block.job.future] if block.job else [])
        return work()
    return block.result(work)


def let_events_run() -> None:
    """Turn the event loop if that is due, between steps that must be on the UI thread."""
    if block := _current.get():
        block.turn()


def is_waiting() -> bool:
    """Whether the caller was reached from an event during a wait."""
    block = _current.get()
    return block is not None and block.turning
