"""A table's column as the one whose groups stay together in the folds."""

from dataclasses import replace

from gauss_desktop.document.notes import NOT_USED
from gauss_desktop.document.study import Study
from gauss_desktop.files import columns
from gauss_desktop.files.table import Table
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, listed, quoted


def with_subjects(study: Study, table: Table, j: int) -> Study:
    """The study that has just been made of this table, with its folds grouped by column j."""
    name = table.names[j]
    if name == study.schema.target:
        raise Refusal(f"{quoted(name)} cannot be both the target and the groups.")
    dataset = study.dataset
    if name not in dataset.columns:
        dataset = dataset.with_columns(columns.unused_column(table, j))
    # The column is used after all, so no note may list it among the unused.
    notes = [n for n in study.schema.notes if not n.startswith(NOT_USED)]
    schema = replace(study.schema, subjects=name)
    if unused := [other for other in table.names if other not in schema.used_columns]:
        notes.append(f"{NOT_USED}: {listed(unused)}.")
    if gaps := int(dataset.columns[name].missing()[dataset.rows_of(study.points.ids)].sum()):
        notes.append(f"A gap in {quoted(name)} makes a group of its own, for {count(gaps, 'row')}.")
    return replace(study, dataset=dataset, schema=replace(schema, notes=tuple(notes)))
