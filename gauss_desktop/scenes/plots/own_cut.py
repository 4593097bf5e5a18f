"""In the 1-D view: a cut that the user drags, and the threshold on the posteriors."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.document import classes, edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.models.cuts import Regions, regions, single_cut
from gauss_desktop.models.decisions import Scorer, equal_costs, threshold
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Handle, Key, Lines, Mark, Marker, Markers, Text
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.typeset import clipped, fixed, number, short
from gauss_desktop.scenes.viewport import Viewport


def has_own_cut(frame: Frame) -> bool:
    """Whether the view is of two Gaussian classes on a straight axis."""
    results = frame.results
    in_line = frame.state.mode == "line" and not results.plane.curved
    return in_line and results.classifier is not None and len(results.classes) == 2


def own_regions(frame: Frame, mixture: Mixture, view: Viewport) -> Regions | None:
    """The user's rule, while it is on. A cut out of sight gives way to one near the means."""
    if not (frame.state.shows("own-cut") and has_own_cut(frame)):
        return None
    cut = frame.state.view.own_cut
    if cut is None or not view.limits.x0 <= cut <= view.limits.x1:
        cut = float(mixture.means.mean() + mixture.within[0, 0] ** 0.5 / 2)
    return single_cut(cut, mixture)


def _knob(frame: Frame, at: Floats) -> Markers:
    theme = frame.state.theme
    return Markers(at[None], Marker("circle", 11, theme.paper, theme.accent, 2))


def own_cut_marks(
    frame: Frame, model: Scorer, mixture: Mixture, view: Viewport, keys: list[Key]
) -> Iterator[Mark]:
    """The cut with its handle. What it costs, against the least, goes in `keys`."""
    if (own := own_regions(frame, mixture, view)) is None:
        return
    theme = frame.state.theme
    cut = float(own.cuts[0])
    keys.append(Key(f"Your cut at {number(cut, mixture.within[0, 0] ** 0.5)}", theme.accent, 2))
    losses = {"Error": equal_costs(2)}
    if frame.state.costs is not None:
        losses["Cost"] = frame.results.costs
    for name, costs in losses.items():
        least = regions(model, costs, mixture).cost(mixture, costs)
        figures = fixed(own.cost(mixture, costs), 4), fixed(least, 4)
        keys.append(Key(f"{name} {figures[0]}, least {figures[1]}", theme.muted, 0))

    def move(to: Floats) -> Edit:
        margin = view.unit[0]
        inside = np.clip(to[0], view.limits.x0 + margin, view.limits.x1 - margin)
        return edits.set_view(own_cut=float(inside))

    x = view.to_pixels((cut, 0))[0]
    yield Lines(np.array([[x, 0], [x, view.height]]), theme.accent, 2)
    at = np.array([x, 10])
    yield _knob(frame, at)
    yield Handle(at, "Move your cut", move, 12)


def threshold_marks(frame: Frame, view: Viewport) -> Iterator[Mark]:
    """The level that the second class's posterior must reach. Where costs count, it moves."""
    state, results = frame
    if not (state.shows("threshold") and classes.has_threshold(results.costs)):
        return
    theme = state.theme
    level = threshold(results.costs)
    y = view.to_pixels((0, level))[1]
    yield Lines(np.array([[0, y], [view.width, y]]), theme.accent, 1.4, 5)
    name = clipped(state.schema.class_names[results.classes[1]], 16)
    text = f"threshold {short(level)} for {name}"
    anchor = 0, 1 if level < 0.6 else 0
    at = 34, y + (-4 if level < 0.6 else 4)
    yield Text(at, text, theme.accent, anchor, 11, faded(theme.paper, 0.8))

    def move(to: Floats) -> Edit:
        cut = round(float(np.clip(to[1], 0.01, 0.99)), 2)
        return classes.set_threshold(state.study, results.classes, cut)

    if state.with_costs:
        grip = np.array([18, y])
        yield _knob(frame, grip)
        yield Handle(grip, "Move threshold", move, 12)
