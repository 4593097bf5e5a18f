"""How columns become features. A recipe is plain data, and travels inside a fitted model."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np

from gauss_desktop import progress
from gauss_desktop.data.columns import CategoryColumn, Column, NumberColumn, TextColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.terms import (
    Dummies,
    Factor,
    Numeric,
    Product,
    RawTerm,
    Term,
    Transformed,
    Words,
    factors_of,
    is_derived,
)
from gauss_desktop.data.transforms import Transform, bounded
from gauss_desktop.lazy import lazy
from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted, unique_name

# What a model reads: a matrix (N, d), or messages whose words it counts.
Inputs: TypeAlias = Floats | TextColumn


def feature_count(term: Term) -> int:
    """How many features a term gives, without listing them."""
    return math.prod(len(_parts(factor)) for factor in factors_of(term))


class Part(NamedTuple):
    """One factor of a feature: a column's number, its `transform`, or 1 at a `level` and else 0."""

    column: str
    level: str | None = None
    transform: Transform | None = None

    @property
    def name(self) -> str:
        if self.level is not None:
            return f"{self.column}={self.level}"
        return self.transform.name(self.column) if self.transform else self.column

    @property
    def description(self) -> tuple[str, str, str | float | None]:
        """For a scorer: the column; "value", "level", "log", "sqrt" or "power"; its argument."""
        if self.level is not None:
            return self.column, "level", self.level
        if self.transform is None:
            return self.column, "value", None
        function = self.transform.function
        return self.column, function, self.transform.power if function == "power" else None


class Feature(NamedTuple):
    """One column of the design matrix: the product of its `parts`, which is all a scorer needs."""

    name: str
    term: Term
    parts: tuple[Part, ...]

    @property
    def level(self) -> str | None:
        """The level that the feature marks, if it is a plain dummy."""
        return self.parts[0].level if len(self.parts) == 1 else None

    def evaluate(self, read: Callable[[Part], Floats]) -> Floats:
        """The feature, with NaN outside its domain. `read` gives a part before its transform."""
        first, *others = (
            part.transform.apply(read(part)) if part.transform else read(part)
            for part in self.parts
        )
        for other in others:
            with np.errstate(over="ignore"):
                first = bounded(first * other)
        return first


