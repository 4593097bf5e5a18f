"""Read a sheet of a workbook into the same grid of text cells that a CSV file gives."""

import io
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)
from xlsxwriter.utility import xl_col_to_name

from gauss_desktop.data.spelling import are_among
from gauss_desktop.files import disk, numbers
from gauss_desktop.files.delimited import Grid, check_size, trimmed
from gauss_desktop.files.xlsx_parts import Places, Xlsx
from gauss_desktop.limits import MAX_CELLS
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, listed, matches, quoted, tidy


def read_sheet(path: Path, name: str, decimal: str, wanted: Sequence[str]) -> Grid:
    """The sheet called `name`, or else the first to have the `wanted` columns, or any rows."""
    content = disk.read_bytes(path)
    with _reading(path):
        xlsx = Xlsx(content) if _is_xlsx(content) else None
        book = CalamineWorkbook.from_filelike(io.BytesIO(xlsx.content if xlsx else content))
        listing = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        names = [s.name for s in listing]
        if name:
            sheet = _load(book, _find(name, names, path))
        else:
            visible = [s.name for s in listing if s.visible == SheetVisibleEnum.Visible]
            sheet = _likely(book, visible or names, wanted)
        if sheet.start is None:
            raise Refusal(f"The sheet {quoted(sheet.name)} is empty.")
        check_size(sheet.height - 1, sheet.width)
        rows = sheet.to_python(preserve_errors=True)
        top, left = sheet.start
        places = Places(np.arange(sheet.height) + top, np.arange(sheet.width) + left)
        if xlsx and (moved := xlsx.places.get(sheet.name)):
            places = Places(moved.rows[places.rows], moved.columns[places.columns])
        notes = _fill_merged(sheet, rows, places)
        if xlsx:
            notes += _hidden_notes(xlsx.hidden(sheet.name), places)
    # Numbers are spelled with the mark of those stored as text, so that one mark reads both.
    texts = {cell.strip() for row in rows for cell in row if isinstance(cell, str)}
    decimal = decimal or numbers.decimal_mark(texts)
    columns = {
        str(j): pl.Series([_spelled(row[j], decimal or ".") for row in rows], dtype=pl.String)
        for j in steps(range(sheet.width))
    }
    cells = trimmed(pl.DataFrame(columns))
    # A remark beside the table does not widen it.
    width = sum(2 * c.null_count() < len(c) for c in cells.tail(max(len(cells) // 2, 2)))
    return Grid(
        cells,
        places.rows + 1,
        max(width, 1),
        decimal=decimal,
        sheet=sheet.name,
        sheets=tuple(names),
        notes=tuple(notes),
    )


def _is_xlsx(content: bytes) -> bool:
    file = io.BytesIO(content)
    return zipfile.is_zipfile(file) and "xl/workbook.xml" in zipfile.ZipFile(file).namelist()


def _fill_merged(sheet: CalamineSheet, rows: list[list[Any]], places: Places) -> list[str]:
    """Give a merged cell's value to each of its rows. One that spans columns is a title."""
    ranges = []
    with suppress(MergedCellsNotSupported):  # By calamine, in an ods file.
        ranges = sheet.merged_cell_ranges
    lines = []
    for (top, left), (bottom, right) in ranges:
        first, last = np.searchsorted(places.rows, (top, bottom + 1))
        j = np.searchsorted(places.columns, left)
        if left == right and last - first > 1 and left in places.columns[j : j + 1]:
            lines.append(top + 1)
            for row in rows[first + 1 : last]:
                row[j] = rows[first][j]
    if not lines:
        return []
    merged = count(len(lines), "merged cell")
    return [f"Each row of {merged} has that cell’s value, from line {min(lines):,}."]


def _hidden_notes(hidden: Places, places: Places) -> list[str]:
    notes = []
    if len(rows := np.intersect1d(hidden.rows, places.rows)):
        notes.append(f"Read {count(len(rows), 'hidden row')} too, from line {rows[0] + 1:,}.")
    if len(columns := np.intersect1d(hidden.columns, places.columns)):
        letters = listed([xl_col_to_name(j) for j in columns.tolist()])
        notes.append(f"Read {count(len(columns), 'hidden column')} too: {letters}.")
    return notes


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except (Refusal, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in calamine is no Exception, and has no public class.
        limit = f"over the limit of {MAX_CELLS // 10**6} million cells"
        # For an ods file, calamine does not say which of these it was.
        causes = f"not a workbook, or is damaged, protected by a password or {limit}"
        cause = limit if "Cell limit" in str(error) else causes
        raise Refusal(f"{quoted(path.name)} is {cause}.") from error


def _find(name: str, names: list[str], path: Path) -> str:
    positions = [str(i + 1) for i in range(len(names))]
    if found := matches(name, [tidy(other) for other in names]) or matches(name, positions):
        return names[found[0]]
    raise Refusal(
        f"{quoted(path.name)} has no sheet {quoted(name)}. Its sheets are {listed(names, 20)}."
    )


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    with suppress(MergedCellsNotSupported):
        return book.get_sheet_by_name(name, load_merged_cells=True)
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _likely(book: CalamineWorkbook, names: list[str], wanted: Sequence[str]) -> CalamineSheet:
    fallback = None
    for sheet in (_load(book, name) for name in names):
        if sheet.height > 1:
            head = [tidy(_spelled(cell, ".")) for row in sheet.to_python(nrows=60) for cell in row]
            named = are_among([name for name in wanted if not name.strip().isdigit()], head)
            if named and sheet.width > 1:
                return sheet
            fallback = sheet if named or fallback is None else fallback
    return fallback or _load(book, names[0])


def _spelled(cell: object, mark: str) -> str:
    if isinstance(cell, float):  # repr keeps every bit.
        return repr(cell).removesuffix(".0").replace(".", mark)
    if isinstance(cell, bool):
        return str(cell).upper()
    return cell.value if isinstance(cell, CellError) else str(cell)
