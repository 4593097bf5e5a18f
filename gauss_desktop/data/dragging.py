"""Points while some of them are being dragged, at a cost that does not grow with the rest."""

from dataclasses import dataclass, replace

import numpy as np

from gauss_desktop.data.points import Points
from gauss_desktop.lazy import lazy
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.numerics.moments import Moments


@dataclass(frozen=True, slots=True, eq=False)
class Drag:
    """The `points` that a gesture holds, moved by `shift` (d,).

    `rows` is where they stand among all the points, and is empty if they are new.
    """

    rows: Ints
    rest: Moments  # Of all the other rows.
    points: Points
    shift: Floats

    @property
    def moved(self) -> Points:
        return replace(self.points, values=self.points.values + self.shift)


@dataclass(frozen=True)
class LivePoints:
    """The points as they are now. Two are equal if they have the same points and drag."""

    resting: Points
    drag: Drag | None = None

    @lazy
    def moments(self) -> Moments:
        if self.drag is None:
            return self.resting.moments
        return self.drag.rest.merge(self.drag.points.moments.shifted(self.drag.shift))

    @lazy
    def all(self) -> Points:
        """Every point. During a drag this copies them all."""
        if self.drag is None:
            return self.resting
        if len(self.drag.rows):
            return self.resting.replacing(self.drag.rows, self.drag.moved)
        return self.resting.joined(self.drag.moved)

    def take(self, rows: Ints) -> Points:
        """Some of the resting points' rows, where they are now."""
        points = self.resting.take(rows)
        if self.drag and len(held := self.drag.rows):
            places = np.searchsorted(held, rows).clip(0, len(held) - 1)
            points.values[held[places] == rows] += self.drag.shift
        return points

    def sample(self, most: int) -> Points:
        """At most about `most` of the points, the same ones throughout a gesture."""
        count = len(self.resting)
        if self.moments.n <= most or not count:
            return self.all
        return self.take(np.arange(0, count, -(-count // most)))
