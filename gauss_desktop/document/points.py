"""Rows of numbers with their classes."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from numpy.typing import ArrayLike

from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.numerics.moments import Moments

ADDED = -1
# Squares of larger numbers, summed over many rows, would overflow.
LARGEST = 1e140


@dataclass(frozen=True, eq=False)
class Points:
    """`values` is (N, d) with contiguous columns. `origins` are rows of the source, or ADDED."""

    values: Floats
    labels: Ints
    origins: Ints
    class_count: int

    @staticmethod
    def of(
        values: ArrayLike, labels: ArrayLike, class_count: int, origins: ArrayLike = ADDED
    ) -> Points:
        table = np.asfortranarray(values, dtype=float)
        return Points(
            table,
            np.broadcast_to(labels, len(table)).astype(np.int16),
            np.broadcast_to(origins, len(table)).astype(np.int32),
            class_count,
        )

    def __len__(self) -> int:
        return len(self.labels)

    @cached_property
    def moments(self) -> Moments:
        return self.moments_without(np.zeros(0, np.intp))

    @cached_property
    def _chunks(self) -> dict[int, Moments]:
        """Moments of runs of rows, so that changing a few rows does not read all the rest."""
        return {}

    @property
    def _chunk_size(self) -> int:
        d = self.values.shape[1]
        return max(1 << 16, 20 * self.class_count * d)  # Far larger than its own moments.

    def moments_without(self, rows: Ints) -> Moments:
        """`rows` must be in rising order."""
        size = self._chunk_size
        parts = []
        for start in range(0, max(len(self), 1), size):
            values = self.values[start : start + size]
            labels = self.labels[start : start + size]
            if len(gone := rows[slice(*np.searchsorted(rows, (start, start + size)))] - start):
                kept = _others(len(labels), gone)
                parts.append(
                    Moments.of(values.T.compress(kept, axis=1).T, labels[kept], self.class_count)
                )
                continue
            if start not in self._chunks:
                self._chunks[start] = Moments.of(values, labels, self.class_count)
            parts.append(self._chunks[start])
        return reduce(Moments.merge, parts)

    def _sharing(self, changed: Ints, other: Points) -> Points:
        """Press on the moments of the runs in which no row has changed."""
        stale = set(
            (np.flatnonzero(np.bincount(changed // self._chunk_size)) * self._chunk_size).tolist()
        )
        other._chunks.update(
            {start: m for start, m in list(self._chunks.items()) if start not in stale}
        )
        return other

    def take(self, rows: Ints) -> Points:
        values = self.values.T.take(rows, axis=1).T
        return Points(values, self.labels[rows], self.origins[rows], self.class_count)

    def without(self, rows: Ints) -> Points:
        kept = _others(len(self), rows)
        values = np.empty((len(self) - len(rows), self.values.shape[1]), order="F")
        for target, source in zip(values.T, self.values.T, strict=True):
            target[:] = source[kept]
        return Points(values, self.labels[kept], self.origins[kept], self.class_count)

    def replacing(self, rows: Ints, new: Points) -> Points:
        values = self.values.copy("F")
        labels = self.labels.copy()
        origins = self.origins.copy()
        values[rows] = new.values
        labels[rows] = new.labels
        origins[rows] = new.origins
        return self._sharing(rows, Points(values, labels, origins, self.class_count))

    def joined(self, more: Points) -> Points:
        grown = Points(
            np.concatenate([self.values.T, more.values.T], axis=1).T,
            np.concatenate([self.labels, more.labels]),
            np.concatenate([self.origins, more.origins]),
            self.class_count,
        )
        return self._sharing(np.array([len(self)]), grown)

    def inserting(self, rows: Ints, new: Points) -> Points:
        """Add `new` so that it ends up at `rows`."""
        size = len(self) + len(new)
        grown = Points.of(np.empty((size, self.values.shape[1]), order="F"), 0, self.class_count)
        for place, part in ((rows, new), (_others(size, rows), self)):
            for target, source in zip(grown._columns(), part._columns(), strict=True):
                target[place] = source
        return grown

    def _columns(self) -> list[Floats | Ints]:
        return [*self.values.T, self.labels, self.origins]


def _others(size: int, rows: Ints) -> Mask:
    mask = np.ones(size, bool)
    mask[rows] = False
    return mask
