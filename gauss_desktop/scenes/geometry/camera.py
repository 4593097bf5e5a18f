"""A parallel view from above of a square of ground, from −1 to 1 each way, with heights to 1."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.viewport import Limits, Viewport

FLOOR = -0.38  # The height of the floor, which lies below zero so that its contours show.
WHOLE = Limits(0, 1, 0, 1)  # The part of the picture that is in view before it is enlarged.
_MAX_ZOOM = 12
_DIAGONAL = 2 * math.sqrt(2)
_HEIGHT = 1.12  # The length of a height of 1, in units of the ground.
_LEFT = 58  # Pixels that are kept for labels.
_RIGHT = 16
_TOP = 12
_BOTTOM = 22


def confined(limits: Limits) -> Limits | None:
    """The nearest part of the whole picture, or None if `limits` would enlarge it too far."""
    size = min(limits.x1 - limits.x0, 1.0)
    if size < 1 / _MAX_ZOOM:
        return None
    x = min(max(limits.x0, 0.0), 1 - size)
    y = min(max(limits.y0, 0.0), 1 - size)
    return Limits(x, x + size, y, y + size)


@dataclass(frozen=True, slots=True)
class Camera:
    """The middle of the ground is at the pixel (`x`, `y`).

    A unit to the right is `across` pixels. A unit away is `depth` pixels up the screen, and a unit
    of height is `rise`.
    """

    azimuth: float
    x: float
    y: float
    across: float
    depth: float
    rise: float

    @staticmethod
    def filling(view: Viewport, azimuth: float, elevation: float) -> Camera:
        """Fill a view whose limits are `WHOLE`. Narrower limits enlarge a part of that picture.

        The scale is the same at every azimuth, so that turning does not zoom.
        """
        width = max(view.width - _LEFT - _RIGHT, 20)
        # In a narrow view, the texts in the corners need rows of their own. From low down, so
        # does the title of the front axis.
        row = 16 if view.width < 520 else 0
        top = _TOP + row
        bottom = _BOTTOM + row + max(30 - elevation, 0)
        height = max(view.height - top - bottom, 20)
        depth = math.sin(math.radians(elevation))
        rise = _HEIGHT * math.cos(math.radians(elevation))
        upright = height / (_DIAGONAL * depth + (1 - FLOOR) * rise)
        across = min(width / _DIAGONAL, 2.0 * upright)
        upright = min(upright, 1.3 * across)
        x = _LEFT + width / 2
        y = top + height / 2 + upright * rise * (1 + FLOOR) / 2
        view = replace(view, limits=confined(view.limits) or WHOLE)
        x, y = view.to_pixels((x / view.width, 1 - y / view.height)).tolist()
        zoom = 1 / (view.limits.x1 - view.limits.x0)
        return Camera(azimuth, x, y, zoom * across, zoom * upright * depth, zoom * upright * rise)

    @property
    def turn(self) -> Floats:
        """The rotation that takes a place on the ground to (rightwards, away)."""
        cos = math.cos(math.radians(self.azimuth))
        sin = math.sin(math.radians(self.azimuth))
        return np.array([[cos, -sin], [sin, cos]])

    def project(self, ground: Floats, z: Floats | float) -> Floats:
        """The pixels (n, 2) of places on the ground (n, 2), raised to the heights `z`."""
        right, away = self.turn @ ground.T
        return np.column_stack(
            [self.x + self.across * right, self.y - self.depth * away - self.rise * z]
        )

    def unproject(self, pixel: Floats, z: float) -> Floats:
        """The place on the ground that appears at `pixel` when it is raised to the height `z`."""
        right = (pixel[0] - self.x) / self.across
        away = (self.y - pixel[1] - self.rise * z) / self.depth
        return np.asarray(np.array([right, away]) @ self.turn)

    def span(self, right: Floats, bounds: Limits) -> tuple[Floats, Floats]:
        """How far away lines of sight enter and leave `bounds`. One that misses leaves first."""
        sideways, forwards = self.turn
        forwards = np.where(np.abs(forwards) < 1e-9, 1e-9, forwards)
        x = (np.array([[bounds.x0], [bounds.x1]]) - right * sideways[0]) / forwards[0]
        y = (np.array([[bounds.y0], [bounds.y1]]) - right * sideways[1]) / forwards[1]
        return np.maximum(x.min(0), y.min(0)), np.minimum(x.max(0), y.max(0))