@dataclass(frozen=True, eq=False)
class Recipe:
    """Terms, less the features that are named in `left_out`."""

    terms: tuple[Term, ...]
    left_out: frozenset[str] = frozenset()

    @staticmethod
    def fit(
        dataset: Dataset, terms: Iterable[str | Term], rows: Ints | slice = slice(None)
    ) -> Recipe:
        """A recipe of columns, by name, and of terms. Each column is used as its type says.

        A category's levels are those that these rows have. Refuses a function of a category.
        """

        def raw(name: str) -> RawTerm:
            match dataset.columns[name]:
                case CategoryColumn() as column:
                    return Dummies(name, column.levels_in(rows))
                case TextColumn():
                    return Words(name)
            return Numeric(name)

        def factor(given: Factor | Words, whole: Term) -> Factor:
            found = raw(given.column)
            if isinstance(given, Transformed) and isinstance(found, Numeric):
                return given
            if isinstance(given, Transformed) or isinstance(found, Words):
                raise Refusal(f"{quoted(whole.name)} needs numbers in {quoted(given.column)}.")
            return found

        def term(given: str | Term) -> Term:
            if isinstance(given, Product):
                return Product(tuple(factor(each, given) for each in given.factors))
            if isinstance(given, Transformed):
                return factor(given, given)
            return raw(given if isinstance(given, str) else given.column)

        return Recipe(tuple(map(term, terms)))

    @lazy
    def features(self) -> tuple[Feature, ...]:
        return tuple(f for f in _features(self.terms) if f.name not in self.left_out)

    @lazy
    def names(self) -> tuple[str, ...]:
        return tuple(feature.name for feature in self.features)

    @lazy
    def derived(self) -> bool:
        """Whether any term is a function or a product."""
        return any(map(is_derived, self.terms))

    @lazy
    def raw_terms(self) -> tuple[RawTerm, ...]:
        """A plain term for each column that the terms read, in order of first use."""
        return _raw_terms(self.terms)

    @property
    def columns(self) -> list[str]:
        """The raw columns that the terms read."""
        return [term.column for term in self.raw_terms]

    @property
    def raw(self) -> Recipe:
        """The recipe of the raw columns. Its features are the window's axes, and the probe's."""
        return self._raw if self.derived else self

    @lazy
    def _raw(self) -> Recipe:
        # A product with a category of one level has no feature, so its columns may have gaps.
        return Recipe(_raw_terms(filter(feature_count, self.terms)))

    @lazy
    def needed_terms(self) -> tuple[RawTerm, ...]:
        """A plain term for each column that a table needs in order to be scored."""
        return _raw_terms(feature.term for feature in self.features)

    @property
    def coding(self) -> dict[str, tuple[str, ...]]:
        """The levels of each dummy-coded column."""
        return {term.column: term.levels for term in self.raw_terms if isinstance(term, Dummies)}

    @property
    def text_column(self) -> str | None:
        return next((term.column for term in self.terms if isinstance(term, Words)), None)

    @lazy
    def notes(self) -> tuple[str, ...]:
        """A note for each product with a category, if the rest of it is not a term itself."""
        if not self.derived:
            return ()
        present = {frozenset(factors_of(term)) for term in self.terms}
        notes = []
        for product in (term for term in self.terms if isinstance(term, Product)):
            for category in (f for f in product.factors if isinstance(f, Dummies) and f.levels):
                rest = Product(tuple(factor for factor in product.factors if factor != category))
                if rest.factors and frozenset(rest.factors) not in present:
                    notes.append(
                        f"{quoted(product.name)} is zero wherever {quoted(category.column)} is "
                        f"{quoted(category.levels[0])}. Add {quoted(rest.name)} to give it an "
                        "effect there too."
                    )
        return tuple(notes)

    def select(self, used: Mask) -> Recipe:
        """The recipe of just the `used` features."""
        if used.all():
            return self
        unused = {self.names[j] for j in np.flatnonzero(~used)}
        return replace(self, left_out=self.left_out | unused)

    def with_levels(self, column: str, levels: tuple[str, ...]) -> Recipe:
        """The recipe with a category's levels in this order, in products too."""

        def factor(given: Factor) -> Factor:
            recoded = isinstance(given, Dummies) and given.column == column
            return Dummies(column, levels) if recoded else given

        def term(given: Term) -> Term:
            if isinstance(given, Product):
                return Product(tuple(map(factor, given.factors)))
            return given if isinstance(given, Words) else factor(given)

        return replace(self, terms=tuple(map(term, self.terms)))

    def incomplete(self, dataset: Dataset) -> Mask:
        """The rows with a gap, a level that the recipe never met, or a value outside a domain."""
        found = np.zeros(len(dataset), bool)
        for term in self.needed_terms:
            if isinstance(term, Dummies):
                found |= dataset.column(term.column, CategoryColumn).outside(term.levels)
            else:
                found |= dataset.columns[term.column].missing()
        for _, rows in self.undefined(dataset):
            found |= rows
        return found

    def undefined(self, dataset: Dataset) -> Iterator[tuple[Feature, Mask]]:
        """Each feature that has values outside its domain, with their rows. A gap is not one."""
        if not self.derived:
            return
        for feature in self.features:
            if is_derived(feature.term):
                rows = np.isnan(feature.evaluate(lambda part: _read(dataset, part)))
                for column in feature.term.columns:
                    rows &= ~dataset.columns[column].missing()
                if rows.any():
                    yield feature, rows

    def values(self, dataset: Dataset) -> Iterator[Floats]:
        """Each numeric feature (N,) in turn. In an incomplete row it means nothing."""
        if self.text_column is None:
            for feature in self.features:
                progress.check()
                yield feature.evaluate(lambda part: _read(dataset, part))

    def transform(self, dataset: Dataset) -> Inputs:
        """The features of every row. See `incomplete` for the rows that have none."""
        if self.text_column is not None:
            return dataset.column(self.text_column, TextColumn)
        matrix = np.empty((len(dataset), len(self.features)), order="F")
        for target, values in zip(matrix.T, self.values(dataset), strict=True):
            target[:] = values
        return matrix

    def place_of(self, part: Part) -> int:
        """Which of the `raw` features a part reads."""
        return self._raw_places[part.column, part.level]

    @lazy
    def _raw_places(self) -> dict[tuple[str, str | None], int]:
        return {(f.parts[0].column, f.level): j for j, f in enumerate(self.raw.features)}

    def expand(self, raw: Floats) -> Floats:
        """The features (..., d) of rows of `raw` features, with NaN outside a domain.

        Any further column, such as a response, is carried along at the end.
        """
        if not self.derived:
            return raw
        d = len(self.features)
        further = raw[..., len(self.raw.features) :]
        matrix = np.empty((*raw.shape[:-1], d + further.shape[-1]), order="F")
        for j, feature in enumerate(self.features):
            matrix[..., j] = feature.evaluate(lambda part: raw[..., self.place_of(part)])
        matrix[..., d:] = further
        return matrix

    def inverse_transform(self, matrix: Floats, rows: Dataset) -> Dataset:
        """`rows` with the values that give the `raw` features in `matrix`, or the nearest level."""
        changed: list[Column] = []
        for term, places in self.raw_spans:
            own = matrix[:, places]
            if isinstance(term, Numeric):
                changed.append(NumberColumn(term.column, own[:, 0]))
            elif isinstance(term, Dummies):
                changed.append(_nearest_levels(rows.column(term.column, CategoryColumn), term, own))
        return rows.with_columns(*changed)

    @lazy
    def raw_spans(self) -> tuple[tuple[Term, slice], ...]:
        """Each raw column's term, and where its features stand among the `raw` features."""
        spans = []
        start = 0
        for term, features in itertools.groupby(self.raw.features, lambda feature: feature.term):
            end = start + len(list(features))
            spans.append((term, slice(start, end)))
            start = end
        return tuple(spans)

    def at_levels(self, row: Floats) -> Floats:
        """A row of `raw` features, with each category at its nearest level."""
        row = row.copy()
        for term, places in self.raw_spans:
            if isinstance(term, Dummies):
                row[places] = level_dummies(len(term.levels), int(nearest_level(row[places])))
        return row


