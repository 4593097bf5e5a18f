"""Other values that are right, because books differ or because earlier steps were rounded."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.solving import solve
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.teaching.answers import gaussian_values, only, values
from gauss_desktop.teaching.decision_steps import Values, class_names
from gauss_desktop.teaching.naive_bayes import has_tables
from gauss_desktop.words import count

COARSEST = 0.025  # An answer may be rounded, but not by more than this share.

Conventions = Iterator[tuple[str, Values]]


def magnitudes(value: Floats) -> Floats:
    """What each entry's rounding is measured against. A small entry may be rounded as the rest."""
    size = np.abs(np.where(np.isfinite(value), value, 0))
    return np.asarray(np.maximum(size, 0.2 * size.max()))


def conventions(frame: Frame) -> Conventions:
    """Other right values of the steps, each with the words that follow "Right, "."""
    if frame.state.study.kind == "text":
        return
    right = values(frame)
    if frame.state.schema.regression:
        joint = only(right, "mean", "scatter", "covariance")
        yield (
            "in the order [Y, X]. Working puts Y last.",
            {name: np.roll(v, 1, tuple(range(np.ndim(v)))) for name, v in joint.items()},
        )
    elif (model := frame.results.classifier) and not has_tables(frame):
        yield (
            "as D², the squared distance. D is its square root.",
            {name: np.square(v) for name, v in only(right, "distance").items()},
        )
        yield from _scores(frame, model)
        if only(right, "covariance"):
            yield from _rounded(frame, model)


def _scores(frame: Frame, model: GaussianClassifier) -> Conventions:
    def named(scores: Floats) -> Values:
        return {f"log score of {n}": v for n, v in zip(class_names(frame), scores, strict=True)}

    halves = model.distances(frame.state.probe[None])[0] ** 2 / 2
    yield (
        "with the 2π term. Working leaves it out, as it is the same for every class.",
        named(model.constants - halves - model.used.sum() / 2 * np.log(2 * np.pi)),
    )
    if frame.results.structure == "pooled":
        scores = np.log(model.mixture.priors) - halves
        yield "without the log-determinant, which the classes share.", named(scores)
        x = frame.state.probe[model.used]
        if not frame.results.moments.diagonal:
            yield (
                "in the linear form, xᵀΣ⁻¹μ − ½ μᵀΣ⁻¹μ + log π.",
                named(scores + x @ model.precision(0) @ x / 2),
            )


def _rounded(frame: Frame, model: GaussianClassifier) -> Conventions:
    """The later steps, worked from each rounding of the covariance that would be accepted."""
    exact = model.mixture.covariances
    allowed = COARSEST * np.array([magnitudes(matrix) for matrix in exact])
    roundings = {count(n, "decimal"): exact.round(n) for n in range(1, 7)}
    for n in (2, 3, 4):
        digits = [float(f"{entry:.{n}g}") for entry in exact.flat]
        roundings[f"{n} significant figures"] = np.reshape(digits, exact.shape)
    for words, rounded in roundings.items():
        if (np.abs(rounded - exact) <= allowed).all():
            solved = solve(replace(model.mixture, covariances=rounded))
            if isinstance(solved, GaussianClassifier):
                yield f"from the covariance rounded to {words}.", gaussian_values(frame, solved)
