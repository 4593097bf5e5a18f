"""A chart of every point less its own class's mean, with the covariance that they pool into."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.models.gaussian import LDA
from gauss_desktop.models.mixture import Mixture, Structure, estimate
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry.conics import ellipse, pixel_axes
from gauss_desktop.scenes.marks import Key, Legend, Lines, Mark, Plot
from gauss_desktop.scenes.plots.charts import waiting
from gauss_desktop.scenes.plots.diagnostics import linked_scatter, sample_rows
from gauss_desktop.scenes.viewport import Limits, Viewport

_DISTANCE = 2  # The Mahalanobis distance of the ellipses.
_REACH = 3.3  # Of the axes, in standard deviations of the widest class.


def why_not_pooled(frame: Frame) -> str:
    """Why this view has no residuals to pool, or "" if it has."""
    state, results = frame
    if state.settings.manual:
        return "A model set by hand pools nothing."
    if results.mixture is None or results.moments.diagonal or not results.moments.n:
        return "Needs a Gaussian fit."
    if state.mode in ("line", "levels") or state.study.has_dummy_axis or results.plane.terms:
        return "Needs two plain numeric axes."
    return ""


def is_unbiased(frame: Frame) -> bool:
    return LDA.from_options(frame.state.settings.options).unbiased


def plain_estimate(frame: Frame, structure: Structure) -> Mixture:
    """The estimate on the plot's axes, without regularisation."""
    found = estimate(frame.results.class_moments, structure, unbiased=is_unbiased(frame))
    return frame.results.plane.marginal(found)


def pooling_chart(frame: Frame) -> Plot:
    if reason := why_not_pooled(frame):
        return waiting(frame, "x − μ", "", reason)
    state, results = frame
    plane = results.plane
    rows, some = sample_rows(frame)
    x, y = plane.matrix @ (some.values - results.moments.means[some.labels]).T
    across, up = (f"{label} − μₖ" for label in plane.labels)
    plot = linked_scatter(frame, (x, y), rows, some.labels, None, (across, up))
    own = plain_estimate(frame, "full").covariances
    pooled = plain_estimate(frame, "pooled").covariances[0]

    def draw(view: Viewport) -> Iterator[Mark]:
        origin = view.to_pixels((0, 0))
        yield from plot.draw(view)
        for k, covariance in zip(results.classes, own, strict=True):
            ring = ellipse(origin, _DISTANCE * pixel_axes(covariance, view), view)
            yield Lines(ring, state.colour(k), 1.2, 4)
        ring = ellipse(origin, _DISTANCE * pixel_axes(pooled, view), view)
        yield Lines(ring, state.theme.ink, 2, role="pooling")
        each = Key("Each class", state.theme.muted, 1.2, 4)
        yield Legend([Key(f"Pooled, at distance {_DISTANCE}", state.theme.ink, 2), each])

    limits = _limits(frame) or plot.home()
    square = bool(state.view.equal_aspect) or not plane.columns
    return replace(plot, draw=draw, home=lambda: limits, square=square)


def _limits(frame: Frame) -> Limits | None:
    """The chart's limits, which hold still during a gesture."""
    moments = frame.state.committed.points.moments
    if not moments.n:
        return None
    before = estimate(moments.select(np.flatnonzero(moments.counts)), "full")
    x, y = _REACH * np.sqrt(np.abs(frame.results.plane.marginal(before).variances).max(0))
    return Limits(-x, x, -y, y) if x and y else None
