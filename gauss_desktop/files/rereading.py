"""A table's columns, read with the names and types that a study has given them."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, Column, NumberColumn
from gauss_desktop.data.conversion import as_category, merged, with_levels
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.matching import GONE, match_rows
from gauss_desktop.document.study import Study
from gauss_desktop.files import columns
from gauss_desktop.files.labels import matcher
from gauss_desktop.files.table import Table
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed, quoted, unique_name


def dataset_like(study: Study, table: Table, notes: list[str], keep_unused: bool = True) -> Dataset:
    """Refuses a table that lacks the target, or has a cell that a used column cannot take."""
    schema = study.schema
    table.find(schema.target, by_position=False)
    old = {name: c for name, c in study.dataset.columns.items() if name != schema.groups}
    names = _names(table, list(old), schema.used_columns)
    used = set(schema.used_columns)
    needed = {schema.target, *schema.candidates.columns}
    messages = schema.recipe.text_column
    numeric = [j for j, n in enumerate(names) if n in needed and isinstance(old[n], NumberColumn)]
    numbers = dict(zip(numeric, columns.number_columns(table, numeric), strict=True))
    read: list[Column] = []
    for j, name in enumerate(steps(names)):
        if name not in used and not keep_unused:
            continue
        if name not in old:
            name = unique_name(name, [schema.groups])
            read.append(replace(columns.unused_column(table, j), name=name))
            continue
        try:
            column = numbers.get(j) or _column_like(old[name], table, j, name == messages, notes)
        except Refusal as refusal:
            if name in needed:
                raise
            column = columns.unused_column(table, j)
            notes.append(f"{quoted(name)} could not keep its type. {refusal}")
        read.append(replace(column, name=name))
    dataset = Dataset.of(read, len(table), measured=True)
    return dataset if schema.regression else _with_class_names(study, dataset, notes)


def _names(table: Table, known: list[str], used: list[str]) -> list[str]:
    """The table's names, with a used column's own where it differs only as `find` allows."""
    names = list(table.names)
    for name in (set(used) & set(known)) - set(names):
        with suppress(Refusal):
            j = table.find(name, by_position=False)
            if names[j] not in known:
                names[j] = name
    return names


def _column_like(old: Column, table: Table, j: int, messages: bool, notes: list[str]) -> Column:
    if isinstance(old, NumberColumn):
        found = columns.unused_column(table, j)
        return found if isinstance(found, NumberColumn) else columns.number_columns(table, [j])[0]
    if not isinstance(old, CategoryColumn):
        return columns.message_column(table, j) if messages else columns.text_column(table, j)
    column = columns.category_column(table, j)
    if table.kinds[j] == "number":
        with suppress(Refusal):  # Numbers that were made a category take 1 and 1.0 for one level.
            switched = as_category(columns.number_columns(table, [j])[0])
            if _mismatch(switched, old) <= _mismatch(column, old):
                column = switched
    place = matcher(old.levels)
    into = {level: old.levels[k] for level in column.levels if (k := place(level)) is not None}
    if respelled := [level for level, known in into.items() if level != known]:
        known = listed([into[level] for level in respelled])
        notes.append(f"In {quoted(old.name)}, read {listed(respelled)} as {known}.")
        column = merged(column, into)
    return with_levels(column, [level for level in old.levels if level in column.levels])


def _mismatch(column: CategoryColumn, old: CategoryColumn) -> int:
    return len(set(column.levels) ^ set(old.levels))


def _with_class_names(study: Study, dataset: Dataset, notes: list[str]) -> Dataset:
    """Give a renamed class its name again. It is known by its rows, as no old name is saved."""
    schema = study.schema
    old = study.dataset.as_measured()
    before = old.column(schema.target, CategoryColumn)
    column = dataset.column(schema.target, CategoryColumn)
    gone = [name for name in before.levels_in() if name not in column.levels]
    if not gone or set(column.levels) <= set(before.levels):
        return dataset
    unlabelled = old.only(old.columns.keys() - {schema.target})
    places = match_rows(unlabelled, dataset, schema.row_names, schema.used_columns).places
    levels = list(column.levels)
    for name in gone:
        rows = places[before.values == before.levels.index(name)]
        labels = column.values[rows[rows != GONE]]
        votes = np.bincount(labels[labels >= 0], minlength=1)
        j = int(votes.argmax())
        if 2 * votes[j] > len(rows) and levels[j] not in before.levels:
            notes.append(f"The table’s class {quoted(levels[j])} is still called {quoted(name)}.")
            levels[j] = name
    return dataset.with_columns(replace(column, levels=tuple(levels)))
