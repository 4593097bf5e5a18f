"""The mapping between a plot's own coordinates and its pixels, whose y runs downwards."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.numerics.arrays import Floats, Mask

# Narrower than this, relative to its position, and neighbouring pixels would be the same float.
_NARROWEST = 1e-12


class Limits(NamedTuple):
    x0: float
    x1: float
    y0: float
    y1: float

    def squared(self) -> Limits:
        """Widened so that x and y have one length."""
        x = (self.x0 + self.x1) / 2
        y = (self.y0 + self.y1) / 2
        half = max(self.x1 - self.x0, self.y1 - self.y0) / 2
        return Limits(x - half, x + half, y - half, y + half)


def padded(low: float, high: float, share: float = 0.06) -> tuple[float, float]:
    size = max(abs(low), abs(high))
    margin = (high - low) * share if high - low > size * _NARROWEST else size / 2 or 1.0
    return float(low - margin), float(high + margin)


def round_step(least: float) -> float:
    """The smallest of 1, 2 and 5 times a power of ten that is at least `least`."""
    power = math.floor(math.log10(least))
    return next(step for m in (1, 2, 5, 10, 20) if (step := float(f"{m}e{power}")) >= least)


def to_multiple(value: float, step: float) -> float:
    """The nearest multiple of a round step, as the decimal that one would type."""
    return round(round(value / step) * step, -math.floor(math.log10(step) + 1e-9)) + 0.0


def multiples(low: float, high: float, step: float) -> Floats:
    return np.arange(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1.0) * step


@dataclass(frozen=True, slots=True)
class Viewport:
    """A range shown in a box of pixels. `scale` is the number of device pixels to one of them.

    A plot that is `exported` is drawn once, so spares no time on detail. A surface is also given
    the range and the axis titles of its `ground`.
    """

    limits: Limits
    width: int
    height: int
    scale: float = 1.0
    exported: bool = False
    ground: Limits | None = None
    ground_titles: tuple[str, str] | None = None

    @property
    def size(self) -> Floats:
        return np.array([self.width, self.height], float)

    @property
    def unit(self) -> Floats:
        """What one pixel to the right and one pixel down add to x and y."""
        x0, x1, y0, y1 = self.limits
        return np.array([(x1 - x0) / self.width, (y0 - y1) / self.height])

    def to_pixels(self, xy: ArrayLike) -> Floats:
        return np.subtract(xy, (self.limits.x0, self.limits.y1)) / self.unit

    def to_data(self, pixels: ArrayLike) -> Floats:
        return np.asarray(
            np.multiply(pixels, self.unit) + np.array([self.limits.x0, self.limits.y1])
        )

    def holds(self, pixels: Floats, margin: float = 10) -> Mask:
        x = pixels[..., 0]
        y = pixels[..., 1]
        return (
            (x > -margin) & (x < self.width + margin) & (y > -margin) & (y < self.height + margin)
        )

    def steps(self, pixels: float) -> tuple[float, float]:
        """Round steps in x and y that are at least this far apart on screen."""
        x, y = np.abs(self.unit) * pixels
        return round_step(x), round_step(y)

    def panned(self, pixels: Floats) -> Limits:
        dx, dy = (pixels * self.unit).tolist()
        x0, x1, y0, y1 = self.limits
        return Limits(x0 - dx, x1 - dx, y0 - dy, y1 - dy)

    def zoomed(self, factor: float, about: Floats) -> Limits:
        corners = about + (np.array([[0, self.height], [self.width, 0]]) - about) / factor
        low, high = self.to_data(corners)
        size = np.maximum(np.abs(low), np.abs(high))
        if (
            high - low < np.maximum(size * _NARROWEST, 1 / MAX_MAGNITUDE)
        ).any() or size.max() > MAX_MAGNITUDE:
            return self.limits
        return Limits(*np.column_stack([low, high]).ravel().tolist())
