"""Datasets and recipes, against values that are worked by hand."""

import numpy as np
import pytest

from gauss_desktop.data.columns import CategoryColumn, NumberColumn, TextColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.terms import Dummies, Numeric, Words

X = NumberColumn("x", np.array([1.5, np.nan, 3, 4, 5]))
SITE = CategoryColumn("site", np.array([0, 3, 1, -1, 2]), ("a", "b", "c", "z"))
NAME = TextColumn.of("name", ["Ann", "Bo", "Cy", "Di", "Ed"])
DATASET = Dataset.of([X, SITE, NAME], 5)
COMPLETE = np.array([0, 2, 4])
RECIPE = Recipe.fit(DATASET, ["site", "x"], COMPLETE)


def rows(dataset):
    texts = (column.texts() for column in dataset.columns.values())
    return list(zip(dataset.ids.tolist(), *texts, strict=True))


def test_rows_keep_their_ids_and_return_to_their_places():
    removed = np.array([0, 3])
    rest = DATASET.without(removed)
    assert rows(rest) == [(1, "", "z", "Bo"), (2, "3", "b", "Cy"), (4, "5", "c", "Ed")]
    assert rows(DATASET.take(removed)) == [(0, "1.5", "a", "Ann"), (3, "4", "", "Di")]
    assert rest.rows_of(np.array([2, 4])).tolist() == [1, 2]
    assert rows(rest.merged(DATASET.take(removed))) == rows(DATASET)
    assert rows(rest.blank(2)) == [(5, "", "", ""), (6, "", "", "")]


def test_an_update_copies_only_the_columns_that_change():
    new = DATASET.take(np.array([1, 2])).with_columns(NumberColumn("x", np.array([7, np.nan])))
    updated = DATASET.updated(new)
    assert updated.columns["x"].texts() == ["1.5", "7", "", "4", "5"]
    assert X.texts() == ["1.5", "", "3", "4", "5"]
    assert updated.columns["site"].values is SITE.values


def test_columns_keep_the_table_s_order_and_their_type():
    assert list(DATASET.only(["name", "x"]).columns) == ["x", "name"]
    assert list(DATASET.with_columns(X).columns) == ["x", "site", "name"]
    with pytest.raises(TypeError, match="site"):
        DATASET.column("site", NumberColumn)


def test_a_recipe_codes_the_levels_of_the_fitted_rows_against_the_first():
    assert RECIPE.terms == (Dummies("site", ("a", "b", "c")), Numeric("x"))
    assert RECIPE.names == ("site=b", "site=c", "x")
    assert RECIPE.transform(DATASET)[COMPLETE].tolist() == [[0, 0, 1.5], [1, 0, 3], [0, 1, 5]]
    assert RECIPE.incomplete(DATASET).tolist() == [False, True, False, True, False]
    assert Recipe.fit(DATASET, ["name"]).terms == (Words("name"),)


def test_levels_are_known_by_name_and_an_unknown_one_is_a_gap():
    site = CategoryColumn("site", np.array([0, 1, 2]), ("c", "new", "a"))
    other = Dataset.of([NumberColumn("x", np.ones(3)), site], 3)
    assert RECIPE.incomplete(other).tolist() == [False, True, False]
    assert RECIPE.transform(other)[[0, 2]].tolist() == [[0, 1, 1], [0, 0, 1]]


def test_a_column_whose_features_are_all_left_out_is_not_needed():
    recipe = RECIPE.select(np.array([False, False, True]))
    assert recipe.needed_terms == (Numeric("x"),)
    assert recipe.incomplete(DATASET.only(["x"])).tolist() == [False, True, False, False, False]


def test_features_turn_back_into_the_nearest_level():
    matrix = np.array([[0.6, 0.1, 7], [0.2, 0.3, 8], [0, 1, 9]])
    changed = RECIPE.inverse_transform(matrix, DATASET.take(COMPLETE))
    assert rows(changed) == [(0, "7", "b", "Ann"), (2, "8", "a", "Cy"), (4, "9", "c", "Ed")]


def test_a_column_named_like_a_dummy_stays_apart_from_it():
    dataset = DATASET.with_columns(NumberColumn("site=b", np.arange(10.0, 15))).take(COMPLETE)
    recipe = Recipe.fit(dataset, ["site", "site=b"])
    assert recipe.names == ("site=b (2)", "site=c", "site=b")
    assert recipe.transform(dataset).tolist() == [[0, 0, 10], [1, 0, 12], [0, 1, 14]]
    without_dummy = recipe.select(np.array([False, True, True]))
    assert without_dummy.transform(dataset).tolist() == [[0, 10], [0, 12], [1, 14]]
