"""The whole record as a long CSV table, or as NumPy arrays."""

import io
import json
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import polars as pl

from gauss_desktop.files.formats.contents import check_count
from gauss_desktop.files.spreadsheet_text import to_csv
from gauss_desktop.models.records import Record

_HEADINGS = ["parameter", "key_1", "key_2", "key_3", "value"]
# What names each axis of an array. Any other list is numbered from 1.
_AXES = {
    "counts": ["classes"],
    "priors": ["classes"],
    "costs": ["classes", "classes"],
    "means": ["classes", "features"],
    "covariances": ["classes", "features", "features"],
    "covariance": ["features", "features"],
    "variances": ["classes", "features"],
    "w": ["features"],
    "intercepts": ["classes"],
    "weights": ["classes", "features"],
    "coefficients": ["features"],
    "standard_errors": ["terms"],
    "joint_mean": ["joint"],
    "joint_covariance": ["joint", "joint"],
    "whitening": ["features", "features"],
    "word_probabilities": ["classes", "vocabulary"],
}
_MAX_NUMBERS = 2_000_000
_TABLES = ("level_counts", "level_probabilities")


def to_long_csv(record: Record) -> bytes:
    """One value to a row, under the names of its class, features or word."""
    check_count(sum(_count(record[key]) for key in _AXES if key in record), _MAX_NUMBERS, "CSV")
    features = record["features"]
    labels = record | {"terms": ["(intercept)", *features], "joint": [*features, record["target"]]}
    record = record | {key: _by_level(record, key) for key in _TABLES if key in record}
    rows = [
        [key, *_keys(place), text]
        for key, value in record.items()
        for place, text in _leaves(value, [labels[axis] for axis in _AXES.get(key, ())])
    ]
    return to_csv(_HEADINGS, pl.DataFrame(rows, dict.fromkeys(_HEADINGS, pl.String), orient="row"))


def _count(array: Any) -> int:
    """How many numbers there are in nested lists of one shape."""
    return len(array) * _count(array[0]) if isinstance(array, list) and array else 1


def _keys(place: list[str]) -> list[str | None]:
    """Three cells. The last holds the rest of a longer path, as a product's factors have."""
    if len(place) > 3:
        return [*place[:2], "/".join(place[2:])]
    return [*place, *[None] * (3 - len(place))]


def _by_level(record: Record, key: str) -> Record:
    """Count tables by column, class and level."""
    return {
        column: {
            name: dict(zip(record["coding"][column], row, strict=True))
            for name, row in zip(record["classes"], table, strict=True)
        }
        for column, table in record[key].items()
    }


def _leaves(value: Any, axes: Sequence[Sequence[str]]) -> Iterator[tuple[list[str], str | None]]:
    if isinstance(value, list):
        names = axes[0] if axes else [str(i + 1) for i in range(len(value))]
        value = dict(zip(names, value, strict=True))
    if isinstance(value, dict):
        for name, part in value.items():
            yield from (([name, *place], text) for place, text in _leaves(part, axes[1:]))
    else:
        yield [], value if value is None or isinstance(value, str) else json.dumps(value)


def to_npz(record: Record) -> bytes:
    """Plain arrays only, so that loading needs no pickle. What is null in JSON is absent."""
    pairs = [[column, level] for column, levels in record["coding"].items() for level in levels]
    arrays: dict[str, Any] = {key: value for key, value in record.items() if value is not None}
    arrays["coding"] = np.array(pairs, str).reshape(-1, 2)
    arrays["recipe"] = np.array([json.dumps(term, ensure_ascii=False) for term in record["recipe"]])
    arrays |= {f"rows_{name}": size for name, size in arrays.pop("rows", {}).items()}
    arrays |= {key: np.array(record[key], str) for key in ("features", "left_out", "notes")}
    for key in _TABLES:  # Their columns are the rows of `coding`.
        if tables := arrays.pop(key, None):
            classes = len(record["classes"])
            blank = {
                c: np.full((classes, len(levels)), np.nan) for c, levels in record["coding"].items()
            }
            arrays[key] = np.hstack(list((blank | tables).values()))
    if unmet := arrays.pop("unmet_levels", None):
        arrays["unmet_levels"] = np.array([[c, level] for c in unmet for level in unmet[c]], str)
    file = io.BytesIO()
    np.savez_compressed(file, **arrays)
    return file.getvalue()
