"""Arrows on the plane: the eigenvectors of each Σ, and w beside the difference of the means."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gauss_desktop.models.decisions import two_class_line
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.geometry import PrincipalAxes, principal_axes
from gauss_desktop.models.solving import solve
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.marks import Area, Key, Label, Lines, Mark, Text
from gauss_desktop.scenes.theme import faded, mix
from gauss_desktop.scenes.typeset import clipped, short, subscript
from gauss_desktop.scenes.viewport import Viewport

_MAX_CLASSES = 4  # With more, only the picked class has arrows.
_HEAD = 10  # The length of an arrow's head, in pixels.


class Direction(NamedTuple):
    """LDA's w on the plot's axes, for the second class of `pair` against the first."""

    pair: tuple[int, int]
    start: Floats
    gap: Floats
    precision: Floats
    w: Floats


def class_name(frame: Frame, i: int, most: int = 8) -> str:
    """The name of the fit's i-th class."""
    return clipped(frame.state.schema.classes[frame.results.classes[i]].name, most)


def has_gaussian_plane(frame: Frame) -> bool:
    """Whether the classes are Gaussians over the two axes of a flat plot."""
    mixture = frame.results.mixture
    plane = frame.results.plane
    if mixture is None or frame.state.mode not in ("plane", "both") or plane.curved:
        return False
    return not (mixture.tables and frame.state.study.has_dummy_axis)


def has_direction(frame: Frame) -> bool:
    return _direction(frame) is not None


def shown_axes(frame: Frame) -> dict[int, PrincipalAxes]:
    """For each class that has arrows, the axes of its Σ in the plot's coordinates."""
    results = frame.results
    if not frame.state.shows("eigenvectors") or not has_gaussian_plane(frame):
        return {}
    assert results.mixture is not None
    covariances = results.plane.marginal(results.mixture).covariances
    listed = range(len(covariances)) if len(covariances) <= _MAX_CLASSES else [results.picked]
    return {i: principal_axes(covariances[i]) for i in listed}


def shown_direction(frame: Frame) -> Direction | None:
    return _direction(frame) if frame.state.shows("direction") else None


def _direction(frame: Frame) -> Direction | None:
    """The direction of the picked class against the first, or of the second if that is picked."""
    results = frame.results
    # A slice's boundary is not that of the two axes' own Σ, so w would not be normal to it.
    marginal = results.plane.complete or not frame.state.view.sliced
    pooled = results.structure == "pooled" and results.classifier is not None
    if not (pooled and marginal and has_gaussian_plane(frame)):
        return None
    assert results.mixture is not None
    pair = 0, max(results.picked, 1)
    shown = results.plane.marginal(results.mixture).select(np.array(pair))
    model = solve(shown.constrained("pooled"))
    if not isinstance(model, GaussianClassifier) or not model.used.all():
        return None
    gap = shown.means[1] - shown.means[0]
    return Direction(pair, shown.means[0], gap, model.precision(0), two_class_line(model, 2)[0])


def vector_marks(frame: Frame, view: Viewport, keys: list[Key]) -> Iterator[Mark]:
    theme = frame.state.theme
    results = frame.results
    axes = shown_axes(frame)
    if axes and results.mixture:
        means = results.plane.marginal(results.mixture).means
        keys.append(Key("Eigenvectors of Σ, √λ long", theme.muted, 2))
        for i, (values, vectors) in axes.items():
            colour = mix(frame.state.colour(results.classes[i]), theme.ink, 0.35)
            for j, value in enumerate(values.tolist()):
                text = f"λ{subscript(j + 1)} = {short(value)}" if i == results.picked else ""
                step = value**0.5 * vectors[j]
                yield from _arrow(frame, view, means[i], step, colour, text, "eigenvectors")
    found = shown_direction(frame)
    if found and found.w.any():
        first, second = (class_name(frame, i) for i in found.pair)
        text = f"μ({second}) − μ({first})"
        yield from _arrow(frame, view, found.start, found.gap, theme.muted, text, "direction")
        # w is in other units than the plot, so only its direction can be drawn.
        length = np.hypot(*found.gap / view.unit) / np.hypot(*found.w / view.unit)
        yield from _arrow(
            frame, view, found.start, length * found.w, theme.ink, "along w", "direction"
        )
    if (axes or found) and not np.isclose(view.unit[0] / view.unit[1], -1, rtol=0.02):
        keys.append(Key("Right angles need Equal aspect (Q)", theme.paper, 1))


def _arrow(
    frame: Frame, view: Viewport, start: Floats, step: Floats, colour: str, text: str, role: str
) -> Iterator[Mark]:
    tail = view.to_pixels(start)
    tip = view.to_pixels(start + step)
    length = float(np.hypot(*(tip - tail)))
    if length < 1:
        return
    back = (tail - tip) * min(_HEAD / length, 0.5)
    side = 0.42 * np.array([-back[1], back[0]])
    shaft = paths.cropped(np.array([tail, tip + back]), view.size)
    paper = faded(frame.state.theme.paper, 0.85)
    yield Lines(shaft, paper, 6)  # So that it stands out among the points.
    yield Lines(shaft, colour, 2, role=role)
    if not view.holds(tip, 0):
        return
    head = np.array([tip, tip + back + side, tip + back - side, tip])
    yield Lines(head, paper, 3)
    yield Area(head, colour)
    if text:
        yield Label(Text(tip, text, colour, fill=paper, bold=True), colour, clearance=4)
