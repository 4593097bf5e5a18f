"""Held-out error against the number of terms kept, with the choice repeated inside each fold."""

from typing import NamedTuple

import numpy as np

from gauss_desktop.analysis.metrics import MeanAndError, average, root_mean_square
from gauss_desktop.analysis.splits import Split, ranked_folds, with_candidates
from gauss_desktop.analysis.validation import (
    Plan,
    checked_folds,
    held_out_residuals,
    held_out_scores,
)
from gauss_desktop.data.points import Points
from gauss_desktop.models.decisions import Costs, costs_among, softmax
from gauss_desktop.models.fitted import Setup, fit_or_refuse
from gauss_desktop.models.selection import Ranking, rank
from gauss_desktop.models.spec import ModelSpec
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal


class SelectionCurve(NamedTuple):
    """The `ranking` on all rows, and the held-out loss with 1, 2, … terms.

    That is the RMSE, the cost if there are costs, or else the error rate. If the losses end before
    the ranking does, `cut_short` says why.
    """

    ranking: Ranking
    losses: tuple[MeanAndError, ...]
    cut_short: str = ""

    @property
    def lowest(self) -> int:
        """The number of terms with the least loss."""
        return 1 + int(np.argmin([loss.value for loss in self.losses]))

    @property
    def suggested(self) -> int:
        """The fewest terms whose loss is within one standard error of the least."""
        least = self.losses[self.lowest - 1]
        enough = least.value + least.error
        return next(keep for keep, loss in enumerate(self.losses, 1) if loss.value <= enough)


def ranking_of(setup: Setup, points: Points, regression: bool) -> Ranking:
    """What the setup's selection chooses on these rows."""
    assert setup.selection is not None
    return rank(setup.selection, with_candidates(setup, points, regression), regression)


def selection_curve(
    spec: ModelSpec, setup: Setup, costs: Costs, points: Points, plan: Plan
) -> SelectionCurve:
    """Up to the number that the setup's selection keeps. Each fold ranks the terms only once."""
    assert setup.selection is not None
    regression = spec.task == "regression"
    folds = checked_folds(spec, setup, points, plan)
    candidates = with_candidates(setup, points, regression)
    parts = steps(range(1 + len(folds)))  # The ranking on all rows is the first.
    next(parts)
    ranking = rank(setup.selection, candidates, regression)
    most = len(ranking.steps)
    losses = np.empty((most, len(points)))
    cut_short = ""
    needs_rows = spec.needs_rows and not regression  # Moments give a curve all its digits.
    ranked = ranked_folds(setup, regression, candidates, folds, needs_rows)
    for _, rows, fold in zip(parts, folds, ranked, strict=True):
        for keep in steps(range(1, most + 1)):
            try:
                losses[keep - 1, rows] = _losses(spec, costs, fold.split(keep))
            except Refusal as refusal:
                if keep == 1:
                    raise
                most = keep - 1
                cut_short = f"With {keep}, a fold has no fit. {refusal}"
                break
    priors = None if setup.priors is None else np.array(setup.priors)

    def summary(each: Floats) -> MeanAndError:
        scored = ~np.isnan(each)
        if not scored.any():
            raise Refusal("Every held-out row has a level that its training rows lack.")
        if regression:
            return root_mean_square(each[scored])
        return average(each[scored], points.labels[scored], priors)

    return SelectionCurve(ranking, tuple(map(summary, losses[:most])), cut_short)


def _losses(spec: ModelSpec, costs: Costs, split: Split) -> Floats:
    """Each held-out row's residual, or the cost of the decision on it. NaN if it has no score."""
    if spec.task == "regression":
        return np.asarray(held_out_residuals(spec, split)[0])
    model = fit_or_refuse(spec, split.setup, split.training).with_costs(costs)
    test = split.test
    scores = held_out_scores(model, test)
    predicted = model.class_numbers[model.decide(softmax(scores))]
    paid = costs_among(costs, np.arange(test.class_count))[test.labels, predicted]
    return np.where(np.isnan(scores[:, 0]), np.nan, paid)
