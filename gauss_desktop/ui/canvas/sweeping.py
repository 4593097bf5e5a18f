"""The gestures that sweep over an area: the selection box, the spray and the brushes."""

import math
from collections.abc import Callable, Generator

import numpy as np

from gauss_desktop.data.dragging import Drag
from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.numerics.arrays import NO_ROWS, Floats, Ints
from gauss_desktop.scenes.geometry import dots, paths
from gauss_desktop.scenes.marks import (
    Area,
    Lines,
    LinkedPoints,
)
from gauss_desktop.scenes.theme import faded
from gauss_desktop.ui.canvas.press import MAX_LIVE_CELLS, REACH, Press
from gauss_desktop.ui.canvas.tools import BRUSHES
from gauss_desktop.ui.session import Gesture, Outcome


def _outline(press: Press) -> Generator[None, Floats | None, tuple[Floats, Floats]]:
    """Draw a box from the press to the pointer, and return its least and greatest corners."""
    session = press.session
    corner = press.start
    accent = press.session.theme.accent
    while (at := (yield)) is not None:
        corner = at
        outline = paths.rectangle(*press.start, *corner)
        session.set_overlay([Area(outline, faded(accent, 0.1)), Lines(outline, accent)])
    return np.minimum(press.start, corner), np.maximum(press.start, corner)


def select_linked(press: Press, linked: LinkedPoints, extend: bool) -> Gesture:
    """In a chart, a click selects the nearest row, and a box those inside it."""
    session = press.session
    low, high = yield from _outline(press)
    if (high - low).sum() < REACH / 2:
        distances = np.hypot(*(linked.at - press.start).T)
        rows = linked.rows[[distances.argmin()]] if distances.min() <= REACH else NO_ROWS
        session.select(np.setxor1d(session.selection, rows) if extend else rows)
    else:
        rows = np.sort(linked.rows[((linked.at >= low) & (linked.at <= high)).all(1)])
        session.select(np.union1d(session.selection, rows) if extend else rows)
    return None


def select_box(press: Press, extend: bool) -> Gesture:
    session = press.session
    low, high = yield from _outline(press)
    if press.panel.plot.plane:
        rows = dots.in_box(press.points, press.plane, press.panel.port, low, high)
        session.select(np.union1d(session.selection, rows) if extend else rows)
    return None


def spray(press: Press) -> Gesture:
    rng = np.random.default_rng()
    rest = press.points
    radius = BRUSHES["spray"]
    sprayed = rest.take(NO_ROWS)
    still = np.zeros(rest.raw.values.shape[1])
    schema = press.session.study.schema
    at: Floats | None = press.start
    last = press.start
    count = 5
    while at is not None:
        if count := count or min(int(math.dist(at, last) / 7), 5):
            fresh = press.fresh(at + rng.normal(0, radius / 2, (count, 2)))
            outside = np.zeros(count, bool)
            for _, rows in schema.undefined(fresh):
                outside |= rows
            sprayed = sprayed.joined(fresh.without(np.flatnonzero(outside)))
            press.session.hold(Drag(NO_ROWS, rest.moments, sprayed, still, rest.raw.moments))
            last = at
            count = 0
        at = yield
    return Outcome("Spray", edits.append(sprayed)) if len(sprayed) else None


def brush(press: Press, name: str, make: Callable[[Ints], Edit]) -> Gesture:
    radius = BRUSHES[press.session.tool]
    port = press.panel.port
    rows = NO_ROWS
    last = press.start
    trail = [press.start]
    live = press.points.values.size <= MAX_LIVE_CELLS
    at: Floats | None = press.start
    while at is not None:
        # All that the brush swept over since the last event, however fast the pointer.
        low = np.minimum(at, last) - radius
        high = np.maximum(at, last) + radius
        run = at - last
        close = dots.in_box(press.points, press.plane, port, low, high)
        offsets = dots.pixels(press.points, press.plane, port, close) - last
        along = np.clip(offsets @ run / max(float(run @ run), 1), 0, 1)
        touched = np.union1d(rows, close[np.hypot(*(offsets - np.outer(along, run)).T) <= radius])
        if not live:
            trail.append(at + 0.5)  # Or a press without a move would leave no line.
            press.session.set_overlay(
                [Lines(np.array(trail), faded(press.session.theme.ink, 0.25), 2 * radius)]
            )
        elif len(touched) > len(rows):
            press.session.preview(make(touched))
        rows = touched
        last = at
        at = yield
    return Outcome(name, make(rows)) if len(rows) else None
