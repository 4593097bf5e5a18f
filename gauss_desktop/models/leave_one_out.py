"""Leave-one-out for Gaussian classifiers, by Sherman and Morrison's rank-one update."""

import numpy as np

from gauss_desktop.models.categories import CountTable, nearest_levels
from gauss_desktop.models.gaussian_classifier import DiagonalClassifier, GaussianClassifier
from gauss_desktop.numerics.arrays import Floats, Ints, Mask, blocks
from gauss_desktop.numerics.column_moments import ColumnMoments

# The least share of the spread, in any direction, that must remain without the row.
MIN_REMAINING = 1e-4


def gaussian_scores(
    model: GaussianClassifier, unbiased: bool, counted: bool, x: Floats, labels: Ints
) -> tuple[Floats, Mask]:
    """Each row's scores (N, K) without that row, and the rows for which they have lost digits.

    `model` is the unregularised LDA or QDA of all the rows; `counted` if its priors are the counts.
    """
    sizes = np.bincount(labels)
    structure = model.mixture.structure
    lost = 1 if unbiased else 0
    scores = np.zeros((len(x), len(sizes)), order="F")
    if structure != "pooled":  # The other classes are as they were.
        for block in blocks(*x.shape):
            scores[block] = model.constants - model.distances(x[block]) ** 2 / 2
    risky = np.zeros(len(x), bool)
    for k, size in enumerate(sizes.tolist()):
        rows = np.flatnonzero(labels == k)
        stretch = size / (size - 1)
        divisor = len(x) - lost * len(sizes) if structure == "pooled" else size - lost
        if divisor <= 1:
            risky[rows] = True
            continue
        shrink = (divisor - 1) / divisor
        u = model.whiten(k, x[rows])
        lengths = (u**2).sum(1, keepdims=True)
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


def naive_scores(
    model: DiagonalClassifier, columns: ColumnMoments, unbiased: bool, x: Floats, labels: Ints
) -> tuple[Floats, Mask]:
    """log p(x | k) (N, K) of the Gaussian features without each row, up to a constant of its own.

    `columns` are the moments behind the unregularised `model`. NaN in `x` is a gap. Also returns
    the rows for which the result has lost digits.
    """
    gaussian = model.gaussian
    lost = 1 if unbiased else 0
    scores = np.empty((len(x), len(model.constants)))
    risky = np.zeros(len(x), bool)
    for rows in blocks(len(x), x.shape[1] + len(model.constants), least=64):
        own = labels[rows]
        sizes = columns.sizes[own][:, gaussian]
        squares = columns.squares[own][:, gaussian]
        gaps = (x[rows] - columns.means[own])[:, gaussian]
        stretch = sizes / np.maximum(sizes - 1, 1)
        remaining = 1 - stretch * gaps**2 / squares
        risky[rows] = (remaining < MIN_REMAINING).any(1)
        spreads = np.maximum(remaining, MIN_REMAINING) * squares / np.maximum(sizes - 1 - lost, 1)
        variances = squares / np.maximum(sizes - lost, 1)
        # What leaving the row out does to its own class's density. The others are as they were.
        change = np.log(variances / spreads) + gaps**2 * (1 / variances - stretch**2 / spreads)
        scores[rows] = _log_likelihoods(model, x[rows])
        scores[rows][np.arange(len(own)), own] += np.nansum(change, axis=1) / 2
    return scores, risky


def _log_likelihoods(model: DiagonalClassifier, x: Floats) -> Floats:
    """log p(x | k) (N, K) of the Gaussian features, up to a constant for each row."""
    gaussian = model.gaussian
    lacking = (np.isnan(x) & gaussian).any(1)
    scores = DiagonalClassifier.scores(model, np.nan_to_num(x)) - np.log(model.mixture.priors)
    partial = np.flatnonzero(lacking)
    for rows in blocks(len(partial), model.mixture.means.size, least=1):
        scores[partial[rows]] = model.evidence(x[partial[rows]]).sum(2, where=gaussian)
    return scores


@np.errstate(divide="ignore")
def table_scores(table: CountTable, alpha: float, x: Floats, labels: Ints) -> tuple[Floats, Mask]:
    """log P(level | k) (N, K) without each row, and the rows between levels, which need a refit."""
    assert table.counts is not None
    scores = table.log_probabilities(x)
    dummies = x[:, table.dummies]
    levels = nearest_levels(dummies)
    rows = np.flatnonzero(levels >= 0)
    others = np.maximum(table.counts - 1, 0) + alpha
    totals = table.counts.sum(1, keepdims=True) - 1 + alpha * table.possible.sum()
    logs = np.log(others / np.where(totals > 0, totals, 1))
    scores[rows, labels[rows]] = logs[labels[rows], levels[rows]]
    return scores, np.asarray((dummies * (1 - dummies) > 0).any(1))
