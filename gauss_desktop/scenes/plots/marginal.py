"""The tab's classifier on the one axis of the 1-D view, with its cuts and errors."""

from dataclasses import dataclass, replace

import numpy as np

from gauss_desktop.models.cuts import Regions, regions
from gauss_desktop.models.decisions import (
    Costs,
    Scorer,
    costs_among,
)
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture, estimate
from gauss_desktop.models.solving import solve
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots import overlays


@dataclass(frozen=True, slots=True, eq=False)
class Along:
    """The marginal model on the view's axis.

    For a model without densities, the `mixture` only says where the classes' points lie, and
    there are no `errors`.
    """

    model: Scorer
    mixture: Mixture
    regions: Regions
    errors: Floats | None

    @property
    def scale(self) -> float:
        return float(self.mixture.within[0, 0] ** 0.5)


def model_on_axis(plane: Plane, mixture: Mixture | None) -> GaussianClassifier | None:
    if mixture is None or len(mixture.priors) < 2:
        return None
    model = solve(plane.marginal(mixture))
    return model if isinstance(model, GaussianClassifier) and model.used.all() else None


def along(frame: Frame) -> Along | None:
    """The tab's model on the view's axis, if it has a density there."""
    results = frame.results
    if results.plane.curved:
        return None
    if not results.spec.accepts_mixture:
        return _without_densities(frame)
    classes = tuple(results.classes.tolist())
    return results.cache.get(_along, results.mixture, results.plane, frame.state.costs, classes)


def _along(
    mixture: Mixture | None, plane: Plane, costs: Costs, classes: tuple[int, ...]
) -> Along | None:
    if (model := model_on_axis(plane, mixture)) is None:
        return None
    found = regions(model, costs_among(costs, np.array(classes)), model.mixture)
    return Along(model, model.mixture, found, found.errors(model.mixture))


def _without_densities(frame: Frame) -> Along | None:
    results = frame.results
    if (model := overlays.own_scorer(frame)) is None:
        return None
    moments = results.class_moments
    where = results.plane.marginal(estimate(moments, "diagonal" if moments.diagonal else "full"))
    spread = where.within + where.between
    if spread[0, 0] <= 0:
        return None
    where = replace(where, covariances=spread[None].repeat(len(where.priors), axis=0))
    return Along(model, where, regions(model, results.costs, where), None)
