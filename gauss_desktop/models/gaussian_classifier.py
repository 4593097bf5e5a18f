"""Bayes' rule on a mixture of Gaussians, for each structure of covariance."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from gauss_desktop.models.categories import level_counts
from gauss_desktop.models.formulas import (
    DiagonalScores,
    LinearScores,
    QuadraticScores,
    ScoreFormula,
)
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats, Mask, blocks
from gauss_desktop.numerics.moments import Moments

# A class that beats the reference class by more than this has lost digits to it.
_FAR = 1e4
# Stands for log 0 in a drawing, which needs finite scores.
_NEVER = -1e6


@dataclass(frozen=True, eq=False)
class GaussianClassifier(ABC):
    """Class k scores `constants`[k] − ½ |uₖ|², where uₖ is x − μₖ whitened for that class.

    The constants are log πₖ − ½ log|Σₖ|. The columns that are not `used` have no effect.
    """

    mixture: Mixture
    used: Mask
    whiteners: Floats
    constants: Floats

    @abstractmethod
    def formula(self) -> ScoreFormula: ...

    @abstractmethod
    def _excess(self, k: int, centred: Floats) -> Floats:
        """|uⱼ|² − |uₖ|² (K, n) at the columns (d, n) of x − μₖ.

        What two classes share must cancel exactly, however far away the point lies.
        """

    @property
    def gaussian(self) -> Mask:
        """The features that are used and have a Gaussian, as opposed to a count table."""
        return self.used

    def whitener(self, k: int) -> Floats:
        """The matrix (r, d) that maps x − μₖ to N(0, I)."""
        return self._own(k)

    def precision(self, k: int) -> Floats:
        """Σₖ⁻¹, of the columns that are used. It is for display, never for solving."""
        whitening = self.whitener(k)[:, self.gaussian]
        return whitening.T @ whitening

    def _apply(self, whiteners: Floats, vectors: Floats) -> Floats:
        """Whiten the columns (..., d, m) with whiteners in this classifier's form."""
        return whiteners @ vectors

    def _own(self, k: int) -> Floats:
        return np.asarray(self.whiteners[k if len(self.whiteners) > 1 else 0])

    def _offsets(self, origin: Floats) -> Floats:
        """uⱼ (K, r) at one point."""
        return self._apply(self.whiteners, (origin - self.mixture.means)[..., None])[..., 0]

    @property
    def _covariance_parameters(self) -> int:
        r = int(self.used.sum())
        return len(self.whiteners) * r * (r + 1) // 2

    @property
    def parameter_count(self) -> int:
        classes = len(self.constants)
        return classes - 1 + classes * int(self.gaussian.sum()) + self._covariance_parameters

    @property
    def log_peak_densities(self) -> Floats:
        """log πₖfₖ at each class's own mean."""
        heights: Floats = self.constants - self.gaussian.sum() * np.log(2 * np.pi) / 2
        return heights

    def scores(self, x: Floats) -> Floats:
        """Log posteriors (N, K) of the rows (N, d), each up to a constant of its own."""
        scores = np.empty((len(self.constants), len(x)))
        for block in blocks(len(x), x.shape[1] + len(self.constants)):
            scores[:, block] = self._scores_against(0, x[block].T)
        return scores.T

    def whiten(self, k: int, x: Floats) -> Floats:
        """uₖ (N, r) of the rows (N, d)."""
        return self._apply(self._own(k), (x - self.mixture.means[k]).T).T

    def distances(self, x: Floats) -> Floats:
        """Mahalanobis distances (N, K) from each class mean."""
        classes = range(len(self.constants))
        return np.column_stack([np.linalg.norm(self.whiten(k, x), axis=1) for k in classes])

    def log_densities(self, x: Floats) -> Floats:
        """log πₖfₖ(x), shape (N, K)."""
        return self.log_peak_densities - self.distances(x) ** 2 / 2

    def density_quadrics(self, origin: Floats, basis: Floats) -> Floats:
        """As `quadrics`, for log πₖfₖ itself."""
        whitened = _beside(self._apply(self.whiteners, basis), self._offsets(origin))
        quadrics = whitened.mT @ whitened / -2
        quadrics[:, -1, -1] += self.log_peak_densities
        return quadrics

    def quadrics(self, origin: Floats, basis: Floats) -> Floats:
        """See `Scorer.quadrics`. They are differences from the class that wins at the origin."""
        k = int(self.scores(origin[None])[0].argmax())
        frame = np.column_stack([basis, origin - self.mixture.means[k]])
        change = self._apply(self.whiteners - self._own(k), frame)
        gap = _beside(change[..., :-1], change[..., -1] + self._offsets(self.mixture.means[k]))
        product = gap.mT @ (gap + 2 * self._apply(self._own(k), frame))
        quadrics = (product + product.mT) / -4
        quadrics[:, -1, -1] += self.constants - self.constants[k]
        return np.asarray(quadrics)

    def log_likelihood(self, moments: Moments) -> float:
        """The joint log-likelihood Σ log p(x, y) of the rows that `moments` summarise."""
        gaps = self._apply(self.whiteners, (moments.means - self.mixture.means)[..., None])
        squares = self._whitened_scatter(moments) + moments.counts @ (gaps**2).sum((1, 2))
        return float(moments.counts @ self.log_peak_densities - squares / 2)

    def _whitened_scatter(self, moments: Moments) -> float:
        """Σₖ trace(Σₖ⁻¹ Sₖ)."""
        scatters = moments.within if len(self.whiteners) == 1 else moments.scatters
        return float(((self.whiteners @ scatters) * self.whiteners).sum())

    def _scores_against(self, k: int, columns: Floats, tries: int = 3) -> Floats:
        """Scores (K, n) less class k's."""
        excess = self._excess(k, columns - self.mixture.means[k][:, None])
        scores: Floats = (self.constants - self.constants[k])[:, None] - excess / 2
        if tries and (scores > _FAR).any():
            far = np.flatnonzero(scores.max(0) > _FAR)
            winners = scores[:, far].argmax(0)
            for winner in np.unique(winners):
                rows = far[winners == winner]
                scores[:, rows] = self._scores_against(winner, columns[:, rows], tries - 1)
        return scores

    def _excess_over(self, j: int, k: int, centred: Floats, twice: Floats) -> Floats:
        """One row of `_excess`, as (uⱼ − uₖ)·(uⱼ + uₖ). `twice` is 2uₖ."""
        apart = self.mixture.means[k] - self.mixture.means[j]
        gap = self._apply(self.whiteners[j] - self.whiteners[k], centred)
        gap += self._apply(self.whiteners[j], apart[:, None])
        return np.asarray(np.einsum("rn,rn->n", gap, gap + twice))


