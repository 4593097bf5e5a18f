"""Light up the object on the canvas that a step of the working is about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import dots, paths
from gauss_desktop.scenes.marks import Handle, Lines, Mark, Marker, Markers, Plot
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.viewport import Viewport


def glow(frame: Frame, plot: Plot, marks: Sequence[Mark], view: Viewport) -> Iterator[Mark]:
    wanted = frame.state.spotlight
    accent = frame.state.theme.accent
    if not wanted:
        return
    halo = Marker("circle", 30, faded(accent, 0.22), accent, 1.5)

    def grips(*names: str) -> Floats:
        return np.reshape(
            [m.at for m in marks if isinstance(m, Handle) and m.name in names], (-1, 2)
        )

    means = grips("Move class", "Move mean")
    probe = grips("Move probe")
    for mark in marks:
        if isinstance(mark, Lines) and mark.role == wanted:
            yield Lines(mark.path, faded(accent, 0.3), mark.width + 7)
    if wanted in ("means", "probe"):
        yield Markers(means if wanted == "means" else probe, halo)
    elif wanted == "distances" and len(probe):
        spokes = paths.strokes(probe.repeat(len(means), axis=0), means)
        yield Lines(paths.cropped(spokes, view.size), accent, 2, 4)
    elif wanted in ("points", "scatter") and (plane := plot.plane):
        some = frame.results.points.sample(400)
        at = dots.pixels(some, plane, view)
        if wanted == "points":
            yield Markers(at, halo._replace(size=15))
            return
        moments = frame.results.points.raw.moments
        if frame.state.schema.regression:
            means = moments.total().means.repeat(len(some), axis=0)
        else:
            means = moments.means[some.labels]
        centres = replace(some.raw, values=means)
        yield Lines(
            paths.cropped(paths.strokes(at, dots.pixels(centres, plane, view)), view.size),
            accent,
            1.3,
        )
