"""Judge a study's models on rows that they were not fitted to.

All that is fitted, shrinkage and priors included, is fitted to the training rows alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from gauss_desktop.document.corpus import Counted
from gauss_desktop.document.fitting import (
    fit_classifier,
    fit_discriminative,
    with_shrinkage,
)
from gauss_desktop.document.points import Points
from gauss_desktop.document.study import MODELS, Study
from gauss_desktop.models import leave_one_out, regression
from gauss_desktop.models.classifier import Classifier
from gauss_desktop.models.decisions import Scorer
from gauss_desktop.models.evaluation import Estimate, Evaluation, average, judge, stratified_folds
from gauss_desktop.models.text import Tally
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, quoted

LEAVE_ONE_OUT = 0


@dataclass(frozen=True, slots=True)
class Plan:
    """Seeded folds, or else `test` points whose classes are numbered as the study's."""

    folds: int = 10
    seed: int = 1
    test: Points | None = None


class Trainer:
    """Fits one model to parts of a study. The classes without points are numbered out."""

    def __init__(self, study: Study, name: str, strict: bool = False) -> None:
        """Unless `strict`, logistic regression is as in the window: no ridge, and never refused."""
        self.study = study
        self.name = name
        self.strict = strict
        self.settings = replace(study.settings, hand=None)
        self.classes = np.flatnonzero(study.points.moments.counts)
        self.costs = self.settings.costs_among(self.classes)
        self.priors = self.settings.prior_weights(self.classes)
        self.needs_rows = name not in MODELS or self.settings.estimator.ledoit_wolf
        self.penalised = False

    def fit(self, part: Points | Moments) -> Scorer:
        settings = self.settings
        if isinstance(part, Points):
            if self.name == "logistic":
                model = fit_discriminative(settings, part, self.strict)
                self.penalised |= model.separable
                return model
            settings = with_shrinkage(settings, part, self.name)
            part = part.moments
        fit = fit_classifier(self.study.schema, settings, part, self.name)
        if fit.model is None:
            assert fit.problem is not None
            raise fit.problem.refusal() if self.strict else Refusal(fit.problem.text)
        return fit.model

    def scores(self, training: Points | Moments, test: Points) -> Floats:
        if (library := self.study.library) is None:
            return self.fit(training).scores(test.values)
        assert isinstance(training, Points)
        whole = library.tally(self.study.points)
        counts = library.index.counts
        if len(training) < len(self.study.points):  # Whole numbers subtract exactly.
            whole = whole.plus(Tally.of(counts[test.origins], test.labels, test.class_count), -1)
        fit = Counted.of(library, whole, self.settings).fit(self.name, self.settings)
        scores = fit.scores(counts[test.origins])
        if impossible := int(np.isinf(scores).all(1).sum()):
            raise Refusal(
                "At α = 0, no class can have produced "
                f"{count(impossible, 'held-out message')}. Smooth the counts."
            )
        return scores

    def judge(self, scores: Floats, points: Points) -> Evaluation:
        return judge(scores, np.searchsorted(self.classes, points.labels), self.costs, self.priors)

    def evaluate(self, plan: Plan) -> Evaluation:
        points = self.study.points
        if plan.test is not None:
            if len(strangers := np.setdiff1d(plan.test.labels, self.classes)):
                name = quoted(self.study.schema.classes[strangers[0]].name)
                raise Refusal(f"The test rows have class {name}, which has no training rows.")
            return self.judge(self.scores(points, plan.test), plan.test)
        if len(lone := np.flatnonzero(points.moments.counts == 1)):
            name = quoted(self.study.schema.classes[lone[0]].name)
            raise Refusal(f"Class {name} has one row, so it cannot be both learned and tested.")
        scores = np.empty((len(points), len(self.classes)))
        folds = _folds(points, plan)
        how = self.settings.estimator
        outside = points.take(folds[0][:0]).moments
        if plan.folds == LEAVE_ONE_OUT and not (
            self.needs_rows or how.ridge or how.pooling or how.shrinkage
        ):
            whole = self.fit(points)
            assert isinstance(whole, Classifier)
            scores, risky = leave_one_out.classifier_scores(
                whole, MODELS[self.name], how.unbiased, self.priors is None,
                points.values, np.searchsorted(self.classes, points.labels),
            )  # fmt: skip
            folds = np.flatnonzero(risky)[:, None]
            outside = points.without(folds[:, 0]).moments
        parts: Iterator[Points | Moments] = (
            map(points.without, folds) if self.needs_rows else _complements(points, folds, outside)
        )
        for rows, part in zip(steps(folds), parts, strict=True):
            try:
                scores[rows] = self.scores(part, points.take(rows))
            except Refusal as refusal:
                raise Refusal(f"With {count(len(rows), 'row')} held out: {refusal}") from None
        return self.judge(scores, points)

    def baseline(self, plan: Plan) -> Evaluation:
        """Knowing the priors and nothing else."""
        points = self.study.points if plan.test is None else plan.test
        priors = (
            self.study.points.moments.counts[self.classes] if self.priors is None else self.priors
        )
        return self.judge(np.tile(np.log(priors), (len(points), 1)), points)


def _folds(points: Points, plan: Plan, stratified: bool = True) -> Sequence[Ints] | Ints:
    if len(points) < max(plan.folds, 2):
        raise Refusal(f"{max(plan.folds, 2)} folds need as many rows, and there are {len(points)}.")
    if plan.folds == LEAVE_ONE_OUT:
        return np.arange(len(points))[:, None]
    dealt = stratified_folds(points.labels * stratified, plan.folds, plan.seed)
    return np.split(np.argsort(dealt, kind="stable"), np.cumsum(np.bincount(dealt))[:-1])


def _complements(
    points: Points, folds: Sequence[Ints] | Ints, outside: Moments
) -> Iterator[Moments]:
    """For each fold, the moments of all the other rows: by halving, never by subtracting."""
    if len(folds) <= 1:
        yield from [outside] * len(folds)
        return
    halves = folds[: len(folds) // 2], folds[len(folds) // 2 :]
    for half, other in (halves, halves[::-1]):
        yield from _complements(
            points, half, outside.merge(points.take(np.concatenate(other)).moments)
        )


def held_out_residuals(points: Points, plan: Plan) -> tuple[Floats, Floats]:
    """Of the regression, and of predicting the training mean."""

    def residuals(training: Points, test: Floats) -> Floats:
        fit = regression.from_rows(training.values, training.moments)
        return np.asarray(
            test[:, -1] - np.array([fit.predict(test[:, :-1]), np.full(len(test), fit.mean[-1])])
        )

    if plan.test is not None:
        first, second = residuals(points, plan.test.values)
        return first, second
    folds = _folds(points, plan, stratified=False)
    found = np.empty((2, len(points)))
    if plan.folds == LEAVE_ONE_OUT:
        whole = regression.from_rows(points.values, points.moments)
        found[0], risky = leave_one_out.regression_residuals(whole, points.values)
        found[1] = (points.values[:, -1] - whole.mean[-1]) * len(points) / (len(points) - 1)
        folds = np.flatnonzero(risky)[:, None]
    for rows in steps(folds):
        found[:, rows] = residuals(points.without(rows), points.values[rows])
    return found[0], found[1]


def root_mean_square(residuals: Floats) -> Estimate:
    squares = average(residuals**2, np.zeros(len(residuals), np.intp))
    root = squares.value**0.5
    return Estimate(root, squares.error / (2 * root) if root else 0.0)
