"""Each column's own moments by class, which rows with gaps can add to."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.numerics.moments import Moments


@dataclass(frozen=True, slots=True, eq=False)
class ColumnMoments:
    """The number of values, their mean and their sum of squares about it, each (K, d)."""

    sizes: Ints
    means: Floats
    squares: Floats

    @staticmethod
    def of(values: Floats, labels: Ints, classes: int) -> ColumnMoments:
        """Summarise `values` (N, d), in which NaN is a gap."""
        shape = classes, values.shape[1]
        found = ColumnMoments(np.zeros(shape, np.intp), np.zeros(shape), np.zeros(shape))
        for k in np.flatnonzero(np.bincount(labels)):
            own = values[labels == k]
            measured = ~np.isnan(own)
            found.sizes[k] = measured.sum(0)
            # Measuring from a value of its own makes a constant column's spread exactly zero.
            origin = np.nan_to_num(np.fmax.reduce(own))
            gaps = np.where(measured, own - origin, 0)
            offset = gaps.sum(0) / np.maximum(found.sizes[k], 1)
            found.means[k] = origin + offset
            found.squares[k] = (np.where(measured, gaps - offset, 0) ** 2).sum(0)
        return found

    @staticmethod
    def of_complete(moments: Moments) -> ColumnMoments:
        sizes = np.broadcast_to(moments.counts[:, None], moments.means.shape)
        return ColumnMoments(sizes, moments.means, moments.sums_of_squares)

    def merge(self, other: ColumnMoments) -> ColumnMoments:
        sizes = self.sizes + other.sizes
        share = other.sizes / np.maximum(sizes, 1)
        gap = other.means - self.means
        squares = self.squares + other.squares + self.sizes * share * gap**2
        return ColumnMoments(sizes, self.means + share * gap, squares)

    def select(self, classes: Ints) -> ColumnMoments:
        return ColumnMoments(self.sizes[classes], self.means[classes], self.squares[classes])

    def total_variances(self) -> Floats:
        """Each column's variance (d,) over all its values. The first class must have some."""
        total = self.sizes.sum(0)
        gaps = self.means - self.means[0]  # Exactly zero if they agree.
        gaps -= (self.sizes * gaps).sum(0) / total
        return np.asarray((self.squares + self.sizes * gaps**2).sum(0) / total)
