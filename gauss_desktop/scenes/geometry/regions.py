"""Decision regions on a grid, which say where the borders of many classes are worth tracing."""

from dataclasses import dataclass

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.scenes.geometry import paths

_LONGEST = 48  # Of the steps in which a curve is ruled out, in pixels.


@dataclass(frozen=True, slots=True, eq=False)
class Regions:
    """The class chosen in each cell (rows, columns) of a plot of this size in pixels."""

    choices: Ints
    size: Floats

    def neighbours(self) -> set[tuple[int, int]]:
        """The pairs of different classes that lie within two cells of each other."""
        count = int(self.choices.max()) + 1
        windows = np.lib.stride_tricks.sliding_window_view(self.choices, (3, 3))
        cells = np.array([windows[..., i, j].ravel() for i, j in np.ndindex(3, 3)])
        mixed = cells.compress((cells != cells[0]).any(0), axis=1)
        near = np.zeros(count * count, bool)
        near[count * mixed[:, None] + mixed] = True
        return {(i, j) for i, j in np.argwhere(np.triu(near.reshape(count, count), 1)).tolist()}

    def at(self, points: Floats) -> Ints:
        """The choice in a cell at or beside each point (n, 2), measured from the centre."""
        rows, columns = self.choices.shape
        x = (points[:, 0] / self.size[0] + 0.5) * columns
        y = (points[:, 1] / self.size[1] + 0.5) * rows
        cells = y.clip(0, rows - 1).astype(int) * columns + x.clip(0, columns - 1).astype(int)
        return np.asarray(self.choices.take(cells))

    def unbeaten(self, path: Floats, owners: Ints, coefficients: Floats) -> tuple[Floats, Ints]:
        """Drop the steps of a path that are out of view, or where both `owners` (n, 2) lose.

        The class chosen nearby is tried against them. Along a step its lead is a parabola, which
        is positive if its three Bézier coefficients are. So no part of a border is dropped.
        """
        path, rows = paths.subdivision(path, _LONGEST)
        inside = np.abs(path) < self.size / 2 + _LONGEST
        real = np.isfinite(path[:, 0])
        steps = np.flatnonzero((inside[:, 0] & inside[:, 1])[:-1] & real[1:])
        start = path.take(steps, axis=0)
        end = path.take(steps + 1, axis=0)
        middle = (start + end) / 2
        terms = np.array([monomials(start), monomials(middle), monomials(end)])
        rivals = coefficients.T.take(self.at(middle), axis=1)
        beaten = np.ones(len(steps), bool)
        for own in owners.take(rows[steps], axis=0).T:
            leads = rivals - coefficients.T.take(own, axis=1)
            first, half, last = np.einsum("mn,pmn->pn", leads, terms)
            beaten &= (first > 0) & (last > 0) & (4 * half > first + last)
        kept = np.zeros(len(path), bool)
        kept[steps[~beaten]] = True
        kept[steps[~beaten] + 1] = True
        path[~kept] = np.nan
        needed = kept | np.append(True, kept[:-1])  # The first row left out lifts the pen.
        return path.compress(needed, axis=0), owners.take(rows[needed], axis=0)


def monomials(points: Floats) -> Floats:
    """x², 2xy, y², 2x, 2y and 1 (6, n) at points (n, 2)."""
    x, y = points.T
    return np.array([x * x, 2 * x * y, y * y, 2 * x, 2 * y, np.ones(len(x))])
