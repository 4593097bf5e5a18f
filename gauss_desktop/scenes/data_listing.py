"""The whole table: every column and row, the derived terms, and the model's view of each row."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from gauss_desktop.data.columns import CategoryColumn, TextColumn, printed_date
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.terms import Term, is_derived
from gauss_desktop.document.entering import OTHER_LEVEL
from gauss_desktop.document.schema import Schema
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.typicality import ATYPICAL
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.listing import Columns, Listing, ListingColumn, class_column
from gauss_desktop.scenes.marks import Marker
from gauss_desktop.scenes.row_filters import row_filters
from gauss_desktop.scenes.row_results import RowResults
from gauss_desktop.scenes.state import class_marker
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.scenes.typeset import clipped, fixed, number

_SAMPLE = 500  # Rows from which a column's decimals are chosen.
_MAX_WRITTEN_DECIMALS = 4
# Behind more columns than these the results would be out of sight. A table that is being keyed in
# keeps its order for longer.
_MAX_LEADING = 5
_MAX_LEADING_TYPED = 12


class _Column(NamedTuple):
    """One of the dataset's columns, with its place among the points' raw columns if it has one."""

    title: str
    place: int | None
    used: bool


class _Derived(NamedTuple):
    """A derived feature, with its place among the points' columns, and among its term's."""

    title: str
    place: int
    term: Term
    within: int


class _Result(NamedTuple):
    title: str


@dataclass(frozen=True, eq=False)
class _Layout:
    """The listing's columns in order. It outlasts a drag, however many there are."""

    entries: list[_Column | _Derived | _Result]
    titles: tuple[str, ...]
    sources: tuple[str, ...]


def data_listing(frame: Frame) -> Listing:
    state, results = frame
    dataset = state.study.dataset
    layout = results.cache.get(_layout, state.schema, state.committed.dataset)
    data = state.schema, dataset, results.points
    return results.cache.get(_listing, layout, *data, results.model, state.theme)


def _layout(schema: Schema, dataset: Dataset) -> _Layout:
    raw = schema.recipe.raw.features
    places = {feature.name: j for j, feature in enumerate(raw) if feature.level is None}
    if schema.regression and schema.target_transform is None:
        places[schema.target] = len(raw)
    used = set(schema.used_columns)
    hidden = schema.groups if len(schema.classes) == 1 else ""
    own = [_Column(n, places.get(n), n in used) for n in dataset.columns if n != hidden]
    results = [_Result(title) for title in _result_titles(schema, dataset)]
    derived = list(_derived(schema))
    entries: list[_Column | _Derived | _Result] = [*own, *derived, *results]
    most = _MAX_LEADING if dataset.measured else _MAX_LEADING_TYPED
    if schema.recipe.text_column or len(own) + len(derived) > most:
        names = [column for column in own if column.title == schema.row_names]
        first = [*names, *(c for c in own if c.title == schema.target and c not in names)]
        entries = [*first, *results, *(column for column in own if column not in first), *derived]
    roles = (
        {schema.recipe.text_column: "message", schema.target: "class"}
        if schema.recipe.text_column
        else {}
    )
    titles = tuple(roles.get(entry.title, entry.title) for entry in entries)
    sources = tuple(entry.title if isinstance(entry, _Column) else "" for entry in entries)
    return _Layout(entries, titles, sources)


def _derived(schema: Schema) -> Iterator[_Derived]:
    seen: dict[Term, int] = {}
    for j, feature in enumerate(schema.recipe.features if schema.recipe.derived else ()):
        if is_derived(feature.term):
            seen[feature.term] = seen.get(feature.term, -1) + 1
            yield _Derived(feature.name, j, feature.term, seen[feature.term])
    if schema.target_transform:
        yield _Derived(schema.response.name, len(schema.features), schema.response, 0)


def _result_titles(schema: Schema, dataset: Dataset) -> list[str]:
    """The titles of the model's columns, even without a fit, so that the table holds still."""
    if schema.regression:
        return ["fitted", "residual", "Mahalanobis", "Cook’s D"]
    if schema.recipe.text_column:
        return ["predicted"]
    titles = ["predicted", "P(own class)"]
    if dataset.measured and dataset.columns[schema.target].missing().any():
        titles.insert(1, "P(predicted)")
    if len(schema.recipe.coding) < len(schema.recipe.raw_terms):
        titles += ["Mahalanobis", "typicality"]
    return titles


