"""Folds, and the figures that judge held-out predictions."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gauss_desktop.models.decisions import confusion, decide, log_softmax
from gauss_desktop.numerics.arrays import Floats, Ints


class MeanAndError(NamedTuple):
    value: float
    error: float  # Its standard error.


@dataclass(frozen=True, slots=True, eq=False)
class Evaluation:
    """Error, cost and log-loss are per case, at the deployment priors if there are any."""

    labels: Ints
    log_posteriors: Floats
    predicted: Ints
    counts: Ints  # [true, predicted]
    error: MeanAndError
    cost: MeanAndError
    log_loss: MeanAndError


def stratified_folds(labels: Ints, folds: int, seed: int) -> Ints:
    """Each row's fold: every class is shuffled and dealt out, so each fold has its share of it."""
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    dealt = np.empty(len(labels), np.intp)
    dealt[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(len(labels)) % folds
    return dealt


def average(losses: Floats, labels: Ints, priors: Floats | None = None) -> MeanAndError:
    """The mean loss. With priors, each class's own mean counts for its prior."""
    if not np.isfinite(losses).all():
        return MeanAndError(np.inf, np.inf)
    if priors is None:
        labels = np.zeros_like(labels)
        priors = np.ones(1)
    sizes = np.bincount(labels, minlength=len(priors))
    weights = priors * (sizes > 0) / (priors @ (sizes > 0))
    means = np.bincount(labels, losses, len(priors)) / np.maximum(sizes, 1)
    squares = np.bincount(labels, (losses - means[labels]) ** 2, len(priors))
    variance = weights**2 @ (squares / np.maximum(sizes * (sizes - 1.0), 1))
    mean = float(weights @ means)
    error = float(np.sqrt(variance))
    rounding = 1e-12 * abs(mean)  # Losses that are all alike in each class leave no more.
    return MeanAndError(mean, error if error > rounding else 0.0)


def root_mean_square(residuals: Floats) -> MeanAndError:
    """The RMSE, with its standard error by the delta method."""
    squares = average(residuals**2, np.zeros(len(residuals), np.intp))
    root = squares.value**0.5
    return MeanAndError(root, squares.error / (2 * root) if root else 0.0)


def judge(scores: Floats, labels: Ints, costs: Floats, priors: Floats | None = None) -> Evaluation:
    """Decide from scores (N, K), and compare with the true labels."""
    logs = log_softmax(scores)
    predicted = decide(np.exp(logs), costs)
    losses = (
        (predicted != labels).astype(float),
        costs[labels, predicted],
        -logs[np.arange(len(labels)), labels],
    )
    error, cost, log_loss = (average(np.asarray(loss), labels, priors) for loss in losses)
    counts = confusion(labels, predicted, len(costs))
    return Evaluation(labels, logs, predicted, counts, error, cost, log_loss)


def calibration(
    evaluation: Evaluation, k: int, priors: tuple[float, ...] | None = None, bins: int = 10
) -> tuple[Floats, Floats, Ints]:
    """For each bin with cases: the mean posterior of class k, its true share, and the count."""
    chances = np.exp(evaluation.log_posteriors[:, k])
    weights = np.ones(len(chances))
    if priors is not None:
        weights = (np.array(priors) / np.maximum(evaluation.counts.sum(1), 1))[evaluation.labels]
    places = np.minimum((chances * bins).astype(int), bins - 1)
    sizes = np.bincount(places)
    total, given, seen = (
        np.bincount(places, weights * v)[sizes > 0] for v in (1, chances, evaluation.labels == k)
    )
    return given / total, seen / total, sizes[sizes > 0]


def chi_squared_quantiles(df: int, size: int) -> Floats:
    """Where the order statistics of a χ² sample of this size are expected, in rising order."""
    from scipy.special import chdtri

    return np.asarray(chdtri(df, 1 - (np.arange(size) + 0.5) / size))
