"""What each fold is fitted to and judged on. Any selection of terms is made again inside it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple, TypeAlias

import numpy as np

from gauss_desktop.data.points import Points
from gauss_desktop.models.fitted import Setup
from gauss_desktop.models.selection import Ranking, candidate_points, rank
from gauss_desktop.models.spec import ModelSpec
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.numerics.moments import Moments, Structure

Folds: TypeAlias = Sequence[Ints] | Ints


class Split(NamedTuple):
    """One fold's setup, all the other rows, and its own."""

    setup: Setup
    training: Points | Moments
    test: Points


@dataclass(frozen=True, slots=True, eq=False)
class RankedFold:
    """The order of entry without a fold's rows. The points have every candidate's features."""

    setup: Setup
    regression: bool
    ranking: Ranking
    training: Points | Moments
    test: Points

    @staticmethod
    def of(setup: Setup, regression: bool, training: Points | Moments, test: Points) -> RankedFold:
        assert setup.selection is not None
        ranking = rank(setup.selection, training, regression)
        return RankedFold(setup, regression, ranking, training, test)

    def split(self, keep: int | None = None) -> Split:
        """The fold in the terms that entered, or in just the first `keep` of them."""
        ranking = self.ranking.first(keep)
        columns = ranking.columns(self.regression)
        setup = replace(self.setup, recipe=ranking.recipe)
        if isinstance(self.training, Moments):
            return Split(setup, self.training.marginal(columns), _only(self.test, columns))
        return Split(setup, _only(self.training, columns), _only(self.test, columns))


def splits(spec: ModelSpec, setup: Setup, points: Points, folds: Folds) -> Iterator[Split]:
    """Each fold in turn. Its training rows are moments, if those are enough."""
    if setup.selection is None:
        sets = _training_sets(points, folds, spec.needs_rows, spec.structure)
        for rows, training in zip(folds, sets, strict=True):
            yield Split(setup, training, points.take(rows))
        return
    regression = spec.task == "regression"
    candidates = with_candidates(setup, points, regression)
    for fold in ranked_folds(setup, regression, candidates, folds, spec.needs_rows, spec.structure):
        yield fold.split()


def with_candidates(setup: Setup, points: Points, regression: bool) -> Points:
    """The rows of `points`, with every candidate's features if the setup has a selection."""
    if setup.selection is None:
        return points
    assert setup.dataset is not None
    return candidate_points(setup.selection.candidates, setup.dataset, points, regression)


def ranked_folds(
    setup: Setup,
    regression: bool,
    candidates: Points,
    folds: Folds,
    needs_rows: bool,
    structure: Structure = "full",
) -> Iterator[RankedFold]:
    if structure != "full":
        structure = "pooled"  # Which the selection itself needs.
    moments = candidates.moments_for(structure)
    enough = not moments.diagonal if structure == "full" else moments.has_within
    sets = _training_sets(candidates, folds, needs_rows or not enough, structure)
    for rows, training in zip(folds, sets, strict=True):
        yield RankedFold.of(setup, regression, training, candidates.take(rows))


def _only(points: Points, columns: Ints) -> Points:
    return Points(points.values.T[columns].T, points.labels, points.ids, points.class_count)


def _training_sets(
    points: Points, folds: Folds, needs_rows: bool, structure: Structure
) -> Iterator[Points | Moments]:
    if needs_rows:
        return map(points.without, folds)
    if not len(folds):
        return iter(())
    outside = points.without(np.concatenate(folds)).moments_for(structure)

    def read(places: range) -> Moments:
        rows = np.concatenate(folds[places.start : places.stop])
        return points.take(rows).moments_for(structure)

    places = range(len(folds))
    size = outside.scatters.size + (0 if outside.pooled is None else outside.pooled.size)
    if size * len(folds) > points.values.size / 8:
        return _complements(read, places, outside)
    # The folds' own moments are small beside the rows, so each row is read just once.
    own = [read(range(i, i + 1)) for i in places]
    return _complements(lambda part: reduce(Moments.merge, (own[i] for i in part)), places, outside)


def _complements(
    moments_of: Callable[[range], Moments], folds: range, outside: Moments
) -> Iterator[Moments]:
    """`outside` merged with all folds but one, for each in turn: by halving, never subtracting."""
    if len(folds) == 1:
        yield outside
        return
    halves = folds[: len(folds) // 2], folds[len(folds) // 2 :]
    for half, other in (halves, halves[::-1]):
        yield from _complements(moments_of, half, outside.merge(moments_of(other)))
