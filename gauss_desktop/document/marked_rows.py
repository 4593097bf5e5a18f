"""The rows that a plot marks specially, as points: excluded, unlabelled and changed ones."""

from dataclasses import dataclass, replace

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.points import Points
from gauss_desktop.document.schema import RowState, Schema
from gauss_desktop.numerics.arrays import Ints, Mask


@dataclass(frozen=True, slots=True, eq=False)
class MarkedRows:
    """Only rows that have every feature are here, since the others have no place.

    Points without a class have the label 0, and an unlabelled one's response means nothing.
    """

    excluded: Points
    classless: Points  # Excluded, and of no class that the study has.
    unlabelled: Points
    changed: Points  # Those that are fitted.
    moved: Points  # Whether or not they are fitted.
    origins: Points  # Where those were measured.


def marked_rows(schema: Schema, dataset: Dataset) -> MarkedRows:
    dataset = dataset.only(schema.used_columns)
    states = schema.row_states(dataset)
    excluded = dataset.excluded
    if schema.regression:
        excluded = excluded & ~dataset.columns[schema.target].missing()
    labelled = schema.labels_of(dataset) >= 0
    fitted = states == RowState.FITTED.value
    moved = dataset.changed_in(dataset.originals.keys() - {schema.class_column})
    measured = dataset.as_measured()
    if schema.regression:
        moved &= ~dataset.columns[schema.target].missing()
        moved[: len(measured)] &= ~measured.columns[schema.target].missing()
    changed = dataset.changed & fitted
    outlined = _placed(schema, dataset, changed)
    return MarkedRows(
        excluded=_placed(schema, dataset, excluded & labelled),
        classless=_placed(schema, dataset, excluded & ~labelled),
        unlabelled=_placed(schema, dataset, states == RowState.UNLABELLED.value),
        changed=outlined,
        moved=outlined if np.array_equal(moved, changed) else _placed(schema, dataset, moved),
        origins=_placed(schema, measured, moved),
    )


def places_of(ids: Ints, among: Ints) -> tuple[Mask, Ints]:
    """Which `ids` are `among` some rising ids, and the places there of those that are."""
    if not len(among):
        return np.zeros(len(ids), bool), np.zeros(0, np.intp)
    places = np.searchsorted(among, ids).clip(max=len(among) - 1)
    found = among[places] == ids
    return found, places[found]


def _placed(schema: Schema, dataset: Dataset, chosen: Mask) -> Points:
    """The chosen rows as points, as if each were included and had a class and a response."""
    if not chosen.any():  # Even no rows would cost a pass over thousands of columns.
        none = Points.of(np.zeros((0, len(schema.raw_columns))), 0, len(schema.classes))
        return none.expanded(schema.recipe)
    rows = dataset.take(np.flatnonzero(chosen))
    column = rows.column(schema.class_column, CategoryColumn)
    first = column.levels.index(schema.classes[0].name)
    labels = np.where(schema.labels_of(rows) < 0, first, column.values)
    rows = rows.with_columns(replace(column, values=labels))
    if schema.regression:
        response = rows.column(schema.target, NumberColumn)
        rows = rows.with_columns(replace(response, values=np.nan_to_num(response.values, nan=1)))
    return schema.points_of(replace(rows, excluded=np.zeros(len(rows), bool)))
