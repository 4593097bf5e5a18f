"""Files that store typed columns under names: Parquet, SPSS and Stata."""

import io
from dataclasses import replace
from pathlib import Path
from typing import Any

import polars as pl

from gauss_desktop.files import disk
from gauss_desktop.files.delimited import check_size
from gauss_desktop.files.frames import table_of
from gauss_desktop.files.table import Table
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed, quoted


def read_stored(path: Path, kind: str, encoding: str) -> Table:
    """`kind` is the format's name. The table's "lines" count its rows from 1."""
    content = disk.read_bytes(path)
    try:
        columns, notes = (
            _parquet(content) if kind == "Parquet" else _labelled(content, kind, encoding)
        )
    except (Refusal, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in polars is no Exception.
        raise Refusal(f"{quoted(path.name)} is not a {kind} file, or is damaged.") from error
    table = table_of(columns)
    if not len(table):
        raise Refusal(f"{quoted(path.name)} has no rows of data.")
    return replace(table, title=path.name, notes=tuple(notes))


def _parquet(content: bytes) -> tuple[dict[str, pl.Series], list[str]]:
    frame = pl.scan_parquet(io.BytesIO(content))
    types = frame.collect_schema()
    check_size(frame.select(pl.len()).collect().item(), len(types))
    odd = [name for name, kind in types.items() if kind.is_nested() or kind == pl.Binary]
    notes = [f"Passed over {listed(odd)}, whose cells are not single values."] if odd else []
    columns = frame.select(pl.nth([j for j, name in enumerate(types) if name not in odd])).collect()
    return {column.name: _plain(column) for column in columns}, notes


def _labelled(content: bytes, kind: str, encoding: str) -> tuple[dict[str, pl.Series], list[str]]:
    """Missing codes become gaps, and codes their labels if every code of the column has one."""
    import pyreadstat

    read: Any = pyreadstat.read_sav if kind == "SPSS" else pyreadstat.read_dta
    options = {"output_format": "dict", "encoding": encoding or None}
    _, details = read(io.BytesIO(content), metadataonly=True, **options)
    check_size(details.number_rows or 0, details.number_columns)
    values, details = read(io.BytesIO(content), **options)
    columns = {}
    partly = []
    for name, cells in values.items():
        column = _plain(pl.Series(name, cells, strict=False))
        labels = details.variable_value_labels.get(name, {})
        codes = column.drop_nulls().unique().to_list()
        names = {labels.get(code) for code in codes}
        if labels and None not in names and len(names) == len(codes):
            spelled = {code: labels[code] for code in codes}
            column = column.replace_strict(spelled, return_dtype=pl.String)
        elif names - {None}:
            partly.append(name)
        columns[name] = column
    note = f"Kept the codes of {listed(partly)}, since not each has a label of its own."
    return columns, [note] if partly else []


def _plain(column: pl.Series) -> pl.Series:
    """Whole numbers are spelled without a point, as in a text file."""
    if column.dtype == pl.Duration:
        return column.dt.total_seconds(fractional=True)
    if not column.dtype.is_float():
        return column
    column = column.fill_nan(None)
    whole = ((column == column.round()) & (column.abs() < 1e15)).all()
    return column.cast(pl.Int64) if whole else column
