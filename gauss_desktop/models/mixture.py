"""One Gaussian for each class, and how it is estimated."""

from __future__ import annotations

from dataclasses import dataclass, replace

import numpy as np

from gauss_desktop import progress
from gauss_desktop.models.categories import CountTable
from gauss_desktop.numerics.arrays import Floats, Ints, Mask, blocks
from gauss_desktop.numerics.column_moments import ColumnMoments
from gauss_desktop.numerics.factor import rounding, variances
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.numerics.moments import Structure as Structure
from gauss_desktop.progress import steps


@dataclass(frozen=True, slots=True, eq=False)
class Mixture:
    """Priors (K,), means (K, d), and covariances that may be singular.

    The covariances are held once: (K, d, d) if each class has its own, (1, d, d) if they share
    one, and (K, d) if they are diagonal. In a diagonal one, the dummies that have `tables` are no
    Gaussians: their means and variances are those that the tables imply.
    """

    priors: Floats
    means: Floats
    covariances: Floats
    tables: tuple[CountTable, ...] = ()

    @property
    def structure(self) -> Structure:
        if self.covariances.ndim == 2:
            return "diagonal"
        return "pooled" if len(self.covariances) < len(self.priors) else "full"

    @property
    def variances(self) -> Floats:
        """The diagonals (K, d)."""
        if self.structure == "diagonal":
            return self.covariances
        return np.broadcast_to(variances(self.covariances), self.means.shape)

    @property
    def counted(self) -> Mask:
        """Which features are dummies that have a table."""
        found = np.zeros(self.means.shape[1], bool)
        for table in self.tables:
            found[table.dummies] = True
        return found

    def with_tables(self, tables: tuple[CountTable, ...]) -> Mixture:
        """This diagonal mixture, with tables in place of the Gaussians of their dummies."""
        means = self.means.copy()
        spreads = self.variances.copy()
        for table in tables:
            chances = table.probabilities[:, 1:]
            means[:, table.dummies] = chances
            spreads[:, table.dummies] = chances * (1 - chances)
        return Mixture(self.priors, means, spreads, tables)

    def covariance(self, k: int) -> Floats:
        """Class k's matrix (d, d)."""
        if self.structure == "diagonal":
            return np.diag(self.covariances[k])
        return np.asarray(self.covariances[0 if self.structure == "pooled" else k])

    def without_counts(self) -> Mixture:
        """The distribution alone, which is what a project keeps of a fit."""
        return replace(self, tables=tuple(replace(table, counts=None) for table in self.tables))

    def constrained(self, structure: Structure) -> Mixture:
        """The nearest mixture that has this structure."""
        if structure == self.structure:
            return self
        if structure == "diagonal":
            return replace(self, covariances=self.variances.copy())
        full = np.array([self.covariance(k) for k in range(len(self.priors))])
        if structure == "full":
            return Mixture(self.priors, self.means, full)
        alike = (full == full[0]).all()  # Averaging them would round.
        return Mixture(self.priors, self.means, full[:1] if alike else self.within[None])

    def projected(self, matrix: Floats, origin: Floats) -> Mixture:
        """The distribution of `matrix` (x − `origin`), with a full covariance for each class."""
        if self.structure == "diagonal":
            covariances = (matrix * self.covariances[:, None]) @ matrix.T
        else:
            covariances = matrix @ self.covariances @ matrix.T
        shape = len(self.priors), len(matrix), len(matrix)
        means = (self.means - origin) @ matrix.T
        return Mixture(self.priors, means, np.broadcast_to(covariances, shape))

    def marginal(self, columns: Mask | Ints) -> Mixture:
        """The distribution of just these columns."""
        covariances = self.covariances[:, columns]
        if self.structure != "diagonal":
            covariances = covariances[:, :, columns]
            return Mixture(self.priors, self.means[:, columns], covariances)
        places = np.full(self.means.shape[1], -1)
        places[columns] = np.arange(covariances.shape[1])
        tables = tuple(
            replace(table, start=int(places[table.start]))
            for table in self.tables
            if (places[table.dummies] >= 0).all()
        )
        return Mixture(self.priors, self.means[:, columns], covariances, tables)

    def select(self, classes: Ints) -> Mixture:
        """The mixture of just these classes."""
        priors = self.priors[classes]
        covariances = self.covariances if self.structure == "pooled" else self.covariances[classes]
        tables = tuple(table.select(classes) for table in self.tables)
        return Mixture(priors / priors.sum(), self.means[classes], covariances, tables)

    def unwhiten(self, k: int, white: Floats) -> Floats:
        """Turn rows of N(0, I) into rows of class k."""
        scale = np.sqrt(self.variances[k])
        unit = np.where(scale, scale, 1)
        values, vectors = np.linalg.eigh(self.covariance(k) / unit / unit[:, None])
        progress.check()
        root = (vectors * np.sqrt(np.maximum(values, 0))) @ vectors.T
        root *= scale
        rows = np.empty(white.shape)
        for block in blocks(*white.shape):
            rows[block] = self.means[k] + white[block] @ root
        for table in self.tables:
            from scipy.special import ndtr

            rows[:, table.dummies] = table.draw(k, ndtr(white[:, table.start]))
        return rows

    def sample(self, size: int, seed: int) -> tuple[Floats, Ints]:
        """Draw each label from the priors, then x from that class."""
        rng = np.random.default_rng(seed)
        labels = rng.choice(len(self.priors), size, p=self.priors)
        values = rng.standard_normal((size, self.means.shape[1]))
        for k in steps(range(len(self.priors))):
            values[labels == k] = self.unwhiten(k, values[labels == k])
        return values, labels

    @property
    def mean(self) -> Floats:
        return self.priors @ self.means

    @property
    def within(self) -> Floats:
        """The covariance within the classes, Σₖ πₖΣₖ."""
        if self.structure == "diagonal":
            return np.diag(self.priors @ self.covariances)
        if self.structure == "pooled":
            return self.covariance(0)
        return np.asarray((self.priors[:, None, None] * self.covariances).sum(0))

    @property
    def between(self) -> Floats:
        """The covariance of the class means."""
        gaps = self.means - self.mean
        return (gaps.T * self.priors) @ gaps


