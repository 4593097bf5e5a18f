"""The plane of a classifier tab."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.document.fitting import Fit
from gauss_desktop.models.classifier import Classifier, solve
from gauss_desktop.models.decisions import Scorer, decide, equal_costs, softmax
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry.terrain import Terrain
from gauss_desktop.scenes.marks import Lines, Mark, Plot
from gauss_desktop.scenes.plots import common
from gauss_desktop.scenes.theme import faded, mix
from gauss_desktop.scenes.typeset import clipped, fixed
from gauss_desktop.scenes.viewport import Viewport

CONTOUR_LEVELS = (0.7, 0.9, 0.99)


def plane_plot(frame: Frame) -> Plot:
    plane = frame.plane
    caption = ""
    if not plane.complete:
        d = len(frame.schema.features)
        caption = f"Marginal on these 2 of {d} features. Rings, probe and readouts use all {d}."
    return Plot(
        lambda view: _draw(frame, view),
        lambda: common.home(frame, plane),
        (plane.labels[0], plane.labels[1]),
        (frame.schema.identity, plane.columns),
        plane,
        caption=caption,
    )


def terrain_of(frame: Frame, fit: Fit, view: Viewport) -> Terrain | None:
    """The model as this plane shows it."""
    plane, centre = frame.plane, view.to_data(view.size / 2)
    model: Scorer | None = fit.model
    origin, basis = plane.place(centre, frame.probe), plane.lift * view.unit
    if not plane.complete and fit.mixture is not None and len(fit.classes) > 1:
        marginal = solve(plane.marginal(fit.mixture))
        model = marginal if isinstance(marginal, Classifier) else None
        origin, basis = centre, np.diag(view.unit)
    return Terrain(model.quadrics(origin, basis), view) if model else None


def verdict(frame: Frame) -> str:
    """The decision at the probe, with that class's posterior."""
    fit = frame.fit
    if fit.model is None:
        return ""
    posteriors = softmax(fit.model.scores(frame.probe[None]))
    k = decide(posteriors, fit.costs)[0]
    return f"{clipped(frame.schema.classes[fit.classes[k]].name, 18)}  {fixed(posteriors[0, k], 3)}"


def _draw(frame: Frame, view: Viewport) -> Iterator[Mark]:
    fit, plane, theme = frame.fit, frame.plane, frame.theme
    terrain = terrain_of(frame, fit, view)
    colours = [frame.colour(k) for k in fit.classes]
    shown = fit.mixture and plane.marginal(fit.mixture)
    if terrain and frame.shows("shading"):
        yield terrain.shading(theme.paper, [theme.tint(colour, 0.22) for colour in colours])
    dots = [*common.point_marks(frame, plane, view), *common.error_marks(frame, plane, view)]
    if common.crowded(frame):
        yield from dots
    if terrain and frame.shows("contours"):
        for i, colour in enumerate(colours):
            path = np.concatenate([terrain.contour(i, level) for level in CONTOUR_LEVELS])
            yield Lines(path, faded(mix(colour, theme.ink, 0.3), 0.8), 1, 3)
    if shown and frame.shows("ellipses"):
        for i, k in enumerate(fit.classes):
            yield from common.ellipse_marks(
                frame, colours[i], shown.means[i], shown.covariances[i], view, k == frame.active
            )
    if terrain and frame.shows("equal-cost") and frame.settings.costs is not None:
        yield Lines(terrain.boundary(equal_costs(len(colours))), theme.muted, 1.5, 5)
    if terrain and frame.shows("boundary"):
        yield Lines(terrain.boundary(fit.costs), theme.ink, 2)
    if not common.crowded(frame):
        yield from dots
    if shown:
        for k, at in zip(fit.classes, view.to_pixels(shown.means), strict=True):
            yield from common.mean_marks(frame, int(k), at, view)
    if frame.moments.n:
        at = view.to_pixels(plane.show(frame.probe))
        yield from common.probe_marks(
            frame, at, verdict(frame), view, lambda to: plane.place(to, frame.probe)
        )
