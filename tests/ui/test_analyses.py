"""What an analyst reads in the window and in a report."""

from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from gauss_desktop.analysis.metrics import average
from gauss_desktop.data.terms import Transformed
from gauss_desktop.data.transforms import Transform
from gauss_desktop.document import edits, entering, variables, what_if
from gauss_desktop.files.first_study import first_study
from gauss_desktop.files.guesses import likely_target
from gauss_desktop.files.reading import read_table
from gauss_desktop.scenes.plots import pairs
from gauss_desktop.ui.canvas.axis import Axis
from tests.report_reader import Page

IRIS = Path(__file__).parents[2] / "resources" / "samples" / "iris.csv"
WOOL = "tension,wool,y\n" + "".join(
    f"{['high', 'low', 'mid'][i % 3]},{'ab'[i % 2]},{i * i % 41}.5\n" for i in range(30)
)


@pytest.fixture
def open_table(user, tmp_path):
    def run(text, target, regression=False):
        path = tmp_path / "trial.csv"
        path.write_text(text, "utf-8")
        user.open(opened(path, target, regression))

    return run


@pytest.fixture
def report(user, tmp_path):
    def run():
        user.menu("export-report")
        user.give_file(tmp_path / "r.html")
        return Page(tmp_path / "r.html")

    return run


def opened(path, target, regression):
    table = read_table(path)
    return first_study(table, table.names.index(target), regression)


def type_level(user, rows, level):
    cells = {"tension": [level] * len(rows)}
    user.session.do("Type", entering.enter(user.study, np.array(rows), cells, float))


def test_a_report_classifies_unknown_specimens_and_has_the_canonical_plot(user, open_table, report):
    open_table(IRIS.read_text("utf-8") + "5.0,3.4,1.5,0.2,\n9.0,1.0,1.0,3.0,\n", "species")
    assert "The model predicts" in user.study.schema.notes[0]
    page = report()
    usual = page.row("Rows without a label", "row 151")
    assert "setosa" in usual[0] and usual[1] == "1.00" and float(usual[-1]) > 0.9
    assert page.row("Rows without a label", "row 152")[-1] == "<0.0001"
    assert "The canonical plot" in page.text and len(page.images) == 3


def test_a_report_on_counted_levels_speaks_of_no_gaussian(user, open_table, report):
    open_table("\n".join(line.rpartition(",")[0] for line in WOOL.splitlines()), "wool")
    user.tab("naive-bayes")
    text = report().text
    assert "Categorical naive Bayes" in text
    assert "Gaussian" not in text and "enominator" not in text


def test_a_report_states_its_threshold_and_that_errors_are_reweighted(user, open_table, report):
    open_table(WOOL, "wool")
    user.tab("costs")
    user.session.do("Set", edits.set_settings(priors=(0.9, 0.1), costs=((0, 1), (4, 0))))
    text = report().text
    assert "at least 0.2, with a prior of 0.1." in text and "reweighted" in text


def test_a_dummy_axis_names_its_levels(user, open_table):
    open_table(WOOL, "y", True)
    user.wait()
    axes = (a for a in user.window.canvas.scene().items() if isinstance(a, Axis))
    axis = next(a for a in axes if a.title == "tension=low")
    assert axis._tickLevels == [[(0, "high or mid"), (1, "low")]]


def test_a_typed_level_is_no_part_of_the_measured_model(user, open_table):
    open_table(WOOL, "y", True)
    features = user.study.schema.features
    type_level(user, [0], "slack")
    assert what_if.as_measured(user.study).schema.features == features
    user.button("Revert")
    assert user.study.schema.features == features
    user.menu("undo")
    assert "tension=slack" in user.study.schema.features and len(user.study.points) == 30


def test_a_level_that_a_what_if_hides_outlasts_a_change_of_variables(user, open_table):
    open_table(WOOL, "y", True)
    type_level(user, list(range(2, 30, 3)), "low")
    fewer = variables.with_terms(user.study, user.study.schema.recipe.terms[:1])
    assert len(what_if.as_measured(fewer).points) == 30


def test_pairs_say_that_a_curved_regression_is_drawn_straight(user, open_table):
    open_table(IRIS.read_text("utf-8"), IRIS.read_text("utf-8").split(",")[0], True)
    logarithm = Transformed(user.study.schema.features[0], Transform("log"))
    user.session.do("Add", variables.adopt(variables.with_added(user.study, [logarithm])))
    user.wait()
    assert "without the derived terms" in pairs._sentences(user.frame, "")[0]


def test_a_project_is_named_after_its_table(user):
    user.menu("open")
    user.give_file(IRIS)
    user.button("Open")
    user.wait()
    user.menu("save")
    user.wait()
    assert user.find(QFileDialog).findChild(QLineEdit, "fileNameEdit").text() == "iris"
    user.find(QFileDialog).reject()


def test_losses_that_are_alike_in_each_class_have_no_standard_error():
    labels = np.repeat([0, 1], [132, 68])
    priors = np.array([0.9, 0.1])
    assert average(-np.log(priors)[labels], labels, priors).error == 0


def test_the_titanic_is_guessed_to_be_about_survival(tmp_path):
    path = tmp_path / "t.csv"
    path.write_text("Class,Sex,Survived\n" + "1st,Female,Yes\nCrew,Male,No\n" * 4, "utf-8")
    assert likely_target(read_table(path), False) == 2
