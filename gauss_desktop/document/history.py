"""The studies of one window, and the undo history that they share.

An edit that only changes how a study is shown can be undone like any other, but it is not work:
it does not count as a modification, and does not discard what could be redone.
The oldest steps are forgotten once all of them hold more memory than a budget.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, replace
from operator import call
from typing import NamedTuple, TypeAlias

from gauss_desktop.data.columns import TextColumn
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import Study
from gauss_desktop.limits import MAX_HISTORY_BYTES
from gauss_desktop.memory import size_of
from gauss_desktop.refusal import Refusal

# Fields of `View`. The others are work: what was typed, drawn or pinned, and folds and seeds.
_DISPLAY = frozenset(
    {"axes", "layers", "mode", "coordinates", "sliced", "surface", "turn", "functions", "coverage"}
    | {"repeats", "repeat_size", "sampling_step", "likelihood_of"}
    | {"probe", "decimals", "question", "readouts", "equal_aspect", "held_out"}
)


@dataclass(frozen=True, slots=True)
class Step:
    """`mark` identifies the work through undo and redo, and is None if the step is not work."""

    name: str
    study: str
    edit: Edit
    mark: object | None
    size: int  # In bytes.


class _Applied(NamedTuple):
    study: Study
    inverse: Edit
    size: int


# Calls its argument, perhaps on another thread. If it raises, the history is as it was.
Runner: TypeAlias = Callable[[Callable[[], _Applied]], _Applied]


class History:
    def __init__(self, studies: Mapping[str, Study], budget: int = MAX_HISTORY_BYTES) -> None:
        self._budget = budget
        self.studies = dict(studies)
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._start = object()

    @property
    def revision(self) -> object:
        """A value that is equal at two moments if the work is the same."""
        typed = [(study.view.message, study.view.answer) for study in self.studies.values()]
        return self._last_mark(), typed

    def do(self, name: str, kind: str, edit: Edit, run: Runner = call) -> None:
        """Apply an edit to the study of this kind."""
        before = self.studies[kind]
        after, inverse, size = self._apply(kind, edit, run)
        if _changed_fields(before, after) <= _DISPLAY:
            self.done.append(Step(name, kind, inverse, None, size))
        else:
            self.done.append(Step(name, kind, inverse, object(), size))
            self.undone.clear()
        self._trim()

    def type_text(self, kind: str, edit: Edit) -> None:
        """Apply an edit to the message or the answer, outside the history."""
        self.studies[kind] = edit(self.studies[kind])[0]

    def clear(self) -> None:
        """Forget every step, and keep the revision."""
        self._start = self._last_mark()
        self.done.clear()
        self.undone.clear()

    def undo(self, run: Runner = call) -> None:
        self._reverse(self.done, self.undone, run)

    def redo(self, run: Runner = call) -> None:
        self._reverse(self.undone, self.done, run)

    def _last_mark(self) -> object:
        return next((step.mark for step in reversed(self.done) if step.mark), self._start)

    def _reverse(self, source: list[Step], destination: list[Step], run: Runner) -> None:
        step = source[-1]
        _, inverse, size = self._apply(step.study, step.edit, run)
        source.pop()
        destination.append(replace(step, edit=inverse, size=size))
        self._trim()

    def _apply(self, kind: str, edit: Edit, run: Runner) -> _Applied:
        studies = dict(self.studies)
        applied = run(lambda: _applied(edit, studies[kind]))
        if self.studies != studies:
            raise Refusal("The data changed meanwhile, so that was not done.")
        self.studies[kind] = applied.study
        return applied

    def _trim(self) -> None:
        """Forget the furthest steps, though never the next to be undone or to be redone."""
        excess = sum(step.size for step in (*self.done, *self.undone)) - self._budget
        while excess > 0 and len(self.done) > 1:
            step = self.done.pop(0)
            self._start = step.mark or self._start
            excess -= step.size
        while excess > 0 and len(self.undone) > 1:
            excess -= self.undone.pop(0).size


def _applied(edit: Edit, before: Study) -> _Applied:
    after, inverse = edit(before)
    stores = [c.store for c in after.dataset.columns.values() if isinstance(c, TextColumn)]
    shared = after.schema.recipe, after.settings, after.test_dataset, *stores
    return _Applied(after, inverse, size_of(inverse, shared))


def _changed_fields(old: Study, new: Study) -> set[str]:
    """The names of the parts of the study that differ, with the view's fields in its place."""

    def differing(a: object, b: object, names: list[str]) -> set[str]:
        return {name for name in names if getattr(a, name) != getattr(b, name)}

    parts = [field.name for field in fields(old) if field.name != "view"]
    settings = [field.name for field in fields(old.view)]
    return differing(old, new, parts) | differing(old.view, new.view, settings)
