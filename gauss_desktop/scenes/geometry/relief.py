"""A height field over a square, seen from above at an angle, drawn without OpenGL.

In a parallel view, each column of the screen looks along one line on the ground. Walking that
line from the front, a sample shows only where it rises above all that came before it.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Mask
from gauss_desktop.scenes.marks import Image

_DEPTH = 200
_LIGHT = (-0.45, -0.35, 0.82)  # Rightwards, away and up.
HEIGHT = 0.95  # Of the tallest surface, where the ground runs from −1 to 1.


@dataclass(frozen=True, slots=True)
class Camera:
    azimuth: float
    elevation: float
    width: int
    height: int

    @property
    def turn(self) -> Floats:
        """Takes a place on the ground to (rightwards, away)."""
        cos = math.cos(math.radians(self.azimuth))
        sin = math.sin(math.radians(self.azimuth))
        return np.array([[cos, -sin], [sin, cos]])

    @property
    def tilt(self) -> tuple[float, float]:
        return math.sin(math.radians(self.elevation)), math.cos(math.radians(self.elevation))

    @property
    def scale(self) -> float:
        """The same all the way round, so that turning does not zoom."""
        sin, cos = self.tilt
        return max(
            min((self.width - 80) / 2.83, (self.height - 70) / (2.83 * sin + HEIGHT * cos)), 10
        )

    def project(self, ground: Floats, z: Floats | float) -> Floats:
        right, away = self.turn @ ground.T
        return np.column_stack([self.width / 2 + self.scale * right, self.screen_y(away, z)])

    def screen_y(self, away: Floats, z: Floats | float) -> Floats:
        sin, cos = self.tilt
        return self.height / 2 - 10 - self.scale * (away * sin + (z - 0.5) * (HEIGHT * cos))


class Rays:
    """One line across the square for each column of pixels that it covers."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        (cos, _), (sin, _) = camera.turn
        half = int(camera.scale * (abs(cos) + abs(sin)) - 0.5)
        self.left = camera.width // 2 - half
        right = (np.arange(self.left, self.left + 2 * half) + 0.5 - camera.width / 2) / camera.scale
        sideways, forwards = camera.turn
        forwards = np.where(np.abs(forwards) < 1e-9, 1e-9, forwards)
        bounds = (np.array([-1, 1])[:, None, None] - right[:, None] * sideways) / forwards
        self.near = bounds.min(0).max(1)
        far = bounds.max(0).min(1)
        self.length = np.maximum(far - self.near, 1e-3)
        self.starts = right[:, None] * sideways + self.near[:, None] * forwards
        self.runs = self.length[:, None] * forwards
        self.shares = np.linspace(0, 1, _DEPTH, dtype=np.float32)


class Relief:
    """`z` (columns, depth) are the heights along the rays, from 0 to 1."""

    def __init__(self, rays: Rays, z: Floats) -> None:
        self.rays = rays
        self.z = z
        away = rays.near.astype(np.float32)[:, None] + np.outer(
            rays.length.astype(np.float32), rays.shares
        )
        self.away = away
        self.horizon = np.minimum.accumulate(rays.camera.screen_y(away, z), axis=1)

    def light(self) -> Floats:
        """How brightly each sample is lit, about 1 where the surface is level."""
        rays = self.rays
        z = self.z * HEIGHT
        forwards = np.gradient(z, axis=1) * ((_DEPTH - 1) / rays.length.astype(np.float32))[:, None]
        drift = np.gradient(self.away, axis=0)
        sideways = (np.gradient(z, axis=0) - forwards * drift) * rays.camera.scale
        facing = _LIGHT[2] - _LIGHT[0] * sideways - _LIGHT[1] * forwards
        facing /= np.sqrt(1 + sideways * sideways + forwards * forwards)
        return np.asarray(np.minimum(0.64 + 0.42 * facing, 1))

    def image(self, colours: np.ndarray, walls: np.ndarray) -> Image:
        """A solid block: `colours` for the samples, and `walls` for each column's front face."""
        rays = self.rays
        height = self.rays.camera.height
        ground = rays.camera.screen_y(rays.near, 0.0)
        tops = np.column_stack([ground, self.horizon]).astype(np.int32).clip(0, height)
        tops = np.minimum.accumulate(tops, axis=1)  # Rounding can put the front edge underground.
        high = int(tops.min())
        low = int(tops.max())
        counts = -np.diff(tops, axis=1, prepend=low, append=high)
        clear = np.zeros(len(walls), np.uint32)
        palette = np.column_stack([clear, walls, colours[:, 1:], clear])
        pixels = np.repeat(palette.ravel(), counts.ravel()).reshape(len(walls), low - high)
        return Image(pixels.T[::-1], (rays.left, high, len(walls), low - high))

    def drape(self, ground: Floats, z: Floats) -> Floats:
        """A path on the surface, in pixels, with its hidden parts taken out."""
        pixels = self.rays.camera.project(ground, z)
        pixels[~self._visible(ground, pixels)] = np.nan
        return pixels

    def _visible(self, ground: Floats, pixels: Floats) -> Mask:
        rays = self.rays
        real = np.asarray(np.isfinite(pixels).all(1) & (np.abs(ground) <= 1).all(1))
        column = (pixels[real, 0] - rays.left).astype(int).clip(0, len(rays.near) - 1)
        share = (ground[real] @ rays.camera.turn[1] - rays.near[column]) / rays.length[column]
        # A few samples short, or a steep face would hide what is drawn on it.
        before = (share.clip(0, 1) * (_DEPTH - 1)).astype(int) - 4
        real[real] = (before < 0) | (pixels[real, 1] <= self.horizon[column, before.clip(0)] + 2)
        return real
