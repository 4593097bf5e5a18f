from fractions import Fraction

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from gauss_desktop.models import regression
from gauss_desktop.numerics.moments import Moments

FOUR = [(0, 1), (1, 2), (2, 2), (3, 5)]


def fit(rows, quick=False):
    values = np.array(rows, float)
    moments = Moments.of(values, np.zeros(len(values), int), 1)
    return regression.from_moments(moments) if quick else regression.from_rows(values, moments)


def exact(values):
    """Solve the normal equations in rational arithmetic."""
    table = np.array([[Fraction(1), *map(Fraction, row)] for row in values.tolist()])
    system = table[:, :-1].T @ table
    for j in range(len(system)):
        pivot = system[j] / system[j, j]
        system = system - np.outer(system[:, j], pivot)
        system[j] = pivot
    return system[:, -1].astype(float)


@pytest.mark.parametrize("quick", [False, True])
def test_four_points(quick):
    line = fit(FOUR, quick)
    assert line.mean == approx([1.5, 2.5])
    assert line.covariance.ravel() == approx([1.25, 1.5, 1.5, 2.25])
    assert [line.intercept, *line.coefficients] == approx([0.7, 1.2])
    assert [1, 2, 2, 5] - line.predict(np.arange(4.0)[:, None]) == approx([0.3, 0.1, -1.1, 0.7])
    assert [line.sse, line.variance, line.unbiased_variance] == approx([1.8, 0.45, 0.9])
    assert line.predict(np.array([2.5])) == approx(3.7)
    assert regression.PLUG_IN_Z * line.variance**0.5 == approx(1.3148, abs=1e-4)
    parts = line.conditional_log_likelihood, line.feature_log_likelihood
    assert [*parts, sum(parts)] == approx([-4.0787, -6.1220, -10.2008], abs=1e-4)
    assert line.parameter_count == 5


def test_the_reverse_line():
    line = fit([(y, x) for x, y in FOUR])
    assert [line.intercept, *line.coefficients] == approx([-1 / 6, 2 / 3])


@given(st.integers(0, 10**6), st.integers(1, 6), st.sampled_from([1, 1e-4]))
def test_matches_statsmodels(seed, d, noise):
    rng = np.random.default_rng(seed)
    x = rng.normal(3, 2, (40, d))
    y = x @ rng.normal(size=d) + rng.normal(1, noise, 40)
    line, oracle = fit(np.column_stack([x, y])), sm.OLS(y, sm.add_constant(x)).fit()
    assert [line.intercept, *line.coefficients] == approx(oracle.params)
    assert line.standard_errors == approx(oracle.bse)
    assert [line.r_squared, line.conditional_log_likelihood] == approx(
        [oracle.rsquared, oracle.llf]
    )


@pytest.mark.parametrize("degree, start, noise", [(5, 0, 1e6), (9, 3, 0.01), (2, 1e5, 1)])
def test_ill_conditioned_fits_match_an_exact_solve(rng, degree, start, noise):
    x = (start + np.linspace(0, 6, 50))[:, None] ** np.arange(1, degree + 1)
    values = np.column_stack([x, 1 + x.sum(1) + rng.normal(0, noise, 50)])
    line = fit(values)
    assert [line.intercept, *line.coefficients] == approx(exact(values), rel=1e-12, abs=0)


@pytest.mark.parametrize("quick", [False, True])
def test_columns_that_add_nothing_are_left_out(rng, quick):
    a, b, y = rng.normal(size=(3, 30))
    line = fit(np.column_stack([a, 0.1 * a + 5, np.full(30, 0.7), b, y]), quick)
    assert line.used.tolist() == [True, False, False, True]
    assert line.sse == approx(fit(np.column_stack([a, b, y])).sse)


@pytest.mark.parametrize("quick", [False, True])
@pytest.mark.parametrize(
    "rows", [[(1, 2)], [(0.1, 0.3), (0.2, 0.9)], [(x / 10, 0.3 * x) for x in range(7)]]
)
def test_a_perfect_fit_has_a_line_and_no_likelihood(rows, quick):
    line = fit(rows, quick)
    assert line.sse == 0 and line.conditional_log_likelihood is None
    assert line.predict(np.array(rows)[:, :1]) == approx(np.array(rows)[:, 1])
    assert (line.unbiased_variance is None) == (len(rows) < 3)
