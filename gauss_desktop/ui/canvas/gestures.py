"""What the tools do. A gesture is one generator: press, moves and release read top to bottom."""

import math
from collections.abc import Callable
from contextlib import suppress

import numpy as np

from gauss_desktop.data.domains import OutsideDomain
from gauss_desktop.data.dragging import Drag
from gauss_desktop.data.points import Points
from gauss_desktop.document import edits
from gauss_desktop.numerics.arrays import NO_ROWS, Floats, Ints
from gauss_desktop.scenes.axes import SNAP_PIXELS
from gauss_desktop.scenes.geometry import camera
from gauss_desktop.scenes.marks import (
    Handle,
    LinkedPoints,
    Markers,
    Target,
)
from gauss_desktop.scenes.plots.row_marks import halo
from gauss_desktop.scenes.viewport import Limits
from gauss_desktop.ui.canvas.panel import Panel
from gauss_desktop.ui.canvas.press import MAX_LIVE_CELLS, QUICK_SEARCH, REACH, Press, leave
from gauss_desktop.ui.canvas.sweeping import brush, select_box, select_linked, spray
from gauss_desktop.ui.canvas.tools import DRAGGING_TOOLS
from gauss_desktop.ui.session import Gesture, Outcome, Session
from gauss_desktop.ui.waiting import wait_for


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
            return select_linked(press, mark, extend)
    tool = press.session.tool if press.panel.plot.plane else "add"
    if tool == "spray":
        return spray(press)
    if tool == "erase":
        return brush(press, "Exclude" if session.study.measured else "Erase", edits.delete)
    if tool == "label":
        return brush(press, "Relabel", lambda rows: edits.relabel(rows, session.active))
    if tool == "probe":
        return _place_probe(press)
    match press.nearest():
        case Handle() as handle:
            return _drag_handle(press, handle)
        case _ if point := press.unfitted():
            return _drag_unfitted(press, point)
        case int(row):
            return _drag_point(press, row, extend)
    if not session.allows("points"):
        return _add_or_pan(press)
    if tool == "select" or extend or (tool == "move" and press.panel.plot.tile):
        return select_box(press, extend)
    return _add_or_pan(press)


def open_cell(press: Press) -> Gesture:
    """On a click anywhere in a tile, do what the button in its corner does."""
    button = next((mark for mark in press.panel.marks if isinstance(mark, Target)), None)
    if (yield from leave(press)) is None and button:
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
    if (at := (yield from leave(press))) is not None:
        return (yield from pan(press, at))
    if press.panel.plot.plane is None:
        return None
    if press.session.tool == "move":
        press.session.select(NO_ROWS)
        return None
    point = press.fresh(press.start[None])
    press.session.study.schema.check_defined(point)
    return Outcome("Add point", edits.append(point))


def place(press: Press, put: Callable[[Floats], None]) -> Gesture:
    """Pass on the place under the pointer for as long as the button is down."""
    at: Floats | None = press.start
    while at is not None:
        put(press.spot(np.clip(at, 0, press.panel.port.size)))
        at = yield
    return None


def remove_point(press: Press) -> Gesture:
    rows, distances = press.near(press.start, REACH)
    if (yield from leave(press)) is None and len(rows):
        return Outcome("Remove point", edits.delete(rows[[distances.argmin()]]))
    return None


def choose_rows(press: Press, then: Callable[[Ints], None]) -> Gesture:
    """On a click, pass on the id of the row there, or of all the selected rows if it is one."""
    row_id = press.row_id()
    if (yield from leave(press)) is None and row_id is not None:
        selected = press.points.ids[press.session.selection]
        then(selected if row_id in selected else np.array([row_id]))
    return None


def _drag_point(press: Press, row: int, extend: bool) -> Gesture:
    session = press.session
    raised = press.raised
    only = np.array([row])
    selected = bool((session.selection == row).any())
    if (at := (yield from leave(press))) is None:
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
    live = len(session.study.dataset) * len(schema.columns) <= MAX_LIVE_CELLS
    outcome = None
    at = yield from leave(press)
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
    points = press.points
    held = wait_for(lambda: points.take(rows))
    rest = wait_for(lambda: points.moments_without(rows))
    raw_rest = wait_for(lambda: points.raw.moments_without(rows)) if held.recipe else None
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
    return Outcome(name, edits.derive(lambda _: edits.put(rows, _moved(held, anchor, target))))


def _moved(held: Points, anchor: Floats, target: Floats) -> Points:
    # In this order, the anchor lands exactly on its target, and unmoved columns keep every bit.
    values = held.raw.values
    return held.moved_to(np.where(target == anchor, values, values - anchor + target))


def _is_defined(press: Press, drag: Drag) -> bool:
    schema = press.session.study.schema
    if not schema.recipe.derived and schema.target_transform is None:
        return True  # Without reading the held rows.
    return not any(schema.undefined(drag.moved))


def _drag_handle(press: Press, handle: Handle) -> Gesture:
    session = press.session
    at = yield from leave(press)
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
    return next((handle for handle in press.handles if handle.name == "Move probe"), None)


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
