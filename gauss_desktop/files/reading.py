"""Find the table in a file: its header, its rows, and what stands above and below them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import polars as pl

from gauss_desktop.files import delimited, disk
from gauss_desktop.files.bulk import read_bulk
from gauss_desktop.files.delimited import Grid
from gauss_desktop.files.layout import Head, Row, reach
from gauss_desktop.files.table import Table
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, matches, quoted

WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_HEAD = 60


@dataclass(frozen=True, slots=True)
class Dialect:
    """How the user says a file is written. What is left blank is worked out from the file."""

    encoding: str = ""
    separator: str = ""
    decimal: str = ""
    header: bool | None = None
    sheet: str = ""


AUTOMATIC = Dialect()


def read_table(
    path: Path, dialect: Dialect = AUTOMATIC, wanted: Sequence[str] = (), verbatim: bool = False
) -> Table:
    """`wanted` are column names that the caller will ask for; they help to find the header.

    Unless `verbatim`, a large table may hold its measurements as floats, not as typed.
    """
    if path.suffix.lower() in WORKBOOKS:
        from gauss_desktop.files.sheets import read_sheet  # Text tables need not wait for calamine.

        grid = read_sheet(path, dialect.sheet, dialect.decimal, wanted)
        return _table(grid, path.name, dialect, wanted)
    if dialect.sheet:
        raise Refusal(f"{quoted(path.name)} is no workbook, so it has no sheets.")
    understand = partial(parse_table, title=path.name, dialect=dialect, wanted=wanted)
    table = None if verbatim or dialect.encoding else read_bulk(path, understand)
    return table or understand(disk.read_text(path, dialect.encoding))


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
    head = Head(cells.head(_HEAD).rows(), lines[:_HEAD].tolist(), grid.width)
    top, has_header = head.top(dialect.header, wanted)
    start = top + has_header
    end = len(cells)
    while has_header and start < top + 3 and head.is_subheading(start):
        start += 1
    while end > start + 1 and head.is_footer(cells, end - 1):
        end -= 1

    notes = []
    if len(grid.sheets) > 1 and not dialect.sheet:
        notes.append(f"Read the sheet {quoted(grid.sheet)}, one of {len(grid.sheets)} (--sheet).")
    if dialect.header is None:
        notes += _header_doubts(head, top, has_header)
    passed = {"above": (0, top), "under the header of": (top + has_header, start)}
    for place, (first, stop) in (passed | {"below": (end, len(cells))}).items():
        if stop > first:
            where = f"from line {lines[first]:,}: {_shown(cells.row(first))}"
            notes.append(f"Passed over {count(stop - first, 'line')} {place} the table, {where}.")
    cells = cells[start:end]
    lines = lines[start:end]
    if not len(cells):
        raise Refusal(f"{quoted(title)} has no rows of data.")
    if (row := head.first_subtotal(cells)) is not None:
        notes.append(f"Line {lines[row]:,} is read as data, but looks like a row of totals.")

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
        raise _ragged(cells, lines, overflow, f"more than the table's {count(width, 'cell')}")
    if grid.separator == " " and (short := cells.to_series(width - 1).is_null()).any():
        raise _ragged(cells, lines, short, f"fewer than the table's {count(width, 'cell')}")
    return Table(
        title, tuple(headings[:width]), cells[:, :width], lines, has_header, grid.separator,
        dialect.decimal or grid.decimal, tuple(notes), grid.sheets, grid.sheet,
    )  # fmt: skip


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
