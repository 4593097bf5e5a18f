"""Seeded data on which the models' assumptions hold, or fail, in a telling way."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from gauss_desktop.document import drawn
from gauss_desktop.document.study import Settings, Study
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats, Ints

SIZE = 400
_ROUND = [[1, 0], [0, 1]]
_LEANING = [[1.5, 1.3], [1.3, 1.5]]


def _gaussians(share: float, means: ArrayLike, covariances: ArrayLike) -> Mixture:
    return Mixture(
        np.array([1 - share, share]), np.array(means, float), np.array(covariances, float)
    )


def _skewed(rng: Generator, labels: Ints) -> Floats:
    return np.asarray(np.exp(0.75 * rng.normal(size=(len(labels), 2)) + 0.9 * labels[:, None]))


def _outliers(rng: Generator, labels: Ints) -> Floats:
    values = rng.normal(size=(len(labels), 2)) + np.outer(labels - 0.5, (3, 0))
    stray = (labels == 1) & (rng.random(len(labels)) < 0.12)
    return np.asarray(values + np.outer(stray, (14, 5)))


def _poisson(rng: Generator, labels: Ints) -> Floats:
    return np.asarray(rng.poisson(np.array([(2, 3), (6, 6)])[labels]), float)


def _xor(rng: Generator, labels: Ints) -> Floats:
    side = rng.choice([-1.6, 1.6], len(labels))
    corners = np.column_stack([side, side * (2 * labels - 1)])
    return np.asarray(corners + 0.75 * rng.normal(size=corners.shape))


GENERATORS: dict[str, Mixture | Callable[[Generator, Ints], Floats]] = {
    "Equal spread": _gaussians(0.5, [(-1, -0.4), (1, 0.4)], [_ROUND, _ROUND]),
    "Unequal spread": _gaussians(
        0.5, [(-1, 0), (1.2, 0.3)], [[[0.35, 0], [0, 0.35]], [[3, -0.8], [-0.8, 2]]]
    ),
    "Correlated": _gaussians(0.5, [(-0.7, 0), (0.7, 0)], [_LEANING, _LEANING]),
    "Concentric": _gaussians(0.5, [(0, 0), (0, 0)], [np.eye(2) * 0.4, np.eye(2) * 4]),
    "Skewed": _skewed,
    "Outliers": _outliers,
    "Imbalanced": _gaussians(0.06, [(-1, 0), (1.2, 0.6)], [_ROUND, _ROUND]),
    "XOR": _xor,
    "Poisson counts": _poisson,
}
_NOTES = {
    "Poisson counts": (
        "Independent Poisson counts, with means 2 and 3 in A, and 6 and 6 in B. Neither class is "
        "Gaussian, yet the posterior is exactly logistic: the log-odds of B are "
        "x₁ log 3 + x₂ log 2 − 7."
    )
}


def generate(name: str, seed: int = 1) -> Study:
    """A Gaussian generator is kept as the study's known truth."""
    source = GENERATORS[name]
    if isinstance(source, Mixture):
        values, labels = source.sample(SIZE, seed)
        truth = source
    else:
        labels = np.arange(SIZE) % 2
        truth = None
        values = source(np.random.default_rng(seed), labels)
    study = drawn.classification(name, ["x₁", "x₂"], values, labels, "AB")
    study = replace(study, settings=Settings(truth=truth), view=replace(study.view, seed=seed))
    if name in _NOTES:
        study = drawn.with_notes(study, _NOTES[name])
    return drawn.at_equal_aspect(study)
