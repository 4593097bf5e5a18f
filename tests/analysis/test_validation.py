import numpy as np
import pytest
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.linear_model import LinearRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import LeaveOneOut, PredefinedSplit, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from gauss_desktop.analysis.learning import learning_curves
from gauss_desktop.analysis.metrics import stratified_folds
from gauss_desktop.analysis.validation import (
    LEAVE_ONE_OUT,
    Plan,
    evaluate_classifier,
    evaluate_priors,
    evaluate_regression,
)
from gauss_desktop.document import classes, edits
from gauss_desktop.document.generators import generate
from gauss_desktop.models.fitted import fit
from gauss_desktop.refusal import Refusal
from tests.oracles import logistic_oracle
from tests.support import GAUSSIAN, clouds, edited, posterior, study_of

ORACLES = {
    "lda": LinearDiscriminantAnalysis(solver="lsqr"),
    "qda": QuadraticDiscriminantAnalysis(),
    "gaussian-nb": GaussianNB(var_smoothing=0),
    "logistic": logistic_oracle(solver="newton-cg", tol=1e-10),
}


def evaluate(study, name, plan):
    spec = study.settings.spec(name)
    return evaluate_classifier(
        spec, study.setup, study.settings.costs, study.points, plan
    ).evaluation


def test_folds_are_seeded_and_stratified():
    labels = np.repeat([0, 1, 2], [53, 21, 7])
    folds = stratified_folds(labels, 5, 3)
    assert all(
        np.ptp(np.bincount(folds[rows], minlength=5)) <= 1
        for rows in [*np.eye(3, dtype=bool)[:, labels], ...]
    )
    assert (folds == stratified_folds(labels, 5, 3)).all() and (
        folds != stratified_folds(labels, 5, 4)
    ).any()


@pytest.mark.parametrize("folds", [5, LEAVE_ONE_OUT])
@pytest.mark.parametrize("name", ORACLES)
def test_cross_validation_matches_scikit_learn(name, folds):
    x, y = clouds(1, 62, 3, apart=0.5)
    split = PredefinedSplit(stratified_folds(y, folds, 1)) if folds else LeaveOneOut()
    expected = cross_val_predict(ORACLES[name], x, y, cv=split, method="predict_proba")
    found = evaluate(study_of(x, y), name, Plan(folds))
    assert np.exp(found.log_posteriors) == approx(expected, abs=1e-6)
    wrong = expected.argmax(1) != y
    assert found.error == approx((wrong.mean(), wrong.std(ddof=1) / 62**0.5))
    assert found.log_loss.value == approx(log_loss(y, expected))


@pytest.mark.parametrize("name", GAUSSIAN)
@pytest.mark.parametrize(
    "change",
    [
        edits.set_options(unbiased=True),
        edits.set_options(ridge=0.3, pooling=0.2),
        edits.set_options(shrinkage="auto"),
        classes.set_priors([1, 2, 5]),
    ],
)
def test_leave_one_out_equals_refitting_even_with_a_wild_point(name, change):
    x, y = clouds(2, 30, 2)
    x[4, 0] = 1e7
    study = edited(study_of(x, y), change)
    spec = study.settings.spec(name)
    models = [fit(spec, study.setup, study.points.without(np.array([i]))) for i in range(30)]
    refits = [posterior(model.parameters, row)[0] for model, row in zip(models, x, strict=True)]
    assert np.exp(evaluate(study, name, Plan(LEAVE_ONE_OUT)).log_posteriors) == approx(
        np.array(refits), abs=1e-8
    )


def test_cost_and_baseline_at_deployment_priors():
    x, y = clouds(3, 100, classes=2, apart=0.7)
    study = edited(
        study_of(x, y),
        classes.set_priors([95, 5]),
        classes.set_costs(np.array([[0, 1], [10, 0.0]])),
    )
    found = evaluate(study, "lda", Plan())
    (_, alarms), (misses, _) = found.counts
    assert found.cost.value == approx(0.95 * alarms / 50 + 0.05 * 10 * misses / 50)
    baseline = evaluate_priors(study.setup, study.settings.costs, study.points, Plan())
    assert baseline.evaluation.cost.value == approx(0.5)


def test_a_fold_without_a_fit_is_explained():
    x, y = clouds(4, 9)
    with pytest.raises(Refusal, match=r"held out.*QDA needs 3"):
        evaluate(study_of(x, y), "qda", Plan(LEAVE_ONE_OUT))
    with pytest.raises(Refusal, match="“c1” has one row"):
        evaluate(study_of(x, [0] * 8 + [1]), "lda", Plan(3))


@pytest.mark.parametrize("folds", [4, LEAVE_ONE_OUT])
def test_held_out_residuals(rng, folds):
    values = rng.normal(size=(25, 3))
    values[0, 0] = 1e5
    split = (
        PredefinedSplit(stratified_folds(np.zeros(25, int), folds, 1)) if folds else LeaveOneOut()
    )
    expected = values[:, 2] - cross_val_predict(
        LinearRegression(tol=0), values[:, :2], values[:, 2], cv=split
    )
    study = study_of(values)
    spec = study.settings.spec("regression")
    assert evaluate_regression(spec, study.setup, study.points, Plan(folds)).residuals == approx(
        expected
    )


def test_learning_curves_show_where_assumptions_cost():
    study = generate("Concentric")
    specs = study.settings.spec("lda"), study.settings.spec("qda")
    sizes, (lda, qda), _ = learning_curves(specs, study.setup, None, study.points, seed=1)
    assert sizes[0] == 4 and np.isnan(qda[0]) and qda[-1] < 0.2 < 0.35 < lda[-1]