class FullClassifier(GaussianClassifier):
    """Each class has its own covariance. The whiteners are (K, r, d)."""

    def formula(self) -> QuadraticScores:
        return QuadraticScores(self.mixture.means, self.whiteners, self.constants)

    def _excess(self, k: int, centred: Floats) -> Floats:
        twice = 2 * self.whiteners[k] @ centred
        excess = np.zeros((len(self.constants), centred.shape[1]))
        for j in range(len(excess)):
            if j != k:
                excess[j] = self._excess_over(j, k, centred, twice)
        return excess


class PooledClassifier(GaussianClassifier):
    """The classes share one covariance, so the squares cancel. The whiteners are (1, r, d)."""

    def formula(self) -> LinearScores:
        centre = self.mixture.means.mean(0)
        means = -self._offsets(centre)
        constants = np.log(self.mixture.priors) - (means**2).sum(1) / 2
        return LinearScores(centre, means @ self.whiteners[0], constants, self.used)

    def _excess(self, k: int, centred: Floats) -> Floats:
        shifts = self._offsets(self.mixture.means[k])
        return np.asarray((2 * shifts @ self.whiteners[0]) @ centred + (shifts**2).sum(1)[:, None])


class DiagonalClassifier(GaussianClassifier):
    """The features are independent. The whiteners are (K, d): 1/σ, or 0 if not used."""

    def whitener(self, k: int) -> Floats:
        return np.asarray(np.diag(self.whiteners[k])[self.gaussian])

    def formula(self) -> DiagonalScores:
        return DiagonalScores(
            self.mixture.means, self.whiteners, self.constants, self.mixture.tables
        )

    def evidence(self, x: Floats) -> Floats:
        """log p(xⱼ | k) (N, K, d) of rows (N, d), or zero for a gap or a feature that is not used.

        A category's stands at its first dummy.
        """
        gaussian = self.gaussian
        heights = np.log(np.where(gaussian, self.whiteners, 1)) - np.log(2 * np.pi) / 2
        logs = heights - ((x[:, None] - self.mixture.means) * self.whiteners) ** 2 / 2
        logs = np.where(gaussian & ~np.isnan(x[:, None]), logs, 0)
        for table in self.mixture.tables:
            logs[..., table.start] = table.log_probabilities(x)
        return logs

    @property
    def _covariance_parameters(self) -> int:
        return len(self.whiteners) * int(self.gaussian.sum())

    def _apply(self, whiteners: Floats, vectors: Floats) -> Floats:
        return whiteners[..., None] * vectors

    def _whitened_scatter(self, moments: Moments) -> float:
        return float((self.whiteners**2 * moments.sums_of_squares).sum())

    def _excess(self, k: int, centred: Floats) -> Floats:
        scales = self.whiteners
        shifts = self._offsets(self.mixture.means[k])
        constant = (shifts**2).sum(1)
        curvature = (scales - scales[k]) * (scales + scales[k])
        excess = curvature @ centred**2 + (2 * scales * shifts) @ centred + constant[:, None]
        # Multiplied out, the square loses digits near the mean of a narrow class that is far away.
        for j in np.flatnonzero(constant > _FAR).tolist():
            excess[j] = self._excess_over(j, k, centred, 2 * self._apply(scales[k], centred))
        return np.asarray(excess)


