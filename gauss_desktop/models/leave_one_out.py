"""Leave-one-out in closed form, by Sherman and Morrison's rank-one update.

Each function also returns the rows for which the update would lose digits, to be refitted.
"""

import numpy as np

from gauss_desktop.models.classifier import Classifier
from gauss_desktop.models.mixture import Structure
from gauss_desktop.models.regression import Regression
from gauss_desktop.numerics.arrays import Floats, Ints, Mask

# The least share of the spread, in any direction, that must remain without the row.
_SAFE = 1e-4


def classifier_scores(
    model: Classifier, structure: Structure, unbiased: bool, counted: bool, x: Floats, labels: Ints
) -> tuple[Floats, Mask]:
    """`model` is the unregularised fit of all the rows; `counted` if its priors are the counts."""
    sizes = np.bincount(labels)
    means = model.mixture.means
    scores = model.constants - model.distances(x) ** 2 / 2
    risky = np.zeros(len(x), bool)
    for k, (size, whitening) in enumerate(zip(sizes.tolist(), model.whiteners, strict=True)):
        rows = labels == k
        stretch = size / (size - 1)
        divisor = len(x) - unbiased * len(sizes) if structure == "pooled" else size - unbiased
        if divisor <= 1:
            risky |= rows
            continue
        shrink = (divisor - 1) / divisor
        u = (x[rows] - means[k]) @ whitening.T
        # Independent features are each a problem of their own.
        lengths = u**2 if structure == "diagonal" else (u**2).sum(1, keepdims=True)
        kept = 1 - stretch * lengths / divisor
        risky[rows] = (kept < _SAFE).any(1)
        kept = np.maximum(kept, _SAFE)
        own = model.constants[k] - shrink * stretch**2 * (lengths / kept).sum(1) / 2
        if structure == "pooled":
            gaps = (means[k] - means) @ whitening.T
            along = lengths + u @ gaps.T
            squares = 2 * along - lengths + (gaps**2).sum(1) + stretch * along**2 / (divisor * kept)
            scores[rows] = model.constants - shrink * squares / 2
        else:
            own -= (np.log(kept).sum(1) - len(whitening) * np.log(shrink)) / 2
        scores[rows, k] = own - counted * np.log(stretch)
    return scores, risky


def regression_residuals(fit: Regression, values: Floats) -> tuple[Floats, Mask]:
    kept = 1 - fit.leverage(values[:, :-1])
    return (values[:, -1] - fit.predict(values[:, :-1])) / np.maximum(kept, _SAFE), kept < _SAFE
