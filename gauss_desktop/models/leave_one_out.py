"""Leave-one-out for Gaussian classifiers, by Sherman and Morrison's rank-one update."""

import numpy as np

from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.numerics.arrays import Floats, Ints, Mask

# The least share of the spread, in any direction, that must remain without the row.
MIN_REMAINING = 1e-4


def gaussian_scores(
    model: GaussianClassifier, unbiased: bool, counted: bool, x: Floats, labels: Ints
) -> tuple[Floats, Mask]:
    """Each row's scores (N, K) without that row, and the rows for which they have lost digits.

    `model` is the unregularised fit of all the rows; `counted` if its priors are the counts.
    """
    sizes = np.bincount(labels)
    structure = model.mixture.structure
    lost = 1 if unbiased else 0
    scores = model.constants - model.distances(x) ** 2 / 2
    risky = np.zeros(len(x), bool)
    for k, size in enumerate(sizes.tolist()):
        rows = labels == k
        stretch = size / (size - 1)
        divisor = len(x) - lost * len(sizes) if structure == "pooled" else size - lost
        if divisor <= 1:
            risky |= rows
            continue
        shrink = (divisor - 1) / divisor
        u = model.whiten(k, x[rows])
        # Independent features are each a problem of their own.
        lengths = u**2 if structure == "diagonal" else (u**2).sum(1, keepdims=True)
        remaining = 1 - stretch * lengths / divisor
        risky[rows] = (remaining < MIN_REMAINING).any(1)
        remaining = np.maximum(remaining, MIN_REMAINING)
        own = model.constants[k] - shrink * stretch**2 * (lengths / remaining).sum(1) / 2
        if structure == "pooled":
            gaps = -model.whiten(k, model.mixture.means)
            along = lengths + u @ gaps.T
            squares = 2 * along - lengths + (gaps**2).sum(1)
            squares += stretch * along**2 / (divisor * remaining)
            scores[rows] = model.constants - shrink * squares / 2
        else:
            own -= (np.log(remaining).sum(1) - model.used.sum() * np.log(shrink)) / 2
        scores[rows, k] = own - np.log(stretch) if counted else own
    return scores, risky
