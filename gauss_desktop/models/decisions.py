"""From scores to posteriors, and from posteriors and costs to decisions.

Costs are C[true, predicted].
"""

from typing import Protocol

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Ints, blocks

# Expected costs within this ratio of each other are a tie, which goes to the later class.
_TIE = 1e-10


class Scorer(Protocol):
    """A model whose log posterior is at most quadratic in x. See `Classifier`."""

    def scores(self, x: Floats) -> Floats: ...
    def quadrics(self, origin: Floats, basis: Floats) -> Floats: ...


def softmax(scores: Floats) -> Floats:
    """Posteriors from scores (N, K)."""
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def posteriors(model: Scorer, x: Floats) -> Floats:
    """Of any number of rows (N, d), block by block."""
    first = softmax(model.scores(x[:1]))
    if len(x) <= 1:
        return first
    result = np.empty((len(x), first.shape[1]), order="F")
    for rows in blocks(len(x), x.shape[1] + first.shape[1]):
        result[rows] = softmax(model.scores(x[rows]))
    return result


def log_softmax(scores: Floats) -> Floats:
    lowered = scores - scores.max(1, keepdims=True)
    return np.asarray(lowered - np.log(np.exp(lowered).sum(1, keepdims=True)))


def equal_costs(classes: int) -> Floats:
    return 1 - np.eye(classes)


def decide(posteriors: Floats, costs: Floats) -> Ints:
    """The class of least expected cost for each row of `posteriors` (N, K)."""
    regret = (costs - costs.min(1, keepdims=True)).T @ posteriors.T
    best = regret <= regret.min(0) * (1 + _TIE)
    return np.asarray((best * np.arange(len(costs), dtype=np.int16)[:, None]).max(0))


def threshold(costs: Floats) -> float:
    """With two classes, the posterior of the second above which it is chosen."""
    false_alarm = costs[0, 1] - costs[0, 0]
    miss = costs[1, 0] - costs[1, 1]
    return float(false_alarm / (false_alarm + miss))


def pair_handicap(costs: Floats, i: int, j: int) -> float | None:
    """Class j beats class i where their log-odds plus this is positive.

    None if the other classes' posteriors bear on that choice too.
    """
    saving = costs[:, i] - costs[:, j]
    alone = np.count_nonzero(saving) == 2 and saving[j] > 0 > saving[i]
    return float(np.log(saving[j] / -saving[i])) if alone else None


def costs_for(cut: float) -> Floats:
    """Two-class costs whose threshold is `cut`, the smaller of them being 1."""
    return np.asarray(np.array([[0, cut], [1 - cut, 0]]) / min(cut, 1 - cut))


def confusion(true: Ints, predicted: Ints, classes: int) -> Ints:
    """Counts [true, predicted]."""
    cells = true.astype(np.intp) * classes + predicted
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def mean_cost(counts: Ints, costs: Floats, priors: Floats | None = None) -> float:
    """Cost per case, with the classes in the proportions of `priors` if they are given."""
    sizes = counts.sum(1)
    weights = sizes if priors is None else priors * (sizes > 0)
    return float(weights @ ((counts * costs).sum(1) / np.maximum(sizes, 1)) / weights.sum())


def two_class_line(model: Scorer, d: int) -> tuple[Floats, float]:
    """w and b of a model whose log-odds for the second class are wᵀx + b."""
    first, second = model.quadrics(np.zeros(d), np.eye(d))
    odds = second - first
    return 2 * odds[-1, :-1] + 0.0, float(odds[-1, -1]) + 0.0  # Adding zero turns −0 into 0.
