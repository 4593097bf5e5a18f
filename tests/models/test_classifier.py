import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.stats import chi2, multivariate_normal, norm
from sklearn.covariance import ledoit_wolf_shrinkage
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

from gauss_desktop.models.decisions import (
    costs_for,
    decide,
    equal_costs,
    mean_cost,
    threshold,
    two_class_line,
)
from gauss_desktop.models.gaussian_classifier import share_within
from gauss_desktop.models.shrinkage import ledoit_wolf
from gauss_desktop.models.solving import Singular
from gauss_desktop.numerics.moments import Moments
from tests.support import clouds, fitted, posterior

SIX = [(-2, -1), (-1, 0), (0, -1), (1, 1), (2, 0), (3, 1)], [0, 0, 0, 1, 1, 1]
UNIT = [[-2], [0], [0], [2]], [0, 0, 1, 1]
SQUARES = np.array([(0, 0), (2, 0), (0, 2), (2, 2), (4, 0), (6, 0), (4, 2), (6, 2)], float)
HALVES = [0] * 4 + [1] * 4
NAMES = ["lda", "qda", "gaussian-nb"]
each_model = pytest.mark.parametrize("name", NAMES)
seeds = st.integers(0, 10**6)


def test_six_points():
    model = fitted(*SIX, "lda")
    assert model.mixture.means.ravel() == approx([-1, -2 / 3, 2, 2 / 3])
    assert model.mixture.covariances[0] == approx(np.diag([2 / 3, 2 / 9]))
    w, b = two_class_line(model, 2)
    assert [*w, b] == approx([4.5, 6, -2.25])
    assert posterior(model, [1, 0])[0, 1] == approx(0.90465, abs=1e-5)
    assert decide(posterior(model, [0.5, 0]), equal_costs(2)) == [1]
    total = model.mixture.within + model.mixture.between
    assert total == approx(np.array([[35 / 12, 1], [1, 2 / 3]]))


def test_six_points_unbiased():
    model = fitted(*SIX, "lda", unbiased=True)
    w, b = two_class_line(model, 2)
    assert [*w, b] == approx([3, 4, -1.5])
    assert posterior(model, [1, 0])[0, 1] == approx(0.81757, abs=1e-5)


def test_a_prior_and_a_cost_move_the_cut_opposite_ways():
    w, b = two_class_line(fitted(*UNIT, "lda", priors=[0.2, 0.8]), 1)
    assert (w[0], -b / w[0]) == approx((2, -0.6931), abs=1e-4)
    costs = costs_for(0.8)
    assert costs == approx(np.array([[0, 4], [1, 0]])) and threshold(costs) == approx(0.8)
    assert decide(posterior(fitted(*UNIT, "lda"), [[0.6931], [0.6932]]), costs).tolist() == [0, 1]


def test_a_rare_class_at_its_own_mean():
    p = posterior(fitted([[-1], [1], [1], [3]], UNIT[1], "lda", priors=[8, 2]), [2])[0]
    assert (p[1] / p[0], p[1]) == approx((1.847, 0.649), abs=1e-3)


def test_the_wider_class_wins_both_tails():
    model = fitted([[-1], [1], [-2], [2]], UNIT[1], "qda")
    first, second = model.quadrics(np.zeros(1), np.eye(1))
    assert second - first == approx(np.diag([3 / 8, -math.log(2)]))
    edges = [[-1.3597], [-1.3595], [1.3595], [1.3597]]
    assert decide(posterior(model, edges), equal_costs(2)).tolist() == [1, 0, 0, 1]


def test_contour_shares_and_parameter_counts():
    shares = [share_within(r) for r in (1, 2, 3)]
    assert shares == approx([0.393, 0.865, 0.989], abs=5e-4)
    assert shares == approx(chi2.cdf([1, 4, 9], 2))
    assert [fitted(*clouds(0), name).parameter_count for name in NAMES] == [11, 17, 14]


