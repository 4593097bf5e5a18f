"""The numbers of the three lessons on regression, worked out again with SciPy."""

import numpy as np
import polars as pl
import pytest
from scipy.optimize import brentq, minimize_scalar
from scipy.stats import linregress, multivariate_normal, norm

from gauss_desktop.locations import RESOURCES
from tests.teaching.lesson_numbers import Step

LINE = "from-a-joint-gaussian"
LIKELIHOODS = "forward-and-reverse"
MIXTURES = "mean-median-mode"


def test_the_penguins():
    table = pl.read_csv(RESOURCES / "samples" / "penguins.csv", null_values="NA")
    rows = table.select("flipper_length_mm", "body_mass_g").drop_nulls().to_numpy()
    line = linregress(*rows.T)
    residuals = rows[:, 1] - line.intercept - line.slope * rows[:, 0]
    Step(LINE, 1).has({"points": 342, "prediction": line.intercept + line.slope * 205})
    Step(LINE, 2).has({"standard deviation": residuals.std()})
    last = Step(LINE, 7)
    last.has({"mean": rows.mean(0), "covariance": np.cov(rows.T, ddof=0), "slope": line.slope})
    assert last.truth == pytest.approx(line.intercept + line.slope * 221)
    assert last.accepts(4202 + 9796 / 197 * 20)


def test_the_seedlings():
    covariance = [[1.25, 1.5], [1.5, 2.25]]
    Step(LINE, 3).has({"mean": [1.5, 2.5], "covariance": covariance, "prediction": 3.7})
    Step(LINE, 4).has({"slope": 1.2, "intercept": 0.7})
    Step(LINE, 5).has({"variance": 2.25 - 1.2**2 * 1.25, "R²": 0.8})
    Step(LINE, 6).has({"SSE": 1.8, "SSE of your line": 1.8, "variance": 0.45})


@pytest.mark.parametrize("number", [1, 2])
def test_the_likelihood_and_its_parts(number):
    step = Step(LIKELIHOODS, number)
    x, y = step.rows.T
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    joint = multivariate_normal(step.rows.mean(0), np.cov(x, y, ddof=0))
    step.has(
        {
            "log-likelihood of x": norm.logpdf(range(4), 1.5, 1.25**0.5).sum(),
            "log-likelihood of y given x": norm.logpdf(residuals, 0, residuals.std()).sum(),
            "joint log-likelihood": joint.logpdf(step.rows).sum(),
        }
    )


def test_fathers_and_sons():
    step = Step(LIKELIHOODS, 4)
    forward = linregress(*step.rows.T)
    reverse = linregress(*step.rows.T[::-1])
    assert len(step.rows) == 150
    assert step.truth == pytest.approx([reverse.intercept + 188 * reverse.slope, 188])
    assert (188 - forward.intercept) / forward.slope > 195
    step = Step(LIKELIHOODS, 5)
    step.has({"slope": forward.slope, "reverse slope": reverse.slope, "R²": forward.rvalue**2})
    assert step.accepts((round(forward.slope, 2) * round(reverse.slope, 2)) ** 0.5)


def test_the_shared_mean():
    step = Step(LIKELIHOODS, 7)
    assert step.rows.mean(0) == pytest.approx([5, 3])
    best = minimize_scalar(lambda theta: -norm.logpdf(step.rows, theta).sum())
    assert step.truth == pytest.approx(best.x) == 4


@pytest.mark.parametrize(("number", "x"), [(2, 30), (4, 30), (6, 42)])
def test_the_journeys(number, x):
    step = Step(MIXTURES, number)
    y = np.linspace(0, 70, 70_001)
    grid = np.column_stack([np.full_like(y, x), y])
    parts = np.array(
        [
            len(rows) * multivariate_normal(rows.mean(0), np.cov(rows.T, ddof=0)).pdf(grid)
            for rows in (step.rows[step.labels == k] for k in (0, 1))
        ]
    )
    mass = parts.sum(0) / parts.sum()
    median = brentq(lambda at: np.interp(at, y, mass.cumsum()) - 0.5, 0, 70)
    expected = {"mean": mass @ y, "median": median, "mode": y[mass.argmax()]}
    step.has({f"mixture {name}": value for name, value in expected.items()}, rel=1e-4)
    if x == 30:
        assert parts[0].sum() / parts.sum() == pytest.approx(0.6, abs=0.01)
        assert (parts @ y / parts.sum(1)).round().tolist() == [20, 40]
        assert mass[abs(y - mass @ y) < 2].sum() < 0.01
        assert Step(MIXTURES, 2).accepts(28)


@pytest.mark.parametrize(("number", "minutes"), [(1, 20), (3, 28)])
def test_the_line_through_the_journeys(number, minutes):
    step = Step(MIXTURES, number)
    predicted = np.polyval(np.polyfit(*step.rows.T, 1), 30)
    step.has({"prediction": predicted})
    assert round(predicted) == minutes
