"""Lit sheets and a level plane as an image, without OpenGL.

A line of sight is walked from the front. A sample shows only where it lies above all that came
before it. That gives each pixel its place on the ground, and the model gives the colour and the
slope there. Under a sheet's front edges, a wall reaches down to zero.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gauss_desktop.numerics.arrays import Floats, Mask
from gauss_desktop.progress import steps
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.geometry.camera import Camera
from gauss_desktop.scenes.geometry.relief import GROUND, Relief, Sample
from gauss_desktop.scenes.marks import Image
from gauss_desktop.scenes.theme import Theme, mix, rgb

Pixels: TypeAlias = NDArray[np.uint32]  # Premultiplied 0xAARRGGBB.
_LIGHT = (-0.5, -0.42, 0.76)  # Rightwards, away and up.
_TONES = 192
_LEVELS = 96
_PALE = 0.3  # Below this height a sheet grows pale and clear, so that the floor shows through.
_DRAFT_WORK = 640_000  # Pixels × (classes + 3) in a draft.
_BLOCK = 80_000  # Pixels at a time, which keeps the arrays in the cache.
_LANES = np.uint32(0x00FF00FF)  # Two channels, with room for each to be multiplied.


class Sheet(NamedTuple):
    """With `costs`, a place has the colour of the class decided on; else of the sheet's class."""

    relief: Relief
    opacity: float = 1.0
    costs: tuple[tuple[float, ...], ...] | None = None


@dataclass(frozen=True, slots=True)
class ReliefScene:
    """All that the image depends on. A translucent plane lies at the height `level`."""

    sheets: tuple[Sheet, ...]
    colours: tuple[str, ...]
    theme: Theme
    width: int
    height: int
    level: float | None = None

    @property
    def camera(self) -> Camera:
        return self.sheets[0].relief.camera


def draft(scene: ReliefScene) -> Image:
    """A coarse image, whose cost depends little on the size of the view."""
    _, _, width, height = _box(scene)
    work = width * height * (len(scene.colours) + 3)
    return _render(scene, min(math.sqrt(_DRAFT_WORK / work), 1), 1, 40, 1)


def finished(scene: ReliefScene, scale: float) -> Image:
    """An antialiased image with `scale` pixels to each of the plot's."""
    return _render(scene, scale, 3 if scale < 1.2 else 2, 96, 2)


def _box(scene: ReliefScene) -> tuple[int, int, int, int]:
    """The left, top, width and height of the part of the plot that the sheets can cover."""
    camera = scene.camera
    reach = float(np.abs(camera.turn[0]).sum())
    low = np.floor(
        [camera.x - camera.across * reach, camera.y - camera.depth * reach - camera.rise]
    )
    high = np.ceil([camera.x + camera.across * reach, camera.y + camera.depth * reach])
    size = np.array([scene.width, scene.height])
    low = low.clip(0, size - 1)
    left, top = low.astype(int).tolist()
    width, height = (high.clip(low + 1, size) - low).astype(int).tolist()
    return left, top, width, height


