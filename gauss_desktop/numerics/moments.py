"""Counts, means and scatter by class: all that a Gaussian fit needs from the rows."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import reduce
from typing import Literal

import numpy as np

from gauss_desktop import progress
from gauss_desktop.limits import MAX_COVARIANCE_CELLS, MAX_COVARIANCE_FEATURES
from gauss_desktop.numerics.arrays import Floats, Ints, blocks

Structure = Literal["pooled", "full", "diagonal"]  # LDA, QDA, naive Bayes
# The fewest rows in a block. With fewer, merging the blocks would cost more than summing them.
_BLOCK_ROWS = 1024
_ROWS_PER_CLASS = 64


@dataclass(frozen=True, slots=True, eq=False)
class Moments:
    """Shapes (K,), (K, d) and (K, d, d). An empty class has zeros throughout.

    Moments may be `diagonal`: the scatters are then (K, d), and hold each column's sum of squares
    alone. Such moments may still have the sum (d, d) of the whole scatters, as `pooled`.

    Moments only ever merge. Taking a distant point out by subtraction would cancel every digit.
    """

    counts: Ints
    means: Floats
    scatters: Floats
    pooled: Floats | None = None

    @staticmethod
    def of(values: Floats, labels: Ints, classes: int, structure: Structure = "full") -> Moments:
        """Summarise `values` (N, d), whose rows have the class numbers in `labels`.

        They are enough for covariances of this `structure`, as far as the limits allow.
        """
        n, d = values.shape
        if d > MAX_COVARIANCE_FEATURES + 1:  # One more may be a response.
            structure = "diagonal"
        elif structure == "full" and classes * d * d > MAX_COVARIANCE_CELLS:
            structure = "pooled"
        cuts = blocks(max(n, 1), d, max(_BLOCK_ROWS, _ROWS_PER_CLASS * classes))
        parts = (_summarise(values[b], labels[b], classes, structure) for b in cuts)
        return reduce(Moments.merge, parts)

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

    @property
    def has_within(self) -> bool:
        return self.pooled is not None or not self.diagonal

    @property
    def within(self) -> Floats:
        """The sum (d, d) of the scatters."""
        assert self.has_within
        return self.scatters.sum(0) if self.pooled is None else self.pooled

    def merge(self, other: Moments) -> Moments:
        """Chan, Golub and LeVeque's pairwise update."""
        counts = self.counts + other.counts
        share = other.counts / np.maximum(counts, 1)
        gap = other.means - self.means
        weights = (self.counts * share)[:, None]
        scatters = self.scatters + other.scatters
        if self.diagonal:
            scatters += weights * gap**2
        else:
            between = gap[:, :, None] * gap[:, None, :]
            between *= weights[:, None]
            scatters += between
        pooled = None
        if self.pooled is not None and other.pooled is not None:
            spread = np.sqrt(weights) * gap
            pooled = self.pooled + other.pooled + spread.T @ spread
        return Moments(counts, self.means + share[:, None] * gap, scatters, pooled)

    def shifted(self, offset: Floats) -> Moments:
        """The moments after every row has moved by `offset` (d,)."""
        return replace(self, means=self.means + np.outer(self.counts > 0, offset))

    def select(self, classes: Ints | slice) -> Moments:
        counts = self.counts[classes]
        pooled = self.pooled if self.pooled is None or counts.sum() == self.n else None
        return Moments(counts, self.means[classes], self.scatters[classes], pooled)

    def marginal(self, columns: Ints) -> Moments:
        """The moments of just these columns."""
        means = self.means[:, columns]
        if not self.diagonal:
            return Moments(self.counts, means, self.scatters[:, columns[:, None], columns])
        pooled = None if self.pooled is None else self.pooled[columns[:, None], columns]
        return Moments(self.counts, means, self.scatters[:, columns], pooled)

    def total(self) -> Moments:
        """All the rows as one class. It is diagonal only if nothing is known of covariances."""
        if self.pooled is None:
            classes = (self.select(slice(k, k + 1)) for k in range(len(self.counts)))
            return reduce(Moments.merge, classes)
        total = replace(self, pooled=None).total()
        spread = np.sqrt(self.counts)[:, None] * (self.means - total.means)
        return replace(total, scatters=(self.pooled + spread.T @ spread)[None])

    def total_variances(self) -> Floats:
        """Each column's variance (d,) over all the rows, dividing by N."""
        present = self.counts > 0
        if not present.any():
            return np.zeros(self.means.shape[1])
        counts = self.counts[present]
        gaps = self.means[present] - self.means[present][0]  # Exactly zero if they agree.
        gaps -= counts @ gaps / self.n
        return np.asarray((self.sums_of_squares.sum(0) + counts @ gaps**2) / self.n)


def _summarise(values: Floats, labels: Ints, classes: int, structure: Structure) -> Moments:
    d = values.shape[1]
    counts = np.bincount(labels, minlength=classes)
    means = np.zeros((classes, d))
    scatters = np.zeros((classes, d, d) if structure == "full" else (classes, d))
    by_class = values.T.take(np.argsort(labels, kind="stable"), axis=1)
    ends = counts.cumsum()
    for k in np.flatnonzero(counts):
        progress.check()
        columns = by_class[:, ends[k] - counts[k] : ends[k]]
        # Measuring from the first row makes the scatter of a constant column exactly zero.
        first = columns[:, 0].copy()
        columns -= first[:, None]
        offset = columns.sum(1) / counts[k]
        columns -= offset[:, None]
        means[k] = first + offset
        if structure == "full":
            scatters[k] = columns @ columns.T
        else:
            scatters[k] = np.einsum("dn,dn->d", columns, columns)
    pooled = by_class @ by_class.T if structure == "pooled" else None
    return Moments(counts, means, scatters, pooled)
