"""From scores to posteriors, and from posteriors and costs to decisions.

Costs are C[true, predicted].
"""

from typing import Protocol, TypeAlias

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Ints, Mask

Costs: TypeAlias = tuple[tuple[float, ...], ...] | None  # As settings hold them; None if equal.

# Expected costs within this ratio of each other are a tie, which goes to the later class.
_TIE = 1e-10


class Scorer(Protocol):
    """A classifier whose log posterior is at most quadratic in x."""

    def scores(self, x: Floats) -> Floats:
        """Log posteriors (N, K) of the rows (N, d), each up to a constant of its own."""

    def quadrics(self, origin: Floats, basis: Floats) -> Floats:
        """Symmetric Q (K, m+1, m+1): at origin + basis @ s, class k scores (s, 1)ᵀ Qₖ (s, 1)."""


@np.errstate(invalid="ignore")
def softmax(scores: Floats) -> Floats:
    """Posteriors from scores (N, K). A row that is impossible under every class has NaN."""
    odds = np.exp(scores - scores.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True))


def log_softmax(scores: Floats) -> Floats:
    lowered = scores - scores.max(1, keepdims=True)
    return np.asarray(lowered - np.log(np.exp(lowered).sum(1, keepdims=True)))


def with_priors(scores: Floats, old: Floats, new: Floats | Ints) -> Floats:
    """The scores (N, K) of the same classes under new weights for the priors."""
    return np.asarray(scores + np.log(new / old))


def equal_costs(classes: int) -> Floats:
    return 1 - np.eye(classes)


def costs_among(costs: Costs, classes: Ints) -> Floats:
    """The part of a cost matrix that is between these classes. None means equal costs."""
    if costs is None:
        return equal_costs(len(classes))
    return np.asarray(np.array(costs, float)[np.ix_(classes, classes)])


def decide(posteriors: Floats, costs: Floats) -> Ints:
    """The class of least expected cost for each row of `posteriors` (N, K)."""
    regret = (costs - costs.min(1, keepdims=True)).T @ posteriors.T
    best = regret <= regret.min(0) * (1 + _TIE)
    return np.asarray((best * np.arange(len(best), dtype=np.int16)[:, None]).max(0))


def rejected(posteriors: Floats, costs: Floats, reject: float | None) -> Mask:
    """The rows in which no answer, at the cost `reject`, is cheaper than every class."""
    if reject is None:
        return np.zeros(len(posteriors), bool)
    return np.asarray((posteriors @ costs).min(1) > reject * (1 + _TIE))


def with_reject(costs: Floats, reject: float | None) -> Floats:
    """The costs of every action: the classes, and then no answer if that is allowed."""
    if reject is None:
        return costs
    return np.column_stack([costs, np.full(len(costs), reject)])


def threshold(costs: Floats) -> float:
    """With two classes, the posterior of the second above which it is chosen."""
    false_alarm = costs[0, 1] - costs[0, 0]
    miss = costs[1, 0] - costs[1, 1]
    return float(false_alarm / (false_alarm + miss))


def log_odds_offset(costs: Floats, i: int, j: int) -> float | None:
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
