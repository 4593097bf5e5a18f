"""The roles of a dataset's columns, and which of its rows they make into points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Sized
from dataclasses import dataclass, field, replace
from enum import IntEnum
from itertools import chain
from typing import NamedTuple
from uuid import uuid4

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, Conventions, NumberColumn, TextColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.domains import DomainFault, OutsideDomain, find_fault
from gauss_desktop.data.gaps import with_gaps
from gauss_desktop.data.points import Points
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.terms import Numeric, Term, Transformed
from gauss_desktop.data.transforms import Transform
from gauss_desktop.models.selection import Selection
from gauss_desktop.numerics.arrays import Floats, Ints, Mask, shared_matrix


@dataclass(frozen=True, slots=True)
class Class:
    """`style` picks the colour and marker, and stays with the class when others come and go."""

    name: str
    style: int


def named(names: Iterable[str]) -> tuple[Class, ...]:
    """Classes with these names, and the styles in their usual order."""
    return tuple(Class(name, style) for style, name in enumerate(names))


def one_group(name: str, rows: Sized) -> CategoryColumn:
    """A regression's column of groups, with all the rows in the first."""
    return CategoryColumn(name, np.zeros(len(rows), np.int16), ("A",))


def free_style(classes: Sequence[Class]) -> int:
    """The first style that none of these classes has."""
    return min(set(range(len(classes) + 1)) - {c.style for c in classes})


class RowState(IntEnum):
    """What became of a row. Of two reasons not to fit it, the later one here counts."""

    FITTED = 0
    UNLABELLED = 1
    MISSING = 2
    EXCLUDED = 3


