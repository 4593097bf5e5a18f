"""The state of one window, and the one door through which it changes."""

from collections.abc import Generator
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from gauss_desktop.document import examples
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.history import History, Step
from gauss_desktop.document.study import Study
from gauss_desktop.models.arrays import Floats, Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.frame import NO_ROWS, Frame, Held
from gauss_desktop.scenes.marks import Mark
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.scenes.theme import LIGHT
from gauss_desktop.ui.jobs import Background


class Outcome(NamedTuple):
    name: str
    edit: Edit


# Runs from the press to its first yield, is sent each new position, and None on release.
Gesture = Generator[None, Floats | None, Outcome | None]


class Session(QObject):
    changed = Signal()  # Once for each turn of the event loop in which something did.
    refused = Signal(str)
    commanded = Signal(str)  # A button asks the window for one of its commands.

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        studies = {"classes": examples.three_classes(), "regression": examples.noisy_line()}
        self.history = History(studies)
        self.tab, self.tool, self.theme = "lda", "add", LIGHT
        self.snap = self.square = False
        self.gesture: Gesture | None = None
        self.held: Held | None = None
        self.overlay: list[Mark] = []  # What the gesture draws for itself.
        self.jobs = Background(self)
        self.jobs.finished.connect(self.touch)
        self._draft: Study | None = None
        self._active = dict.fromkeys(studies, 0)
        self._selection = dict.fromkeys(studies, NO_ROWS)
        self._timer = QTimer(self, singleShot=True, interval=0)
        self._timer.timeout.connect(self.changed)

    @property
    def key(self) -> str:
        return TABS[self.tab].study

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
        tab, study = TABS[self.tab], self._draft or self.study
        model = tab.model or study.settings.cost_model
        selection = self.selection if len(study.points) == len(self.study.points) else NO_ROWS
        self.jobs.paused = self.live
        return Frame(
            study,
            model,
            tab.model is None,
            self.theme,
            self.held,
            selection,
            self.active,
            self.jobs,
            self.study,
        )

    def touch(self) -> None:
        self._timer.start()

    def flush(self) -> None:
        """Redraw now if that is due, so that input acts on what is current."""
        if self._timer.isActive():
            self._timer.stop()
            self.changed.emit()

    def set(self, **state: object) -> None:
        """Change what is not part of the document: the tab, tool, theme, snapping or aspect."""
        self.cancel()
        for name, value in state.items():
            setattr(self, name, value)

    def pick(self, k: int) -> None:
        if k < len(self.study.schema.classes):
            self._active[self.key] = k
            self.touch()

    def select(self, rows: Ints) -> None:
        self._selection[self.key] = rows
        self.touch()

    def preview(self, edit: Edit) -> None:
        """Show the committed study with this edit, in place of any earlier preview."""
        self._draft = edit(self.study)[0]
        self.touch()

    def hold(self, held: Held) -> None:
        self.held = held
        self.touch()

    def do(self, name: str, edit: Edit) -> None:
        self.cancel()
        before = self.study
        self.history.do(Step(name, self.key, edit))
        self._check_selection(before)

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
        gesture, self.gesture, self.held, self._draft = self.gesture, None, None, None
        self.overlay = []
        if gesture:
            gesture.close()
        self.touch()

    def _travel(self, steps: list[Step], back: bool) -> None:
        if not steps:
            return
        if steps[-1].study != self.key:  # Go to where the change can be seen.
            self.tab = next(name for name, tab in TABS.items() if tab.study == steps[-1].study)
        before = self.study
        _ = self.history.undo() if back else self.history.redo()
        self._check_selection(before)

    def _check_selection(self, before: Study) -> None:
        """Row numbers mean nothing once rows have come or gone."""
        same = before.schema.identity == self.study.schema.identity
        self.select(
            self.selection if same and len(before.points) == len(self.study.points) else NO_ROWS
        )
