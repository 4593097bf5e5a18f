"""Counts, means and scatter by class: all that a Gaussian fit needs from the rows."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gauss_desktop.limits import MAX_COVARIANCE_FEATURES
from gauss_desktop.numerics.arrays import Floats, Ints, blocks


@dataclass(frozen=True, slots=True, eq=False)
class Moments:
    """Shapes (K,), (K, d) and (K, d, d). An empty class has zeros throughout.

    With more columns than a full covariance and a response may have, the moments are `diagonal`:
    the scatters are then (K, d), and hold each column's sum of squares alone.

    Moments only ever merge. Taking a distant point out by subtraction would cancel every digit.
    """

    counts: Ints
    means: Floats
    scatters: Floats

    @staticmethod
    def of(values: Floats, labels: Ints, classes: int) -> Moments:
        """Summarise `values` (N, d), whose rows have the class numbers in `labels`."""
        parts = (_summarise(values[b], labels[b], classes) for b in blocks(*values.shape))
        total = next(parts, None) or _summarise(values, labels, classes)
        for part in parts:
            total = total.merge(part)
        return total

    @property
    def n(self) -> int:
        return int(self.counts.sum())

    @property
    def diagonal(self) -> bool:
        return self.scatters.ndim == 2

    @property
    def sums_of_squares(self) -> Floats:
        """The diagonals (K, d) of the scatters."""
        return self.scatters if self.diagonal else self.scatters.diagonal(0, 1, 2)

    def merge(self, other: Moments) -> Moments:
        """Chan, Golub and LeVeque's pairwise update."""
        counts = self.counts + other.counts
        share = other.counts / np.maximum(counts, 1)
        gap = other.means - self.means
        weights = (self.counts * share)[:, None]
        if self.diagonal:
            between = weights * gap**2
        else:
            between = weights[:, None] * (gap[:, :, None] * gap[:, None, :])
        means = self.means + share[:, None] * gap
        return Moments(counts, means, self.scatters + other.scatters + between)

    def shifted(self, offset: Floats) -> Moments:
        """The moments after every row has moved by `offset` (d,)."""
        return Moments(self.counts, self.means + np.outer(self.counts > 0, offset), self.scatters)

    def select(self, classes: Ints | slice) -> Moments:
        return Moments(self.counts[classes], self.means[classes], self.scatters[classes])

    def marginal(self, columns: Ints) -> Moments:
        """The moments of just these columns."""
        scatters = self.scatters[:, columns]
        if not self.diagonal:
            scatters = scatters[:, :, columns]
        return Moments(self.counts, self.means[:, columns], scatters)

    def total(self) -> Moments:
        """All the rows as one class."""
        total = self.select(slice(1))
        for k in range(1, len(self.counts)):
            total = total.merge(self.select(slice(k, k + 1)))
        return total

    def total_variances(self) -> Floats:
        """Each column's variance (d,) over all the rows, dividing by N."""
        present = self.counts > 0
        if not present.any():
            return np.zeros(self.means.shape[1])
        counts = self.counts[present]
        gaps = self.means[present] - self.means[present][0]  # Exactly zero if they agree.
        gaps -= counts @ gaps / self.n
        return np.asarray((self.sums_of_squares.sum(0) + counts @ gaps**2) / self.n)


def _summarise(values: Floats, labels: Ints, classes: int) -> Moments:
    d = values.shape[1]
    counts = np.bincount(labels, minlength=classes)
    means = np.zeros((classes, d))
    diagonal = d > MAX_COVARIANCE_FEATURES + 1
    scatters = np.zeros((classes, d) if diagonal else (classes, d, d))
    for k in np.flatnonzero(counts):
        columns = (
            values.T.take(np.flatnonzero(labels == k), axis=1) if classes > 1 else values.T.copy()
        )
        # Measuring from the first row makes the scatter of a constant column exactly zero.
        first = columns[:, 0].copy()
        columns -= first[:, None]
        offset = columns.sum(1) / counts[k]
        columns -= offset[:, None]
        means[k] = first + offset
        scatters[k] = np.einsum("dn,dn->d", columns, columns) if diagonal else columns @ columns.T
    return Moments(counts, means, scatters)
