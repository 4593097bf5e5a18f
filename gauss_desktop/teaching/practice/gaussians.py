"""Problems on LDA and QDA in two dimensions, from points or from given parameters."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from gauss_desktop.document.examples import classified
from gauss_desktop.document.study import Study
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.scenes.formula import Node, Word, array, formula
from gauss_desktop.teaching.practice import steps
from gauss_desktop.teaching.practice.draws import Draws
from gauss_desktop.teaching.practice.problem import (
    DECIMALS,
    Problem,
    Statement,
    Step,
    written,
)

_FEATURES = ("x₁", "x₂")
_STORIES = (
    (("Lime", "Lemon"), "Fruit is scored for its colour $x_1$ and its scent $x_2$."),
    (("Birch", "Beech"), "Timber is graded by its hardness $x_1$ and its darkness $x_2$."),
    (("Sound", "Worn"), "Bearings are judged by their vibration $x_1$ and their noise $x_2$."),
    (("Healthy", "Sick"), "Patients are screened by two blood markers, $x_1$ and $x_2$."),
)
_GRID = list(product(range(-2, 3), repeat=2))
_DETERMINANTS = (1, 2, 3, 4, 5, 6, 8, 10)


def lda_from_points(draws: Draws) -> Problem:
    while True:
        sizes = draws.sample(draws.choice([(3, 5), (4, 6)]), 2)
        residuals = [_around_zero(draws, size) for size in sizes]
        if _has_tidy_inverse(np.vstack(residuals)):
            return _from_points(draws, residuals, "lda", _lda_estimates)


def qda_from_points(draws: Draws) -> Problem:
    residuals = []
    for size in draws.sample([4, 5, 6], 2):
        while not _has_tidy_inverse(points := _around_zero(draws, size)):
            pass
        residuals.append(points)
    return _from_points(draws, residuals, "qda", _qda_estimates)


def lda_from_parameters(draws: Draws) -> Problem:
    return _from_parameters(draws, [_covariance(draws)], "lda", _lda_rule)


def qda_from_parameters(draws: Draws) -> Problem:
    first = _covariance(draws)
    while _determinant(second := _covariance(draws)) == _determinant(first):
        pass
    return _from_parameters(draws, [first, second], "qda", _qda_rule)


def given_study(names: tuple[str, str], mixture: Mixture, probe: ArrayLike) -> Study:
    """Gaussians that are set by hand, with no points."""
    at = np.ravel(probe).tolist()
    study = classified("", _FEATURES if len(at) == 2 else "x", dict.fromkeys(names, ()), at)
    full = mixture.constrained("full")
    return replace(study, settings=replace(study.settings, manual=full))


def given_lines(names: tuple[str, str], mixture: Mixture) -> list[list[Node]]:
    """Each class's parameters, and then any covariance that they share."""
    sigma = "Σ" if mixture.means.shape[1] > 1 else formula("σ^{2}")
    shared = mixture.structure == "pooled"
    lines = []
    for k, name in enumerate(map(Word, names)):
        prior = array(mixture.priors[k], DECIMALS)
        mean = array(mixture.means[k], DECIMALS)
        lines.append(formula("π_{#} = #,   μ_{#} = #", name, prior, name, mean))
        if not shared:
            lines[-1] += formula(",   Σ_{#} = #", name, array(mixture.covariance(k), DECIMALS))
    if shared:
        lines.append(formula("# = #", sigma, array(mixture.covariance(0), DECIMALS)))
    return lines


def _determinant(matrix: Ints) -> int:
    return int(matrix[0, 0] * matrix[1, 1] - matrix[0, 1] ** 2)


def _around_zero(draws: Draws, size: int) -> Ints:
    """Distinct small whole points whose mean is the origin."""
    while True:
        points = draws.sample(_GRID, size - 1)
        last = (-sum(x for x, _ in points), -sum(y for _, y in points))
        if last in _GRID and last not in points:
            return np.array(sorted([*points, last]))


def _has_tidy_inverse(residuals: Ints) -> bool:
    """Whether their covariance is far from singular, and its inverse has small denominators."""
    scatter = residuals.T @ residuals
    determinant = _determinant(scatter)
    if 4 * determinant <= scatter[0, 0] * scatter[1, 1]:
        return False
    return any(not (n * len(residuals) * scatter % determinant).any() for n in (6, 8, 10))


def _covariance(draws: Draws) -> Ints:
    while True:
        across = draws.choice([-2, -1, 1, 2])
        matrix = np.array([[draws.integer(1, 5), across], [across, draws.integer(1, 5)]])
        if _determinant(matrix) in _DETERMINANTS:
            return matrix


def _means_and_probe(draws: Draws) -> tuple[Ints, Ints]:
    """The probe is near the midpoint, and at neither mean."""
    first = np.array(draws.integers(4, 7, 2))
    second = first + np.array([draws.integer(2, 4), draws.integer(-1, 3)])
    while True:
        probe = (first + second) // 2 + draws.integers(-1, 1, 2)
        if (probe != first).any() and (probe != second).any():
            return np.array([first, second]), probe


