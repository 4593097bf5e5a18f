"""Studies of data that come from no table: drawn, typed or generated."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gauss_desktop.data.columns import CategoryColumn, Column, NumberColumn, TextColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.document.schema import Schema, named
from gauss_desktop.document.study import Study


def classification(
    title: str, features: Sequence[str], values: ArrayLike, labels: ArrayLike, names: Sequence[str]
) -> Study:
    """`values` are (N, d), and `labels` are places among the class `names`."""
    return _study(title, _numbers(features, values), "class", labels, names)


def regression(
    title: str,
    features: Sequence[str],
    values: ArrayLike,
    labels: ArrayLike = 0,
    names: Sequence[str] = "A",
    response: str = "y",
) -> Study:
    """`values` are (N, d + 1), with the response last. The labels only group the points."""
    return _study(title, _numbers([*features, response], values), "group", labels, names, response)


def messages(
    title: str, texts: Sequence[str], labels: ArrayLike, names: Sequence[str], message: str = ""
) -> Study:
    """A corpus, and the `message` that its model is asked about."""
    study = _study(title, [TextColumn.of("text", texts)], "class", labels, names)
    return replace(study, view=replace(study.view, message=message))


def categories(
    title: str,
    levels: Mapping[str, Sequence[str]],
    codes: ArrayLike,
    labels: ArrayLike,
    names: Sequence[str],
) -> Study:
    """`codes` are (N, d) places among each column's `levels`."""
    table = np.asarray(codes, np.int16).T
    columns: list[Column] = [
        CategoryColumn(name, values.copy(), tuple(levels[name]))
        for name, values in zip(levels, table, strict=True)
    ]
    return _study(title, columns, "class", labels, names)


def at_equal_aspect(study: Study) -> Study:
    """The study with both axes on one scale, so that a round Gaussian looks round."""
    return replace(study, view=replace(study.view, equal_aspect=True))


def with_notes(study: Study, *notes: str) -> Study:
    return replace(study, schema=replace(study.schema, notes=notes))


def _numbers(names: Sequence[str], values: ArrayLike) -> list[Column]:
    table = np.asfortranarray(np.reshape(values, (-1, len(names))), float)
    return [NumberColumn(name, column) for name, column in zip(names, table.T, strict=True)]


def _study(
    title: str,
    columns: list[Column],
    class_column: str,
    labels: ArrayLike,
    names: Sequence[str],
    response: str = "",
) -> Study:
    size = len(columns[0].values)
    codes = np.broadcast_to(labels, size).astype(np.int16)
    dataset = Dataset.of([*columns, CategoryColumn(class_column, codes, tuple(names))], size)
    recipe = Recipe.fit(dataset, [column.name for column in columns if column.name != response])
    groups = class_column if response else ""
    return Study.of(Schema(title, recipe, response or class_column, named(names), groups), dataset)
