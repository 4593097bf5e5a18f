"""Reading a column as numbers or as a category. Going there and back keeps its spelling."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from gauss_desktop.data.columns import (
    MISSING,
    CategoryColumn,
    Column,
    NumberColumn,
    TextColumn,
    printed,
    printed_date,
)
from gauss_desktop.limits import MAX_CLASSES, MAX_MAGNITUDE
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import natural_order, quoted, tidy

# A comma before three digits could separate thousands, so is not taken for a decimal mark.
_NUMBER = re.compile(r"[-+−]?(\d+(\.\d*|,(?!\d{3}$)\d+)?|\.\d+)([eE][-+]?\d+)?")


def as_number(column: Column) -> NumberColumn:
    """Refuses a column that has a value which is no number."""
    if isinstance(column, NumberColumn):
        return column
    known = dict(column.spellings) if isinstance(column, CategoryColumn) else {}
    by_value = np.full(column.values.max(initial=0) + 2, np.nan)
    spellings = []
    for j, text in _texts_in(column).items():
        value = known[text] if text in known else _parsed(text, column.name)
        by_value[j] = value
        if text != printed(value):
            spellings.append((text, value))
    if spellings and all(text == printed_date(value) for text, value in spellings):
        return NumberColumn(column.name, by_value[column.values], is_date=True)
    return NumberColumn(column.name, by_value[column.values], tuple(spellings))


def as_category(column: Column) -> CategoryColumn:
    """The levels are in natural order. Refuses a column with more of them than the limit."""
    if isinstance(column, CategoryColumn):
        return column
    if isinstance(column, TextColumn):
        texts = {j: tidy(text) for j, text in _texts_in(column).items()}
        levels = _levels(column.name, set(texts.values()) - {""})
        by_value = np.full(len(column.store.texts) + 1, MISSING, np.int16)
        by_value[list(texts)] = _places(texts.values(), levels)
        return CategoryColumn(column.name, by_value[column.values], levels)
    distinct = np.unique(column.values[~column.missing()])
    _check_size(column.name, len(distinct))
    spelled = {value: text for text, value in reversed(column.spellings)}
    spellings = column.spellings
    if column.is_date:
        spelled = {value: printed_date(value) for value in distinct.tolist()}
        spellings = tuple((text, value) for value, text in spelled.items())
    levels = tuple(spelled.get(value) or printed(value) for value in distinct.tolist())
    if len(set(levels)) < len(levels):  # As with times less than a millisecond apart.
        levels = tuple(map(printed, distinct.tolist()))
    values = np.where(column.missing(), MISSING, np.searchsorted(distinct, column.values))
    return CategoryColumn(column.name, values.astype(np.int16), levels, None, spellings)


def with_levels(column: CategoryColumn, first: Sequence[str]) -> CategoryColumn:
    """The same rows, with these levels, which may be new, in front of the column's others."""
    levels = tuple(dict.fromkeys([*first, *column.levels]))
    if levels == column.levels:
        return column
    places = _places(column.levels, levels)
    blends = column.blends
    blended: Ints = np.zeros(0, np.int16)
    if column.blends is not None:
        blends = np.zeros((len(column.blends), len(levels)))
        blends[:, places] = column.blends
        blended = len(levels) + np.arange(len(blends))
    by_value = np.concatenate([places, blended, [MISSING]]).astype(column.values.dtype)
    return replace(column, values=by_value[column.values], levels=levels, blends=blends)


def merged(column: CategoryColumn, into: Mapping[str, str]) -> CategoryColumn:
    """The column with each level that is a key of `into` turned into the level that it maps to."""
    if column.blends is not None:
        raise Refusal(f"{quoted(column.name)} has rows between its levels, which cannot be merged.")
    names = [into.get(level, level) for level in column.levels]
    levels = tuple(dict.fromkeys(names))
    by_value = np.append(_places(names, levels), MISSING).astype(column.values.dtype)
    return replace(column, values=by_value[column.values], levels=levels)


def _texts_in(column: CategoryColumn | TextColumn) -> dict[int, str]:
    """The levels or texts that the rows have, by their number."""
    known = column.levels if isinstance(column, CategoryColumn) else column.store.texts
    counts = np.bincount(column.values + 1)[1 : len(known) + 1]
    return {j: known[j] for j in np.flatnonzero(counts).tolist()}


def _parsed(text: str, name: str) -> float:
    value = math.nan
    if _NUMBER.fullmatch(text):
        value = float(text.replace("−", "-").replace(",", "."))
    if not abs(value) < MAX_MAGNITUDE:
        raise Refusal(f"{quoted(name)} has {quoted(text)}, which cannot be read as a number.")
    return value


def _levels(name: str, texts: set[str]) -> tuple[str, ...]:
    _check_size(name, len(texts))
    return tuple(natural_order(texts))


def _places(texts: Iterable[str], levels: Sequence[str]) -> Ints:
    places = {level: j for j, level in enumerate(levels)}
    return np.array([places.get(text, MISSING) for text in texts], np.int16)


def _check_size(name: str, levels: int) -> None:
    if levels > MAX_CLASSES:
        raise Refusal(
            f"{quoted(name)} has {levels:,} different values, and a category can have "
            f"{MAX_CLASSES}."
        )
