"""The ROC curve of any score."""

from dataclasses import dataclass

import numpy as np

from gauss_desktop.analysis.metrics import Evaluation
from gauss_desktop.analysis.screening import Z_95, Interval
from gauss_desktop.numerics.arrays import Floats, Ints, Mask

_MAX_LOG_ODDS = 30  # Beyond this, a threshold cannot be told from 0 or 1.


@dataclass(frozen=True, slots=True, eq=False)
class Roc:
    """Calling positive all that score at least `cuts`[i] gives the rates at i. Cuts fall from ∞."""

    cuts: Floats
    false_rate: Floats
    true_rate: Floats
    area: float
    area_interval: Interval | None  # None unless there are two cases of each kind.
    prevalence: float  # The share of the cases that are positive.
    travel: Floats  # The sum of the two rates, which only grows.
    hull: Ints  # The corners of the convex hull: the only places where a cost can be least.

    def at(self, cuts: Floats) -> tuple[Floats, Floats]:
        places = len(self.cuts) - 1 - np.searchsorted(self.cuts[::-1], cuts)
        return self.false_rate[places], self.true_rate[places]

    def threshold(self, i: int) -> float:
        """For cuts that are log-odds: a posterior midway between the cut at i and the next."""
        upper = self.cuts[i]
        lower = self.cuts[i + 1] if i + 1 < len(self.cuts) else upper - 2
        middle = lower + 1 if i == 0 else (upper + lower) / 2
        return float(1 / (1 + np.exp(-np.clip(middle, -_MAX_LOG_ODDS, _MAX_LOG_ODDS))))

    def rates_at(self, threshold: float) -> Floats:
        """The false and true positive rates at a threshold on the posterior."""
        return np.array(self.at(np.log([threshold / (1 - threshold)])))[:, 0]

    def threshold_for_sensitivity(self, least: float) -> float | None:
        """The most specific threshold with at least this sensitivity, if a float can hold one."""
        least -= 1e-12
        first = np.searchsorted(self.true_rate, least)
        last = np.searchsorted(self.false_rate, self.false_rate[first], "right") - 1
        found = self.threshold(int(last))
        return found if self.rates_at(found)[1] >= least else None

    def threshold_for_specificity(self, least: float) -> float | None:
        """The most sensitive threshold with at least this specificity, if a float can hold one."""
        most = 1 - least + 1e-12
        last = np.searchsorted(self.false_rate, most, "right") - 1
        found = self.threshold(int(np.searchsorted(self.true_rate, self.true_rate[last])))
        return found if self.rates_at(found)[0] <= most else None


def log_odds(scores: Floats, k: int) -> Floats:
    """The log-odds of class k against all the others, from scores (N, K)."""
    return np.asarray(scores[:, k] - np.logaddexp.reduce(np.delete(scores, k, axis=1), axis=1))


def roc(scores: Floats, positive: Mask) -> Roc:
    """Needs cases of both kinds. Tied scores make one sloping step."""
    cuts = np.unique(scores)[::-1]
    false_rate, true_rate = (
        np.append(0, (len(part) - np.searchsorted(np.sort(part), cuts)) / len(part))
        for part in (scores[~positive], scores[positive])
    )
    area = float(np.trapezoid(true_rate, false_rate))
    positives = int(positive.sum())
    return Roc(
        cuts=np.append(np.inf, cuts),
        false_rate=false_rate,
        true_rate=true_rate,
        area=area,
        area_interval=_delong(false_rate, true_rate, area, len(scores) - positives, positives),
        prevalence=positives / len(scores),
        travel=false_rate + true_rate,
        hull=_hull(false_rate, true_rate),
    )


def held_out_roc(evaluation: Evaluation, k: int) -> Roc:
    """The curve of class k against the rest."""
    odds = log_odds(evaluation.log_posteriors, k).clip(-1e300, 1e300)
    return roc(odds, evaluation.labels == k)


def _delong(
    false_rate: Floats, true_rate: Floats, area: float, negatives: int, positives: int
) -> Interval | None:
    """DeLong's interval for the area, from the share of the other kind that each case outranks.

    The cases that make one step of the curve all have the same share.
    """
    if min(negatives, positives) < 2:
        return None
    of_positives = 1 - (false_rate[1:] + false_rate[:-1]) / 2
    of_negatives = (true_rate[1:] + true_rate[:-1]) / 2
    variance = np.diff(true_rate) @ (of_positives - area) ** 2 / (positives - 1)
    variance += np.diff(false_rate) @ (of_negatives - area) ** 2 / (negatives - 1)
    reach = Z_95 * float(np.sqrt(variance))
    return Interval(area, max(area - reach, 0.0), min(area + reach, 1.0))


def _hull(x: Floats, y: Floats) -> Ints:
    kept = np.arange(len(x))
    while len(kept) > 2:
        across = np.diff(x[kept])
        up = np.diff(y[kept])
        convex = up[:-1] * across[1:] > up[1:] * across[:-1]
        if convex.all():
            break
        kept = kept[np.r_[True, convex, True]]
    return kept