@pytest.mark.parametrize("d, classes", [(1, 2), (2, 3), (7, 11)])
@pytest.mark.parametrize(
    "name, oracle",
    [
        ("lda", LinearDiscriminantAnalysis(solver="lsqr")),
        ("qda", QuadraticDiscriminantAnalysis()),
        ("gaussian-nb", GaussianNB(var_smoothing=0)),
    ],
)
def test_posteriors_match_scikit_learn(name, oracle, d, classes):
    x, y = clouds(1, 500, d, classes)
    assert posterior(fitted(x, y, name), x) == approx(oracle.fit(x, y).predict_proba(x), abs=1e-10)


@each_model
def test_likelihood_and_densities_match_scipy(name):
    x, y = clouds(2, d=3)
    model = fitted(x, y, name, ridge=0.2, priors=[1, 2, 3])
    mix = model.mixture.constrained("full")
    parts = zip(mix.priors, mix.means, mix.covariances, strict=True)
    expected = np.column_stack(
        [np.log(p) + multivariate_normal(m, c).logpdf(x) for p, m, c in parts]
    )
    assert model.log_densities(x) == approx(expected)
    assert model.log_likelihood(Moments.of(x, y, 3)) == approx(expected[np.arange(90), y].sum())


@given(seeds, st.sampled_from(NAMES), st.integers(-40, 40), st.floats(-1e5, 1e5))
def test_units_and_origin_change_nothing(seed, name, power, origin):
    x, y = clouds(seed)
    moved = (x + origin) * [10.0**power, 10.0**-power]
    assert posterior(fitted(moved, y, name), moved) == approx(
        posterior(fitted(x, y, name), x), abs=1e-7
    )


@given(seeds, st.integers(1, 89))
def test_merged_moments_are_those_of_the_whole(seed, cut):
    x, y = clouds(seed)
    x[0] = 1e9
    merged = Moments.of(x[:cut], y[:cut], 4).merge(Moments.of(x[cut:], y[cut:], 4))
    for k in range(3):
        assert merged.scatters[k] == approx(np.cov(x[y == k].T, bias=True) * 30)
    assert merged.counts.tolist() == [30, 30, 30, 0]


def test_moments_of_more_rows_than_one_block():
    x, y = clouds(3, 150_000)
    assert Moments.of(x, y, 3).total().scatters[0] == approx(np.cov(x.T, bias=True) * len(x))


@each_model
def test_far_points_keep_their_digits(name):
    p = posterior(fitted(SQUARES, HALVES, name), [[2.5, 1e9], [-1e100, 1]])
    assert p[:, 0] == approx([1 / (1 + math.exp(-2)), 1])


def test_a_distant_tight_class_does_not_blur_the_others():
    x, y = clouds(4)
    near = posterior(fitted(x[y > 0], y[y > 0] - 1, "qda"), x[y > 0])
    x[y == 0] = x[y == 0] * 1e-6 + 1e4
    assert posterior(fitted(x, y, "qda"), x[y > 0])[:, 1:] == approx(near)


@pytest.mark.parametrize("narrow", [0, 1])
def test_a_narrow_distant_class_keeps_its_digits_under_naive_bayes(narrow):
    mean, sd = 1e4 / 3, 1e-4
    x = [[mean - sd], [mean + sd], [-1e4], [1e4]]
    model = fitted(x, [narrow] * 2 + [1 - narrow] * 2, "gaussian-nb")
    near = mean + sd * np.linspace(-7, 7, 29)
    expected = norm.logpdf(near, mean, sd) - norm.logpdf(near, 0, 1e4)
    scores = model.scores(near[:, None])
    assert scores[:, narrow] - scores[:, 1 - narrow] == approx(expected, abs=1e-5)


@pytest.mark.parametrize("origin", [0, 0.1, 1e9])
def test_columns_that_add_nothing_are_left_out(origin):
    x, y = clouds(5)
    wide = (
        np.column_stack([x[:, 0], np.full(90, 0.3), x[:, 1], 0.1 * x[:, 0] - 7 * x[:, 1]]) + origin
    )
    for name in ("lda", "qda"):
        model = fitted(wide, y, name)
        assert model.used.tolist() == [True, False, True, False]
        assert posterior(model, wide) == approx(posterior(fitted(x, y, name), x), abs=1e-5)
    assert fitted(wide, y, "gaussian-nb").used.tolist() == [True, False, True, True]


