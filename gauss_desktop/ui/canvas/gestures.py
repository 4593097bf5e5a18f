"""What the tools do. A gesture is one generator: press, moves and release read top to bottom."""

import math
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QApplication

from gauss_desktop.data.domains import OutsideDomain
from gauss_desktop.data.dragging import Drag
from gauss_desktop.data.points import Points
from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.numerics.arrays import NO_ROWS, Floats, Ints
from gauss_desktop.scenes.axes import SNAP_PIXELS
from gauss_desktop.scenes.geometry import camera, dots, paths
from gauss_desktop.scenes.marks import (
    Area,
    Handle,
    Lines,
    LinkedPoints,
    Markers,
    RaisedPoints,
    Target,
)
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots.row_marks import halo, unfitted_points
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.viewport import Limits, to_multiple
from gauss_desktop.ui.canvas.panel import Panel
from gauss_desktop.ui.session import Gesture, Outcome, Session


class Tool(NamedTuple):
    """The `hint` is for drawn data, and the `table_hint` for measured rows."""

    title: str
    key: str
    hint: str
    table_hint: str


_SELECTING = "Drag a box to select, with Shift to add · drag or nudge the selection"
_PROBING = "Click or drag to place the probe · arrow keys nudge it"
TOOLS = {
    "move": Tool(
        "Move", "M", "", "Drag a point to try a change · right-click for Exclude and Relabel"
    ),
    "add": Tool(
        "Add",
        "A",
        "Click to add a point · drag a point or a mean · right-click removes · wheel zooms",
        "Click to add a what-if row of the picked class · 1–9 picks the class",
    ),
    "select": Tool("Select", "S", _SELECTING, _SELECTING),
    "spray": Tool(
        "Spray",
        "Y",
        "Drag to spray points of the picked class · 1–9 picks the class",
        "Drag to spray what-if rows of the picked class · 1–9 picks the class",
    ),
    "erase": Tool(
        "Erase",
        "E",
        "Drag over points to remove them",
        "Drag over points to exclude them · they stay in the table",
    ),
    "label": Tool(
        "Label",
        "L",
        "Drag over points to give them the picked class · 1–9 picks the class",
        "Drag over points to try them in the picked class · 1–9 picks the class",
    ),
    "probe": Tool("Probe", "P", _PROBING, _PROBING),
}
DRAGGING_TOOLS = ("move", "add", "select")
QUICK_SEARCH = 50_000  # Up to this many rows, the one under the pointer is found at every move.
BRUSHES = {"spray": 30, "erase": 16, "label": 16}  # Radii in pixels.
_REACH = 9
_MAX_LIVE_CELLS = 200_000  # An edit reads every row, so with more it waits for the release.


