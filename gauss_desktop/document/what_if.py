"""What-if changes to measured rows: naming them and taking them back, and including rows again."""

from dataclasses import replace

import numpy as np

from gauss_desktop.data.columns import CategoryColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.document import classes, edits, variables
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.entering import with_recipe
from gauss_desktop.document.schema import Schema
from gauss_desktop.document.study import Study
from gauss_desktop.numerics.arrays import Ints, Mask
from gauss_desktop.words import count


def changes(schema: Schema, dataset: Dataset) -> dict[str, Mask]:
    """The rows with each kind of change, by the word for it. A row can have two kinds."""
    added = dataset.changed.copy()
    added[: dataset.measured] = False
    verb = "moved" if schema.recipe.text_column is None else "edited"
    return {
        verb: dataset.changed_in(dataset.originals.keys() - {schema.class_column}),
        "relabelled": dataset.changed_in([schema.class_column]),
        "added": added,
    }


def summary(schema: Schema, dataset: Dataset) -> str:
    """Such as "1 row moved", or "" if there is no change."""
    if not dataset.has_changes:
        return ""
    verbs = [verb for verb, rows in changes(schema, dataset).items() if rows.any()]
    rows = count(int(np.count_nonzero(dataset.changed)), "row")
    return f"{rows} {verbs[0] if len(verbs) == 1 else 'changed'}"


def describe(study: Study) -> str:
    """Which data a result is from, and how many rows, as a sentence without its full stop."""
    counts = study.row_counts
    parts = [f"{counts.fitted:,} of {count(counts.total, 'row')} fitted"]
    if counts.excluded:
        parts.append(f"{counts.excluded:,} excluded")
    if counts.changed:
        parts.insert(0, summary(study.schema, study.dataset))
    return f"{study.origin.capitalize()} data: {', '.join(parts)}"


def revert(ids: Ints | None = None) -> Edit:
    """Put the rows with these rising ids, or all rows, back as they were measured."""

    def make(study: Study) -> Edit:
        dataset = study.dataset
        rows = np.flatnonzero(dataset.changed) if ids is None else dataset.rows_of(ids)
        rows = rows[dataset.changed[rows]]
        measured = dataset.as_measured().take(rows[rows < dataset.measured])
        added = dataset.ids[rows[rows >= dataset.measured]]
        steps = [edits.update_rows(measured)] if len(measured) else []
        if len(added):
            steps.append(edits.remove_rows(added))
        return edits.chain(*steps, edits.derive(drop_levels))

    def drop_levels(study: Study) -> Edit:
        pruned = _without_absent_levels(study)
        return edits.chain() if pruned is study else variables.adopt(pruned)

    return edits.derive(make)


def as_measured(study: Study) -> Study:
    """The study without its what-if changes, and without the levels that only they had."""
    return _without_absent_levels(study.as_measured()) if study.dataset.has_changes else study


def _without_absent_levels(study: Study) -> Study:
    """Such a level would be a dummy of zeros, and would take a share of naive Bayes's smoothing."""
    recipe = study.schema.recipe
    tables = study.dataset, study.dataset.as_measured()
    for name, levels in recipe.coding.items():
        had = {level for rows in tables for level in rows.column(name, CategoryColumn).levels_in()}
        kept = tuple(level for level in levels if level in had)
        if kept and kept != levels:
            recipe = recipe.with_levels(name, kept)
    return study if recipe is study.schema.recipe else with_recipe(study, study, recipe)


def include(ids: Ints | None = None) -> Edit:
    """Fit the excluded rows with these rising ids again, or all. A removed class comes back."""

    def make(study: Study) -> Edit:
        chosen = study.dataset.ids[study.dataset.excluded] if ids is None else ids
        return edits.chain(classes.restore(study, chosen), edits.set_excluded(chosen, False))

    return edits.derive(make)


def as_table(study: Study) -> Study:
    """The study, with all its rows taken to be measurements."""
    return replace(study, dataset=replace(study.dataset, measured=len(study.dataset)))
