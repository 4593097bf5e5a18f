"""Charts that check a model's assumptions."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.analysis.metrics import calibration, chi_squared_quantiles
from gauss_desktop.analysis.unusual_rows import cook_contour
from gauss_desktop.analysis.validation import HeldOut
from gauss_desktop.data.points import Points
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import dots, paths
from gauss_desktop.scenes.influence import MAX_POINTS, ShownInfluence, shown_influence
from gauss_desktop.scenes.judging import positive
from gauss_desktop.scenes.marks import Label, Lines, LinkedPoints, Mark, Markers, Plot, Text
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots.charts import UNIT, chart, curve, waiting
from gauss_desktop.scenes.plots.row_marks import halo
from gauss_desktop.scenes.typeset import clipped, number
from gauss_desktop.scenes.viewport import Limits, Viewport, padded

_COOK_CONTOURS = (0.5, 1.0)
_MAX_NAMED = 3
_MAX_OUTLINED = 100  # The outlines of more points would hide their colours.
_STANDARDISED = "standardised residual"


def sample_rows(frame: Frame) -> tuple[Ints, Points]:
    """The rows that a chart has room for, the same ones throughout a gesture."""
    live = frame.results.points
    count = len(live.resting)
    if count <= MAX_POINTS:
        return np.arange(len(live.all)), live.all
    rows = np.arange(0, count, -(-count // MAX_POINTS))
    return rows, live.take(rows)


def linked_scatter(
    frame: Frame,
    xy: tuple[Floats, Floats],
    rows: Ints,
    labels: Ints,
    slope: float | None,
    axes: tuple[str, str],
) -> Plot:
    """Points by class, linked to their `rows`, against any dashed line through the origin."""
    state = frame.state
    theme = state.theme
    x, y = xy
    count = len(state.schema.classes)
    points = Points.of(np.column_stack(xy), labels, count)
    plane = Plane.of_columns(axes, (0, 1))
    size = 7 if len(x) < 400 else 5
    selected = points.values[np.isin(rows, state.selection)]

    def draw(view: Viewport) -> Iterator[Mark]:
        ends = np.array(view.limits[:2])
        markers = [state.marker(k, size) for k in range(count)]
        if len(x) > _MAX_OUTLINED:
            markers = [marker._replace(size=size - 2, edge="") for marker in markers]
        yield from dots.draw(points, plane, view, markers, [marker.fill for marker in markers])
        if slope is not None:
            yield Lines(curve(view, ends, slope * ends), theme.ink, 1, 4)
        yield Markers(view.to_pixels(selected), halo(theme, size))
        yield LinkedPoints(view.to_pixels(points.values), rows)

    limits = Limits(*padded(x.min(), x.max()), *padded(y.min(), y.max(), 0.1))
    caption = f"A sample of {len(x):,}" if len(x) < frame.results.moments.n else ""
    return chart(draw, limits, *axes, caption)


def residual_chart(frame: Frame, observed: bool = False) -> Plot:
    axes = "fitted", "observed" if observed else "residual"
    if frame.results.line is None:
        return waiting(frame, *axes, "There is no fit.")
    rows, some = sample_rows(frame)
    fitted = frame.results.line.predict(some.values[:, :-1])
    y = some.values[:, -1]
    residuals = y - fitted if frame.results.line.sse else np.zeros(len(y))
    xy = fitted, y if observed else residuals
    return linked_scatter(frame, xy, rows, some.labels, observed, axes)


def normal_quantile_chart(frame: Frame) -> Plot:
    """Standardised residuals lie along the diagonal if the noise is Gaussian."""
    axes = "normal quantile", _STANDARDISED
    if not isinstance(shown := shown_influence(frame), ShownInfluence):
        return waiting(frame, *axes, shown)
    order = np.argsort(shown.influence.residuals)
    xy = shown.quantiles, shown.influence.residuals[order]
    plot = linked_scatter(frame, xy, shown.rows[order], shown.points.labels[order], 1, axes)
    return _with_extremes(plot)


def leverage_chart(frame: Frame) -> Plot:
    """Residual against leverage, with contours of Cook's distance and its largest values."""
    axes = "leverage", _STANDARDISED
    line = frame.results.line
    if not isinstance(shown := shown_influence(frame), ShownInfluence) or line is None:
        return waiting(frame, *axes, shown)
    theme = frame.state.theme
    leverage, residuals, cook = shown.influence
    plot = linked_scatter(frame, (leverage, residuals), shown.rows, shown.points.labels, 0, axes)
    limits = plot.home()._replace(x0=0.0, x1=1.12 * float(leverage.max()))

    def draw(view: Viewport) -> Iterator[Mark]:
        along = np.linspace(0, min(limits.x1, 1), 81)[1:]
        for distance in _COOK_CONTOURS:
            reach = cook_contour(line, distance, along)
            for side in (reach, -reach):
                path = curve(view, along, side)
                tip = f"Beyond this line, Cook’s distance is over {distance:g}."
                yield Lines(paths.inside(path, view.size), theme.alarm, 1, 3, tip=tip)
                if view.holds(path[-4], -8):
                    yield Text(path[-4], f"{distance:g}", theme.alarm, size=10, fill=theme.paper)
        yield from plot.draw(view)
        for i in np.argsort(-cook, kind="stable")[:_MAX_NAMED]:
            at = view.to_pixels([leverage[i], residuals[i]])
            yield Label(Text(at, f"D = {number(cook[i])}", theme.muted, size=10), theme.muted)

    return _with_extremes(chart(draw, limits, *axes, plot.caption))


