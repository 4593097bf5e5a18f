"""How columns become features. A recipe is plain data, and travels inside a fitted model."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, Column, NumberColumn, TextColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.lazy import lazy
from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.words import unique_name

# What a model reads: a matrix (N, d), or messages whose words it counts.
Inputs: TypeAlias = Floats | TextColumn


@dataclass(frozen=True, slots=True)
class Numeric:
    """A column of numbers, as it is."""

    column: str


@dataclass(frozen=True, slots=True)
class Dummies:
    """A feature of zeros and ones for each level of a category but the first."""

    column: str
    levels: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Words:
    """A column of messages. It is then the recipe's only term."""

    column: str


Term: TypeAlias = Numeric | Dummies | Words


class Feature(NamedTuple):
    """One column of the design matrix, and the level that it marks if it is a dummy."""

    name: str
    term: Term
    level: str | None = None


@dataclass(frozen=True, eq=False)
class Recipe:
    """Terms, less the features that are named in `left_out`."""

    terms: tuple[Term, ...]
    left_out: frozenset[str] = frozenset()

    @staticmethod
    def fit(dataset: Dataset, columns: Iterable[str], rows: Ints | slice = slice(None)) -> Recipe:
        """The usual term for each column. A category's levels are those that these rows have."""

        def term(name: str) -> Term:
            match dataset.columns[name]:
                case CategoryColumn() as column:
                    return Dummies(name, column.levels_in(rows))
                case TextColumn():
                    return Words(name)
            return Numeric(name)

        return Recipe(tuple(map(term, columns)))

    @lazy
    def features(self) -> tuple[Feature, ...]:
        return tuple(f for f in _features(self.terms) if f.name not in self.left_out)

    @lazy
    def names(self) -> tuple[str, ...]:
        return tuple(feature.name for feature in self.features)

    @lazy
    def needed_terms(self) -> tuple[Term, ...]:
        """The terms that have a feature, whose columns a table needs in order to be scored."""
        return tuple(dict.fromkeys(feature.term for feature in self.features))

    @property
    def coding(self) -> dict[str, tuple[str, ...]]:
        """The levels of each dummy-coded column."""
        return {term.column: term.levels for term in self.terms if isinstance(term, Dummies)}

    @property
    def text_column(self) -> str | None:
        return next((term.column for term in self.terms if isinstance(term, Words)), None)

    def select(self, used: Mask) -> Recipe:
        """The recipe of just the `used` features."""
        unused = {self.names[j] for j in np.flatnonzero(~used)}
        return replace(self, left_out=self.left_out | unused)

    def incomplete(self, dataset: Dataset) -> Mask:
        """The rows that lack a needed value, or have a level that the recipe never met."""
        found = np.zeros(len(dataset), bool)
        for term in self.needed_terms:
            if isinstance(term, Dummies):
                found |= dataset.column(term.column, CategoryColumn).outside(term.levels)
            else:
                found |= dataset.columns[term.column].missing()
        return found

    def values(self, dataset: Dataset) -> Iterator[Floats]:
        """Each numeric feature (N,) in turn. In an incomplete row it means nothing."""
        for _, term, level in self.features:
            if level is not None:
                yield dataset.column(term.column, CategoryColumn).indicator(level)
            elif isinstance(term, Numeric):
                yield dataset.column(term.column, NumberColumn).values

    def transform(self, dataset: Dataset) -> Inputs:
        """The features of every row. See `incomplete` for the rows that have none."""
        if self.text_column is not None:
            return dataset.column(self.text_column, TextColumn)
        matrix = np.empty((len(dataset), len(self.features)), order="F")
        for target, values in zip(matrix.T, self.values(dataset), strict=True):
            target[:] = values
        return matrix

    def inverse_transform(self, matrix: Floats, rows: Dataset) -> Dataset:
        """`rows` with the values that give the features in `matrix`, or the nearest level."""
        changed: list[Column] = []
        start = 0
        for term, features in groupby(self.features, lambda feature: feature.term):
            end = start + len(list(features))
            own = matrix[:, start:end]
            start = end
            if isinstance(term, Numeric):
                changed.append(NumberColumn(term.column, own[:, 0]))
            elif isinstance(term, Dummies):
                changed.append(_nearest_levels(rows.column(term.column, CategoryColumn), term, own))
        return rows.with_columns(*changed)


def _features(terms: tuple[Term, ...]) -> Iterator[Feature]:
    """A dummy whose name a column or an earlier dummy has taken gets a suffix."""
    taken = {term.column for term in terms}
    for term in terms:
        if not isinstance(term, Dummies):
            yield Feature(term.column, term)
            continue
        for level in term.levels[1:]:
            name = unique_name(f"{term.column}={level}", taken)
            taken.add(name)
            yield Feature(name, term, level)


def _nearest_levels(column: CategoryColumn, term: Dummies, dummies: Floats) -> CategoryColumn:
    """Rows whose dummies are as they were keep their value."""
    before = np.column_stack([column.indicator(level) for level in term.levels[1:]])
    unchanged = (dummies == before).all(1) & ~column.missing()
    nearest = np.column_stack([1 - dummies.sum(1), dummies]).argmax(1)
    numbers = np.array([column.levels.index(level) for level in term.levels], column.values.dtype)
    return replace(column, values=np.where(unchanged, column.values, numbers[nearest]))
