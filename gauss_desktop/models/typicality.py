"""How like its likeliest class a row is: the share of that class which lies further out."""

import numpy as np

from gauss_desktop.models.gaussian_classifier import DiagonalClassifier, GaussianClassifier
from gauss_desktop.models.partial import marginals
from gauss_desktop.numerics.arrays import Floats, Ints, blocks
from gauss_desktop.progress import steps

ATYPICAL = 0.001  # A row with less is flagged as like no class.


def typicality(model: GaussianClassifier, x: Floats, likeliest: Ints | None = None) -> Floats:
    """The χ² tail of each row's squared Mahalanobis distance from its likeliest class.

    Only measured Gaussian features count, and a row with none gets NaN. Rows with NaN for a gap
    need their `likeliest` classes to be given.
    """
    from scipy.special import chdtrc

    if likeliest is None:
        likeliest = model.scores(x).argmax(1)
    measured = ~np.isnan(x) & model.gaussian
    df = measured.sum(1)
    squares = _squares(model, x, likeliest)
    partial = np.flatnonzero((df > 0) & (df < model.gaussian.sum()))
    if len(partial) and not isinstance(model, DiagonalClassifier):
        squares[partial] = np.nan
        for places, columns, marginal in marginals(model, measured[partial]):
            rows = partial[places]
            squares[rows] = _squares(marginal, x[rows][:, columns], likeliest[rows])
    return np.where(df > 0, chdtrc(np.maximum(df, 1), squares), np.nan)


def _squares(model: GaussianClassifier, x: Floats, classes: Ints) -> Floats:
    """Each row's squared distance from the given class, with any gap at that class's mean."""
    squares = np.empty(len(x))
    for block in steps(list(blocks(*x.shape))):
        for k in np.flatnonzero(np.bincount(classes[block])).tolist():
            own = np.flatnonzero(classes[block] == k) + block.start
            rows = x[own]
            np.copyto(rows, model.mixture.means[k], where=np.isnan(rows))
            squares[own] = (model.whiten(k, rows) ** 2).sum(1)
    return squares
