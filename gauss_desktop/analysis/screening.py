"""How well a rule finds one class among the others: its rates, with 95% intervals."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Ints

Z_95 = 1.959963984540054


class Interval(NamedTuple):
    """An estimate with its 95% confidence limits."""

    value: float
    low: float
    high: float


@dataclass(frozen=True, slots=True)
class Rates:
    """A rate is None if there is no case to measure it on.

    The predictive values are those of a population with this `prevalence` of the class.
    """

    sensitivity: Interval | None
    specificity: Interval | None
    ppv: float | None
    npv: float | None
    prevalence: float


def proportion(part: float, whole: float) -> Interval | None:
    """A share of cases, with Wilson's score interval."""
    if not whole:
        return None
    share = part / whole
    extra = Z_95**2 / whole
    centre = (share + extra / 2) / (1 + extra)
    reach = math.sqrt(extra * (share * (1 - share) + extra / 4)) / (1 + extra)
    low = centre - reach if share > 0 else 0.0
    high = centre + reach if share < 1 else 1.0
    return Interval(share, low, high)


def rates(counts: Ints, k: int, priors: Floats | None = None) -> Rates:
    """The rates of class k against the rest, from counts [true, predicted].

    With `priors`, each class weighs its prior. An interval among several reweighted classes is
    on their effective number of cases (Kish).
    """
    sizes = counts.sum(1)
    weights = np.ones(len(sizes)) if priors is None else priors / np.maximum(sizes, 1)
    others = np.arange(len(sizes)) != k
    called = weights * counts[:, k]
    cleared = weights * (sizes - counts[:, k])
    negatives = float((weights * sizes)[others].sum())
    specificity = None
    if negatives:
        effective = negatives**2 / float((weights**2 * sizes)[others].sum())
        specificity = proportion(float(cleared[others].sum()) / negatives * effective, effective)
    both = bool(negatives and sizes[k])
    shares = sizes if priors is None else priors
    return Rates(
        sensitivity=proportion(int(counts[k, k]), int(sizes[k])),
        specificity=specificity,
        ppv=_share(called[k], called.sum()) if both else None,
        npv=_share(cleared[others].sum(), cleared.sum()) if both else None,
        prevalence=float(shares[k] / shares.sum()),
    )


def _share(part: float, whole: float) -> float | None:
    return float(part / whole) if whole else None
