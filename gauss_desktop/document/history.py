"""The studies of one window, and the undo history that they share.

An edit that only changes how a study is shown can be undone like any other, but it is not work:
it does not count as a modification, and does not discard what could be redone.
"""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace

from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import Study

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


class History:
    def __init__(self, studies: Mapping[str, Study]) -> None:
        self.studies = dict(studies)
        self.done: list[Step] = []
        self.undone: list[Step] = []
        self._start = object()

    @property
    def revision(self) -> object:
        """A value that is equal at two moments if the work is the same."""
        typed = [(study.view.message, study.view.answer) for study in self.studies.values()]
        return self._last_mark(), typed

    def do(self, name: str, kind: str, edit: Edit) -> None:
        """Apply an edit to the study of this kind."""
        before = self.studies[kind]
        self.studies[kind], inverse = edit(before)
        if _changed_fields(before, self.studies[kind]) <= _DISPLAY:
            self.done.append(Step(name, kind, inverse, None))
        else:
            self.done.append(Step(name, kind, inverse, object()))
            self.undone.clear()

    def type_text(self, kind: str, edit: Edit) -> None:
        """Apply an edit to the message or the answer, outside the history."""
        self.studies[kind] = edit(self.studies[kind])[0]

    def clear(self) -> None:
        """Forget every step, and keep the revision."""
        self._start = self._last_mark()
        self.done.clear()
        self.undone.clear()

    def undo(self) -> None:
        self.undone.append(self._reverse(self.done.pop()))

    def redo(self) -> None:
        self.done.append(self._reverse(self.undone.pop()))

    def _last_mark(self) -> object:
        return next((step.mark for step in reversed(self.done) if step.mark), self._start)

    def _reverse(self, step: Step) -> Step:
        self.studies[step.study], inverse = step.edit(self.studies[step.study])
        return replace(step, edit=inverse)


def _changed_fields(old: Study, new: Study) -> set[str]:
    """The names of the parts of the study that differ, with the view's fields in its place."""

    def differing(a: object, b: object, names: list[str]) -> set[str]:
        return {name for name in names if getattr(a, name) != getattr(b, name)}

    parts = [field.name for field in fields(old) if field.name != "view"]
    settings = [field.name for field in fields(old.view)]
    return differing(old, new, parts) | differing(old.view, new.view, settings)
