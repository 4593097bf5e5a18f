"""Which rows of one table are which of another, after rows were inserted, sorted or deleted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gauss_desktop.data.columns import CategoryColumn, Column, NumberColumn, TextColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.progress import steps

GONE = -1  # In place of a row of the new table.
_Hashes = NDArray[np.uint64]


class Matching(NamedTuple):
    """Each old row's place in the new table, and how many rows were added, removed and altered."""

    places: Ints
    added: int
    removed: int
    altered: int


def match_rows(old: Dataset, new: Dataset, row_names: str, used: Sequence[str]) -> Matching:
    """Match rows by all the columns that both tables have, and never by position.

    The rest are matched by a column that names each row, and failing one by the `used` columns.
    Rows that are alike in every column are paired in the order in which they come.
    """
    shared = [name for name in old.columns if name in new.columns]
    places = np.full(len(old), GONE)
    if shared:
        _pair(places, _hashes(old, shared), _hashes(new, shared), repeats=True)
    same = int((places != GONE).sum())
    if same < min(len(old), len(new)):
        names = [row_names] if row_names in shared else _naming_column(old, new, shared)
        if key := names or [name for name in used if name in shared]:
            _pair(places, _hashes(old, key), _hashes(new, key), repeats=False)
    matched = int((places != GONE).sum())
    return Matching(places, len(new) - matched, len(old) - matched, matched - same)


def _naming_column(old: Dataset, new: Dataset, shared: list[str]) -> list[str]:
    """The first column of text that differs in every row of both tables, if there is one."""

    def names_rows(column: Column) -> bool:
        if isinstance(column, NumberColumn) or column.missing().any():
            return False
        return int(np.bincount(column.values).max(initial=0)) == 1

    return [n for n in shared if names_rows(old.columns[n]) and names_rows(new.columns[n])][:1]


def _pair(places: Ints, old: _Hashes, new: _Hashes, repeats: bool) -> None:
    """Fill in `places` for the unmatched rows whose hashes agree.

    Without `repeats`, a hash that several unmatched rows have pairs none of them.
    """
    free = np.ones(len(new), bool)
    free[places[places != GONE]] = False
    old_rows = np.flatnonzero(places == GONE)
    old_rows = old_rows[np.argsort(old[old_rows], kind="stable")]
    new_rows = np.flatnonzero(free)
    new_rows = new_rows[np.argsort(new[new_rows], kind="stable")]
    wanted = old[old_rows]
    offered = new[new_rows]
    own_start = np.searchsorted(wanted, wanted)
    start = np.searchsorted(offered, wanted)
    end = np.searchsorted(offered, wanted, "right")
    partners = start + np.arange(len(wanted)) - own_start
    paired = partners < end
    if not repeats:
        paired &= (end - start == 1) & (np.searchsorted(wanted, wanted, "right") - own_start == 1)
    places[old_rows[paired]] = new_rows[partners[paired]]


def _hashes(dataset: Dataset, names: Sequence[str]) -> _Hashes:
    """A 64-bit hash of each row's values in these columns."""
    hashes = np.zeros(len(dataset), np.uint64)
    for name in steps(names):
        hashes ^= _cell_keys(dataset.columns[name])
        hashes *= np.uint64(0x9E3779B97F4A7C15)
        hashes ^= hashes >> np.uint64(32)
        hashes *= np.uint64(0xD6E8FEB86659FD93)
        hashes ^= hashes >> np.uint64(29)
    return hashes


def _cell_keys(column: Column) -> _Hashes:
    match column:
        case NumberColumn():  # Every NaN gets the same bits, and so do 0 and −0.
            return np.where(column.missing(), np.nan, column.values + 0.0).view(np.uint64)
        case CategoryColumn():
            texts: Sequence[str] = column.levels
        case TextColumn():
            texts = column.store.texts
    keys = np.array([*map(hash, texts), 0], np.int64).view(np.uint64)
    return keys[np.minimum(column.values, len(texts))]
