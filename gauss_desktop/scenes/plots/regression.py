"""The plane of the Regression tab."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.document.points import Points
from gauss_desktop.models import regression
from gauss_desktop.models.arrays import Floats
from gauss_desktop.models.moments import Moments
from gauss_desktop.models.regression import PLUG_IN_Z, Regression
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import dots, paths
from gauss_desktop.scenes.marks import Area, Lines, Mark, Plot
from gauss_desktop.scenes.plots import common
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.typeset import number
from gauss_desktop.scenes.viewport import Viewport

MOST_RESIDUALS = 300


def regression_plot(frame: Frame) -> Plot:
    plane, d = frame.plane, len(frame.schema.features)
    captions = []
    if d > 1:
        captions.append(
            f"Marginal: the line on this feature alone. Probe and readouts use all {d}."
        )
    if frame.shows("residuals") and frame.moments.n > MOST_RESIDUALS:
        captions.append("Residuals are drawn for a sample of the points.")
    return Plot(
        lambda view: _draw(frame, view),
        lambda: common.home(frame, plane, 2.5),
        (plane.labels[0], plane.labels[1]),
        (frame.schema.identity, plane.columns),
        plane,
        caption=" ".join(captions),
    )


def shown_line(frame: Frame) -> Regression | None:
    """The regression of the plot's y on the plot's x."""
    if frame.plane.complete or not frame.moments.n:
        return frame.line
    moments, matrix = frame.moments, frame.plane.matrix
    return regression.from_moments(
        Moments(moments.counts, moments.means @ matrix.T, matrix @ moments.scatters @ matrix.T)
    )


def some_points(frame: Frame, most: int) -> Points:
    """At most about `most` of the points, the same ones throughout a gesture."""
    if frame.moments.n <= most:
        return frame.points
    stride = -(-frame.moments.n // most)
    if (held := frame.held) is None:
        return frame.points.take(np.arange(0, len(frame.points), stride))
    rest, moved = (part.take(np.arange(0, len(part), stride)) for part in (held.rest, held.points))
    return rest.joined(Points.of(moved.values + held.shift, moved.labels, moved.class_count))


def band(view: Viewport, x: Floats, low: Floats, high: Floats, colour: str) -> Area:
    outline = view.to_pixels(np.column_stack([np.r_[x, x[::-1]], np.r_[low, high[::-1]]]))
    return Area(np.clip(outline, -50, view.size + 50), colour)


def _draw(frame: Frame, view: Viewport) -> Iterator[Mark]:
    plane, theme, line = frame.plane, frame.theme, shown_line(frame)
    if line is None or frame.line is None:
        return
    x = np.linspace(*view.limits[:2], 160)
    fitted = line.predict(x[:, None])
    if frame.shows("band") and line.sse:
        reach = PLUG_IN_Z * line.variance**0.5
        yield band(view, x, fitted - reach, fitted + reach, theme.tint(theme.accent, 0.11))
    points = list(common.point_marks(frame, plane, view))
    if common.crowded(frame):
        yield from points
    if frame.shows("ellipses"):
        yield from common.ellipse_marks(frame, theme.muted, line.mean, line.covariance, view, True)
    if frame.shows("residuals") and line.sse:
        some = some_points(frame, MOST_RESIDUALS)
        at = plane.show(some.values)[:, :1]
        feet = view.to_pixels(np.column_stack([at, line.predict(at)]))
        path = paths.strokes(dots.pixels(some, plane, view), feet)
        yield Lines(paths.cropped(path, view.size), faded(theme.alarm, 0.6))
    if frame.shows("line"):
        ends = view.to_pixels(np.column_stack([x, fitted])[[0, -1]])
        yield Lines(paths.cropped(ends, view.size), theme.ink, 2)
    if not common.crowded(frame):
        yield from points
    for k in np.flatnonzero(frame.moments.counts):
        at = view.to_pixels(plane.show(frame.moments.means[k]))
        yield from common.mean_marks(frame, int(k), at, view)
    yield from _probe(frame, frame.line, view)


def _probe(frame: Frame, line: Regression, view: Viewport) -> Iterator[Mark]:
    row = np.append(frame.probe, line.predict(frame.probe))
    at = view.to_pixels(frame.plane.show(row))
    if frame.shows("probe") and 0 <= at[0] <= view.width:
        yield Lines(
            np.array([[at[0], 0], [at[0], view.height]]), faded(frame.theme.ink, 0.35), 1, 3
        )
    text = f"ŷ = {number(row[-1], line.covariance[-1, -1] ** 0.5)}"
    yield from common.probe_marks(frame, at, text, view, lambda to: frame.plane.place(to, row)[:-1])
