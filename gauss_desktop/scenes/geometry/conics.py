"""Lines, conics and ellipses in closed form, true to a fraction of a pixel at any zoom."""

import math
from itertools import pairwise

import numpy as np

from gauss_desktop.models.cuts import roots
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.geometry.paths import GAP, cropped, joined
from gauss_desktop.scenes.viewport import Viewport

# Crowded at both ends, where a branch turns or two branches almost meet.
_SPACING = (1 - np.cos(np.linspace(0, np.pi, 36))) / 2
# A log-odds that stays below this over the whole view is a tie everywhere, not a curve.
_ROUNDING = 1e-12


def conic(quadric: Floats, reach: float) -> Floats:
    """The path of (x, y, 1) Q (x, y, 1)ᵀ = 0, wherever it comes within `reach` of the origin.

    In turned coordinates (u, v), each v has at most two u. The range of v is cut wherever a
    branch starts, bends sharply or leaves, so that each piece is a smooth arc.
    """
    scale = np.array([reach, reach, 1])
    quadric = quadric * scale * scale[:, None]
    if not (size := np.abs(quadric).max()) > _ROUNDING:
        return GAP
    (a, b, d), (_, c, e), (_, _, f) = (quadric / size).tolist()
    bend = abs(a + c) / 2 + math.hypot((a - c) / 2, b)
    slope = math.hypot(d, e)
    if abs(f) > bend + 2 * slope:
        return GAP
    if slope > 2 * bend:
        angle = math.atan2(e, d)
    else:
        angle = math.atan2(2 * b, a - c) / 2 + (math.pi / 2 if a + c < 0 else 0)
    cos = math.cos(angle)
    sin = math.sin(angle)
    turn = np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])
    (a, b, d), (_, c, e), _ = (turn @ (quadric / size) @ turn.T).tolist()
    square = (b * b - a * c, b * d - a * e, d * d - a * f)
    cuts = roots(*square) + roots(0, square[0], 2 * square[1])
    cuts += roots(c, e + b, a + 2 * d + f) + roots(c, e - b, a - 2 * d + f)
    straight = bend * reach < 0.05 * slope
    pieces = []
    for low, high in pairwise(sorted({-1.0, 1.0, *(v for v in cuts if abs(v) < 1)})):
        middle = (low + high) / 2
        centre = b * middle + d
        for u_middle in roots(a, centre, (c * middle + 2 * e) * middle + f):
            if abs(u_middle) > 1:
                continue
            v = np.array([low, high]) if straight else low + (high - low) * _SPACING
            half_b = b * v + d
            constant = (c * v + 2 * e) * v + f
            root = np.sqrt(np.maximum(half_b * half_b - a * constant, 0))
            root *= math.copysign(1, a * u_middle + centre)
            # Of the two forms of this root, the second holds its digits as the conic flattens.
            u = -constant / (half_b + root) if slope > 2 * bend else (root - half_b) / a
            pieces.append(np.array([u * cos - v * sin, u * sin + v * cos]).T * reach)
    return joined(pieces)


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


def ellipse(centre: Floats, axes: Floats, view: Viewport) -> Floats:
    """The ellipse with this centre and these half-axes, all in pixels."""
    long, short = np.hypot(*axes).tolist()
    if short <= long * 1e-7:
        return cropped(np.array([centre - axes[:, 0], centre + axes[:, 0]]), view.size)
    if long < 2 * view.width:
        count = 16 + int(5 * math.sqrt(long))
        angles = np.arange(count + 1) * (2 * np.pi / count)
        return np.asarray(centre + (axes @ [np.cos(angles), np.sin(angles)]).T)
    middle = view.size / 2
    whiten = (axes / [long**2, short**2]).T @ np.column_stack([np.eye(2), middle - centre])
    return conic(whiten.T @ whiten - np.diag([0, 0, 1]), math.hypot(*middle)) + middle