def estimate(
    moments: Moments,
    structure: Structure,
    priors: Floats | None = None,
    *,
    unbiased: bool = False,
    pooling: float = 0.0,
    shrinkage: float = 0.0,
    ridge: float = 0.0,
) -> Mixture:
    """Estimate from classes that all have rows: divide, then pool, shrink and add the ridge."""
    counts = moments.counts
    weights = counts if priors is None else priors
    if structure == "diagonal":
        columns = ColumnMoments.of_complete(moments)
        return estimate_diagonal(columns, weights, unbiased, pooling, ridge)
    lost = 1 if unbiased else 0
    covariances = moments.within[None] / max(moments.n - lost * len(counts), 1)
    if structure == "full":
        own = moments.scatters / np.maximum(counts - lost, 1)[:, None, None]
        covariances = (1 - pooling) * own + pooling * covariances if pooling else own
    if shrinkage:
        covariances = covariances * np.where(np.eye(moments.means.shape[1]), 1, 1 - shrinkage)
    if ridge:
        covariances = covariances + np.diag(ridge * _varies(moments))
    return Mixture(weights / weights.sum(), moments.means, covariances)


def estimate_diagonal(
    columns: ColumnMoments, weights: Floats | Ints, unbiased: bool, pooling: float, ridge: float
) -> Mixture:
    """As `estimate`, with each column from its own values. The priors are as the `weights`."""
    divisors = columns.sizes - 1 if unbiased else columns.sizes
    spreads = columns.squares / np.maximum(divisors, 1)
    if pooling:
        pooled = columns.squares.sum(0) / np.maximum(divisors.sum(0), 1)
        spreads = (1 - pooling) * spreads + pooling * pooled
    if ridge:
        spreads = spreads + ridge * _varies(columns)
    return Mixture(weights / weights.sum(), columns.means, spreads)


def _varies(moments: Moments | ColumnMoments) -> Mask:
    """A column that never varies is left out of the model, with or without a ridge."""
    spread = np.sqrt(moments.total_variances())
    return np.asarray(spread > rounding(np.abs(moments.means).max(0)))
