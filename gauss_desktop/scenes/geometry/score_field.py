"""A model's scores over the pixels of a plot, and the shading and curves that follow from them."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations

import numpy as np

from gauss_desktop import progress
from gauss_desktop.models.decisions import decide, equal_costs
from gauss_desktop.numerics.arrays import Floats, Ints, Mask, blocks
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.geometry.conics import conics
from gauss_desktop.scenes.geometry.regions import Regions, monomials
from gauss_desktop.scenes.marks import Image
from gauss_desktop.scenes.theme import rgb
from gauss_desktop.scenes.viewport import Viewport

_SHADING_STEP = 4
_CONTOUR_STEP = 6
_MAX_ALL_PAIRS = 8  # Classes.
_BAND = 400_000  # Scores shaded at once, so that they stay in the processor's cache.
_SURE = 8  # Log-odds beyond which a tint no longer changes.
_SHADES = 2048  # Of two classes, from sure of one to sure of the other.


@dataclass(frozen=True, slots=True, eq=False)
class ScoreField:
    """Class k scores (x, y, 1) Qₖ (x, y, 1)ᵀ, with x and y in pixels from the plot's centre.

    Fields compare by value, so that what is drawn from one is reused until the scores change.
    """

    quadrics: Floats
    view: Viewport

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ScoreField) and self._value() == other._value()

    def __hash__(self) -> int:
        return hash(self._value())

    def _value(self) -> Hashable:
        return self.quadrics.tobytes(), self.view

    def step(self, on_screen: float) -> float:
        """The width of a cell of an image: `on_screen` pixels, or one dot of a figure."""
        return 1 / self.view.scale if self.view.exported else on_screen

    def grid(self, step: float) -> tuple[Floats, Floats]:
        """Centres of cells about `step` pixels wide that tile the plot."""
        x, y = (
            (np.arange(n := math.ceil(s / step)) + 0.5) * (s / n) - s / 2 for s in self.view.size
        )
        return x, y

    def over(self, x: Floats, y: Floats, dtype: type = np.float64) -> Floats:
        """Scores (K, rows, columns): a product of three row terms and three column terms."""
        # Any polynomial common to all classes cancels; the median leaves the least to round.
        q = self.quadrics - np.sort(self.quadrics, axis=0)[len(self.quadrics) // 2]
        q = q * min(1, 1e25 / max(np.abs(q).max(), 1))
        rows = np.empty((len(q), len(y), 3))
        rows[..., 0] = (q[:, 1, 1, None] * y + 2 * q[:, 1, 2, None]) * y + q[:, 2, 2, None]
        rows[..., 1] = 2 * (q[:, 0, 1, None] * y + q[:, 0, 2, None])
        rows[..., 2] = q[:, 0, 0, None]
        columns: Floats = np.array([np.ones(len(x)), x, x * x], dtype)
        return rows.astype(dtype) @ columns

    def at(self, points: Floats) -> Floats:
        """Scores (K, n) at points (n, 2) measured from the centre."""
        return self._coefficients @ monomials(points)

    @property
    def _coefficients(self) -> Floats:
        """The coefficients (K, 6) of the `monomials`."""
        return self.quadrics.reshape(-1, 9).take([0, 1, 4, 2, 5, 8], axis=1)

    def choices(self, x: Floats, y: Floats, costs: Floats) -> Ints:
        """The class of least expected cost (rows, columns)."""
        scores = self.over(x, y, np.float32)
        if _are_equal(costs):
            classes = np.arange(len(costs), dtype=np.int8)[:, None, None]
            return np.asarray(((scores == scores.max(0)) * classes).max(0), int)
        weights = odds(scores).reshape(len(costs), -1)
        return decide(weights.T, costs.astype(np.float32)).reshape(len(y), len(x))

    def least_costs(self, x: Floats, y: Floats, costs: Floats) -> Floats:
        """The expected cost of the best class (rows, columns)."""
        weights = odds(self.over(x, y, np.float32))
        return np.asarray(np.tensordot(costs.T, weights, 1).min(0) / weights.sum(0))

    def cost_contour(self, costs: Floats, level: float) -> Floats:
        """The path on which the best class's expected cost is `level`."""
        path, classes = self._balances(costs.T - level)
        return self._borders(costs, path, np.column_stack([classes, classes]))

    def shading(self, paper: str, tints: Sequence[str]) -> Image:
        """Each class's tint where it is sure, fading to the paper where classes compete."""
        x, y = self.grid(self.step(_SHADING_STEP))
        pixels = np.empty((len(y), len(x)), np.uint32)
        height = math.ceil(_BAND / len(x) / len(tints))
        for top in range(0, len(y), height):
            scores = self.over(x, y[top : top + height], np.float32)
            pixels[top : top + height] = _shaded(scores, paper, tints)
        return self.image(pixels, opaque=True)

    def image(self, pixels: np.ndarray, opaque: bool = False) -> Image:
        return Image(pixels, (0, 0, self.view.width, self.view.height), True, opaque)

    def boundary(self, costs: Floats) -> Floats:
        """The path between the regions of least expected cost.

        Of many classes, it starts from those whose regions come close on a grid, and goes on to
        whichever meet where their borders end. So it can miss only an island smaller than a cell.
        """
        if len(costs) <= _MAX_ALL_PAIRS:
            pairs = np.array(list(combinations(range(len(costs)), 2)))
            return self._borders(costs, *self._ties(costs, pairs))
        x, y = (np.linspace(-s / 2, s / 2, int(s / _CONTOUR_STEP) + 3) for s in self.view.size)
        regions = Regions(self.choices(x, y, costs), self.view.size)
        wanted = regions.neighbours()
        traced: set[tuple[int, int]] = set()
        parts = [paths.GAP]
        while wanted:
            traced |= wanted
            path, owners = self._ties(costs, np.array(sorted(wanted)))
            if _are_equal(costs):
                path, owners = regions.unbeaten(path, owners, self._coefficients)
            parts += [self._borders(costs, path, owners), paths.GAP]
            wanted = self._meeting_at_ends(parts[-2], costs) - traced
        return np.concatenate(parts)

    def _ties(self, costs: Floats, pairs: Ints) -> tuple[Floats, Ints]:
        """The path on which the classes of each pair (n, 2) cost the same, and each row's pair."""
        path, numbers = self._balances(costs.T[pairs[:, 1]] - costs.T[pairs[:, 0]])
        return path, pairs.take(numbers, axis=0)

    def _meeting_at_ends(self, path: Floats, costs: Floats) -> set[tuple[int, int]]:
        """The pairs among the three best classes at each end of the path that is in view."""
        gap = np.isnan(path[:, 0])
        ends = path[~gap & (np.roll(gap, 1) | np.roll(gap, -1))]
        risks = self._risks(costs)(ends[self.view.holds(ends, 0)] - self.view.size / 2)
        best = np.sort(np.argpartition(risks.T, 2)[:, :3])
        return {pair for three in best.tolist() for pair in combinations(three, 2)}

    def _risks(self, costs: Floats) -> Callable[[Floats], Floats]:
        """A function that gives values (K, n) in the order of the expected costs at points."""
        if _are_equal(costs):
            return lambda points: np.negative(scores := self.at(points), out=scores)
        return lambda points: costs.T @ odds(self.at(points))

    def _borders(self, costs: Floats, path: Floats, owners: Ints) -> Floats:
        """The parts of a path where no class is cheaper than the `owners` (n, 2) of its rows."""
        if len(costs) > len(set(owners[0])):
            risks_at = self._risks(costs)

            def is_border(points: Floats, rows: Ints) -> Mask:
                found = np.empty(len(rows), bool)
                for block in blocks(len(rows), len(costs)):
                    risks = risks_at(points[block])
                    own = risks[owners.take(rows[block], axis=0).T, np.arange(risks.shape[1])]
                    found[block] = own.min(0) <= risks.min(0)
                return found

            path = paths.where(path, is_border)
        return path + self.view.size / 2

    def contour(self, k: int, posterior: float) -> Floats:
        return self._balance(np.eye(len(self.quadrics))[k] - posterior) + self.view.size / 2

    def level(self, height: float) -> Floats:
        """Where the sum of the exponentiated scores is exp(`height`)."""
        floor = np.diag([0, 0, height])[None]
        joined = ScoreField(np.concatenate([self.quadrics, floor]), self.view)
        return joined._balance(np.append(np.ones(len(self.quadrics)), -1)) + self.view.size / 2

    def _balance(self, weights: Floats) -> Floats:
        """The path on which Σₖ weightₖ exp(scoreₖ) = 0."""
        return self._balances(weights[None])[0]

    def _balances(self, weights: Floats) -> tuple[Floats, Ints]:
        """As `_balance` for each row of weights (n, K), with the number of that along the path.

        Where only two weights count, the curve is a conic.
        """
        plus = (weights > 0).sum(1)
        minus = (weights < 0).sum(1)
        simple = np.flatnonzero(plus * minus == 1)
        two = weights[simple]
        quadrics = self.quadrics[two.argmax(1)] - self.quadrics[two.argmin(1)]
        quadrics[:, 2, 2] += np.log(two.max(1)) - np.log(-two.min(1))
        path = paths.GAP
        numbers = np.zeros(1, int)
        if len(simple):
            path, numbers = conics(quadrics, math.hypot(*self.view.size) / 2)
            numbers = simple[numbers]
        curves = [path]
        owners = [numbers]
        for i in np.flatnonzero(plus * minus > 1).tolist():
            sides = np.concatenate([np.flatnonzero(weights[i] > 0), np.flatnonzero(weights[i] < 0)])
            quadrics = self.quadrics[sides]
            quadrics[:, 2, 2] += np.log(np.abs(weights[i, sides]))
            curves.append(ScoreField(quadrics, self.view)._traced(plus[i]))
            owners.append(np.full(len(curves[-1]), i))
        return np.concatenate(curves), np.concatenate(owners)

    def _traced(self, split: int) -> Floats:
        """Where the first `split` classes weigh as much as the rest: a grid, then Newton steps."""
        import contourpy

        x, y = (np.arange(-s / 2 - 1, s / 2 + _CONTOUR_STEP, _CONTOUR_STEP) for s in self.view.size)
        scores = self.over(x, y, np.float32)
        gap = _log_sum(scores[:split]) - _log_sum(scores[split:])
        lines = contourpy.contour_generator(x, y, gap, line_type="ChunkCombinedNan").lines(0)
        if (path := lines[0][0]) is None:
            return paths.GAP
        path = np.concatenate([path, paths.GAP])
        real = np.isfinite(path[:, 0])
        points = path[real]
        for _ in range(2):
            scores = self.at(points)
            ours = _log_sum(scores[:split])
            theirs = _log_sum(scores[split:])
            shares = np.concatenate(
                [np.exp(scores[:split] - ours), -np.exp(scores[split:] - theirs)]
            )
            slopes = 2 * (self.quadrics[:, :2, :2] @ points.T + self.quadrics[:, :2, 2:])
            gradient = (shares[:, None] * slopes).sum(0)
            step = gradient * ((ours - theirs) / ((gradient**2).sum(0) + 1e-300))
            points = points - np.clip(step.T, -_CONTOUR_STEP / 2, _CONTOUR_STEP / 2)
        path[real] = points
        return path