@dataclass(frozen=True, eq=False)
class Schema:
    """The roles of a dataset's columns.

    The `classes` are levels of the `target` or, in a regression, of the column of `groups`, which
    only colours the points. `row_names` is the column that names the rows, if any. Rows that
    share a value of the column of `subjects` stay in one fold.
    A regression with a `target_transform` fits, draws and predicts that function of its target.
    After a `selection`, the recipe has the terms that it chose, and a row is complete only with
    a value for every candidate.
    """

    title: str
    recipe: Recipe
    target: str
    classes: tuple[Class, ...]
    groups: str = ""
    notes: tuple[str, ...] = ()
    row_names: str = ""
    subjects: str = ""
    target_transform: Transform | None = None
    selection: Selection | None = None
    conventions: Conventions = field(default_factory=Conventions)
    # Lets the window keep one view range for each set of data, through undo and redo.
    identity: str = field(default_factory=lambda: uuid4().hex)

    @property
    def regression(self) -> bool:
        return bool(self.groups)

    @property
    def features(self) -> tuple[str, ...]:
        return self.recipe.names

    @property
    def candidates(self) -> Recipe:
        """The terms that the user chose, before any selection among them."""
        return self.selection.candidates if self.selection else self.recipe

    @property
    def columns(self) -> tuple[str, ...]:
        """The names of the columns of the points."""
        return (*self.features, self.response.name) if self.regression else self.features

    @property
    def raw_columns(self) -> tuple[str, ...]:
        """The names of the points' coordinates. Without derived terms they are the `columns`."""
        names = self.recipe.raw.names
        return (*names, self.response.name) if self.regression else names

    @property
    def response(self) -> Numeric | Transformed:
        """The target as a term."""
        if self.target_transform is None:
            return Numeric(self.target)
        return Transformed(self.target, self.target_transform)

    @property
    def class_column(self) -> str:
        return self.groups or self.target

    @property
    def class_names(self) -> list[str]:
        return [c.name for c in self.classes]

    @property
    def used_columns(self) -> list[str]:
        """The dataset's columns that have a role."""
        terms = self.candidates.columns
        names = [self.row_names, *terms, self.target, self.groups, self.subjects]
        return list(dict.fromkeys(filter(None, names)))

    def labels_of(self, dataset: Dataset) -> Ints:
        """Each row's class, or −1 if it has none."""
        column = dataset.column(self.class_column, CategoryColumn)
        numbers = {name: k for k, name in enumerate(self.class_names)}
        by_value = [*(numbers.get(level, -1) for level in column.levels), -1]
        return np.array(by_value, np.int16)[column.values]

    def incomplete(self, dataset: Dataset) -> Mask:
        """The rows that lack a chosen column's value, or a regression's response."""
        found = self._lacking_features(dataset)
        if self.regression:
            found |= Recipe((self.response,)).incomplete(dataset)
        return found

    def row_states(self, dataset: Dataset) -> Ints:
        """Each row's `RowState`. A regression's row without a response is unlabelled."""
        states = np.zeros(len(dataset), np.int8)
        states[self.labels_of(dataset) < 0] = RowState.UNLABELLED
        missing = self.incomplete(dataset)
        if self.regression and (unknown := dataset.columns[self.target].missing()).any():
            states[unknown] = RowState.UNLABELLED
            missing &= ~unknown | self._lacking_features(dataset)
        states[missing] = RowState.MISSING
        states[dataset.excluded] = RowState.EXCLUDED
        return states

    def row_counts(self, dataset: Dataset) -> RowCounts:
        states = self.row_states(dataset)
        counts = {s.name.lower(): int(np.count_nonzero(states == s.value)) for s in RowState}
        return RowCounts(len(dataset), changed=int(np.count_nonzero(dataset.changed)), **counts)

    def domain_fault(self, dataset: Dataset) -> DomainFault | None:
        """The first term that cannot be computed in a row that would otherwise be fitted."""
        if not self.recipe.derived and self.target_transform is None:
            return None
        plain = replace(self, recipe=self.recipe.raw, target_transform=None)
        wanted = plain.row_states(dataset) == RowState.FITTED.value
        return find_fault([*self.recipe.terms, self.response], dataset, wanted)

    def points_of(self, dataset: Dataset, known: Points | None = None) -> Points:
        """The rows that are complete, have a class and are not excluded, as a model reads them.

        `known` are points with the same values, whose matrix is shared if they are the same rows.
        """
        labels = self.labels_of(dataset)
        incomplete = self.incomplete(dataset)
        unwanted = (labels < 0) | dataset.excluded
        unusable = incomplete | unwanted
        rows = np.flatnonzero(~unusable) if unusable.any() else slice(None)
        ids = dataset.ids[rows]
        if self.recipe.text_column is not None:
            texts = dataset.column(self.recipe.text_column, TextColumn)
            messages = replace(texts, values=texts.values[rows])
            return Points(np.zeros((len(ids), 0)), labels[rows], ids, len(self.classes), messages)
        if known is not None and np.array_equal(known.ids, ids):
            values = known.raw.values
        else:
            values = self._raw_values(dataset, rows, len(ids))
        partial = self._partial_rows(dataset, labels, np.flatnonzero(incomplete & ~unwanted))
        fault = self.domain_fault(dataset) if incomplete.any() else None
        points = Points(values, labels[rows], ids, len(self.classes), partial=partial, fault=fault)
        return points.expanded(self.recipe)

    def _raw_values(self, dataset: Dataset, rows: Ints | slice, size: int) -> Floats:
        columns = self.recipe.raw.values(dataset)
        if self.regression:
            columns = chain(columns, Recipe((self.response,)).values(dataset))
        if size == len(dataset) and not self.recipe.coding:
            plain = list(columns)
            if (shared := shared_matrix(plain)) is not None:
                return shared
            columns = iter(plain)
        values = np.empty((size, len(self.raw_columns)), order="F")
        for j, column in enumerate(columns):
            values[:, j] = column[rows]
        return values

    def undefined(self, points: Points) -> Iterator[tuple[Term, Mask]]:
        """Each term that has no value at some of these points, or no target that gives it."""
        if self.recipe.derived:
            for feature, values in zip(self.recipe.features, points.values.T, strict=False):
                if (rows := np.isnan(values)).any():
                    yield feature.term, rows
        if transform := self.target_transform:
            rows = np.isnan(transform.invert(points.values[:, -1], np.ones(1)))
            if rows.any():
                yield self.response, rows

    def check_defined(self, points: Points) -> None:
        """Refuse points that lie outside a term's domain."""
        for term, _ in self.undefined(points):
            raise OutsideDomain(term)

    def _partial_rows(self, dataset: Dataset, labels: Ints, rows: Ints) -> Points | None:
        """Those of the incomplete `rows` that a classifier could use, on request."""
        if self.regression or self.selection or not len(rows):
            return None
        own = dataset.only(self.recipe.columns).take(rows)
        values, usable = with_gaps(self.recipe.raw, own)
        if self.recipe.derived:
            usable &= with_gaps(self.recipe, own)[1]
        points = Points(values, labels[rows], own.ids, len(self.classes))
        return points.take(np.flatnonzero(usable)).expanded(self.recipe) or None

    def rows_with(self, points: Points, rows: Dataset) -> Dataset:
        """The inverse of `points_of`: `rows`, with the values and classes of `points`."""
        column = rows.column(self.class_column, CategoryColumn)
        numbers = np.array([column.levels.index(name) for name in self.class_names], np.int16)
        rows = rows.with_columns(replace(column, values=numbers[points.labels]))
        if self.regression:
            response = points.values[:, -1]
            if self.target_transform:
                before = rows.column(self.target, NumberColumn).values
                response = self.target_transform.invert(response, before)
            rows = rows.with_columns(NumberColumn(self.target, response))
        for constant, level in self._constant_categories(rows):
            values = np.full_like(constant.values, constant.levels.index(level))
            rows = rows.with_columns(replace(constant, values=values))
        return self.recipe.inverse_transform(points.raw.values, rows)

    def _lacking_features(self, dataset: Dataset) -> Mask:
        found = self.recipe.incomplete(dataset)
        for column, _ in self._constant_categories(dataset):
            found |= column.missing()
        if self.selection:
            found |= self.selection.incomplete(dataset)
        return found

    def _constant_categories(self, dataset: Dataset) -> list[tuple[CategoryColumn, str]]:
        """The chosen columns with one level, and that level. Test rows need not have them."""
        return [
            (dataset.column(name, CategoryColumn), levels[0])
            for name, levels in self.recipe.coding.items()
            if len(levels) == 1 and name in dataset.columns
        ]


class RowCounts(NamedTuple):
    """What became of a dataset's rows: the next four add up to the `total`. See `RowState`.

    The `changed` rows, which are what-if changes, may be of any of them.
    """

    total: int
    fitted: int
    missing: int
    unlabelled: int
    excluded: int
    changed: int

    def with_fitted(self, fitted: int) -> RowCounts:
        """The counts for a fit to so many rows. Any beyond the complete ones were partial."""
        partial = max(fitted - self.fitted, 0)
        return self._replace(fitted=self.fitted + partial, missing=self.missing - partial)
