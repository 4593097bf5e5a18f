from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from gauss_desktop.data.columns import CategoryColumn, NumberColumn, TextColumn
from gauss_desktop.data.conversion import as_category, as_number, with_levels
from gauss_desktop.data.terms import Dummies, Numeric, Product, Transformed
from gauss_desktop.data.transforms import LOG, power
from gauss_desktop.document import classes, edits, variables
from gauss_desktop.document.lesson import Project
from gauss_desktop.document.view import TEST_FILE, PinnedBoundary
from gauss_desktop.files.further_tables import read_test_rows
from gauss_desktop.files.project import load, save
from gauss_desktop.files.reading import parse_table
from gauss_desktop.refusal import Refusal
from tests.document.test_history import assert_same
from tests.support import edited, imported, model_of

TABLE = """name,a,b,c,site,shade,kind
n1,1,5,0.5,007,dark,u
n2,2,3,,010,pale,u
n3,4,4,0.1,120,dark,u
n4,3,9,0.9,007,,u
n5,6,1,0.3,010,pale,v
n6,8,2,0.8,120,dark,v
n7,7,7,0.2,007,pale,v
n8,9,6,0.4,010,dark,v
n9,5,8,,120,grey,w
"""


def table(*features, target="kind", regression=False):
    return imported(TABLE, target, features, regression)


def axes(study):
    return [study.schema.raw_columns[j] for j in study.view.axes]


def test_ticking_gives_the_fit_of_an_import_with_those_columns():
    ticked = variables.with_columns(table("a"), ["shade", "b"])
    expected = table("a", "shade", "b")
    assert ticked.schema.features == ("a", "shade=grey", "shade=pale", "b")
    assert ticked.points.values.tolist() == expected.points.values.tolist()
    assert ticked.points.ids.tolist() == [0, 1, 2, 4, 5, 6, 7, 8]
    assert axes(ticked) == ["a", "b"]


def test_levels_and_classes_follow_the_rows_that_are_fitted():
    study = edited(table("a", "c", "shade"), classes.set_priors([1, 3]))
    assert study.schema.class_names == ["u", "v"]
    without = variables.without_terms(study, [Numeric("c")])
    assert without.schema.features == ("a", "shade=grey", "shade=pale")
    assert without.schema.class_names == ["u", "v", "w"]
    assert without.settings.priors == (1, 3, 2)
    assert variables.with_columns(without, ["c"]).schema.features == ("a", "shade=pale", "c")


def test_axes_and_probe_stay_with_their_names():
    study = edited(table("a", "b", "c"), edits.set_view(axes=(2, 1), probe=(1.0, 2.0, 3.0)))
    without = variables.without_terms(study, [Numeric("a")])
    assert axes(without) == ["c", "b"] and without.view.probe == (2, 3)
    again = variables.with_columns(without, ["a"])
    assert axes(again) == ["c", "b"] and again.view.probe == approx((2, 3, 38 / 7))
    assert axes(variables.without_terms(study, [Numeric("c")])) == ["a", "b"]


def test_a_model_set_by_hand_loses_a_feature_but_cannot_gain_one():
    study = table("a", "b", "c")
    mixture = model_of(study, "lda").parameters.mixture
    pinned = PinnedBoundary(mixture, 1 - np.eye(2))
    study = edited(
        study, edits.set_settings(manual=mixture), edits.set_view(pinned_boundary=pinned)
    )
    fewer = variables.without_terms(study, [Numeric("b")])
    assert fewer.settings.manual.means.tolist() == mixture.means[:, [0, 2]].tolist()
    assert fewer.view.pinned_boundary is None
    assert variables.with_columns(fewer, ["b"]).settings.manual is None


def test_the_last_feature_stays_and_a_column_must_leave_rows_and_have_few_levels():
    study = table("a")
    with pytest.raises(Refusal, match="at least one feature"):
        variables.without_terms(study, [Numeric("a")])
    blank = study.dataset.with_columns(NumberColumn("blank", np.full(9, np.nan)))
    with pytest.raises(Refusal, match="gaps in “blank”"):
        variables.with_columns(replace(study, dataset=blank), ["blank"])
    rows = "".join(f"n{i},{i},{'uv'[i % 2]}\n" for i in range(150))
    long = imported("name,a,kind\n" + rows, "kind", ["a"])
    for change in (
        lambda: variables.with_columns(long, ["name"]),
        lambda: variables.with_type(long, "a", "category"),
    ):
        with pytest.raises(Refusal, match="150 different values"):
            change()


@pytest.mark.parametrize("features", [["a"], ["a", "site"]])
def test_codes_keep_their_spelling_through_either_type(features):
    study = variables.with_type(table(*features), "site", "number")
    assert study.dataset.columns["site"].values[:3].tolist() == [7, 10, 120]
    coded = variables.with_columns(variables.with_type(study, "site", "category"), ["site"])
    assert coded.schema.features == ("a", "site=010", "site=120")
    assert coded.dataset.columns["site"].texts()[:3] == ["007", "010", "120"]


def test_prices_and_decimal_commas_go_there_and_back():
    study = imported("p;q;k\n$5;1,50;u\n$7;2,25;v\n$5;1,50;v\nNA;3;u\n", "k", ["p", "q"])
    for name, levels in (("p", ("$5", "$7")), ("q", ("1,50", "2,25", "3"))):
        column = study.dataset.columns[name]
        assert as_category(column).levels == levels
        assert np.array_equal(as_number(as_category(column)).values, column.values, equal_nan=True)


@pytest.mark.parametrize("text", ["dark", "1,234", "1e999", "nan", "1_0"])
def test_what_is_no_number_is_named(text):
    with pytest.raises(Refusal, match=text):
        as_number(TextColumn.of("x", ["1", text]))


