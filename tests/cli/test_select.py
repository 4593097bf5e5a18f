"""`--select`, and wide tables, from the command and from Python."""

import json

import numpy as np
import pytest
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

import gauss_desktop as gauss
from gauss_desktop.cli import main
from gauss_desktop.document import selecting
from gauss_desktop.document.lesson import Project
from gauss_desktop.files.project import save
from gauss_desktop.refusal import Refusal
from tests.models.test_selection import brute_force, columns, unexplained, wilks
from tests.support import clouds, imported


def csv(x, y):
    head = ",".join([*(f"g{j}" for j in range(x.shape[1])), "y"])
    rows = (",".join(map(str, [*row, k])) for row, k in zip(x.tolist(), y.tolist(), strict=True))
    return "\n".join([head, *rows]).replace("nan", "") + "\n"


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)

    def run(line, table=None, status=0):
        if table:
            (tmp_path / "t.csv").write_bytes(csv(*table).encode())
        assert main(line.split()) == status
        output, notes = capsysbinary.readouterr()
        return output.decode(), notes.decode()

    return run


def record(run, line, table=None):
    return json.loads(run(line, table)[0])


def noise(n, d, seed=0):
    return np.random.default_rng(seed).normal(size=(n, d)).round(3), np.arange(n) % 2


def test_on_noise_the_held_out_error_is_chance(run):
    x, y = noise(60, 3000)
    honest = record(run, "evaluate t.csv --model lda --target y --select 8", (x, y))
    assert 0.35 < honest["error_rate"] < 0.7 and honest["selected_from"] == 3000
    chosen = ",".join(honest["features"])
    flattered = record(run, f"evaluate t.csv --model lda --target y --features {chosen}")
    assert flattered["error_rate"] < 0.06


@pytest.mark.parametrize("d", [12, 1010])
def test_leave_one_out_chooses_again_without_each_row(run, d):
    x, y = noise(14, d, 3)
    x[:, 5] += y
    losses = []
    residuals = []
    response = x[:, 2] + np.random.default_rng(1).normal(size=14)
    for i in range(14):
        rest = np.arange(14) != i
        best = list(brute_force(columns(x[rest]), y[rest], 2, wilks))
        model = LinearDiscriminantAnalysis().fit(x[rest][:, best], y[rest])
        odds = model.decision_function(x[[i]][:, best])[0]
        losses.append(np.logaddexp(0, -odds if y[i] else odds))
        best = list(brute_force(columns(x[rest]), response[rest], 2, unexplained))
        design = np.column_stack([np.ones(14), x[:, best]])
        residuals.append(response[i] - design[i] @ np.linalg.lstsq(design[rest], response[rest])[0])
    line = "evaluate t.csv --target y --select 2 --folds loo --model"
    assert record(run, f"{line} lda", (x, y))["log_loss"] == approx(np.mean(losses))
    rmse = record(run, f"{line} regression", (x, response))["rmse"]
    assert rmse == approx(np.sqrt(np.mean(np.square(residuals))))


@pytest.mark.parametrize("model", ["lda", "qda", "gaussian-nb", "logistic"])
def test_parameters_need_only_the_chosen_columns(run, tmp_path, model):
    x, y = clouds(4, 150, 7, apart=0.4)
    run(f"fit t.csv --model {model} --target y --select 3 -o m.json", (x, y))
    best = list(brute_force(columns(x), y, 3, wilks))
    loaded = gauss.load(tmp_path / "m.json")
    assert loaded.features == [f"g{j}" for j in best]
    assert loaded.parameters["selected_from"] == 7
    few = {f"g{j}": x[:, j] for j in best}
    direct = gauss.fit(few | {"y": y}, model, "y")
    assert loaded.predict_proba(few) == approx(direct.predict_proba(few))
    assert gauss.fit(tmp_path / "t.csv", model, "y", select=3).features == loaded.features


