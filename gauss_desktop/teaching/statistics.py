"""Live numbers beyond the steps of the working: rates, errors and the shapes of Gaussians."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from gauss_desktop.analysis import live
from gauss_desktop.analysis.bayes import BayesFigures, bayes_figures, model_roc, on_one_axis
from gauss_desktop.analysis.metrics import Evaluation
from gauss_desktop.analysis.roc import Roc
from gauss_desktop.models.cuts import regions
from gauss_desktop.models.decisions import softmax, threshold
from gauss_desktop.models.registry import families_for
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes import judging
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.teaching.decision_steps import class_names
from gauss_desktop.teaching.stages import MAX_LISTED_CLASSES, MAX_WRITTEN_FEATURES

# Each gives a number, an array, a text, or None if it is pending or does not exist.
Readouts = dict[str, Callable[[], object]]
# Of a table [true, predicted] of two classes: the cell, and the cells that it is a share of.
_RATES: dict[str, tuple[tuple[int, int], Any]] = {
    "sensitivity": ((1, 1), np.s_[1, :]),
    "specificity": ((0, 0), np.s_[0, :]),
    "PPV": ((1, 1), np.s_[:, 1]),
    "NPV": ((0, 0), np.s_[:, 0]),
}


class Share(float):
    """A number that is shown as a percentage."""


def decision_numbers(frame: Frame) -> Readouts:
    """What any classifier has: errors and, for two classes, costs and rates."""
    state, results = frame
    if results.model is None:
        return {}

    def training(name: str) -> Share | None:
        judged = results.training(name)
        return Share(1 - judged.counts.trace() / judged.counts.sum()) if judged else None

    def held_out(name: str) -> Share | None:
        judged = judging.evaluation_of(results.held_out(name))
        return Share(judged.error.value) if isinstance(judged, Evaluation) else None

    found: Readouts = {
        "training error": partial(training, state.model),
        "held-out error": partial(held_out, state.model),
    }
    for family in families_for(state.study.kind):
        found[f"{family.name} training error"] = partial(training, family.name)
        found[f"{family.name} held-out error"] = partial(held_out, family.name)
    if scorer := results.scorer:
        for i, name in enumerate(class_names(frame)[:MAX_LISTED_CLASSES]):
            found[f"posterior of {name}"] = partial(
                lambda i: softmax(scorer.scores(state.probe[None]))[0, i], i
            )
    if len(results.classes) != 2:
        return found
    if scorer:
        found["log-odds"] = lambda: np.diff(scorer.scores(state.probe[None])[0])
        found["odds"] = lambda: np.exp(np.diff(scorer.scores(state.probe[None])[0]).clip(max=700))
    found |= {name: partial(_rate, frame, name) for name in _RATES}
    return found | {
        "threshold": lambda: threshold(results.costs),
        "false alarm cost": lambda: results.costs[0, 1],
        "miss cost": lambda: results.costs[1, 0],
        "AUC": partial(_area, frame),
    }


def _as_judged(frame: Frame) -> Frame:
    """Messages are judged on held-out rows alone."""
    study = frame.state.study
    if study.kind != "text":
        return frame
    study = replace(study, view=replace(study.view, held_out=True))
    return frame._replace(state=replace(frame.state, study=study))


def _rate(frame: Frame, name: str) -> Share | None:
    if (table := _outcomes(frame)) is None:
        return None
    cell, among = _RATES[name]
    return Share(table[cell] / table[among].sum()) if table[among].any() else None


def _outcomes(frame: Frame) -> Floats | None:
    """Shares [true, predicted]: exact for a model that is set by hand, or else of rows."""
    model = frame.results.classifier
    if frame.state.settings.manual and model and (line := on_one_axis(model)):
        return regions(line, frame.results.costs, line.mixture).joint(line.mixture, 2)
    judged = judging.shown_evaluation(_as_judged(frame))
    if not isinstance(judged, Evaluation) or judged.counts.shape != (2, 2):
        return None
    if (priors := frame.results.deployment_priors) is None:
        return judged.counts.astype(float)
    return np.asarray(judged.counts * (priors / np.maximum(judged.counts.sum(1), 1))[:, None])


def _area(frame: Frame) -> float | None:
    model = frame.results.classifier
    if frame.state.settings.manual and model:
        curve = frame.results.cache.request(Effort.SLOW, model_roc, model, 1)
    else:
        curve = judging.shown_roc(_as_judged(frame))
    return curve.area if isinstance(curve, Roc) else None


def gaussian_numbers(frame: Frame) -> Readouts:
    state, results = frame
    found: Readouts = {"probe": lambda: state.raw_probe}
    if state.view.own_cut is not None:
        found["your cut"] = lambda: state.view.own_cut
    model = results.classifier
    if model is None or len(model.used) > MAX_WRITTEN_FEATURES or results.moments.diagonal:
        return found
    mixture = model.mixture

    def densities() -> Floats:
        logs = model.log_peak_densities - model.distances(state.probe[None])[0] ** 2 / 2
        return np.asarray(np.exp(np.minimum(logs, 700)) / mixture.priors)

    def bayes(field: str) -> object:
        arguments = model, state.costs, state.reject, tuple(results.classes.tolist())
        figures = results.cache.request(Effort.SLOW, bayes_figures, *arguments)
        return getattr(figures, field) if isinstance(figures, BayesFigures) else None

    covariances = mixture.constrained("full").covariances
    for i, name in enumerate(class_names(frame)[:MAX_LISTED_CLASSES]):
        found |= _shape(covariances[i], f" of {name}")
        if not mixture.tables:
            found[f"density of {name}"] = partial(lambda i: densities()[i], i)
    if results.structure == "pooled" or len(covariances) == 1:
        found |= _shape(covariances[0], "")
    if mixture.tables:
        return found
    if len(covariances) == 2:
        found["prior odds"] = lambda: mixture.priors[1] / mixture.priors[0]
        found["likelihood ratio"] = lambda: densities()[1] / max(densities()[0], 1e-300)
    return found | {
        "mixture density": lambda: densities() @ mixture.priors,
        "Bayes error": partial(bayes, "error"),
        "Bayes risk": partial(bayes, "risk"),
    }


def _shape(covariance: Floats, suffix: str) -> Readouts:
    found: Readouts = {f"covariance{suffix}": lambda: covariance}
    if len(covariance) == 2 and (spread := np.sqrt(covariance.diagonal()).prod()) > 0:
        found[f"correlation{suffix}"] = lambda: covariance[0, 1] / spread
    return found | {f"eigenvalues{suffix}": lambda: np.linalg.eigvalsh(covariance)[::-1]}


def regression_numbers(frame: Frame) -> Readouts:
    state, results = frame
    if (line := results.line) is None:
        return {}

    def held_out() -> object:
        arguments = results.spec, results.fitted_setup, results.points, results.plan
        found = results.cache.request(Effort.LONG, live.held_out_rmse, *arguments)
        return None if found is None or isinstance(found, Refusal) else found[0].value

    found: Readouts = {
        "probe": lambda: state.raw_probe,
        "training RMSE": lambda: (line.sse / line.n) ** 0.5,
        "held-out RMSE": held_out,
    }
    return found | (_shape(line.covariance, "") if len(line.coefficients) == 1 else {})
