"""The geometry of Gaussian classes, and Bayes' rule in the form of odds."""

from typing import NamedTuple

import numpy as np

from gauss_desktop.models.decisions import Scorer, softmax
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.numerics.arrays import Floats


class PrincipalAxes(NamedTuple):
    """Eigenvalues, the largest first, and unit eigenvectors as rows."""

    values: Floats
    vectors: Floats


def principal_axes(covariance: Floats) -> PrincipalAxes:
    """The axes of a 2×2 covariance. The first points right; the second is a left turn from it."""
    (a, b), (_, c) = covariance.tolist()
    gap = np.hypot((a - c) / 2, b)
    largest = (a + c) / 2 + gap
    if abs(b) <= 1e-12 * (a * c) ** 0.5:  # Or the axes would turn with the rounding errors.
        b = 0.0
    angle = np.arctan2(2 * b, a - c) / 2 if gap > 1e-9 * largest else 0.0
    # From the determinant, the smaller keeps its digits when the two units are far apart.
    smallest = max(a * (c / largest) - b * (b / largest), 0) if largest else 0.0
    cos = np.cos(angle)
    sin = np.sin(angle)
    return PrincipalAxes(np.array([largest, smallest]), np.array([[cos, sin], [-sin, cos]]))


def log_odds_polynomial(model: Scorer, against: int, towards: int) -> Floats:
    """a, b and c of the log-odds ax² + bx + c, for a model of one feature."""
    quadrics = model.quadrics(np.zeros(1), np.eye(1))
    odds = quadrics[towards] - quadrics[against]
    return np.array([odds[0, 0], 2 * odds[0, 1], odds[1, 1]])


class Odds(NamedTuple):
    """Bayes' rule for the class `pair`[1] against `pair`[0], in natural logs."""

    pair: tuple[int, int]
    log_densities: Floats
    log_ratio: float
    log_prior: float
    share: float  # The posterior of `pair`[1], given that the class is one of the two.

    @property
    def log_posterior(self) -> float:
        return self.log_ratio + self.log_prior


def odds_at(model: GaussianClassifier, x: Floats, pair: tuple[int, int]) -> Odds:
    """The odds at one row, which must be possible under one of the two classes at least."""
    both = list(pair)
    priors = np.log(model.mixture.priors[both])
    scores = model.scores(x[None])[:, both]
    log_prior = float(priors[1] - priors[0])
    return Odds(
        pair,
        model.log_densities(x[None])[0, both] - priors,
        float(scores[0, 1] - scores[0, 0]) - log_prior,
        log_prior,
        float(softmax(scores)[0, 1]),
    )
