"""Problems on the regression line, from points or from a joint Gaussian."""

from dataclasses import replace

import numpy as np

from gauss_desktop.document.examples import paired
from gauss_desktop.document.view import DEFAULT_LAYERS
from gauss_desktop.scenes.formula import array, formula
from gauss_desktop.teaching.practice.draws import Draws
from gauss_desktop.teaching.practice.problem import DECIMALS, Problem, Statement, Step, written

# What is counted, then x and y.
_STORIES = (
    ("seedlings", "weeks since sowing", "height in cm"),
    ("deliveries", "distance in km", "minutes taken"),
    ("students", "hours of revision", "mark in a quiz"),
    ("market days", "hours of sunshine", "crates of fruit sold"),
)


def from_points(draws: Draws) -> Problem:
    """Five points with whole means, and a slope of at most two decimals."""
    cases, x_is, y_is = draws.choice(_STORIES)
    while True:
        x = np.array(sorted(draws.sample(range(1, 10), 5)))
        if x.sum() % 5:
            continue
        y = x * draws.integer(1, 4) // 2 + draws.integer(2, 8) + draws.integers(-2, 2, 5)
        dx = x - x.sum() // 5
        dy = y - y.sum() // 5
        tidy = y.sum() % 5 == 0 and 100 * (dx @ dy) % (dx @ dx) == 0
        if tidy and dx @ dy > 0 and (dx @ dy) ** 2 < (dx @ dx) * (dy @ dy):
            break
    probe = draws.choice([new for new in range(1, 11) if new not in x and new != x.sum() // 5])
    statement = Statement(
        f"For five {cases}, $x$ is the {x_is} and $y$ the {y_is}. Fit a Gaussian to $(x, y)$ "
        "by maximum likelihood, and from it the line "
        f"$ŷ = a + βx$.\nA new case has $x = {probe}$.",
        [["x", *map(written, x)], ["y", *map(written, y)]],
    )
    return Problem(paired("", np.column_stack([x, y]), probe), "regression", statement, _estimate)


def from_parameters(draws: Draws) -> Problem:
    cases, x_is, y_is = draws.choice(_STORIES)
    mean = np.array([draws.integer(6, 12), draws.integer(12, 25)])
    xx = draws.choice([2, 4, 5, 8, 10])
    xy = draws.choice([n for n in range(1, 10) if n != xx])
    yy = xy**2 // xx + draws.integer(1, 6)
    covariance = np.array([[xx, xy], [xy, yy]])
    probe = mean[0] + draws.choice([-4, -3, -2, -1, 1, 2, 3, 4])
    # A regression is always fitted, so these four points stand in with just these moments.
    arms = np.linalg.cholesky(2 * covariance).T
    study = paired("", mean + np.vstack([arms, -arms]), probe)
    layers = DEFAULT_LAYERS - {"points", "residuals"}
    study = replace(study, view=replace(study.view, layers=layers))
    statement = Statement(
        f"Among {cases}, $x$ is the {x_is} and $y$ the {y_is}. The pair $(x, y)$ is Gaussian "
        "with this mean and covariance, so $y$ given $x$ has a mean "
        f"$ŷ = a + βx$.\nA new case has $x = {probe}$.",
        given=[formula("μ = #,    Σ = #", array(mean, DECIMALS), array(covariance, DECIMALS))],
    )
    return Problem(study, "regression", statement, _condition)


def _estimate(problem: Problem) -> list[Step]:
    working = problem.working
    return [
        Step(
            "Find the mean of $(x, y)$.",
            ["mean"],
            "Add up each row of the table, and divide by the number of cases.",
            working["Count and means"],
        ),
        Step(
            "Find the covariance matrix of $(x, y)$, dividing by $N$.",
            ["covariance"],
            "Take the means off. Average the squares of $x$, the products $xy$, and the "
            "squares of $y$. The products go in both corners off the diagonal.",
            [*working["Scatter"], *working["Joint covariance"][1:]],
        ),
        *_condition(problem),
    ]


def _condition(problem: Problem) -> list[Step]:
    working = problem.working
    return [
        Step(
            "Find the slope $β$ and the intercept $a$.",
            ["slope", "intercept"],
            "The slope is the covariance of $x$ and $y$ over the variance of $x$. "
            "The line passes through the mean.",
            working["Slope and intercept"],
        ),
        Step(
            "Find $τ^2$, the variance of $y$ about the line.",
            ["variance"],
            "From the variance of $y$, take what $x$ explains: $β$ times their covariance.",
            working["Noise"][:1],
        ),
        Step(
            "Predict $y$ for the new case.",
            ["prediction"],
            "Put its $x$ into the line.",
            working["Prediction at the probe"][:1],
        ),
    ]
