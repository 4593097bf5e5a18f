"""Does an action, answers its dialogs, and times every turn of the event loop until it is over."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QMessageBox

from build_scripts.benchmark.window import Rig
from gauss_desktop.ui.filing.table_dialog import TableDialog
from gauss_desktop.ui.jobs import Task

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
    """In milliseconds: the longest turn, the most processor time in one, and the wait on Cancel."""

    hold: float = 0.0
    processor: float = 0.0
    cancel: float | None = None


class User:
    """Cancels whatever is still running after `patience` seconds. Files go in `folder`."""

    def __init__(self, rig: Rig, folder: Path, patience: float) -> None:
        self.rig = rig
        self.folder = folder
        self._patience = patience
        self._timing = Timing()

    def time(self, action: Action) -> Timing:
        self._timing = Timing()
        self._turn(action.run)
        self._turn(self.rig.session.flush)
        deadline = time.perf_counter() + self._patience
        while True:
            if dialog := self._dialog():
                self._turn(self._answer(dialog))
                deadline = time.perf_counter() + self._patience
            elif not (self._tasks() or self.rig.session.cache.pending):
                return self._timing
            elif time.perf_counter() > deadline and not (action.awaited and self._tasks()):
                self._cancel()
            self._idle()

    def _turn(self, act: Callable[[], object]) -> None:
        start = time.perf_counter()
        used = time.thread_time()
        act()
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        timing = self._timing
        timing.hold = max(timing.hold, 1000 * (time.perf_counter() - start))
        timing.processor = max(timing.processor, 1000 * (time.thread_time() - used))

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
        waited = 1000 * (time.perf_counter() - start)
        self._timing.cancel = max(self._timing.cancel or 0, waited)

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
