"""Posteriors and densities as heights over the ground, and what a camera sees of them.

In a parallel view, each column of the screen looks along one line on the ground. So places are
given here as (right, away), and a score is a quadratic in `away` along each line of sight.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Mask
from gauss_desktop.scenes.geometry.camera import Camera
from gauss_desktop.scenes.viewport import Limits

GROUND = Limits(-1, 1, -1, 1)
# A class's number stands for its posterior. "posteriors" and "densities" are the largest of each.
Height: TypeAlias = int | Literal["posteriors", "densities", "mixture"]
_SIGHT_SHARES = np.linspace(0.04, 1, 28) ** 2  # Closest near the place, where a crest hides it.
_MAX_PEAKS = 12


class Sample(NamedTuple):
    """Heights (n,), their derivatives by each class's score (K, n), and the scores (K, n)."""

    z: Floats
    derivatives: Floats
    scores: Floats


@dataclass(frozen=True, slots=True)
class Relief:
    """A sheet over `bounds`. Each class has a row of `terms`: its score's coefficients of
    right², right × away, away², right, away and 1. Scores are logs of densities or of odds.
    """

    camera: Camera
    terms: tuple[tuple[float, ...], ...]
    height: Height
    bounds: Limits = GROUND

    @staticmethod
    def of(camera: Camera, quadrics: Floats, height: Height) -> Relief:
        """The relief of the scores (x, y, 1) Qₖ (x, y, 1)ᵀ on the ground."""
        turn = np.eye(3)
        turn[:2, :2] = camera.turn
        turned = turn @ np.nan_to_num(quadrics).clip(-1e100, 1e100) @ turn.T
        terms = turned.reshape(-1, 9)[:, [0, 1, 4, 2, 5, 8]] * (1, 2, 1, 2, 2, 1)
        return Relief(camera, tuple(map(tuple, terms.tolist())), height)

    @property
    def coefficients(self) -> Floats:
        """`terms` (K, 6), in single precision where that is accurate enough."""
        terms = np.array(self.terms)
        return terms.astype(np.float32) if np.abs(terms).max() < 2e3 else terms

    @property
    def too_narrow(self) -> bool:
        """Whether a Gaussian is so much narrower than the ground that rounding would swamp it."""
        return bool(np.abs(np.array(self.terms)[:, :3]).max() > 1e12)

    def heights(self, ground: Floats) -> Floats:
        """The heights (n,) at places (n, 2)."""
        right, away = self.camera.turn @ ground.T
        return self._heights(right, away).astype(float)

    def refined(self, path: Floats) -> Floats:
        """A path on the ground, with more points wherever the height changes fast."""
        for _ in range(2):
            climbs = np.nan_to_num(np.abs(np.diff(self.heights(path))))
            counts = np.append(np.ceil(climbs / 0.04).clip(1, 12), 1).astype(int)
            rows = np.repeat(np.arange(len(path)), counts)
            shares = (np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]) / counts[rows]
            starts = path[rows]
            path = starts + shares[:, None] * (path[rows + (shares > 0)] - starts)
        return path

    def sample(self, right: Floats, away: Floats) -> Sample:
        scores = self._scores(right, away)
        if self.height == "mixture":
            parts = _exp(scores)
            return Sample(parts.sum(0), parts, scores)
        if self.height == "densities":
            best = scores.max(0)
            z = _exp(best)
            return Sample(z, np.where(scores == best, z, 0), scores)
        posteriors = _posteriors(scores)
        z = self._chosen(posteriors)
        return Sample(z, ((posteriors == z) - posteriors) * z, scores)

    def slopes(self, right: Floats, away: Floats, sample: Sample) -> tuple[Floats, Floats]:
        """How fast the height grows rightwards and away."""
        squared, product, deep, sideways, forwards = self.coefficients[:, :5].T @ sample.derivatives
        return (
            2 * squared * right + product * away + sideways,
            2 * deep * away + product * right + forwards,
        )

    def profiles(self, right: Floats, count: int, refinements: int) -> tuple[Floats, Floats]:
        """Distances away and heights (lines, samples), from front to back along lines of sight.

        There are `count` even samples, and each refinement adds as many where the height changes.
        """
        near, far = self.camera.span(right, self.bounds)
        away = near[:, None] + np.outer(far - near, np.linspace(0, 1, count))
        away = np.sort(np.hstack([away, self._peaks(right, near, far)]))
        for _ in range(refinements):
            z = self._landmarks(right[:, None], away)
            change = np.cumsum(np.abs(np.diff(z, prepend=z[:, :1])) + 1e-5, axis=1, dtype=float)
            lines = 2 * np.arange(len(right))[:, None]
            wanted = lines + np.linspace(0.002, 0.998, count)
            shares = (change - change[:, :1]) / (change[:, -1:] - change[:, :1])
            added = np.interp(wanted, (lines + shares).ravel(), away.ravel())
            away = np.sort(np.hstack([away, added]))
        return away, self._heights(right[:, None], away)

    def visible(self, ground: Floats, z: Floats) -> Mask:
        """Whether the sheet stays below the line from each place at height `z` to the eye."""
        camera = self.camera
        right, away = camera.turn @ ground.T
        near, far = camera.span(right, self.bounds)
        climb = camera.depth / camera.rise
        start = np.minimum(away, far)
        end = np.maximum(near, away - (1.1 - z) / climb)  # Any nearer, the line is over the top.
        steps = start[:, None] + np.outer(end - start, _SIGHT_SHARES)
        steps = np.hstack([steps, self._peaks(right, end, start)])
        sight = z[:, None] + climb * (away[:, None] - steps)
        blocked = (self._heights(right[:, None], steps) > sight + 0.004).any(1)
        return np.asarray(~blocked | (end >= start - 1e-9))

    def locate(self, pixel: Floats) -> Floats:
        """The place on the sheet that shows at `pixel`, or the nearest to it in that column."""
        camera = self.camera
        reach = np.abs(camera.turn[0]).sum() - 1e-6
        right = np.clip([(pixel[0] - camera.x) / camera.across], -reach, reach)
        (away,), (z,) = self.profiles(right, 400, 2)
        horizon = np.maximum.accumulate(camera.depth * away + camera.rise * z)
        last = int(horizon.argmax()) + 1
        found = np.interp(camera.y - pixel[1], horizon[:last], away[:last])
        return np.asarray(np.array([right[0], found]) @ camera.turn)

    def _scores(self, right: Floats, away: Floats) -> Floats:
        coefficients = self.coefficients
        powers = np.empty((6, *away.shape), coefficients.dtype)
        powers[3] = right
        powers[4] = away
        powers[5] = 1
        np.multiply(powers[3], powers[3:5], out=powers[:2])
        np.multiply(powers[4], powers[4], out=powers[2])
        return (coefficients @ powers.reshape(6, -1)).reshape(len(coefficients), *away.shape)

    def _heights(self, right: Floats, away: Floats) -> Floats:
        scores = self._scores(right, away)
        if self.height == "mixture":
            return np.asarray(_exp(scores).sum(0))
        if self.height == "densities":
            return _exp(scores.max(0))
        return self._chosen(_posteriors(scores))

    def _landmarks(self, right: Floats, away: Floats) -> Floats:
        """What changes wherever the height does. The largest posterior is the same on both sides of
        a narrow valley, so the mean class number stands in for it.
        """
        if self.height != "posteriors":
            return self._heights(right, away)
        posteriors = _posteriors(self._scores(right, away))
        numbers = np.arange(len(posteriors), dtype=posteriors.dtype)
        return np.tensordot(numbers, posteriors, 1)

    def _chosen(self, posteriors: Floats) -> Floats:
        if isinstance(self.height, int):
            return np.asarray(posteriors[self.height])
        return np.asarray(posteriors.max(0))

    def _peaks(self, right: Floats, near: Floats, far: Floats) -> Floats:
        """Where scores peak on each line (lines, classes), so that no narrow hill is missed."""
        _, product, deep, _, forwards, _ = np.array(self.terms).T
        narrow = np.argsort(deep)[:_MAX_PEAKS]
        narrow = narrow[deep[narrow] < -1]
        peaks = (np.outer(right, product[narrow]) + forwards[narrow]) / (-2 * deep[narrow])
        return np.asarray(peaks.clip(near[:, None], far[:, None]))


def _exp(scores: Floats) -> Floats:
    # The lower limit keeps clear of subnormal numbers, which are very slow.
    return np.asarray(np.exp(scores.clip(-25 if scores.dtype == np.float32 else -300, 1)))


def _posteriors(scores: Floats) -> Floats:
    odds = _exp(scores - scores.max(0))
    odds /= odds.sum(0)
    return odds
