"""Autosave, and recovery of the work that a window which crashed left behind."""

from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, Qt, Signal

from gauss_desktop.document.lesson import Project
from gauss_desktop.files import disk
from gauss_desktop.scenes.controls import Button
from gauss_desktop.ui.filing.projects import Projects
from gauss_desktop.ui.jobs import Job, timer

DELAY_MS = 3000
_TAKEN = "Another window has already recovered or discarded that work."


def data_folder() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    )


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Stale only once its process has gone, however old.
    return lock


def _take_over(path: Path) -> QLockFile | None:
    """Lock a recovery file, or return None if a living window holds it."""
    lock = _lock_for(path)
    # After a restart, the number of the process that left a lock may be in use again, and Qt
    # would believe in it. The system refuses to remove the lock of a process that really lives.
    lock.removeStaleLockFile()
    return lock if lock.tryLock(0) else None


class Recovery(QObject):
    """One window's autosave, to a file of its own whose lock it holds for as long as it lives."""

    _written = Signal()

    def __init__(self, projects: Projects) -> None:
        window = projects.window
        super().__init__(window)
        self.window = window
        self.projects = projects
        self.folder = data_folder() / "recovery"
        self.path = self.folder / f"{uuid4().hex}.gauss"
        self._lock = _lock_for(self.path)
        self._job: Job[None] | None = None
        self._stored: object = None
        self._warned = False
        self._timer = timer(self, DELAY_MS, self._store)
        # Queued, since a job may end before it has been recorded as `_job`.
        self._written.connect(self._check, Qt.ConnectionType.QueuedConnection)
        window.session.changed.connect(self._notice)
        disk.remove_stale_drafts(self.folder)
        self.orphans = self._find_orphans()

    def _find_orphans(self) -> list[Path]:
        """The recovery files that no window holds, the newest last."""
        found = []
        with suppress(OSError):
            for path in sorted(self.folder.glob("*.gauss"), key=lambda path: path.stat().st_mtime):
                if lock := _take_over(path):
                    lock.unlock()
                    found.append(path)
        return found

    def offer(self) -> None:
        if self.orphans:
            buttons = [Button("Recover", "recover"), Button("Discard", "discard-recovery")]
            self.window.banner.tell(
                "Gauss Desktop closed last time with work that was not saved.", buttons
            )

    def recover(self) -> None:
        """Open the newest orphan, which stays as this window's recovery file."""
        path = self.orphans[-1]

        def adopt(project: Project) -> None:
            if lock := self._claim(path):
                self.close()
                self.path = path
                self._lock = lock
                self.projects.adopt(project, saved=False)
                self._stored = self._unsaved()
            else:
                self.window.banner.tell(_TAKEN)

        def use(project: Project, stamp: disk.Stamp | None) -> None:
            self.projects.when_safe(lambda: adopt(project))

        self.projects.read(path, use)

    def discard(self) -> None:
        """Delete the newest orphan, unless another window has taken it."""
        path = self.orphans[-1]
        self.window.banner.dismiss()
        if lock := self._claim(path):
            with suppress(OSError):
                path.unlink()
            lock.unlock()
        else:
            self.window.banner.tell(_TAKEN)
        self.offer()

    def store_now(self) -> None:
        """Write any unsaved work before returning, for a process that is about to end."""
        self._stop()
        self._store()
        if self._job:
            wait([self._job.future])

    def close(self) -> None:
        """Delete this window's recovery file."""
        self._stop()
        self._stored = None
        if self._lock.isLocked():
            with suppress(OSError):
                self.path.unlink()
            self._lock.unlock()

    def _claim(self, orphan: Path) -> QLockFile | None:
        """Lock an orphan, or return None if another window has taken it since it was found."""
        self.orphans = [path for path in self.orphans if path != orphan]
        lock = _take_over(orphan)
        if lock and not orphan.exists():
            lock.unlock()
            return None
        return lock

    def _stop(self) -> None:
        self._timer.stop()
        if self._job:
            self._job.cancel()
            if self._job.future.running():
                wait([self._job.future])
        self._job = None

    def _unsaved(self) -> object:
        """The revision that the recovery file should hold, or None if there should be no file."""
        return self.window.session.revision if self.projects.modified else None

    def _notice(self) -> None:
        if not self._timer.isActive() and not self._job and self._unsaved() != self._stored:
            self._timer.start()

    def _store(self) -> None:
        from gauss_desktop.files.project import save

        self._stored = self._unsaved()
        if self._stored is None:
            self.close()
            return
        with suppress(OSError):  # The write then fails too, and says why.
            self.folder.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        path = self.path
        project = self.window.session.project()
        self._job = Job(lambda: save(path, project), self._written.emit)

    def _check(self) -> None:
        if self._job is None or not self._job.future.done():  # The news is of an earlier job.
            return
        error = self._job.future.exception()
        self._job = None
        if error and not self._warned:
            self.window.banner.tell(f"Autosave is not working, so save your work yourself. {error}")
        self._warned = error is not None
        self._notice()
