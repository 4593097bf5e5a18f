"""The Surface view of a regression: the joint density, cut at the probe."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.models.conditional import Conditional
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture, estimate
from gauss_desktop.models.solving import solve
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.geometry.relief import GROUND, Relief
from gauss_desktop.scenes.geometry.relief_image import Sheet
from gauss_desktop.scenes.marks import Area, Lines, Mark, Plot
from gauss_desktop.scenes.plots import bells, surface_axes
from gauss_desktop.scenes.plots.regression import regression_plot, simple_line
from gauss_desktop.scenes.plots.surface_space import TOO_NARROW, Placer, Space, surface_over
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.typeset import clipped, number

# The layers that act on this view.
LAYERS = frozenset({"points", "line", "ellipses", "means", "probe", "verdict", "groups"})
_CUT_TIP = (
    "The joint density at the probe’s x. Scaled to an area of 1, it is the conditional density."
)
_CUT_AWAY = 0.36  # The opacity of the part in front of the cut.


def joint_bell_plot(frame: Frame) -> Plot:
    notes = []
    if (d := len(frame.state.schema.features)) > 1:
        notes.append(f"Marginal: the joint density with one of the {d} features.")
    return surface_over(frame, regression_plot(frame), _draw, notes)


def _joint(frame: Frame) -> Mixture:
    """The Gaussian of the plot's two columns, or one for each group."""
    if groups := bells.groups(frame):
        return groups
    return frame.results.plane.marginal(estimate(frame.results.moments.total(), "full"))


def _draw(space: Space) -> Iterator[Mark]:
    frame = space.frame
    theme = frame.state.theme
    camera = space.camera
    if frame.results.moments.diagonal:
        yield from space.empty("There is no joint Gaussian of so many features.")
        return
    model = solve(_joint(frame)) if frame.results.moments.n > 2 else None
    if not isinstance(model, GaussianClassifier) or not model.used.all():
        each = " in each group" if bells.groups(frame) else ""
        yield from space.empty(f"A bell needs three points{each} that are not in a line.")
        return
    joint = model.mixture
    present = np.flatnonzero(frame.results.moments.counts)
    colours = [frame.state.colour(k) for k in present.tolist()][: len(joint.priors)]
    peak = float(np.logaddexp.reduce(model.log_densities(joint.means), axis=1).max())
    flat = space.flat
    quadrics = model.density_quadrics(flat.to_data(flat.size / 2), np.diag(flat.unit))
    relief = Relief.of(camera, space.on_ground(quadrics) - np.diag([0, 0, peak]), "mixture")
    if relief.too_narrow:
        yield from space.empty(TOO_NARROW)
        return
    height = surface_axes.height_axis(camera, float(np.exp(peak)), "Joint density")
    row = np.append(frame.state.probe, 0)
    x = float(frame.results.plane.show(row)[0])
    conditional = None
    sheets = [Sheet(relief)]
    if frame.state.shows("probe") and flat.limits.x0 < x < flat.limits.x1:
        conditional = Conditional.of(joint, x)
        sheets = _halves(relief, float(space.to_ground(np.array([x, flat.limits.y0]))[0]))
    placer = Placer(space, relief, sheets[0].relief)
    line = _line(space) if frame.state.shows("line") else paths.GAP

    yield from space.backdrop(height)
    if frame.state.shows("ellipses"):
        for mean, covariance, colour in zip(joint.means, joint.covariances, colours, strict=True):
            yield Lines(space.on_floor(space.ellipses(mean, covariance)), colour, 1.2)
    yield Lines(space.on_floor(line), faded(theme.ink, 0.5), 1.2)
    yield space.image(sheets, colours)
    if conditional:
        yield from _face(space, relief, conditional, x)
    yield placer.mesh()
    yield Lines(placer.draped(line), theme.ink, 2, role="boundary")
    yield from space.labels(height)
    yield from placer.points()
    yield from placer.means(present, frame.results.plane.show(frame.results.moments.means[present]))
    if conditional:
        place = np.array([x, conditional.mean])
        yield from placer.probe(
            place, lambda to: frame.results.plane.place(to, row)[:-1], level=True
        )
        yield from placer.readout(_reading(frame, conditional, x))
        yield space.note("The cut has the shape of the conditional density")


def _halves(relief: Relief, cut: float) -> list[Sheet]:
    """The part behind x = `cut`, and the part on the viewer's side, which is all but clear."""
    halves = [GROUND._replace(x1=cut), GROUND._replace(x0=cut)]
    behind, front = reversed(halves) if relief.camera.turn[1, 0] > 0 else halves
    return [Sheet(replace(relief, bounds=behind)), Sheet(replace(relief, bounds=front), _CUT_AWAY)]


def _face(space: Space, relief: Relief, conditional: Conditional, x: float) -> Iterator[Mark]:
    """The face of the cut. Its height, f(x, y), is the conditional density times f(x)."""
    theme = space.frame.state.theme
    low, high = space.flat.limits[2:]
    y = conditional.means + np.linspace(-4.5, 4.5, 91)[:, None] * conditional.sds
    y = np.unique(np.append(y, (low, high)).clip(low, high))
    ground = space.to_ground(np.column_stack([np.full_like(y, x), y]))
    curve = space.camera.project(ground, relief.heights(ground))
    base = space.camera.project(ground[[-1, 0]], 0.0)
    colour = theme.colour(3)
    yield Lines(space.on_floor(ground[[0, -1]]), colour, 1.2, 4)
    yield Area(np.vstack([curve, base]), theme.tint(colour, 0.42))
    yield Lines(curve, colour, 2.4, role="conditional", tip=_CUT_TIP)


def _line(space: Space) -> Floats:
    """The least-squares line of the plot's two columns, on the ground."""
    x = np.array(space.flat.limits[:2])
    y = simple_line(space.frame).predict(x[:, None])
    return space.trimmed(space.flat.to_pixels(np.column_stack([x, y])), 3)


def _reading(frame: Frame, conditional: Conditional, x: float) -> str:
    given, target = (clipped(label, 14) for label in frame.results.plane.labels)
    across, up = frame.results.plane.show(frame.results.spreads).tolist()
    text = f"{target} | {given} = {number(x, across)}: mean {number(conditional.mean, up)}"
    if len(conditional.sds) == 1:
        text += f", sd {number(float(conditional.sds[0]), up)}"
    return text