def _listing(
    layout: _Layout,
    schema: Schema,
    dataset: Dataset,
    live: LivePoints,
    model: FittedModel | None,
    theme: Theme,
) -> Listing:
    results = RowResults(schema, dataset, live, model)

    def make(j: int) -> ListingColumn:
        match layout.entries[j]:
            case _Column() as entry:
                column = _own_column(entry, results, theme)
                return column._replace(
                    title=layout.titles[j], tip="" if entry.used else "Not in the model."
                )
            case _Derived() as entry:
                return _derived_column(entry, results)
        return _result_column(layout.titles[j], results, theme)

    text = schema.recipe.text_column
    named = text or schema.row_names
    searched = dataset.columns[named].texts if named else None
    filters = row_filters(schema, dataset, live.resting)
    columns = Columns(layout.titles, layout.sources, make)
    name = "Messages" if text else "Data"
    return Listing(name, len(dataset), columns, filters, searched, dataset)


def _own_column(entry: _Column, results: RowResults, theme: Theme) -> ListingColumn:
    name = entry.title
    column = results.dataset.columns[name]
    if isinstance(column, TextColumn):
        width = 0 if name == results.schema.recipe.text_column else 130
        show = partial(clipped, most=300)
        return ListingColumn(name, column.texts, show, name, width=width, textual=True)
    if isinstance(column, CategoryColumn):
        return _category_column(column, results.schema, theme)

    def values(rows: Ints) -> Floats:
        found = column.values[rows]
        return found if entry.place is None else results.dragged(rows, found, entry.place, True)

    if column.is_date:
        return ListingColumn(name, values, printed_date, name, width=130)
    written = results.dataset.originals.get(name, column.values)
    return ListingColumn(name, values, _formatter(written, results.dataset.measured > 0), name)


def _category_column(column: CategoryColumn, schema: Schema, theme: Theme) -> ListingColumn:
    levels = column.levels

    def show(j: int) -> str:
        if j >= len(levels):
            return "between levels"
        return levels[j] if j >= 0 else ""

    options = [level for level in levels if level != OTHER_LEVEL]
    plain = ListingColumn(column.name, column.values.take, show, column.name, options, textual=True)
    if column.name != schema.class_column:
        return plain
    markers = {
        levels.index(name): class_marker(schema, theme, k, 10)
        for k, name in enumerate(schema.class_names)
    }
    return plain._replace(options=schema.class_names, marker=markers.get, width=112)


def _derived_column(entry: _Derived, results: RowResults) -> ListingColumn:
    recipe = Recipe((entry.term,))
    needed = results.dataset.only(recipe.columns)

    def resting(rows: Ints) -> Floats:
        taken = needed.take(rows)
        feature = np.asarray(recipe.transform(taken))[:, entry.within]
        return np.where(recipe.incomplete(taken), np.nan, feature)

    def values(rows: Ints) -> Floats:
        return results.dragged(rows, resting(rows), entry.place, False)

    show = _formatter(resting(np.arange(min(len(needed), _SAMPLE))), False)
    return ListingColumn(entry.title, values, show, tip="Derived, so it follows its columns.")


def _result_column(title: str, results: RowResults, theme: Theme) -> ListingColumn:
    if title == "predicted":
        return class_column(results.schema, theme, title, results.predicted)
    if title in ("fitted", "residual"):
        sample = np.arange(min(len(results.dataset), _SAMPLE))
        show = _formatter(results.responses(sample, live=False), False)
        return ListingColumn(
            title, results.fitted if title == "fitted" else results.residuals, show
        )
    if title == "typicality":
        flag = Marker("diamond", 9, "", theme.ink, 1.2)
        return ListingColumn(
            title,
            results.typicalities,
            partial(_figure, 0),
            marker=lambda value: flag if value < ATYPICAL else None,
            width=104,
            tip=f"Below {ATYPICAL:g}, the row is like no class.",
        )
    values, scale = {
        "Cook’s D": (results.cooks_distances, 0),
        "P(predicted)": (results.predicted_posteriors, 0),
        "P(own class)": (results.own_posteriors, 0),
        "Mahalanobis": (results.distances, 10),
    }[title]
    return ListingColumn(title, values, partial(_figure, scale), width=104)


def _formatter(values: Floats, as_written: bool) -> Callable[[float], str]:
    """Show numbers with the decimals that a table gave them, or else that their spread needs."""
    sample = values[:: len(values) // _SAMPLE + 1]
    sample = sample[~np.isnan(sample)]
    size = float(np.abs(sample).max(initial=0))
    scale = float((sample / size).std() * size) if size else 0.0
    if as_written and size < 1e15:
        for decimals in range(_MAX_WRITTEN_DECIMALS + 1):
            if (sample.round(decimals) == sample).all():
                return partial(_written, decimals, scale)
    return partial(_figure, scale or size or 1.0)


def _written(decimals: int, scale: float, value: float) -> str:
    if abs(value) < 1e15 and round(value, decimals) == value:
        return fixed(value, decimals)
    return _figure(scale, value)


def _figure(scale: float, value: float) -> str:
    return "" if np.isnan(value) else number(value, scale)
