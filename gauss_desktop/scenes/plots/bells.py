"""Regression as densities: the joint ellipses, and the conditional standing at the probe."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.models.conditional import Conditional
from gauss_desktop.models.mixture import Mixture, estimate
from gauss_desktop.models.regression import Regression
from gauss_desktop.numerics.factor import collapsed
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Area, Label, Lines, Mark, Text
from gauss_desktop.scenes.plots import common
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.viewport import Viewport
from gauss_desktop.words import quoted

_WIDTH = 90


def groups(frame: Frame) -> Mixture | None:
    """One Gaussian on the plot's two columns for each group, if there are several."""
    present = np.flatnonzero(frame.results.moments.counts)
    if len(present) < 2 or not frame.state.shows("groups") or frame.results.plane.curved:
        return None
    moments = frame.results.points.raw.moments.select(present)
    return frame.results.plane.raw.marginal(estimate(moments, "full"))


def mixture_at_probe(frame: Frame) -> Conditional | str:
    """The conditional, or why there is none."""
    if (mixture := groups(frame)) is None:
        return "Give the points two or more groups, and each gets a Gaussian of its own."
    if (flat := collapsed(mixture.covariances, mixture.means)[0].any(1)).any():
        name = frame.state.schema.classes[
            np.flatnonzero(frame.results.moments.counts)[flat.argmax()]
        ].name
        return f"Group {quoted(name)} needs three points that are not in a line."
    return Conditional.of(mixture, frame.state.raw_probe[frame.results.plane.columns[0]])


def ellipses(frame: Frame, line: Regression, view: Viewport) -> Iterator[Mark]:
    if (mixture := groups(frame)) is None:
        yield from common.ellipse_marks(
            frame, frame.state.theme.muted, line.mean, line.covariance, view, True
        )
        return
    for i, k in enumerate(np.flatnonzero(frame.results.moments.counts).tolist()):
        yield from common.ellipse_marks(
            frame,
            frame.state.colour(k),
            mixture.means[i],
            mixture.covariances[i],
            view,
            k == frame.state.active,
        )


def bell(frame: Frame, line: Regression, left: float, view: Viewport) -> Iterator[Mark]:
    theme = frame.state.theme
    mixed = mixture_at_probe(frame)
    if isinstance(mixed, Conditional):
        shape = mixed
    elif frame.state.shows("bell") and line.sse:
        shape = Conditional(
            np.ones(1), line.predict(frame.state.probe[None]), np.sqrt([line.variance])
        )
    else:
        return
    y = np.sort((shape.means + np.linspace(-4, 4, 65)[:, None] * shape.sds).ravel())
    density = shape.density(y)
    side = 1 if left < view.width - _WIDTH - 60 else -1
    across = side * _WIDTH / density.max()
    down = np.clip((y - view.limits.y1) / view.unit[1], -50, view.height + 50)
    path = np.column_stack([left + across * density, down])
    yield Area(np.vstack([path, [(left, down[-1]), (left, down[0])]]), faded(theme.accent, 0.2))
    yield Lines(path, theme.accent, 1.6)
    if shape is not mixed:
        return
    for name, value in {"mean": shape.mean, "median": shape.median, "mode": shape.mode}.items():
        height = float(view.to_pixels((0, value))[1])
        end = np.array([left + side * (_WIDTH + 8), height])
        yield Lines(np.array([(left, height), end]), theme.ink, 1.2)
        if view.holds(end, 0):
            text = Text(end, name, theme.ink, size=11, fill=faded(theme.paper, 0.9))
            yield Label(text, theme.ink)
