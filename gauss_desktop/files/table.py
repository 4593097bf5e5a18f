"""A table as it was saved: named columns of text, read as numbers or labels on demand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np
import polars as pl

from gauss_desktop.files import dates, delimited, labels, numbers
from gauss_desktop.files.spreadsheet_text import escaped
from gauss_desktop.lazy import lazy
from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed, matches, quoted, tidy

Kind = Literal["number", "date", "text", "index", "empty"]
UNKNOWN = -2  # In place of a level's number.
_SAMPLE = 200
_MIN_SAMPLE = 12
_ALL_SAMPLES = 200_000


@dataclass(frozen=True, eq=False)
class Table:
    """`headings` are as saved, perhaps blank or repeated. `lines` has each row's line number.

    `missing` are the user's texts for a gap, in place of the usual ones.
    """

    title: str
    headings: tuple[str, ...]
    cells: pl.DataFrame
    lines: Ints
    has_header: bool
    separator: str
    chosen_decimal: str
    notes: tuple[str, ...]
    sheets: tuple[str, ...] = ()
    sheet: str = ""
    found_decimal: str = ""  # What the columns that are already floats were written with.
    categorical: frozenset[int] = frozenset()  # Columns that hold levels, whatever they look like.
    missing: tuple[str, ...] | None = None
    ignore_case: bool = False  # In labels.
    csv_rows: pl.Series | None = None  # Each row as typed, and as an export would write it.
    views: Mapping[int, Floats] = field(default_factory=dict)  # Of floats, on one matrix.

    def __len__(self) -> int:
        return len(self.cells)

    @lazy
    def names(self) -> tuple[str, ...]:
        """A distinct name for each column."""
        uses = Counter(self.headings)
        return tuple(
            f"{heading} (column {j})" if heading and uses[heading] > 1
            else heading or f"column {j}"
            for j, heading in enumerate(self.headings, 1)
        )  # fmt: skip

    @lazy
    def kinds(self) -> tuple[Kind, ...]:
        def kind(j: int) -> Kind:
            if not self._samples[j]:
                return "empty"
            if j in self.categorical:
                return "text"
            unnamed = self.has_header and not self.headings[j] and not any(self._samples[:j])
            if unnamed or self.headings[j].startswith("Unnamed: 0"):  # Pandas, saved twice.
                return "index"
            if numbers.mostly_numbers(self._samples[j]):
                return "number"
            return "date" if dates.mostly_dates(self._samples[j]) else "text"

        return tuple(map(kind, range(len(self.names))))

    @lazy
    def decimal(self) -> str:
        """The table's decimal mark, or "" if no cell settles it."""
        columns = (s for s, kind in zip(self._samples, self.kinds, strict=True) if kind == "number")
        known = self.chosen_decimal or self.found_decimal
        return known or numbers.decimal_mark(c for s in columns for c in s[:50])

    @lazy
    def _samples(self) -> list[list[str]]:
        """Filled cells from all the way down each column."""

        # In a wide table each column gets a smaller share, or the guesses would take seconds.
        size = min(max(_ALL_SAMPLES // len(self.headings), _MIN_SAMPLE), _SAMPLE)

        def sample(cells: pl.Series) -> list[str]:
            if cells.dtype == pl.Float64:  # Spelled so as to say nothing of the decimal mark.
                return ["0"]
            filled = cells.drop_nulls()
            step = len(filled) // size + 1
            # Thinning by Polars runs a query, which adds up over thousands of short columns.
            short = len(filled) < 2 * _SAMPLE
            spread = filled.to_list()[::step] if short else filled.gather_every(step).to_list()
            if found := [cell for cell in spread if not self._is_gap_text(cell)]:
                return found
            return filled.filter(~self._is_gap(filled)).head(_SAMPLE).to_list()

        return [sample(cells) for cells in self.cells]

    @lazy
    def _places_by_heading(self) -> dict[str, list[int]]:
        places: dict[str, list[int]] = {}
        for j, heading in enumerate(self.headings):
            places.setdefault(heading, []).append(j)
        return places

    def places(self, name: str) -> list[int]:
        """The columns that a name could mean, ignoring case and outer spaces."""
        if exact := self._places_by_heading.get(tidy(name)):
            return list(exact)
        found = matches(name, self.headings) or matches(name, self.names)
        return found or matches(escaped(name), self.headings)  # As an export spells it.

    def find(self, name: str, by_position: bool = True) -> int:
        """The column with this name, ignoring case and outer spaces, or at this position."""
        found = self.places(name)
        if len(found) > 1:
            places = " and ".join(str(j + 1) for j in found)
            raise Refusal(f"{quoted(name)} could mean columns {places}. Rename one of them.")
        if found:
            return found[0]
        positions = [str(j + 1) for j in range(len(self.names))]
        if by_position and name.strip() in positions:
            return positions.index(name.strip())
        known = f"Its columns are {listed(self.names, 20)}"
        if not self.has_header:
            known = f"It has no header, so its columns are known by position, 1 to {positions[-1]}"
        raise Refusal(f"{quoted(self.title)} has no column {quoted(name)}. {known}.")

    def with_categories(self, names: Sequence[str]) -> Table:
        """This table, with the columns of these names or positions read as levels."""
        if not names:
            return self
        return replace(self, categorical=self.categorical | set(map(self.find, names)))

    def text(self, j: int) -> pl.Series:
        cells = self.cells.to_series(j)
        if cells.dtype == pl.Float64 and self.csv_rows is not None:
            return self._typed.to_series(j)
        return cells.cast(pl.String)

    @lazy
    def _typed(self) -> pl.DataFrame:
        assert self.csv_rows is not None
        return delimited.cut(self.csv_rows, self.cells.columns)

    def with_missing(self, missing: Sequence[str] | None) -> Table:
        """The table with a model's texts for a gap, unless the user has named its own."""
        if missing is None or self.missing is not None:
            return self
        return replace(self, missing=tuple(missing))

    @property
    def label_gaps(self) -> list[str]:
        """The texts that mean a gap in a column of labels."""
        return numbers.LABEL_GAPS if self.missing is None else ["", *self.missing]

    def gaps(self, j: int) -> Mask:
        cells = self.text(j)
        if self.kinds[j] == "text":
            return cells.is_in(self.label_gaps).fill_null(True).to_numpy()
        return self._is_gap(cells).to_numpy()

    def is_measurement(self, j: int) -> bool:
        """Fractions in the table's own notation, which hardly repeat."""
        cells = self._samples[j]
        varied = self.kinds[j] == "number" and 2 * len(set(cells)) > len(cells)
        return varied and numbers.decimal_mark(cells) == self.decimal != ""

    def numbers(self, j: int) -> Floats:
        """Column j with NaN for its gaps. Any other cell that is no number is refused."""
        cells = self.cells.to_series(j)
        if cells.dtype == pl.Float64:
            return self._without_codes(self.views[j] if j in self.views else cells.to_numpy(), ".")
        if self.kinds[j] == "date":
            return self._days(j)
        mark = self._mark(j)
        result = self._without_codes(numbers.parse(cells, mark).to_numpy(), mark)
        if not -MAX_MAGNITUDE < result.min(initial=0) <= result.max(initial=0) < MAX_MAGNITUDE:
            rows = np.flatnonzero(~(np.abs(result) < MAX_MAGNITUDE))
            if len(strays := rows[~self._is_gap(cells.gather(rows)).to_numpy()]):
                row = int(strays[0])
                if np.isfinite(result[row]):
                    raise self._refusal(row, j, f"is beyond the limit of {MAX_MAGNITUDE:g}")
                raise self._refusal(row, j, f"is not a number. {_remedy(cells[row])}")
        if any("%" in cell for cell in self._samples[j]):
            bare = ~cells.str.ends_with("%").fill_null(True).to_numpy() & (np.abs(result) > 1)
            if bare.any():
                raise self._refusal(int(bare.argmax()), j, "has no % sign, unlike other cells")
        return result

    def spellings(self, j: int) -> pl.Series:
        """Column j's distinct texts."""
        if j not in self._spellings:
            self._spellings[j] = self.text(j).unique().drop_nulls()
        return self._spellings[j]

    @lazy
    def _spellings(self) -> dict[int, pl.Series]:
        return {}

    def labels(self, j: int, most: int) -> tuple[list[str], Ints]:
        """Column j's distinct labels in natural order, and each row's number, −1 for a gap."""
        spellings = self.spellings(j)
        names = {tidy(cell) for cell in spellings.head(4 * most)} - set(self.label_gaps)
        levels = labels.levels_of(names, self.ignore_case)
        if len(levels) > most or len(spellings) > 4 * most:
            raise Refusal(
                f"{quoted(self.names[j])} has {len(spellings):,} different values; "
                f"the limit for classes and text columns is {most}. {self.unit_note(j)}".strip()
            )
        return levels, self.codes(j, levels)

    def codes(self, j: int, levels: Sequence[str]) -> Ints:
        """Each row's place in `levels`: −1 for a gap, and UNKNOWN for any other text."""
        cells = self.text(j)
        place = labels.matcher(levels)
        gaps = set(self.label_gaps) - set(levels)

        def code(cell: str) -> int:
            found = -1 if tidy(cell) in gaps else place(cell)
            return UNKNOWN if found is None else found

        codes = {cell: code(cell) for cell in self.spellings(j)}
        return cells.replace_strict(codes, default=-1, return_dtype=pl.Int16).to_numpy()

    def unit_note(self, j: int) -> str:
        """Says so if column j is text only because its numbers have a unit."""
        if self.kinds[j] != "text":
            return ""
        cells = self._samples[j]
        measured = [cell for cell in cells if numbers.has_unit(cell)]
        if 2 * len(measured) <= len(cells) or len(set(measured)) < 5:
            return ""
        return (
            f"{quoted(self.names[j])} is text, since its numbers have a unit, as in "
            f"{quoted(measured[0])}. {_remedy(measured[0])}."
        )

    def _days(self, j: int) -> Floats:
        """The order of day and month is the one that reads more cells. A tie must not matter."""
        cells = self.text(j)
        gaps = self._is_gap(cells).to_numpy()
        both = [dates.days(cells, month_first).to_numpy() for month_first in (False, True)]
        days, other = sorted(both, key=lambda values: np.isnan(values).sum())
        if (strays := np.isnan(days) & ~gaps).any():
            raise self._refusal(int(strays.argmax()), j, "is not a date like the others")
        if not np.isnan(other[~gaps]).any() and (unsure := (days != other) & ~gaps).any():
            fault = "could start with the day or the month. Write the dates as 2026-01-31"
            raise self._refusal(int(unsure.argmax()), j, fault)
        return np.where(gaps, np.nan, days)

    def _without_codes(self, values: Floats, mark: str) -> Floats:
        """The values, with NaN for numbers such as −999 that the user says mean a gap."""
        if not self.missing:
            return values
        return np.where(np.isin(values, numbers.values_of(self.missing, mark)), np.nan, values)

    def _is_gap_text(self, cell: str) -> bool:
        return numbers.is_gap(cell) if self.missing is None else cell in self.missing

    def _is_gap(self, cells: pl.Series) -> pl.Series:
        """Among numbers."""
        if self.missing is None:
            return cells.str.to_lowercase().is_in(numbers.NUMBER_GAPS).fill_null(True)
        values = cells.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)
        coded = np.isnan(self._without_codes(values.fill_null(np.inf).to_numpy(), "."))
        return cells.is_in(self.label_gaps).fill_null(True) | pl.Series(coded)

    def _mark(self, j: int) -> str:
        if mark := self.chosen_decimal or numbers.decimal_mark(self._samples[j]) or self.decimal:
            return mark
        cells = self.cells.to_series(j)
        # Semicolons hint at decimal commas, and so at points between thousands.
        unsure = cells.str.contains("[,.]" if self.separator == ";" else ",").arg_true()
        if mark := numbers.decimal_mark(cells.gather(unsure[:10_000])):
            return mark
        for row in unsure[:_SAMPLE]:
            if numbers.marks(cells[row]):
                fault = "could have decimals or thousands. Choose the decimal mark (--decimal)"
                raise self._refusal(row, j, fault)
        return "."

    def _refusal(self, row: int, j: int, fault: str) -> Refusal:
        place = f"Line {self.lines[row]:,}, column {quoted(self.names[j])}"
        return Refusal(f"{place}: {quoted(self.cells[row, j])} {fault}.")


def _remedy(cell: str) -> str:
    if numbers.has_unit(cell):
        return "To use them as numbers, move the unit to the heading"
    return (
        "Correct it, say that it means a gap (--missing), read the column as a category "
        "(--categorical) or leave the column out (--features)"
    )
