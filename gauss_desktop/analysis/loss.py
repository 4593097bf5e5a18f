"""The expected loss of each prediction, when y is a mixture of Gaussians."""

import numpy as np

from gauss_desktop.models.conditional import Conditional
from gauss_desktop.models.cuts import normal_cdf
from gauss_desktop.numerics.arrays import Floats


def squared_loss(y: Conditional, predictions: Floats) -> Floats:
    """E (Y − a)², which is least at the mean."""
    return np.asarray(((predictions[:, None] - y.means) ** 2 + y.sds**2) @ y.weights)


def absolute_loss(y: Conditional, predictions: Floats) -> Floats:
    """E |Y − a|, which is least at the median."""
    z = (predictions[:, None] - y.means) / y.sds
    below = normal_cdf(z.ravel()).reshape(z.shape)
    folded = z * (2 * below - 1) + np.sqrt(2 / np.pi) * np.exp(-z * z / 2)
    return np.asarray(folded @ (y.weights * y.sds))
