"""What it takes to get one dataset back from another, which is all that undo needs to keep."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gauss_desktop.data.columns import Column
from gauss_desktop.data.dataset import Dataset, holding

_Array = NDArray[Any]
_EMPTY = np.zeros(0)
_SMALL_SHARE = 1 / 4  # Past this, the changed cells and their places save little on the whole.


class _Patch(NamedTuple):
    """An array as its `size`, and the `values` of those `rows` in which another differs.

    Without `rows`, the values are the whole array.
    """

    size: int
    rows: _Array | None
    values: _Array

    @staticmethod
    def between(wanted: _Array, given: _Array | None) -> _Patch:
        size = len(wanted)
        if wanted is given:
            return _Patch(size, _EMPTY, _EMPTY)
        if given is None or given.dtype != wanted.dtype:
            return _Patch(size, None, wanted)
        common = min(size, len(given))
        bits = f"u{wanted.itemsize}"  # So that NaN is itself, and −0 is not 0.
        unlike = np.ones(size, bool)
        unlike[:common] = wanted[:common].view(bits) != given[:common].view(bits)
        if np.count_nonzero(unlike) >= size * _SMALL_SHARE:
            return _Patch(size, None, wanted)
        rows = np.flatnonzero(unlike)
        return _Patch(size, rows, wanted[rows])

    def applied(self, given: _Array | None) -> _Array:
        if self.rows is None:
            return self.values
        assert given is not None
        if not len(self.rows):
            return given if len(given) == self.size else given[: self.size]
        values = np.resize(given, self.size)
        values[self.rows] = self.values
        return values


@dataclass(frozen=True, slots=True, eq=False)
class Difference:
    """It applies to the dataset that it was measured against, or to any with the same content."""

    names: tuple[str, ...]
    columns: dict[str, tuple[Column, _Patch]]  # Those that differ, each without its values.
    ids: _Patch
    excluded: _Patch
    measured: int
    originals: dict[str, _Patch]
    identical: bool

    @staticmethod
    def between(wanted: Dataset, given: Dataset) -> Difference:
        columns = {}
        for name in wanted.unshared(given):
            column = wanted.columns[name]
            columns[name] = column.blank(0), _Patch.between(column.values, _values(given, name))
        # A column's measured values are nearly those that it has now.
        originals = {
            name: _Patch.between(values, wanted.columns[name].values)
            for name, values in wanted.originals.items()
        }
        ids = _Patch.between(wanted.ids, given.ids)
        excluded = _Patch.between(wanted.excluded, given.excluded)
        return Difference(
            tuple(wanted.columns),
            columns,
            ids,
            excluded,
            wanted.measured,
            originals,
            wanted is given,
        )

    def applied(self, given: Dataset) -> Dataset:
        if self.identical:
            return given
        own = {
            name: holding(column, patch.applied(_values(given, name)))
            for name, (column, patch) in self.columns.items()
        }
        columns = {name: own.get(name) or given.columns[name] for name in self.names}
        originals = {
            name: patch.applied(columns[name].values) for name, patch in self.originals.items()
        }
        ids = self.ids.applied(given.ids)
        return Dataset(
            columns, ids, self.excluded.applied(given.excluded), self.measured, originals
        )


def _values(dataset: Dataset, name: str) -> _Array | None:
    return dataset.columns[name].values if name in dataset.columns else None
