"""How a classifier does when it may give no answer."""

from dataclasses import dataclass

import numpy as np

from gauss_desktop.analysis.metrics import Evaluation, MeanAndError, average
from gauss_desktop.models.decisions import Costs, costs_among, rejected


@dataclass(frozen=True, slots=True)
class Rejection:
    """The `share` of rows without an answer, the `error` among the rest, and the cost per case."""

    rows: int
    share: MeanAndError
    error: float | None  # None if no row has an answer.
    cost: MeanAndError


def rejection(
    found: Evaluation,
    costs: Costs,
    reject: float,
    priors: tuple[float, ...] | None,
    classes: tuple[int, ...],
) -> Rejection:
    """`found` was judged at these costs and priors, on just `classes` among theirs."""
    among = np.array(classes)
    matrix = costs_among(costs, among)
    weights = None if priors is None else np.array(priors)[among]
    labels = found.labels
    unanswered = rejected(np.exp(found.log_posteriors), matrix, reject)
    share = average(unanswered.astype(float), labels, weights)
    error = None
    if not unanswered.all():
        wrong = (found.predicted != labels) & ~unanswered
        error = average(wrong.astype(float), labels, weights).value / (1 - share.value)
    paid = np.where(unanswered, reject, matrix[labels, found.predicted])
    return Rejection(int(unanswered.sum()), share, error, average(paid, labels, weights))
