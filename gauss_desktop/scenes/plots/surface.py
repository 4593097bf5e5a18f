"""The Surface view: the posterior or a density as a relief over the plane's range."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.document import edits
from gauss_desktop.models.classifier import Classifier
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.axes import ticks
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.geometry.relief import Camera, Rays, Relief
from gauss_desktop.scenes.geometry.score_field import blend, odds
from gauss_desktop.scenes.marks import Handle, Lines, Mark, Plot, Text
from gauss_desktop.scenes.plots import classifier, common, overlays
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.scenes.viewport import Viewport

HEIGHTS = {
    "posterior": "Picked class’s posterior",
    "densities": "Class densities, π f",
    "mixture": "Mixture density",
}
_GROUND = 400  # The plane's range is laid on a square of this many pixels.
_CORNERS = paths.rectangle(-1, -1, 1, 1)
_SPAN = np.linspace(-1, 1, 90)
_MESH = paths.joined(
    np.column_stack([np.full_like(_SPAN, level), _SPAN])[:, order]
    for level in np.linspace(-1, 1, 11)[1:-1]
    for order in ([0, 1], [1, 0])
)


def surface_plot(frame: Frame) -> Plot:
    return Plot(
        lambda view: _draw(frame, view),
        lambda: common.home(frame, frame.plane),
        None,
        common.range_key(frame),
        caption=classifier.caption(frame) * (frame.mode == "surface"),
    )


def _draw(frame: Frame, view: Viewport) -> Iterator[Mark]:
    azimuth, elevation = frame.study.view.turn
    camera = Camera(azimuth, elevation, view.width, view.height)
    middle = view.size / 2

    def turn(to: Floats) -> edits.Edit:
        across, down = ((view.to_pixels(to) - middle) * 0.4).tolist()
        return edits.set_view(turn=((azimuth + across) % 360, min(max(elevation + down, 8), 85)))

    yield Handle(middle, "Turn surface", turn, np.inf)
    ground = Viewport(view.limits, _GROUND, _GROUND)
    yield Lines(camera.project(_CORNERS, 0.0), frame.theme.muted)
    top = 1.0
    title = ""
    if model := overlays.shown_model(frame, frame.fit.mixture):
        top, title = _vertical(frame, model)
        yield from _relief(frame, model, ground, camera, top)
    else:
        yield Text(middle, "A surface needs a fit.", frame.theme.muted)
    yield from _axes(frame, ground, camera, top, title)


def _vertical(frame: Frame, model: Classifier) -> tuple[float, str]:
    """The value at the top of the vertical axis, and its title."""
    if (kind := frame.study.view.surface) == "posterior":
        name = frame.schema.classes[frame.fit.classes[frame.picked]].name
        return 1.0, f"P({clipped(name, 14)} | x)"
    logs = model.log_densities(model.mixture.means)
    peak = logs.max() if kind == "densities" else np.logaddexp.reduce(logs, axis=1).max()
    return float(np.exp(np.clip(peak, -300, 300))), "π f(x)" if kind == "densities" else "density"


def _relief(
    frame: Frame, model: Classifier, ground: Viewport, camera: Camera, top: float
) -> Iterator[Mark]:
    theme = frame.theme
    kind = frame.study.view.surface
    decisions = overlays.score_field(frame, model, ground)
    assert decisions is not None
    field = decisions if kind == "posterior" else overlays.density_field(frame, model, ground)
    to_field = np.array([_GROUND / 2, -_GROUND / 2])

    def heights(scores: Floats) -> tuple[Floats, Floats]:
        """From scores (K, ...): the height from 0 to 1, and the posteriors."""
        best = scores.max(0)
        chances = odds(scores)
        chances /= (total := chances.sum(0))
        if kind == "posterior":
            return chances[frame.picked], chances
        tallest = np.exp(np.clip(best - float(np.log(top)), -25, 1))
        return np.minimum(tallest * total if kind == "mixture" else tallest, 1.1), chances

    rays = Rays(camera)
    z, chances = heights(field.along(rays.starts * to_field, rays.runs * to_field, rays.shares))
    relief = Relief(rays, z)
    tints = [theme.tint(frame.colour(k), 0.62) for k in frame.fit.classes]
    plain = theme.tint(theme.ink, 0.3 if theme.dark else 0)
    weights = chances * chances
    walls = blend(weights[:, :, :1], plain, tints, 0.72)[:, 0]
    yield relief.image(blend(weights, plain, tints, relief.light()), walls)

    def draped(path: Floats) -> Floats:
        return relief.drape(path, heights(field.at(np.nan_to_num(path) * to_field))[0])

    yield Lines(draped(_MESH), faded(theme.ink, 0.2))
    if frame.shows("boundary"):
        path = paths.subdivided(decisions.boundary(frame.fit.costs), 4)
        yield Lines(draped((path - _GROUND / 2) / to_field), theme.ink, 2)


def _axes(frame: Frame, ground: Viewport, camera: Camera, top: float, title: str) -> Iterator[Mark]:
    ink = frame.theme.muted
    away = camera.turn[1]
    for axis, (low, high) in enumerate((ground.limits[:2], ground.limits[2:])):
        # Along the nearer of the two edges, with the labels outside it.
        side = -1.0 if away[1 - axis] > 0 else 1.0
        ends = camera.project(np.array([[-1, side], [1, side]])[:, :: 1 - 2 * axis], 0.0)
        count = float(np.hypot(*(ends[1] - ends[0]))) / 55
        values, texts, name = ticks(low, high, count, clipped(frame.plane.labels[axis], 24))
        outwards = camera.project(np.array([[0, 2 * side]])[:, :: 1 - 2 * axis], 0.0)[
            0
        ] - ends.mean(0)
        along = (ends[1] - ends[0]) / (np.hypot(*(ends[1] - ends[0])) + 1e-9)
        outwards -= along * (outwards @ along)
        outwards /= np.hypot(*outwards) + 1e-9
        anchor = (float(0.5 - outwards[0] / 2), float(0.5 - outwards[1] / 2))
        feet = ends[0] + np.outer((values - low) / (high - low), ends[1] - ends[0])
        yield Lines(paths.strokes(feet, feet + 5 * outwards), ink)
        for foot, text in zip(feet, texts, strict=True):
            yield Text(foot + 8 * outwards, text, ink, anchor, 11)
        yield Text(ends.mean(0) + outwards * (40, 26), name, frame.theme.ink, anchor)
    if title:
        corner = _CORNERS[[(_CORNERS @ camera.turn[0]).argmin()]]
        values, texts, name = ticks(0, top, 4 * camera.tilt[1], title)
        foot, head = camera.project(corner.repeat(2, axis=0), np.array([0.0, 1.0]))
        marks = foot + np.outer(values / top, head - foot)
        yield Lines(
            paths.joined([np.array([foot, head]), paths.strokes(marks, marks - (5, 0))]), ink
        )
        for mark, text in list(zip(marks, texts, strict=True))[1:]:
            yield Text(mark - (8, 0), text, ink, (1, 0.5), 11)
        yield Text(head - (30, 12), name, frame.theme.ink, (0, 1))
