"""A press of the mouse: where it was, and what lies under it."""

import math
from collections.abc import Generator
from dataclasses import dataclass

import numpy as np
from PySide6.QtWidgets import QApplication

from gauss_desktop.data.points import Points
from gauss_desktop.document.lesson import DRAGS
from gauss_desktop.numerics.arrays import NO_ROWS, Floats, Ints
from gauss_desktop.scenes.axes import SNAP_PIXELS
from gauss_desktop.scenes.geometry import dots
from gauss_desktop.scenes.marks import (
    Handle,
    LinkedPoints,
    RaisedPoints,
    Target,
)
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots.row_marks import unfitted_points
from gauss_desktop.scenes.viewport import to_multiple
from gauss_desktop.ui.canvas.panel import Panel
from gauss_desktop.ui.session import Session

QUICK_SEARCH = 50_000  # Up to this many rows, the one under the pointer is found at every move.
REACH = 9
MAX_LIVE_CELLS = 200_000  # An edit reads every row, so with more it waits for the release.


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
        if not self.session.allows("choices"):
            return None
        targets = (mark for mark in self.panel.marks if isinstance(mark, Target))
        return next((target for target in targets if target.holds(self.start)), None)

    @property
    def handles(self) -> list[Handle]:
        """The handles that a lesson has not locked. A surface can always be turned."""
        if (drags := self.session.draggable) is None:
            return self.panel.handles
        names = {name for drag in drags for name in DRAGS.get(drag, ())}
        return [h for h in self.panel.handles if h.name in names or h.reach == math.inf]

    def spot(self, pixel: Floats) -> Floats:
        """The place under a pixel: on the grid, or else with no more digits than a pixel holds."""
        port = self.panel.port
        if self.session.snap and self.panel.plot.plane:
            steps = list(port.steps(SNAP_PIXELS))
        else:
            steps = [10.0 ** math.floor(math.log10(abs(unit) / 2)) for unit in port.unit]
        return np.array(list(map(to_multiple, port.to_data(pixel).tolist(), steps)))

    def near(self, pixel: Floats, reach: float) -> tuple[Ints, Floats]:
        if not self.session.allows("points"):
            return NO_ROWS, np.zeros(0)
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
            for handle in self.handles
            if (distance := math.dist(handle.at, self.start)) <= handle.reach
        ]
        rows, distances = self.near(self.start, REACH)
        if len(rows):
            found.append((float(distances.min()), int(rows[::-1][distances[::-1].argmin()])))
        return min(found, key=lambda pair: pair[0])[1] if found else None

    def row_id(self) -> int | None:
        """The id of the row under the press, whether or not it is fitted."""
        rows, distances = self.near(self.start, REACH)
        ids = self.points.ids[rows]
        for mark in self.panel.marks:
            if isinstance(mark, LinkedPoints):
                distances = np.hypot(*(mark.at - self.start).T)
                ids = self.points.ids[mark.rows[distances <= REACH]]
                distances = distances[distances <= REACH]
        plane = self.panel.plot.plane
        if plane and "points" in self.session.study.view.layers:
            for points in unfitted_points(self.session.frame()):
                rows, more = dots.near(points, plane, self.panel.port, self.start, REACH)
                ids = np.append(ids, points.ids[rows])
                distances = np.append(distances, more)
        return int(ids[::-1][distances[::-1].argmin()]) if len(ids) else None

    def unfitted(self) -> Points | None:
        """The row under the press, if it is an excluded or unlabelled one."""
        drawn = unfitted_points(self.session.frame()) if self.panel.plot.plane else []
        if any(drawn) and self.session.allows("points") and (row_id := self.row_id()) is not None:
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


def leave(press: Press) -> Generator[None, Floats | None, Floats | None]:
    """Wait until the pointer has left the press, or return None if this was a click."""
    slip = QApplication.startDragDistance() / press.panel.item.sceneTransform().m11()
    while (at := (yield)) is not None and np.abs(at - press.start).sum() < slip:
        pass
    return at
