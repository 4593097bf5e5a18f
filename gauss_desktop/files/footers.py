"""Tell the totals and notes under a table from its last rows of data."""

import re
from collections.abc import Sequence

import numpy as np
import polars as pl

from gauss_desktop.files import numbers
from gauss_desktop.numerics.arrays import Floats, Ints

SUBTOTALS = ["Total", "TOTAL", "total", "Subtotal", "SUBTOTAL", "subtotal"]
_SUMMARY = re.compile(r"((grand |sub)?totals?|sum|mean|average|median|sd|std):?", re.IGNORECASE)
_NOTE = re.compile(r"(sources?|notes?)\s*:", re.IGNORECASE)
_MAX_ROWS = 30


def data_length(cells: pl.DataFrame, lines: Ints, numeric: Sequence[bool]) -> int:
    """How many of these rows come before the footer. `numeric` says which columns hold numbers."""
    candidates = range(len(cells) - 1, max(len(cells) - _MAX_ROWS, 0), -1)
    end = len(cells)
    for i in candidates:
        figures = _figures(cells, i, numeric)
        if figures and not _summary_label(cells, i):
            break
        end = i
    # Rows from `end` may be a footer. It starts at the first that gives itself away.
    for i in range(end, len(cells)):
        after_blank = lines[i] - lines[i - 1] > 1 and any(numeric) and _has_words(cells, i, numeric)
        if after_blank or _is_remark(cells, i, numeric) or _summarises(cells, i, numeric):
            return i
    return len(cells)


def subtotal_rows(cells: pl.DataFrame, numeric: Sequence[bool]) -> pl.Series:
    """Whether each row is labelled as a total."""
    labels = pl.nth([j for j, is_numeric in enumerate(numeric) if not is_numeric])
    named = pl.any_horizontal(labels.is_in(SUBTOTALS), False).fill_null(False)
    return cells.with_columns(total=named)["total"]


def _figures(cells: pl.DataFrame, i: int, numeric: Sequence[bool]) -> dict[int, str]:
    """A row's numbers, and its typos of numbers, by column."""
    row = enumerate(cells.row(i))
    return {j: cell for j, cell in row if numeric[j] and cell and numbers.is_like_number(cell)}


def _has_words(cells: pl.DataFrame, i: int, numeric: Sequence[bool]) -> bool:
    """Whether a row has words where numbers belong, or is one cell alone."""
    row = cells.row(i)
    filled = [j for j, cell in enumerate(row) if not numbers.is_gap(cell)]
    return any(numeric[j] for j in filled) or len(filled) == 1


def _summary_label(cells: pl.DataFrame, i: int) -> str:
    """Total, Mean or the like in lower case, unless earlier rows have that value too."""
    for j, cell in enumerate(cells.row(i)):
        if cell and _SUMMARY.fullmatch(cell) and (cells.to_series(j) == cell).sum() == 1:
            return str(cell).lower().rstrip(":")
    return ""


def _is_remark(cells: pl.DataFrame, i: int, numeric: Sequence[bool]) -> bool:
    texts = [(j, cell) for j, cell in enumerate(cells.row(i)) if cell]
    j, first = texts[0]
    if not any(numeric) or len(numeric) == 1 or numbers.is_gap(first):
        return False
    if _NOTE.match(first):
        return True
    alone = len(texts) == 1 and sum(c.null_count() < len(c) for c in cells.head(60)) > 1
    return (
        numeric[j]
        and not numbers.is_like_number(first)
        and (alone or bool(_summary_label(cells, i)))
    )


def _summarises(cells: pl.DataFrame, i: int, numeric: Sequence[bool]) -> bool:
    """Whether a row is labelled as a summary, and its numbers are that summary of those above."""
    label = _summary_label(cells, i)
    figures = _figures(cells, i, numeric)
    if not label or not figures:
        return bool(label) and any(numeric)
    above = cells[:i].filter(~subtotal_rows(cells[:i], numeric))
    agree = [_agrees(label, above.to_series(j), cell) for j, cell in figures.items()]
    # A row of totals may average a column of rates, and a sum is rarely right by chance.
    return any(agree) if "total" in label or label == "sum" else 2 * sum(agree) > len(agree)


def _agrees(label: str, column: pl.Series, cell: str) -> bool:
    """To within the last digit that the cell shows, under either decimal mark."""
    for mark in numbers.marks(cell):
        values = numbers.parse(column, mark).drop_nulls().drop_nans().to_numpy()
        stated = numbers.parse(pl.Series([cell]), mark)[0]
        if stated is None or len(values) < 2:
            continue
        decimals = len(re.sub(r"\D", "", cell.partition(mark)[2])) + 2 * cell.count("%")
        tolerance = max(0.5001 * 10.0**-decimals, 1e-9 * abs(stated))
        if any(abs(found - stated) <= tolerance for found in _statistics(label, values)):
            return True
    return False


@np.errstate(all="ignore")
def _statistics(label: str, values: Floats) -> list[float]:
    if label in ("sd", "std"):
        return [values.std(ddof=1), values.std()]
    if label == "median":
        return [float(np.median(values))]
    if label in ("mean", "average"):
        return [values.mean()]
    return [values.sum()]