@dataclass(frozen=True, slots=True)
class Press:
    """Where a gesture began."""

    session: Session
    panel: Panel
    start: Floats

    @property
    def points(self) -> Points:
        return self.session.study.points

    @property
    def plane(self) -> Plane:
        plot = self.panel.plot.ground or self.panel.plot
        assert plot.plane is not None
        return plot.plane

    @property
    def raised(self) -> RaisedPoints | None:
        """The points in sight, if this is a surface."""
        return next((mark for mark in self.panel.marks if isinstance(mark, RaisedPoints)), None)

    @property
    def target(self) -> Target | None:
        """What a click here would choose, if anything."""
        targets = (mark for mark in self.panel.marks if isinstance(mark, Target))
        return next((target for target in targets if target.holds(self.start)), None)

    def spot(self, pixel: Floats) -> Floats:
        """The place under a pixel: on the grid, or else with no more digits than a pixel holds."""
        port = self.panel.port
        if self.session.snap and self.panel.plot.plane:
            steps = list(port.steps(SNAP_PIXELS))
        else:
            steps = [10.0 ** math.floor(math.log10(abs(unit) / 2)) for unit in port.unit]
        return np.array(list(map(to_multiple, port.to_data(pixel).tolist(), steps)))

    def near(self, pixel: Floats, reach: float) -> tuple[Ints, Floats]:
        if raised := self.raised:
            distances = np.hypot(*(raised.at - pixel).T)
            return raised.rows[distances <= reach], distances[distances <= reach]
        if self.panel.plot.plane is None or "points" not in self.session.study.view.layers:
            return NO_ROWS, np.zeros(0)
        return dots.near(self.points, self.plane, self.panel.port, pixel, reach)

    def nearest(self) -> Handle | int | None:
        """The handle or row under the press. Handles are drawn on top, so get a head start."""
        found: list[tuple[float, Handle | int]] = [
            (distance - 4 if handle.reach < math.inf else math.inf, handle)
            for handle in self.panel.handles
            if (distance := math.dist(handle.at, self.start)) <= handle.reach
        ]
        rows, distances = self.near(self.start, _REACH)
        if len(rows):
            found.append((float(distances.min()), int(rows[::-1][distances[::-1].argmin()])))
        return min(found, key=lambda pair: pair[0])[1] if found else None

    def row_id(self) -> int | None:
        """The id of the row under the press, whether or not it is fitted."""
        rows, distances = self.near(self.start, _REACH)
        ids = self.points.ids[rows]
        for mark in self.panel.marks:
            if isinstance(mark, LinkedPoints):
                distances = np.hypot(*(mark.at - self.start).T)
                ids = self.points.ids[mark.rows[distances <= _REACH]]
                distances = distances[distances <= _REACH]
        plane = self.panel.plot.plane
        if plane and "points" in self.session.study.view.layers:
            for points in unfitted_points(self.session.frame()):
                rows, more = dots.near(points, plane, self.panel.port, self.start, _REACH)
                ids = np.append(ids, points.ids[rows])
                distances = np.append(distances, more)
        return int(ids[::-1][distances[::-1].argmin()]) if len(ids) else None

    def unfitted(self) -> Points | None:
        """The row under the press, if it is an excluded or unlabelled one."""
        drawn = unfitted_points(self.session.frame()) if self.panel.plot.plane else []
        if any(drawn) and (row_id := self.row_id()) is not None:
            for points in drawn:
                if len(rows := np.flatnonzero(points.ids == row_id)):
                    return points.take(rows)
        return None

    def fresh(self, pixels: Floats) -> Points:
        """New points of the picked class, at its mean in whatever the plot hides."""
        recipe = self.session.study.schema.recipe
        moments = self.points.raw.moments
        k = self.session.active
        like = moments.means[k] if moments.counts[k] else moments.total().means[0]
        rows = self.plane.place(
            np.array([self.spot(pixel) for pixel in pixels]), recipe.at_levels(like)
        )
        return Points.of(rows, k, self.points.class_count).expanded(recipe)


def can_grab(press: Press) -> bool:
    tool = press.session.tool if press.panel.plot.plane else "add"
    quick = len(press.points) <= QUICK_SEARCH
    return (
        tool in DRAGGING_TOOLS and quick and (press.nearest() is not None or bool(press.unfitted()))
    )


def start_tool(press: Press, extend: bool) -> Gesture:
    session = press.session
    if target := press.target:
        return _choose(press, target)
    for mark in press.panel.marks:
        if isinstance(mark, LinkedPoints):
            return _select_linked(press, mark, extend)
    tool = press.session.tool if press.panel.plot.plane else "add"
    if tool == "spray":
        return _spray(press)
    if tool == "erase":
        return _brush(press, "Exclude" if session.study.measured else "Erase", edits.delete)
    if tool == "label":
        return _brush(press, "Relabel", lambda rows: edits.relabel(rows, session.active))
    if tool == "probe":
        return _place_probe(press)
    match press.nearest():
        case Handle() as handle:
            return _drag_handle(press, handle)
        case _ if point := press.unfitted():
            return _drag_unfitted(press, point)
        case int(row):
            return _drag_point(press, row, extend)
    if tool == "select" or extend or (tool == "move" and press.panel.plot.tile):
        return _box(press, extend)
    return _add_or_pan(press)


def open_cell(press: Press) -> Gesture:
    """On a click anywhere in a tile, do what the button in its corner does."""
    button = next((mark for mark in press.panel.marks if isinstance(mark, Target)), None)
    if (yield from _leave(press)) is None and button:
        return Outcome(button.name, button.edit)
    return None


def _choose(press: Press, target: Target) -> Gesture:
    """As with a button, the release must be on it too."""
    last = press.start
    while (at := (yield)) is not None:
        last = at
    if not target.holds(last):
        return None
    if not press.panel.plot.tile:  # A selection goes with a tile that is opened.
        press.session.select(NO_ROWS)
    return Outcome(target.name, target.edit)


def _leave(press: Press) -> Generator[None, Floats | None, Floats | None]:
    """Wait until the pointer has left the press, or return None if this was a click."""
    slip = QApplication.startDragDistance() / press.panel.item.sceneTransform().m11()
    while (at := (yield)) is not None and np.abs(at - press.start).sum() < slip:
        pass
    return at