def test_classes_far_apart_are_not_taken_for_a_redundant_column():
    x, y = clouds(6, classes=2)
    assert fitted(x + 1e9 * y[:, None], y, "lda").used.all()


@each_model
def test_a_perfect_separator_is_named_and_a_ridge_repairs_it(name):
    x, y = [(0, 0), (2, 0), (3, 0), (0, 1), (2, 1), (3, 1)], SIX[1]
    assert fitted(x, y, name) == Singular(1, None)
    assert posterior(fitted(x, y, name, ridge=0.01), [1, 0])[0, 0] > 0.99


def test_a_flat_class_is_named_and_pooling_repairs_it():
    x = SQUARES.copy()
    x[4:] = [(4, 4), (5, 5), (6, 6), (7, 7)]
    assert fitted(x, HALVES, "qda") == Singular(1, 1)
    pooled = fitted(x, HALVES, "qda", pooling=1)
    assert posterior(pooled, x) == approx(posterior(fitted(x, HALVES, "lda"), x))


def test_full_shrinkage_is_naive_bayes():
    x, y = clouds(7)
    assert posterior(fitted(x, y, "qda", shrinkage=1), x) == approx(
        posterior(fitted(x, y, "gaussian-nb"), x)
    )


def test_ledoit_wolf_matches_scikit_learn_on_standardised_residuals():
    x, y = clouds(8, 60, 6)
    x *= 10.0 ** np.arange(6)
    moments = Moments.of(x, y, 3)
    residuals = x - moments.means[y]
    expected = ledoit_wolf_shrinkage(residuals / residuals.std(0), assume_centered=True)
    assert 0 < expected < 1 and ledoit_wolf(x, y, moments, pooled=True) == approx(expected)


def test_cost_is_reweighted_to_the_deployment_priors():
    counts, costs = np.array([[63, 7], [6, 24]]), np.array([[0, 1.0], [10, 0]])
    assert mean_cost(counts, costs) == approx(0.67)
    assert mean_cost(counts, costs, np.array([0.95, 0.05])) == approx(0.95 * 0.1 + 0.05 * 2)


def test_a_sample_has_the_model_s_moments():
    mixture = fitted(*clouds(9), "qda", priors=[5, 3, 2]).mixture
    again = fitted(*mixture.sample(200_000, 1), "qda").mixture
    for field in ("priors", "means", "covariances"):
        assert getattr(again, field) == approx(getattr(mixture, field), abs=0.03)
    assert (mixture.sample(9, 1)[0] == mixture.sample(9, 1)[0]).all()


@given(seeds, st.sampled_from(NAMES))
def test_row_order_class_numbers_and_rotation_change_nothing(seed, name):
    (x, y), rng = clouds(seed, d=3), np.random.default_rng(seed)
    rows, renamed = rng.permutation(90), rng.permutation(3)
    turn = np.eye(3) if name == "gaussian-nb" else np.linalg.qr(rng.normal(size=(3, 3)))[0]
    other = fitted(x[rows] @ turn, renamed[y[rows]], name)
    assert posterior(other, x @ turn)[:, renamed] == approx(
        posterior(fitted(x, y, name), x), abs=1e-10
    )


@given(
    seeds, st.sampled_from(NAMES), st.integers(2, 9), st.integers(1, 12), st.sampled_from([0, 0.1])
)
def test_duplicates_lines_and_more_features_than_rows_fit_or_are_named(seed, name, n, d, ridge):
    rng = np.random.default_rng(seed)
    model = fitted(rng.integers(0, 3, (n, d)) / 10, np.arange(n) % 2, name, ridge=ridge)
    if isinstance(model, Singular):
        assert not ridge and 0 <= model.column < d
    else:
        chances = posterior(model, rng.normal(size=(20, d)) * 10.0 ** rng.integers(0, 100, (20, 1)))
        assert chances.sum(1) == approx(1) and (chances >= 0).all()


@pytest.mark.parametrize("name", ["lda", "qda"])
def test_a_thousand_nearly_equal_columns_do_not_break_the_factorisation(rng, name):
    x = rng.normal(size=(40, 1)) + 1e-3 * rng.normal(size=(40, 1000))
    assert isinstance(fitted(x, np.arange(40) % 2, name), Singular)
