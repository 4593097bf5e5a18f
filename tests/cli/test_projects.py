"""`fit` and `evaluate` on a saved project."""

import json
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from gauss_desktop.cli import main
from gauss_desktop.document import classes, edits, examples
from gauss_desktop.document.lesson import Project
from gauss_desktop.files.predictions import data_file
from gauss_desktop.files.project import save
from tests.support import clouds, edited, study_of


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    six = examples.six_points()
    six = edited(
        six,
        classes.arrange(six, six.schema.classes[::-1]),
        classes.set_costs(np.array([[0, 4], [1, 0.0]])),
        edits.set_options(unbiased=True),
        edits.set_settings(cost_model="gaussian-nb"),
    )
    save(tmp_path / "six.gauss", Project({"classes": six, "regression": examples.four_points()}))

    def run(line, status=0):
        assert main(line.split()) == status
        output, notes = capsysbinary.readouterr()
        return json.loads(output or "null"), notes.decode()

    return run


def test_each_tab_gives_its_own_model(run):
    lda, notes = run("fit six.gauss")
    assert (lda["classes"], [*lda["w"], lda["b"]]) == (["1", "0"], approx([-3, -4, 1.5]))
    assert lda["costs"] == [[0, 1], [1, 0]] and "--tab costs" in notes
    costs, _ = run("fit six.gauss --tab costs")
    assert (costs["model"], costs["costs"]) == ("gaussian-nb", [[0, 4], [1, 0]])
    line, _ = run("fit six.gauss --tab regression")
    assert [line["intercept"], *line["coefficients"]] == approx([0.7, 1.2])


def test_other_data_keep_the_settings_and_the_class_order(run, tmp_path):
    rows = "".join(f"{k},{x + 10},{y},9\n" for k, x, y in [(0, -2, -1), (0, -1, 0), (0, 0, -1)])
    (tmp_path / "new.csv").write_bytes(
        f"CLASS,x₁,x₂,z\n{rows}1,11,1,9\n1,12,0,9\n1,13,1,8\n".encode()
    )
    fit, _ = run("fit six.gauss --tab costs --data new.csv")
    assert (fit["classes"], fit["denominator"]) == (["1", "0"], "unbiased")
    assert np.ravel(fit["means"]) == approx([12, 2 / 3, 9, -2 / 3])
    assert fit["costs"] == [[0, 4], [1, 0]]
    with (tmp_path / "new.csv").open("a", encoding="utf-8") as file:
        file.write("2,5,5,5\n")
    assert "do not cover the class “2”" in run("fit six.gauss --data new.csv", 2)[1]


def test_evaluation_follows_the_projects_folds_or_test_file(run, tmp_path):
    study = edited(study_of(*clouds(0)), edits.set_view(folds=4, seed=7))
    save(tmp_path / "p.gauss", Project({"classes": study}, "qda"))
    (tmp_path / "t.csv").write_bytes(data_file(study))
    expected, _ = run("evaluate t.csv --model qda --target class --folds 4 --seed 7")
    assert run("evaluate p.gauss")[0] == expected
    assert run("evaluate p.gauss --folds loo")[0]["method"] == "leave-one-out"
    tested = study.with_test(study.dataset.take(np.arange(30)))
    tested = replace(tested, view=replace(study.view, folds=-1))
    save(tmp_path / "p.gauss", Project({"classes": tested}))
    found, _ = run("evaluate p.gauss")
    assert (found["method"], found["n"]) == ("test file", 30)


@pytest.mark.parametrize(
    "line, words",
    [
        ("fit six.gauss --ridge 1", "--ridge is for a table"),
        ("fit six.gauss --tab text", "no data for the text tab"),
        ("fit t.csv --tab lda", "--tab is for a project"),
        ("fit t.csv --model lda", "needs --target"),
        ("fit six.gauss -o six.gauss", "must end in"),
    ],
)
def test_refusals(run, line, words):
    assert words in run(line, 2)[1]
