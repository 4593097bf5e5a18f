"""Writes the window's files: one at a time, off the UI thread, and never over one that is open."""

from collections import deque
from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QMainWindow

from gauss_desktop.files import disk
from gauss_desktop.refusal import Refusal
from gauss_desktop.ui.dialogs import message
from gauss_desktop.ui.jobs import Task

Content = Callable[[], Sequence[bytes | memoryview]]


class Writer:
    def __init__(self, window: QMainWindow) -> None:
        self.project: Path | None = None  # The open project's file, which only a Save may replace.
        self._window = window
        self._sources: set[Path] = set()
        self._waiting: deque[Callable[[], object]] = deque()
        self._busy = False

    @property
    def busy(self) -> bool:
        return self._busy

    def protect(self, source: Path) -> None:
        """Never write over this file, nor over any in this folder."""
        self._sources.add(source)

    def when_idle(self, then: Callable[[], object]) -> None:
        """Call `then` once the writes that were asked for so far are over."""
        self._waiting.append(then)
        self._go_on()

    def export(self, path: Path, content: Content, then: Callable[[], object]) -> None:
        """Write any file but the open project."""

        def start() -> None:
            protected = self._protected()
            if self.project:
                protected[self.project] = "is the open project"
            self._start(
                lambda: disk.write(path, *content(), protected=protected), lambda _: then(), None
            )

        self.when_idle(start)

    def save(
        self,
        path: Path,
        content: Content,
        expected: disk.Stamp | None,
        then: Callable[[disk.Stamp | None], object],
        on_conflict: Callable[[], object],
    ) -> None:
        """Write a project or, if its file is no longer as `expected`, call `on_conflict`.

        Call it through `when_idle`, since an earlier save would change the stamp to expect.
        """
        protected = self._protected()

        def work() -> disk.Stamp | None:
            return disk.write(path, *content(), protected=protected, expected=expected)

        self._start(work, then, on_conflict)

    def _protected(self) -> dict[Path, str]:
        return dict.fromkeys(self._sources, "holds data that you opened, and is never changed")

    def _start(
        self,
        work: Callable[[], disk.Stamp | None],
        then: Callable[[disk.Stamp | None], object],
        on_conflict: Callable[[], object] | None,
    ) -> None:
        def finish(result: Callable[[], disk.Stamp | None]) -> None:
            try:
                then(result())
            except Refusal as refusal:
                if on_conflict and isinstance(refusal, disk.ChangedOnDisk):
                    on_conflict()
                else:
                    message(self._window, str(refusal))

        self._busy = True
        self._window.statusBar().clearMessage()  # An earlier "Saved" is not about this write.
        Task(self._window, "Saving…", work, finish).ended.connect(lambda: self._end())

    def _end(self) -> None:
        self._busy = False
        self._go_on()

    def _go_on(self) -> None:
        while self._waiting and not self._busy:
            self._waiting.popleft()()
