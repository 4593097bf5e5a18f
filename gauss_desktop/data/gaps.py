"""The features of rows that lack some of their values."""

import numpy as np

from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.numerics.arrays import Floats, Mask


def with_gaps(recipe: Recipe, dataset: Dataset) -> tuple[Floats, Mask]:
    """The features (N, d) with NaN where a column is missing, and the rows that can be used so.

    A row cannot if it has no feature at all, or has a value that the recipe cannot take.
    """
    x = np.asarray(recipe.transform(dataset))
    missing = {term.column: dataset.columns[term.column].missing() for term in recipe.needed_terms}
    for values, feature in zip(x.T, recipe.features, strict=True):
        for column in feature.term.columns:
            values[missing[column]] = np.nan
    usable = ~np.isnan(x).all(1)
    for term in recipe.needed_terms:
        usable &= missing[term.column] | ~Recipe((term,)).incomplete(dataset)
    for _, rows in recipe.undefined(dataset):
        usable &= ~rows
    return x, usable
