"""The rows that a model is fitted to: their features and classes."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import reduce

import numpy as np
from numpy.typing import ArrayLike

from gauss_desktop.data.columns import TextColumn
from gauss_desktop.data.domains import DomainFault
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.texts import WordCounts
from gauss_desktop.lazy import lazy
from gauss_desktop.numerics.arrays import Floats, Ints, complement
from gauss_desktop.numerics.column_moments import ColumnMoments
from gauss_desktop.numerics.moments import Moments, Structure

NO_ID = -1  # Of a point that is not in a dataset.
_NARROW = 48  # With no more columns, whole scatters cost little more than any part of them.


@dataclass(frozen=True, eq=False)
class Points:
    """`values` is (N, d) with contiguous columns, and `ids` are those of the dataset's rows.

    A regression's response is the last column. Points of text have no columns, but `messages`.
    Where a `recipe` has derived the values, `raw_values` are what it derived them from.
    A study's points bring its `partial` rows, which have a class but NaN for some features.
    """

    values: Floats
    labels: Ints
    ids: Ints
    class_count: int
    messages: TextColumn | None = None
    recipe: Recipe | None = None
    raw_values: Floats | None = None
    fault: DomainFault | None = None  # Rows that belong here, but in which a term has no value.
    partial: Points | None = None
    # Moments of runs of rows, by their start, so that changing a few does not read all the rest.
    _chunks: dict[int, Moments] = field(default_factory=dict, init=False, repr=False)

    @staticmethod
    def of(values: ArrayLike, labels: ArrayLike, class_count: int) -> Points:
        """Points that are in no dataset yet."""
        table = np.asfortranarray(values, dtype=float)
        return Points(
            table,
            np.broadcast_to(labels, len(table)).astype(np.int16),
            np.full(len(table), NO_ID, np.int32),
            class_count,
        )

    def __len__(self) -> int:
        return len(self.labels)

    @property
    def inputs(self) -> Floats | TextColumn:
        """What a classifier reads."""
        return self.messages or self.values

    @property
    def raw(self) -> Points:
        """The same rows in their raw columns, in which they are drawn and dragged."""
        return self if self.raw_values is None else self._raw

    @lazy
    def _raw(self) -> Points:
        assert self.raw_values is not None
        return Points(self.raw_values, self.labels, self.ids, self.class_count)

    def expanded(self, recipe: Recipe | None) -> Points:
        """These raw points with a recipe's features. A feature outside its domain is NaN."""
        if recipe is None or not recipe.derived:
            return self
        values = recipe.expand(self.values)
        return replace(self, values=values, recipe=recipe, raw_values=self.values)

    def moved_to(self, raw_values: Floats) -> Points:
        """These points at other raw values, which their derived features follow."""
        return replace(self.raw, values=raw_values).expanded(self.recipe)

    def word_counts(self) -> WordCounts:
        """The words of the messages, counted by class. The first call splits them into words."""
        assert self.messages is not None
        store = self.messages.store
        return store.count_by_class(self.messages.values, self.labels, self.class_count)

    @lazy
    def moments(self) -> Moments:
        return self.moments_without(np.zeros(0, np.intp))

    def moments_for(self, structure: Structure) -> Moments:
        """Moments that are enough for this structure. They are `moments` if those come cheaply."""
        if structure == "full" or self._chunks or self.values.shape[1] <= _NARROW:
            return self.moments
        return self._pooled_moments if structure == "pooled" else self._diagonal_moments

    @lazy
    def _pooled_moments(self) -> Moments:
        return Moments.of(self.values, self.labels, self.class_count, "pooled")

    @lazy
    def _diagonal_moments(self) -> Moments:
        return Moments.of(self.values, self.labels, self.class_count, "diagonal")

    @lazy
    def counts(self) -> Ints:
        """The number of rows in each class."""
        return np.bincount(self.labels, minlength=self.class_count)

    @lazy
    def column_moments(self) -> ColumnMoments:
        """Unlike `moments`, these allow for gaps."""
        return ColumnMoments.of(self.values, self.labels, self.class_count)

    def moments_without(self, rows: Ints) -> Moments:
        """The moments of all but `rows`, which must be in rising order."""
        size = self._chunk_size
        parts = []
        for start in range(0, max(len(self), 1), size):
            values = self.values[start : start + size]
            labels = self.labels[start : start + size]
            first, last = np.searchsorted(rows, (start, start + size))
            if last > first:
                kept = complement(len(labels), rows[first:last] - start)
                values = values.T.compress(kept, axis=1).T
                parts.append(Moments.of(values, labels[kept], self.class_count))
                continue
            if start not in self._chunks:
                self._chunks[start] = Moments.of(values, labels, self.class_count)
            parts.append(self._chunks[start])
        return reduce(Moments.merge, parts)

    def reuse_moments(self, before: Points, changed: Ints) -> None:
        """Take over the moments of the runs that hold none of the `changed` rows."""
        size = self._chunk_size
        stale = set((np.flatnonzero(np.bincount(changed // size)) * size).tolist())
        for start, moments in list(before._chunks.items()):
            if start not in stale:
                self._chunks[start] = moments
        if self.raw is not self:
            self.raw.reuse_moments(before.raw, changed)

    def take(self, rows: Ints) -> Points:
        values = self.values.T.take(rows, axis=1).T
        messages = self.messages and replace(self.messages, values=self.messages.values[rows])
        raw = None if self.raw_values is None else self.raw_values.T.take(rows, axis=1).T
        labels = self.labels[rows]
        return Points(values, labels, self.ids[rows], self.class_count, messages, self.recipe, raw)

    def without(self, rows: Ints) -> Points:
        return self.take(np.flatnonzero(complement(len(self), rows)))

    def replacing(self, rows: Ints, new: Points) -> Points:
        """These points, with the values and classes of `new` in `rows`."""
        result = replace(self, values=self.values.copy("F"), labels=self.labels.copy())
        result.values[rows] = new.values
        result.labels[rows] = new.labels
        if self.raw_values is not None:
            result = replace(result, raw_values=self.raw.replacing(rows, new.raw).values)
        result.reuse_moments(self, rows)
        return result

    def joined(self, more: Points) -> Points:
        result = Points(
            np.concatenate([self.values.T, more.values.T], axis=1).T,
            np.concatenate([self.labels, more.labels]),
            np.concatenate([self.ids, more.ids]),
            self.class_count,
            recipe=self.recipe,
            raw_values=None if self.raw_values is None else self.raw.joined(more.raw).values,
            partial=self.partial,
        )
        result.reuse_moments(self, np.array([len(self)]))
        return result

    @property
    def _chunk_size(self) -> int:
        d = self.values.shape[1]
        return max(1 << 16, 20 * self.class_count * d)  # Far larger than its own moments.
