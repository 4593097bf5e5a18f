"""The kinds of row that the table can be narrowed to. Each is given as rows of the dataset."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from gauss_desktop.analysis.unusual_rows import atypical_in
from gauss_desktop.analysis.validation import HeldOut
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.points import Points
from gauss_desktop.document.schema import RowState, Schema
from gauss_desktop.document.study import Study
from gauss_desktop.document.view import TEST_FILE
from gauss_desktop.numerics.arrays import NO_ROWS, Ints
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.listing import Filter, Listing, class_column
from gauss_desktop.scenes.theme import Theme

HELD_OUT = "Held-out errors"
CHANGED = "What-if changes"
STATES = {
    RowState.FITTED: "Fitted",
    RowState.UNLABELLED: "Unlabelled",
    RowState.EXCLUDED: "Excluded",
    RowState.MISSING: "With a missing value",
}
_QUICK_CELLS = 500_000


def point_places(dataset: Dataset, points: Points, rows: Ints) -> Ints:
    """The place among the points of each of these rows, or −1 for a row that is not fitted."""
    if len(points) == len(dataset):
        return rows
    if not len(points):
        return np.full(len(rows), -1)
    ids = dataset.ids[rows]
    places = np.searchsorted(points.ids, ids.astype(points.ids.dtype)).clip(0, len(points) - 1)
    return np.where(points.ids[places] == ids, places, -1)


def rows_behind(study: Study, places: Ints) -> Ints:
    """The dataset's rows of some of the study's points."""
    if len(study.points) == len(study.dataset):
        return places
    return study.dataset.rows_of(study.points.ids[places])


def row_filters(schema: Schema, dataset: Dataset, points: Points) -> dict[str, Filter]:
    """The filters that make sense for these rows, by title."""
    filters: dict[str, Filter] = {}
    if dataset.measured or len(points) < len(dataset):
        filters = {title: partial(_in_state, state) for state, title in STATES.items()}
    if dataset.measured:
        filters[CHANGED] = lambda frame: _requested(frame, _changed_rows, frame.state.study.dataset)
    if not schema.regression:
        filters |= {"Training errors": _training_errors, HELD_OUT: _held_out_errors}
    if not schema.regression and not schema.recipe.text_column:
        filters["Like no class"] = _atypical
    return filters


def with_held_out(frame: Frame, listing: Listing) -> Listing:
    """Before each row's prediction, the one that was made without that row."""
    state, results = frame
    found = results.held_out(state.model)
    if not isinstance(found, HeldOut) or state.view.folds == TEST_FILE:
        return listing
    points = results.points.resting
    return results.cache.get(_with_held_out, listing, found, points, state.schema, state.theme)


def _with_held_out(
    listing: Listing, found: HeldOut, points: Points, schema: Schema, theme: Theme
) -> Listing:
    dataset = listing.dataset
    assert dataset is not None
    predicted = np.append(found.classes(points), -1)
    column = class_column(
        schema, theme, "held out", lambda rows: predicted[point_places(dataset, points, rows)]
    )
    place = listing.columns.titles.index("predicted")
    return replace(listing, columns=listing.columns.inserted(place, column))


def _in_state(state: RowState, frame: Frame) -> Ints | None:
    study = frame.state.study
    return _requested(frame, _rows_in_state, study.schema, study.dataset, state)


def _requested(frame: Frame, function: Callable[..., Ints], *arguments: object) -> Ints | None:
    study = frame.state.study
    quick = len(study.dataset) * len(study.schema.columns) <= _QUICK_CELLS
    found = frame.results.cache.request(
        Effort.CHEAP if quick else Effort.SLOW, function, *arguments
    )
    return found if isinstance(found, np.ndarray) else None


def _rows_in_state(schema: Schema, dataset: Dataset, state: RowState) -> Ints:
    return np.flatnonzero(schema.row_states(dataset) == state.value)


def _changed_rows(dataset: Dataset) -> Ints:
    return np.flatnonzero(dataset.changed)


def _atypical(frame: Frame) -> Ints | str | None:
    if frame.results.classifier is None:
        return "Typicality needs a fitted Gaussian classifier."
    return _requested(frame, atypical_in, frame.results.model, frame.state.study.dataset)


def _training_errors(frame: Frame) -> Ints | None:
    study = frame.state.study
    if frame.results.model is None or not frame.results.moments.n:
        return NO_ROWS
    if errors := frame.results.training_errors:
        predicted = errors.predicted[: len(study.points)]  # A gesture may be adding more.
        return rows_behind(study, np.flatnonzero(predicted != study.points.labels))
    return None


def _held_out_errors(frame: Frame) -> Ints | str | None:
    found = frame.results.held_out(frame.state.model)
    if not isinstance(found, HeldOut):
        return None if found is None else str(found)
    if frame.state.view.folds == TEST_FILE:
        return "The test file’s rows are not listed here. Choose folds instead."
    return rows_behind(frame.state.study, found.wrong(frame.state.study.points))
