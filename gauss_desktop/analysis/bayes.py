"""The best that any rule can do if a model is true: its Bayes error, risk and ROC curve."""

from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from gauss_desktop.analysis.risk import POINTS, even_normals
from gauss_desktop.analysis.roc import Roc, log_odds, roc
from gauss_desktop.models.cuts import regions
from gauss_desktop.models.decisions import (
    Costs,
    costs_among,
    equal_costs,
    softmax,
    two_class_line,
    with_reject,
)
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.solving import solve
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.progress import steps


class BayesFigures(NamedTuple):
    """The least error rate with every case answered, and the least expected cost."""

    error: float
    risk: float
    exact: bool


def on_one_axis(model: GaussianClassifier) -> GaussianClassifier | None:
    """A model of one feature that decides as this one does, if there is one."""
    mixture = model.mixture
    classes, d = mixture.means.shape
    if d == 1:
        return model if model.used.all() else None
    if classes > 2 or mixture.structure != "pooled":
        return None
    w = two_class_line(model, d)[0]
    variance = w @ mixture.covariance(0) @ w
    if variance <= 0:
        return None
    means = (mixture.means - mixture.mean) @ w[:, None]
    found = solve(Mixture(mixture.priors, means, np.full((2, 1, 1), variance)))
    return found if isinstance(found, GaussianClassifier) else None


def bayes_figures(
    model: GaussianClassifier, costs: Costs, reject: float | None, classes: tuple[int, ...]
) -> BayesFigures:
    """`classes` are the model's, among those of the `costs`."""
    matrices = equal_costs(len(classes)), with_reject(costs_among(costs, np.array(classes)), reject)
    if line := on_one_axis(model):
        error, risk = (regions(line, c, line.mixture).cost(line.mixture, c) for c in matrices)
        return BayesFigures(error, risk, True)
    mixture = model.mixture
    white = even_normals(mixture.means.shape[1])
    totals = np.zeros(2)
    for k, prior in enumerate(steps(mixture.priors)):
        posteriors = softmax(model.scores(mixture.unwhiten(k, white)))
        totals += [prior * (posteriors @ matrix).min(1).mean() for matrix in matrices]
    return BayesFigures(float(totals[0]), float(totals[1]), False)


@lru_cache(16)
def _quantiles(size: int) -> Floats:
    return np.array([[NormalDist().inv_cdf((i + 0.5) / size)] for i in range(size)])


def model_roc(model: GaussianClassifier, positive: int) -> Roc:
    """The curve of one class against the rest, on points that cover each class evenly."""
    model = on_one_axis(model) or model
    mixture = model.mixture
    d = mixture.means.shape[1]
    shares = mixture.priors / np.delete(mixture.priors, positive).max()
    shares[positive] = 1
    sizes = np.ceil(POINTS * shares).astype(int)
    x = np.vstack(
        [
            mixture.unwhiten(k, _quantiles(size) if d == 1 else even_normals(d)[:size])
            for k, size in enumerate(sizes.tolist())
        ]
    )
    labels = np.repeat(np.arange(len(sizes)), sizes)
    return roc(log_odds(model.scores(x), positive), labels == positive)
