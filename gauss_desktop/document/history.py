"""The studies of one window, and the undo history that they share."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import Study


@dataclass(frozen=True, slots=True)
class Step:
    name: str
    study: str
    edit: Edit
    mark: object = field(default_factory=object)  # Stays the same through undo and redo.


class History:
    def __init__(self, studies: Mapping[str, Study]) -> None:
        self.studies = dict(studies)
        self.done: list[Step] = []
        self.undone: list[Step] = []

    @property
    def revision(self) -> object:
        return self.done[-1].mark if self.done else self

    def do(self, name: str, kind: str, edit: Edit) -> None:
        self.done.append(self._apply(Step(name, kind, edit)))
        self.undone.clear()

    def type_text(self, kind: str, edit: Edit) -> None:
        self.studies[kind] = edit(self.studies[kind])[0]

    def clear(self) -> None:
        self.done.clear()
        self.undone.clear()

    def undo(self) -> Step:
        self.undone.append(self._apply(self.done.pop()))
        return self.undone[-1]

    def redo(self) -> Step:
        self.done.append(self._apply(self.undone.pop()))
        return self.done[-1]

    def _apply(self, step: Step) -> Step:
        self.studies[step.study], inverse = step.edit(self.studies[step.study])
        return replace(step, edit=inverse)
