"""Finding what is drawn under the pointer."""

from collections.abc import Sequence

import numpy as np

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.marks import Lines, Mark, Markers, Target

_REACH = 4  # Pixels beyond a mark's edge.


def tip_at(marks: Sequence[Mark], at: Floats) -> str:
    """The explanation of the topmost marker at a pixel, or else of the nearest line, if any."""
    for mark in reversed(marks):
        if isinstance(mark, Target) and mark.holds(at):
            return mark.tip
        if isinstance(mark, Markers) and mark.marker.tip:
            distances = np.hypot(*(mark.at - at).T)
            if (distances <= mark.marker.size / 2 + _REACH).any():
                return mark.marker.tip
    lines = [(_distance(m.path, at), m.tip) for m in marks if isinstance(m, Lines) and m.tip]
    distance, tip = min(lines, default=(np.inf, ""))
    return tip if distance <= _REACH + 1 else ""


def _distance(path: Floats, at: Floats) -> float:
    pairs = paths.segments(path)
    offsets = at - pairs[:, :2]
    runs = pairs[:, 2:] - pairs[:, :2]
    along = ((offsets * runs).sum(1) / np.maximum((runs * runs).sum(1), 1e-9)).clip(0, 1)
    return float(np.hypot(*(offsets - along[:, None] * runs).T).min(initial=np.inf))
