"""The kinds of problem, and the numbers that reproduce problems.

A number must give the same problem for ever. To change what a kind draws, add a new kind.
"""

import re
import secrets
from collections.abc import Callable
from typing import NamedTuple

from gauss_desktop.refusal import Refusal
from gauss_desktop.teaching.practice import counts, decisions, gaussians, regression
from gauss_desktop.teaching.practice.draws import Draws
from gauss_desktop.teaching.practice.problem import Problem

_SERIALS = 10_000


class Kind(NamedTuple):
    title: str
    draft: Callable[[Draws], Problem]

    def draw(self, draws: Draws) -> Problem:
        while not (problem := self.draft(draws)).fair:
            pass
        return problem


KINDS = {
    1: Kind("Regression from points", regression.from_points),
    2: Kind("Regression from parameters", regression.from_parameters),
    3: Kind("LDA from points", gaussians.lda_from_points),
    4: Kind("LDA from parameters", gaussians.lda_from_parameters),
    5: Kind("QDA from points", gaussians.qda_from_points),
    6: Kind("QDA from parameters", gaussians.qda_from_parameters),
    7: Kind("Costs", decisions.with_costs),
    8: Kind("Bayes error", decisions.bayes_error),
    9: Kind("Naive Bayes with categories", counts.categories),
    10: Kind("Text, Bernoulli", counts.bernoulli_text),
    11: Kind("Text, multinomial", counts.multinomial_text),
}
# The kind that Practice first offers on each tab.
TAB_KINDS = {"regression": 1, "lda": 3, "qda": 5, "costs": 7, "naive-bayes": 9, "text": 10}


class Number(NamedTuple):
    """A practice problem's number, such as 3-0417."""

    kind: int
    serial: int

    def __str__(self) -> str:
        return f"{self.kind}-{self.serial:04}"

    @staticmethod
    def fresh(kind: int) -> "Number":
        return Number(kind, secrets.randbelow(_SERIALS))

    @staticmethod
    def parse(text: str) -> "Number":
        found = re.fullmatch(r"(\d{1,2})[-–−\s]*(\d{4})", text.strip())
        if not found or int(found[1]) not in KINDS:
            raise Refusal(
                f"A problem’s number looks like 3-0417, and starts with 1 to {len(KINDS)}. "
                "Homework sheets cannot be opened here."
            )
        return Number(int(found[1]), int(found[2]))

    def problem(self) -> Problem:
        return KINDS[self.kind].draw(Draws(f"practice/{self}"))
