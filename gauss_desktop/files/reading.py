"""Find the table in a file: its header, its rows, and what stands above and below them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from gauss_desktop.files import delimited, disk, numbers
from gauss_desktop.files.delimited import Grid
from gauss_desktop.files.table import Table
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, matches, quoted, tidy

Row = Sequence[str | None]
_SUMMARY = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Dialect:
    """How the user says a file is written. What is left blank is worked out from the file."""

    encoding: str = ""
    separator: str = ""
    decimal: str = ""
    header: bool | None = None
    sheet: str = ""


AUTOMATIC = Dialect()


def read_table(path: Path, dialect: Dialect = AUTOMATIC, wanted: Sequence[str] = ()) -> Table:
    """`wanted` are column names that the caller will ask for; they help to find the header."""
    return parse_table(disk.read_text(path, dialect.encoding), path.name, dialect, wanted)


def parse_table(
    text: str, title: str, dialect: Dialect = AUTOMATIC, wanted: Sequence[str] = ()
) -> Table:
    # A lone column of 0,5 and 1,5 has no separator, whatever it looks like.
    lone = len(wanted) == 1 and matches(wanted[0], [text[:500].strip().split("\n")[0].strip()])
    grid = delimited.split(text, dialect.separator or ("\t" if lone else ""))
    return _table(grid, title, dialect, wanted)


def _table(grid: Grid, title: str, dialect: Dialect, wanted: Sequence[str]) -> Table:
    cells, lines = grid.cells, grid.lines
    filled = cells.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    if not filled.all():
        cells, lines = cells.filter(filled), lines[filled.to_numpy()]
    if not len(cells):
        raise Refusal("The table is empty.")
    head = cells.head(60).rows()
    numeric = [
        numbers.mostly_numbers(column[len(head) // 3 :]) for column in zip(*head, strict=True)
    ]
    top, has_header = _top(head, lines[:60].tolist(), numeric, grid.width, dialect.header, wanted)
    start, end = top + has_header, len(cells)
    while end > start + 1 and _is_footer(cells, end - 1, numeric):
        end -= 1

    notes = []
    if top:
        notes.append(f"Passed over {count(top, 'line')} above the table.")
    if end < len(cells):
        first = quoted(next(filter(None, cells.row(end))))
        notes.append(
            f"Passed over {count(len(cells) - end, 'line')} below the table, from {first}."
        )
    cells, lines = cells[start:end], lines[start:end]
    if not len(cells):
        raise Refusal(f"{quoted(title)} has no rows of data.")

    headings = [tidy(cell or "") if has_header else "" for cell in head[top]]
    width = _width(cells, headings, grid.width if not has_header else 0)
    if has_header and _reach(headings) == width - 1 and all(headings[: width - 1]) and not top:
        headings.insert(0, "")  # R leaves the heading of its row names out altogether.
    overflow = cells[:, width:].select(pl.any_horizontal(pl.all().is_not_null(), False)).to_series()
    if overflow.any():
        raise _ragged(cells, lines.tolist(), overflow, f"more than {count(width, 'cell')}")
    if grid.separator == " " and (short := cells.to_series(width - 1).is_null()).any():
        raise _ragged(cells, lines.tolist(), short, f"fewer than {count(width, 'cell')}")
    return Table(
        title, tuple(headings[:width]), cells[:, :width], lines,
        has_header, grid.separator, dialect.decimal, tuple(notes),
    )  # fmt: skip


def _top(
    head: Sequence[Row],
    lines: list[int],
    numeric: list[bool],
    width: int,
    header: bool | None,
    wanted: Sequence[str],
) -> tuple[int, bool]:
    """The row at which the table starts, and whether that row is a header."""

    def size(row: Row) -> int:
        return sum(cell is not None for cell in row)

    def is_data(row: Row) -> bool:
        # A cell that starts like a number is a typo to report, not a name.
        cells = [c for c, n in zip(row, numeric, strict=True) if n and c and not numbers.is_gap(c)]
        named = sum(not numbers.marks(c) and not re.fullmatch(r"[-+.,\d]+\w?", c) for c in cells)
        return 2 * named < len(cells) or (not cells and size(row) >= width)

    def is_title(i: int) -> bool:
        """Export details such as "Rows, 20" are narrower than the header that follows them."""
        later = (row for row in head[i + 1 : i + 12] if not is_data(row))
        return any(size(head[i]) < size(row) and _reach(head[i]) < _reach(row) for row in later)

    names = [name for name in wanted if not name.strip().isdigit()]
    if names and header is not False:
        for i, row in enumerate(head):
            if all(matches(name, [tidy(cell or "") for cell in row]) for name in names):
                return i, True
    if not any(numeric):
        top = next((i for i, row in enumerate(head) if size(row) >= min(width, 2)), 0)
        # Names do not recur in their own column, as labels do.
        columns = zip(*head[top:], strict=True)
        recurs = any(column[0] and column[0] in column[1:] for column in columns)
        return top, not recurs if header is None else header
    first = next((i for i, row in enumerate(head) if is_data(row) and not is_title(i)), 0)
    above = [i for i in range(first) if 2 * size(head[i]) >= width and _reach(head[i]) >= width - 1]
    above = above or [i for i in range(first) if size(head[i]) > 1]
    if not above:
        return first, bool(header)
    # The fullest row; of equals, the first after a blank line, since a row of units may follow.
    top = max(above, key=lambda i: (size(head[i]), i * (lines[i] - lines[i - 1] > 1), -i))
    return top, header is not False


def _reach(row: Row) -> int:
    return max((j for j, cell in enumerate(row, 1) if cell), default=0)


def _width(cells: pl.DataFrame, headings: list[str], usual: int) -> int:
    """Columns run to the last that has a heading or is mostly filled."""
    filled = [j for j, column in enumerate(cells, 1) if 2 * column.null_count() < len(column)]
    used = [j for j, column in enumerate(cells[:, :usual], 1) if column.null_count() < len(column)]
    return max([_reach(headings), *filled, *used])


def _is_footer(cells: pl.DataFrame, i: int, numeric: list[bool]) -> bool:
    """A row of totals, or a remark where a number belongs."""
    texts = [(j, cell) for j, cell in enumerate(cells.row(i)) if cell]
    j, first = texts[0]
    if _SUMMARY.fullmatch(first):
        return bool((cells.to_series(j) == first).sum() == 1)
    remark = (
        len(texts) == 1 and numeric[j] and not numbers.marks(first) and not numbers.is_gap(first)
    )
    return remark and _reach(cells.row(0)) > 1


def _ragged(cells: pl.DataFrame, lines: list[int], faulty: pl.Series, fault: str) -> Refusal:
    row = faulty.arg_true()[0]
    content = quoted(" | ".join(filter(None, cells.row(row))))
    return Refusal(f"Line {lines[row]:,} has {fault}, unlike the rest of the table: {content}.")
