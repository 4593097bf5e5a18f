"""Read a sheet of a workbook into the same grid of text cells that a CSV file gives."""

import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import polars as pl
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from gauss_desktop.data.spelling import is_among
from gauss_desktop.files import disk, numbers
from gauss_desktop.files.delimited import Grid, check_size, trimmed
from gauss_desktop.limits import MAX_CELLS
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed, matches, quoted, tidy

_LARGE_BYTES = 100_000_000


def read_sheet(path: Path, name: str, decimal: str, wanted: Sequence[str]) -> Grid:
    """The sheet called `name`, or else the first to have the `wanted` columns, or any rows."""
    content = io.BytesIO(disk.read_bytes(path))
    with _reading(path):
        _check_extent(content)
        book = CalamineWorkbook.from_filelike(content)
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
    # Numbers are spelled with the mark of those stored as text, so that one mark reads both.
    texts = {cell.strip() for row in rows for cell in row if isinstance(cell, str)}
    decimal = decimal or numbers.decimal_mark(texts)
    columns = {
        str(j): pl.Series([_spelled(cell, decimal or ".") for cell in column], dtype=pl.String)
        for j, column in enumerate(zip(*rows, strict=True))
    }
    cells = trimmed(pl.DataFrame(columns))
    lines = np.arange(len(rows)) + sheet.start[0] + 1
    # A remark beside the table does not widen it.
    width = sum(2 * c.null_count() < len(c) for c in cells.tail(max(len(cells) // 2, 2)))
    return Grid(cells, lines, max(width, 1), decimal=decimal, sheet=sheet.name, sheets=tuple(names))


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


def _check_extent(content: io.BytesIO) -> None:
    """Calamine counts cells only after parsing them, so ask a large xlsx sheet for its size.

    Small sheets are not asked, since mere formatting can stretch the declared range.
    """
    if zipfile.is_zipfile(content):
        with zipfile.ZipFile(content) as archive:
            for part in (p for p in archive.infolist() if p.file_size > _LARGE_BYTES):
                with archive.open(part) as file:
                    found = re.search(rb'dimension ref="\w+:([A-Z]{1,3})(\d+)"', file.read(4096))
                if found:
                    columns = sum((c - 64) * 26**i for i, c in enumerate(reversed(found[1])))
                    check_size(int(found[2]) - 1, columns)
    content.seek(0)


def _find(name: str, names: list[str], path: Path) -> str:
    positions = [str(i + 1) for i in range(len(names))]
    if found := matches(name, [tidy(other) for other in names]) or matches(name, positions):
        return names[found[0]]
    raise Refusal(
        f"{quoted(path.name)} has no sheet {quoted(name)}. Its sheets are {listed(names, 20)}."
    )


def _load(book: CalamineWorkbook, name: str) -> CalamineSheet:
    return book.get_sheet_by_name(name, load_merged_cells=False)


def _likely(book: CalamineWorkbook, names: list[str], wanted: Sequence[str]) -> CalamineSheet:
    fallback = None
    for sheet in (_load(book, name) for name in names):
        if sheet.height > 1:
            head = [tidy(_spelled(cell, ".")) for row in sheet.to_python(nrows=60) for cell in row]
            named = all(is_among(name, head) for name in wanted if not name.strip().isdigit())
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