def move_view(session: Session, panel: Panel, limits: Limits) -> None:
    """Show another range, if the plot is one that the user moves."""
    plot = panel.plot
    if plot.ground:
        limits = camera.confined(limits) or panel.port.limits
    if plot.key is not None and not plot.tile:
        y = session.ranges.get(plot.key, limits)[2:] if plot.fixed_y else limits[2:]
        session.set_range(plot.key, (*limits[:2], *y))
        session.touch()


def pan(press: Press, at: Floats | None = None) -> Gesture:
    port = press.panel.port
    at = press.start if at is None else at
    try:
        while at is not None:
            move_view(press.session, press.panel, port.panned(at - press.start))
            at = yield
    except GeneratorExit:
        move_view(press.session, press.panel, port.limits)
    return None


def _add_or_pan(press: Press) -> Gesture:
    if (at := (yield from _leave(press))) is not None:
        return (yield from pan(press, at))
    if press.panel.plot.plane is None:
        return None
    if press.session.tool == "move":
        press.session.select(NO_ROWS)
        return None
    point = press.fresh(press.start[None])
    press.session.study.schema.check_defined(point)
    return Outcome("Add point", edits.append(point))


def remove_point(press: Press) -> Gesture:
    rows, distances = press.near(press.start, _REACH)
    if (yield from _leave(press)) is None and len(rows):
        return Outcome("Remove point", edits.delete(rows[[distances.argmin()]]))
    return None


def choose_rows(press: Press, then: Callable[[Ints], None]) -> Gesture:
    """On a click, pass on the id of the row there, or of all the selected rows if it is one."""
    row_id = press.row_id()
    if (yield from _leave(press)) is None and row_id is not None:
        selected = press.points.ids[press.session.selection]
        then(selected if row_id in selected else np.array([row_id]))
    return None


def _drag_point(press: Press, row: int, extend: bool) -> Gesture:
    session = press.session
    raised = press.raised
    only = np.array([row])
    selected = bool((session.selection == row).any())
    if (at := (yield from _leave(press))) is None:
        session.select(np.setxor1d(session.selection, only) if extend else only)
        return None
    if not selected:
        session.select(only if session.tool == "select" else NO_ROWS)
    rows = session.selection if selected else only
    name = "Move points" if len(rows) > 1 else "Move point"
    destination = _following(press)
    if raised:
        destination = _locating(press, raised.at[raised.rows == row][0], raised.locate)
    return (yield from _carry(press, name, rows, press.points.raw.values[row], at, destination))


def _drag_unfitted(press: Press, point: Points) -> Gesture:
    """The fit does not change, so among very many rows a ring stands in until the release."""
    session = press.session
    schema = session.study.schema
    anchor = point.raw.values[0]
    shown = np.resize(press.plane.show(anchor), 2)
    live = len(session.study.dataset) * len(schema.columns) <= _MAX_LIVE_CELLS
    outcome = None
    at = yield from _leave(press)
    while at is not None:
        moved = point.moved_to(press.plane.place(_following(press)(shown, at), anchor)[None])
        if not any(schema.undefined(moved)):
            outcome = Outcome("Move point", edits.move_unfitted(moved))
            if live:
                session.preview(outcome.edit)
            else:
                session.set_overlay([Markers(at[None], halo(session.theme, 6))])
        at = yield
    return outcome


def _following(press: Press) -> Callable[[Floats, Floats], Floats]:
    return lambda shown, at: press.spot(press.panel.port.to_pixels(shown) + at - press.start)


def _locating(
    press: Press, pixel: Floats, locate: Callable[[Floats], Floats]
) -> Callable[[Floats, Floats], Floats]:
    """For what was at `pixel` on a surface when it was pressed."""
    return lambda _, at: locate(pixel + at - press.start)


def _carry(
    press: Press,
    name: str,
    rows: Ints,
    anchor: Floats,
    at: Floats | None,
    destination: Callable[[Floats, Floats], Floats],
) -> Gesture:
    """Move `rows` as one with the row `anchor`. Only the press and release read the other rows.

    At the edge of a term's domain the rows stop, and slide along it.
    """
    plane = press.plane
    held = press.points.take(rows)
    rest = press.points.moments_without(rows)
    raw_rest = press.points.raw.moments_without(rows) if held.recipe else None
    shown = np.resize(plane.show(anchor), 2)
    reached = shown
    target = anchor
    while at is not None:
        wanted = destination(shown, at)
        for place in (wanted, np.r_[reached[0], wanted[1]], np.r_[wanted[0], reached[1]]):
            row = plane.place(place, anchor)
            drag = Drag(rows, rest, held, row - anchor, raw_rest)
            if _is_defined(press, drag):
                press.session.hold(drag)
                reached = place
                target = row
                break
        at = yield
    if (target == anchor).all():
        return None
    # In this order, the anchor lands exactly on its target, and unmoved columns keep every bit.
    values = np.where(target == anchor, held.raw.values, held.raw.values - anchor + target)
    return Outcome(name, edits.put(rows, held.moved_to(values)))


