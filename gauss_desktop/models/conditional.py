"""Y given X = x when (X, Y) is a mixture of Gaussians: itself a mixture, perhaps of many peaks."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gauss_desktop.models.cuts import normal_cdf
from gauss_desktop.models.decisions import softmax
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats


@dataclass(frozen=True, slots=True, eq=False)
class Conditional:
    weights: Floats
    means: Floats
    sds: Floats

    @staticmethod
    def of(mixture: Mixture, x: float) -> Conditional:
        """`mixture` is on (X, Y), with positive definite covariances."""
        (xx, xy), (_, yy) = mixture.covariances.transpose(1, 2, 0)
        gap = x - mixture.means[:, 0]
        weights = softmax((np.log(mixture.priors) - (np.log(xx) + gap**2 / xx) / 2)[None])[0]
        return Conditional(weights, mixture.means[:, 1] + xy / xx * gap, np.sqrt(yy - xy / xx * xy))

    def density(self, y: Floats) -> Floats:
        z = (y[:, None] - self.means) / self.sds
        return np.asarray(np.exp(-z * z / 2) @ (self.weights / self.sds) / np.sqrt(2 * np.pi))

    @property
    def mean(self) -> float:
        return float(self.weights @ self.means)

    @property
    def median(self) -> float:
        low = float(self.means.min())
        high = float(self.means.max())
        for _ in range(45):
            middle = (low + high) / 2
            below = self.weights @ normal_cdf((middle - self.means) / self.sds)
            low, high = (middle, high) if below < 0.5 else (low, middle)
        return low

    @property
    def mode(self) -> float:
        places = np.sort((self.means + np.linspace(-2, 2, 65)[:, None] * self.sds).ravel())
        for _ in range(5):
            best = int(self.density(places).argmax())
            places = np.linspace(
                places[max(best - 3, 0)], places[min(best + 3, len(places) - 1)], 129
            )
        return float(places[64])
