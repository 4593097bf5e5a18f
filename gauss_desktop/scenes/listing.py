"""Tables of any length. Only the rows on screen are ever worked out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from gauss_desktop.analysis.validation import HeldOut
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.data.points import Points
from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import Schema
from gauss_desktop.document.view import TEST_FILE
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.regression import Regression
from gauss_desktop.numerics.arrays import NO_ROWS, Floats, Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Marker
from gauss_desktop.scenes.state import class_marker
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.scenes.typed import parse
from gauss_desktop.scenes.typeset import number
from gauss_desktop.words import matches, quoted

_DISTANCE = partial(number, scale=10)

# The rows that pass, or why that cannot be told, or None while it is pending.
Filter = Callable[[Frame], Ints | str | None]


class ListingColumn(NamedTuple):
    """`values` gives what the rows are sorted by, and `show` makes text of one such value."""

    title: str
    values: Callable[[Ints], Any]
    show: Callable[[Any], str] = str
    change: Callable[[int, str], Edit] | None = None
    options: Sequence[str] = ()
    marker: Callable[[Any], Marker | None] | None = None
    width: int = 92  # Or zero for text that takes the room left.

    @property
    def textual(self) -> bool:
        return bool(self.options) or self.show is str or not self.width


@dataclass(frozen=True, slots=True, eq=False)
class Listing:
    """Listings come from the cache, so one stays the same object for as long as its content."""

    name: str
    size: int
    columns: Sequence[ListingColumn]
    filters: Mapping[str, Filter]
    searched: Callable[[Ints], Sequence[str]] | None = None
    of_points: bool = True


def arrange(
    listing: Listing, passed: bytes | None, search: str, sort: int, descending: bool
) -> Ints:
    """The rows that match `search`, in the order of column `sort`.

    `passed` are the bytes of the rows that a filter has let through, or None for all rows.
    """
    rows = np.arange(listing.size) if passed is None else np.frombuffer(passed, np.intp)
    if search and listing.searched:
        wanted = search.casefold()
        rows = rows[np.array([wanted in text.casefold() for text in listing.searched(rows)], bool)]
    if not 0 <= sort < len(listing.columns):
        return rows
    values = listing.columns[sort].values(rows)
    if isinstance(values, list):
        order = sorted(range(len(rows)), key=values.__getitem__, reverse=descending)
        return rows[np.array(order, np.intp)]
    return rows[np.argsort(-values if descending else values)]


def class_column(
    schema: Schema, theme: Theme, title: str, values: Callable[[Ints], Ints], editable: bool = False
) -> ListingColumn:
    """A column of class numbers, in which −1 is no class."""
    names = schema.class_names

    def change(row: int, text: str) -> Edit:
        if len(found := matches(text, names)) != 1:
            raise Refusal(f"There is no class {quoted(text)}.")
        return edits.relabel(np.array([row]), found[0])

    return ListingColumn(
        title,
        values,
        show=lambda k: names[k] if k >= 0 else "none",
        change=change if editable else None,
        options=names,
        marker=lambda k: class_marker(schema, theme, k, 10) if k >= 0 else None,
        width=112,
    )


def points_listing(frame: Frame) -> Listing:
    state, results = frame
    scales = tuple(results.spreads.tolist())
    data = state.schema, state.study.dataset, results.points
    return results.cache.get(_points_listing, *data, results.model, scales, state.theme)


def training_error_rows(frame: Frame) -> Ints | None:
    if frame.results.model is None or not frame.results.moments.n:
        return NO_ROWS
    if errors := frame.results.training_errors:
        return np.flatnonzero(errors.predicted != frame.state.study.points.labels)
    return None


def held_out_error_rows(frame: Frame) -> Ints | str | None:
    found = frame.results.held_out(frame.state.model)
    if not isinstance(found, HeldOut):
        return None if found is None else str(found)
    if frame.state.view.folds == TEST_FILE:
        return "The test file’s rows are not listed here. Choose folds instead."
    return found.wrong(frame.state.study.points)


def with_held_out(frame: Frame, listing: Listing) -> Listing:
    """Beside each row's prediction, the one that was made without that row."""
    state, results = frame
    found = results.held_out(state.model)
    if not isinstance(found, HeldOut) or state.view.folds == TEST_FILE:
        return listing
    return results.cache.get(
        _with_held_out, listing, found, results.points, state.schema, state.theme
    )


