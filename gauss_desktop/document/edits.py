"""Every change is an edit: a function from a study to the next study and its own inverse.

An inverse holds the old values, so undo is exact, and only those, so history stays small.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, TypeAlias

import numpy as np

from gauss_desktop.data.columns import CategoryColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.difference import Difference
from gauss_desktop.data.points import Points
from gauss_desktop.data.typical import filled_like
from gauss_desktop.document.schema import Schema
from gauss_desktop.document.study import Study
from gauss_desktop.document.view import TEST_FILE, View
from gauss_desktop.models.spec import OptionValue
from gauss_desktop.numerics.arrays import Ints

Edit: TypeAlias = Callable[[Study], tuple[Study, "Edit"]]


def assign(**fields: Any) -> Edit:
    """Replace whole parts of the study."""

    def edit(study: Study) -> tuple[Study, Edit]:
        return replace(study, **fields), assign(**{f: getattr(study, f) for f in fields})

    return edit


def become(new: Study) -> Edit:
    """Replace the whole study."""
    return lambda study: (new, return_to(study, new, become))


def return_to(old: Study, new: Study, enter: Callable[[Study], Edit]) -> Edit:
    """The edit that takes `new` back to `old`, through `enter`.

    It holds no points, which follow from the rows, and only those cells that `new` lacks.
    """
    difference = Difference.between(old.dataset, new.dataset)
    empty = Dataset.of([], 0)
    bare = replace(old, dataset=empty, points=Points.of([[]], 0, 0), test=None)

    def make(study: Study) -> Edit:
        rebuilt = bare.with_data(bare.schema, difference.applied(study.dataset))
        return enter(rebuilt.with_test(bare.test_dataset))

    return derive(make)


def derive(make: Callable[[Study], Edit]) -> Edit:
    """An edit that is worked out from the study it is applied to."""
    return lambda study: make(study)(study)


def chain(*edits: Edit) -> Edit:
    """Several edits in turn, as one."""

    def edit(study: Study) -> tuple[Study, Edit]:
        inverses = []
        for step in edits:
            study, inverse = step(study)
            inverses.append(inverse)
        return study, chain(*reversed(inverses))

    return edit


def _set(part: str, **fields: Any) -> Edit:
    def edit(study: Study) -> tuple[Study, Edit]:
        old = getattr(study, part)
        changed: dict[str, Any] = {part: replace(old, **fields)}
        return replace(study, **changed), _set(part, **{f: getattr(old, f) for f in fields})

    return edit


set_schema = partial(_set, "schema")
set_settings = partial(_set, "settings")
set_view = partial(_set, "view")


def set_options(**values: OptionValue) -> Edit:
    """Change options of the model families, by name."""
    return derive(lambda study: set_settings(options={**study.settings.options, **values}))


def set_data(schema: Schema, dataset: Dataset, test: Dataset | None) -> Edit:
    """Replace the rows, their roles and the test rows. Without those, evaluation uses folds."""

    def edit(study: Study) -> tuple[Study, Edit]:
        difference = Difference.between(study.dataset, dataset)
        inverse = _restore_data(study.schema, difference, study.test_dataset)
        changed = replace(study, test_dataset=None)
        if (schema, dataset) != (study.schema, study.dataset):
            changed = changed.edited(schema, dataset)
        changed = changed.with_test(test)
        if changed.test is None and study.view.folds == TEST_FILE:
            changed, restore = set_view(folds=View().folds)(changed)
            return changed, chain(inverse, restore)
        return changed, inverse

    return edit


def _restore_data(schema: Schema, difference: Difference, test: Dataset | None) -> Edit:
    return derive(lambda study: set_data(schema, difference.applied(study.dataset), test))


def set_test(test: Dataset | None) -> Edit:
    return derive(lambda study: set_data(study.schema, study.dataset, test))


def toggle_layer(layer: str) -> Edit:
    return derive(lambda study: set_view(layers=study.view.layers ^ {layer}))


def update_rows(new: Dataset) -> Edit:
    """Give the dataset's rows with the ids of `new` its values. Measured ones are kept apart."""

    def edit(study: Study) -> tuple[Study, Edit]:
        dataset = study.dataset
        changed = study.edited(study.schema, dataset.updated(new))
        if np.array_equal(changed.points.ids, study.points.ids):
            changed.points.reuse_moments(study.points, np.searchsorted(study.points.ids, new.ids))
        old = dataset.only(dataset.unshared(changed.dataset))
        return changed, update_rows(old.take(dataset.rows_of(new.ids)))

    return edit


def insert_rows(new: Dataset) -> Edit:
    """Add rows to the dataset, each at the place that its id gives it."""

    def edit(study: Study) -> tuple[Study, Edit]:
        return _resized(study, study.dataset.merged(new), new.ids), remove_rows(new.ids)

    return edit


