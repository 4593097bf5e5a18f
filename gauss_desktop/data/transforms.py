"""The functions that can be applied to a column of numbers."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Transform:
    """The natural logarithm, the square root, or raising to `power`."""

    function: Literal["log", "sqrt", "power"]
    power: float = 1.0

    def __post_init__(self) -> None:
        if not math.isfinite(self.power) or self.power == 0:
            raise ValueError("a power must be a finite number other than zero")

    def name(self, column: str) -> str:
        if self.function == "power":
            return f"{column}^{repr(float(self.power)).removesuffix('.0')}"
        return f"{self.function}({column})"

    @np.errstate(all="ignore")
    def apply(self, values: Floats) -> Floats:
        """The function's values, with NaN outside its domain and for a missing value."""
        if self.function == "log":
            return bounded(np.log(values))
        if self.function == "sqrt":
            return np.sqrt(values)
        return bounded(values**self.power)

    @np.errstate(all="ignore")
    def invert(self, results: Floats, like: Floats) -> Floats:
        """Values that give `results`, or NaN. Of two roots, the one with the sign of `like`."""
        if self.function == "log":
            values = np.exp(results)
        elif self.function == "sqrt":
            values = np.where(results < 0, np.nan, results**2)
        else:
            size = np.abs(results) ** (1 / self.power)
            if self.power % 2 == 1:
                values = np.copysign(size, results)
            else:
                negative = (like < 0) & (self.power % 2 == 0)
                values = np.where(results < 0, np.nan, np.where(negative, -size, size))
        values = np.where(np.isnan(self.apply(values)), np.nan, bounded(values))
        return np.where(self.apply(like) == results, like, values)


LOG = Transform("log")
SQRT = Transform("sqrt")


def power(exponent: float) -> Transform:
    """Refuses zero, which would make a constant."""
    if not math.isfinite(exponent) or exponent == 0:
        raise Refusal("A power must be a finite number other than zero.")
    return Transform("power", float(exponent))


def bounded(values: Floats) -> Floats:
    """`values`, with NaN for those that are too large to be fitted."""
    return np.where(np.abs(values) <= MAX_MAGNITUDE, values, np.nan)
