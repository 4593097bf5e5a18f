"""The terms that a model's own were chosen from, and how that choice is made on any rows."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.points import Points
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.terms import Dummies
from gauss_desktop.numerics.arrays import Ints, Mask
from gauss_desktop.numerics.forward import Step, forward
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Selection:
    """The best `keep` terms of the `candidates` are wanted."""

    candidates: Recipe
    keep: int

    def incomplete(self, dataset: Dataset) -> Mask:
        """The rows that lack a candidate's value. None do in a table of just the chosen columns."""
        for term in self.candidates.needed_terms:
            kind = CategoryColumn if isinstance(term, Dummies) else NumberColumn
            if not isinstance(dataset.columns.get(term.column), kind):
                return np.zeros(len(dataset), bool)
        return self.candidates.incomplete(dataset)


class Ranking(NamedTuple):
    """Terms of the `candidates` in their order of entry. `widths` are all their feature counts."""

    candidates: Recipe
    widths: Ints
    steps: tuple[Step, ...]

    def first(self, keep: int | None) -> Ranking:
        return self._replace(steps=self.steps[:keep])

    @property
    def recipe(self) -> Recipe:
        terms = tuple(self.candidates.terms[step.term] for step in self.steps)
        return replace(self.candidates, terms=terms)

    def columns(self, regression: bool) -> Ints:
        """Where the features of `recipe`, and then any response, are in the candidates' points."""
        starts = np.append(0, self.widths.cumsum())
        found = [np.arange(starts[step.term], starts[step.term + 1]) for step in self.steps]
        return np.concatenate([*found, starts[-1:]] if regression else found)


def rank(selection: Selection, rows: Points | Moments, regression: bool) -> Ranking:
    """Forward selection on the candidates' points. Their moments will do if they have `within`."""
    moments = rows.moments_for("pooled") if isinstance(rows, Points) else rows
    if regression:
        moments = moments.total()
    elif np.count_nonzero(moments.counts) < 2:
        raise Refusal("Choosing variables needs rows of two classes.")
    if moments.n < 2:
        raise Refusal("Choosing variables needs two rows or more.")
    residuals = None
    if not moments.has_within:
        assert isinstance(rows, Points)
        classes = np.zeros_like(rows.labels) if regression else rows.labels
        residuals = rows.values - moments.means.T[:, classes].T
    widths = _widths(selection.candidates)
    steps = forward(moments, widths, selection.keep, regression=regression, residuals=residuals)
    if not steps:
        raise Refusal("There is nothing to choose from: no variable varies.")
    return Ranking(selection.candidates, widths, tuple(steps))


def candidate_points(
    candidates: Recipe, dataset: Dataset, like: Points, regression: bool
) -> Points:
    """The rows of `like`, with every candidate's features in place of their own."""
    rows = slice(None) if len(like) == len(dataset) else dataset.rows_of(like.ids)
    values = np.empty((len(like), len(candidates.features) + regression), order="F")
    for j, feature in enumerate(candidates.values(dataset)):
        values[:, j] = feature[rows]
    if regression:
        values[:, -1] = like.values[:, -1]
    return Points(values, like.labels, like.ids, like.class_count)


def _widths(recipe: Recipe) -> Ints:
    """How many features each term has."""
    counts = Counter(feature.term for feature in recipe.features)
    return np.array([counts[term] for term in recipe.terms])
