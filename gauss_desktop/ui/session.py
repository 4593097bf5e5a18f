"""The state of one window. Anyone may read it, and only its methods change it."""

import time
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from inspect import GEN_RUNNING, getgeneratorstate
from types import MappingProxyType
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gauss_desktop.data.dragging import Drag
from gauss_desktop.document import corpus, examples
from gauss_desktop.document.edits import Edit, set_view
from gauss_desktop.document.history import History, Runner, Step
from gauss_desktop.document.lesson import Lesson, Project, Range, Scene
from gauss_desktop.document.source import Source, SourceStatus
from gauss_desktop.document.study import Study
from gauss_desktop.document.tabs import TAB_STUDIES, TABS_WITH_COSTS, tab_model
from gauss_desktop.numerics.arrays import NO_ROWS, Floats, Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Mark
from gauss_desktop.scenes.pages import page_to_show
from gauss_desktop.scenes.state import ViewState
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.scenes.theme import LIGHT, Theme
from gauss_desktop.teaching.sections import with_teaching
from gauss_desktop.ui.background import BackgroundCache
from gauss_desktop.ui.jobs import Cancelled, timer
from gauss_desktop.ui.waiting import is_waiting, responsive, wait_for

_FIRST_TOOLS = {True: "move", False: "add"}  # By whether the data are measured.
_QUICK_FRAME = 0.04  # Seconds.
_QUICK_BYTES = 2_000_000


class Outcome(NamedTuple):
    name: str
    edit: Edit


# Runs from the press to its first yield, is sent each new position, and None on release.
Gesture = Generator[None, Floats | None, Outcome | None]


class _OwnWork(NamedTuple):
    """What the user had before a lesson took the screen."""

    project: Project
    history: History


def first_project() -> Project:
    studies = examples.three_classes(), examples.noisy_line(), corpus.spam()
    sections = {s.id for tab in TABS.values() for s in with_teaching(tab.sections) if s.open}
    return Project({study.kind: study for study in studies}, sections=tuple(sorted(sections)))


