"""Judge a model on rows that it was not fitted to.

All that is fitted, selection, shrinkage, vocabulary and priors included, is fitted to the training
rows alone.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from gauss_desktop.analysis.metrics import (
    Evaluation,
    MeanAndError,
    judge,
    root_mean_square,
    stratified_folds,
)
from gauss_desktop.analysis.partial_rows import set_apart, with_partial
from gauss_desktop.analysis.splits import Folds, Split, splits
from gauss_desktop.analysis.subjects import Subjects
from gauss_desktop.data.points import Points
from gauss_desktop.models.categories import has_lone_level
from gauss_desktop.models.decisions import Costs, costs_among
from gauss_desktop.models.fitted import UNSCORED, FittedModel, Setup, fit_or_refuse, training_data
from gauss_desktop.models.leave_one_out import MIN_REMAINING
from gauss_desktop.models.spec import ModelSpec, NoFit
from gauss_desktop.models.wide import check_scores, too_wide
from gauss_desktop.numerics.arrays import Floats, Ints, rows_by_group
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, quoted

LEAVE_ONE_OUT = 0


@dataclass(frozen=True, slots=True)
class Plan:
    """Seeded folds, or else `test` points whose classes are numbered as the training rows'.

    With `subjects`, folds are made of whole groups, and leave-one-out holds out each group.
    """

    folds: int = 10
    seed: int = 1
    test: Points | None = None
    subjects: Subjects | None = None

    @property
    def single_rows(self) -> bool:
        """Whether each row is held out alone, which may have a closed form."""
        return self.folds == LEAVE_ONE_OUT and self.subjects is None


@dataclass(frozen=True, slots=True, eq=False)
class HeldOut:
    """An evaluation, over the classes that have training rows.

    `no_maximum` is set if any fold had only a penalised stand-in for its fit. The evaluation is of
    the `scored` rows, and leaves out the `unscored` ones: those with a level that their training
    rows lacked. `decisions` are for all the points, with UNSCORED for those.
    """

    evaluation: Evaluation
    scored: Points
    decisions: Ints
    unscored: int = 0
    no_maximum: NoFit | None = None

    def classes(self, points: Points) -> Ints:
        """The decisions for the points that were cross-validated, as numbers of all the classes."""
        return np.append(np.flatnonzero(points.counts), UNSCORED)[self.decisions]

    def wrong(self, points: Points) -> Ints:
        """Which of those points were given another class than their own."""
        classes = self.classes(points)
        return np.flatnonzero((classes != points.labels) & (classes != UNSCORED))


class HeldOutErrors(NamedTuple):
    """A regression's held-out residuals, and those of predicting the training mean.

    They leave out the `unscored` rows, which have a level that their training rows lacked.
    """

    residuals: Floats
    baseline: Floats
    ids: Ints  # Of the rows that have residuals.
    unscored: int = 0

    @property
    def rmse(self) -> MeanAndError:
        return root_mean_square(self.residuals)

    @property
    def baseline_rmse(self) -> MeanAndError:
        return root_mean_square(self.baseline)


def evaluate_classifier(
    spec: ModelSpec, setup: Setup, costs: Costs, points: Points, plan: Plan
) -> HeldOut:
    """Raises a refusal if any fold has no fit. A mixture that is set by hand plays no part."""
    setup = replace(setup, manual=None)
    _check_classes(setup, points, plan)
    check_scores(len(plan.test or points), int(np.count_nonzero(points.counts)))
    _check_width(spec, setup, points)
    if plan.test is not None:
        model = fit_or_refuse(spec, setup, points)
        judged = with_partial(spec, plan.test, points)
        found = _held_out(
            held_out_scores(model, judged), setup, costs, points, judged, len(plan.test)
        )
        return replace(found, no_maximum=model.no_maximum)
    # A selection is made from complete rows, so its folds hold no others.
    judged = points if setup.selection else with_partial(spec, points, points)
    scores = np.empty((len(judged), np.count_nonzero(points.counts)), order="F")
    folds = _class_folds(setup, judged, plan)
    if plan.single_rows and not (spec.needs_rows or setup.selection):
        whole = fit_or_refuse(spec, setup, points)
        if closed := spec.leave_one_out(training_data(spec, setup, points), whole.parameters):
            own, risky = closed
            scores[: len(own)] = own
            if len(own) < len(judged):  # These partial rows were no part of the fit.
                scores[len(own) :] = whole.scores(judged.values[len(own) :])
                risky = np.append(risky, whole.has_unmet_level(judged.values[len(own) :]))
            risky |= has_lone_level(setup.recipe, judged.values) | np.isinf(scores).all(1)
            folds = np.flatnonzero(risky)[:, None]
    if judged is points:
        parts = splits(spec, setup, points, folds)
    else:
        parts = (Split(setup, set_apart(judged.without(r)), judged.take(r)) for r in folds)
    no_maximum = None
    for rows, split in zip(steps(folds), parts, strict=True):
        try:
            model = fit_or_refuse(spec, split.setup, split.training)
            if len(model.classes) < scores.shape[1]:
                raise Refusal("a class has no complete row left to learn from.")
            scores[rows] = held_out_scores(model, split.test)
        except Refusal as refusal:
            raise Refusal(f"With {count(len(rows), 'row')} held out: {refusal}") from None
        no_maximum = no_maximum or model.no_maximum
    found = _held_out(scores, setup, costs, points, judged, len(points))
    return replace(found, no_maximum=no_maximum)


def _held_out(
    scores: Floats, setup: Setup, costs: Costs, training: Points, judged: Points, complete: int
) -> HeldOut:
    """Judge the rows whose scores are not NaN. The first `complete` rows are the points."""
    rows = _scored_rows(scores[:, 0])
    scored = judged
    if len(rows) < len(judged):
        scored = judged.take(rows)
        scores = scores[rows]
    evaluation = judge_scores(scores, setup, costs, training, scored)
    decisions = np.full(len(judged), UNSCORED)
    decisions[rows] = evaluation.predicted
    return HeldOut(evaluation, scored, decisions[:complete], len(judged) - len(rows))


def _scored_rows(results: Floats) -> Ints:
    if not len(rows := np.flatnonzero(~np.isnan(results))):
        raise Refusal("Every held-out row has a level that its training rows lack.")
    return rows


def evaluate_priors(setup: Setup, costs: Costs, points: Points, plan: Plan) -> HeldOut:
    """The baseline: a classifier that knows the priors and nothing else."""
    _check_classes(setup, points, plan)
    judged = points if plan.test is None else plan.test
    counts = points.counts
    check_scores(len(judged), int(np.count_nonzero(counts)))
    weights = counts if setup.priors is None else np.array(setup.priors)
    scores = np.tile(np.log(weights[counts > 0])[:, None], len(judged)).T
    return _held_out(scores, setup, costs, points, judged, len(judged))


def judge_scores(
    scores: Floats, setup: Setup, costs: Costs, training: Points, judged: Points
) -> Evaluation:
    """Judge scores for the classes that `training` has, at the user's priors if there are any."""
    classes = np.flatnonzero(training.counts)
    priors = None if setup.priors is None else np.array(setup.priors)[classes]
    labels = np.searchsorted(classes, judged.labels)
    return judge(scores, labels, costs_among(costs, classes), priors)


