"""What one cell of the Pairs view holds."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.models import regression
from gauss_desktop.models.mixture import Mixture, estimate
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.marks import Area, Lines, Mark, Markers, Readouts, Text
from gauss_desktop.scenes.measured import compared_frame
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots import common, overlays, row_marks
from gauss_desktop.scenes.plots.charts import curve
from gauss_desktop.scenes.plots.line_parts import weighted_densities
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.typeset import clipped, fixed
from gauss_desktop.scenes.viewport import Viewport

HEADROOM = 1.35  # The height of a diagonal cell, whose tallest density has a height of 1.
MAX_POINTS = 40_000  # A cell has fewer pixels than this.
_MAX_LIVE_CLASSES = 8
_BINS = 24
_HISTOGRAM_ROWS = 4000
_BOUNDARY_TIP = "The decision boundary of the model on these two features alone."


def marks(frame: Frame, diagonal: bool, view: Viewport) -> Iterator[Mark]:
    """The points and model on the frame's plane or, on the `diagonal`, the densities on its x."""
    plane = frame.results.plane
    if diagonal:
        yield from _densities(frame, plane, view)
        return
    state, results = frame
    probe = state.raw_probe
    d = len(probe)
    if state.schema.regression:
        yield from _line(frame, plane, view)
        yield from row_marks.unlabelled(frame, plane, view, 0.75 * common.point_size(frame))
        if results.line is None:
            return
        probe = np.append(probe, results.line.predict(state.probe))
    else:
        yield from _regions(frame, plane, view)
    at = view.to_pixels(plane.show(probe))
    for mark in common.probe_marks(frame, at, "", view, lambda to: plane.place(to, probe)[:d]):
        if isinstance(mark, Markers):
            size = mark.marker.size * _shrink(view)
            yield Markers(mark.at, mark.marker._replace(size=size, edge_width=1.4))
        else:
            yield mark


def _shrink(view: Viewport) -> float:
    """The size of a cell's markers, as a share of the plane's."""
    return 0.75 if min(view.size) > 130 else 0.6


def _points(frame: Frame, plane: Plane, view: Viewport) -> Iterator[Mark]:
    return common.point_marks(frame, plane, view, _shrink(view), MAX_POINTS)


def _sample_gaussians(frame: Frame, columns: tuple[int, ...]) -> Mixture | None:
    """Each class's own Gaussian on these raw columns, whatever the model is."""
    moments = frame.results.points.raw.moments.marginal(np.array(columns))
    if not moments.n or (moments.diagonal and len(columns) > 1):
        return None
    moments = moments.select(np.flatnonzero(moments.counts))
    mixture = estimate(moments, "diagonal" if moments.diagonal else "full")
    return mixture.projected(np.eye(len(columns)), np.zeros(len(columns)))


def _ellipses(frame: Frame, shown: Mixture | None, view: Viewport) -> Iterator[Mark]:
    if shown and frame.state.shows("ellipses"):
        rings = 2 if len(shown.priors) <= 3 else 1
        for i, k in enumerate(frame.results.classes):
            colour = frame.state.colour(k)
            mean = shown.means[i]
            yield from common.ellipse_marks(
                frame, colour, mean, shown.covariances[i], view, False, rings
            )


def _regions(frame: Frame, plane: Plane, view: Viewport) -> Iterator[Mark]:
    state, results = frame
    theme = state.theme
    field = None
    if plane.has_marginal:
        field = overlays.score_field(frame, overlays.own_scorer(frame), view)
    if field and state.shows("shading"):
        yield overlays.shading(frame, field)
    yield from _points(frame, plane, view)
    if results.mixture and not plane.curved:
        yield from _ellipses(frame, plane.marginal(results.mixture), view)
    if plane.has_marginal:
        yield from overlays.measured_boundary(frame, view, [])
    # Each pair of classes has a curve to trace, so with many the shading alone follows a drag.
    too_slow = state.drag and len(results.classes) > _MAX_LIVE_CLASSES and state.shows("shading")
    if field and state.shows("boundary") and not too_slow:
        yield Lines(overlays.boundary(frame, field), theme.ink, 1.5, 0, "boundary", _BOUNDARY_TIP)


def _path(line: regression.Regression, view: Viewport) -> Floats:
    ends = np.array(view.limits[:2])
    return paths.cropped(curve(view, ends, line.predict(ends[:, None])), view.size)


def _line(frame: Frame, plane: Plane, view: Viewport) -> Iterator[Mark]:
    theme = frame.state.theme
    yield from _points(frame, plane, view)
    yield from _ellipses(frame, _sample_gaussians(frame, plane.columns), view)
    moments = frame.results.points.raw.moments.marginal(np.array(plane.columns))
    if not moments.n or moments.diagonal:
        return
    line = regression.from_moments(moments)
    if (measured := compared_frame(frame)) and measured.results.moments.n:
        before = measured.results.points.raw.moments.marginal(np.array(plane.columns))
        key = overlays.measured_key(frame)
        yield Lines(_path(regression.from_moments(before), view), key.colour, key.width, key.dash)
    if frame.state.shows("line"):
        yield Lines(_path(line, view), theme.ink, 1.5, role="boundary")
    if line.r_squared is not None and line.used.all():
        r = np.copysign(max(line.r_squared, 0) ** 0.5, line.coefficients[0])
        text = Text((3, 3), f"r = {fixed(r, 3)}", theme.ink, (0, 0), 11, faded(theme.paper, 0.8))
        yield Readouts((text,))


def _densities(frame: Frame, plane: Plane, view: Viewport) -> Iterator[Mark]:
    """The model's densities or, where it has none, a histogram under each class's Gaussian."""
    state, results = frame
    theme = state.theme
    mixture = None if plane.curved else results.mixture
    shown = plane.marginal(mixture) if mixture else _sample_gaussians(frame, plane.columns[:1])
    if shown:
        low, high = view.limits[:2]
        x = np.sort(np.append(np.linspace(low, high, 80), shown.means.clip(low, high)))
        densities = weighted_densities(shown, x)
        edges = np.linspace(low, high, _BINS + 1)
        bars = np.zeros(_BINS)
        if mixture is None:
            values = results.points.raw.sample(_HISTOGRAM_ROWS).values[:, plane.columns[0]]
            bars = np.histogram(values, edges)[0] / (len(values) * (edges[1] - low))
        top = max(densities.max(), bars.max()) or 1.0
        if bars.any():
            steps = curve(view, edges.repeat(2), np.r_[0, bars.repeat(2), 0] / top)
            yield Area(steps, theme.tint(theme.ink, 0.12), sharp=True)
        for k, density in zip(results.classes, densities / top, strict=True):
            outline = curve(view, np.r_[low, x, high], np.r_[0, density, 0])
            if mixture and len(densities) <= 6:
                yield Area(outline, faded(state.colour(k), 0.16))
            yield Lines(outline[1:-1], state.colour(k), 1.5, role="ellipses")
    name = clipped(plane.labels[0], max((view.width - 24) // 7, 2))
    yield Text((4, 3), name, theme.ink, (0, 0), 11, bold=True)