def test_a_category_enters_whole():
    rng = np.random.default_rng(0)
    site = rng.choice(list("abc"), 80)
    x = rng.normal(size=(2, 80))
    y = 5.0 * (site == "b") + x[1] + rng.normal(size=80) / 9
    table = {"u": x[0], "v": x[1], "site": site.tolist(), "y": y}
    model = gauss.fit(table, "regression", "y", ["u", "v", "u^2", "site"], select=2)
    assert model.features == ["site=b", "site=c", "v"]


def test_the_report_withholds_p_values(run):
    x, _ = noise(40, 5)
    found = record(run, "report t.csv --model regression --target y --select 2", (x, x.sum(1)))
    assert [row["p"] for row in found["coefficients"]] == [None] * 3
    assert any("selected" in note for note in found["notes"])


def test_a_project_gives_what_the_option_gives(run, tmp_path):
    x, y = noise(50, 30)
    x[7, 20] = np.nan
    names = [f"g{j}" for j in range(30)]
    study = selecting.with_best(imported(csv(x, y), "y", names), 4)
    assert "g20" not in study.schema.features and len(study.points) == 49
    save(tmp_path / "p.gauss", Project({"classes": study}))
    for command in ("fit", "evaluate"):
        table = record(run, f"{command} t.csv --model lda --target y --select 4", (x, y))
        assert record(run, f"{command} p.gauss") == table
    other = record(run, "fit t.csv --model lda --target y --select 4", noise(50, 30, seed=9))
    assert other["features"] != list(study.schema.features)
    assert record(run, "fit p.gauss --data t.csv")["features"] == other["features"]
    assert "is for a table" in run("fit p.gauss --select 2", status=2)[1]


def test_fewer_may_enter_than_were_asked_for(run):
    x, y = noise(30, 2)
    table = np.column_stack([x, 2 * x[:, 0]]), y
    output, notes = run("fit t.csv --model lda --target y --select 3", table)
    assert len(json.loads(output)["features"]) == 2 and "Only 2 of the 3" in notes


@pytest.mark.parametrize("bad", [0, -1, 1.5, "two", True])
def test_the_number_is_checked(run, bad):
    assert "whole number" in run(f"fit t.csv --model lda --target y --select={bad}", status=2)[1]
    with pytest.raises(Refusal, match="whole number"):
        gauss.fit({"x": [1, 2], "y": [0, 1]}, "lda", "y", select=bad)


def test_naive_bayes_takes_a_wide_table_and_the_others_name_a_remedy(run):
    x, y = noise(30, 1200)
    fit = record(run, "fit t.csv --model gaussian-nb --target y", (x, y))
    oracle = GaussianNB(var_smoothing=0).fit(x, y)
    assert np.array(fit["variances"]) == approx(oracle.var_)
    assert record(run, "evaluate t.csv --model gaussian-nb --target y --folds loo")["n"] == 30
    for model in ("lda", "qda", "logistic", "regression", "lda --shrinkage auto"):
        for command in ("fit", "evaluate"):
            said = run(f"{command} t.csv --target y --model {model}", status=2)[1]
            assert "1,200 features" in said and "up to 1,000" in said and "(--select " in said


def test_fewer_rows_than_features_are_said_and_the_remedies_work(run):
    x, y = noise(20, 50)
    for model in ("lda", "qda"):
        line = f"fit t.csv --model {model} --target y"
        said = run(line, (x, y), status=2)[1]
        assert "fewer rows (20) than features (50)" in said
        for remedy in ("--shrinkage 0.5", "--select 5"):
            assert f"({remedy})" in said
            assert record(run, f"{line} {remedy}")["n"] == 20
    assert "fewer rows" in run("fit t.csv --model logistic --target y", status=2)[1]
    output, notes = run("fit t.csv --model regression --target y", (x, x[:, 0] ** 2))
    assert json.loads(output)["r_squared"] == 1 and "fewer rows (20)" in notes
