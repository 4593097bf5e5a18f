"""Typed columns. Each has a name that is unique in its dataset, and one entry of `values` a row."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple, TypeAlias

import numpy as np

from gauss_desktop.data.texts import TextStore
from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted

_EPOCH = datetime(1970, 1, 1)
MISSING = -1  # In place of a level's number or a text's position.

# Numbers that the table wrote otherwise than they are printed, as ("007", 7.0) or ("$5", 5.0).
Spellings: TypeAlias = tuple[tuple[str, float], ...]


class Conventions(NamedTuple):
    """How a table wrote its values, which holds for further tables that a model reads.

    `missing` are the texts that meant a gap, if not the usual ones. `dates` names columns.
    """

    missing: tuple[str, ...] | None = None
    dates: frozenset[str] = frozenset()

    @staticmethod
    def of(columns: Iterable[Column], missing: tuple[str, ...] | None) -> Conventions:
        dates = (c.name for c in columns if isinstance(c, NumberColumn) and c.is_date)
        return Conventions(missing, frozenset(dates))


def printed(value: float) -> str:
    """A number in full, without a needless decimal point."""
    return repr(value).removesuffix(".0")


def printed_date(days: float) -> str:
    """As 2026-01-31, with any time of day. A number that is no date of the calendar stays one."""
    if math.isnan(days):
        return ""
    if not -700_000 < days < 2_900_000:
        return printed(days)
    moment = _EPOCH + timedelta(milliseconds=round(days * 86_400_000))
    return moment.isoformat(" ").removesuffix(" 00:00:00")


def typed_date(text: str) -> float:
    """The inverse of `printed_date`."""
    try:
        return (datetime.fromisoformat(text.strip()) - _EPOCH) / timedelta(days=1)
    except (ValueError, TypeError):
        raise Refusal(f"{quoted(text)} is not a date such as 2026-01-31.") from None


@dataclass(frozen=True, slots=True, eq=False)
class NumberColumn:
    """Measurements, with NaN where one is missing. `spellings` name its levels as a category.

    A date is a count of days since 1970-01-01.
    """

    name: str
    values: Floats
    spellings: Spellings = ()
    is_date: bool = False

    def missing(self) -> Mask:
        return np.isnan(self.values)

    def blank(self, size: int) -> NumberColumn:
        """A column like this, of missing values."""
        return replace(self, values=np.full(size, np.nan))

    def texts(self, rows: Ints | slice = slice(None)) -> list[str]:
        """The values of these rows in full, with "" for a missing one."""
        spelled = map(printed_date if self.is_date else printed, self.values[rows].tolist())
        return ["" if text == "nan" else text for text in spelled]


@dataclass(frozen=True, slots=True, eq=False)
class CategoryColumn:
    """Each value is the number of one of the `levels`.

    Version 1 projects could hold rows between levels. The value len(levels) + i stands for such a
    row, which has `blends`[i, j] of level j. `spellings` give the levels' values as numbers.
    """

    name: str
    values: Ints
    levels: tuple[str, ...]
    blends: Floats | None = None
    spellings: Spellings = ()

    def missing(self) -> Mask:
        return self.values < 0

    def blank(self, size: int) -> CategoryColumn:
        """A column like this, of missing values."""
        return replace(self, values=np.full(size, MISSING, self.values.dtype))

    def texts(self, rows: Ints | slice = slice(None)) -> list[str]:
        """The levels of these rows, with "" for one that has none."""
        count = len(self.levels)
        return [self.levels[j] if 0 <= j < count else "" for j in self.values[rows].tolist()]

    def indicator(self, level: str) -> Floats:
        """1 in the rows that have this level, and 0 in all others."""
        if level not in self.levels:
            return np.zeros(len(self.values))
        j = self.levels.index(level)
        blended = np.zeros(0) if self.blends is None else self.blends[:, j]
        by_value: Floats = np.concatenate([np.arange(len(self.levels)) == j, blended, [0.0]])
        return by_value[self.values]

    def outside(self, levels: Sequence[str]) -> Mask:
        """The rows whose value is missing, or is none of `levels`."""
        others = [j for j, level in enumerate(self.levels) if level not in levels]
        return np.isin(self.values, [MISSING, *others])

    def levels_in(self, rows: Ints | slice = slice(None)) -> tuple[str, ...]:
        """The levels that these rows have."""
        counts = np.bincount(self.values[rows] + 1, minlength=len(self.levels) + 1)[1:]
        return tuple(level for level, n in zip(self.levels, counts, strict=False) if n)


@dataclass(frozen=True, slots=True, eq=False)
class TextColumn:
    """Messages or names. Each value is the position of a text in the `store`."""

    name: str
    values: Ints
    store: TextStore

    @staticmethod
    def of(name: str, texts: Sequence[str]) -> TextColumn:
        return TextColumn(name, np.arange(len(texts), dtype=np.int32), TextStore(texts))

    def missing(self) -> Mask:
        return self.values < 0

    def blank(self, size: int) -> TextColumn:
        """A column like this, of missing values."""
        return replace(self, values=np.full(size, MISSING, np.int32))

    def texts(self, rows: Ints | slice = slice(None)) -> list[str]:
        """The texts of these rows, with "" for a missing one."""
        known = self.store.texts
        return [known[i] if i >= 0 else "" for i in self.values[rows].tolist()]


Column: TypeAlias = NumberColumn | CategoryColumn | TextColumn
