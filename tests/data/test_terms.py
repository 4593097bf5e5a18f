"""Derived terms: their spelling, their fits against R's, their domains, and every scorer."""

import csv
import io
import json
import runpy

import jsonschema
import numpy as np
import openpyxl
import pytest
from pytest import approx

import gauss_desktop as gauss
from gauss_desktop.data.dragging import Drag, LivePoints
from gauss_desktop.data.spelling import parse_term
from gauss_desktop.data.terms import Numeric, Product, Transformed, contains
from gauss_desktop.data.transforms import LOG, SQRT, power
from gauss_desktop.document import edits, selecting, variables
from gauss_desktop.document.lesson import Lesson, LessonStep, Project, Scene
from gauss_desktop.files import project
from gauss_desktop.files.frames import table_of
from gauss_desktop.files.further_tables import study_on
from gauss_desktop.files.project import decode, encode
from gauss_desktop.files.reading import parse_table
from gauss_desktop.files.sources import study_from
from gauss_desktop.locations import RESOURCES
from gauss_desktop.refusal import Refusal
from tests.cars import CARS, cars
from tests.spreadsheet import recalculate

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
RICH = "am,cyl,hp^-1,am:cyl,hp:wt,log(wt):am,sqrt(hp),wt^1.5"
NEW = {
    "am": ["auto", "manual", "manual", "auto", "auto", "other", "auto"],
    "cyl": ["six", "four", "eight", "six", "six", "six", "six"],
    "hp": [100, 200, 150, 0, 100, 100, None],
    "wt": [2.8, 3.2, 1, 2, -1, 2, 2],
}


def fitted(target, features, model="regression", table=CARS):
    return gauss.fit(table, model, target, features.split(","))


def coefficients(model):
    return [model.parameters["intercept"], *model.parameters["coefficients"]]


def test_a_parabola_is_that_of_r():
    model = fitted("mpg", "hp,hp^2")
    assert model.features == ["hp", "hp^2"]
    assert coefficients(model) == approx([40.409117202858, -0.213308259945, 0.000420815629433])


def test_a_transformed_target_is_predicted_in_its_own_unit():
    model = fitted("LOG( mpg )", "Sqrt(HP),log(wt),am,log(wt) : am")
    assert model.parameters["target"] == "log(mpg)"
    assert model.features == ["sqrt(hp)", "log(wt)", "am=manual", "log(wt):am=manual"]
    expected = [4.170408910756, -0.04348312874, -0.620074044652, -0.121595933421, 0.130817664626]
    assert coefficients(model) == approx(expected)
    new = {"hp": [100], "wt": [1], "am": ["auto"]}
    assert model.predict(new) == approx([expected[0] + 10 * expected[1]])


def test_products_of_categories_are_those_of_r():
    model = fitted("mpg", "am,cyl,hp^-1,am:cyl,hp:wt")
    assert model.features[4:] == ["am=manual:cyl=four", "am=manual:cyl=six", "hp:wt"]
    expected = [479.1251551806, 1.6233382808683, -1.061029956278, -0.00676925297658]
    assert coefficients(model)[4:] == approx(expected)


@pytest.mark.parametrize(
    ("model", "features", "expected"),
    [
        ("lda", ["log(hp)", "wt", "log(hp):wt"], [0.276538721694, 0.455478229009]),
        ("qda", ["hp", "hp^2", "sqrt(wt)"], [0.164769160931, 0.202811348228]),
    ],
)
def test_posteriors_are_those_of_r(model, features, expected):
    classifier = gauss.fit(CARS, model, "am", features, unbiased=True)
    assert classifier.predict_proba({"hp": [100, 200], "wt": [2.8, 3.2]})[:, 1] == approx(expected)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("a:b", Numeric("a:b")),
        ("log(a)", Numeric("log(a)")),
        ("log(b)", Transformed("b", LOG)),
        ("sqrt(a:b)", Transformed("a:b", SQRT)),
        ("b^-.5", Transformed("b", power(-0.5))),
        ("a:b:b^2", Product((Numeric("a:b"), Transformed("b", power(2))))),
        ("b:a", Product((Numeric("b"), Numeric("a")))),
        ("exp(b)", None),
        ("b:", None),
        ("b^b", None),
    ],
)
def test_a_column_with_the_very_name_wins(text, term):
    names = {"a", "b", "a:b", "log(a)"}
    assert parse_term(text, lambda name: name if name in names else None) == term