class Session(QObject):
    changed = Signal()  # Once for each turn of the event loop in which something did.
    _job_finished = Signal()
    refused = Signal(str)
    commanded = Signal(str)  # A button asks the window for one of its commands.

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._window = parent
        self._quick_gesture = False
        self._was_holding = False
        self._tools = dict(_FIRST_TOOLS)
        self._theme = LIGHT
        self._spotlight = ""
        self._source_statuses: Mapping[Source, SourceStatus] = {}
        self._gesture: Gesture | None = None
        self._drag: Drag | None = None
        self._overlay: tuple[Mark, ...] = ()
        self._draft: Study | None = None
        self._own_work: _OwnWork | None = None
        self._cache = BackgroundCache(self._job_finished.emit)
        self._job_finished.connect(self.touch)
        self._redraw = timer(self, 0, self._announce)
        self.load(first_project())

    # State

    @property
    def tab(self) -> str:
        return self._tab

    @property
    def tool(self) -> str:
        """Tables have their own, so that a stray click on one adds nothing."""
        if self._draggable is not None:
            return "add" if "add" in self._draggable else "move"
        return self._tools[self.study.measured]

    @property
    def draggable(self) -> tuple[str, ...] | None:
        """The `DRAGS` to which a lesson limits the plot, if it does."""
        return self._draggable

    def allows(self, drag: str) -> bool:
        return self._draggable is None or drag in self._draggable

    @property
    def theme(self) -> Theme:
        return self._theme

    @property
    def snap(self) -> bool:
        return self._snap

    @property
    def square(self) -> bool:
        """Whether both axes have the same scale."""
        chosen = self.study.view.equal_aspect
        return self._square if chosen is None else chosen

    @property
    def opened(self) -> frozenset[str]:
        """The ids of the inspector's open sections."""
        return self._opened

    @property
    def page(self) -> str:
        """The id of the inspector's page."""
        return self._page

    @property
    def ranges(self) -> Mapping[str, Range]:
        """The limits of each plot that has been shown, by the plot's key."""
        return MappingProxyType(self._ranges)

    @property
    def lesson(self) -> Lesson:
        """The user's own lesson."""
        return self._lesson

    @property
    def is_aside(self) -> bool:
        """Whether a lesson has the screen, in place of the user's own work."""
        return self._own_work is not None

    @property
    def spotlight(self) -> str:
        return self._spotlight

    @property
    def gesture(self) -> Gesture | None:
        return self._gesture

    @property
    def held(self) -> Drag | None:
        return self._drag

    @property
    def overlay(self) -> list[Mark]:
        """What the gesture draws for itself."""
        return list(self._overlay)

    @property
    def cache(self) -> BackgroundCache:
        return self._cache

    @property
    def key(self) -> str:
        """The kind of study that the tab shows."""
        return TAB_STUDIES[self._tab]

    @property
    def study(self) -> Study:
        """The tab's study as last committed."""
        return self._history.studies[self.key]

    @property
    def live(self) -> bool:
        """Whether a gesture or a preview is under way."""
        return bool(self._gesture or self._draft)

    @property
    def active(self) -> int:
        """The class that new points get."""
        return min(self._active[self.key], len(self.study.schema.classes) - 1)

    @property
    def selection(self) -> Ints:
        return self._selection[self.key]

    @property
    def undoable(self) -> tuple[str, ...]:
        """The names of the steps that can be undone, the next one last."""
        return tuple(step.name for step in self._history.done)

    @property
    def redoable(self) -> tuple[str, ...]:
        """The names of the steps that can be redone, the next one last."""
        return tuple(step.name for step in self._history.undone)

    @property
    def revision(self) -> tuple[object, Lesson]:
        """A value that is equal at two moments if the user's own work is the same."""
        history = self._own_work.history if self._own_work else self._history
        return history.revision, self._lesson

    def frame(self) -> Frame:
        study = self._draft or self.study
        selection = self.selection if len(study.points) == len(self.study.points) else NO_ROWS
        self._cache.paused = self.live
        state = ViewState(
            study=study,
            committed=self.study,
            model=tab_model(self._tab, study.settings),
            with_costs=self._tab in TABS_WITH_COSTS,
            drag=self._drag,
            selection=selection,
            other_row=self._other_rows[self.key],
            active=self.active,
            spotlight=self._spotlight,
            theme=self._theme,
            source_statuses=self._source_statuses,
        )
        return Frame.of(state, self._cache)

    # Redrawing

    def touch(self) -> None:
        """Ask for a redraw."""
        self._redraw.start()

    def flush(self) -> None:
        """Redraw now if that is due, so that input acts on what is current."""
        if self._redraw.isActive() and not is_waiting():
            self._redraw.stop()
            self._announce()

    def _announce(self) -> None:
        start = time.monotonic()
        # Handing a gesture's frames to a worker would only slow those that are quick. The first
        # to hold rows is no such frame, however quick the press before it was.
        grabbing = self._drag is not None and not self._was_holding
        self._was_holding = self._drag is not None
        quick = self._quick_gesture and self.live and not grabbing
        with nullcontext() if quick else self.responsive("Drawing"):
            self.changed.emit()
        self._quick_gesture = self.live and time.monotonic() - start < _QUICK_FRAME

    def responsive(self, name: str, size: int = 0) -> AbstractContextManager[None]:
        """As `waiting.responsive`, if the study is large, or the work is on many bytes besides."""
        if self.study.large or size > _QUICK_BYTES:
            return responsive(self._window, f"{name}…", cancellable=not self.live)
        return nullcontext()

    # Projects and lessons

    def load(self, project: Project) -> None:
        """Start afresh from a project. Any study that it lacks is the usual example."""
        self.cancel()
        studies = project.studies
        if studies.keys() != set(TAB_STUDIES.values()):
            studies = first_project().studies | studies
        self._history = History(studies)
        self._tools[True] = _FIRST_TOOLS[True]
        self._draggable: tuple[str, ...] | None = None
        self._lesson = project.lesson
        self._tab = project.tab
        self._snap = project.snap
        self._square = project.square
        self._opened = frozenset(project.sections)
        sections = with_teaching(TABS[self._tab].sections)
        self._page = page_to_show(project.page, sections, self._opened)
        self._ranges = dict(project.ranges)
        self._active = dict.fromkeys(studies, 0)
        self._selection = dict.fromkeys(studies, NO_ROWS)
        self._other_rows: dict[str, int | None] = dict.fromkeys(studies)

    def project(self) -> Project:
        """The user's own work, even while a lesson has the screen."""
        if self._own_work:
            return replace(self._own_work.project, lesson=self._lesson)
        studies = dict(self._history.studies)
        ranges = self._ranges_of(*studies.values())
        sections = tuple(sorted(self._opened))
        return Project(
            studies, self._tab, sections, ranges, self._snap, self._square, self._lesson, self._page
        )

    def scene(self) -> Scene:
        """What is on screen, as a lesson stores it."""
        sections = with_teaching(TABS[self._tab].sections)
        shown = [section.id for section in sections if section.id in self._opened]
        return Scene(self._tab, self.study, tuple(shown), self._ranges_of(self.study), self._page)

    def set_lesson(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self.cancel()

    def set_aside(self) -> None:
        """Keep the user's work, so that a lesson can have the screen."""
        if self._own_work is None:
            self._own_work = _OwnWork(self.project(), self._history)

    def stage(self, scene: Scene) -> None:
        """Show a scene of a lesson."""
        assert self._own_work is not None
        studies = self._history.studies | {scene.study.kind: scene.study}
        project = Project(studies, scene.tab, scene.sections, scene.ranges, page=scene.page)
        self.load(replace(project, lesson=self._lesson))
        self._tools = dict(_FIRST_TOOLS)

    def limit_drags(self, drags: tuple[str, ...] | None) -> None:
        """Until the next scene, let only these be dragged or, with None, allow every tool."""
        self._draggable = drags
        self.touch()

    def take_back(self) -> None:
        """Return to the work that was set aside, with its undo history."""
        if self._own_work:
            self.load(self.project())
            self._history = self._own_work.history
            self._own_work = None

    def _ranges_of(self, *studies: Study) -> dict[str, Range]:
        identities = tuple(study.schema.identity for study in studies)
        return {key: limits for key, limits in self._ranges.items() if key.startswith(identities)}

    # What is being looked at, which undo does not cover

    def set_tab(self, tab: str) -> None:
        self.cancel()
        self._tab = tab

    def go_to(self, kind: str) -> None:
        """Change tab, if need be, to one that shows this kind of study."""
        if kind != self.key:
            self.set_tab(next(tab for tab, shown in TAB_STUDIES.items() if shown == kind))

    def set_tool(self, tool: str) -> None:
        self.cancel()
        self._tools[self.study.measured] = tool

    def set_theme(self, theme: Theme) -> None:
        self.cancel()
        self._theme = theme

    def set_snap(self, on: bool) -> None:
        self.cancel()
        self._snap = on

    def set_square(self, on: bool) -> None:
        self.do("Equal aspect", set_view(equal_aspect=on))

    def set_opened(self, ids: Iterable[str]) -> None:
        """Open these sections of the inspector, and close the others."""
        self._opened = frozenset(ids)
        self.touch()

    def set_page(self, page: str) -> None:
        self._page = page
        self.touch()

    def set_range(self, key: str, limits: Range) -> None:
        """Record a plot's limits. A redraw may call this, so it does not ask for another."""
        self._ranges[key] = limits

    def forget_range(self, key: str) -> None:
        """Let the plot choose its own limits at the next redraw."""
        self._ranges.pop(key, None)

    def pick(self, k: int) -> None:
        """Make class `k` the one that new points get."""
        if k < len(self.study.schema.classes):
            self._active[self.key] = k
            self.touch()

    def select(self, rows: Ints, other_row: int | None = None) -> None:
        """Select these points, or else the one row with the id `other_row`, which is no point."""
        if self._drag:  # The gesture's rows were chosen from the old selection.
            self.cancel()
        self._selection[self.key] = rows
        self._other_rows[self.key] = other_row
        self.touch()

    def light(self, spotlight: str) -> None:
        """Highlight on the canvas what the pointer is over in the inspector."""
        self._spotlight = spotlight
        self.touch()

    def set_source_status(self, source: Source, status: SourceStatus) -> None:
        self._source_statuses = {**self._source_statuses, source: status}
        self.touch()

    # Edits

    def do(self, name: str, edit: Edit) -> None:
        """Apply an edit to the tab's study, as the undo step `name`, unless it is cancelled."""
        self.cancel()
        before = self.study
        with suppress(Cancelled), self.responsive(name):
            self._history.do(name, self.key, edit, wait_for)
        if self.study.measured and self.study.schema.identity != before.schema.identity:
            self._tools[True] = _FIRST_TOOLS[True]
        self._check_selection(before)

    def type_text(self, edit: Edit) -> None:
        """Store a typed message or answer. It is no undo step, as text boxes have their own."""
        self.cancel()
        self._history.type_text(self.key, edit)

    def undo(self) -> None:
        if self.live:
            self.cancel()
        elif self._history.done:
            self._travel("Undo", self._history.done[-1], self._history.undo)

    def redo(self) -> None:
        self.cancel()
        if self._history.undone:
            self._travel("Redo", self._history.undone[-1], self._history.redo)

    def _travel(self, name: str, step: Step, go: Callable[[Runner], None]) -> None:
        self.go_to(step.study)
        before = self.study
        with suppress(Cancelled), self.responsive(name, step.size):
            go(wait_for)
        self._check_selection(before)

    def clear_history(self) -> None:
        """Make the studies as they are now the start of the undo history."""
        self._history.clear()
        self.touch()

    def _check_selection(self, before: Study) -> None:
        """Drop the selection if rows have come or gone, since it holds row numbers."""
        same_data = before.schema.identity == self.study.schema.identity
        same_rows = same_data and np.array_equal(before.points.ids, self.study.points.ids)
        if same_rows:
            self.select(self.selection, self._other_rows[self.key])
        else:
            self.select(NO_ROWS)

    # Gestures

    def begin(self, gesture: Gesture) -> None:
        self.cancel()
        self._gesture = gesture
        self.drive(None)

    def drive(self, at: Floats | None) -> None:
        """Send the gesture a position, or None to end it."""
        gesture = self._gesture
        if gesture is None:
            return
        if _is_running(gesture):  # The window lost the focus while the gesture was waiting.
            self.cancel()
            return
        try:
            with self.responsive("Moving"):
                gesture.send(at)
        except Refusal as refusal:
            self.cancel()
            self.refused.emit(str(refusal))
        except StopIteration as end:
            self.cancel()
            if end.value:
                self.do(*end.value)
        else:
            if self._gesture is None:  # It was cancelled while it waited, and has gone on since.
                gesture.close()
                self.cancel()

    def preview(self, edit: Edit) -> None:
        """Show the committed study with this edit, in place of any earlier preview."""
        self._draft = edit(self.study)[0]
        self.touch()

    def hold(self, held: Drag) -> None:
        self._drag = held
        self.touch()

    def set_overlay(self, marks: Iterable[Mark]) -> None:
        """Draw these marks over the plot until the gesture ends."""
        self._overlay = tuple(marks)
        self.touch()

    def cancel(self) -> None:
        """Abandon any gesture or preview, and ask for a redraw."""
        gesture = self._gesture
        self._gesture = None
        self._drag = None
        self._draft = None
        self._overlay = ()
        if gesture and not _is_running(gesture):
            gesture.close()
        self.touch()


def _is_running(gesture: Gesture) -> bool:
    return getgeneratorstate(gesture) == GEN_RUNNING
