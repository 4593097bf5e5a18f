"""Learning curves: held-out error against the number of training rows."""

from typing import NamedTuple

import numpy as np

from gauss_desktop.analysis.splits import RankedFold, Split, with_candidates
from gauss_desktop.analysis.validation import judge_scores
from gauss_desktop.data.points import Points
from gauss_desktop.models.decisions import Costs
from gauss_desktop.models.fitted import FittedModel, Setup, fit
from gauss_desktop.models.spec import ModelSpec
from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal

_REPEATS = 24
_SIZES = 7
_MAX_TRAINING = 1000
_MAX_TEST = 1500


class LearningCurves(NamedTuple):
    """Mean `errors` (models, sizes), NaN where a model often has no fit.

    `penalised` marks the models that ever needed a penalised stand-in.
    """

    sizes: Ints
    errors: Floats
    penalised: Mask


def learning_curves(
    specs: tuple[ModelSpec, ...], setup: Setup, costs: Costs, points: Points, seed: int
) -> LearningCurves:
    """Average over seeded, stratified draws, which are the same for all the models.

    A test row that a fit cannot score, as with a level that it never met, is left out.
    """
    candidates = with_candidates(setup, points, regression=False)
    members = [np.flatnonzero(points.labels == k) for k in np.flatnonzero(points.moments.counts)]
    takes, tested = _class_sizes(np.array([len(rows) for rows in members]))
    rng = np.random.default_rng(seed)
    errors = np.full((_REPEATS, len(specs), len(takes)), np.nan)
    penalised = np.zeros(len(specs), bool)
    for repeat in steps(range(_REPEATS)):
        sizes = zip(members, takes[-1] + tested, strict=True)
        drawn = [rng.choice(rows, n, replace=False) for rows, n in sizes]
        last = [rows[n:] for rows, n in zip(drawn, takes[-1], strict=True)]
        test = candidates.take(np.concatenate(last))
        for j, take in enumerate(steps(takes)):
            first = [rows[:n] for rows, n in zip(drawn, take, strict=True)]
            split = Split(setup, candidates.take(np.concatenate(first)), test)
            if setup.selection:
                split = RankedFold.of(setup, False, split.training, test).split()
            for i, spec in enumerate(specs):
                if isinstance(model := fit(spec, split.setup, split.training), FittedModel):
                    scores = model.scores(split.test.values)
                    known = ~model.has_unmet_level(split.test.values)
                    if len(rows := np.flatnonzero(known & np.isfinite(scores).any(1))):
                        judged = judge_scores(scores[rows], setup, costs, points, test.take(rows))
                        errors[repeat, i, j] = judged.error.value
                    penalised[i] |= model.no_maximum is not None
    fits = np.isfinite(errors).sum(0)
    means = np.where(fits >= 0.8 * _REPEATS, np.nansum(errors, 0) / np.maximum(fits, 1), np.nan)
    return LearningCurves(takes.sum(1), means, penalised)


def _class_sizes(counts: Ints) -> tuple[Ints, Ints]:
    """How many rows of each class to train on (sizes, K), and how many to test on (K,)."""
    least = 2 * len(counts)
    most = min(int(0.7 * counts.sum()), _MAX_TRAINING)
    if len(counts) < 2 or most <= least or counts.min() < 3:
        raise Refusal("Learning curves need more points, and three or more in each class.")
    shares = counts / counts.sum()
    wanted = np.geomspace(least, most, _SIZES)[:, None] * shares
    takes = np.unique(np.clip(wanted.round(), 2, counts - 1).astype(int), axis=0)
    return takes, np.minimum(counts - takes[-1], np.ceil(shares * _MAX_TEST)).astype(int)
