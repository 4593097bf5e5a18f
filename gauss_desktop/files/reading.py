"""Find the table in a file: its header, its rows, and what stands above and below them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import polars as pl

from gauss_desktop.data.spelling import are_among
from gauss_desktop.files import delimited, disk, file_types, footers, numbers
from gauss_desktop.files.bulk import read_bulk
from gauss_desktop.files.delimited import Grid
from gauss_desktop.files.layout import Head, Row, reach
from gauss_desktop.files.stored_tables import read_stored
from gauss_desktop.files.table import Table
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, matches, quoted, tidy

_HEAD = 60


@dataclass(frozen=True, slots=True)
class Dialect:
    """How the user says a file is written. What is left blank is worked out from the file.

    `missing` are the texts that mean a gap, in place of the usual ones. The data stand on the
    lines from `first_line` to `last_line`.
    """

    encoding: str = ""
    separator: str = ""
    decimal: str = ""
    header: bool | None = None
    sheet: str = ""
    missing: tuple[str, ...] | None = None
    first_line: int = 0
    last_line: int = 0
    ignore_case: bool = False  # In labels.


AUTOMATIC = Dialect()


def read_table(
    path: Path, dialect: Dialect = AUTOMATIC, wanted: Sequence[str] = (), verbatim: bool = False
) -> Table:
    """`wanted` are column names that the caller will ask for; they help to find the header.

    A large table may hold its measurements as floats. With `verbatim` it keeps their text too.
    """
    suffix = path.suffix.lower()
    if suffix in file_types.WORKBOOKS:
        from gauss_desktop.files.sheets import read_sheet  # Text tables need not wait for calamine.

        grid = read_sheet(path, dialect.sheet, dialect.decimal, wanted)
        return _table(grid, path.name, dialect, wanted)
    if dialect.sheet:
        raise Refusal(f"{quoted(path.name)} is no workbook, so it has no sheets.")
    if suffix in file_types.STORED:
        table = read_stored(path, file_types.STORED[suffix], dialect.encoding)
        start, end = _chosen_rows(table.lines, dialect)
        table = replace(table, cells=table.cells[start:end], lines=table.lines[start:end])
        return replace(table, missing=dialect.missing, ignore_case=dialect.ignore_case)
    understand = partial(parse_table, title=path.name, dialect=dialect, wanted=wanted)
    usual = dialect.missing is None and not (dialect.encoding or dialect.first_line)
    if usual and (bulk := read_bulk(path, understand, verbatim)):
        return bulk
    return understand(_text(path, dialect.encoding))


def _text(path: Path, encoding: str) -> str:
    content = disk.read_bytes(path)
    named = path
    if path.suffix.lower() == ".gz":
        content = disk.unzipped(content, path)
        named = path.with_suffix("")
    if not encoding:
        file_types.check_is_text(named, content[:1000])
    return disk.decoded(content, path, encoding)


def parse_table(
    text: str, title: str, dialect: Dialect = AUTOMATIC, wanted: Sequence[str] = ()
) -> Table:
    # A lone column of 0,5 and 1,5 has no separator, whatever it looks like.
    lone = len(wanted) == 1 and matches(wanted[0], [text[:500].strip().split("\n")[0].strip()])
    grid = delimited.split(text, dialect.separator or ("\t" if lone else ""))
    return _table(grid, title, dialect, wanted)


def _table(grid: Grid, title: str, dialect: Dialect, wanted: Sequence[str]) -> Table:
    cells = grid.cells
    lines = grid.lines
    filled = cells.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    if not filled.all():
        cells = cells.filter(filled)
        lines = lines[filled.to_numpy()]
    if not len(cells):
        raise Refusal("The table is empty.")
    if dialect.first_line:
        start, end = _chosen_rows(lines, dialect)
        skipped = max(start - _HEAD // 3, 0)
        cells = cells[skipped:end]
        lines = lines[skipped:end]
    # To the guesses at the layout, the user's own texts for a gap must look like one.
    plain = cells
    if dialect.missing:
        plain = cells.select(pl.all().replace(list(set(dialect.missing)), "NA"))
    head = Head(plain.head(_HEAD).rows(), lines[:_HEAD].tolist(), grid.width)
    top, has_header = head.top(dialect.header, wanted)
    if dialect.first_line:
        start -= skipped
        end = len(cells)
        top, has_header = _header_above(head, start, (top, has_header), dialect.header, wanted)
    else:
        start = top + has_header
        while has_header and start < top + 3 and head.is_subheading(start):
            start += 1
        end = start + footers.data_length(plain[start:], lines[start:], head.numeric)

    notes = list(grid.notes)
    if len(grid.sheets) > 1 and not dialect.sheet:
        notes.append(f"Read the sheet {quoted(grid.sheet)}, one of {len(grid.sheets)} (--sheet).")
    if dialect.header is None and not dialect.first_line:
        notes += _header_doubts(head, top, has_header)
    passed = {"above": (0, top), "under the header of": (top + has_header, start)}
    for place, (first, stop) in (passed | {"below": (end, len(cells))}).items():
        if stop > first and not dialect.first_line:
            where = f"from line {lines[first]:,}: {_shown(cells.row(first))} (--lines)"
            notes.append(f"Passed over {count(stop - first, 'line')} {place} the table, {where}.")
    cells = cells[start:end]
    lines = lines[start:end]
    if not len(cells):
        raise Refusal(f"{quoted(title)} has no rows of data.")
    if len(totals := footers.subtotal_rows(cells, head.numeric).arg_true()):
        notes.append(f"Line {lines[totals[0]]:,} is read as data, but looks like a row of totals.")

    headings = head.headings(top, start) if has_header else [""] * cells.width
    # In text, a cell past the last heading is the sign of a stray separator. Not so in a sheet.
    usual = 0 if has_header else grid.width
    width = _width(cells, headings, cells.width if grid.sheet else usual)
    if has_header and head.lines[top] in grid.short_lines and reach(headings) == width - 1:
        # R leaves the heading of its row names out altogether.
        if _are_row_names(cells.to_series(0)):
            headings.insert(0, "")
            notes.append("The header is one cell short, so the first column is read as row names.")
        else:
            width -= 1
    overflow = cells[:, width:].select(pl.any_horizontal(pl.all().is_not_null(), False)).to_series()
    if overflow.any():
        spare = has_header and width < grid.width and head.lines[top] not in grid.short_lines
        if not _are_remarks(cells, overflow, width, head.numeric[width - 1], spare):
            raise _ragged(cells, lines, overflow, f"more than the table's {count(width, 'cell')}")
        width += 1
    if grid.separator == " " and (short := cells.to_series(width - 1).is_null()).any():
        raise _ragged(cells, lines, short, f"fewer than the table's {count(width, 'cell')}")
    cells = cells[:, :width]
    if width == 1:
        cells, lines = _with_blank_lines(cells, lines, grid.lines)
    return Table(
        title,
        tuple(headings[:width]),
        cells,
        lines,
        has_header,
        grid.separator,
        dialect.decimal or grid.decimal,
        tuple(notes),
        grid.sheets,
        grid.sheet,
        missing=dialect.missing,
        ignore_case=dialect.ignore_case,
    )


def _chosen_rows(lines: Ints, dialect: Dialect) -> tuple[int, int]:
    """Where the rows on the user's lines start and end."""
    start = int(np.searchsorted(lines, dialect.first_line))
    end = int(np.searchsorted(lines, dialect.last_line or np.inf, "right"))
    if start >= end:
        raise Refusal(f"Those lines hold no data (--lines). The last is line {lines[-1]:,}.")
    return start, end