def test_reordering_levels_keeps_rows_between_levels():
    column = CategoryColumn("x", np.array([0, 2, -1, 1]), ("a", "b"), np.array([[0.3, 0.7]]))
    assert with_levels(column, ["b", "new"]).indicator("b").tolist() == [0, 0.7, 0, 1]


def test_the_reference_level_changes_coefficients_but_no_prediction_and_outlasts_a_tick():
    study = table("b", "shade", target="a", regression=True)
    pale = variables.with_reference(study, "shade", "pale")
    assert pale.schema.features == ("b", "shade=dark", "shade=grey")
    before, after = (model_of(each, "regression") for each in (study, pale))
    assert after.parameters.coefficients[1] == approx(-before.parameters.coefficients[2])
    assert after.predict(pale.dataset) == approx(before.predict(study.dataset), nan_ok=True)
    again = variables.with_columns(variables.with_terms(pale, [Numeric("b")]), ["shade"])
    assert again.schema.features == pale.schema.features


def test_the_target_can_change_and_with_it_the_kind_of_study():
    study = edited(table("a", "b"), classes.set_priors([1, 2, 3]))
    shades = variables.with_target(study, "shade", regression=False)
    assert shades.schema.class_names == ["dark", "grey", "pale"] and shades.settings.priors is None
    assert variables.suggests_regression(study, "b")
    assert not variables.suggests_regression(study, "shade")
    line = variables.with_target(study, "b", regression=True)
    assert (line.kind, axes(line)) == ("regression", ["a", "b"])
    assert line.points.values.tolist() == study.points.values.tolist()
    assert axes(variables.with_target(line, "a", regression=True)) == ["b", "a"]
    back = variables.with_target(line, "kind", regression=False)
    assert back.kind == "classes" and list(back.dataset.columns) == list(study.dataset.columns)


def test_test_rows_follow_a_type_or_go_with_a_column_that_they_lack():
    study = table("a", "site")
    test = study.dataset.only(["a", "site", "kind"]).take(np.array([1, 5]))
    study = edited(study, edits.set_test(test), edits.set_view(folds=TEST_FILE))
    coded = variables.with_type(study, "site", "category")
    assert coded.test.values.tolist() == [[2, 1, 0], [8, 0, 1]] and coded.view.folds == TEST_FILE
    wider = variables.with_columns(coded, ["b"])
    assert wider.test is None and wider.view.folds == 10


def test_measured_values_follow_a_change_of_type():
    study = table("a", "site")
    moved = study.points.take(np.array([0]))
    moved.values[0, 1] = 10
    study = edited(study, edits.put(np.array([0]), moved))
    coded = variables.with_type(study, "site", "category").dataset
    assert coded.columns["site"].texts()[0] == "010"
    assert coded.as_measured().columns["site"].texts()[0] == "007"


def test_a_test_file_has_the_columns_that_are_ticked_later_and_the_same_spelling():
    study = table("a", "site")
    rows, _ = read_test_rows(study, parse_table("a,site,b,shade,kind\n1,10,2,pale,u\n", "test"))
    study = edited(study, edits.set_test(rows))
    coded = variables.with_columns(variables.with_type(study, "site", "category"), ["b", "shade"])
    assert coded.test.values.tolist() == [[1, 1, 0, 2, 0, 1]]


def test_spellings_are_saved_for_just_the_rows_that_are(tmp_path):
    study = table("a", "site")
    study = study.with_data(study.schema, study.dataset.take(np.array([0, 2, 5, 6])))
    save(tmp_path / "p.gauss", Project({"classes": study}))
    opened = load(tmp_path / "p.gauss").studies["classes"]
    assert opened.dataset.columns["site"].spellings == (("007", 7),)
    assert variables.with_type(opened, "site", "category").schema.recipe.coding == {
        "site": ("007", "120")
    }


def test_the_edit_has_an_exact_inverse():
    study = edited(table("a", "c"), edits.set_view(axes=(1, 0)))
    new = variables.with_type(variables.with_columns(study, ["site"]), "a", "category")
    changed, undo = variables.adopt(new)(study)
    restored, redo = undo(changed)
    for found, expected in ((restored, study), (redo(restored)[0], new)):
        assert found.schema is expected.schema
        assert_same(found.dataset, expected.dataset)
        assert found.view == expected.view
        assert found.points.values.tolist() == expected.points.values.tolist()


def test_derived_terms_come_and_go_and_the_probe_keeps_its_level():
    study = edited(table("b", "shade"), edits.set_view(probe=(2.0, 0.0, 1.0)))
    product = Product((Numeric("b"), Dummies("shade")))
    study = variables.with_added(study, [Transformed("a", LOG), product])
    assert study.points.values[1].tolist() == approx([3, 0, 1, np.log(2), 0, 3])
    twice = variables.with_added(study, [Product(product.factors[::-1])])
    assert twice.schema.features == study.schema.features
    grey = variables.with_reference(study, "shade", "grey")
    assert grey.schema.features[-2:] == ("b:shade=dark", "b:shade=pale")
    assert grey.view.probe[:3] == (2, 0, 1)
    assert variables.without_terms(grey, [product]).schema.features[-1] == "log(a)"
    assert variables.with_type(study, "a", "category").schema.features[3] == "a=2"


def test_a_value_outside_a_domain_is_named():
    study = imported("x,y\n1,1\n0,3\n3,-2\n4,5\n", "y", ["x"], regression=True)
    with pytest.raises(Refusal, match=r"“log\(x\)” cannot be computed in row 2"):
        variables.with_added(study, [Transformed("x", LOG)])
    with pytest.raises(Refusal, match="row 3"):
        variables.with_response(study, LOG)
    assert variables.with_response(study, power(2)).points.values[:, 1].tolist() == [1, 9, 4, 25]