def evaluate_regression(spec: ModelSpec, setup: Setup, points: Points, plan: Plan) -> HeldOutErrors:
    """Leave-one-out is in closed form, but for rows whose leverage is all but 1."""

    def scored(errors: Floats) -> HeldOutErrors:
        rows = _scored_rows(errors[0])
        ids = (points if plan.test is None else plan.test).ids[rows]
        return HeldOutErrors(errors[0, rows], errors[1, rows], ids, errors.shape[1] - len(rows))

    if plan.test is not None:
        return scored(held_out_residuals(spec, Split(setup, points, plan.test)))
    folds = checked_folds(spec, setup, points, plan)
    found = np.empty((2, len(points)))
    if plan.single_rows and not setup.selection:
        line = fit_or_refuse(spec, setup, points).parameters.for_leaving_one_out()
        x = points.values[:, :-1]
        y = points.values[:, -1]
        remaining = 1 - line.leverage(x)
        found[0] = (y - line.predict(x)) / np.maximum(remaining, MIN_REMAINING)
        found[1] = (y - line.mean[-1]) * len(y) / (len(y) - 1)
        folds = np.flatnonzero((remaining < MIN_REMAINING) | has_lone_level(setup.recipe, x))[
            :, None
        ]
    for rows, split in zip(steps(folds), splits(spec, setup, points, folds), strict=True):
        found[:, rows] = held_out_residuals(spec, split)
    return scored(found)


