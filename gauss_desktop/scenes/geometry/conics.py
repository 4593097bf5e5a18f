"""Lines, conics and ellipses in closed form, true to a fraction of a pixel at any zoom."""

import math
from functools import cache

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.scenes.geometry.paths import GAP, cropped
from gauss_desktop.scenes.viewport import Viewport

# Crowded at both ends, where a branch turns or two branches almost meet. NaN lifts the pen.
_SPACING = np.append((1 - np.cos(np.linspace(0, np.pi, 36))) / 2, np.nan)
_ENDS = ~((_SPACING > 0) & (_SPACING < 1))
# A log-odds that stays below this over the whole view is a tie everywhere, not a curve.
_ROUNDING = 1e-12


def conic(quadric: Floats, reach: float) -> Floats:
    """The path of (x, y, 1) Q (x, y, 1)ᵀ = 0, wherever it comes within `reach` of the origin."""
    return conics(quadric[None], reach)[0]


@np.errstate(divide="ignore", invalid="ignore", over="ignore")
def conics(quadrics: Floats, reach: float) -> tuple[Floats, Ints]:
    """As `conic` for many (n, 3, 3): one path, and for each of its rows the conic's number.

    In turned coordinates (u, v), each v has at most two u. The range of v is cut wherever a
    branch starts, bends sharply or leaves, so that each piece is a smooth arc.
    """
    scale = np.array([reach, reach, 1])
    quadrics = quadrics * (scale * scale[:, None])
    size = np.abs(quadrics).max((1, 2), keepdims=True)
    quadrics = np.where(size > _ROUNDING, quadrics / size, np.nan)
    a, b, d, _, c, e, _, _, f = quadrics.reshape(-1, 9).T
    bend = np.abs(a + c) / 2 + np.hypot((a - c) / 2, b)
    slope = np.hypot(d, e)
    flat = slope > 2 * bend
    straight = bend * reach < 0.05 * slope
    principal = np.arctan2(2 * b, a - c) / 2 + np.where(a + c < 0, np.pi / 2, 0)
    angle = np.where(flat, np.arctan2(e, d), principal)
    turns = np.zeros_like(quadrics)
    turns[:, 0, 0] = turns[:, 1, 1] = np.cos(angle)
    turns[:, 0, 1] = np.sin(angle)
    turns[:, 1, 0] = -turns[:, 0, 1]
    turns[:, 2, 2] = 1
    turned = (turns @ quadrics @ turns.mT).reshape(-1, 9).T
    owners, low, high, sides = _pieces(turned)

    a, b, d, _, c, e, _, _, f = turned[:, owners, None]
    v = low[:, None] + (high - low)[:, None] * _SPACING
    half_b = b * v + d
    constant = (c * v + 2 * e) * v + f
    root = np.sqrt(np.maximum(half_b * half_b - a * constant, 0)) * sides[:, None]
    # Of the two forms of this root, the first holds its digits as the conic flattens.
    u = np.where(flat[owners, None], -constant / (half_b + root), (root - half_b) / a)
    pieces = np.stack([u, v], axis=2) @ (reach * turns[owners, :2, :2])
    kept = ~straight[owners, None] | _ENDS
    path = np.concatenate([GAP, pieces.reshape(-1, 2).compress(kept.ravel(), axis=0)])
    return path, np.concatenate([[0], owners.repeat(kept.sum(1))])


def _pieces(entries: Floats) -> tuple[Ints, Floats, Floats, Floats]:
    """The smooth arcs of turned conics (9, n): whose each is, its range of v, and its branch ±1."""
    a, b, d, _, c, e, _, _, f = entries
    square = b * b - a * c
    half = b * d - a * e
    equations = [
        [square, 0 * a, c, c],
        [half, square, e + b, e - b],
        [d * d - a * f, 2 * half, a + 2 * d + f, a - 2 * d + f],
    ]
    cuts = np.full((len(a), 10), 1.0)
    cuts[:, 0] = -1
    cuts[:, 1:9] = _roots(*np.array(equations)).reshape(8, -1).T
    cuts[~(np.abs(cuts) <= 1)] = 1
    cuts.sort()
    low = cuts[:, :-1].T
    high = cuts[:, 1:].T
    middle = (low + high) / 2
    centre = b * middle + d
    u = _roots(a, centre, (c * middle + 2 * e) * middle + f)
    found = (np.abs(u) <= 1) & (high > low)
    found[1] &= u[0] != u[1]
    sides = np.copysign(1, a * u + centre)
    owners, places, branches = found.T.nonzero()
    return owners, low[places, owners], high[places, owners], sides[branches, places, owners]


def _roots(a: Floats, half_b: Floats, c: Floats) -> Floats:
    """Both roots (2, ...) of each a t² + 2 half_b t + c. One that is missing is not finite."""
    q = -half_b - np.copysign(np.sqrt(half_b * half_b - a * c), half_b)
    return np.array([q / a, c / q])


def ellipse_axes(covariance: Floats) -> Floats:
    """Columns that are the half-axes of a 2×2 covariance, the longer first. One may be zero."""
    (a, b), (_, c) = covariance.tolist()
    middle = (a + c) / 2
    gap = math.hypot((a - c) / 2, b)
    # A circle's axes would otherwise turn with its rounding errors.
    angle = math.atan2(2 * b, a - c) / 2 if gap > 1e-9 * middle else 0.0
    long = math.sqrt(max(middle + gap, 0))
    short = math.sqrt(max(middle - gap, 0))
    cos = math.cos(angle)
    sin = math.sin(angle)
    return np.array([[long * cos, -short * sin], [long * sin, short * cos]])


def pixel_axes(covariance: Floats, view: Viewport) -> Floats:
    unit = view.unit
    return ellipse_axes(covariance / unit / unit[:, None])


@cache
def _circle(count: int) -> Floats:
    angles = np.arange(count + 1) * (2 * np.pi / count)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def ellipse(centre: Floats, axes: Floats, view: Viewport) -> Floats:
    """The ellipse with this centre and these half-axes, all in pixels."""
    long, short = np.hypot(*axes).tolist()
    if short <= long * 1e-7:
        return cropped(np.array([centre - axes[:, 0], centre + axes[:, 0]]), view.size)
    if long < 2 * view.width:
        return np.asarray(centre + _circle(16 + int(5 * math.sqrt(long))) @ axes.T)
    middle = view.size / 2
    whiten = (axes / [long**2, short**2]).T @ np.column_stack([np.eye(2), middle - centre])
    return conic(whiten.T @ whiten - np.diag([0, 0, 1]), math.hypot(*middle)) + middle