def test_a_derived_name_that_clashes_gets_a_suffix():
    table = CARS | {"hp^2": CARS["wt"]}
    model = fitted("mpg", "hp^2,hp^2.0", table=table)
    assert model.features == ["hp^2", "hp^2 (2)"]
    assert coefficients(model) == approx(coefficients(fitted("mpg", "wt,hp^2")))


def test_a_product_without_its_number_says_which_level_has_no_slope():
    [note] = fitted("mpg", "am,hp:am").parameters["notes"]
    assert "zero wherever “am” is “auto”. Add “hp”" in note
    assert fitted("mpg", "am,hp,am:hp,hp:wt").parameters["notes"] == []


def test_only_a_product_contains_other_terms():
    hp, square, wt, product, triple = cars("mpg", "hp,hp^2,wt,wt:hp,hp:am:wt").schema.recipe.terms
    assert contains(product, hp) and contains(product, wt) and contains(triple, product)
    assert not (contains(square, hp) or contains(product, square) or contains(product, product))


@pytest.mark.parametrize(
    ("target", "features", "model", "words"),
    [
        ("mpg", "log(am)", "regression", "needs numbers in “am”"),
        ("mpg", "log(power)", "regression", "no column “power”"),
        ("mpg", "hp:wt,wt:hp", "regression", "named twice"),
        ("mpg", "hp^0", "regression", "other than zero"),
        ("mpg", "hp^400", "regression", "cannot be computed"),
        ("log(mpg)", "hp:mpg", "regression", "both the target and a feature"),
        ("mpg:wt", "hp", "regression", "cannot be a product"),
        ("log(mpg)", "hp", "lda", "Only a regression"),
    ],
)
def test_refusals(target, features, model, words):
    with pytest.raises(Refusal, match=words):
        fitted(target, features, model)


@pytest.mark.parametrize(("target", "features"), [("y", "log(dose)"), ("log(dose)", "y")])
def test_a_value_outside_the_domain_is_named_with_its_line(tmp_path, target, features):
    path = tmp_path / "doses.csv"
    path.write_text("Exported today\n\ndose,y\n1,1\n-1,\n0,3\n3,2\n4,5\n", encoding="utf-8")
    with pytest.raises(Refusal, match=r"on line 6, where “dose” is 0\.$"):
        fitted(target, features, table=path)


@pytest.mark.parametrize("transform", [LOG, SQRT, *map(power, [2, 3, -1, -2, 0.5])])
def test_inverting_a_transform(transform):
    values = np.array([-2.5, -1, 0.3, 7])
    values = values[~np.isnan(transform.apply(values))]
    assert transform.invert(transform.apply(values), np.sign(values)) == approx(values)
    assert (transform.invert(transform.apply(values), values) == values).all()


def test_a_drag_has_the_moments_of_the_moved_rows():
    study = cars("log(mpg)", RICH)
    points = study.points
    rows = np.array([3, 8, 20])
    shift = np.array([0, 0, 0, 15, 0.25, 0.1])
    rest = points.moments_without(rows)
    live = LivePoints(
        points, Drag(rows, rest, points.take(rows), shift, points.raw.moments_without(rows))
    )
    after = edits.put(rows, live.drag.moved)(study)[0]
    assert after.dataset.columns["hp"].values[rows] == approx(np.take(CARS["hp"], rows) + 15)
    assert after.dataset.columns["mpg"].values[3] == approx(21.4 * np.exp(0.1))
    assert live.all.values == approx(after.points.values)
    assert live.take(np.arange(5)).values == approx(after.points.values[:5])
    assert live.moments.scatters == approx(after.points.moments.scatters)
    assert live.raw.moments.means == approx(after.points.raw.moments.means)


