"""The state of one window, and the one door through which it changes."""

from collections.abc import Generator
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from gauss_desktop.document import corpus, examples
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.history import History, Step
from gauss_desktop.document.lesson import Lesson, Project, Range, Scene
from gauss_desktop.document.study import TAB_STUDIES, Study
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.frame import NO_ROWS, DraggedPoints, Frame
from gauss_desktop.scenes.marks import Mark
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.scenes.theme import LIGHT
from gauss_desktop.teaching.sections import with_teaching
from gauss_desktop.ui.jobs import Background


class Outcome(NamedTuple):
    name: str
    edit: Edit


# Runs from the press to its first yield, is sent each new position, and None on release.
Gesture = Generator[None, Floats | None, Outcome | None]


def first_project() -> Project:
    studies = examples.three_classes(), examples.noisy_line(), corpus.spam()
    sections = {section.title for tab in TABS.values() for section in tab.sections if section.open}
    return Project({study.kind: study for study in studies}, sections=tuple(sorted(sections)))


class Session(QObject):
    changed = Signal()  # Once for each turn of the event loop in which something did.
    refused = Signal(str)
    commanded = Signal(str)  # A button asks the window for one of its commands.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tool = "add"
        self.theme = LIGHT
        self.spotlight = ""
        self.gesture: Gesture | None = None
        self.held: DraggedPoints | None = None
        self.overlay: list[Mark] = []  # What the gesture draws for itself.
        self.ranges: dict[str, Range] = {}
        self.jobs = Background(self)
        self.jobs.finished.connect(self.touch)
        self._draft: Study | None = None
        self._aside: tuple[Project, History] | None = None
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.changed)
        self.load(first_project())

    def load(self, project: Project) -> None:
        """Start afresh from a project. Any study that it lacks is the usual example."""
        self.cancel()
        studies = (
            project.studies
            if len(project.studies) == 3
            else first_project().studies | project.studies
        )
        self.history = History(studies)
        self.lesson = project.lesson
        self.tab = project.tab
        self.snap = project.snap
        self.square = project.square
        self.opened = set(project.sections)
        self.ranges = dict(project.ranges)
        self._active = dict.fromkeys(studies, 0)
        self._selection = dict.fromkeys(studies, NO_ROWS)

    def project(self) -> Project:
        """The user's own work, even while a lesson has the screen."""
        if self._aside:
            return replace(self._aside[0], lesson=self.lesson)
        studies = dict(self.history.studies)
        ranges = self._ranges_of(*studies.values())
        return Project(
            studies,
            self.tab,
            tuple(sorted(self.opened)),
            ranges,
            self.snap,
            self.square,
            self.lesson,
        )

    @property
    def revision(self) -> tuple[object, Lesson]:
        """Equal for two moments if the user's own work is the same."""
        return (self._aside[1] if self._aside else self.history).revision, self.lesson

    def scene(self) -> Scene:
        sections = with_teaching(TABS[self.tab].sections)
        shown = [section.title for section in sections if section.title in self.opened]
        return Scene(self.tab, self.study, tuple(shown), self._ranges_of(self.study))

    def set_aside(self) -> None:
        self._aside = self._aside or (self.project(), self.history)

    def stage(self, scene: Scene) -> None:
        assert self._aside is not None
        studies = self.history.studies | {scene.study.kind: scene.study}
        self.load(Project(studies, scene.tab, scene.sections, scene.ranges, lesson=self.lesson))
        self.tool = "add"

    def take_back(self) -> None:
        if self._aside:
            self.load(self.project())
            self.history = self._aside[1]
            self._aside = None

    def _ranges_of(self, *studies: Study) -> dict[str, Range]:
        identities = tuple(study.schema.identity for study in studies)
        return {key: limits for key, limits in self.ranges.items() if key.startswith(identities)}

    @property
    def key(self) -> str:
        return TAB_STUDIES[self.tab]

    @property
    def study(self) -> Study:
        """As last committed."""
        return self.history.studies[self.key]

    @property
    def live(self) -> bool:
        return bool(self.gesture or self._draft)

    @property
    def active(self) -> int:
        return min(self._active[self.key], len(self.study.schema.classes) - 1)

    @property
    def selection(self) -> Ints:
        return self._selection[self.key]

    def frame(self) -> Frame:
        tab = TABS[self.tab]
        study = self._draft or self.study
        selection = self.selection if len(study.points) == len(self.study.points) else NO_ROWS
        self.jobs.paused = self.live
        return Frame(
            study, tab.model(study.settings), tab.with_costs, self.theme, self.held, selection,
            self.active, self.jobs, self.study, self.spotlight,
        )  # fmt: skip

    def touch(self) -> None:
        self._timer.start()

    def flush(self) -> None:
        """Redraw now if that is due, so that input acts on what is current."""
        if self._timer.isActive():
            self._timer.stop()
            self.changed.emit()

    def set(self, **state: object) -> None:
        """Change what undo does not cover, such as the tab, tool or theme."""
        self.cancel()
        for name, value in state.items():
            setattr(self, name, value)

    def pick(self, k: int) -> None:
        if k < len(self.study.schema.classes):
            self._active[self.key] = k
            self.touch()

    def select(self, rows: Ints) -> None:
        if self.held:  # The gesture's rows were chosen from the old selection.
            self.cancel()
        self._selection[self.key] = rows
        self.touch()

    def light(self, spotlight: str) -> None:
        self.spotlight = spotlight
        self.touch()

    def preview(self, edit: Edit) -> None:
        """Show the committed study with this edit, in place of any earlier preview."""
        self._draft = edit(self.study)[0]
        self.touch()

    def hold(self, held: DraggedPoints) -> None:
        self.held = held
        self.touch()

    def do(self, name: str, edit: Edit) -> None:
        self.cancel()
        before = self.study
        self.history.do(Step(name, self.key, edit))
        self._check_selection(before)

    def amend(self, edit: Edit) -> None:
        """For typing, which has its own undo."""
        self.cancel()
        self.history.studies[self.key] = edit(self.study)[0]

    def undo(self) -> None:
        if self.live:
            self.cancel()
        else:
            self._travel(self.history.done, back=True)

    def redo(self) -> None:
        self.cancel()
        self._travel(self.history.undone, back=False)

    def begin(self, gesture: Gesture) -> None:
        self.cancel()
        self.gesture = gesture
        self.drive(None)

    def drive(self, at: Floats | None) -> None:
        if self.gesture is None:
            return
        try:
            self.gesture.send(at)
        except Refusal as refusal:
            self.cancel()
            self.refused.emit(str(refusal))
        except StopIteration as end:
            self.cancel()
            if end.value:
                self.do(*end.value)

    def cancel(self) -> None:
        gesture = self.gesture
        self.gesture = None
        self.held = None
        self._draft = None
        self.overlay = []
        if gesture:
            gesture.close()
        self.touch()

    def go_to(self, kind: str) -> None:
        """Change tab, if need be, to one that shows this kind of study."""
        if kind != self.key:
            self.set(tab=next(tab for tab, shown in TAB_STUDIES.items() if shown == kind))

    def _travel(self, steps: list[Step], back: bool) -> None:
        if steps:
            self.go_to(steps[-1].study)
            before = self.study
            _ = self.history.undo() if back else self.history.redo()
            self._check_selection(before)

    def _check_selection(self, before: Study) -> None:
        """Row numbers mean nothing once rows have come or gone."""
        same = before.schema.identity == self.study.schema.identity
        self.select(
            self.selection if same and len(before.points) == len(self.study.points) else NO_ROWS
        )
