"""Saving and opening projects, the list of recent ones, and not losing work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMessageBox

from gauss_desktop.document.lesson import Project
from gauss_desktop.files import disk
from gauss_desktop.files.source_files import saved_in
from gauss_desktop.teaching.sharing import shared
from gauss_desktop.ui.dialogs import ask, ask_to_save, message, run
from gauss_desktop.ui.session import first_project
from gauss_desktop.ui.workspace import Workspace
from gauss_desktop.words import file_stem, quoted

_FORMATS = {".gauss": "Gauss Desktop project"}
_MAX_RECENT = 8


def recent() -> list[Path]:
    return [Path(line) for line in str(QSettings().value("recent", "")).split("\n") if line]


def remember(path: Path) -> None:
    paths = dict.fromkeys(map(str, [path.resolve(), *recent()]))
    QSettings().setValue("recent", "\n".join(list(paths)[:_MAX_RECENT]))


class Projects:
    """The window's project: its file, and whether the work differs from what that holds."""

    def __init__(self, window: Workspace) -> None:
        self.window = window
        self.session = window.session
        self._saved: object = self.session.revision
        self._stamp: disk.Stamp | None = None  # Of the file as this window last read or wrote it.

    @property
    def path(self) -> Path | None:
        return self.window.writer.project

    @property
    def likely_path(self) -> Path:
        """The project's file, or the name that Save will suggest for it."""
        return self.path or Path(f"{self._name()}.gauss")

    @property
    def modified(self) -> bool:
        return self._saved != self.session.revision

    def mark_unmodified(self) -> None:
        """Treat the work as it is now as having nothing to lose."""
        self._saved = self.session.revision

    def when_safe(self, then: Callable[[], object]) -> None:
        """Call `then` once the work is saved, or the user has let it go."""
        self.window.finish_editing()
        self.window.writer.when_idle(lambda: self._offer_to_save(then))

    def adopt(self, project: Project, saved: bool = True) -> None:
        """Show a project that has no file, in place of the present one."""
        self.window.player.leave()
        self.session.load(project)
        self._saved = self.session.revision if saved else None
        self._use_file(None, None)

    def new(self) -> None:
        self.when_safe(lambda: self.adopt(first_project()))

    def read(self, path: Path, then: Callable[[Project, disk.Stamp | None], object]) -> None:
        """Load a file off the UI thread, and call `then` with the project and the file's stamp."""
        from gauss_desktop.files.project import load

        def work() -> tuple[Project, disk.Stamp | None]:
            stamp = disk.stamp(path)
            project = load(path)
            if (text := project.studies.get("text")) and len(text.points) > 1000:
                text.points.word_counts()  # Here, off the UI thread.
            return project, stamp

        run(self.window, "Opening the project…", work, lambda result: then(*result))

    def open(self, path: Path) -> None:
        """Open a project, or play the file if it is only a lesson."""

        def show(project: Project, stamp: disk.Stamp | None, before: disk.Stamp | None) -> None:
            if self._stamp != before and self._is_open(path):  # Just saved, so `project` is old.
                self.open(path)
            else:
                self.adopt(project)
                self._use_file(path, stamp)

        def use(project: Project, stamp: disk.Stamp | None) -> None:
            remember(path)
            if project.studies:
                self.when_safe(partial(show, project, stamp, self._stamp))
            else:
                self.window.player.start(project.lesson)

        self.read(path, use)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if self.path is None:
            self.save_as(then)
        else:
            self.save_to(self.path, then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        self.window.finish_editing()
        save = partial(self.save_to, then=then)
        ask_to_save(self.window, "Save project", _FORMATS, self.likely_path, save)

    def save_to(self, path: Path, then: Callable[[], object], overwrite: bool = False) -> None:
        """Save, asking first if someone else has changed the open file, unless `overwrite`."""
        self.window.finish_editing()
        self.window.writer.when_idle(lambda: self._write(path, then, overwrite))

    def share_lesson(self) -> None:
        from gauss_desktop.files.project import encode

        lesson = self.session.lesson

        def content() -> list[bytes | memoryview]:
            return encode(shared(lesson))

        def write(path: Path) -> None:
            self.window.writer.export(path, content, partial(self._announce, path))

        suggestion = self.likely_path.with_name(f"{file_stem(lesson.title)} lesson.gauss".lstrip())
        ask_to_save(self.window, "Share my lesson", _FORMATS, suggestion, write)

    def _name(self) -> str:
        """For a project without a file: that of its table."""
        source = self.session.study.source
        return Path(source.name).stem if source else "project"

    def _offer_to_save(self, then: Callable[[], object]) -> None:
        if not self.modified:
            then()
            return
        choices = QMessageBox.StandardButton
        name = quoted(self.path.name) if self.path else "this project"
        box = message(
            self.window,
            f"Save the changes to {name}?",
            choices.Save | choices.Discard | choices.Cancel,
        )
        box.setDefaultButton(choices.Save)
        box.button(choices.Save).clicked.connect(lambda: self.save(then))
        box.button(choices.Discard).clicked.connect(lambda: then())

    def _write(self, path: Path, then: Callable[[], object], overwrite: bool) -> None:
        from gauss_desktop.files.project import encode

        revision = self.session.revision

        def done(stamp: disk.Stamp | None) -> None:
            self._saved = revision
            self._use_file(path, stamp)
            self._announce(path)
            if self.window.player.place:
                self.window.banner.tell(
                    "Your own work is saved. A lesson’s scenes are not part of it."
                )
            self.session.touch()
            then()

        def conflict() -> None:
            text = (
                f"Another window or program has changed {quoted(path.name)} since this window "
                "opened or saved it. If you replace it, those changes will be lost."
            )
            elsewhere = partial(self.save_as, then)
            here = partial(self.save_to, path, then, overwrite=True)
            ask(self.window, text, {"Save as…": elsewhere, "Replace": here})

        content = partial(encode, saved_in(self.session.project(), path.parent))
        expected = self._stamp if self._is_open(path) and not overwrite else None
        self.window.writer.save(path, content, expected, done, conflict)

    def _is_open(self, path: Path) -> bool:
        return self.path is not None and disk.same_file(path, self.path)

    def _use_file(self, path: Path | None, stamp: disk.Stamp | None) -> None:
        self.window.writer.project = path and path.absolute()
        self._stamp = stamp

    def _announce(self, path: Path) -> None:
        remember(path)
        self.window.say(f"Saved {quoted(path.name)}.")
