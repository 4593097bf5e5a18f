"""The Surface view of a classifier: posteriors or densities over the plane's range."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np

from gauss_desktop.models.decisions import Scorer, decide, softmax
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.geometry.relief import Relief
from gauss_desktop.scenes.geometry.relief_image import Sheet
from gauss_desktop.scenes.geometry.score_field import ScoreField, odds
from gauss_desktop.scenes.marks import Lines, Mark, Plot
from gauss_desktop.scenes.plots import classifier, overlays, surface_axes
from gauss_desktop.scenes.plots.surface_space import TOO_NARROW, Placer, Space, surface_over
from gauss_desktop.scenes.theme import faded, mix
from gauss_desktop.scenes.typeset import clipped

HEIGHTS = {
    "posterior": "Picked class’s posterior",
    "posteriors": "All posteriors",
    "densities": "Class densities, π f",
    "mixture": "Mixture density",
}
# The layers that act on this view.
LAYERS = frozenset(
    {"points", "boundary", "contours", "ellipses", "means", "errors", "probe", "verdict"}
)
_MAX_OUTLINED = 8  # With more classes, a set of curves for each would be a tangle.


def surface_plot(frame: Frame) -> Plot:
    flat = classifier.plane_plot(frame)
    notes = [flat.caption] if frame.state.mode == "surface" else []
    return surface_over(frame, flat, _draw, notes)


def heights(frame: Frame) -> dict[str, str]:
    """The heights that the tab's model has. Only Gaussians have densities."""
    if frame.results.spec.accepts_mixture:
        return HEIGHTS
    return {kind: HEIGHTS[kind] for kind in ("posterior", "posteriors")}


def shown_height(frame: Frame) -> Literal["posterior", "posteriors", "densities", "mixture"]:
    chosen = frame.state.view.surface
    return chosen if chosen in heights(frame) else "posterior"


def threshold(costs: Floats, k: int) -> float | None:
    """The posterior above which class k is chosen, however the other classes share the rest.

    With two classes it is the decision's threshold. None if it is not between 0 and 1.
    """
    others = np.arange(len(costs)) != k
    gains = costs[k, others] - costs[k, k]  # Of choosing k over each rival, when k is true.
    losses = (costs[others, k, None] - costs[others][:, others]).max(0)
    if (gains <= 0).any() or (losses <= 0).all():
        return None
    losses = np.maximum(losses, 0)
    return float((losses / (losses + gains)).max())


def _draw(space: Space) -> Iterator[Mark]:
    frame = space.frame
    theme = frame.state.theme
    results = frame.results
    model = overlays.own_scorer(frame)
    field = overlays.score_field(frame, model, space.flat)
    if model is None or field is None:
        yield from space.empty("A surface needs a fit. Points are added on the plane.")
        return
    sheet, height = _sheet(space, model, field)
    if sheet.relief.too_narrow:
        yield from space.empty(TOO_NARROW)
        return
    placer = Placer(space, sheet.relief, sheet.relief)
    level = None
    if shown_height(frame) == "posterior" and frame.state.shows("boundary"):
        level = threshold(results.costs, frame.results.picked)
    boundary = _boundary(space, field) if frame.state.shows("boundary") else paths.GAP

    yield from space.backdrop(height)
    for path, colour, dash in _contours(space, field):
        yield Lines(space.on_floor(path), colour, 1.2, dash)
    yield Lines(space.on_floor(boundary), faded(theme.ink, 0.5), 1.2)
    yield space.image([sheet], [frame.state.colour(k) for k in results.classes], level)
    if len(results.classes) <= _MAX_OUTLINED:
        yield placer.mesh()
    yield from _edges(placer)
    if level is not None:
        yield from _level(placer, level)
    yield Lines(placer.draped(boundary), theme.ink, 2, role="boundary", tip=classifier.BOUNDARY_TIP)
    yield from space.labels(height)
    yield from placer.points(
        partial(_misclassified, frame) if frame.state.shows("errors") else None
    )
    plane = frame.results.plane
    if results.mixture:
        yield from placer.means(results.classes, plane.show(results.mixture.means))
    yield from placer.probe(
        plane.show(frame.state.probe), lambda to: plane.place(to, frame.state.probe)
    )
    if frame.state.mode == "surface":  # Beside the plane, the probe has its label there.
        yield from placer.readout(classifier.verdict(frame))


