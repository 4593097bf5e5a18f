"""Taking exclusions and what-if changes from a table to a later version of it."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, Column, NumberColumn, TextColumn
from gauss_desktop.data.dataset import Dataset, differing
from gauss_desktop.data.matching import GONE
from gauss_desktop.numerics.arrays import Ints


class Transfer(NamedTuple):
    """The new table, and the old rows whose exclusion or change could not be taken along."""

    dataset: Dataset
    lost_exclusions: Ints
    lost_changes: Ints


def transfer(old: Dataset, new: Dataset, places: Ints) -> Transfer:
    """`places` are those of the measured rows of `old` in `new`, which has no changes yet."""
    size = len(places)
    found = places != GONE
    excluded = new.excluded.copy()
    excluded[places[found & old.excluded[:size]]] = True
    new = replace(new, excluded=excluded)
    alike = [n for n, column in old.columns.items() if type(new.columns.get(n)) is type(column)]
    lost = old.changed[:size] & ~found
    lost |= old.changed_in(old.originals.keys() - set(alike))[:size]
    if size < len(old):
        new = _with_added_rows(old.take(slice(size, None)), new, alike)
    for name in old.originals.keys() & set(alike):
        column = old.columns[name]
        rows = np.flatnonzero(differing(column.values[:size], old.originals[name]) & found)
        widened, values = _translated(column, rows, new.columns[name])
        new = new.with_columns(widened)
        changed = new.take(places[rows]).with_columns(replace(widened, values=values))
        new = new.updated(changed)
    return Transfer(new, np.flatnonzero(old.excluded[:size] & ~found), np.flatnonzero(lost))


def _with_added_rows(added: Dataset, new: Dataset, alike: list[str]) -> Dataset:
    everything = np.arange(len(added))
    pairs = [_translated(added.columns[name], everything, new.columns[name]) for name in alike]
    new = new.with_columns(*(column for column, _ in pairs))
    filled = (replace(column, values=values) for column, values in pairs)
    return new.merged(replace(new.blank(len(added)), excluded=added.excluded).with_columns(*filled))


def _translated(old: Column, rows: Ints, new: Column) -> tuple[Column, Any]:
    """`new` with any levels or texts that it lacks, and these rows of `old` as its values."""
    if isinstance(new, NumberColumn):
        return new, old.values[rows]
    texts = old.texts(rows)
    if isinstance(new, TextColumn):
        values = np.where(old.missing()[rows], -1, len(new.store.texts) + np.arange(len(rows)))
        return replace(new, store=new.store.extended(texts)), values.astype(new.values.dtype)
    assert isinstance(new, CategoryColumn)
    levels = tuple(dict.fromkeys([*new.levels, *filter(None, texts)]))
    numbers = {level: j for j, level in enumerate(levels)}
    values = np.array([numbers.get(text, -1) for text in texts], new.values.dtype)
    return replace(new, levels=levels), values
