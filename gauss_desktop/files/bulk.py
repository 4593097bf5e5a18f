"""A short cut for large, tidy files: their measurements are parsed straight to floats.

The general reader still decides what the file means, from its first and last lines. At anything
that those do not foretell, the short cut gives up, and the general reader takes the whole file.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
import polars as pl

from gauss_desktop.files.delimited import trimmed
from gauss_desktop.files.footers import SUBTOTALS
from gauss_desktop.files.numbers import has_more_values
from gauss_desktop.files.spreadsheet_text import escaped_cells
from gauss_desktop.files.table import Table
from gauss_desktop.limits import MAX_CELLS, MAX_CLASSES, MAX_MAGNITUDE
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.parallel import in_parallel
from gauss_desktop.refusal import Refusal

MIN_BYTES = 1_000_000
_ENDS = 30_000
_MIN_LINES = 10  # In the sample, however long they are.
_PIECE = 4_000_000


class _Untidy(Exception):
    """The file needs the general reader."""


class _Piece(NamedTuple):
    """A run of whole lines: where its bytes are, and its rows."""

    start: int
    size: int
    rows: slice


def read_bulk(path: Path, understand: Callable[[str], Table], verbatim: bool) -> Table | None:
    """`understand` is the general reader. The file is in UTF-8.

    With `verbatim` the table has its `csv_rows`, so the file must be as an export would write it.
    """
    try:
        if (size := path.stat().st_size) < MIN_BYTES:
            return None
        with path.open("rb") as file:
            ends = _ends(file, size)
            sample = understand(ends)
            too_large = size / len(ends) * len(sample) * len(sample.names) > 0.9 * MAX_CELLS
            if too_large or sample.separator == " " or sample.lines[-1] != ends.count("\n") + 1:
                return None
            if sample.decimal == sample.separator or (verbatim and sample.separator != ","):
                return None
            if not (measured := [j for j in range(len(sample.names)) if sample.is_measurement(j)]):
                return None
            pieces = _pieces(file, sample.lines[0])
        if pieces[-1].rows.stop * len(sample.names) > MAX_CELLS:
            return None
        return _read_rows(path, pieces, sample, measured, verbatim)
    except (_Untidy, OSError, UnicodeError, Refusal, pl.exceptions.PolarsError):
        return None


def _ends(file: BinaryIO, size: int) -> str:
    """The first and last lines, as one text."""
    opening = file.read(_ENDS)
    lacking = max(_MIN_LINES - opening.count(b"\n"), 1)
    opening += b"".join(file.readline(_PIECE) for _ in range(lacking))
    line = len(opening) // max(opening.count(b"\n"), 1)
    file.seek(max(size - max(_ENDS // 4, 3 * line), len(opening) - 1))
    return (opening + file.read().partition(b"\n")[2]).decode("utf-8-sig").rstrip()


def _pieces(file: BinaryIO, first_line: int) -> list[_Piece]:
    file.seek(0)
    for _ in range(first_line - 1):
        file.readline()
    pieces = []
    buffer = bytearray(_PIECE)
    row = 0
    while size := file.readinto(buffer):  # type: ignore[attr-defined]
        # The last line counts once, whether or not it has an end.
        rows = _occurrences(b"\n", memoryview(buffer)[: size - 1]) + 1
        if buffer[size - 1] != ord("\n"):
            size += len(file.readline())
        pieces.append(_Piece(file.tell() - size, size, slice(row, row + rows)))
        row += rows
    return pieces


def _occurrences(letter: bytes, content: bytes | memoryview) -> int:
    """Several times as fast as `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(content, np.uint8) == ord(letter)))


def _read_rows(
    path: Path, pieces: list[_Piece], sample: Table, measured: list[int], verbatim: bool
) -> Table:
    """The `measured` columns are views of one array, which is filled piece by piece."""
    names = sample.cells.columns
    floats = [names[j] for j in measured]
    schema = pl.Schema(dict.fromkeys(names, pl.String()) | dict.fromkeys(floats, pl.Float64()))
    others = [name for name in names if schema[name] == pl.String]
    values = np.empty((pieces[-1].rows.stop, len(floats)), order="F")

    def read(piece: _Piece) -> tuple[pl.DataFrame, pl.Series]:
        content = _content(path, piece, sample.decimal)
        frame = pl.read_csv(
            content, has_header=False, separator=sample.separator, quote_char=None, schema=schema,
            decimal_comma=sample.decimal == ",", missing_columns="insert",
            null_values=dict.fromkeys(floats, "NA") if b"N" in content else None,
        )[1:]  # fmt: skip
        _copy_numbers(frame[:, measured], values[piece.rows])
        return frame[others], _csv_rows(content, len(names)) if verbatim else pl.Series()

    texts, csv_rows = zip(*in_parallel(read, pieces), strict=True)
    # A column of few values may be wanted as labels, which keep their spelling.
    varied = [j for j, v in zip(measured, values.T, strict=True) if has_more_values(v, MAX_CLASSES)]
    if not varied:
        raise _Untidy
    if varied != measured:
        return _read_rows(path, pieces, sample, varied, verbatim)
    values.flags.writeable = False
    gaps = np.isnan(values.sum(0))
    columns = {
        name: pl.Series(name, column, nan_to_null=has_gaps)
        for name, column, has_gaps in zip(floats, values.T, gaps.tolist(), strict=True)
    }
    if others:
        typed = pl.concat(texts, rechunk=True).get_columns()
        tidied = in_parallel(partial(_tidied, verbatim=verbatim), typed)
        columns |= zip(others, tidied, strict=True)
    table = replace(
        sample,
        cells=pl.DataFrame([columns[name] for name in names]),
        lines=sample.lines[0] + np.arange(len(values)),
        found_decimal=sample.decimal,
        views=dict(zip(measured, values.T, strict=True)),
        csv_rows=pl.concat(csv_rows, rechunk=False) if verbatim else None,
    )
    return _without_blank_rows(table)


def _content(path: Path, piece: _Piece, mark: str) -> bytes:
    """The piece after a blank line, which hides any signature of compression from Polars."""
    with path.open("rb") as file:
        file.seek(max(piece.start - 1, 0))
        content = file.read(piece.size + 1) if piece.start else b"\n" + file.read(piece.size)
    # Polars would take 1.234 for a fraction even among decimal commas.
    if b'"' in content or (mark == "," and b"." in content):
        raise _Untidy
    if b"\r" in content and content.count(b"\r") != content.count(b"\r\n"):
        raise _Untidy
    return content


def _copy_numbers(numbers: pl.DataFrame, target: Floats) -> None:
    """Every cell must be a gap, or a number within the limit."""
    if numbers.shape != target.shape:  # The file has changed since its lines were counted.
        raise _Untidy
    target[:] = block = numbers.to_numpy()
    if not -MAX_MAGNITUDE < block.min() <= block.max() < MAX_MAGNITUDE:
        sound = np.count_nonzero(np.abs(block) < MAX_MAGNITUDE)
        if sound + sum(numbers.null_count().row(0)) < block.size:
            raise _Untidy


def _csv_rows(content: bytes, width: int) -> pl.Series:
    """The lines. Each that is not blank must have all its cells, and none of them padded."""
    schema = {"row": pl.String}
    frame = pl.read_csv(content, has_header=False, separator="\0", quote_char=None, schema=schema)
    lines = frame.to_series()[1:]
    if _occurrences(b",", content) != lines.count() * (width - 1):
        raise _Untidy
    spaced = b" " in content or b"\t" in content
    if spaced and lines.str.contains(r"(?:^|,)[ \t]|[ \t](?:,|$)").any():
        raise _Untidy
    return lines


def _tidied(typed: pl.Series, verbatim: bool) -> pl.Series:
    """A column of text, trimmed."""
    spellings = typed.unique().to_frame()  # Mostly a few labels, which need no change.
    texts = trimmed(spellings)
    if texts.to_series().is_in(SUBTOTALS).any():
        raise _Untidy
    if verbatim and not escaped_cells(texts).equals(spellings):
        raise _Untidy
    return typed if texts.equals(spellings) else trimmed(typed.to_frame()).to_series()


def _without_blank_rows(table: Table) -> Table:
    if not all(column.has_nulls() for column in table.cells):
        return table
    filled = table.cells.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    if filled.all():
        return table
    csv_rows = table.csv_rows
    if csv_rows is not None:
        if csv_rows.filter(~filled).str.contains("[^,]").any():  # A row of NA is not blank.
            raise _Untidy
        csv_rows = csv_rows.filter(filled)
    lines = table.lines[filled.to_numpy()]
    return replace(
        table, cells=table.cells.filter(filled), lines=lines, csv_rows=csv_rows, views={}
    )
