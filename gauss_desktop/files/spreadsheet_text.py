"""The one rule for text that goes to a spreadsheet: in CSV files, scorers and the clipboard."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

# Python and Polars read these alike: only Python counts \x1c to \x1f in \s.
# A signed number, or a sign alone, is no formula.
FORMULA = r"^[\s\x1c-\x1f]*[-+=@]|^[\t\r]"
NUMBER = r"^[-+](?:[0-9.,]*[0-9][0-9.,]*(?:[eE][-+]?[0-9]+)? ?%?)?$"


def escaped(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if re.search(FORMULA, text) and not re.fullmatch(NUMBER, text) else text


def to_csv(headings: list[str], rows: pl.DataFrame) -> bytes:
    """UTF-8 CSV in which every heading and text cell is escaped."""
    import polars as pl

    text = pl.col(pl.String)
    risky = text.str.contains(FORMULA) & ~text.str.contains(NUMBER)
    safe = pl.when(risky).then(text.str.replace("^", "'")).otherwise(text)
    header = pl.DataFrame([[heading or None for heading in headings]], orient="row")
    parts = (frame.with_columns(safe).write_csv(include_header=False) for frame in (header, rows))
    return "".join(parts).encode()
