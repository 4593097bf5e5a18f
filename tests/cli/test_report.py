"""The report command, as JSON."""

import json

import numpy as np
import pytest
from pytest import approx

from gauss_desktop.cli import main
from gauss_desktop.document import edits
from gauss_desktop.document.selecting import with_best
from gauss_desktop.files.report.page import make_report
from gauss_desktop.locations import RESOURCES
from tests.support import edited, imported, model_of

IRIS = RESOURCES / "samples" / "iris.csv"


@pytest.fixture
def report(capsys):
    def run(*arguments):
        assert main(["report", *map(str, arguments)]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return run


@pytest.mark.parametrize(
    "name, keys",
    [("lda", {"discriminants", "box_m"}), ("qda", {"box_m"}), ("gaussian-nb", set())],
)
def test_a_classifier_reports_its_own_tests(report, name, keys):
    found = report(IRIS, "--model", name, "--target", "species", "--folds", "loo")
    assert found.keys() & {"discriminants", "box_m", "coefficients"} == keys
    assert (found["n"], found["rows"]["fitted"]) == (150, 150)
    assert found["evaluation"]["method"] == "leave-one-out"


def test_a_table_too_short_for_its_folds_still_has_its_tests(report, tmp_path):
    (path := tmp_path / "four.csv").write_text("x,y\n0,1\n1,2\n2,2\n3,5\n", encoding="utf-8")
    found = report(path, "--model", "regression", "--target", "y")
    assert (found["evaluation"], found["f"]) == (None, approx(8))
    assert "10 folds" in found["notes"][0]
    assert [row["name"] for row in found["coefficients"]] == ["intercept", "x"]


@pytest.mark.parametrize("option, reason", [("--ridge", "ridge"), ("--select", "selected")])
def test_p_values_are_withheld_with_the_reason(report, option, reason):
    found = report(IRIS, "--model", "regression", "--target", "1", option, "2")
    assert {row["p"] for row in [found, *found["coefficients"], *found["terms"]]} == {None}
    assert reason in found["withheld"]


def test_a_report_warns_of_a_selection_that_the_rows_no_longer_give():
    def notes(study):
        model = model_of(study, "lda")
        return " ".join(make_report(study, model.spec, model, study.plan).notes)

    # The second column separates the classes better, but for the first row.
    rows = [f"{i % 2 + i % 5 / 2},{5 * (i % 2) + i % 3 / 9},{i % 2}" for i in range(30)]
    study = with_best(imported("\n".join(["a,b,y", "0,90,0", *rows]), "y", "ab"), 1)
    assert "Choosing again" not in notes(study)
    assert "Choosing again would give “b”" in notes(edited(study, edits.delete(np.array([0]))))
