"""Further tables for a study that exists: rows to test on, or to fit in place of its own."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, Column, Conventions, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.document import selecting
from gauss_desktop.document.drawn import with_notes
from gauss_desktop.document.notes import SKIPPED
from gauss_desktop.document.renewal import Renewal, renewed
from gauss_desktop.document.study import Study
from gauss_desktop.document.view import TEST_FILE, View
from gauss_desktop.files import remarks
from gauss_desktop.files.columns import columns_for, unused_column
from gauss_desktop.files.importing import complete_rows
from gauss_desktop.files.rereading import dataset_like
from gauss_desktop.files.table import UNKNOWN, Table
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, listed, quoted


def read_test_rows(study: Study, table: Table) -> tuple[Dataset, list[str]]:
    """The table as test rows for the study, and notes for the user."""
    schema = study.schema
    table = table.with_missing(schema.conventions.missing)
    notes = list(table.notes)
    j = table.find(schema.target, by_position=False)
    dataset = columns_for(table, schema.recipe.needed_terms, schema.conventions)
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
            f"{SKIPPED} {count(int(gaps.sum()), 'test row')} with a gap or an unknown level, "
            f"the first on line {table.lines[rows[gaps.argmax()]]:,}."
        )
    return dataset.with_columns(*_spare_columns(study, table, dataset)), notes


def _spare_columns(study: Study, table: Table, needed: Dataset) -> Iterator[Column]:
    """The table's columns that the study has too, so that they can be ticked later."""
    wanted = study.dataset.columns.keys() - needed.columns.keys() - {*study.schema.recipe.columns}
    return (unused_column(table, j) for j, name in enumerate(table.names) if name in wanted)


def renewed_from(study: Study, table: Table, keep_unused: bool = True) -> Renewal:
    """The study on the rows of a table, with the table's title and the notes on reading it."""
    retyped: list[str] = []
    dataset = dataset_like(study, table, retyped, keep_unused)
    new, differences, losses = renewed(study, dataset)
    schema = new.schema
    notes = list(table.notes)
    needed = {schema.target, *schema.candidates.columns}
    complete_rows(table, [c for name, c in dataset.columns.items() if name in needed], notes)
    for name, column in dataset.columns.items():
        if name in needed and isinstance(column, CategoryColumn):
            notes += remarks.on_column(table, table.find(name, by_position=False), column)
    if fault := schema.domain_fault(new.dataset.as_measured()):
        place = f"on line {table.lines[fault.ids[0]]:,}"
        losses.append(f"{fault.reason(place)} Such rows are not fitted.")
    if new.points.messages:
        new.points.word_counts()  # Now, while the user is shown progress.
    conventions = Conventions.of(dataset.columns.values(), table.missing)
    schema = replace(schema, title=table.title, notes=tuple(notes), conventions=conventions)
    return Renewal(replace(new, schema=schema), differences, [*retyped, *losses])


def study_on(study: Study, table: Table) -> Study:
    """As Reload, for a fit that is made once: it refuses what would make it another model.

    Exclusions are kept, and what-if changes, test rows and a model set by hand are not.
    Any selection is made again on these rows.
    """
    if selection := study.schema.selection:
        return selecting.with_best(study_on(selecting.with_all(study), table), selection.keep)
    schema = study.schema
    for name in filter(None, [*schema.recipe.columns, schema.subjects]):
        table.find(name, by_position=False)
    settings = replace(study.settings, manual=None, truth=None)
    folds = View().folds if study.view.folds == TEST_FILE else study.view.folds
    view = replace(study.view, folds=folds, pinned_boundary=None, own_line=())
    plain = replace(study.as_measured().with_test(None), settings=settings, view=view)
    excludes = bool(plain.dataset.excluded.any())  # Only then must rows be told apart.
    new, _, losses = renewed_from(plain, table, keep_unused=excludes)
    if fault := new.schema.domain_fault(new.dataset):
        raise Refusal(fault.reason(f"on line {table.lines[fault.ids[0]]:,}"))
    added = [name for name in new.schema.class_names if name not in schema.class_names]
    if added and (settings.priors or settings.costs):
        raise Refusal(f"The project’s priors and costs do not cover the class {listed(added)}.")
    if excluded := int(new.dataset.excluded.sum()):
        losses.insert(0, f"Excluded {count(excluded, 'row')}, as the project does.")
    return with_notes(new, *new.schema.notes, *losses)
