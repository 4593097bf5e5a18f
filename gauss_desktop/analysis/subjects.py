"""Rows that belong together, such as one patient's visits, and so must be held out together."""

from dataclasses import dataclass

import numpy as np

from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.points import NO_ID, Points
from gauss_desktop.numerics.arrays import Ints


@dataclass(frozen=True, slots=True)
class Subjects:
    """The rows of the `dataset` that share a value of the `column` are one group."""

    dataset: Dataset
    column: str

    def of(self, points: Points) -> Ints:
        """Each point's group, numbered from 0 in order of first appearance.

        A point without a value is a group of its own.
        """
        column = self.dataset.columns[self.column]
        rows = self.dataset.rows_of(points.ids)
        known = np.flatnonzero((points.ids != NO_ID) & ~column.missing()[rows])
        values = column.values[rows[known]]
        _, firsts, places = np.unique(values, return_index=True, return_inverse=True)
        leaders = np.arange(len(points))
        leaders[known] = known[firsts[places]]
        numbers: Ints = np.cumsum(leaders == np.arange(len(points))) - 1
        return numbers[leaders]

    def count(self, points: Points) -> int:
        """How many groups the points are in."""
        return int(self.of(points).max(initial=-1)) + 1