def level_dummies(levels: int, place: int) -> Floats:
    """The dummies of the level at this place, in a category with so many levels."""
    return np.equal(np.arange(1, levels), place).astype(float)


def nearest_level(dummies: Floats) -> Ints:
    """The place among a category's levels of the one that its dummies (..., m) are nearest to."""
    first = 1 - dummies.sum(-1, keepdims=True)
    return np.asarray(np.concatenate([first, dummies], axis=-1).argmax(-1))


def _raw_terms(terms: Iterable[Term]) -> tuple[RawTerm, ...]:
    factors = (factor for term in terms for factor in factors_of(term))
    plain = (Numeric(f.column) if isinstance(f, Transformed) else f for f in factors)
    return tuple(dict.fromkeys(plain))


def _read(dataset: Dataset, part: Part) -> Floats:
    if part.level is None:
        return dataset.column(part.column, NumberColumn).values
    return dataset.column(part.column, CategoryColumn).indicator(part.level)


def _parts(factor: Factor | Words) -> list[Part]:
    if isinstance(factor, Dummies):
        return [Part(factor.column, level) for level in factor.levels[1:]]
    if isinstance(factor, Transformed):
        return [Part(factor.column, transform=factor.transform)]
    return [Part(factor.column)]


def _features(terms: tuple[Term, ...]) -> Iterator[Feature]:
    """A derived name that a column or an earlier feature has taken gets a suffix."""
    taken = {column for term in terms for column in term.columns}
    for term in terms:
        if isinstance(term, Numeric | Words):
            yield Feature(term.column, term, (Part(term.column),))
            continue
        # As in R, the first factor's levels change fastest.
        for backwards in itertools.product(*map(_parts, reversed(factors_of(term)))):
            parts = backwards[::-1]
            name = unique_name(":".join(part.name for part in parts), taken)
            taken.add(name)
            yield Feature(name, term, parts)


def _nearest_levels(column: CategoryColumn, term: Dummies, dummies: Floats) -> CategoryColumn:
    """Rows whose dummies are as they were keep their value."""
    before = np.column_stack([column.indicator(level) for level in term.levels[1:]])
    unchanged = (dummies == before).all(1) & ~column.missing()
    numbers = np.array([column.levels.index(level) for level in term.levels], column.values.dtype)
    nearest = numbers[nearest_level(dummies)]
    return replace(column, values=np.where(unchanged, column.values, nearest))
