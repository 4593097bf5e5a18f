"""How like its likeliest class a row is: the share of that class which lies further out."""

import numpy as np

from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.numerics.arrays import Floats, blocks
from gauss_desktop.progress import steps

ATYPICAL = 0.001  # A row with less is flagged as like no class.


def typicality(classifier: GaussianClassifier, x: Floats) -> Floats:
    """The χ² tail of each row's squared Mahalanobis distance from its likeliest class."""
    from scipy.special import chdtrc

    squares = np.empty(len(x))
    for block in steps(list(blocks(*x.shape))):
        rows = x[block]
        likeliest = classifier.scores(rows).argmax(1)
        for k in np.unique(likeliest).tolist():
            own = likeliest == k
            squares[block][own] = (classifier.whiten(k, rows[own]) ** 2).sum(1)
    df = int(classifier.used.sum())
    return np.asarray(chdtrc(df, squares)) if df else np.ones(len(x))
