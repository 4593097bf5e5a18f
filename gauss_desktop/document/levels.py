"""Keeping a table's categories in step with the levels and classes that a model names."""

from collections.abc import Sequence

from gauss_desktop.data.columns import CategoryColumn
from gauss_desktop.data.conversion import as_category, with_levels
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.document.schema import Schema


def with_more_levels(dataset: Dataset, name: str, more: Sequence[str]) -> Dataset:
    """Give a category any of these levels that it lacks, after its own."""
    known = dataset.column(name, CategoryColumn).levels
    levels = tuple(dict.fromkeys([*known, *more]))
    if levels == known:
        return dataset
    return dataset.recoded(name, lambda column: with_levels(as_category(column), levels))


def with_named_levels(schema: Schema, dataset: Dataset) -> Dataset:
    """Give each category the levels that the model names, even if no row has them."""
    named = schema.candidates.coding | {schema.class_column: tuple(schema.class_names)}
    for name in named.keys() & dataset.columns.keys():
        dataset = with_more_levels(dataset, name, named[name])
    return dataset