def remove_rows(ids: Ints) -> Edit:
    """Remove the dataset's rows with these rising ids. A measured row is excluded instead."""

    def make(study: Study) -> Edit:
        measured = study.dataset.rows_of(ids) < study.dataset.measured
        if not measured.any():
            return _drop_rows(ids)
        if measured.all():
            return set_excluded(ids, True)
        return chain(set_excluded(ids[measured], True), _drop_rows(ids[~measured]))

    return derive(make)


def set_excluded(ids: Ints, excluded: bool) -> Edit:
    """Leave the rows with these rising ids out of the fit, or take them back in."""

    def edit(study: Study) -> tuple[Study, Edit]:
        rows = study.dataset.rows_of(ids)
        flipped = ids[study.dataset.excluded[rows] != excluded]
        flags = study.dataset.excluded.copy()
        flags[rows] = excluded
        changed = _resized(study, replace(study.dataset, excluded=flags), ids)
        return changed, set_excluded(flipped, not excluded)

    return edit


def _drop_rows(ids: Ints) -> Edit:
    def edit(study: Study) -> tuple[Study, Edit]:
        dataset = study.dataset
        rows = dataset.rows_of(ids)
        return _resized(study, dataset.without(rows), ids), insert_rows(dataset.take(rows))

    return edit


def _resized(study: Study, dataset: Dataset, ids: Ints) -> Study:
    """The study after the rows with `ids` came or went. The points before them are as they were."""
    changed = study.with_data(study.schema, dataset)
    if len(ids):
        first = np.searchsorted(study.points.ids, ids[0])
        changed.points.reuse_moments(study.points, np.arange(first, len(study.points) + 1))
    return changed


def rows_of(study: Study, points: Ints) -> Dataset:
    """The dataset's rows behind some of the study's points."""
    return study.dataset.take(study.dataset.rows_of(study.points.ids[points]))


def put(rows: Ints, new: Points) -> Edit:
    """Give the points in `rows` the values and classes of `new`."""
    return derive(lambda study: update_rows(study.schema.rows_with(new, rows_of(study, rows))))


def move_unfitted(new: Points) -> Edit:
    """Move the rows with the ids of `new`. They keep their labels, and any gap in the response."""

    def make(study: Study) -> Edit:
        schema = study.schema
        rows = study.dataset.take(study.dataset.rows_of(new.ids))
        kept = [rows.columns[schema.class_column]]
        if rows.columns[schema.target].missing().any():
            kept.append(rows.columns[schema.target])
        return update_rows(schema.rows_with(new, rows).with_columns(*kept))

    return derive(make)


def relabel(rows: Ints, label: int) -> Edit:
    """Give the points in `rows` this class."""
    return derive(lambda study: relabel_rows(study.points.ids[rows], label))


def relabel_rows(ids: Ints, label: int) -> Edit:
    """Give the dataset's rows with these ids this class, whether or not they had one."""

    def make(study: Study) -> Edit:
        rows = study.dataset.take(study.dataset.rows_of(ids))
        column = rows.column(study.schema.class_column, CategoryColumn)
        level = column.levels.index(study.schema.classes[label].name)
        values = np.full_like(column.values, level)
        return update_rows(rows.with_columns(replace(column, values=values)))

    return derive(make)


def append(new: Points) -> Edit:
    """Add points of one class. In the unused columns they are typical of that class."""

    def make(study: Study) -> Edit:
        dataset = study.dataset
        rows = study.schema.rows_with(new, dataset.blank(len(new)))
        if study.measured and len(new):
            peers = study.points.ids[study.points.labels == new.labels[0]]
            rows = filled_like(rows, dataset, peers if len(peers) else dataset.ids)
        return insert_rows(rows)

    return derive(make)


def delete(rows: Ints) -> Edit:
    """Remove points. Of drawn data, the incomplete rows go with the last of them."""

    def make(study: Study) -> Edit:
        if 0 < len(rows) == len(study.points) and not study.measured:
            return remove_rows(study.dataset.ids)
        return remove_rows(np.sort(study.points.ids[rows]))

    return derive(make)


def replace_points(new: Points) -> Edit:
    """Put `new` in place of all the rows, and drop the columns that the model does not use.

    The result is drawn data, and no longer bears a table's title or source.
    """

    def make(study: Study) -> Edit:
        schema = replace(study.schema, selection=None, row_names="", subjects="")
        if study.measured:
            schema = replace(schema, title=f"Simulated from {schema.title}")
        empty = study.dataset.only(schema.used_columns).take(np.zeros(0, np.intp))
        rows = schema.rows_with(new, empty.blank(len(new)))
        return chain(set_data(schema, rows, study.test_dataset), assign(source=None))

    return derive(make)


def show_column(axis: int, column: int) -> Edit:
    """Put a column on an axis, swapping if it is on the other."""

    def make(study: Study) -> Edit:
        mine = study.axes[axis]
        other = study.axes[1 - axis]
        if other == column:
            other = mine
        axes = (other, column) if axis else (column, other)
        plain = "whitened" if study.view.coordinates == "whitened" else "columns"
        return set_view(axes=axes, coordinates=plain, own_line=())

    return derive(make)