def held_out_residuals(spec: ModelSpec, split: Split) -> Floats:
    """Residuals (2, n) of the fit and of the training mean. NaN at a level that it never met."""
    model = fit_or_refuse(spec, split.setup, split.training)
    line = model.parameters
    test = split.test.values
    mean = np.full(len(test), line.mean[-1])
    errors = test[:, -1] - np.array([line.predict(test[:, :-1]), mean])
    return np.where(model.has_unmet_level(test), np.nan, errors)


def checked_folds(spec: ModelSpec, setup: Setup, points: Points, plan: Plan) -> Folds:
    """The rows of each fold. Refuses folds that would leave a class nothing to learn from."""
    if spec.task == "regression":
        return _folds(points, np.zeros_like(points.labels), plan)
    _check_classes(setup, points, plan)
    return _class_folds(setup, points, plan)


def _class_folds(setup: Setup, points: Points, plan: Plan) -> Folds:
    folds = _folds(points, points.labels, plan)
    if plan.subjects:
        _check_spread(setup, points, folds, plan.subjects)
    return folds


def _check_width(spec: ModelSpec, setup: Setup, points: Points) -> None:
    """Too many features are no fault of any one fold."""
    if spec.full_covariance and (missing := too_wide(spec, training_data(spec, setup, points))):
        raise missing.refusal()


def _check_classes(setup: Setup, points: Points, plan: Plan) -> None:
    counts = points.counts
    if np.count_nonzero(counts) < 2:
        raise Refusal("This needs points of two classes.")
    if plan.test is None:
        for k in np.flatnonzero(counts == 1):
            name = quoted(setup.class_names[k])
            raise Refusal(f"Class {name} has one row, so it cannot be both learned and tested.")
    else:
        for k in np.flatnonzero((counts == 0) & (plan.test.counts > 0)):
            name = quoted(setup.class_names[k])
            raise Refusal(f"The test rows have class {name}, which has no training rows.")


def _check_spread(setup: Setup, points: Points, folds: Folds, subjects: Subjects) -> None:
    """Whole groups can take all of a class into one fold, which single rows never do."""
    counts = points.counts
    for rows in folds:
        held = np.bincount(points.labels[rows], minlength=len(counts))
        for k in np.flatnonzero((held == counts) & (counts > 0)):
            name = quoted(setup.class_names[k])
            raise Refusal(
                f"Grouped by {quoted(subjects.column)}, all of class {name} "
                "falls in one fold, so it cannot be both learned and tested."
            )


def held_out_scores(model: FittedModel, test: Points) -> Floats:
    """NaN in a row with a level that the model never met."""
    scores = model.scores(test.inputs)
    scores[model.has_unmet_level(test.inputs)] = np.nan
    if impossible := int(np.isinf(scores).all(1).sum()):
        rows = count(impossible, "held-out message" if test.messages else "held-out row")
        raise Refusal(f"At α = 0, no class can have produced {rows}. Smooth the counts.")
    return scores


def _folds(points: Points, strata: Ints, plan: Plan) -> Folds:
    """The rows of each fold."""
    if plan.subjects:
        return rows_by_group(_deal_groups(plan.subjects, points, strata, plan))
    needed = max(plan.folds, 2)
    if len(strata) < needed:
        raise Refusal(f"{needed} folds need as many rows, and there are {len(strata)}.")
    if plan.folds == LEAVE_ONE_OUT:
        return np.arange(len(strata))[:, None]
    return rows_by_group(stratified_folds(strata, plan.folds, plan.seed))


def _deal_groups(subjects: Subjects, points: Points, strata: Ints, plan: Plan) -> Ints:
    """Each row's fold. Groups are dealt out as rows are, each by its rarest class."""
    groups = subjects.of(points)
    size = int(groups.max(initial=-1)) + 1
    needed = max(plan.folds, 2)
    if size < needed:
        raise Refusal(
            f"{needed} folds need as many groups, and {quoted(subjects.column)} has {size}."
        )
    if plan.folds == LEAVE_ONE_OUT:
        return groups
    ranks = np.argsort(np.argsort(np.bincount(strata), kind="stable"))
    rarest = np.full(size, len(ranks))
    np.minimum.at(rarest, groups, ranks[strata])
    return stratified_folds(rarest, plan.folds, plan.seed)[groups]