def _from_points(
    draws: Draws, residuals: list[Ints], tab: str, ask: Callable[[Problem], list[Step]]
) -> Problem:
    names, story = draws.choice(_STORIES)
    while True:
        means, probe = _means_and_probe(draws)
        groups = {name: means[k] + residuals[k] for k, name in enumerate(names)}
        places = np.vstack([*groups.values(), probe]).tolist()
        if len(set(map(tuple, places))) == len(places):
            break
    statement = Statement(
        f"{story} Fit {tab.upper()} to these points $(x_1, x_2)$ by maximum likelihood.\n"
        f"A new case has $x = {written(*probe)}$.",
        [[name, *(written(*point) for point in points)] for name, points in groups.items()],
    )
    return Problem(classified("", _FEATURES, dict(groups), probe.tolist()), tab, statement, ask)


def _from_parameters(
    draws: Draws, covariances: list[Ints], tab: str, ask: Callable[[Problem], list[Step]]
) -> Problem:
    names, story = draws.choice(_STORIES)
    means, probe = _means_and_probe(draws)
    tenths = draws.choice([2, 3, 4, 6, 7, 8])
    priors = np.array([10 - tenths, tenths]) / 10
    mixture = Mixture(priors, means.astype(float), np.array(covariances, float))
    statement = Statement(
        f"{story} The classes are Gaussian, with these parameters.\n"
        f"A new case has $x = {written(*probe)}$.",
        given=given_lines(names, mixture),
    )
    return Problem(given_study(names, mixture, probe), tab, statement, ask)


def _means(problem: Problem) -> Step:
    return Step(
        "Find each class’s mean.",
        problem.each("mean"),
        "Average $x_1$ and $x_2$ over the class’s own points.",
        problem.working["Means"],
    )


def _inverses(problem: Problem, prompt: str, owners: list[str]) -> Step:
    """The step that inverts these classes' covariances, where no name means the shared one."""
    suffixes = [f" of {name}" if name else "" for name in owners]
    show = partial(array, decimals=DECIMALS)
    lines = []
    for name, suffix in zip(owners, suffixes, strict=True):
        sigma = formula("Σ_{#}", Word(name)) if name else "Σ"
        (a, b), (_, d) = np.asarray(problem.values[f"covariance{suffix}"]).round(12)
        size = show(problem.values[f"determinant{suffix}"])
        inverse = show(problem.values[f"inverse{suffix}"])
        adjugate = show([[d, -b], [-b, a]])
        lines += [
            formula("|#| = #·# − (#)^{2} = #", sigma, show(a), show(d), show(b), size),
            formula("#^{−1} = # ÷ # = #", sigma, adjugate, size, inverse),
        ]
    return Step(
        prompt,
        [step + suffix for step in ("determinant", "inverse") for suffix in suffixes],
        "The determinant is the diagonal’s product less that of the other two entries. For the "
        "inverse, swap the diagonal, negate the other two, and divide by the determinant.",
        lines,
    )


def _lda_estimates(problem: Problem) -> list[Step]:
    pooled = Step(
        "Find the pooled covariance Σ, dividing by $N$.",
        ["covariance"],
        "Take each point’s own class mean off it. Add up the squares and products of what is "
        "left over both classes, and divide by the number of points.",
        [*problem.working["Scatter"], *problem.working["Covariance"]],
    )
    return [steps.priors(problem, "Counts"), _means(problem), pooled, *_lda_rule(problem)]


def _lda_rule(problem: Problem) -> list[Step]:
    return [
        _inverses(problem, "Find the determinant and inverse of Σ.", [""]),
        steps.line(problem),
        steps.posterior_from_line(problem),
        steps.decision(problem),
    ]


def _qda_estimates(problem: Problem) -> list[Step]:
    covariances = Step(
        "Find each class’s covariance, dividing by its number of points.",
        problem.each("covariance"),
        "Take the class’s mean off its points. Average the squares and products of what is left.",
        [*problem.working["Scatter"], *problem.working["Covariance"]],
    )
    return [steps.priors(problem, "Counts"), _means(problem), covariances, *_qda_rule(problem)]


def _qda_rule(problem: Problem) -> list[Step]:
    scores = Step(
        "Find each class’s log score at the new case, "
        '$"log "π − ½" log "|Σ| − ½ D^2$, '
        "where $D$ is the Mahalanobis distance.",
        problem.each("log score"),
        '$D^2$ is $(x − μ)^"T" Σ^{−1} (x − μ)$, with the class’s own $μ$ and Σ. Logs are natural.',
        problem.working["Log scores at the probe"],
    )
    return [
        _inverses(problem, "Find the determinant and inverse of each covariance.", problem.classes),
        scores,
        steps.posterior_from_scores(problem),
        steps.decision(problem),
    ]
