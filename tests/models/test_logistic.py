import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy.optimize import linprog

from gauss_desktop.models.decisions import two_class_line
from gauss_desktop.models.logistic import fit_logistic
from tests.oracles import logistic_oracle
from tests.support import clouds, posterior


@pytest.mark.parametrize("classes", [2, 3, 6])
def test_matches_statsmodels_in_any_units(classes):
    x, y = clouds(1, 600, 3, classes, apart=0.6)
    expected = sm.MNLogit(y, sm.add_constant(x)).fit(disp=False).predict()
    x = (x + 1000) * [1e-9, 1, 1e9]
    model, separable = fit_logistic(x, y, classes)
    assert not separable and posterior(model, x) == approx(expected, abs=1e-8)


@pytest.mark.parametrize("classes", [2, 4])
def test_ridge_matches_scikit_learn(classes):
    x, y = clouds(2, 80, 3, classes, apart=9)
    oracle = logistic_oracle(0.5, solver="newton-cholesky", tol=1e-11).fit(x, y)
    assert posterior(fit_logistic(x, y, classes, 0.5)[0], x) == approx(
        oracle.predict_proba(x), abs=1e-7
    )


@pytest.mark.parametrize(
    "x, separable",
    [([1, 2, 3, 4, 5, 6], True), ([1, 2, 3, 3, 4, 5], True), ([1, 2, 3.001, 3, 4, 5], False)],
)
def test_separation_is_told_from_a_slight_overlap(x, separable):
    model, found = fit_logistic(np.array(x, float)[:, None], np.repeat([0, 1], 3), 2)
    assert found == separable and np.isfinite(model.weights).all()


def test_one_separable_class_among_three_is_enough():
    x, y = clouds(3, 300, apart=0.3)
    x[y == 1] += 30
    assert fit_logistic(x, y, 3)[1]


def test_priors_move_only_the_intercept():
    x, y = clouds(4, 200, classes=2, apart=0.5)
    w, b = two_class_line(fit_logistic(x, y, 2)[0], 2)
    moved = two_class_line(fit_logistic(x, y, 2, priors=np.array([0.2, 0.8]))[0], 2)
    assert [*moved[0], moved[1]] == approx([*w, b + np.log(4)])


@pytest.mark.parametrize("seed", range(60))
def test_separation_agrees_with_linear_programming(seed):
    classes = 2 + seed % 3
    x, y = clouds(seed, 30, 2, classes, apart=1.2)
    x, design = x.round(seed % 2), np.c_[np.ones(30), x.round(seed % 2)]
    unit = np.eye(classes)
    margins = np.array(
        [np.kron(unit[y[i]] - unit[k], design[i]) for i in range(30) for k in range(classes)]
    )
    widest = linprog(-margins.sum(0), A_ub=-margins, b_ub=np.zeros(len(margins)), bounds=(-1, 1))
    assert fit_logistic(x, y, classes)[1] == (widest.fun < -1e-6)


def test_few_rows_that_differ_only_in_their_last_digits_keep_no_more_columns_than_they_span():
    rng = np.random.default_rng(0)
    for _ in range(500):
        x = 1e6 + 1e-9 * rng.normal(size=(4, 7))
        assert fit_logistic(x, np.array([0, 1, 0, 1]), 2)[0].used.sum() <= 3
