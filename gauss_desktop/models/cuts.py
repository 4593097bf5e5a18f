"""A classifier on one axis: where its decision changes, and exactly how often it errs."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from gauss_desktop.models.decisions import Scorer, decide, equal_costs, softmax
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

    def standard_edges(self, mixture: Mixture) -> Floats:
        """The ends of the regions (K, cuts + 2), in each class's standard units."""
        edges = np.concatenate([[-np.inf], self.cuts, [np.inf]])
        return np.asarray((edges - mixture.means) / np.sqrt(mixture.variances))

    def joint(self, mixture: Mixture, actions: int) -> Floats:
        """The probability of each class with each of the first `actions` choices."""
        z = self.standard_edges(mixture)
        # Measured from the nearer tail, so that tiny probabilities keep their digits.
        masses = np.where(z[:, :-1] > 0, -np.diff(normal_cdf(-z)), np.diff(normal_cdf(z)))
        taken = self.choices[:, None] == np.arange(actions)
        return np.asarray(mixture.priors[:, None] * (masses @ taken))

    def errors(self, mixture: Mixture) -> Floats:
        """For each class, the probability that a case belongs to it and is put in another."""
        classes = len(mixture.priors)
        return np.asarray((self.joint(mixture, classes) * equal_costs(classes)).sum(1))

    def cost(self, mixture: Mixture, costs: Floats) -> float:
        """The expected cost of a case."""
        return float((self.joint(mixture, costs.shape[1]) * costs).sum())


def single_cut(cut: float, mixture: Mixture) -> Regions:
    """The rule for two classes that gives each the side on which its mean lies."""
    return Regions(np.array([cut]), np.argsort(mixture.means[:, 0], kind="stable"))


def regions(model: Scorer, costs: Floats, mixture: Mixture) -> Regions:
    """The `mixture` says where the classes lie, which is where cuts are looked for.

    `costs` may have more actions than there are classes.
    """
    centre = mixture.mean
    scale = math.sqrt(mixture.within[0, 0])
    quadrics = model.quadrics(centre, np.array([[scale]]))

    def choose(t: Floats) -> Ints:
        return decide(softmax(model.scores(centre + scale * t[:, None])), costs)

    found: list[float] = []
    closed_form = True
    for i, j in combinations(range(costs.shape[1]), 2):
        saving = costs[:, i] - costs[:, j]
        gains = np.flatnonzero(saving > 0)
        losses = np.flatnonzero(saving < 0)
        if len(gains) == len(losses) == 1:
            (a, half_b), (_, c) = (quadrics[gains[0]] - quadrics[losses[0]]).tolist()
            found += roots(a, half_b, c + float(np.log(saving.max() / -saving.min())))
        elif len(gains) and len(losses):
            closed_form = False
    if not closed_form:
        sd = np.sqrt(mixture.variances)
        grid = (mixture.means - centre + sd * np.linspace(-9, 9, 145)).ravel() / scale
        # A narrow region of another action is likeliest to lie where two classes tie.
        grid = np.sort(np.append(grid, [t for t in found if grid.min() < t < grid.max()]))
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