def _render(scene: ReliefScene, scale: float, over: int, count: int, refinements: int) -> Image:
    """Each pixel is the mean of `over` × `over` samples."""
    camera = scene.camera
    left, top, width, height = _box(scene)
    # The box is widened to whole device pixels, so that painting it resamples nothing.
    x = math.floor(left * scale)
    y = math.floor(top * scale)
    columns = math.ceil((left + width) * scale) - x
    rows = math.ceil((top + height) * scale) - y
    across = (x + (np.arange(columns * over) + 0.5) / over) / scale
    down = (y + (np.arange(rows * over) + 0.5) / over) / scale
    right = (across - camera.x) / camera.across
    up = camera.y - down[::-1]
    pixels = np.empty((columns, rows), np.uint32)
    block = max(_BLOCK // (rows * over * over), 1)
    for start in steps(range(0, columns, block)):
        lines = right[start * over : (start + block) * over]
        pixels[start : start + block] = _averaged(
            _columns(scene, lines, up, count, refinements), over
        )
    box = (x / scale, y / scale, columns / scale, rows / scale)
    return Image(np.ascontiguousarray(pixels.T[::-1]), box, smooth=True)


def _columns(scene: ReliefScene, right: Floats, up: Floats, count: int, refinements: int) -> Pixels:
    """The pixels (lines, rows) that lie `up` from the middle of the ground on lines of sight."""
    camera = scene.camera
    pixels = np.zeros((len(right), len(up)), np.uint32)
    nearest: Floats = np.full(pixels.shape, np.inf, np.float32)
    sideways = np.broadcast_to(right.astype(nearest.dtype)[:, None], pixels.shape)
    for i, sheet in enumerate(scene.sheets):
        away, walls = _trace(sheet.relief, right, up, count, refinements)
        front = away < nearest
        colours = _shade(scene, sheet, sideways[front], away[front], walls[front])
        pixels[front] = _over(colours, pixels[front]) if i else colours
        np.minimum(nearest, away, out=nearest)
    if scene.level is not None:
        near, far = camera.span(right, GROUND)
        away = (up - camera.rise * scene.level) / camera.depth
        front = (away >= near[:, None]) & (away <= far[:, None]) & (away < nearest)
        veil = _veil(scene.theme)
        pixels[front] = _over(veil, pixels[front])
    return pixels


def _trace(
    relief: Relief, right: Floats, up: Floats, count: int, refinements: int
) -> tuple[Floats, Mask]:
    """For each pixel, how far away the sheet is (or infinity), and whether it is a wall."""
    camera = relief.camera
    distances: Floats = np.full((len(right), len(up)), np.inf, np.float32)
    walls = np.zeros(distances.shape, bool)
    near, far = camera.span(right, relief.bounds)
    if not len(hits := np.flatnonzero(near < far)):
        return distances, walls
    lines = slice(hits[0], hits[-1] + 1)
    away, z = relief.profiles(right[lines], count, refinements)
    base = camera.depth * away[:, :1]
    horizon = np.maximum.accumulate(camera.depth * away + camera.rise * z, axis=1)
    covered = (up >= base) & (up <= horizon[:, -1:])
    # The lines are laid end to end, so that one interpolation serves them all.
    offsets = np.arange(len(away))[:, None] * (horizon.max() - base.min() + 1)
    distances[lines][covered] = np.interp(
        (up + offsets)[covered],
        (np.hstack([base, horizon]) + offsets).ravel(),
        np.hstack([away[:, :1], away]).ravel(),
    )
    walls[lines] = up < horizon[:, :1]
    return distances, walls


def _shade(scene: ReliefScene, sheet: Sheet, right: Floats, away: Floats, walls: Mask) -> Pixels:
    sample = sheet.relief.sample(right, away)
    sideways, forwards = (
        slope.clip(-1e4, 1e4) for slope in sheet.relief.slopes(right, away, sample)
    )
    facing = _LIGHT[2] - _LIGHT[0] * sideways - _LIGHT[1] * forwards
    facing /= np.sqrt(1 + sideways * sideways + forwards * forwards)
    facing[walls] = _wall_light(sheet.relief, right[walls])
    tones = (facing * (0.499 * _TONES) + _TONES / 2).astype(np.intp)
    # The root gives more of the palette to the lowest heights, where it changes fastest.
    levels = (np.sqrt(np.minimum(sample.z / _PALE, 1)) * (_LEVELS - 1)).astype(np.intp)
    index = (_classes(sheet, sample) * np.intp(_LEVELS) + levels) * _TONES + tones
    colours = _palette(scene.colours, scene.theme).take(index, mode="clip")
    return colours if sheet.opacity == 1 else _scaled(colours, np.uint32(256 * sheet.opacity))


def _wall_light(relief: Relief, right: Floats) -> Floats:
    """The wall to the left of the front corner is lit, and the other is in shade."""
    corners = paths.rectangle(*np.array(relief.bounds)[[0, 2, 1, 3]]) @ relief.camera.turn.T
    return np.where(right < corners[corners[:, 1].argmin(), 0], 0.52, 0.2)


def _classes(sheet: Sheet, sample: Sample) -> NDArray[np.uint8]:
    merits = sample.scores
    if sheet.costs is not None:
        odds = np.exp(np.maximum(merits - merits.max(0), -60))
        merits = -np.array(sheet.costs, odds.dtype).T @ odds
    # This is argmax, which is several times slower along the first axis.
    numbers = np.arange(len(merits), dtype=np.uint8)[:, None]
    return np.asarray(np.multiply(merits == merits.max(0), numbers).max(0))


@lru_cache(4)
def _palette(colours: tuple[str, ...], theme: Theme) -> Pixels:
    """Pixels by class, height and light. Shadow deepens a colour, and adds no grey."""
    facing = np.linspace(-1, 1, _TONES)
    rising = np.linspace(0, 1, _LEVELS)[:, None, None]
    strength = rising * (2 - rising) * rising
    opacity = 0.64 + 0.36 * np.minimum(2 * strength, 1)
    tables = []
    for colour in colours:
        if theme.dark:
            stops = [mix("#000000", colour, share) for share in (0.34, 0.46, 0.62, 0.76, 0.98)]
        else:
            stops = [mix(colour, "#000000", 0.2)]
            stops += [theme.tint(colour, share) for share in (0.88, 0.66, 0.5, 0.32)]
        channels = np.array([rgb(stop) for stop in stops]).T
        lit = np.array([np.interp(facing, (-0.8, -0.1, 0.45, 0.76, 1), c) for c in channels]).T
        pale = np.array(rgb(theme.tint(colour, 0.2 if theme.dark else 0.17)))
        tables.append(_packed(pale + strength * (lit - pale), opacity))
    return np.ravel(tables)


def _veil(theme: Theme) -> Pixels:
    """The level plane is like frosted glass: a darker one would muddy the colours under it."""
    colour = theme.muted if theme.dark else theme.tint(theme.muted, 0.2)
    return _packed(np.array([rgb(colour)]), np.array([[0.16 if theme.dark else 0.42]]))


def _packed(channels: Floats, opacity: Floats) -> Pixels:
    """Pixels from red, green and blue (..., 3) and opacities (..., 1)."""
    red, green, blue = np.moveaxis((channels * opacity).round().astype(np.uint32), -1, 0)
    alpha = (255 * opacity[..., 0]).round().astype(np.uint32)
    return np.asarray(alpha << 24 | red << 16 | green << 8 | blue)


def _scaled(pixels: Pixels, share: Pixels | np.uint32) -> Pixels:
    """Every channel times `share` / 256."""
    low = ((pixels & _LANES) * share >> 8) & _LANES
    high = ((pixels >> 8) & _LANES) * share & ~_LANES
    return np.asarray(low | high)


def _over(front: Pixels, back: Pixels) -> Pixels:
    return np.asarray(front + _scaled(back, 256 - (front >> 24)), np.uint32)


def _averaged(pixels: Pixels, over: int) -> Pixels:
    """The mean of each square of `over` × `over` pixels."""
    if over == 1:
        return pixels
    channels = pixels.view(np.uint8).reshape(len(pixels) // over, over, -1)
    columns = channels.sum(1, np.uint16).view(np.uint64)
    total = sum((columns[:, i::over] for i in range(1, over)), columns[:, ::over])
    means = (total.view(np.uint16) + over * over // 2) // (over * over)
    return np.asarray(means.astype(np.uint8).view(np.uint32))
