"""Further tables for a study that exists: rows to test on, or to fit in place of its own."""

from dataclasses import replace

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Numeric
from gauss_desktop.document import classes, selecting
from gauss_desktop.document.study import Class, Study
from gauss_desktop.document.view import TEST_FILE
from gauss_desktop.files import corpus
from gauss_desktop.files.columns import columns_for
from gauss_desktop.files.importing import complete_rows, make_study
from gauss_desktop.files.subjects import with_subjects
from gauss_desktop.files.table import UNKNOWN, Table
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, listed, quoted


def read_test_rows(study: Study, table: Table) -> tuple[Dataset, list[str]]:
    """The table as test rows for the study, and notes for the user."""
    schema = study.schema
    table = table.with_missing(schema.missing)
    notes = list(table.notes)
    j = table.find(schema.target, by_position=False)
    dataset = columns_for(table, schema.recipe.needed_terms)
    labels = np.zeros(len(table), np.int16)
    if schema.regression:
        dataset = dataset.with_columns(NumberColumn(schema.target, table.numbers(j)))
    else:
        labels = table.codes(j, schema.class_names)
    if (labels == UNKNOWN).any():
        row = int((labels == UNKNOWN).argmax())
        raise Refusal(
            f"Line {table.lines[row]:,} of {quoted(table.title)} has the class "
            f"{quoted(table.text(j)[row])}, which the training rows lack."
        )
    known = CategoryColumn(schema.class_column, labels, tuple(schema.class_names))
    dataset = dataset.with_columns(known)
    rows = complete_rows(table, [known], notes)
    gaps = schema.incomplete(dataset)[rows]
    if gaps.all():
        raise Refusal(f"No row of {quoted(table.title)} is complete.")
    if gaps.any():
        notes.append(
            f"Skipped {count(int(gaps.sum()), 'test row')} with a gap or an unknown level, "
            f"the first on line {table.lines[rows[gaps.argmax()]]:,}."
        )
    return dataset, notes


def study_on(study: Study, table: Table) -> Study:
    """The study's columns, class order and settings, on the rows of another table.

    Any selection is made again on those rows.
    """
    if selection := study.schema.selection:
        return selecting.with_best(study_on(selecting.with_all(study), table), selection.keep)
    schema = study.schema
    target = table.find(schema.target, by_position=False)
    features = [table.find(column, by_position=False) for column in schema.recipe.columns]
    for term, j in zip(schema.recipe.raw_terms, features, strict=True):
        if isinstance(term, Numeric) and table.kinds[j] == "text":
            table.numbers(j)  # Refuses the text by its line, where a fit would dummy-code it.
    if study.kind == "text":
        new = corpus.from_table(table, target, features, keep_unused=False)
    else:
        new = make_study(
            table,
            target,
            schema.recipe.terms,
            schema.regression,
            keep_unused=False,
            target_transform=schema.target_transform,
        )
    if schema.subjects:
        new = with_subjects(new, table, table.find(schema.subjects, by_position=False))
    settings = replace(study.settings, manual=None, truth=None)
    folds = new.view.folds if study.view.folds == TEST_FILE else study.view.folds
    new = replace(new, view=replace(new.view, folds=folds, seed=study.view.seed))
    if schema.regression:
        return replace(new, settings=replace(settings, priors=None, costs=None))
    names = [name for name in schema.class_names if name in new.schema.class_names]
    added = [name for name in new.schema.class_names if name not in names]
    if added and (settings.priors or settings.costs):
        raise Refusal(f"The project’s priors and costs do not cover the class {listed(added)}.")
    source = np.array([*map(schema.class_names.index, names), *[-1] * len(added)])
    ordered = tuple(Class(name, style) for style, name in enumerate([*names, *added]))
    new = new.with_data(replace(new.schema, classes=ordered), new.dataset)
    settings = classes.carried_settings(settings, source, len(schema.classes))
    return replace(new, settings=settings)
