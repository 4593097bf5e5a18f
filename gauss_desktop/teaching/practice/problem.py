"""A problem: what it states, and the steps that it asks for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gauss_desktop.document.study import Study
from gauss_desktop.lazy import lazy
from gauss_desktop.models.decisions import threshold
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.deciding import decision_name
from gauss_desktop.scenes.formula import Node
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.teaching.answers import values
from gauss_desktop.teaching.checker import DECISION, SEE_WORKING, check
from gauss_desktop.teaching.decision_steps import Values, posteriors_in
from gauss_desktop.teaching.live_numbers import LiveNumbers
from gauss_desktop.teaching.mistakes import SEE_DIVISOR
from gauss_desktop.teaching.prose import Paragraph, paragraphs
from gauss_desktop.teaching.sections import model_stages

DECIMALS = 4
MADE_UP = "The data are made up."
_SUREST = 0.95  # Beyond this, most mistakes would round to the right posterior.
_MARGIN = 0.04  # Between a posterior and the threshold, so that rounding cannot turn a decision.

Lines = Sequence[list[Node]]


class Statement(NamedTuple):
    """The `table`'s first column holds its headings. The `given` parameters are formulas."""

    text: str
    table: Sequence[Sequence[str]] = ()
    given: Lines = ()


class Step(NamedTuple):
    """One question. `asked` are the checker's names of its values; `working` arrives at them."""

    prompt: str
    asked: Sequence[str]
    hint: str
    working: Lines


@dataclass(frozen=True, eq=False)
class Problem:
    """A practice problem. Its answers and working are those of the `study` on its `tab`."""

    study: Study
    tab: str
    statement: Statement
    ask: Callable[["Problem"], list[Step]]

    @lazy
    def frame(self) -> Frame:
        return Frame.of_tab(self.study, self.tab)

    @lazy
    def values(self) -> Values:
        return values(self.frame)

    @lazy
    def working(self) -> dict[str, Lines]:
        """The lines of each stage of the Working page, by its title."""
        return {stage.title: stage.lines for stage in model_stages(self.frame)}

    @lazy
    def steps(self) -> list[Step]:
        return self.ask(self)

    def prose(self, text: str) -> list[Paragraph]:
        """A statement, prompt or hint, with its $formulas$ typeset."""
        return paragraphs(text, self._numbers)

    @lazy
    def _numbers(self) -> LiveNumbers:
        return LiveNumbers(self.frame)

    @property
    def classes(self) -> list[str]:
        return self.study.schema.class_names

    def each(self, step: str) -> list[str]:
        """The names of a step's value for every class."""
        return [f"{step} of {name}" for name in self.classes]

    def answer(self, name: str) -> Floats | str:
        """A number, a vector, a matrix, or the class that is decided on."""
        if name == DECISION:
            posteriors = posteriors_in(self.frame, self.values)
            assert posteriors is not None
            return decision_name(self.frame, posteriors)
        return np.asarray(np.squeeze(self.values[name]), float)

    def verdict(self, name: str, typed: str) -> str:
        """The checker's verdict, without its directions to parts of the main window."""
        return check(self.frame, name, typed).removesuffix(SEE_DIVISOR).removesuffix(SEE_WORKING)

    @property
    def fair(self) -> bool:
        """Whether any decision is neither all but certain nor all but tied."""
        if self.study.schema.regression:
            return True
        posteriors = posteriors_in(self.frame, self.values)
        if posteriors is None:
            return False
        # Rounded, so that the last bit of a float cannot choose another problem on some machine.
        gap = round(abs(posteriors[1] - threshold(self.frame.results.costs)), 9)
        return bool(round(posteriors.max(), 9) <= _SUREST and gap >= _MARGIN)


def written(*numbers: float) -> str:
    """A number or a point, as a statement gives it."""
    text = ", ".join(f"{number:g}" for number in numbers).replace("-", "−")
    return text if len(numbers) == 1 else f"({text})"