def test_a_project_keeps_its_terms_and_fits_them_to_another_table(tmp_path):
    study = cars("sqrt(mpg)", RICH)
    project.save(tmp_path / "cars.gauss", Project({"regression": study}, "regression"))
    opened = project.load(tmp_path / "cars.gauss").studies["regression"]
    assert opened.schema.recipe.terms == study.schema.recipe.terms
    assert opened.view == study.view
    shouted = table_of({name.upper(): values for name, values in CARS.items()})
    for other in (opened, study_on(opened, shouted)):
        assert (other.points.values == study.points.values).all()


@pytest.fixture(scope="module")
def rich():
    model = fitted("log(mpg)", RICH)
    expected = model.predict(NEW)
    assert np.isnan(expected).tolist() == [False] * 3 + [True] * 4
    return model, approx(expected, nan_ok=True)


def test_parameters_and_the_python_scorer_take_raw_columns(rich, tmp_path):
    model, expected = rich
    model.save(tmp_path / "m.json")
    model.save(tmp_path / "m.py")
    schema = json.loads((RESOURCES / "parameters.schema.json").read_text(encoding="utf-8"))
    jsonschema.validate(model.parameters, schema)
    assert gauss.load(tmp_path / "m.json").predict(NEW) == expected
    assert runpy.run_path(str(tmp_path / "m.py"))["predict"](NEW)["predicted"] == expected


def test_the_workbook_takes_raw_columns(rich, tmp_path):
    model, expected = rich
    model.save(path := tmp_path / "m.xlsx")
    book = openpyxl.load_workbook(path)
    sheet = book["Score"]
    sheet.delete_rows(20, 1000)
    for j in range(1, 5):
        for i, value in enumerate(NEW[sheet.cell(4, j).value], 5):
            sheet.cell(i, j, value)
    book.save(path)
    done = openpyxl.load_workbook(recalculate([path]) / "m.xlsx", data_only=True)["Score"]
    assert [done.cell(i, 5).value or np.nan for i in range(5, 12)] == expected


def test_the_other_exports_name_the_terms(rich, tmp_path):
    model, _ = rich
    for suffix in ("csv", "npz", "tex"):
        model.save(tmp_path / f"m.{suffix}")
    rows = list(csv.reader(io.StringIO((tmp_path / "m.csv").read_text("utf-8-sig"))))
    assert {len(row) for row in rows} == {5}
    assert [row[1] for row in rows if row[0] == "coefficients"] == model.features
    assert np.load(tmp_path / "m.npz")["features"].tolist() == model.features
    latex = (tmp_path / "m.tex").read_text(encoding="utf-8").replace(r"\allowbreak{}", "")
    assert "log(wt):am=manual" in latex and "log(mpg)" in latex and "wt^" not in latex


def test_a_product_without_features_gives_no_axis():
    table = parse_table("a,g,b,y\n1,one,,2\n2,one,5,3\n3,one,6,5\n", "t")
    study = study_from(table, "y", ["a", "g:b"], "regression", True)
    assert study.schema.raw_columns == ("a", "y")


def test_a_function_of_a_column_brings_it_onto_an_axis():
    table = parse_table("a,b,y\n1,4,2\n2,5,3\n3,7,5\n5,1,4\n", "t")
    study = study_from(table, "y", ["a"], "regression", True)
    study = variables.with_function(study, Transformed("b", LOG))
    assert [study.schema.raw_columns[j] for j in study.view.axes] == ["b", "y"]


def test_a_lesson_of_a_selection_opens_even_if_it_shows_no_measured_row():
    table = parse_table("a,b,y\n1,4,2\n2,5,3\n3,7,5\n5,1,4\n", "t")
    study = selecting.with_best(study_from(table, "y", None, "regression", True), 1)
    study = edits.delete(np.arange(4))(study)[0]
    step = LessonStep("", Scene("regression", study, frozenset(), {}))
    content = b"".join(encode(Project({}, "regression", lesson=Lesson("", (step,)))))
    assert decode(content, "p").lesson.steps[0].scene.study.schema.selection.keep == 1
