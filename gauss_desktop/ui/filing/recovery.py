"""Autosave, and recovery of the work that a window which crashed left behind."""

from concurrent.futures import wait
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, Signal

from gauss_desktop.document.lesson import Project
from gauss_desktop.scenes.controls import Button
from gauss_desktop.ui.filing.projects import Projects
from gauss_desktop.ui.jobs import Job, timer

DELAY_MS = 3000


def data_folder() -> Path:
    return Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    )


def _lock_for(path: Path) -> QLockFile:
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # Stale only once its process has gone, however old.
    return lock


class Recovery(QObject):
    """Each window has a file of its own, and holds its lock for as long as it lives."""

    _written = Signal()

    def __init__(self, projects: Projects) -> None:
        window = projects.window
        super().__init__(window)
        self.window = window
        self.projects = projects
        self.folder = data_folder() / "recovery"
        self._use(self.folder / f"{uuid4().hex}.gauss")
        self._job: Job[None] | None = None
        self._stored: object = window.session.revision
        self._warned = False
        self._timer = timer(self, DELAY_MS, self._store)
        self._written.connect(self._check)
        window.session.changed.connect(self._notice)
        self.orphans = self._find_orphans()

    def _use(self, path: Path) -> None:
        self.path = path
        self._lock = _lock_for(path)

    def _find_orphans(self) -> list[Path]:
        """The newest last."""
        found = []
        with suppress(OSError):
            for path in sorted(self.folder.glob("*.gauss"), key=lambda path: path.stat().st_mtime):
                if (lock := _lock_for(path)).tryLock(0):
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
        projects = self.projects
        path = self.orphans[-1]

        def adopt(project: Project) -> None:
            # The old file stays, as this window's own, until the work is saved or let go.
            self.close()
            self._use(path)
            self._lock.tryLock(0)
            self.orphans.remove(path)
            projects.adopt(project, None, saved=False)

        projects.read(path, lambda project: projects.when_safe(lambda: adopt(project)))

    def discard(self) -> None:
        with suppress(OSError):
            self.orphans.pop().unlink()
        self.window.banner.dismiss()
        self.offer()

    def close(self) -> None:
        self._timer.stop()
        if self._job:
            self._job.cancel()
            if self._job.future.running():
                wait([self._job.future])
        self._job = None
        if self._lock.isLocked():
            with suppress(OSError):
                self.path.unlink()
            self._lock.unlock()

    def _wanted(self) -> object:
        return self.window.session.revision if self.projects.modified else None

    def _notice(self) -> None:
        stale = self._wanted() != self._stored and (self._wanted() or self._lock.isLocked())
        if stale and not self._timer.isActive() and not self._job:
            self._timer.start()

    def _store(self) -> None:
        from gauss_desktop.files.project import save

        self._stored = self._wanted()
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
        job = self._job
        self._job = None
        if job and (error := job.future.exception()) and not self._warned:
            self._warned = True
            self.window.banner.tell(f"Autosave is not working, so save your work yourself. {error}")
        self._notice()
