"""A table of typed columns, whose rows keep their ids through every edit."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from gauss_desktop import progress
from gauss_desktop.data.columns import Column, NumberColumn
from gauss_desktop.lazy import lazy
from gauss_desktop.numerics.arrays import Ints, Mask, complement

C = TypeVar("C", bound=Column)
_Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Dataset:
    """`columns` are by name, in the table's order. `ids` rise, and name the rows.

    In a table that was opened, the first `measured` rows are measurements, and any after them are
    what-if rows. For each column in which a measured row has been changed, `originals` has the
    values of all those rows as they were measured. Drawn data have no `measured` rows.

    Where two datasets are combined, the other has the same columns, levels and text stores.
    """

    columns: dict[str, Column]
    ids: Ints
    excluded: Mask
    measured: int = 0
    originals: dict[str, _Array] = field(default_factory=dict)

    @staticmethod
    def of(columns: Iterable[Column], size: int, measured: bool = False) -> Dataset:
        by_name = {column.name: column for column in columns}
        ids = np.arange(size, dtype=np.int32)
        return Dataset(by_name, ids, np.zeros(size, bool), size if measured else 0)

    def __len__(self) -> int:
        return len(self.ids)

    def column(self, name: str, kind: type[C]) -> C:
        """The column with this name, which must be of this kind."""
        column = self.columns[name]
        if not isinstance(column, kind):
            raise TypeError(f"the column {name!r} is of the wrong type")
        return column

    def with_columns(self, *columns: Column) -> Dataset:
        """Put these columns in place of those with their names, or else at the end.

        To change values use `updated`, and to change how a column holds them use `recoded`.
        """
        for column in columns:
            name = column.name
            if name in self.originals and column.values is not self.columns[name].values:
                raise ValueError(f"the measured values of {name!r} would be lost")
        return replace(self, columns=self.columns | {column.name: column for column in columns})

    def recoded(self, name: str, convert: Callable[[Column], Column]) -> Dataset:
        """Convert a column row by row, as to another type, together with its measured values."""
        column = self.columns[name]
        if name not in self.originals:
            return self.with_columns(convert(column))
        both = convert(holding(column, np.concatenate([column.values, self.originals[name]])))
        columns = self.columns | {name: holding(both, both.values[: len(self)])}
        originals = self.originals | {name: both.values[len(self) :]}
        return replace(self, columns=columns)._with_originals(originals, [name])

    def only(self, names: Iterable[str]) -> Dataset:
        """The columns with these names, in the table's order."""
        wanted = set(names)
        columns = {name: column for name, column in self.columns.items() if name in wanted}
        originals = {name: values for name, values in self.originals.items() if name in wanted}
        return replace(self, columns=columns, originals=originals)

    def rows_of(self, ids: Ints) -> Ints:
        """Where the rows with these ids are."""
        return np.searchsorted(self.ids, ids.astype(self.ids.dtype, copy=False))

    def blank(self, size: int) -> Dataset:
        """Rows of missing values, whose ids follow on from these."""
        first = self.ids[-1] + 1 if len(self) else 0
        columns = {name: column.blank(size) for name, column in self.columns.items()}
        ids = np.arange(first, first + size, dtype=np.int32)
        return Dataset(columns, ids, np.zeros(size, bool))

    def take(self, rows: Ints | slice) -> Dataset:
        """Some rows as they are now, with no record of how they were measured."""
        return self._combined(self, lambda values, _: values[rows])

    def without(self, rows: Ints) -> Dataset:
        kept = complement(len(self), rows)
        rest = self._combined(self, lambda values, _: values[kept])
        measured = kept[: self.measured]
        originals = {name: values[measured] for name, values in self.originals.items()}
        return replace(rest, measured=int(measured.sum()))._with_originals(originals, originals)

    def updated(self, new: Dataset) -> Dataset:
        """Give the rows with the ids of `new` its values. It may have only some of the columns.

        Unchanged columns are not copied.
        """
        rows = self.rows_of(new.ids)

        def update(values: _Array, changed: _Array) -> _Array:
            progress.check()
            if not differing(values[rows], changed).any():
                return values
            values = values.copy()
            values[rows] = changed
            return values

        changed = {
            name: holding(column, values)
            for name, column in self.columns.items()
            if name in new.columns
            and (values := update(column.values, new.columns[name].values)) is not column.values
        }
        excluded = update(self.excluded, new.excluded)
        result = replace(self, columns=self.columns | changed, excluded=excluded)
        before = {name: self.columns[name].values[: self.measured] for name in changed}
        return result._with_originals(before | self.originals, before)

    def unshared(self, other: Dataset) -> list[str]:
        """The names of the columns that are not the very same in `other`."""
        theirs = other.columns
        return [name for name, column in self.columns.items() if column is not theirs.get(name)]

    def merged(self, new: Dataset) -> Dataset:
        """Add the rows of `new`, each at the place that its id gives it."""
        places = self.rows_of(new.ids)
        result = self._combined(new, lambda values, added: np.insert(values, places, added))
        return replace(result, measured=self.measured, originals=self.originals)

    @property
    def has_changes(self) -> bool:
        """Whether there is any what-if change."""
        return bool(self.originals) or 0 < self.measured < len(self)

    @lazy
    def changed(self) -> Mask:
        """The rows that are not as they were measured, those that were added included."""
        found = self.changed_in(self.originals)
        if self.measured:
            found[self.measured :] = True
        return found

    def changed_in(self, names: Iterable[str]) -> Mask:
        """The measured rows that have been changed in any of these columns."""
        found = np.zeros(len(self), bool)
        for name in self.originals.keys() & set(names):
            now = self.columns[name].values[: self.measured]
            found[: self.measured] |= differing(now, self.originals[name])
        return found

    def as_measured(self) -> Dataset:
        """The table without its what-if changes, at no cost for each row. Exclusions stay."""
        if not self.has_changes:
            return self
        rows = replace(self, originals={})
        if self.measured < len(self):
            rows = self.take(slice(self.measured))
        restored = (holding(rows.columns[name], values) for name, values in self.originals.items())
        return replace(rows.with_columns(*restored), measured=self.measured)

    def _with_originals(self, originals: dict[str, _Array], doubtful: Iterable[str]) -> Dataset:
        """With these originals, less those among the `doubtful` that no row differs from."""
        kept = dict(originals)
        for name in doubtful:
            if not differing(self.columns[name].values[: self.measured], kept[name]).any():
                del kept[name]
        return replace(self, originals=kept)

    def _combined(self, other: Dataset, combine: Callable[[_Array, _Array], _Array]) -> Dataset:
        columns = {
            name: holding(column, combine(column.values, other.columns[name].values))
            for name, column in self.columns.items()
        }
        ids = combine(self.ids, other.ids)
        return Dataset(columns, ids, combine(self.excluded, other.excluded))


def differing(first: _Array, second: _Array) -> Mask:
    """Where two columns' values differ. Two missing values are alike."""
    found: Mask = first != second
    if first.dtype.kind == "f":
        found &= ~(np.isnan(first) & np.isnan(second))
    return found


def holding(column: Column, values: Any) -> Column:
    """A column like this, with other values."""
    if isinstance(column, NumberColumn):  # Several times as quick, which tells on thousands.
        return NumberColumn(column.name, values, column.spellings, column.is_date)
    return replace(column, values=values)
