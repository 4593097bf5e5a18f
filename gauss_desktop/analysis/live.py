"""Fitting and judging live points, as plain functions whose results can be cached."""

from dataclasses import dataclass, replace

import numpy as np

from gauss_desktop.analysis import validation
from gauss_desktop.analysis.learning import LearningCurves, learning_curves
from gauss_desktop.analysis.metrics import Evaluation, MeanAndError, judge
from gauss_desktop.analysis.risk import error_rates
from gauss_desktop.analysis.roc import Roc, log_odds, roc
from gauss_desktop.analysis.validation import HeldOut, Plan
from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.data.points import Points
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.models.decisions import Costs, Scorer, confusion, costs_among
from gauss_desktop.models.fitted import UNSCORED, FittedModel, Setup, fit, training_data
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.solving import SharedFactor, Singular, solve
from gauss_desktop.models.spec import ModelSpec, NoFit
from gauss_desktop.numerics.arrays import Ints


@dataclass(frozen=True, slots=True, eq=False)
class TrainingErrors:
    """How a classifier does on its own points. Counts are [true, predicted] over its classes."""

    predicted: Ints
    wrong: Points
    counts: Ints


def fit_moments(spec: ModelSpec, setup: Setup, live: LivePoints) -> FittedModel | NoFit:
    return fit(spec, setup, live.moments, live.resting.partial)


def shared_factor(
    spec: ModelSpec, setup: Setup, resting: Points, free: tuple[int, ...]
) -> SharedFactor | Singular:
    """The part of a Gaussian fit's factorisation that holds however the `free` features move."""
    mixture = spec.mixture(training_data(spec, setup, resting.moments))
    assert mixture is not None
    return SharedFactor.of(mixture, np.isin(np.arange(mixture.means.shape[1]), free))


def fit_updated(
    spec: ModelSpec, setup: Setup, live: LivePoints, factor: SharedFactor
) -> FittedModel | NoFit:
    return fit(spec, setup, live.moments, live.resting.partial, factor)


def still_no_fit(spec: ModelSpec, setup: Setup, live: LivePoints, before: NoFit) -> NoFit:
    """The same reason and remedies, with the Gaussians where they are now."""
    return replace(before, mixture=spec.mixture(training_data(spec, setup, live.moments)))


def fit_rows(spec: ModelSpec, setup: Setup, live: LivePoints) -> FittedModel | NoFit:
    return fit(spec, setup, live.all)


def tune(spec: ModelSpec, recipe: Recipe, live: LivePoints) -> ModelSpec:
    """Choose the automatic options. The recipe tells one study's result from another's."""
    return spec.tuned(live.all)


def log_likelihood(model: FittedModel, live: LivePoints) -> float:
    """The log-likelihood of the points under a Gaussian classifier."""
    return float(model.parameters.log_likelihood(live.moments.select(model.class_numbers)))


def training_errors(model: FittedModel, live: LivePoints) -> TrainingErrors:
    points = live.all
    predicted = model.classify(points.inputs)
    counts = confusion(points.labels, predicted, points.class_count)
    wrong = points.take(np.flatnonzero(predicted != points.labels))
    return TrainingErrors(
        predicted, wrong, counts[np.ix_(model.class_numbers, model.class_numbers)]
    )


def training_evaluation(model: FittedModel, live: LivePoints) -> Evaluation:
    """Error, cost and log-loss on the training rows, at the user's priors if there are any."""
    priors = tuple(model.priors.tolist()) if model.own_priors else None
    return judge_test_rows(model, live.all, priors)


def judge_test_rows(
    model: FittedModel, points: Points, priors: tuple[float, ...] | None
) -> Evaluation:
    """Judge a model on points that are all of its classes, reweighted to any `priors` for those."""
    labels = np.searchsorted(model.class_numbers, points.labels)
    weights = None if priors is None else np.array(priors)
    return judge(model.parameters.scores(points.inputs), labels, model.costs, weights)


def training_roc(scorer: Scorer, place: int, label: int, live: LivePoints) -> Roc:
    """The curve of one class against the rest, given its place in the scores and its label."""
    points = live.all
    return roc(log_odds(scorer.scores(points.values), place), points.labels == label)


def held_out_classifier(spec: ModelSpec, setup: Setup, live: LivePoints, plan: Plan) -> HeldOut:
    return validation.evaluate_classifier(spec, setup, None, live.all, plan)


def held_out_priors(setup: Setup, live: LivePoints, plan: Plan) -> HeldOut:
    return validation.evaluate_priors(setup, None, live.all, plan)


def with_costs(
    found: HeldOut, costs: Costs, priors: tuple[float, ...] | None, classes: tuple[int, ...]
) -> HeldOut:
    """Decide again from the same posteriors of these `classes`, at other costs."""
    old = found.evaluation
    among = np.array(classes)
    weights = None if priors is None else np.array(priors)[among]
    new = judge(old.log_posteriors, old.labels, costs_among(costs, among), weights)
    decisions = found.decisions.copy()
    scored = np.flatnonzero(decisions != UNSCORED)
    decisions[scored] = new.predicted[: len(scored)]
    return replace(found, evaluation=new, decisions=decisions)


def held_out_rmse(
    spec: ModelSpec, setup: Setup, live: LivePoints, plan: Plan
) -> tuple[MeanAndError, MeanAndError, int]:
    """The RMSE of the regression, and of predicting the training mean; and the unscored rows."""
    errors = validation.evaluate_regression(spec, setup, live.all, plan)
    return errors.rmse, errors.baseline_rmse, errors.unscored


def true_error_rates(truth: Mixture, model: FittedModel, costs: Costs) -> tuple[float, float]:
    """The error rates of a model and of the Bayes rule, on a truth that must have a density."""
    known = solve(truth)
    assert isinstance(known, GaussianClassifier)
    matrix = costs_among(costs, np.arange(len(truth.priors)))
    return error_rates(known, model.parameters, model.class_numbers, matrix)


def learning(
    specs: tuple[ModelSpec, ...], setup: Setup, costs: Costs, live: LivePoints, seed: int
) -> LearningCurves:
    return learning_curves(specs, setup, costs, live.all, seed)
