"""The values of the steps that follow the posterior: risks, the decision, cuts and Bayes error."""

import numpy as np

from gauss_desktop.analysis.bayes import on_one_axis
from gauss_desktop.models.cuts import regions
from gauss_desktop.models.decisions import equal_costs, threshold, with_reject
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.deciding import own_distribution
from gauss_desktop.scenes.frame import Frame

Values = dict[str, Floats | float]


def class_names(frame: Frame) -> list[str]:
    return [frame.state.schema.classes[k].name for k in frame.results.classes]


def posteriors_in(frame: Frame, found: Values) -> Floats | None:
    """Every class's posterior, if they are all among the steps."""
    if frame.state.schema.regression or not found:
        return None
    posteriors = np.array([found.get(f"posterior of {n}", np.nan) for n in class_names(frame)])
    return posteriors if len(posteriors) > 1 and np.isfinite(posteriors).all() else None


def cost_steps(frame: Frame, found: Values, costs: Floats) -> Values:
    """The threshold, and the risk of each decision given the posteriors in `found`."""
    posteriors = posteriors_in(frame, found)
    if posteriors is None or not frame.state.has_own_costs:
        return {}
    steps: Values = {"threshold": threshold(costs)} if len(costs) == 2 else {}
    risks = zip(class_names(frame), posteriors @ costs, strict=True)
    return steps | {f"risk of deciding {name}": risk for name, risk in risks}


def cut_steps(frame: Frame, model: GaussianClassifier, costs: Floats) -> Values:
    """The cuts, Bayes error and Bayes risk of two classes, where Φ gives them exactly."""
    if len(costs) != 2 or own_distribution(frame) is None or not (line := on_one_axis(model)):
        return {}
    steps: Values = {}
    if len(model.used) == 1 and len(cuts := regions(line, costs, line.mixture).cuts):
        spread = line.mixture.within[0, 0] ** 0.5
        steps["cut"] = np.where(np.abs(cuts) < 1e-12 * spread, 0, cuts)
    matrices = {"Bayes error": equal_costs(2)}
    if frame.state.has_own_costs:
        matrices["Bayes risk"] = with_reject(costs, frame.state.reject)
    for name, matrix in matrices.items():
        steps[name] = regions(line, matrix, line.mixture).cost(line.mixture, matrix)
    return steps
