"""What a lesson draws on the plot: a guess, the truth beside it, and where the cuts were."""

from collections.abc import Iterator, Sequence

import numpy as np

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Handle, Label, Lines, Mark, Marker, Markers, Text
from gauss_desktop.scenes.plots.marginal import along
from gauss_desktop.scenes.theme import Theme, faded
from gauss_desktop.scenes.viewport import Viewport

_KNOBS = {"Shape Gaussian": "shapes", "Move threshold": "threshold"}


def without_locked_knobs(marks: list[Mark], drags: Sequence[str]) -> list[Mark]:
    """A knob that is drawn only to be dragged would invite a drag that does nothing."""
    names = {name for name, drag in _KNOBS.items() if drag not in drags}
    locked = [mark.at for mark in marks if isinstance(mark, Handle) and mark.name in names]

    def is_knob(mark: Mark) -> bool:
        return isinstance(mark, Markers) and any(np.array_equal(mark.at, [at]) for at in locked)

    return [mark for mark in marks if not is_knob(mark)]


def upright(
    x: float, name: str, ink: str, view: Viewport, theme: Theme, height: float, width: float = 2
) -> Iterator[Mark]:
    """A dashed line with any `name` beside it, at a share of the plot's `height` from its top."""
    across = float(view.to_pixels((x, 0))[0])
    if 0 <= across <= view.width:
        yield Lines(np.array([[across, 0], [across, view.height]]), ink, width, 5)
        if name:
            yield _label(np.array([across, height * view.height]), name, ink, theme, 3)


def spot(at: Sequence[float], name: str, ink: str, view: Viewport, theme: Theme) -> Iterator[Mark]:
    pixel = view.to_pixels(at)
    if view.holds(pixel):
        yield Markers(pixel[None], Marker("diamond", 16, ink, theme.paper, 1.5))
        yield _label(pixel, name, ink, theme, 10)


def _label(at: Floats, name: str, ink: str, theme: Theme, clearance: float) -> Label:
    return Label(Text(at, name, ink, fill=faded(theme.paper, 0.85)), ink, clearance)


def shown_cuts(frame: Frame) -> list[float]:
    """The cuts that the 1-D view draws, if it is on show."""
    state = frame.state
    if state.study.kind != "classes" or state.mode != "line" or not state.shows("boundary"):
        return []
    axis = along(frame)
    return axis.regions.cuts.tolist() if axis else []


def moved_cuts(before: Frame, now: Frame) -> list[float]:
    """Where the cuts were, if they are now elsewhere on the same axis."""
    old = shown_cuts(before)
    new = shown_cuts(now)
    if not old or not new or before.results.plane.labels != now.results.plane.labels:
        return []
    return [] if len(old) == len(new) and np.allclose(old, new) else old
