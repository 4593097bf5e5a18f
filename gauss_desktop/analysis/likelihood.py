"""The log-likelihood as a function of one parameter, and split into its terms."""

from typing import NamedTuple

import numpy as np

from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.numerics.moments import Moments


class Terms(NamedTuple):
    """Σ log π, −½ Σ log |2πΣ| and −½ Σ D², over the rows."""

    prior: float
    volume: float
    distance: float


def split(classifier: GaussianClassifier, moments: Moments, total: float | None = None) -> Terms:
    """The terms of the joint log-likelihood, the `total`, of a classifier without count tables."""
    if total is None:
        total = classifier.log_likelihood(moments)
    prior = float(moments.counts @ np.log(classifier.mixture.priors))
    peaks = float(moments.counts @ classifier.log_peak_densities)
    return Terms(prior, peaks - prior, total - peaks)


def squares_about(moments: Moments, column: int, means: Floats) -> Floats:
    """Each class's Σ (x − μ)² in one column. `means` are (K,), or (n,) for a single class."""
    gaps = moments.means[:, column] - means
    return np.asarray(moments.sums_of_squares[:, column] + moments.counts * gaps**2)


def volume(n: int, variance: Floats | float) -> Floats:
    return np.asarray(-n / 2 * np.log(2 * np.pi * variance))


def distance(squares: Floats | float, variance: Floats | float) -> Floats:
    return np.asarray(-squares / (2 * variance))


def of_prior(counts: Ints, k: int, prior: Floats) -> Floats:
    """The log-likelihood of the labels as class k against the rest."""
    return np.asarray(counts[k] * np.log(prior) + (counts.sum() - counts[k]) * np.log1p(-prior))
