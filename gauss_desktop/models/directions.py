"""Coordinates in which the spread within the classes is the identity."""

import numpy as np

from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.numerics.factor import variances


def fisher(pooled: GaussianClassifier) -> Floats:
    """Rows that are Fisher's discriminant directions, the most separating first."""
    mixture = pooled.mixture
    whitening = pooled.whitener(0)
    between = whitening @ mixture.between @ whitening.T
    # Beyond K − 1 directions any would do; a slight preference keeps the choice steady.
    preference = np.diag(np.linspace(1, 0, len(between))) * (1e-11 * np.trace(between) or 1)
    turns = np.linalg.eigh(between + preference)[1].T[::-1]
    signs = np.sign(turns[np.arange(len(turns)), np.abs(turns).argmax(1)])
    signs[0] = np.sign(turns[0] @ whitening @ (mixture.means[-1] - mixture.means[0])) or signs[0]
    return np.asarray(signs[:, None] * turns @ whitening)


def canonical(pooled: GaussianClassifier, count: int) -> tuple[Floats, Floats]:
    """The first `count` directions (count, d), and the variance of the class means along each.

    Each has unit pooled variance.
    """
    mixture = pooled.mixture
    whitening = pooled.whitener(0)
    gaps = mixture.means - mixture.means[0]
    gaps -= mixture.priors @ gaps
    weighted = np.sqrt(mixture.priors)[:, None] * gaps @ whitening.T
    _, spreads, turns = np.linalg.svd(weighted, full_matrices=False)
    return oriented(turns[:count] @ whitening, pooled), spreads[:count] ** 2


def oriented(directions: Floats, pooled: GaussianClassifier) -> Floats:
    """The directions, each turned so that its largest standardised coefficient is positive."""
    standardised = directions * np.sqrt(pooled.mixture.variances[0])
    largest = np.take_along_axis(standardised, np.abs(standardised).argmax(1)[:, None], 1)
    return np.asarray(np.sign(largest) * directions)


def shares(pooled: GaussianClassifier) -> tuple[float, ...]:
    """Each discriminant function's share of the variance between the classes."""
    between = canonical(pooled, len(pooled.constants) - 1)[1]
    return tuple((between / (between.sum() or 1)).tolist())


def coverage_distance(share: float) -> float:
    """The Mahalanobis distance within which this share of a two-dimensional Gaussian lies."""
    return float(np.sqrt(-2 * np.log1p(-share)))


def symmetric_whitener(covariance: Floats) -> Floats:
    """The whitener that turns the standardised columns least."""
    sd = np.sqrt(variances(covariance))
    values, vectors = np.linalg.eigh(covariance / sd / sd[:, None])
    return np.asarray((vectors / np.sqrt(values)) @ vectors.T / sd)
