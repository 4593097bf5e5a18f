"""How often a rule errs when the distribution of the data is known."""

from functools import cache

import numpy as np

from gauss_desktop.models.cuts import Regions, regions
from gauss_desktop.models.decisions import Scorer, decide, softmax
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.numerics.arrays import Floats, Ints

POINTS = 4096


@cache
def even_normals(d: int) -> Floats:
    """N(0, I) covered evenly: Roberts's low-discrepancy sequence through Box and Muller's map."""
    size = d + d % 2
    ratio = 2.0
    for _ in range(60):
        ratio = (1 + ratio) ** (1 / (size + 1))
    if d > 6:  # The sequence has too few points to be even there.
        return np.random.default_rng(0).standard_normal((POINTS, d))
    even = (0.5 + np.outer(np.arange(1, POINTS + 1), ratio ** -np.arange(1.0, size + 1))) % 1
    radius = np.sqrt(-2 * np.log(even[:, ::2]))
    angle = 2 * np.pi * even[:, 1::2]
    return np.hstack([radius * np.cos(angle), radius * np.sin(angle)])[:, :d]


def error_rates(
    truth: GaussianClassifier, model: Scorer, classes: Ints, costs: Floats
) -> tuple[float, float]:
    """The true error rates of `model`, which knows only `classes`, and of the Bayes rule.

    Exact for one feature. Otherwise it integrates the true posterior of the wrong classes.
    """
    mixture = truth.mixture
    own_costs = costs[classes][:, classes]
    if mixture.means.shape[1] == 1:
        ours = regions(model, own_costs, mixture)
        renumbered = Regions(ours.cuts, classes[ours.choices])
        return float(renumbered.errors(mixture).sum()), float(
            regions(truth, costs, mixture).errors(mixture).sum()
        )
    white = even_normals(mixture.means.shape[1])
    rates = np.zeros(2)
    for k, prior in enumerate(mixture.priors):
        x = mixture.unwhiten(k, white)
        posteriors = softmax(truth.scores(x))
        choices = [classes[decide(softmax(model.scores(x)), own_costs)], decide(posteriors, costs)]
        rates += prior * (1 - posteriors[np.arange(POINTS), choices].mean(1))
    return float(rates[0]), float(rates[1])
