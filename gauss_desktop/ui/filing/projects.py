"""Saving and opening projects, the list of recent ones, and not losing work."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMessageBox

from gauss_desktop.document.lesson import Project
from gauss_desktop.ui.dialogs import ask_file, message, run
from gauss_desktop.ui.session import first_project
from gauss_desktop.ui.workspace import Workspace
from gauss_desktop.words import quoted

FILTER = "Gauss Desktop project (*.gauss)"
_MAX_RECENT = 8


def recent() -> list[Path]:
    return [Path(line) for line in str(QSettings().value("recent", "")).split("\n") if line]


def remember(path: Path) -> None:
    paths = dict.fromkeys(map(str, [path.resolve(), *recent()]))
    QSettings().setValue("recent", "\n".join(list(paths)[:_MAX_RECENT]))


class Projects:
    def __init__(self, window: Workspace) -> None:
        self.window = window
        self.session = window.session
        self.path: Path | None = None
        self.saved: object = self.session.revision

    @property
    def modified(self) -> bool:
        return self.saved != self.session.revision

    def when_safe(self, then: Callable[[], object]) -> None:
        """Go on once the work is saved, or the user has let it go."""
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

    def adopt(self, project: Project, path: Path | None, saved: bool = True) -> None:
        self.window.player.leave()
        self.session.load(project)
        self.path = path
        self.saved = self.session.revision if saved else None

    def new(self) -> None:
        self.when_safe(lambda: self.adopt(first_project(), None))

    def read(self, path: Path, then: Callable[[Project], object]) -> None:
        from gauss_desktop.files.project import load

        def work() -> Project:
            project = load(path)
            if (text := project.studies.get("text")) and text.library and len(text.points) > 1000:
                text.library.tally(text.points)  # Here, off the UI thread.
            return project

        run(self.window, "Opening the project…", work, then)

    def open(self, path: Path) -> None:
        def use(project: Project) -> None:
            remember(path)
            if project.studies:
                self.when_safe(lambda: self.adopt(project, path))
            else:
                self.window.player.start(project.lesson)

        self.read(path, use)

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if self.path is None:
            self.save_as(then)
        else:
            self._write(self.path, then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        name = self.path.name if self.path else "project.gauss"
        ask_file(self.window, "Save project", FILTER, lambda path: self._write(path, then), name)

    def share_lesson(self) -> None:
        lesson = Project(lesson=self.session.lesson)
        ask_file(
            self.window,
            "Share my lesson",
            FILTER,
            lambda path: self._store(path, lesson, lambda: None),
            "lesson.gauss",
        )

    def _write(self, path: Path, then: Callable[[], object]) -> None:
        revision = self.session.revision

        def done() -> None:
            self.path = path
            self.saved = revision
            if self.window.player.place:
                self.window.banner.tell(
                    "Your own work is saved. A lesson’s scenes are not part of it."
                )
            self.session.touch()
            then()

        self._store(path, self.session.project(), done)

    def _store(self, path: Path, project: Project, then: Callable[[], object]) -> None:
        from gauss_desktop.files.project import save

        def done(_: None) -> None:
            remember(path)
            self.window.say(f"Saved {quoted(path.name)}.")
            then()

        run(self.window, "Saving…", lambda: save(path, project), done)
