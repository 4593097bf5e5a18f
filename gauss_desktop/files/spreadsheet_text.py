"""The one rule for text that goes to a spreadsheet: in CSV files, scorers and the clipboard."""

from __future__ import annotations

import io
import re
from typing import TYPE_CHECKING

from gauss_desktop.progress import steps

if TYPE_CHECKING:
    import polars as pl

# Python and Polars read these alike: only Python counts \x1c to \x1f in \s.
# A signed number, or a sign alone, is no formula.
FORMULA = r"^[\s\x1c-\x1f]*[-+=@]|^[\t\r]"
NUMBER = r"^[-+](?:[0-9.,]*[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)? ?%?)?$"
_CELLS_AT_ONCE = 1_000_000  # Cancel cannot stop a call into Polars.


def escaped(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if re.search(FORMULA, text) and not re.fullmatch(NUMBER, text) else text


def escaped_cells(cells: pl.DataFrame) -> pl.DataFrame:
    """As `escaped`, for every cell of text."""
    import polars as pl

    text = pl.col(pl.String)
    risky = text.str.contains(FORMULA) & ~text.str.contains(NUMBER)
    return cells.with_columns(pl.when(risky).then(text.str.replace("^", "'")).otherwise(text))


def to_csv(headings: list[str], rows: pl.DataFrame, starts: pl.Series | None = None) -> bytes:
    """UTF-8 CSV in which every heading and text cell is escaped.

    `starts` are the first cells of each row, which are already written so.
    """
    import polars as pl

    content = io.BytesIO()
    content.write(_quoted_line(headings))
    rows = escaped_cells(rows)
    if starts is None:
        step = max(_CELLS_AT_ONCE // max(rows.width, 1), 1)
        for start in steps(range(0, len(rows), step)):
            rows.slice(start, step).write_csv(content, include_header=False)
    else:
        text = pl.col(pl.String)
        enclosed = text.str.replace_all('"', '""').str.replace(r"(?s)^(.*)$", '"${1}"')
        quoted = pl.when(text.str.contains('^$|[,"\r\n]')).then(enclosed).otherwise(text)
        whole = rows.with_columns(quoted).insert_column(0, starts.alias(""))
        whole.write_csv(content, include_header=False, quote_style="never")
    return content.getvalue()


def _quoted_line(cells: list[str]) -> bytes:
    import polars as pl

    line = pl.DataFrame([[escaped(cell) or None for cell in cells]], orient="row")
    return line.write_csv(include_header=False).encode()