def _header_above(
    head: Head, start: int, guess: tuple[int, bool], header: bool | None, wanted: Sequence[str]
) -> tuple[int, bool]:
    """As `Head.top`, for data that are known to begin at row `start`."""
    if header is False or not start:
        return start, False
    names = [name for name in wanted if not name.strip().isdigit()]
    for i in reversed(range(start)):
        row = [tidy(cell or "") for cell in head.rows[i]]
        if names and are_among(names, row):
            return i, True
    if guess[1] and guess[0] < start:
        return guess
    return (start - 1, True) if header else (start, False)


def _are_remarks(
    cells: pl.DataFrame, overflow: pl.Series, width: int, last_numeric: bool, spare: bool
) -> bool:
    """Whether the cells past the last heading are words beside rows that are otherwise in place.

    A stray separator would push a row's own last cell there. `spare` says that the header
    itself has an empty cell for them.
    """
    rows = cells.filter(overflow)
    if any(column.null_count() < len(column) for column in rows[:, width + 1 :]):
        return False
    if any(map(numbers.is_like_number, rows.to_series(width).unique())):
        return False
    last = rows.to_series(width - 1).drop_nulls()
    if last_numeric:
        return all(numbers.marks(cell) or numbers.is_gap(cell) for cell in last.unique())
    usual = cells.filter(~overflow).to_series(width - 1).unique()
    return spare and bool(last.is_in(usual.implode()).all())


def _with_blank_lines(cells: pl.DataFrame, lines: Ints, every: Ints) -> tuple[pl.DataFrame, Ints]:
    """In a table of one column, a blank line between values is a row with a gap."""
    every = every[(every >= lines[0]) & (every <= lines[-1])]
    column = pl.Series(cells.columns[0], [None] * len(every), pl.String)
    return column.scatter(np.searchsorted(every, lines), cells.to_series()).to_frame(), every


def _header_doubts(head: Head, top: int, has_header: bool) -> list[str]:
    """A header of years and a first row with a typo look alike, so say which was assumed."""
    line = f"Line {head.lines[top]:,}"
    if not has_header:
        return [f"{line} is read as data, since it does not look like a header (--header)."]
    if number := head.number_in(top):
        return [f"{line} is read as the header, though {quoted(number)} is a number (--no-header)."]
    return []


def _are_row_names(cells: pl.Series) -> bool:
    fractions = cells.str.contains(r"^[-+]?\d*[.,]\d+$")
    return cells.n_unique() == len(cells) and 2 * fractions.sum() < len(cells)


def _width(cells: pl.DataFrame, headings: list[str], usual: int) -> int:
    """Columns run to the last that has a heading or is mostly filled."""
    filled = [j for j, column in enumerate(cells, 1) if 2 * column.null_count() < len(column)]
    used = [j for j, column in enumerate(cells[:, :usual], 1) if column.null_count() < len(column)]
    return max([1, reach(headings), *filled, *used])


def _shown(row: Row) -> str:
    return quoted(" | ".join(filter(None, row)))


def _ragged(cells: pl.DataFrame, lines: Ints, faulty: pl.Series, fault: str) -> Refusal:
    row = faulty.arg_true()[0]
    return Refusal(f"Line {lines[row]:,} has {fault}: {_shown(cells.row(row))}.")