def _are_equal(costs: Floats) -> bool:
    """Whether all mistakes cost one, so that the likeliest class is chosen."""
    return np.array_equal(costs, equal_costs(len(costs)))


def odds(scores: Floats) -> Floats:
    """exp of the scores (K, ...) less their greatest, overwriting them."""
    progress.check()
    scores -= scores.max(0)
    # The floor keeps cubes of float32 clear of subnormal numbers, which are very slow.
    return np.exp(np.maximum(scores, -25, out=scores), out=scores)


def _shaded(scores: Floats, paper: str, tints: Sequence[str]) -> np.ndarray:
    """The pixels for scores (K, rows, columns). Those of two classes are looked up."""
    if len(scores) != 2:
        return _blend_posteriors(scores, paper, tints)
    places = scores[1] - scores[0]
    places *= _SHADES / (2 * _SURE)
    places += _SHADES / 2 + 0.5
    shades = _two_class_shades(paper, *tints)
    return np.asarray(shades.take(places.clip(0, _SHADES).astype(np.intp)))


@lru_cache(16)
def _two_class_shades(paper: str, *tints: str) -> np.ndarray:
    log_odds = np.linspace(-_SURE, _SURE, _SHADES + 1)
    return _blend_posteriors(np.array([0 * log_odds, log_odds]), paper, tints)


def _blend_posteriors(scores: Floats, paper: str, tints: Sequence[str]) -> np.ndarray:
    weights = odds(scores)
    weights /= weights.sum(0)
    np.multiply(weights, weights * weights, out=weights)
    return blend(weights, paper, tints)


def blend(weights: Floats, paper: str, tints: Sequence[str]) -> np.ndarray:
    """Opaque pixels: the paper, moved towards each tint by its weight (K, rows, columns)."""
    base = np.array(rgb(paper), np.float32)
    change = np.array([rgb(tint) for tint in tints], np.float32) - base
    channels = change.T @ weights.reshape(len(weights), -1).astype(np.float32, copy=False)
    channels += base[:, None] + 0.5
    red, green, blue = channels.astype(np.int32).view(np.uint32)
    red <<= 16
    green <<= 8
    red |= green
    red |= blue
    red |= np.uint32(0xFF000000)
    return np.asarray(red.reshape(weights.shape[1:]))


def _log_sum(scores: Floats) -> Floats:
    if len(scores) == 1:
        return np.asarray(scores[0])
    return np.asarray(scores.max(0) + np.log(odds(scores.copy()).sum(0)))
