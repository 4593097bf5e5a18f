"""The arithmetic of a fitted model, in the few forms that an exported scorer has to print."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from gauss_desktop.models.categories import CountTable
from gauss_desktop.numerics.arrays import Floats, Mask


@dataclass(frozen=True, slots=True, eq=False)
class PredictionInterval:
    """The 95% interval for a new response: ŷ ± `scale` √(1 + (1 + |u|²) / `n`).

    Here u = `whitener` (x − `centre`), and the scale is Student's t times the unbiased SD.
    """

    centre: Floats
    whitener: Floats
    n: int
    scale: float

    def half_widths(self, x: Floats) -> Floats:
        squares = (((x - self.centre) @ self.whitener.T) ** 2).sum(1)
        return np.asarray(self.scale * np.sqrt(1 + (1 + squares) / self.n))


@dataclass(frozen=True, slots=True, eq=False)
class LinearPrediction:
    """ŷ = `intercept` + `coefficients` · x, with noise of standard deviation `sd`."""

    intercept: float
    coefficients: Floats
    sd: float
    used: Mask
    interval: PredictionInterval | None = None  # A ridge or an exact fit has none.

    def predict(self, x: Floats) -> Floats:
        return self.intercept + x @ self.coefficients

    @property
    def parameter_count(self) -> int:
        return int(self.used.sum()) + 2

    def formula(self) -> LinearPrediction:
        return self


@dataclass(frozen=True, slots=True, eq=False)
class LinearScores:
    """Class k scores `constants`[k] + `weights`[k] · (x − `centre`).

    The centre lets a column with a large offset keep its digits.
    """

    centre: Floats
    weights: Floats
    constants: Floats
    used: Mask

    def scores(self, x: Floats) -> Floats:
        """Log posteriors (N, K) of the rows (N, d), each up to a constant of its own."""
        return (self.weights @ (x - self.centre).T).T + self.constants

    def quadrics(self, origin: Floats, basis: Floats) -> Floats:
        """See `Scorer.quadrics`."""
        size = basis.shape[1] + 1
        quadrics = np.zeros((len(self.constants), size, size))
        quadrics[:, -1, :-1] = quadrics[:, :-1, -1] = self.weights @ basis / 2
        quadrics[:, -1, -1] = self.scores(origin[None])[0]
        return quadrics

    @property
    def parameter_count(self) -> int:
        """The number of free parameters. Only differences between the classes count."""
        return (len(self.constants) - 1) * (int(self.used.sum()) + 1)

    def formula(self) -> LinearScores:
        return self


@dataclass(frozen=True, slots=True, eq=False)
class QuadraticScores:
    """Class k scores `constants`[k] − ½ |`whiteners`[k] (x − `means`[k])|²."""

    means: Floats
    whiteners: Floats
    constants: Floats


@dataclass(frozen=True, slots=True, eq=False)
class DiagonalScores:
    """Class k scores `constants`[k] − ½ |`scales`[k] ∘ (x − `means`[k])|², plus the log of
    P(level | k) from each of the `tables`. The scales of their dummies are zero.
    """

    means: Floats
    scales: Floats
    constants: Floats
    tables: tuple[CountTable, ...] = ()


# A classifier's constants include the log priors.
ScoreFormula: TypeAlias = LinearScores | QuadraticScores | DiagonalScores
Formula: TypeAlias = LinearPrediction | ScoreFormula
