"""One Gaussian for each class, and how it is estimated."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.numerics.factor import rounding, variances
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.progress import steps

Structure = Literal["pooled", "full", "diagonal"]  # LDA, QDA, naive Bayes


@dataclass(frozen=True, slots=True, eq=False)
class Mixture:
    """Shapes (K,), (K, d) and (K, d, d). The covariances may be singular."""

    priors: Floats
    means: Floats
    covariances: Floats

    def constrained(self, structure: Structure) -> Mixture:
        """The nearest mixture that a model of this structure can hold."""
        covariances = self.covariances
        if structure == "diagonal":
            covariances = covariances * np.eye(self.means.shape[1])
        elif structure == "pooled" and (covariances != covariances[0]).any():
            covariances = np.repeat(self.within[None], len(covariances), axis=0)
        return Mixture(self.priors, self.means, covariances)

    def colour(self, k: int, white: Floats) -> Floats:
        """Turn rows of N(0, I) into rows of class k."""
        scale = np.sqrt(variances(self.covariances[k]))
        unit = np.where(scale, scale, 1)
        values, vectors = np.linalg.eigh(self.covariances[k] / unit / unit[:, None])
        root = (vectors * np.sqrt(np.maximum(values, 0))) @ vectors.T
        rows: Floats = self.means[k] + white @ (root * scale)
        return rows

    def sample(self, size: int, seed: int) -> tuple[Floats, Ints]:
        """Draw each label from the priors, then x from that class."""
        rng = np.random.default_rng(seed)
        labels = rng.choice(len(self.priors), size, p=self.priors)
        values = rng.standard_normal((size, self.means.shape[1]))
        for k in steps(range(len(self.priors))):
            values[labels == k] = self.colour(k, values[labels == k])
        return values, labels

    def select(self, classes: Ints) -> Mixture:
        priors = self.priors[classes]
        return Mixture(priors / priors.sum(), self.means[classes], self.covariances[classes])

    @property
    def mean(self) -> Floats:
        return self.priors @ self.means

    @property
    def within(self) -> Floats:
        return np.asarray((self.priors[:, None, None] * self.covariances).sum(0))

    @property
    def between(self) -> Floats:
        gaps = self.means - self.mean
        return (gaps.T * self.priors) @ gaps


@dataclass(frozen=True, slots=True)
class Estimator:
    """The user's choices. The defaults are maximum likelihood."""

    unbiased: bool = False
    pooling: float = 0.0
    shrinkage: float = 0.0
    ledoit_wolf: bool = False  # The shrinkage is to be chosen from the rows.
    ridge: float = 0.0


def estimate(
    moments: Moments, structure: Structure, how: Estimator, priors: Floats | None = None
) -> Mixture:
    """Estimate from classes that all have rows: divide, then pool, shrink and add the ridge."""
    counts = moments.counts
    d = moments.means.shape[1]
    pooled = moments.scatters.sum(0) / max(moments.n - how.unbiased * len(counts), 1)
    own = moments.scatters / np.maximum(counts - how.unbiased, 1)[:, None, None]
    pooling = 1.0 if structure == "pooled" else how.pooling
    shrinkage = 1.0 if structure == "diagonal" else how.shrinkage
    covariances = (1 - pooling) * own + pooling * pooled
    if shrinkage:
        covariances = covariances * np.where(np.eye(d), 1, 1 - shrinkage)
    if how.ridge:
        # A column that never varies is left out of the model, with or without a ridge.
        spread = np.sqrt(variances(moments.total().scatters[0]) / moments.n)
        varies = spread > rounding(np.abs(moments.means).max(0))
        covariances = covariances + how.ridge * np.diag(varies)
    weights = counts if priors is None else priors
    return Mixture(weights / weights.sum(), moments.means, covariances)


def parameter_count(structure: Structure, classes: int, d: int) -> int:
    triangle = d * (d + 1) // 2
    spread = {"pooled": triangle, "full": classes * triangle, "diagonal": classes * d}
    return classes - 1 + classes * d + spread[structure]
