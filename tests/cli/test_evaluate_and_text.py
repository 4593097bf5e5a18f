import csv
import io
import json

import jsonschema
import numpy as np
import pytest
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression
from sklearn.metrics import confusion_matrix, log_loss
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from gauss_desktop.cli import main
from gauss_desktop.locations import RESOURCES
from tests.support import clouds

X, Y = clouds(1, 60, apart=0.8)
TEA = "y,text\nY,tea rice tea\nY,tea tea silk\nY,tea jade\nN,sumo sushi tea\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    for name, rows in (("all", slice(None)), ("train", slice(45)), ("test", slice(45, None))):
        np.savetxt(f"{name}.csv", np.c_[X, Y][rows], "%.17g", ",", header="a,b,y", comments="")
    (tmp_path / "tea.csv").write_text(TEA, encoding="utf-8")

    def run(line, status=0):
        assert main(line.split()) == status
        out, err = capsysbinary.readouterr()
        return (err if status else out).decode()

    return run


def test_leave_one_out(run):
    found = json.loads(run("evaluate all.csv --model lda --target y --folds loo --cost 2:0=5"))
    chances = cross_val_predict(
        LinearDiscriminantAnalysis(solver="lsqr"), X, Y, cv=LeaveOneOut(), method="predict_proba"
    )
    costs = np.array([[0, 1, 1], [1, 0, 1], [5, 1, 0]])
    predicted = (chances @ costs).argmin(1)
    assert (found["n"], found["errors"]) == (60, (predicted != Y).sum())
    assert found["confusion"] == confusion_matrix(Y, predicted).tolist()
    assert (found["cost"], found["log_loss"]) == approx(
        (costs[Y, predicted].mean(), log_loss(Y, chances))
    )


def test_a_test_file(run):
    found = json.loads(
        run("evaluate train.csv --model regression --target b --features a --test test.csv")
    )
    residuals = X[45:, 1] - LinearRegression().fit(X[:45, :1], X[:45, 1]).predict(X[45:, :1])
    assert (found["n"], found["rmse"]) == approx((15, np.sqrt((residuals**2).mean())))


def test_a_class_that_training_lacks_is_named(run, tmp_path):
    (tmp_path / "odd.csv").write_text("a,b,y\n1,2,0\n1,2,seven\n", encoding="utf-8")
    assert "Line 3" in run("evaluate train.csv --model qda --target y --test odd.csv", 2)


def test_folds_are_seeded(run):
    first, again, other = (
        run(f"evaluate all.csv --model qda --target y --seed {s}") for s in (1, 1, 2)
    )
    assert first == again and json.loads(first)["log_loss"] != json.loads(other)["log_loss"]


def test_a_text_model_from_fit_to_predict(run, tmp_path):
    run("fit tea.csv --model multinomial-nb --target y -o tea.json")
    record = json.loads((tmp_path / "tea.json").read_text(encoding="utf-8"))
    jsonschema.validate(
        record, json.loads((RESOURCES / "parameters.schema.json").read_text(encoding="utf-8"))
    )
    assert record["word_probabilities"][1][record["vocabulary"].index("tea")] == approx(3 / 7)
    (tmp_path / "new.csv").write_text(
        'id,text\n1,"Tea, TEA tea: sumo sushi unheard"\n2,\n', encoding="utf-8"
    )
    rows = csv.DictReader(io.StringIO(run("predict tea.json new.csv")))
    assert [float(row["p_Y"]) for row in rows] == approx([0.68976, 0.75], abs=1e-5)
    run("fit tea.csv --model bernoulli-nb --target y -o tea-parameters.csv")
    assert "word_probabilities,Y,tea,,0.8" in (tmp_path / "tea-parameters.csv").read_text(
        encoding="utf-8"
    )


def test_without_smoothing_an_impossible_message_is_left_unscored(run, tmp_path):
    run("fit tea.csv --model multinomial-nb --target y --alpha 0 -o tea.json")
    (tmp_path / "new.csv").write_text("text\nsumo\nsumo jade\n", encoding="utf-8")
    assert run("predict tea.json new.csv").splitlines()[1:] == [
        "sumo,N,1.0,0.0,",
        "sumo jade,,,,No class can have produced this row (alpha = 0)",
    ]


def test_a_folder_for_each_class_gives_what_its_table_gives(run, tmp_path):
    for i, line in enumerate(TEA.splitlines()[1:]):
        (folder := tmp_path / "mail" / line[0]).mkdir(parents=True, exist_ok=True)
        (folder / f"{i}.txt").write_text(line[2:], encoding="utf-8")
        (folder / ".hidden").write_text("not a message", encoding="utf-8")
    records = [
        json.loads(run(f"fit {source} --model bernoulli-nb --target y"))
        for source in ("mail", "tea.csv")
    ]
    assert records[0] | {"target": "y"} == records[1]


def test_a_stray_line_does_not_become_a_class(run, tmp_path):
    (tmp_path / "stray.csv").write_text(
        TEA.replace("tea jade", "tea\njade") + "N,\n", encoding="utf-8"
    )
    assert "Line 5 has the class “jade”" in run("fit stray.csv --model bernoulli-nb --target y", 2)
