"""Sampling from a known model one step at a time: a label, and then a point."""

from typing import NamedTuple

import numpy as np

from gauss_desktop.data.points import Points
from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import Study
from gauss_desktop.limits import MAX_COVARIANCE_FEATURES
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats


class Draw(NamedTuple):
    """A `uniform` number picks the label by the priors, and the point is from that class."""

    uniform: float
    label: int
    point: Floats


def known_model(study: Study) -> Mixture | None:
    """The model that is set by hand, or else the truth, if it is of plain numbers."""
    recipe = study.schema.recipe
    if study.kind != "classes" or recipe.derived or recipe.coding:
        return None
    if len(recipe.names) > MAX_COVARIANCE_FEATURES:
        return None
    return study.settings.manual or study.settings.truth


def draw_for_row(model: Mixture, seed: int, row: int) -> Draw:
    rng = np.random.default_rng([seed, row])
    uniform = rng.random()
    label = int(np.searchsorted(model.priors.cumsum()[:-1], uniform, "right"))
    white = rng.standard_normal((1, model.means.shape[1]))
    return Draw(uniform, label, model.unwhiten(label, white)[0])


def current_draw(study: Study, model: Mixture) -> Draw | None:
    """The draw whose label is waiting for its point, or whose point is still the last one."""
    view = study.view
    points = study.points
    if view.sampling_step == "label":
        return draw_for_row(model, view.seed, len(points))
    if view.sampling_step == "point" and len(points):
        last = draw_for_row(model, view.seed, len(points) - 1)
        if np.array_equal(last.point, points.values[-1]):
            return last
    return None


def add_point(draw: Draw, class_count: int) -> Edit:
    point = Points.of(draw.point[None], draw.label, class_count)
    return edits.chain(edits.append(point), edits.set_view(sampling_step="point"))
