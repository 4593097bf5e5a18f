"""Layers that the plots share: points, means, ellipses and the probe."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np

from gauss_desktop.data.points import Points
from gauss_desktop.document import edits
from gauss_desktop.document.probe import move_probe
from gauss_desktop.models.gaussian_classifier import share_within
from gauss_desktop.models.mixture import estimate
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.numerics.factor import variances
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import dots
from gauss_desktop.scenes.geometry.conics import ellipse, pixel_axes
from gauss_desktop.scenes.marks import (
    CachedMarks,
    Handle,
    Label,
    Lines,
    Mark,
    Marker,
    Markers,
    Text,
)
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots import curved, row_marks
from gauss_desktop.scenes.plots.handles import move_mean
from gauss_desktop.scenes.theme import faded, mix
from gauss_desktop.scenes.viewport import Limits, Viewport, padded
from gauss_desktop.words import quoted

_FEW = 200  # Cheaper to draw again than to keep a picture of.
RINGS = ((1, 1.5, 0.95), (2, 1.0, 0.85), (3, 1.0, 0.5))  # Distance, width and opacity.
RING_TIP = "A misclassified training point: the model gives it another class than its own."
PROBE_TIP = "The probe: a new case, which is no part of the fit. Drag it to see its prediction."


def range_key(frame: Frame) -> str:
    plane = frame.results.plane
    return " / ".join([frame.state.schema.identity, plane.kind, *(plane.axes or plane.labels)])


def home(frame: Frame, plane: Plane, reach: float = 3) -> Limits:
    """All the points, the unlabelled too, and each class out to `reach` standard deviations."""
    points = frame.state.study.points
    unlabelled = row_marks.unlabelled_extent(frame, plane)
    if plane.terms:
        points = points.raw
        plane = plane.raw
    mixture = frame.state.settings.manual
    if len(points) and not mixture:
        moments = points.moments.select(np.flatnonzero(points.moments.counts))
        mixture = estimate(moments, "diagonal" if moments.diagonal else "full")
    if mixture is None:
        return Limits(-5, 5, -4, 4)
    shown = plane.marginal(mixture)
    spread = reach * np.sqrt(np.maximum(variances(shown.covariances), 0))
    lows = (shown.means - spread).min(0)
    highs = (shown.means + spread).max(0)
    for i, (low, high) in enumerate(unlabelled):
        lows[i] = min(lows[i], low)
        highs[i] = max(highs[i], high)
    ranges = [
        padded(values.min(initial=low), values.max(initial=high))
        for values, low, high in zip(plane.positions(points), lows, highs, strict=False)
    ]
    return Limits(*ranges[0], *ranges[-1])


def crowded(frame: Frame) -> bool:
    return frame.results.moments.n > 1500


def buried(frame: Frame) -> bool:
    """Curves then go over the points, which would otherwise hide them."""
    return frame.results.moments.n > 150


def cloud(
    name: str,
    points: Points,
    plane: Plane,
    view: Viewport,
    markers: Sequence[Marker],
    specks: Sequence[str],
    offset: Floats | None = None,
) -> Iterator[Mark]:
    """`points`, moved by `offset` (d,), at a cost for each frame that does not grow with them."""
    if len(points) <= (_FEW if offset is not None else _FEW / 10):
        if offset is not None:
            points = Points.of(plane.rows(points) + offset, points.labels, points.class_count)
        yield from dots.draw(points, plane, view, markers, specks)
        return
    shift = None if offset is None else plane.step(offset) / view.unit
    draw = partial(dots.draw, points, plane, view, markers, specks, int(offset is not None))
    yield CachedMarks(name, (points, plane.key, tuple(markers)), draw, shift)


def point_size(frame: Frame) -> float:
    count = len(frame.state.study.points)
    return 6.0 if count > 1500 else 8.0 if count > 400 else 9.5


def point_marks(
    frame: Frame, plane: Plane, view: Viewport, shrink: float = 1, most: int | None = None
) -> Iterator[Mark]:
    """`shrink` scales the markers. Of more than `most` resting points, a sample is drawn."""
    if not frame.state.shows("points"):
        return
    theme = frame.state.theme
    held = frame.state.drag
    points = frame.state.study.points
    size = shrink * point_size(frame)
    markers = [frame.state.marker(k, size) for k in range(points.class_count)]
    specks = [theme.tint(marker.fill, 0.62) for marker in markers]
    if size < 5:  # An edge would leave little of the fill.
        markers = [m._replace(size=size - 1, fill=faded(m.fill, 0.7), edge="") for m in markers]
    ring = row_marks.halo(theme, size)
    halo = [ring._replace(size=shrink * ring.size)]
    yield from row_marks.beneath(frame, plane, view, size)
    # A regression's unlabelled rows lie on its line, so its plot draws them after that.
    regression = frame.state.schema.regression
    unlabelled = [] if regression else list(row_marks.unlabelled(frame, plane, view, size))
    underneath = row_marks.unlabelled_would_hide(frame)
    if underneath:
        yield from unlabelled
    if most and len(points) > most:

        def sampled() -> Iterator[Mark]:
            rows = np.random.default_rng(0).choice(len(points), most, replace=False)
            if held:
                rows = rows[~np.isin(rows, held.rows)]
            return dots.draw(points.take(rows), plane, view, markers, specks)

        yield CachedMarks("rest", (points, held and held.rest, plane.key, tuple(markers)), sampled)
    elif held and len(held.rows):

        def resting() -> Iterator[Mark]:
            """Only the two columns that are shown are copied."""
            shown = replace(points, values=np.array(plane.positions(points)).T).without(held.rows)
            return dots.draw(shown, Plane.of_columns("xy", (0, 1)), view, markers, specks)

        yield CachedMarks("rest", (held.rest, plane.key, tuple(markers)), resting)
    else:
        yield from cloud("rest", points, plane, view, markers, specks)
    yield from row_marks.above(frame, plane, view, size)
    if not underneath:
        yield from unlabelled
    if held:
        carried = row_marks.outlined(frame, size) if frame.state.study.measured else markers
        yield from cloud("held", held.points, plane, view, carried, specks, held.shift)
        if len(frame.state.selection) == len(held.points):
            yield from cloud("halo", held.points, plane, view, halo, [theme.accent], held.shift)
    elif len(rows := frame.state.selection):

        def halos() -> Iterator[Mark]:
            return dots.draw(points.take(rows), plane, view, halo, [theme.accent])

        yield CachedMarks("selection", (points, _Same(rows), plane.key, theme), halos)


class _Same:
    """Makes an array a key, by identity."""

    def __init__(self, rows: Ints) -> None:
        self.rows = rows

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.rows is self.rows

    def __hash__(self) -> int:
        return id(self.rows)


def error_marks(frame: Frame, plane: Plane, view: Viewport) -> Iterator[Mark]:
    if (
        frame.state.shows("errors")
        and frame.state.shows("points")
        and frame.results.training_errors
    ):
        alarm = frame.state.theme.alarm
        size = 8 if crowded(frame) else 14 if frame.results.moments.n > 400 else 18
        ring = [Marker("circle", size, "", alarm, 0.8 if crowded(frame) else 1.3, RING_TIP)]
        specks = [
            frame.state.theme.tint(mix(frame.state.colour(k), alarm, 0.55), 0.8)
            for k in range(len(frame.state.schema.classes))
        ]
        if frame.state.drag:
            yield from dots.draw(frame.results.training_errors.wrong, plane, view, ring, specks)
        else:
            yield from cloud(
                "errors", frame.results.training_errors.wrong, plane, view, ring, specks
            )


def mean_marks(frame: Frame, k: int, at: Floats, view: Viewport) -> Iterator[Mark]:
    if frame.state.shows("means") and view.holds(at):
        cross = Marker(
            "plus", 17, frame.state.colour(k), frame.state.theme.ink, 1.3, mean_tip(frame, k)
        )
        yield Markers(at[None], cross)
        if frame.state.settings.manual:
            yield Handle(at, "Move mean", partial(move_mean, frame, k))
        else:
            yield Handle(at, "Move class", k)


def mean_tip(frame: Frame, k: int) -> str:
    if len(frame.state.schema.classes) == 1:
        return "The mean. Drag it to move all the points."
    moved = "the Gaussian" if frame.state.settings.manual else "all its points"
    return f"The mean of {quoted(frame.state.schema.classes[k].name)}. Drag it to move {moved}."


@cache
def ellipse_tip(distance: int) -> str:
    return (
        f"Mahalanobis distance {distance} from the mean: this ellipse holds "
        f"{100 * share_within(distance):.1f}% of the Gaussian."
    )


def ellipse_marks(
    frame: Frame,
    colour: str,
    mean: Floats,
    covariance: Floats,
    view: Viewport,
    labelled: bool,
    rings: int = 3,
) -> Iterator[Mark]:
    """Contours at Mahalanobis distances 1, 2 and 3. A collapsed Gaussian gives a dashed line."""
    centre = view.to_pixels(mean)
    axes = pixel_axes(covariance, view)
    long, short = np.hypot(*axes)
    if crowded(frame):
        colour = mix(colour, frame.state.theme.ink, 0.4)
    if short <= long * 1e-7:
        yield Lines(ellipse(centre, 3 * axes, view), colour, 1.6, 5)
        return
    top = axes @ (-axes[1] / np.hypot(*axes[1]))
    for distance, width, opacity in RINGS[:rings]:
        yield Lines(
            ellipse(centre, distance * axes, view),
            faded(colour, opacity),
            width,
            role="ellipses" if distance == 1 else "",
            tip=ellipse_tip(distance),
        )
        if labelled and top[1] < -14 and view.holds(at := centre + distance * top):
            yield Text(at, str(distance), mix(colour, frame.state.theme.ink, 0.35), (0.5, 1), 10)


def contour_note(frame: Frame) -> str:
    if not frame.state.shows("ellipses") or not curved.has_ellipses(frame):
        return ""
    moments = frame.results.moments
    if (moments.diagonal or not moments.n) and frame.results.mixture is None:
        return ""
    shares = ", ".join(f"{100 * share_within(distance):.1f}%" for distance in (1, 2, 3))
    return f"Distances 1, 2, 3 hold {shares}"


def probe_marks(
    frame: Frame, at: Floats, text: str, view: Viewport, place: Callable[[Floats], Floats]
) -> Iterator[Mark]:
    """The probe at a pixel. `place` gives its features for a new position in the plot."""
    theme = frame.state.theme

    def move(to: Floats) -> edits.Edit:
        return move_probe(frame.state.schema, place(to))

    yield Handle(at, "Move probe", move, 11)
    if not frame.state.shows("probe") or not view.holds(at):
        return
    yield Markers(at[None], Marker("circle", 15, theme.paper, theme.ink, 1.8, PROBE_TIP))
    yield Markers(at[None], Marker("circle", 4.5, theme.ink))
    if text and frame.state.shows("verdict"):
        box = Text(at, text, theme.ink, fill=faded(theme.paper, 0.94), edge=theme.rule)
        yield Label(box, faded(theme.ink, 0.7), clearance=8)
