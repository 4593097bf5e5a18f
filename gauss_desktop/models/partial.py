"""Scoring rows that lack some features, by each class's marginal on the rest."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.models.gaussian_classifier import DiagonalClassifier, GaussianClassifier
from gauss_desktop.models.solving import solve
from gauss_desktop.numerics.arrays import Floats, Ints, Mask, blocks, rows_by_group
from gauss_desktop.progress import steps


def marginal_scores(model: GaussianClassifier, x: Floats) -> Floats:
    """Scores (N, K) of rows in which NaN is a gap. A row with nothing measured gets NaN."""
    measured = ~np.isnan(x) & model.used
    sizes = measured.sum(1)
    complete = sizes == model.used.sum()
    scores = np.full((len(x), len(model.constants)), np.nan)
    scores[complete] = model.scores(np.where(measured[complete], x[complete], 0))
    partial = ~complete & (sizes > 0)
    if isinstance(model, DiagonalClassifier):
        scores[partial] = _independent(model, x[partial])
    elif partial.any():
        scores[partial] = _by_pattern(model, x[partial], measured[partial])
    return scores


def _independent(model: DiagonalClassifier, x: Floats) -> Floats:
    scores = np.tile(np.log(model.mixture.priors), (len(x), 1))
    for rows in blocks(len(x), model.mixture.means.size, least=1):
        scores[rows] += model.evidence(x[rows]).sum(2)
    return scores


def _by_pattern(model: GaussianClassifier, x: Floats, measured: Mask) -> Floats:
    scores = np.full((len(x), len(model.constants)), np.nan)
    for rows, columns, marginal in marginals(model, measured):
        scores[rows] = marginal.scores(x[rows][:, columns])
    return scores


def marginals(
    model: GaussianClassifier, measured: Mask
) -> Iterator[tuple[Ints, Mask, GaussianClassifier]]:
    """The rows that have the same features measured, those features, and the model of them."""
    packed = np.ascontiguousarray(np.packbits(measured, axis=1))
    patterns = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), return_inverse=True)[1]
    for rows in steps(rows_by_group(patterns)):
        columns = measured[rows[0]]
        marginal = solve(model.mixture.marginal(columns))
        if isinstance(marginal, GaussianClassifier):
            yield rows, columns, marginal
