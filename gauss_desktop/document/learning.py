"""Learning curves: held-out error against the number of training rows."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from gauss_desktop.document.study import Study
from gauss_desktop.document.validation import Trainer
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal

_REPEATS = 24
_SIZES = 7
_MAX_TRAINING = 1000
_MAX_TEST = 1500


def learning_curves(study: Study, names: Sequence[str]) -> tuple[Ints, Floats, bool]:
    """Training sizes, and the mean error (models, sizes) over seeded stratified draws.

    All models get the same draws. A mean is NaN where a model often has no fit. The flag says
    whether logistic regression ever needed its light penalty.
    """
    points = study.points
    rng = np.random.default_rng(study.view.seed)
    members = [
        rows for k in range(points.class_count) if len(rows := np.flatnonzero(points.labels == k))
    ]
    least = 2 * len(members)
    most = min(int(0.7 * len(points)), _MAX_TRAINING)
    if len(members) < 2 or most <= least or min(map(len, members)) < 3:
        raise Refusal("Learning curves need more points, and three or more in each class.")
    shares = np.array([len(rows) for rows in members]) / len(points)
    takes = np.geomspace(least, most, _SIZES)[:, None] * shares
    takes = np.unique(
        np.clip(takes.round(), 2, [len(rows) - 1 for rows in members]).astype(int), axis=0
    )
    held = np.minimum(
        [len(rows) for rows in members] - takes[-1], np.ceil(shares * _MAX_TEST)
    ).astype(int)
    trainers = [Trainer(study, name) for name in names]
    errors = np.full((_REPEATS, len(names), len(takes)), np.nan)
    for repeat in steps(range(_REPEATS)):
        drawn = [
            rng.choice(rows, n, replace=False)
            for rows, n in zip(members, takes[-1] + held, strict=True)
        ]
        test = points.take(
            np.concatenate([rows[n:] for rows, n in zip(drawn, takes[-1], strict=True)])
        )
        for j, take in enumerate(steps(takes)):
            training = points.take(
                np.concatenate([rows[:n] for rows, n in zip(drawn, take, strict=True)])
            )
            for i, trainer in enumerate(trainers):
                with suppress(Refusal):
                    scores = trainer.fit(training).scores(test.values)
                    errors[repeat, i, j] = trainer.judge(scores, test).error.value
    fits = np.isfinite(errors).sum(0)
    means = np.where(fits >= 0.8 * _REPEATS, np.nansum(errors, 0) / np.maximum(fits, 1), np.nan)
    return takes.sum(1), means, any(trainer.penalised for trainer in trainers)