class CountingClassifier(DiagonalClassifier):
    """Naive Bayes with categories. A class scores −∞ at a level that is impossible in it."""

    @property
    def gaussian(self) -> Mask:
        return self.used & ~self.mixture.counted

    @property
    def parameter_count(self) -> int:
        free = sum(int(table.possible.sum()) - 1 for table in self.mixture.tables)
        return super().parameter_count + len(self.constants) * free

    def scores(self, x: Floats) -> Floats:
        scores = super().scores(x)
        for block in blocks(*x.shape):
            scores[block] += self._log_probabilities(x[block])
        return scores

    def log_densities(self, x: Floats) -> Floats:
        return super().log_densities(x) + self._log_probabilities(x)

    def quadrics(self, origin: Floats, basis: Floats) -> Floats:
        return super().quadrics(origin, basis) + self._level_quadrics(origin, basis)

    def density_quadrics(self, origin: Floats, basis: Floats) -> Floats:
        return super().density_quadrics(origin, basis) + self._level_quadrics(origin, basis)

    def log_likelihood(self, moments: Moments) -> float:
        total = super().log_likelihood(moments)
        for table in self.mixture.tables:
            counts = level_counts(moments.counts, moments.means[:, table.dummies])
            total += float(counts[counts > 0] @ table.logs[counts > 0])
        return total

    def _log_probabilities(self, x: Floats) -> Floats:
        return np.asarray(sum(table.log_probabilities(x) for table in self.mixture.tables))

    def _level_quadrics(self, origin: Floats, basis: Floats) -> Floats:
        """The tables' part of the scores, which is linear in the dummies."""
        size = basis.shape[1] + 1
        quadrics = np.zeros((len(self.constants), size, size))
        for table in self.mixture.tables:
            logs = np.maximum(table.logs, _NEVER)
            slopes = (logs[:, 1:] - logs[:, :1]) @ basis[table.dummies]
            quadrics[:, -1, :-1] += slopes / 2
            quadrics[:, :-1, -1] += slopes / 2
        quadrics[:, -1, -1] = np.maximum(self._log_probabilities(origin[None])[0], _NEVER)
        return quadrics


def _beside(matrices: Floats, columns: Floats) -> Floats:
    """Matrices (K or 1, r, m) with one more column each, from (K, r)."""
    matrices = np.broadcast_to(matrices, (*columns.shape, matrices.shape[-1]))
    return np.concatenate([matrices, columns[..., None]], axis=2)


def share_within(distance: float) -> float:
    """The share of a two-dimensional Gaussian that lies within a Mahalanobis distance."""
    return float(-np.expm1(-(distance**2) / 2))
