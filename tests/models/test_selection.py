"""Forward selection against a search that refits every candidate from the rows."""

import numpy as np
import pytest
from pytest import approx

from gauss_desktop.data.points import Points
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.terms import Dummies, Numeric
from gauss_desktop.models.selection import Selection, rank
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.refusal import Refusal
from tests.support import clouds


def wilks(x, y):
    within = np.vstack([x[y == k] - x[y == k].mean(0) for k in np.unique(y)])
    total = x - x.mean(0)
    return np.linalg.det(within.T @ within) / np.linalg.det(total.T @ total)


def unexplained(x, y):
    design = np.column_stack([np.ones(len(x)), x])
    residuals = y - design @ np.linalg.lstsq(design, y)[0]
    return residuals @ residuals / (len(y) * y.var())


def brute_force(terms, y, keep, criterion):
    """`terms` are each a matrix of columns."""
    path = {}
    for _ in range(keep):
        chosen = [terms[i] for i in path]
        others = (i for i in range(len(terms)) if i not in path)
        value, best = min((criterion(np.hstack([*chosen, terms[i]]), y), i) for i in others)
        path[best] = value
    return path


def ranked(terms, y, keep):
    regression = y.dtype.kind == "f"
    recipe = Recipe(
        tuple(
            Numeric(f"x{i}")
            if term.shape[1] == 1
            else Dummies(f"x{i}", tuple(map(str, range(term.shape[1] + 1))))
            for i, term in enumerate(terms)
        )
    )
    if regression:
        points = Points.of(np.column_stack([*terms, y]), 0, 1)
    else:
        points = Points.of(np.hstack(terms), y, y.max() + 1)
    return dict(rank(Selection(recipe, keep), points, regression).steps)


def columns(x):
    return list(x.T[:, :, None])


def mixed_terms(seed, n, d):
    """Correlated numbers and categories of three to five levels, with classes and a response."""
    rng = np.random.default_rng(seed)
    x, y = clouds(seed, n, 8, apart=0.5)
    terms = columns(np.column_stack([x, rng.normal(size=(n, d))]))
    for place, levels in ((0, 3), (4, 5), (7, 3), (9, 4)):
        codes = np.where(rng.random(n) < 0.3, y, rng.integers(0, levels, n))
        terms.insert(place, np.eye(levels)[codes][:, 1:])
    response = x @ rng.normal(size=8) + terms[4] @ [1, -2, 3, 0] + rng.normal(size=n)
    return terms, y, response


@pytest.mark.parametrize(("seed", "n", "d"), [(1, 90, 2), (2, 200, 9), (3, 45, 60), (4, 60, 1100)])
def test_the_order_is_that_of_a_brute_force_search(seed, n, d):
    terms, y, response = mixed_terms(seed, n, d)
    for target, criterion in ((y, wilks), (response, unexplained)):
        expected = brute_force(terms, target, 7, criterion)
        found = ranked(terms, target, 7)
        assert list(found) == list(expected)
        assert found == approx(expected, rel=1e-8)


@pytest.mark.parametrize("d", [4, 1100])
def test_units_and_origins_change_nothing(d):
    terms, y, response = mixed_terms(5, 80, d)
    rng = np.random.default_rng(0)
    moved = [(term + rng.normal() * 1e5) * 10.0 ** rng.integers(-120, 120) for term in terms]
    assert list(ranked(moved, y, 8)) == list(ranked(terms, y, 8))
    assert list(ranked(moved, response * 1e-90, 8)) == list(ranked(terms, response, 8))


@pytest.mark.parametrize("offset", [0, 1e12])
def test_a_column_that_adds_nothing_never_enters(offset):
    x, y = clouds(1, 60, 2)
    a, b = (x + offset).T
    terms = columns(np.column_stack([np.full(60, 0.1), a, b, a - 3 * b, a + b]))
    for target in (y, y + x[:, 0] ** 2):
        found = ranked(terms, target, 5)
        assert len(found) == 2 and 0 not in found


def test_of_two_copies_the_earlier_enters():
    x, y = clouds(2, 60, 1)
    assert list(ranked([x * 2.54, x, x / 7], y, 3)) == [0]


def test_a_perfect_separator_enters_and_ends_the_search():
    x, y = clouds(3, 60, 3)
    assert ranked([*columns(x), y[:, None] * 0.1], y, 3) == {3: 0}
    assert list(ranked(columns(x), 5 * x[:, 2] - x[:, 0], 3)) == [2, 0]


def test_no_more_enter_than_the_rows_can_carry():
    x = np.random.default_rng(4).normal(size=(9, 12))
    assert len(ranked(columns(x), np.arange(9) % 3, 12)) == 6


def test_refusals():
    x, y = clouds(3, 60, 3)
    with pytest.raises(Refusal, match="two classes"):
        ranked(columns(x), y * 0, 2)
    with pytest.raises(Refusal, match="no variable varies"):
        ranked(columns(x * 0 + 0.3), y, 2)


def test_wide_moments_are_diagonal_and_merge():
    x = np.random.default_rng(5).normal(3, 2, (30, 1500))
    y = np.arange(30) % 3
    merged = Moments.of(x[:11], y[:11], 4).merge(Moments.of(x[11:], y[11:], 4))
    assert merged.scatters.shape == (4, 1500)
    assert merged.sums_of_squares[1] == approx(10 * x[y == 1].var(0))
    assert merged.total().scatters[0] / 30 == approx(x.var(0))
    assert merged.total_variances() == approx(x.var(0))
