"""The columns that say, in exported data, what became of each row and whether it was changed."""

import numpy as np
import polars as pl

from gauss_desktop.document import what_if
from gauss_desktop.document.schema import RowState
from gauss_desktop.document.study import Study
from gauss_desktop.words import unique_name


def mark_columns(study: Study) -> pl.DataFrame:
    """`row_status` is a `RowState` by name, and `row_origin` is "measured" or the kind of change.

    A name that the table has already gets a suffix.
    """
    dataset = study.dataset
    states = pl.Series([state.name.lower() for state in RowState])
    changes = what_if.changes(study.schema, dataset)
    kinds = np.zeros(len(dataset), np.int8)
    words = ["measured"]
    for verb, rows in changes.items():
        kinds[rows] += len(words)
        words += [verb, *(f"{word} and {verb}" for word in words[1:])]
    marks = {
        "row_status": states.gather(study.schema.row_states(dataset)),
        "row_origin": pl.Series(words).gather(kinds),
    }
    return pl.DataFrame({unique_name(name, dataset.columns): marks[name] for name in marks})
