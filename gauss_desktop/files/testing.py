"""A separate table of test rows."""

from dataclasses import replace

import numpy as np

from gauss_desktop.document.points import Points
from gauss_desktop.document.study import Study
from gauss_desktop.files.columns import complete_rows, feature_values
from gauss_desktop.files.corpus import texts_of
from gauss_desktop.files.table import Table
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, quoted


def with_test(study: Study, table: Table) -> tuple[Study, list[str]]:
    """The study with the table as its test rows, and notes for the user."""
    schema = study.schema
    notes = list(table.notes)
    library = study.library
    target = table.find(schema.target, by_position=False)
    if library:
        values = np.zeros((len(table), 0))
        origins = len(library.texts) + np.arange(len(table))
        library = library.extended(
            texts_of(table, table.find(schema.features[0], by_position=False))
        )
    else:
        values = feature_values(table, schema.columns, schema.coding)
        origins = np.arange(len(table))
    labels = (
        np.zeros(len(table), int) if schema.regression else table.codes(target, schema.class_names)
    )
    if (labels == -2).any():
        row = int((labels == -2).argmax())
        raise Refusal(
            f"Line {table.lines[row]:,} of {quoted(table.title)} has the class "
            f"{quoted(table.text(target)[row])}, which the training rows lack."
        )
    rows = complete_rows(table, {target: labels < 0}, notes)
    if (gaps := np.isnan(values[rows]).any(1)).all():
        raise Refusal(f"No row of {quoted(table.title)} is complete.")
    if gaps.any():
        notes.append(
            f"Skipped {count(int(gaps.sum()), 'test row')} with a gap or an unknown level, "
            f"the first on line {table.lines[rows[gaps.argmax()]]:,}."
        )
    test = Points.of(values, labels, len(schema.classes), origins).take(rows[~gaps])
    return replace(study, test=test, library=library), notes
