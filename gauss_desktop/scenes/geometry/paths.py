"""Paths: arrays (n, 2) of pixels, in which a row of NaN lifts the pen."""

import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Ints, Mask

GAP = np.full((1, 2), np.nan)


def joined(paths: Iterable[Floats]) -> Floats:
    return np.concatenate([GAP, *(part for path in paths for part in (path, GAP))])


def numbered(paths: Sequence[Floats]) -> tuple[Floats, Ints]:
    """Paths that end in gaps as one, and for each row the number of the path that it came from."""
    return np.concatenate(paths), np.arange(len(paths)).repeat([len(path) for path in paths])


def strokes(starts: Floats, ends: Floats) -> Floats:
    """Separate straight lines, from (n, 2) to (n, 2)."""
    path = np.full((3 * len(starts), 2), np.nan)
    path[::3] = starts
    path[1::3] = ends
    return path


def rectangle(x0: float, y0: float, x1: float, y1: float) -> Floats:
    return np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]], float)


def segments(path: Floats) -> Floats:
    """Rows of x0, y0, x1, y1."""
    pairs = np.empty((max(len(path) - 1, 0), 4))
    pairs[:, :2] = path[:-1]
    pairs[:, 2:] = path[1:]
    if math.isfinite(path.sum()):
        return pairs
    real = np.isfinite(path[:, 0] + path[:, 1])
    return pairs.compress(real[:-1] & real[1:], axis=0)


def cropped(path: Floats, size: Floats) -> Floats:
    """The path, cut short if it goes far beyond a plot of this size."""
    far = ((path < -4 * size) | (path > 5 * size)).any()
    return inside(path, size, margin=20) if far else path


def inside(path: Floats, size: Floats, margin: float = 0) -> Floats:
    """What lies within `margin` of a plot of this size, by Liang and Barsky's method."""
    pairs = segments(path)
    start = pairs[:, :2]
    run = pairs[:, 2:] - pairs[:, :2]
    run = np.where(run == 0, 1e-30, run)
    near = (-margin - start) / run
    far = (size + margin - start) / run
    enter = np.minimum(near, far).max(1, initial=0)[:, None]
    leave = np.maximum(near, far).min(1, initial=1)[:, None]
    seen = (enter < leave)[:, 0]
    starts = (start + enter * run)[seen]
    ends = (start + leave * run)[seen]
    # The pen stays down from one piece to the next if they meet.
    kept = np.ones((len(starts), 3), bool)
    kept[:-1, 1:] = (np.abs(starts[1:] - ends[:-1]).max(1) > 1e-6)[:, None]
    return strokes(starts, ends)[kept.ravel()]


def dashed(path: Floats, dash: float) -> Floats:
    along = np.zeros(len(path))
    np.fmax(np.hypot(*(path[1:] - path[:-1]).T), 0).cumsum(out=along[1:])
    rows = np.arange(len(path), dtype=float)
    places = np.concatenate([rows, np.interp(np.arange(0, along[-1], dash), along, rows)])
    places.sort()
    points = _at(path, places)
    distance = np.interp(places, rows, along)
    inked = np.flatnonzero((distance[:-1] + distance[1:]) % (4 * dash) < 2 * dash)
    return strokes(points.take(inked, axis=0), points.take(inked + 1, axis=0))


def where(path: Floats, wanted: Callable[[Floats, Ints], Mask]) -> Floats:
    """The parts of a path that pass a test, cut to within a tenth of a pixel.

    `wanted` is given points (n, 2), and for each the number of the path's row that precedes it.
    """
    rows, places = _steps(path, 3)
    real = np.isfinite(path[:, 0])[rows]
    kept = np.zeros(len(rows), bool)
    kept[real] = wanted(_at(path, places[real]), rows[real])

    flips = np.flatnonzero((kept[:-1] != kept[1:]) & real[:-1] & real[1:])
    finer = np.arange(32) / 32
    spans = places[flips + 1] - places[flips]
    tries = (places[flips, None] + spans[:, None] * finer).ravel()
    passed = wanted(_at(path, tries), rows[flips].repeat(len(finer))).reshape(-1, len(finer))
    cuts = places[flips] + spans * ((passed == kept[flips, None]).sum(1) - 0.5) / len(finer)

    corners = places == rows
    corners[flips + kept[flips]] |= True  # The first point left out, which lifts the pen.
    order = np.concatenate([places[corners], cuts])
    points = _at(path, order)
    points[: corners.sum()][~kept[corners]] = np.nan
    return points[np.argsort(order, kind="stable")]


def subdivided(path: Floats, step: float) -> Floats:
    return subdivision(path, step)[0]


def subdivision(path: Floats, step: float) -> tuple[Floats, Ints]:
    """The path in steps of at most this length, and the row of the original before each point."""
    rows, places = _steps(path, step)
    return _at(path, places), rows


def _steps(path: Floats, step: float) -> tuple[Ints, Floats]:
    """Fractional row numbers at most `step` pixels apart, and the whole rows before them."""
    across, down = (np.concatenate([path[1:], GAP]) - path).T
    lengths = np.sqrt(across * across + down * down)
    counts = np.where(lengths > 0, np.ceil(lengths / step), 1).astype(int)
    rows = np.repeat(np.arange(len(path)), counts)
    return rows, rows + (np.arange(len(rows)) - (np.cumsum(counts) - counts)[rows]) / counts[rows]


def _at(path: Floats, places: Floats) -> Floats:
    """Points at fractional row numbers."""
    rows = places.astype(int)
    share = places - rows
    points = np.ascontiguousarray(path, float).view(complex)[:, 0]  # Several times faster to index.
    start = points[rows]
    found = start + share * (points[rows + (share > 0)] - start)
    return np.asarray(found[:, None].view(float))
