"""Ledoit and Wolf's choice of how far to shrink covariances towards their diagonals."""

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Ints, blocks
from gauss_desktop.numerics.factor import variances
from gauss_desktop.numerics.moments import Moments


def ledoit_wolf(x: Floats, labels: Ints, moments: Moments, pooled: bool) -> float:
    """The sampling variance of the correlations, over their distance from the identity.

    It works on standardised residuals, so is free of units. Classes with covariances of their
    own share the one amount that is best for them together.
    """
    if moments.diagonal and not (pooled and moments.has_within):  # No correlations to shrink.
        return 0.0
    groups = np.zeros_like(labels) if pooled else labels
    counts = np.maximum([moments.n] if pooled else moments.counts, 1)
    scatters = moments.within[None] if pooled else moments.scatters
    covariances = scatters / counts[:, None, None]
    spread = variances(covariances)
    precision = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 0)
    squared = (covariances * precision[:, None]) * (covariances * precision[..., None])
    fourth = np.zeros(len(counts))
    for rows in blocks(*x.shape):
        lengths = ((x[rows] - moments.means[labels[rows]]) ** 2 * precision[groups[rows]]).sum(1)
        fourth += np.bincount(groups[rows], lengths**2, len(counts))
    noise = ((fourth / counts - squared.sum((1, 2))) / counts).sum()
    distance = (squared * (1 - np.eye(x.shape[1]))).sum()
    return float(np.clip(noise / distance, 0, 1)) if distance else 0.0