def _is_defined(press: Press, drag: Drag) -> bool:
    schema = press.session.study.schema
    if not schema.recipe.derived and schema.target_transform is None:
        return True  # Without reading the held rows.
    return not any(schema.undefined(drag.moved))


def _drag_handle(press: Press, handle: Handle) -> Gesture:
    session = press.session
    at = yield from _leave(press)
    if isinstance(handle.move, int):
        session.pick(handle.move)
        if at is None:
            return None
        session.select(NO_ROWS)
        rows = np.flatnonzero(press.points.labels == handle.move)
        mean = press.points.raw.moments.means
        follow = _locating(press, handle.at, handle.locate) if handle.locate else _following(press)
        return (yield from _carry(press, handle.name, rows, mean[handle.move], at, follow))
    locate = handle.locate or press.spot
    return (yield from _steer(press, handle, at, lambda at: locate(handle.at + at - press.start)))


def _steer(
    press: Press, handle: Handle, at: Floats | None, destination: Callable[[Floats], Floats]
) -> Gesture:
    assert callable(handle.move)
    outcome = None
    while at is not None:
        with suppress(OutsideDomain):  # The handle waits for the pointer to come back.
            outcome = Outcome(handle.name, handle.move(destination(at)))
            press.session.preview(outcome.edit)
        at = yield
    return outcome


def _probe(press: Press) -> Handle | None:
    return next((handle for handle in press.panel.handles if handle.name == "Move probe"), None)


def _place_probe(press: Press) -> Gesture:
    probe = _probe(press)
    return (yield from _steer(press, probe, press.start, press.spot)) if probe else None


def nudge(press: Press) -> Gesture:
    """Move the selection or else the probe, or turn a surface. It is sent steps, not a pixel."""
    session = press.session
    port = press.panel.port
    steps = yield
    stride = np.multiply(port.steps(SNAP_PIXELS if session.snap else 1), (1, -1))

    def destination(shown: Floats, count: Floats) -> Floats:
        moved = port.to_pixels(shown + count * stride)
        return np.where(count, press.spot(moved), shown)

    if len(rows := session.selection) and press.panel.plot.plane:
        return (
            yield from _carry(
                press, "Nudge", rows, press.points.raw.values[rows[0]], steps, destination
            )
        )
    if (probe := _probe(press)) and not probe.locate:
        shown = press.spot(probe.at)
        return (yield from _steer(press, probe, steps, lambda count: destination(shown, count)))
    if grip := next((h for h in press.panel.handles if h.reach == math.inf), None):
        return (
            yield from _steer(press, grip, steps, lambda count: port.to_data(grip.at + 10 * count))
        )
    return None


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


def _select_linked(press: Press, linked: LinkedPoints, extend: bool) -> Gesture:
    """In a chart, a click selects the nearest row, and a box those inside it."""
    session = press.session
    low, high = yield from _outline(press)
    if (high - low).sum() < _REACH / 2:
        distances = np.hypot(*(linked.at - press.start).T)
        rows = linked.rows[[distances.argmin()]] if distances.min() <= _REACH else NO_ROWS
        session.select(np.setxor1d(session.selection, rows) if extend else rows)
    else:
        rows = np.sort(linked.rows[((linked.at >= low) & (linked.at <= high)).all(1)])
        session.select(np.union1d(session.selection, rows) if extend else rows)
    return None


def _box(press: Press, extend: bool) -> Gesture:
    session = press.session
    low, high = yield from _outline(press)
    if press.panel.plot.plane:
        rows = dots.in_box(press.points, press.plane, press.panel.port, low, high)
        session.select(np.union1d(session.selection, rows) if extend else rows)
    return None


def _spray(press: Press) -> Gesture:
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


def _brush(press: Press, name: str, make: Callable[[Ints], Edit]) -> Gesture:
    radius = BRUSHES[press.session.tool]
    port = press.panel.port
    rows = NO_ROWS
    last = press.start
    trail = [press.start]
    live = press.points.values.size <= _MAX_LIVE_CELLS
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
