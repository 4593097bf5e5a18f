"""Values that lie outside a term's domain, such as a zero under a logarithm."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.terms import Term
from gauss_desktop.numerics.arrays import Ints, Mask
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, quoted


class OutsideDomain(Refusal):
    """A point or the probe was to be put where a term has no value."""

    def __init__(self, term: Term) -> None:
        super().__init__(f"{quoted(term.name)} cannot be computed there.")


@dataclass(frozen=True, slots=True, eq=False)
class DomainFault:
    """A term that has no value in the rows with these `ids`. `values` describes the first."""

    term: Term
    ids: Ints
    values: str

    def reason(self, place: str = "") -> str:
        """`place` says where the first of the rows is, if not by its number."""
        place = place or f"in row {self.ids[0] + 1:,}"
        text = f"{quoted(self.term.name)} cannot be computed {place}, where {self.values}"
        if len(self.ids) > 1:
            text += f", nor in {count(len(self.ids) - 1, 'other row')}"
        return f"{text}."


def find_fault(terms: Iterable[Term], dataset: Dataset, wanted: Mask) -> DomainFault | None:
    """The first of the terms that has no value in some of the `wanted` rows."""
    for feature, undefined in Recipe(tuple(terms)).undefined(dataset):
        if len(rows := np.flatnonzero(undefined & wanted)):
            values = (
                f"{quoted(name)} is {dataset.columns[name].texts(rows[:1])[0]}"
                for name in feature.term.columns
            )
            return DomainFault(feature.term, dataset.ids[rows], " and ".join(values))
    return None