def _sheet(space: Space, model: Scorer, field: ScoreField) -> tuple[Sheet, surface_axes.Axis]:
    """The chosen surface, and the axis of its heights."""
    frame = space.frame
    camera = space.camera
    kind = shown_height(frame)
    costs = tuple(map(tuple, frame.results.costs.tolist()))
    if kind == "posterior":
        relief = Relief.of(camera, space.on_ground(field.quadrics), frame.results.picked)
        title = f"P({_picked_name(frame)} | x)"
        return Sheet(relief, costs=costs), surface_axes.height_axis(camera, 1, title)
    if kind == "posteriors":
        relief = Relief.of(camera, space.on_ground(field.quadrics), kind)
        return Sheet(relief), surface_axes.height_axis(camera, 1, "P(class | x)")
    assert isinstance(model, GaussianClassifier)
    logs = model.log_densities(model.mixture.means)
    peak = logs.max() if kind == "densities" else np.logaddexp.reduce(logs, axis=1).max()
    quadrics = space.on_ground(overlays.density_field(frame, model, space.flat).quadrics)
    relief = Relief.of(camera, quadrics - np.diag([0, 0, peak]), kind)
    title = "prior × density" if kind == "densities" else "density"
    if abs(peak) > 600:  # Beyond the range of a float.
        return Sheet(relief), surface_axes.height_axis(camera, 1, f"{title}, relative")
    return Sheet(relief), surface_axes.height_axis(camera, float(np.exp(peak)), title)


def _boundary(space: Space, field: ScoreField) -> Floats:
    """The decision boundary on the ground.

    On a cliff, a point that is slightly off it is far too high or low, so each takes Newton steps.
    """
    costs = space.frame.results.costs
    quadrics = space.on_ground(field.quadrics)
    path = space.trimmed(overlays.boundary(space.frame, field), 4)
    real = np.isfinite(path[:, 0])
    points = np.vstack([path[real].T, np.ones(real.sum())])
    for _ in range(2):
        halves = quadrics @ points  # Half of each score's gradient, in its first two rows.
        chances = odds((halves * points).sum(1))
        best, next_best = np.argsort(costs.T @ chances, axis=0)[:2]
        terms = (costs[:, next_best] - costs[:, best]) * chances
        gradient = 2 * (terms[:, None] * halves[:, :2]).sum(0)
        step = gradient * terms.sum(0) / ((gradient**2).sum(0) + 1e-300)
        points[:2] -= step.clip(-0.003, 0.003)
    path[real] = points[:2].T.clip(-1, 1)
    return path


def _picked_name(frame: Frame) -> str:
    return clipped(frame.state.schema.classes[frame.results.classes[frame.results.picked]].name, 14)


def _contours(space: Space, field: ScoreField) -> Iterator[tuple[Floats, str, float]]:
    """Paths on the ground, each with its colour and dash."""
    frame = space.frame
    mixture = frame.results.mixture
    shown = frame.results.plane.marginal(mixture) if mixture else None
    rings = 3 if len(frame.results.classes) <= 4 else 1
    for i, k in enumerate(frame.results.classes):
        colour = frame.state.colour(k)
        if shown and frame.state.shows("ellipses"):
            yield space.ellipses(shown.means[i], shown.covariances[i], rings), colour, 0
        if frame.state.shows("contours"):
            path = np.concatenate([field.contour(i, level) for level in classifier.CONTOUR_LEVELS])
            yield space.trimmed(path), mix(colour, frame.state.theme.ink, 0.3), 3


def _edges(placer: Placer) -> Iterator[Mark]:
    """Each posterior that is shown, as a curve over the two front edges of the ground."""
    frame = placer.space.frame
    camera = placer.space.camera
    kind = shown_height(frame)
    count = len(frame.results.classes)
    if kind == "posterior":
        outlined = [frame.results.picked]
    elif kind == "posteriors" and count <= _MAX_OUTLINED:
        outlined = list(range(count))
    else:
        return
    assert placer.relief is not None
    left, _, right, front = surface_axes.corners(camera)
    edge = np.vstack([np.linspace(left, front, 120), np.linspace(front, right, 120)[1:]])
    for i in outlined:
        posterior = replace(placer.relief, height=i)
        path = posterior.refined(edge)
        z = posterior.heights(path)
        curve = camera.project(path, z)
        colour = frame.state.colour(frame.results.classes[i])
        curve[z < 0.002] = np.nan  # Or the last class would colour every stretch at zero.
        yield Lines(curve, mix(colour, frame.state.theme.ink, 0.25), 1.8)


def _level(placer: Placer, level: float) -> Iterator[Mark]:
    """The outline and the label of the plane at the threshold."""
    space = placer.space
    frame = space.frame
    assert placer.opaque is not None
    outline = paths.subdivided(surface_axes.OUTLINE, 0.02)
    pixels = space.camera.project(outline, level)
    pixels[~placer.opaque.visible(outline, np.full(len(outline), level))] = np.nan
    yield Lines(pixels, frame.state.theme.muted)
    text = f"The level plane is the threshold, {level:.3g}"
    if len(frame.results.classes) > 2:
        text = f"Above the plane at {level:.3g}, {_picked_name(frame)} is always chosen"
    yield space.note(text)


def _misclassified(frame: Frame, values: Floats, labels: Ints) -> Mask:
    results = frame.results
    if results.scorer is None:
        return np.zeros(len(labels), bool)
    return np.asarray(
        results.classes[decide(softmax(results.scorer.scores(values)), results.costs)] != labels
    )