def _with_extremes(plot: Plot) -> Plot:
    return replace(plot, caption=plot.caption and f"{plot.caption}, with all the extremes")


def quantile_chart(frame: Frame) -> Plot:
    """Squared distances from each point's own class mean follow χ² if the classes are Gaussian."""
    model = frame.results.classifier
    if model is None or not frame.results.moments.n or not model.gaussian.any():
        return waiting(frame, "χ² quantile", "Mahalanobis²", "Needs a fit and points.")
    rows, some = sample_rows(frame)
    degrees = int(model.gaussian.sum())
    own = np.searchsorted(frame.results.classes, some.labels)
    squares = model.distances(some.values)[np.arange(len(some)), own] ** 2
    order = np.argsort(squares)
    expected = frame.results.cache.get(chi_squared_quantiles, degrees, len(some))
    axes = f"χ² quantile, {degrees} d.f.", "Mahalanobis²"
    return linked_scatter(
        frame, (expected, squares[order]), rows[order], some.labels[order], 1, axes
    )


def calibration_chart(frame: Frame) -> Plot:
    """The calibration of held-out posteriors: do things of chance p happen that often?"""
    axes = ("held-out posterior", "share that are")
    theme = frame.state.theme
    if frame.state.settings.manual:
        return waiting(frame, *axes, Refusal("Not for a model set by hand."))
    if not isinstance(found := frame.results.held_out(frame.state.model), HeldOut):
        return waiting(frame, *axes, found)
    evaluation = found.evaluation
    classes = np.flatnonzero(frame.results.moments.counts)
    i = min(positive(frame), len(classes) - 1)

    priors = frame.state.settings.priors
    weights = None if priors is None else tuple(priors[k] for k in classes)
    given, seen, sizes = frame.results.cache.get(calibration, evaluation, i, weights)

    def draw(view: Viewport) -> Iterator[Mark]:
        path = curve(view, given, seen)
        yield Lines(curve(view, [0, 1], [0, 1]), theme.muted, 1, 3)
        yield Lines(path, frame.state.colour(classes[i]), 1.5)
        for at, size in zip(path, sizes, strict=True):
            yield Markers(
                at[None], frame.state.marker(classes[i], 6 + round(7 * (size / sizes.max()) ** 0.5))
            )

    name = clipped(frame.state.schema.classes[classes[i]].name, 10)
    return chart(draw, UNIT, f"{axes[0]} of {name}", f"{axes[1]} {name}")
