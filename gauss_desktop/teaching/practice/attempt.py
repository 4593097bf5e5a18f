"""How far a student has come with a practice problem."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gauss_desktop.teaching.checker import is_right
from gauss_desktop.teaching.practice.kinds import Number
from gauss_desktop.teaching.practice.problem import Step


@dataclass
class Outcome:
    """One step's result: `ticked` only by right answers, or `shown` by asking for its solution."""

    verdicts: dict[str, str] = field(default_factory=dict)
    hinted: bool = False
    ticked: bool = False
    shown: bool = False

    @property
    def over(self) -> bool:
        return self.ticked or self.shown


class Attempt:
    """A problem being solved, in order, since each step's working holds the answers before it."""

    def __init__(self, number: Number) -> None:
        self.number = number
        self.problem = number.problem()
        self.outcomes = [Outcome() for _ in self.problem.steps]

    @property
    def place(self) -> int:
        """The index of the current step, or the number of steps once all are over."""
        return sum(each.over for each in self.outcomes)

    @property
    def finished(self) -> bool:
        return self.place == len(self.outcomes)

    @property
    def under_way(self) -> bool:
        return not self.finished and self.outcomes[0] != Outcome()

    @property
    def ticks(self) -> int:
        return sum(each.ticked for each in self.outcomes)

    @property
    def step(self) -> Step:
        return self.problem.steps[self.place]

    def answer(self, typed: Mapping[str, str]) -> None:
        """Judge the current step's values, by name. Any that are blank are left for later."""
        verdicts = {
            name: self.problem.verdict(name, text) for name, text in typed.items() if text.strip()
        }
        right = all(is_right(verdicts.get(name, "")) for name in self.step.asked)
        outcome = self.outcomes[self.place]
        outcome.verdicts = verdicts
        outcome.ticked = right

    def help(self) -> None:
        """Give the current step's hint and, the next time, its solution."""
        outcome = self.outcomes[self.place]
        outcome.shown = outcome.hinted
        outcome.hinted = True
