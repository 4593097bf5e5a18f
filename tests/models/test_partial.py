"""Rows that lack some features, and held-out rows with a level that was never met."""

import numpy as np
import pytest
from pytest import approx
from scipy.stats import multivariate_normal, norm

import gauss_desktop as gauss
from gauss_desktop.analysis.partial_rows import set_apart, with_partial
from gauss_desktop.analysis.validation import Plan, evaluate_classifier
from gauss_desktop.files.evaluation import evaluation_record
from gauss_desktop.files.frames import table_of
from gauss_desktop.files.sources import study_from
from gauss_desktop.models.decisions import softmax
from gauss_desktop.models.fitted import fit
from gauss_desktop.models.registry import FAMILIES
from gauss_desktop.refusal import Refusal
from tests.models.test_categories import MIXED, mixed_table, study_with
from tests.support import GAUSSIAN, clouds

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def with_holes(n=90):
    table = {name: values.tolist() for name, values in mixed_table(n).items()}
    rng = np.random.default_rng(1)
    for name in MIXED:
        table[name] = [None if rng.random() < 0.15 else value for value in table[name]]
        table[name][0] = None
    return table


@pytest.mark.parametrize("name", GAUSSIAN)
def test_a_row_is_scored_by_the_marginal_on_what_it_has(name):
    x, y = clouds(2, d=3)
    model = gauss.fit({**dict(zip("abc", x.T, strict=True)), "y": y}, name, "y")
    new = np.array([[1, np.nan, 2], [np.nan, np.nan, 0.5], [0, 1, 2], [np.nan] * 3])
    table = dict(zip("abc", new.T, strict=True))
    found = model.predict_proba(table, partial=True)
    means = np.array(model.parameters["means"])
    covariances = np.array(model.parameters["covariances"])
    for row, chances in zip(new[:3], found, strict=False):
        has = ~np.isnan(row)
        heights = [
            multivariate_normal(mean[has], covariance[has][:, has]).pdf(row[has])
            for mean, covariance in zip(means, covariances, strict=True)
        ]
        assert chances == approx(heights / np.sum(heights))
    assert np.isnan(found[3]).all()
    assert (model.predict(table) != "").tolist() == [False, False, True, False]


def test_an_unknown_level_is_no_gap():
    model = gauss.fit(mixed_table(), "gaussian-nb", "y", MIXED)
    new = {"colour": ["mauve", None], "x": [1, 1], "size": ["small", "small"]}
    assert (model.predict(new, partial=True) != "").tolist() == [False, True]


def test_logistic_regression_has_no_marginal():
    table = mixed_table()
    with pytest.raises(Refusal, match="cannot score partly measured"):
        gauss.fit(table, "logistic", "y", ["x"]).predict(table, partial=True)


def test_naive_bayes_fits_each_column_on_the_rows_that_have_it():
    table = with_holes()
    model = gauss.fit(table, "gaussian-nb", "y", MIXED, partial=True)
    rows = [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]
    rows = [row for row in rows if any(row[name] is not None for name in MIXED)]
    logs = []
    for name in "abc":
        own = [row for row in rows if row["y"] == name]
        x = [row["x"] for row in own if row["x"] is not None]
        colours = [row["colour"] for row in own if row["colour"]]
        chance = (colours.count("red") + 1) / (len(colours) + 4)
        logs.append(np.log(len(own) * chance) + norm.logpdf(0.7, np.mean(x), np.std(x)))
    new = {"colour": ["red"], "x": [0.7], "size": [None]}
    assert model.predict_proba(new, partial=True) == approx(softmax(np.array([logs])))
    counts = model.parameters["rows"]
    assert (counts["fitted"], counts["missing"]) == (len(rows), 90 - len(rows))


def test_a_level_that_only_partial_rows_have_is_counted():
    table = with_holes()
    table["colour"][0] = "amber"
    model = gauss.fit(table, "gaussian-nb", "y", MIXED, partial=True)
    place = model.parameters["coding"]["colour"].index("amber")
    assert np.sum(model.parameters["level_counts"]["colour"], axis=0)[place] == 1
    new = {"colour": ["amber"], "x": [1], "size": ["small"]}
    assert model.predict(new)[0] != ""
    assert gauss.fit(table, "lda", "y", MIXED, partial=True).predict(new)[0] == ""


def test_a_class_without_a_complete_row_is_named():
    table = with_holes()
    table["y"][0] = "d"
    table["x"][0] = 1.0
    with pytest.warns(UserWarning, match="needs a complete row.*“d”"):
        assert gauss.fit(table, "gaussian-nb", "y", MIXED, partial=True).classes == list("abc")


@pytest.mark.parametrize("name", GAUSSIAN)
def test_partial_rows_are_held_out_like_the_others(name):
    study = study_with(with_holes())
    spec = FAMILIES[name](partial=True, ridge=0.1 if name == "qda" else 0)
    points = study.points
    found = evaluate_classifier(spec, study.setup, None, points, Plan(0))
    rows = with_partial(spec, points, points)
    assert len(found.scored) == len(rows) > len(points) == len(found.decisions)
    for i, logs in enumerate(found.evaluation.log_posteriors):
        model = fit(spec, study.setup, set_apart(rows.without(np.array([i]))))
        assert np.exp(logs) == approx(model.posteriors(rows.values[[i]])[0])
    assert evaluation_record(study, spec, Plan(5))["n"] == len(rows)
    assert evaluation_record(study, FAMILIES[name](ridge=0.1), Plan(5))["n"] == len(points)


@pytest.mark.parametrize("name", [*GAUSSIAN, "logistic", "regression"])
@pytest.mark.parametrize("level", ["amber", "white"])
@pytest.mark.parametrize("folds", [0, 5])
def test_a_level_that_only_the_held_out_row_has_is_unscored(name, level, folds):
    table = mixed_table()
    table["colour"][7] = level
    family = FAMILIES[name]
    target, features = ("x", ["colour"]) if name == "regression" else ("y", MIXED)
    study = study_from(table_of(table), target, features, family.task, True)
    spec = family(ridge=0 if name in ("lda", "gaussian-nb") else 0.1)
    record = evaluation_record(study, spec, Plan(folds))
    assert (record["n"], record["unscored"]) == (119, 1)
    if name != "regression":
        found = evaluate_classifier(spec, study.setup, None, study.points, Plan(folds))
        assert np.flatnonzero(found.decisions < 0).tolist() == [7]
        assert len(found.wrong(study.points)) == record["errors"]
