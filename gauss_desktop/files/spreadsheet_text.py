"""The one rule for text that goes to a spreadsheet: in CSV files, scorers and the clipboard."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from gauss_desktop.progress import steps

if TYPE_CHECKING:
    import polars as pl

# Python and Polars read these alike: only Python counts \x1c to \x1f in \s.
# A signed number, or a sign alone, is no formula.
FORMULA = r"^[\s\x1c-\x1f]*[-+=@]|^[\t\r]"
NUMBER = r"^[-+](?:[0-9.,]*[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)? ?%?)?$"
_CELLS_AT_ONCE = 1_000_000  # Cancel cannot stop a call into Polars.
_PART_CELLS = 500_000


def escaped(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if re.search(FORMULA, text) and not re.fullmatch(NUMBER, text) else text


def escaped_cells(cells: pl.DataFrame) -> pl.DataFrame:
    """As `escaped`, for every cell of text."""
    import polars as pl

    text = pl.col(pl.String)
    risky = text.str.contains(FORMULA) & ~text.str.contains(NUMBER)
    return cells.with_columns(pl.when(risky).then(text.str.replace("^", "'")).otherwise(text))


def to_csv(headings: list[str], rows: pl.DataFrame) -> bytes:
    """UTF-8 CSV in which every heading and text cell is escaped."""
    return b"".join(csv_parts(headings, rows))


def csv_parts(
    headings: list[str], rows: pl.DataFrame, starts: pl.Series | None = None
) -> Iterator[bytes]:
    """As `to_csv`, a few rows at a time. `starts` are each row's first cells, already written."""
    import polars as pl

    yield _quoted_line(headings)
    rows = escaped_cells(rows)
    if starts is not None:
        text = pl.col(pl.String)
        enclosed = text.str.replace_all('"', '""').str.replace(r"(?s)^(.*)$", '"${1}"')
        quoted = pl.when(text.str.contains('^$|[,"\r\n]')).then(enclosed).otherwise(text)
        rows = rows.with_columns(quoted).insert_column(0, starts.alias(""))
    step = max(_PART_CELLS // len(headings), min(1000, _CELLS_AT_ONCE // len(headings)), 1)
    for start in steps(range(0, len(rows), step)):
        part = rows.slice(start, step)
        file = io.BytesIO()
        part.write_csv(file, include_header=False, quote_style=None if starts is None else "never")
        yield file.getvalue()


def _quoted_line(cells: list[str]) -> bytes:
    import polars as pl

    line = pl.DataFrame([[escaped(cell) or None for cell in cells]], orient="row")
    return line.write_csv(include_header=False).encode()
