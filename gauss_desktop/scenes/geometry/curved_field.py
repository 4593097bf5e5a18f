"""A model's scores over raw axes when it has derived terms, which have to be taken on a grid."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from gauss_desktop.models.decisions import decide
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.geometry.score_field import ScoreField, odds

_STEP = 6  # Of the grid on screen, in pixels.
_MARGIN = 4  # In cells, for the tip of a region that is narrower than one.
_MAX_SCORE = 1e30  # So that differences of scores fit in float32.


@dataclass(frozen=True, slots=True, eq=False)
class CurvedField(ScoreField):
    """Class k scores (f, 1) Qₖ (f, 1)ᵀ, where `features` gives f (m, ...) at data coordinates.

    Where a feature is NaN, outside its domain, the classes tie and there is no curve.
    """

    features: Callable[[Floats, Floats], Floats]

    def _value(self) -> Hashable:
        return ScoreField._value(self), self.features

    def step(self, on_screen: float) -> float:
        return ScoreField.step(self, _STEP)

    def over(self, x: Floats, y: Floats, dtype: type = np.float64) -> Floats:
        return _tied_outside(self.scores(x[None], y[:, None])).astype(dtype)

    def at(self, points: Floats) -> Floats:
        return _tied_outside(self.scores(points[:, 0], points[:, 1]))

    @np.errstate(over="ignore", invalid="ignore")
    def scores(self, x: Floats, y: Floats) -> Floats:
        """Scores (K, ...) at pixels from the centre, less the greatest. NaN outside a domain."""
        middle = self.view.to_data(self.view.size / 2)
        across, down = self.view.unit
        features = self.features(middle[0] + across * x, middle[1] + down * y)
        flat = features.reshape(len(features), -1)
        scores = 2 * self.quadrics[:, -1, :-1] @ flat + self.quadrics[:, -1, -1:]
        for k, square in enumerate(self.quadrics[:, :-1, :-1]):
            if square.any():
                scores[k] += np.einsum("in,in->n", square @ flat, flat)
        scores -= scores.max(0)
        np.maximum(scores, -_MAX_SCORE, out=scores)
        return np.asarray(scores.reshape(len(scores), *features.shape[1:]))

    def boundary(self, costs: Floats) -> Floats:
        """The path between the regions of least expected cost, traced only where they meet."""
        x, y = self._nodes()
        scores = self.scores(x[None], y[:, None])
        weights = odds(_tied_outside(scores.astype(np.float32))).reshape(len(costs), -1)
        choices = decide(weights.T, costs.astype(np.float32)).reshape(len(y), len(x))
        boxes = _meetings(choices)
        if not boxes:
            return paths.GAP
        curves = [
            self._zeros(costs[:, j] - costs[:, i], x[across], y[down], scores[:, down, across])
            for (i, j), (down, across) in boxes.items()
        ]
        path, numbers = paths.numbered(curves)
        return self._borders(costs, path, np.array(list(boxes))[numbers])

    def _balances(self, weights: Floats) -> tuple[Floats, Ints]:
        x, y = self._nodes()
        scores = self.scores(x[None], y[:, None])
        return paths.numbered([self._zeros(row, x, y, scores) for row in weights])

    def _nodes(self) -> tuple[Floats, Floats]:
        step = 2 if self.view.exported else _STEP
        x, y = (np.arange(-size / 2 - 1, size / 2 + step, step) for size in self.view.size)
        return x, y

    def _zeros(self, weights: Floats, x: Floats, y: Floats, scores: Floats) -> Floats:
        """The path on which Σₖ weightₖ exp(scoreₖ) = 0, given the scores on a grid."""
        import contourpy

        if not (weights > 0).any() or not (weights < 0).any():
            return paths.GAP
        gaps = _gap(weights, scores)
        lines = contourpy.contour_generator(x, y, gaps, line_type="ChunkCombinedNan").lines(0)
        path = lines[0][0]
        return paths.GAP if path is None else np.concatenate([path, paths.GAP])


def _meetings(choices: Ints) -> dict[tuple[int, int], tuple[slice, slice]]:
    """For each pair of classes that share a cell of the grid, a box around all such cells."""
    corners = np.array([choices[:-1, :-1], choices[:-1, 1:], choices[1:, :-1], choices[1:, 1:]])
    mixed = (corners != corners[0]).any(0)
    cells: dict[tuple[int, int], list[list[int]]] = {}
    for cell, own in zip(np.argwhere(mixed).tolist(), corners[:, mixed].T.tolist(), strict=True):
        for pair in combinations(sorted(set(own)), 2):
            cells.setdefault(pair, []).append(cell)
    boxes = {}
    for pair, found in cells.items():
        top, left = np.maximum(np.min(found, 0) - _MARGIN, 0)
        bottom, right = np.max(found, 0) + _MARGIN + 2
        boxes[pair] = slice(top, bottom), slice(left, right)
    return boxes


def _gap(weights: Floats, scores: Floats) -> Floats:
    """The log of what the positive weights add up to, less that of the negative ones."""

    def log_sum(signed: Floats) -> Floats:
        first, *others = (scores[k] + np.log(signed[k]) for k in np.flatnonzero(signed > 0))
        for other in others:
            with np.errstate(invalid="ignore"):
                first = np.logaddexp(first, other)
        return np.asarray(first)

    return log_sum(weights) - log_sum(-weights)


def _tied_outside(scores: Floats) -> Floats:
    scores[:, np.isnan(scores[0])] = 0
    return scores
