"""A short cut for large, tidy files: their measurements are parsed straight to floats.

The general reader still decides what the file means, from its first and last lines. At anything
that those do not foretell, the short cut gives up, and the general reader takes the whole file.
"""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

import numpy as np
import polars as pl

from gauss_desktop.files.delimited import trimmed
from gauss_desktop.files.footers import SUBTOTALS
from gauss_desktop.files.table import Table
from gauss_desktop.limits import MAX_CELLS, MAX_MAGNITUDE
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal

MIN_BYTES = 4_000_000
_ENDS = 150_000
_PIECE = 8_000_000


def read_bulk(path: Path, understand: Callable[[str], Table]) -> Table | None:
    """`understand` is the general reader. The file is in UTF-8."""
    try:
        if (size := path.stat().st_size) < MIN_BYTES:
            return None
        with path.open("rb") as file:
            opening = file.read(_ENDS) + file.readline(_ENDS)
            file.seek(size - _ENDS // 10)
            ends = (opening + file.read().partition(b"\n")[2]).decode("utf-8-sig").rstrip()
            sample = understand(ends)
            too_large = size / len(ends) * len(sample) * len(sample.names) > 0.9 * MAX_CELLS
            if too_large or sample.separator == " " or sample.lines[-1] != ends.count("\n") + 1:
                return None
            file.seek(0)
            for _ in range(sample.lines[0] - 1):
                file.readline()
            return _read_rows(file, size, sample)
    except (OSError, UnicodeError, Refusal, pl.exceptions.PolarsError):
        return None


def _read_rows(file: BinaryIO, size: int, sample: Table) -> Table | None:
    mark = sample.decimal
    measured = {column.name for j, column in enumerate(sample.cells) if sample.is_measurement(j)}
    if not measured or mark == sample.separator:
        return None
    schema = {name: pl.Float64 if name in measured else pl.String for name in sample.cells.columns}
    frames = []
    gaps = dict.fromkeys(measured, "NA")
    for _ in steps(range(size // _PIECE + 1)):
        piece = b"".join([b"\n", file.read(_PIECE), file.readline()])
        # Polars would take 1.234 for a fraction even among decimal commas.
        if (
            b'"' in piece
            or (mark == "," and b"." in piece)
            or (b"\r" in piece and piece.count(b"\r") != piece.count(b"\r\n"))
        ):
            return None
        frame = pl.read_csv(
            piece, has_header=False, separator=sample.separator, quote_char=None, schema=schema,
            decimal_comma=mark == ",", missing_columns="insert",
            null_values=gaps,
        )  # fmt: skip
        frames.append(frame[1:])
    cells = pl.concat(frames, rechunk=False)
    if texts := [name for name in schema if name not in measured]:
        cells = cells.with_columns(trimmed(cells[texts]))
    odd = pl.any_horizontal(
        pl.col(pl.String).is_in(SUBTOTALS), pl.col(pl.Float64).abs() >= MAX_MAGNITUDE
    )
    if cells.select(odd.any()).item() or len(cells) * cells.width > MAX_CELLS:
        return None
    filled = cells.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    lines = sample.lines[0] + np.flatnonzero(filled.to_numpy())
    cells = cells if filled.all() else cells.filter(filled)
    return replace(sample, cells=cells, lines=lines, found_decimal=mark)
