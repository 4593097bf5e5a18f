"""What stands around a surface: the floor, two back walls, and three axes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.axes import ticks
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.geometry.camera import FLOOR, Camera
from gauss_desktop.scenes.marks import Area, Lines, Mark, Text
from gauss_desktop.scenes.theme import Theme, faded
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.scenes.viewport import Limits

OUTLINE = paths.rectangle(-1, -1, 1, 1)


class Axis(NamedTuple):
    """Ticks, at `places` from −1 to 1 on the ground or from 0 to 1 in height."""

    places: Floats
    texts: list[str]
    title: str


def ground_axes(camera: Camera, limits: Limits, titles: tuple[str, ...]) -> list[Axis]:
    """The ticks do not depend on the azimuth, so that the grid holds still while it turns."""
    count = min(max(camera.across / 36, 5.5), 12)
    axes = []
    for (low, high), title in zip((limits[:2], limits[2:]), titles, strict=True):
        values, texts, name = ticks(low, high, count, clipped(title, 22))
        axes.append(Axis(2 * (values - low) / (high - low) - 1, texts, name))
    return axes


def height_axis(camera: Camera, top: float, title: str) -> Axis:
    values, texts, name = ticks(0, top, min(camera.rise / 20, 8), title)
    if camera.rise < 36:  # From high above there is room for the top label alone.
        return Axis(values[-1:] / top, texts[-1:], name)
    return Axis(values / top, texts, name)


def grid(axes: list[Axis], count: int) -> Floats:
    """A path on the ground along the ticks of both axes, with `count` points to a line."""
    span = np.linspace(-1, 1, count)
    lines = [np.column_stack([np.full(count, x), span]) for x in axes[0].places]
    lines += [np.column_stack([span, np.full(count, y)]) for y in axes[1].places]
    return paths.joined(lines)


def corners(camera: Camera) -> Floats:
    """The ground's corners (4, 2) in the order left, back, right and front."""
    back = int((OUTLINE[:4] @ camera.turn[1]).argmax())
    return OUTLINE[[(back + i) % 4 for i in (1, 0, 3, 2)]]


def backdrop(camera: Camera, axes: list[Axis], height: Axis | None, theme: Theme) -> Iterator[Mark]:
    """The floor with its grid, and the height's ticks carried along the back walls."""
    floor = camera.project(OUTLINE, FLOOR)
    yield Area(floor, theme.wash)
    yield Lines(camera.project(grid(axes, 2), FLOOR), theme.rule)
    yield Lines(floor, faded(theme.muted, 0.6))
    if height:
        walls = corners(camera)[:3]
        levels = [camera.project(walls, z) for z in height.places.tolist()]
        posts = paths.strokes(camera.project(walls, FLOOR), camera.project(walls, 1.0))
        yield Lines(paths.joined([*levels, posts]), theme.rule)


def labels(
    camera: Camera, axes: list[Axis], height: Axis | None, theme: Theme, width: int
) -> Iterator[Mark]:
    """The ticks and titles of the axes, in a view of this `width`."""
    for i, axis in enumerate(axes):
        yield from _ground_labels(camera, i, axis, theme, width)
    if height:
        yield from _height_labels(camera, height, theme)


def _ground_labels(camera: Camera, i: int, axis: Axis, theme: Theme, width: int) -> Iterator[Mark]:
    """Outside the nearer of the floor's two edges that run along axis `i`."""
    ends = np.empty((2, 2))
    ends[:, i] = (-1, 1)
    ends[:, 1 - i] = -1 if camera.turn[1, 1 - i] > 0 else 1
    start, end = camera.project(ends, FLOOR)
    run = end - start
    outwards = np.array([-run[1], run[0]]) / np.hypot(*run)
    middle = (start + end) / 2
    if outwards @ (middle - camera.project(np.zeros((1, 2)), FLOOR)[0]) < 0:
        outwards = -outwards
    across, down = (0.5 - outwards / np.abs(outwards).max() / 2).tolist()
    feet = start + np.outer((axis.places + 1) / 2, run)
    yield Lines(paths.strokes(feet, feet + 4 * outwards), theme.muted)
    # Some labels are left out where the edge is foreshortened, or meets the other axis.
    room = np.array([7 * max(map(len, axis.texts), default=0) + 8, 15])
    last = camera.project(corners(camera)[3:], FLOOR)[0]
    front = last
    for foot, text in zip(feet, axis.texts, strict=True):
        if (np.abs(foot - last) >= room).any() and np.hypot(*(foot - front)) > 14:
            yield Text(foot + 6 * outwards, text, theme.muted, (across, down))
            last = foot
    # Beside a slanting edge, the title runs away from the labels. It slides along to stay in view.
    at = middle + outwards * (room + 12)
    side = float(np.clip(5 * outwards[0], -1, 1))
    tip = at[0] + 7 * len(axis.title) * side
    if overflow := tip - np.clip(tip, 0, width):
        at -= run * np.clip(overflow / (run[0] or 1), -0.25, 0.25)
    yield Text(at, axis.title, theme.ink, (0.5 - side / 2, down), 13)


def _height_labels(camera: Camera, axis: Axis, theme: Theme) -> Iterator[Mark]:
    foot, head = camera.project(corners(camera)[[0, 0]], np.array([0.0, 1.0]))
    marks = foot + np.outer(axis.places, head - foot)
    strokes = paths.strokes(marks, marks - (4, 0))
    yield Lines(paths.joined([np.array([foot, head]), strokes]), theme.muted)
    for mark, text in zip(marks, axis.texts, strict=True):
        yield Text(mark - (7, 0), text, theme.muted, (1, 0.5))
    left = head[0] - 17 - 6.8 * max(map(len, axis.texts))
    yield Text(
        (left, (foot[1] + head[1]) / 2), axis.title, theme.ink, (0.5, 0.5), 13, upright=False
    )
