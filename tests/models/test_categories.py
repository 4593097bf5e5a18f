"""Naive Bayes on categories, alone and among numbers."""

import json

import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm
from sklearn.naive_bayes import CategoricalNB

import gauss_desktop as gauss
from gauss_desktop.analysis.validation import Plan, evaluate_classifier
from gauss_desktop.files.frames import table_of
from gauss_desktop.files.sources import study_from
from gauss_desktop.locations import RESOURCES
from gauss_desktop.models.decisions import log_softmax
from gauss_desktop.models.fitted import fit
from gauss_desktop.refusal import Refusal
from tests.support import model_of

TENNIS = RESOURCES / "samples" / "tennis.csv"
WEATHER = ["outlook", "temperature", "humidity", "wind"]
QUERY = {"outlook": ["sunny"], "temperature": ["cool"], "humidity": ["high"], "wind": ["strong"]}
MIXED = ["colour", "x", "size"]


def mixed_table(n=120, seed=0):
    rng = np.random.default_rng(seed)
    y = rng.integers(3, size=n)
    return {
        "colour": np.array(["red", "green", "blue", "grey"])[(y + rng.integers(3, size=n)) % 4],
        "x": rng.normal(y, 1 + y / 2),
        "size": np.where(rng.random(n) < 0.3 + 0.2 * y, "large", "small"),
        "y": np.array(["a", "b", "c"])[y],
    }


def study_with(table, features=MIXED):
    return study_from(table_of(table), "y", features, "classes", True)


@pytest.mark.parametrize(("alpha", "chance"), [(0, 0.795417), (1, 0.720067)])
def test_quinlans_query(alpha, chance):
    model = gauss.fit(TENNIS, "gaussian-nb", "play", WEATHER, alpha=alpha)
    assert model.predict_proba(QUERY)[0, 0] == approx(chance, abs=1e-6)
    assert model.parameters["maximum_likelihood"] == (alpha == 0)
    assert model.parameters["level_counts"]["outlook"] == [[0, 2, 3], [4, 3, 2]]


@pytest.mark.parametrize("alpha", [0.3, 1])
def test_a_mix_is_scikit_learns_counts_times_a_gaussian(alpha):
    table = mixed_table()
    codes = np.column_stack([np.unique(table[c], return_inverse=True)[1] for c in MIXED[::2]])
    logs = CategoricalNB(alpha=alpha).fit(codes, table["y"]).predict_joint_log_proba(codes)
    for k, name in enumerate("abc"):
        own = table["x"][table["y"] == name]
        logs[:, k] += norm.logpdf(table["x"], own.mean(), own.std())
    model = gauss.fit(table, "gaussian-nb", "y", MIXED, alpha=alpha)
    assert model.predict_proba(table) == approx(np.exp(log_softmax(logs)))
    study = study_with(table)
    own = model_of(study, "gaussian-nb").parameters
    assert own.parameter_count == 2 + 3 * (3 + 2 + 1)
    if alpha == 1:
        joint = logs[np.arange(len(logs)), study.points.labels].sum()
        assert own.log_likelihood(study.points.moments) == approx(joint)


def test_renaming_levels_changes_nothing():
    table = mixed_table()
    names = {"red": "a", "green": "z", "blue": "m", "grey": "b"}
    renamed = table | {"colour": [names[level] for level in table["colour"]]}
    before, after = (
        gauss.fit(each, "gaussian-nb", "y", MIXED).predict_proba(each) for each in (table, renamed)
    )
    assert after == approx(before, rel=1e-12)


def test_without_smoothing_a_level_rules_a_class_out_and_an_impossible_row_is_unscored():
    table = {"u": list("aabb"), "v": list("ccdd"), "y": list("ppqq")}
    model = gauss.fit(table, "gaussian-nb", "y", ["u", "v"], alpha=0)
    new = {"u": list("aa"), "v": list("cd")}
    assert model.predict(new).tolist() == ["p", ""]
    assert model.predict_proba(new)[0].tolist() == [1, 0]


@pytest.mark.parametrize("name", ["lda", "qda", "gaussian-nb", "logistic"])
@pytest.mark.parametrize("level", ["blue", "red"])
def test_a_level_that_no_fitted_row_has_is_not_scored(name, level):
    table = mixed_table()
    study = study_with(table)
    has_it = table["colour"] == level
    spec = study.settings.spec(name).from_options({"ridge": 0.1})
    model = fit(spec, study.setup, study.points.take(np.flatnonzero(~has_it)))
    assert model.unmet == {"colour": (level,)}
    assert (model.predict(study.dataset) == "").tolist() == has_it.tolist()
    assert model.has_unmet_level(study.points.values).tolist() == has_it.tolist()


def test_smoothing_counts_only_the_levels_that_were_met():
    table = mixed_table()
    study = study_with(table)
    kept = table["colour"] != "blue"
    model = fit(
        study.settings.spec("gaussian-nb"), study.setup, study.points.take(kept.nonzero()[0])
    )
    rest = {name: values[kept] for name, values in table.items()}
    expected = gauss.fit(rest, "gaussian-nb", "y", MIXED).predict_proba(rest)
    assert model.predict_proba(study.dataset)[kept] == approx(expected)


@pytest.mark.parametrize("options", [{}, {"alpha": 0.2, "unbiased": True}])
def test_leave_one_out_is_a_refit_without_each_row(options):
    study = study_with(mixed_table(60))
    spec = study.settings.spec("gaussian-nb").from_options(options)
    points = study.points
    found = evaluate_classifier(spec, study.setup, None, points, Plan(0)).evaluation
    refits = (fit(spec, study.setup, points.without(np.array([i]))) for i in range(len(points)))
    expected = [model.posteriors(points.values[[i]])[0] for i, model in enumerate(refits)]
    assert np.exp(found.log_posteriors) == approx(np.array(expected))


def test_a_sample_has_whole_levels_in_the_tables_proportions():
    mixture = model_of(study_with(mixed_table()), "gaussian-nb").parameters.mixture
    values, labels = mixture.sample(60_000, seed=1)
    colour = mixture.tables[0]
    assert set(values[:, colour.dummies].sum(1)) == set(values[:, colour.dummies].flat) == {0, 1}
    for k in range(3):
        assert values[labels == k].mean(0) == approx(mixture.means[k], abs=0.04)


def test_a_saved_model_scores_alike_and_a_damaged_table_is_refused(tmp_path):
    table = mixed_table()
    model = gauss.fit(table, "gaussian-nb", "y", MIXED, alpha=0)
    path = tmp_path / "m.json"
    model.save(path)
    assert gauss.load(path).predict_proba(table) == approx(model.predict_proba(table))
    record = json.loads(path.read_text(encoding="utf-8"))
    record["level_probabilities"]["size"][0][0] += 0.5
    path.write_text(json.dumps(record), encoding="utf-8")
    with pytest.raises(Refusal, match="“size” do not sum to one"):
        gauss.load(path)
