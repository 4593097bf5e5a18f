"""A table as a workbook of one sheet, in which text stays text and dates are dates."""

import io
import math
from datetime import datetime, time
from typing import Any

import polars as pl
from xlsxwriter import Workbook

from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal

# Excel's own limits.
_MAX_ROWS = 1_048_575  # Under the headings.
_MAX_COLUMNS = 16_384
_MAX_CHARACTERS = 32_767
_FIRST_DATE = datetime(1900, 3, 1)  # It counts a 29 February 1900, and nothing before that year.
_BATCH = 1000


def to_xlsx(headings: list[str], rows: pl.DataFrame) -> bytes:
    _check_size(headings, rows)
    file = io.BytesIO()
    with Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        sheet = book.add_worksheet("Data")
        bold = book.add_format({"bold": True, "bottom": 1})
        day = book.add_format({"num_format": "yyyy-mm-dd"})
        moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        text = book.add_format({"num_format": "@"})  # Or editing the cell would make 007 a 7.
        sheet.freeze_panes(1, 0)
        for j, heading in enumerate(headings):
            least = 19 if rows.dtypes[j] == pl.Datetime else 12
            sheet.set_column(j, j, min(max(len(heading) + 3, least), 40))
            write_text(sheet, 0, j, heading, bold)
        for start in steps(range(0, len(rows), _BATCH)):
            for i, row in enumerate(rows.slice(start, _BATCH).rows(), start + 1):
                for j, cell in enumerate(row):
                    if isinstance(cell, datetime) and cell >= _FIRST_DATE:
                        sheet.write_datetime(i, j, cell, day if cell.time() == time() else moment)
                    elif isinstance(cell, int | float) and math.isfinite(cell):
                        sheet.write_number(i, j, cell)
                    elif isinstance(cell, datetime):
                        write_text(sheet, i, j, str(cell).removesuffix(" 00:00:00"), text)
                    elif cell:
                        write_text(sheet, i, j, str(cell), text)
    return file.getvalue()


def write_text(sheet: Any, row: int, column: int, text: str, style: object) -> None:
    """Write a cell that is never a formula, a link or a number."""
    if text.startswith("<r>"):  # XlsxWriter would pass such a string on as its own XML.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text, style)


def _check_size(headings: list[str], rows: pl.DataFrame) -> None:
    texts = [pl.Series(headings), *rows.select(pl.col(pl.String))]
    longest = max(pl.select(pl.lit(t).str.len_chars().max()).item() or 0 for t in texts)
    for size, limit, what in (
        (len(rows), _MAX_ROWS, "rows under the headings"),
        (len(headings), _MAX_COLUMNS, "columns"),
        (longest, _MAX_CHARACTERS, "characters in a cell"),
    ):
        if size > limit:
            raise Refusal(
                f"Excel holds {limit:,} {what}, and this table has {size:,}. Save it as CSV."
            )
