"""Fresh small problems whose arithmetic is tidy."""

from dataclasses import replace

import numpy as np
from numpy.random import Generator

from gauss_desktop.document import drawn
from gauss_desktop.document.examples import classified, paired
from gauss_desktop.document.study import Settings, Study
from gauss_desktop.models.fitted import FittedModel, fit
from gauss_desktop.numerics.arrays import Floats, Ints

_WORDS = ("rain", "sun", "wind", "coat", "picnic", "boots")


def new_problem(model: str, previous: Study) -> Study:
    """For any model's name. It follows on from the previous seed, and keeps the user's choices."""
    rng = np.random.default_rng(seed := previous.view.seed + 1)
    if previous.kind == "text":
        study = _text(rng)
    elif previous.kind == "classes":
        study = _classes(rng, model)
    else:
        study = _line(rng)
    chosen = previous.settings
    settings = Settings(
        options={name: value for name, value in chosen.options.items() if name == "unbiased"},
        cost_model=chosen.cost_model,
        text_model=chosen.text_model,
    )
    view = replace(study.view, seed=seed, layers=study.view.layers | {"table"})
    return replace(
        study, settings=settings, view=view, schema=replace(study.schema, title=f"Problem {seed}")
    )


def _tidy(values: Floats, *denominators: int) -> bool:
    return any(
        np.allclose(values * n, (values * n).round(), rtol=0, atol=1e-9) for n in denominators
    )


def _around_zero(rng: Generator, size: int) -> Ints:
    """Distinct small whole points whose mean is the origin."""
    while True:
        points = rng.integers(-2, 3, (200, size, 2))
        for candidate in points[~points.sum(1).any(1)]:
            if len(np.unique(candidate, axis=0)) == size:
                return np.asarray(candidate)


def _classes(rng: Generator, model: str) -> Study:
    sizes = rng.permutation([(3, 5), (4, 6)][rng.integers(2)])
    while True:
        first = rng.integers(1, 4, 2)
        second = first + np.array([rng.integers(3, 5), rng.integers(-1, 3)])
        groups = {
            name: mean + _around_zero(rng, size)
            for name, mean, size in zip("AB", (first, second), sizes, strict=True)
        }
        study = classified("", ("x₁", "x₂"), dict(groups), ((first + second) // 2).tolist())
        fitted = fit(study.settings.spec(model), study.setup, study.points)
        distinct = len(np.unique(study.points.values, axis=0)) == sum(sizes)
        if distinct and isinstance(fitted, FittedModel) and fitted.parameters.used.all():
            inverses = map(fitted.parameters.precision, range(len(sizes)))
            if all(_tidy(inverse, 4, 6, 10) for inverse in inverses):
                return study


def _line(rng: Generator) -> Study:
    while True:
        x = np.arange(5) + rng.integers(0, 3)
        y = rng.choice([-1, 1, 2]) * (x - x[2]) + rng.integers(-2, 3, 5) + 6
        if y.sum() % 5 == 0 and np.diff(y, 2).any() and (x - x[2]) @ y:
            return paired("", np.column_stack([x, y]), float(x[-1] + 1))


def _text(rng: Generator) -> Study:
    labels = rng.permutation([0, 0, 0, 1, 1])
    leanings = np.array([[4, 1, 2, 3, 0, 2], [0, 4, 2, 1, 4, 1]]) / 12
    texts = [" ".join(rng.choice(_WORDS, rng.integers(2, 5), p=leanings[k])) for k in labels]
    message = " ".join(rng.choice(sorted(set(" ".join(texts).split())), 3))
    return drawn.messages("", texts, labels, ["wet", "dry"], message)
