"""Tables of any length. Only the rows on screen are ever worked out."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.points import Points
from gauss_desktop.document.study import TEST_FILE
from gauss_desktop.models.decisions import decide, posteriors
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.held_out import HeldOut, held_out
from gauss_desktop.scenes.marks import Marker
from gauss_desktop.scenes.typed import parse
from gauss_desktop.scenes.typeset import number
from gauss_desktop.words import matches, quoted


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


class Listing(NamedTuple):
    """`key` changes whenever the content does. A filter gives its rows, or why not,
    or None while pending.
    """

    name: str
    key: Hashable
    size: int
    columns: Sequence[ListingColumn]
    filters: Mapping[str, Callable[[], Ints | str | None]]
    searched: Callable[[Ints], Sequence[str]] | None = None
    of_points: bool = True


def arrange(listing: Listing, rows: Ints, search: str, sort: int, descending: bool) -> Ints:
    """Return those of `rows` that match `search`, in the order of column `sort`."""
    if search and listing.searched:
        wanted = search.casefold()
        rows = rows[np.array([wanted in text.casefold() for text in listing.searched(rows)], bool)]
    if not 0 <= sort < len(listing.columns):
        return rows
    values = listing.columns[sort].values(rows)
    if isinstance(values, list):
        order = np.array(
            sorted(range(len(rows)), key=values.__getitem__, reverse=descending), np.intp
        )
        return rows[order]
    return rows[np.argsort(-values if descending else values)]


def class_column(
    frame: Frame, title: str, values: Callable[[Ints], Ints], editable: bool = False
) -> ListingColumn:
    """Make a column of class names and markers. A value of −1 is no class."""
    names = frame.schema.class_names

    def change(row: int, text: str) -> Edit:
        if len(found := matches(text, names)) != 1:
            raise Refusal(f"There is no class {quoted(text)}.")
        return edits.relabel(np.array([row]), found[0])

    return ListingColumn(
        title, values, lambda k: names[k] if k >= 0 else "none", change if editable else None,
        names, lambda k: frame.marker(k, 10) if k >= 0 else None, 112,
    )  # fmt: skip


def points_listing(frame: Frame) -> Listing:
    schema = frame.schema
    last: tuple[Ints, Points] | None = None

    def points(rows: Ints) -> Points:
        """Take rows from the study, once for all the columns that ask for the same ones."""
        nonlocal last
        taken = last  # A sort on another thread may replace it meanwhile.
        if taken is None or taken[0] is not rows:
            taken = rows, frame.rows(rows)
            last = taken
        return taken[1]

    def change(j: int, row: int, text: str) -> Edit:
        rows = np.array([row])
        point = frame.study.points.take(rows)
        point.values[0, j] = parse(text)
        return edits.put(rows, point)

    def values(j: int, rows: Ints) -> Floats:
        return points(rows).values[:, j]

    def row_names(rows: Ints) -> list[str]:
        return [schema.row_names[i] if i >= 0 else "" for i in points(rows).origins.tolist()]

    columns = [ListingColumn(schema.row_title, row_names)] if schema.row_names else []
    if not schema.regression or len(schema.classes) > 1:
        title = "group" if schema.regression else schema.target
        columns.append(class_column(frame, title, lambda rows: points(rows).labels, editable=True))
    results = (_fitted if schema.regression else _predicted)(frame, points)
    features = [
        ListingColumn(
            name, partial(values, j), partial(number, scale=frame.spreads[j]), partial(change, j)
        )
        for j, name in enumerate(schema.columns)
    ]

    # Behind many features, the results would be out of sight.
    columns += results + features if len(features) > 4 else features + results

    def errors() -> Ints | None:
        if frame.fit.model is None or not frame.moments.n:
            return np.zeros(0, np.intp)
        return (
            np.flatnonzero(frame.training_errors.predicted != frame.study.points.labels)
            if frame.training_errors
            else None
        )

    filters = {} if schema.regression else {"Training errors": errors}
    key = (
        frame.study.points,
        schema,
        None if schema.regression else frame.recipe,
        frame.settings.costs,
    )
    return Listing(
        "Data",
        key,
        len(frame.study.points),
        columns,
        filters,
        row_names if schema.row_names else None,
    )


def _predicted(frame: Frame, points: Callable[[Ints], Points]) -> list[ListingColumn]:
    fit = frame.fit
    if (model := fit.model) is None:
        return []

    def chances(rows: Ints) -> Floats:
        return posteriors(model, points(rows).values)

    def predicted(rows: Ints) -> Ints:
        return fit.classes[decide(chances(rows), fit.costs)]

    def own(table: Floats, rows: Ints) -> Floats:
        return table[np.arange(len(rows)), np.searchsorted(fit.classes, points(rows).labels)]

    def distances(rows: Ints) -> Floats:
        return own(model.distances(points(rows).values), rows)

    return [
        class_column(frame, "predicted", predicted),
        ListingColumn(
            "P(own class)",
            lambda rows: own(chances(rows), rows),
            number,
            width=104,
        ),
        ListingColumn("Mahalanobis", distances, partial(number, scale=10), width=104),
    ]


def _fitted(frame: Frame, points: Callable[[Ints], Points]) -> list[ListingColumn]:
    if (line := frame.line) is None:
        return []
    show = partial(number, scale=frame.spreads[-1])

    def fitted(rows: Ints) -> Floats:
        return line.predict(points(rows).values[:, :-1])

    def distances(rows: Ints) -> Floats:
        return np.sqrt(np.maximum(line.n * line.leverage(points(rows).values[:, :-1]) - 1, 0))

    return [
        ListingColumn("fitted", fitted, show),
        ListingColumn("residual", lambda rows: points(rows).values[:, -1] - fitted(rows), show),
        ListingColumn("Mahalanobis", distances, partial(number, scale=10), width=104),
    ]


def with_held_out(frame: Frame, listing: Listing) -> Listing:
    """Add a column of the predictions that were made with each row held out."""
    found = held_out(frame, frame.model)
    if not isinstance(found, HeldOut) or frame.study.view.folds == TEST_FILE:
        return listing
    classes = np.flatnonzero(frame.moments.counts)
    predicted = found.evaluation.predicted
    columns = list(listing.columns)
    place = next(j for j, column in enumerate(columns) if column.options) + 1
    title = "held out, refitted" if frame.settings.hand else "held out"
    columns.insert(place, class_column(frame, title, lambda rows: classes[predicted[rows]]))
    return listing._replace(key=(listing.key, found), columns=columns)