def _with_held_out(
    listing: Listing, found: HeldOut, live: LivePoints, schema: Schema, theme: Theme
) -> Listing:
    predicted = found.classes(live.resting)
    columns = list(listing.columns)
    place = next(j for j, column in enumerate(columns) if column.options) + 1
    columns.insert(place, class_column(schema, theme, "held out", predicted.take))
    return replace(listing, columns=columns)


def _points_listing(
    schema: Schema,
    dataset: Dataset,
    live: LivePoints,
    model: FittedModel | None,
    scales: tuple[float, ...],
    theme: Theme,
) -> Listing:
    last = [(NO_ROWS, live.take(NO_ROWS))]  # Each column asks for the same rows in turn.

    def points(rows: Ints) -> Points:
        asked, taken = last[0]
        if asked is not rows:
            taken = live.take(rows)
            last[0] = rows, taken
        return taken

    def change(j: int, row: int, text: str) -> Edit:
        rows = np.array([row])
        point = live.resting.take(rows)
        point.values[0, j] = parse(text)
        return edits.put(rows, point)

    def values(j: int, rows: Ints) -> Floats:
        return points(rows).values[:, j]

    def row_names(rows: Ints) -> list[str]:
        return dataset.columns[schema.row_names].texts(dataset.rows_of(points(rows).ids))

    def labels(rows: Ints) -> Ints:
        return points(rows).labels

    columns = [ListingColumn(schema.row_names, row_names)] if schema.row_names else []
    if not schema.regression or len(schema.classes) > 1:
        columns.append(class_column(schema, theme, schema.class_column, labels, editable=True))
    results = []
    if model and schema.regression:
        results = _fitted(model.parameters, scales[-1], points)
    elif model:
        predicted = class_column(
            schema, theme, "predicted", lambda rows: model.classify(points(rows).values)
        )
        results = [predicted, *_own_class(model, points)]
    features = [
        ListingColumn(
            name, partial(values, j), partial(number, scale=scales[j]), partial(change, j)
        )
        for j, name in enumerate(schema.columns)
    ]
    # Behind many features, the results would be out of sight.
    columns += results + features if len(features) > 4 else features + results
    filters = {} if schema.regression else {"Training errors": training_error_rows}
    searched = row_names if schema.row_names else None
    return Listing("Data", len(live.resting), columns, filters, searched)


def _own_class(model: FittedModel, points: Callable[[Ints], Points]) -> list[ListingColumn]:
    """Each row's posterior for its own class, and its distance from that class's mean."""

    def own(of_all: Callable[[Floats], Floats], rows: Ints) -> Floats:
        taken = points(rows)
        places = np.searchsorted(model.class_numbers, taken.labels)
        return of_all(taken.values)[np.arange(len(rows)), places]

    return [
        ListingColumn("P(own class)", partial(own, model.posteriors), number, width=104),
        ListingColumn(
            "Mahalanobis", partial(own, model.parameters.distances), _DISTANCE, width=104
        ),
    ]


def _fitted(
    line: Regression, scale: float, points: Callable[[Ints], Points]
) -> list[ListingColumn]:
    show = partial(number, scale=scale)

    def fitted(rows: Ints) -> Floats:
        return line.predict(points(rows).values[:, :-1])

    def distances(rows: Ints) -> Floats:
        return np.sqrt(np.maximum(line.n * line.leverage(points(rows).values[:, :-1]) - 1, 0))

    return [
        ListingColumn("fitted", fitted, show),
        ListingColumn("residual", lambda rows: points(rows).values[:, -1] - fitted(rows), show),
        ListingColumn("Mahalanobis", distances, _DISTANCE, width=104),
    ]
