"""Points while some of them are being dragged, at a cost that does not grow with the rest."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gauss_desktop.data.points import Points
from gauss_desktop.lazy import lazy
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.numerics.moments import Moments


@dataclass(frozen=True, eq=False)
class Drag:
    """The `points` that a gesture holds, moved by `shift` in their raw columns.

    `rows` is where they stand among all the points, and is empty if they are new.
    """

    rows: Ints
    rest: Moments  # Of all the other rows.
    points: Points
    shift: Floats
    raw_rest: Moments | None = None  # Of the other rows' raw columns, if there are derived terms.

    @lazy
    def moved(self) -> Points:
        return self.points.moved_to(self.points.raw.values + self.shift)

    @property
    def moved_features(self) -> tuple[int, ...]:
        """The features in which any of the points has moved."""
        if self.points.recipe:
            return tuple(np.flatnonzero((self.moved.values != self.points.values).any(0)).tolist())
        return tuple(np.flatnonzero(self.shift).tolist())

    @property
    def moments(self) -> Moments:
        """The moments of all rows. Derived terms do not just shift, so held rows are reread."""
        if self.points.recipe:
            return self.rest.merge(self.moved.moments)
        return self.rest.merge(self.points.moments.shifted(self.shift))


@dataclass(frozen=True)
class LivePoints:
    """The points as they are now. Two are equal if they have the same points and drag."""

    resting: Points
    drag: Drag | None = None

    @lazy
    def moments(self) -> Moments:
        return self.resting.moments if self.drag is None else self.drag.moments

    @property
    def raw(self) -> LivePoints:
        """The same points in their raw columns."""
        return self if self.resting.recipe is None else self._raw

    @lazy
    def _raw(self) -> LivePoints:
        if (drag := self.drag) is None:
            return LivePoints(self.resting.raw)
        assert drag.raw_rest is not None
        held = Drag(drag.rows, drag.raw_rest, drag.points.raw, drag.shift)
        return LivePoints(self.resting.raw, held)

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
        if self.drag and self.resting.recipe:
            return self.raw.take(rows).expanded(self.resting.recipe)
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
