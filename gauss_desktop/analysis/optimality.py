"""The equations that a fit solves: the normal equations, and a gradient that vanishes."""

from typing import NamedTuple

import numpy as np

from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.models.decisions import log_softmax, with_priors
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.regression import Regression
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.numerics.moments import Moments


def normal_equations(line: Regression) -> tuple[Floats, Floats]:
    """XᵀX, with any ridge, and Xᵀy. X has a column of ones, and then the features that are used."""
    mean = np.append(1, line.mean)
    products = line.n * (np.pad(line.covariance, (1, 0)) + np.outer(mean, mean))
    kept = np.flatnonzero(np.append(True, line.used))
    ridge = np.diag(line.n * line.ridge * (kept > 0))
    return products[np.ix_(kept, kept)] + ridge, products[kept, -1]


class Ascent(NamedTuple):
    """Σ log P(y | x), and its gradient (K, 1 + d) in each class's intercept and weights."""

    log_likelihood: float
    gradient: Floats


def ascent_at_zero(moments: Moments) -> Ascent:
    """Where every coefficient is zero, so that all the classes are equally probable."""
    sums = moments.counts[:, None] * np.insert(moments.means, 0, 1, axis=1)
    return Ascent(-moments.n * float(np.log(len(sums))), sums - sums.mean(0))


def ascent_at_fit(model: FittedModel, live: LivePoints) -> Ascent:
    """At the fitted coefficients, before the user's priors move the intercepts."""
    points = live.all
    scores = model.parameters.scores(points.values)
    if model.own_priors:
        scores = with_priors(scores, model.priors, model.counts)
    logs = log_softmax(scores)
    observed = np.equal.outer(points.labels, model.class_numbers)
    design = np.insert(points.values, 0, 1, axis=1)
    gradient = (observed - np.exp(logs)).T @ design
    rounding = 1e-10 * np.abs(design).sum(0)
    return Ascent(float(logs[observed].sum()), np.where(np.abs(gradient) > rounding, gradient, 0))
