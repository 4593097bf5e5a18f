import json

import numpy as np
import pytest
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LinearRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from statsmodels.stats.proportion import proportion_confint

import gauss_desktop
from gauss_desktop.analysis import screening, validation
from gauss_desktop.analysis.roc import roc
from gauss_desktop.cli import main
from gauss_desktop.document import edits
from tests.support import clouds, edited, imported

X, Y = clouds(3, 80, classes=2, apart=0.7)
PATIENT = np.random.default_rng(0).integers(0, 12, 80) + 100


@pytest.fixture
def evaluate(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)
    for name, rows in (("all", slice(None)), ("healthy", Y == 0)):
        table = np.c_[X, PATIENT, Y][rows]
        np.savetxt(f"{name}.csv", table, "%.17g", ",", header="a,b,patient,y", comments="")

    def evaluate(options, status=0):
        assert main(["evaluate", "all.csv", *options.split()]) == status
        out, err = capsysbinary.readouterr()
        return err.decode() if status else json.loads(out)

    return evaluate


def test_delong_interval_with_ties_follows_its_definition():
    scores = np.array([1, 2, 2, 3, 4, 5, 5, 7, 2, 3, 3, 5, 6, 7, 8.0])
    found = roc(scores, np.arange(15) >= 8)
    wins = (np.sign(scores[8:, None] - scores[:8]) + 1) / 2
    error = np.sqrt(wins.mean(1).var(ddof=1) / 7 + wins.mean(0).var(ddof=1) / 8)
    assert found.area_interval == approx(wins.mean() + error * np.array([0, -1.959964, 1.959964]))
    assert roc(scores, np.arange(15) == 14).area_interval is None


@pytest.mark.parametrize("part", [0, 1, 17, 40])
def test_wilson_interval(part):
    expected = part / 40, *proportion_confint(part, 40, method="wilson")
    assert screening.proportion(part, 40) == approx(expected)


def test_predictive_values_follow_the_prevalence():
    counts = np.array([[90, 10], [5, 45]])
    assert screening.rates(counts, 1).ppv == approx(45 / 55)
    rare = screening.rates(counts, 1, np.array([99.0, 1.0]))
    assert (rare.prevalence, rare.ppv, rare.npv) == approx((0.01, 1 / 12, 891 / 892))
    assert rare.specificity == approx(screening.proportion(90, 100))


def test_each_group_is_held_out_and_is_no_feature(evaluate):
    found = evaluate("--model lda --target y --groups patient --folds loo --cost 1:0=3")
    chances = cross_val_predict(
        LinearDiscriminantAnalysis(solver="lsqr"),
        X,
        Y,
        groups=PATIENT,
        cv=LeaveOneGroupOut(),
        method="predict_proba",
    )[:, 1]
    called = chances > 0.25
    assert (found["features"], found["groups"]) == (["a", "b"], "patient")
    assert found["auc"] == approx(roc_auc_score(Y, chances))
    assert found["sensitivity"] == approx(called[Y == 1].mean())
    assert found["specificity"] == approx(1 - called[Y == 0].mean())
    assert (found["ppv"], found["npv"]) == approx((Y[called].mean(), 1 - Y[~called].mean()))


def test_regression_holds_out_groups(evaluate):
    found = evaluate("--model regression --target a --features b --groups patient --folds loo")
    fitted = cross_val_predict(
        LinearRegression(), X[:, 1:], X[:, 0], groups=PATIENT, cv=LeaveOneGroupOut()
    )
    assert found["rmse"] == approx(np.sqrt(np.mean((X[:, 0] - fitted) ** 2)))


def test_folds_never_split_a_group_and_a_gap_stands_alone():
    lines = [f"{i},{'ab'[i % 2]},{f'p{i % 7}' if i < 28 else ''}" for i in range(30)]
    study = imported("\n".join(["x,y,who", *lines]), "y", ["x"])
    study = edited(study, edits.set_schema(subjects="who"), edits.set_view(folds=4))
    groups = study.plan.subjects.of(study.points)
    assert groups.tolist() == [*range(7)] * 4 + [7, 8]
    folds = validation._folds(study.points, study.points.labels, study.plan)
    assert len(folds) == 4
    assert sorted(group for rows in folds for group in set(groups[rows])) == list(range(9))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--groups patient --folds 13", "13 folds need as many groups"),
        ("--groups y", "both the target and the groups"),
        ("--groups nobody", "no column"),
        ("--groups patient --test all.csv", "--groups is for folds"),
    ],
)
def test_groups_that_cannot_work_are_refused(evaluate, options, words):
    assert words in evaluate(f"--model lda --target y {options}", 2)


def test_a_class_within_one_group_is_refused_and_few_groups_are_each_held_out(evaluate, tmp_path):
    lines = [f"{i % 5},{'ab'[i >= 20]},{i // 10},{i % 3}" for i in range(30)]
    (tmp_path / "all.csv").write_text("\n".join(["x,y,site,batch", *lines]), encoding="utf-8")
    assert "all of class “b”" in evaluate("--model lda --target y --features x --groups site", 2)
    found = evaluate("--model lda --target y --features x --groups batch")
    assert found["method"] == "leave-one-group-out"


def test_test_rows_of_one_class_give_only_its_rate(evaluate):
    found = evaluate("--model lda --target y --test healthy.csv")
    assert found["specificity"] == approx(1 - found["error_rate"])
    assert [found[key] for key in ("auc", "auc_interval", "sensitivity", "ppv")] == [None] * 4


def test_python_takes_groups_too():
    table = {"a": X[:, 0], "patient": PATIENT, "y": Y}
    assert gauss_desktop.fit(table, "lda", "y", groups="patient").features == ["a"]
