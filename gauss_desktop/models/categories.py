"""Categories among the features: where their dummies stand, and their levels' probabilities."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from gauss_desktop.data.recipe import Recipe, level_dummies, nearest_level
from gauss_desktop.data.terms import Dummies
from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.numerics.moments import Moments


class Category(NamedTuple):
    """A column whose dummies, one for each level but the first, are the features from `start`."""

    column: str
    levels: tuple[str, ...]
    start: int

    @property
    def dummies(self) -> slice:
        return slice(self.start, self.start + len(self.levels) - 1)

    def levels_of(self, x: Floats) -> Ints:
        """The place of each row's level, for rows of features (N, d). It is −1 for a gap."""
        return nearest_levels(x[:, self.dummies])

    def with_level(self, row: Floats, level: int) -> Floats:
        """A row of features (d,), changed to have this level."""
        changed = row.copy()
        changed[self.dummies] = level_dummies(len(self.levels), level)
        return changed

    def counts(self, sizes: Ints, means: Floats) -> Floats:
        """Rows by class and level (K, L), from the features' sizes and means (K, d)."""
        return level_counts(sizes[:, self.start], means[:, self.dummies])


@lru_cache(16)
def categories_of(recipe: Recipe) -> tuple[Category, ...]:
    """The categories that have two levels or more, and all their dummies."""
    places: dict[Dummies, list[int]] = {}
    for j, feature in enumerate(recipe.features):
        if isinstance(feature.term, Dummies):
            places.setdefault(feature.term, []).append(j)
    return tuple(
        Category(term.column, term.levels, own[0])
        for term, own in places.items()
        if len(own) == len(term.levels) - 1
    )


def has_lone_level(recipe: Recipe, x: Floats) -> Mask:
    """Which rows of features (N, d) are the only ones with a level of theirs."""
    found = np.zeros(len(x), bool)
    for category in categories_of(recipe):
        places = category.levels_of(x) + 1
        found |= (np.bincount(places)[places] == 1) & (places > 0)
    return found


def nearest_levels(dummies: Floats) -> Ints:
    """The level of each row of dummies (N, L − 1), or −1 if they are NaN."""
    return np.where(np.isnan(dummies[:, 0]), -1, nearest_level(dummies))


def level_shares(means: Floats) -> Floats:
    """Every level's share (K, L), from the dummies' means (K, L − 1)."""
    return np.column_stack([1 - means.sum(1), means])


def level_counts(sizes: Ints, means: Floats) -> Floats:
    """Rows by class and level (K, L), from the class sizes and the dummies' means (K, L − 1)."""
    counts = level_shares(means) * sizes[:, None]
    whole = counts.round()
    # Only a version 1 project has rows between levels, which count for a part of each.
    return np.maximum(np.where(np.abs(counts - whole) < 1e-5, whole, counts), 0.0)


@dataclass(frozen=True, slots=True, eq=False)
class CountTable:
    """P(level | class) (K, L) of the category whose dummies are the features from `start`.

    A level that no row had is impossible in every class. Only a fitted table has `counts`.
    """

    start: int
    probabilities: Floats
    counts: Floats | None = None

    @staticmethod
    def smoothed(start: int, counts: Floats, alpha: float) -> CountTable:
        """Add `alpha` to the counts (K, L) of the levels that occur, and divide."""
        padded = counts + alpha * counts.any(0)
        totals = padded.sum(1, keepdims=True)
        return CountTable(start, padded / np.where(totals > 0, totals, 1), counts)

    @property
    def dummies(self) -> slice:
        return slice(self.start, self.start + self.probabilities.shape[1] - 1)

    @property
    def possible(self) -> Mask:
        """The levels that some class can have."""
        return np.asarray(self.probabilities.any(0))

    @property
    @np.errstate(divide="ignore")
    def logs(self) -> Floats:
        return np.log(self.probabilities)

    def log_probabilities(self, x: Floats) -> Floats:
        """log P(level | class) (N, K) of rows of features, or zero where the level is missing."""
        by_level = np.vstack([self.logs.T, np.zeros(len(self.probabilities))])
        return by_level.take(nearest_levels(x[:, self.dummies]), axis=0)

    def select(self, classes: Ints) -> CountTable:
        counts = None if self.counts is None else self.counts[classes]
        return replace(self, probabilities=self.probabilities[classes], counts=counts)

    def draw(self, k: int, uniform: Floats) -> Floats:
        """Dummies (N, L − 1) of class k's levels, from uniform numbers (N,)."""
        cumulative = np.cumsum(self.probabilities[k])
        levels = np.searchsorted(cumulative[:-1], uniform * cumulative[-1], side="right")
        return np.eye(len(cumulative))[levels, 1:]


def sample_tables(categories: Iterable[Category], moments: Moments) -> list[CountTable]:
    """Each category's counts and shares in the rows that `moments` summarise, unsmoothed."""
    counts = (
        (c.start, level_counts(moments.counts, moments.means[:, c.dummies])) for c in categories
    )
    return [CountTable.smoothed(start, table, 0) for start, table in counts]
