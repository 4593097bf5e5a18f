"""Charts that check a model's assumptions."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.analysis.metrics import calibration, chi_squared_quantiles
from gauss_desktop.analysis.validation import HeldOut
from gauss_desktop.data.points import Points
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import dots
from gauss_desktop.scenes.marks import Lines, Mark, Markers, Plot
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots.charts import UNIT, chart, curve, waiting
from gauss_desktop.scenes.plots.operating import positive
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.scenes.viewport import Limits, Viewport, padded

_MAX_POINTS = 2000


def _scatter(
    frame: Frame, x: Floats, y: Floats, labels: Ints, slope: float, axes: tuple[str, str]
) -> Plot:
    """Points by class, against a dashed line through the origin."""
    count = len(frame.state.schema.classes)
    points = Points.of(np.column_stack([x, y]), labels, count)
    plane = Plane.of_columns(axes, (0, 1))

    def draw(view: Viewport) -> Iterator[Mark]:
        ends = np.array(view.limits[:2])
        markers = [frame.state.marker(k, 7 if len(x) < 400 else 5) for k in range(count)]
        yield from dots.draw(points, plane, view, markers, [marker.fill for marker in markers])
        yield Lines(curve(view, ends, slope * ends), frame.state.theme.ink, 1, 4)

    limits = Limits(*padded(x.min(), x.max()), *padded(y.min(), y.max(), 0.1))
    caption = f"A sample of {len(x):,}" if len(x) < frame.results.moments.n else ""
    return chart(draw, limits, *axes, caption)


def residual_chart(frame: Frame, observed: bool = False) -> Plot:
    axes = "fitted", "observed" if observed else "residual"
    if frame.results.line is None:
        return waiting(frame, *axes, "There are no points.")
    some = frame.results.points.sample(_MAX_POINTS)
    fitted = frame.results.line.predict(some.values[:, :-1])
    y = some.values[:, -1]
    residuals = y - fitted if frame.results.line.sse else np.zeros(len(y))
    return _scatter(frame, fitted, y if observed else residuals, some.labels, observed, axes)


def quantile_chart(frame: Frame) -> Plot:
    """Squared distances from each point's own class mean follow χ² if the classes are Gaussian."""
    model = frame.results.classifier
    if model is None or not frame.results.moments.n or not model.used.any():
        return waiting(frame, "χ² quantile", "Mahalanobis²", "Needs a fit and points.")
    some = frame.results.points.sample(_MAX_POINTS)
    degrees = int(model.used.sum())
    own = np.searchsorted(frame.results.classes, some.labels)
    squares = model.distances(some.values)[np.arange(len(some)), own] ** 2
    order = np.argsort(squares)
    expected = frame.results.cache.get(chi_squared_quantiles, degrees, len(some))
    axes = f"χ² quantile, {degrees} d.f.", "Mahalanobis²"
    return _scatter(frame, expected, squares[order], some.labels[order], 1, axes)


def calibration_chart(frame: Frame) -> Plot:
    """Of the held-out posteriors: do things given a chance of p happen that often?"""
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
