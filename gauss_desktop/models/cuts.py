"""A classifier on one axis: where its decision changes, and exactly how often it errs."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from gauss_desktop.models.decisions import Scorer, decide, log_odds_offset, softmax
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats, Ints


def roots(a: float, half_b: float, c: float) -> list[float]:
    """The real roots of a t² + 2 half_b t + c, without cancellation."""
    if (square := half_b * half_b - a * c) < 0:
        return []
    q = -half_b - math.copysign(math.sqrt(square), half_b)
    return sorted({top / bottom for top, bottom in ((q, a), (c, q)) if bottom})


def normal_cdf(z: Floats) -> Floats:
    return np.reshape([math.erfc(-value / math.sqrt(2)) / 2 for value in z.flat], z.shape)


@dataclass(frozen=True, slots=True, eq=False)
class Regions:
    """`choices`[i] is decided between `cuts`[i − 1] and `cuts`[i]."""

    cuts: Floats
    choices: Ints

    def errors(self, mixture: Mixture) -> Floats:
        """For each class, the probability that a case belongs to it and is put elsewhere."""
        edges = np.concatenate([[-np.inf], self.cuts, [np.inf]])
        z = (edges - mixture.means) / np.sqrt(mixture.variances)
        # Measured from the nearer tail, so that tiny probabilities keep their digits.
        masses = np.where(z[:, :-1] > 0, -np.diff(normal_cdf(-z)), np.diff(normal_cdf(z)))
        elsewhere = self.choices != np.arange(len(z))[:, None]
        return np.asarray(mixture.priors * (masses * elsewhere).sum(1))


def regions(model: Scorer, costs: Floats, mixture: Mixture) -> Regions:
    """The `mixture` says where the classes lie, which is where cuts are looked for."""
    centre = mixture.mean
    scale = math.sqrt(mixture.within[0, 0])
    quadrics = model.quadrics(centre, np.array([[scale]]))

    def choose(t: Floats) -> Ints:
        return decide(softmax(model.scores(centre + scale * t[:, None])), costs)

    found: list[float] = []
    closed_form = True
    for i, j in combinations(range(len(costs)), 2):
        if (offset := log_odds_offset(costs, i, j)) is not None:
            (a, half_b), (_, c) = (quadrics[j] - quadrics[i]).tolist()
            found += roots(a, half_b, c + offset)
        else:
            closed_form = False
    if not closed_form:
        sd = np.sqrt(mixture.variances)
        grid = np.sort((mixture.means - centre + sd * np.linspace(-9, 9, 145)).ravel() / scale)
        chosen = choose(grid)
        changes = np.flatnonzero(np.diff(chosen))
        low = grid[changes]
        high = grid[changes + 1]
        for _ in range(6 if len(changes) else 0):
            tries = np.linspace(low, high, 33)
            same = (choose(tries.ravel()).reshape(tries.shape) == chosen[changes]).cumprod(0).sum(0)
            each = np.arange(len(changes))
            low = tries[same - 1, each]
            high = tries[same, each]
        found += high.tolist()
    # A root this far out comes from rounding in two variances that are equal.
    places = np.unique([t for t in found if abs(t) < 1e12])
    ends = np.concatenate(
        [places[:1] - 1 - np.abs(places[:1]), places, places[-1:] + 1 + np.abs(places[-1:])]
    )
    choices = choose((ends[1:] + ends[:-1]) / 2 if len(places) else np.zeros(1))
    real = np.flatnonzero(np.diff(choices))
    return Regions(centre + scale * places[real], choices[np.append(0, real + 1)])
