"""Does an action, answers its dialogs, and times the event loop's turns until it is over."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox

from build_scripts.benchmark.window import Rig
from gauss_desktop.ui.filing.table_dialog import TableDialog
from gauss_desktop.ui.jobs import Task
from gauss_desktop.ui.progress_panel import ProgressPanel
from gauss_desktop.ui.waiting import is_waiting

_NAP = 0.002
_ROLES = (QMessageBox.ButtonRole.DestructiveRole, QMessageBox.ButtonRole.AcceptRole)


@dataclass(frozen=True, slots=True)
class Action:
    """Work that is `awaited` is never cancelled, because later actions need its result."""

    name: str
    run: Callable[[], object]
    awaited: bool = False


@dataclass(slots=True)
class Timing:
    """The worst of each, in milliseconds.

    `hold` is the gap between two turns of the event loop, and `processor` the UI thread's own time
    in one. `wait` is how long input is put off while the loop turns. `cancel` runs from Cancel
    until the worker has stopped.
    """

    hold: float = 0.0
    processor: float = 0.0
    wait: float = 0.0
    cancel: float | None = None


class User:
    """Cancels whatever is still running after `patience` seconds. Files go in `folder`."""

    def __init__(self, rig: Rig, folder: Path, patience: float) -> None:
        self.rig = rig
        self.folder = folder
        self._patience = patience
        self._timing = Timing()
        self._last = time.perf_counter(), time.thread_time()
        self._awaited = True
        self._panel_cancelled: float | None = None
        self._ticker = QTimer()
        self._ticker.setInterval(1)
        self._ticker.timeout.connect(self._tick)
        self._ticker.start()

    def time(self, action: Action) -> Timing:
        self._timing = Timing()
        self._awaited = action.awaited
        self._turn(action.run)
        self._turn(self.rig.session.flush)
        deadline = time.perf_counter() + self._patience
        while True:
            if dialog := self._dialog():
                self._turn(self._answer(dialog))
                deadline = time.perf_counter() + self._patience
            elif not (self._tasks() or self.rig.session.cache.pending):
                self._awaited = True
                return replace(self._timing)
            elif time.perf_counter() > deadline and not (action.awaited and self._tasks()):
                self._cancel()
            self._idle()

    def _turn(self, act: Callable[[], object]) -> None:
        start = time.perf_counter()
        self._last = start, time.thread_time()
        act()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self._tick()
        self._timing.wait = max(self._timing.wait, _since(start))
        if self._panel_cancelled:
            self._timing.cancel = max(self._timing.cancel or 0, _since(self._panel_cancelled))
            self._panel_cancelled = None

    def _tick(self) -> None:
        """The event loop has turned, perhaps inside an action that waits for a worker."""
        timing = self._timing
        timing.hold = max(timing.hold, _since(self._last[0]))
        timing.processor = max(timing.processor, 1000 * (time.thread_time() - self._last[1]))
        self._last = time.perf_counter(), time.thread_time()
        if is_waiting() and not (self._awaited or self._panel_cancelled):
            for panel in self.rig.window.findChildren(ProgressPanel):
                if panel.isVisible():
                    self._panel_cancelled = time.perf_counter()
                    panel.button.click()

    def _idle(self) -> None:
        """The nap counts, since a worker that holds Python's lock delays waking from it."""
        self._turn(lambda: time.sleep(_NAP))

    def _tasks(self) -> list[Task]:
        return [task for task in self.rig.window.findChildren(Task) if task.running]

    def _cancel(self) -> None:
        tasks = self._tasks()
        jobs = [*self.rig.session.cache.pending, *(task._job for task in tasks)]
        start = time.perf_counter()
        for task in tasks:
            self._turn(task.canceled.emit)
        self._turn(self.rig.session.cache.halt)
        while not all(job.future.done() for job in jobs):
            self._idle()
        self._timing.cancel = max(self._timing.cancel or 0, _since(start))

    def _dialog(self) -> QDialog | None:
        """The newest dialog that waits for an answer."""
        shown = [each for each in self.rig.window.findChildren(QDialog) if each.isVisible()]
        return shown[-1] if shown and not self._tasks() else None

    def _answer(self, dialog: QDialog) -> Callable[[], object]:
        if isinstance(dialog, QFileDialog):
            path = self.folder / f"written.{dialog.defaultSuffix()}"
            path.unlink(missing_ok=True)
            dialog.selectFile(str(path))
            return lambda: dialog.done(QDialog.DialogCode.Accepted)
        if isinstance(dialog, QMessageBox):
            buttons = (
                b for role in _ROLES for b in dialog.buttons() if dialog.buttonRole(b) == role
            )
            return next(buttons).click
        if isinstance(dialog, TableDialog):
            return dialog.ok.click if dialog.ok.isEnabled() else dialog.reject
        for _ in range(50):  # Long enough for a preview to be drawn.
            self._idle()
        return dialog.accept


def _since(start: float) -> float:
    return 1000 * (time.perf_counter() - start)
