"""Folds, and the figures that judge held-out predictions."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gauss_desktop.models.decisions import confusion, decide, log_softmax
from gauss_desktop.numerics.arrays import Floats, Ints, Mask


class Estimate(NamedTuple):
    value: float
    error: float  # Its standard error.


@dataclass(frozen=True, slots=True, eq=False)
class Evaluation:
    """Error, cost and log-loss are per case, at the deployment priors if there are any."""

    labels: Ints
    log_posteriors: Floats
    predicted: Ints
    counts: Ints  # [true, predicted]
    error: Estimate
    cost: Estimate
    log_loss: Estimate


def stratified_folds(labels: Ints, folds: int, seed: int) -> Ints:
    """Each row's fold: every class is shuffled and dealt out, so each fold has its share of it."""
    shuffled = np.random.default_rng(seed).permutation(len(labels))
    dealt = np.empty(len(labels), np.intp)
    dealt[shuffled[np.argsort(labels[shuffled], kind="stable")]] = np.arange(len(labels)) % folds
    return dealt


def average(losses: Floats, labels: Ints, priors: Floats | None = None) -> Estimate:
    """The mean loss. With priors, each class's own mean counts for its prior."""
    if not np.isfinite(losses).all():
        return Estimate(np.inf, np.inf)
    if priors is None:
        labels = np.zeros_like(labels)
        priors = np.ones(1)
    sizes = np.bincount(labels, minlength=len(priors))
    weights = priors * (sizes > 0) / (priors @ (sizes > 0))
    means = np.bincount(labels, losses, len(priors)) / np.maximum(sizes, 1)
    squares = np.bincount(labels, (losses - means[labels]) ** 2, len(priors))
    variance = weights**2 @ (squares / np.maximum(sizes * (sizes - 1.0), 1))
    return Estimate(float(weights @ means), float(np.sqrt(variance)))


def judge(scores: Floats, labels: Ints, costs: Floats, priors: Floats | None = None) -> Evaluation:
    logs = log_softmax(scores)
    predicted = decide(np.exp(logs), costs)
    losses = (
        (predicted != labels) * 1.0,
        costs[labels, predicted],
        -logs[np.arange(len(labels)), labels],
    )
    error, cost, log_loss = (average(np.asarray(loss), labels, priors) for loss in losses)
    counts = confusion(labels, predicted, len(costs))
    return Evaluation(labels, logs, predicted, counts, error, cost, log_loss)


def calibration(
    chances: Floats, happened: Mask, weights: Floats | None = None, bins: int = 10
) -> tuple[Floats, Floats, Ints]:
    """For each bin with cases: the mean chance given, the share that happened, and the count."""
    places = np.minimum((chances * bins).astype(int), bins - 1)
    sizes = np.bincount(places)
    weights = np.ones(len(chances)) if weights is None else weights
    total, given, seen = (
        np.bincount(places, weights * v)[sizes > 0] for v in (1, chances, happened)
    )
    return given / total, seen / total, sizes[sizes > 0]
