"""The studies that lie between two scenes, so that one can move into the other."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from gauss_desktop.document.study import Study
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.scenes.frame import Frame

_MAX_CELLS = 20_000


def transition(before: Frame, after: Frame) -> Callable[[float], Study] | None:
    """The study at each share of the way, or None if the two are too unlike to be mixed."""
    a = before.state.study
    b = after.state.study
    alike = (
        a.kind == b.kind != "text"
        and before.state.mode == after.state.mode
        and a.schema.raw_columns == b.schema.raw_columns
        and a.schema.features == b.schema.features
        and len(a.schema.classes) == len(b.schema.classes)
        and a.axes == b.axes
        and b.points.values.size <= _MAX_CELLS
    )
    if not alike:
        return None
    if a.view.coordinates != b.view.coordinates:
        recipe = b.schema.recipe
        plain = len(recipe.names) == 2 and not recipe.derived and not recipe.coding
        if not plain or after.state.mode != "plane" or b.kind != "classes":
            return None
        a = _as_plotted(before)
        b = _as_plotted(after)
    return lambda share: _between(a, b, share)


def _as_plotted(frame: Frame) -> Study:
    """A study whose columns are the plot's coordinates."""
    study = frame.state.study
    plane = frame.results.plane
    settings = study.settings
    manual, truth = (m and plane.marginal(m) for m in (settings.manual, settings.truth))
    probe = tuple(plane.show(frame.state.raw_probe).tolist())
    return replace(
        study,
        points=study.points.moved_to(plane.show(study.points.values)),
        settings=replace(settings, manual=manual, truth=truth),
        view=replace(
            study.view, coordinates="columns", axes=(0, 1), probe=probe, pinned_boundary=None
        ),
    )


def _between(a: Study, b: Study, share: float) -> Study:
    def mix(start: Any, end: Any) -> Any:
        return np.add(start, np.subtract(end, start) * share)

    points = b.points
    numeric = not b.schema.recipe.coding
    if numeric and a.points is not points and np.array_equal(a.points.labels, points.labels):
        points = points.moved_to(mix(a.points.raw.values, points.raw.values))
    settings = b.settings
    count = len(b.schema.classes)
    if a.settings.costs != settings.costs:
        costs = mix(a.settings.cost_matrix(count), settings.cost_matrix(count))
        settings = replace(settings, costs=tuple(map(tuple, costs.tolist())))
    if a.settings.priors != settings.priors:
        settings = replace(settings, priors=tuple(mix(_priors(a), _priors(b)).tolist()))
    if numeric and a.settings.manual and settings.manual:
        start = a.settings.manual.constrained("full")
        end = settings.manual.constrained("full")
        mixture = Mixture(
            mix(start.priors, end.priors),
            mix(start.means, end.means),
            mix(start.covariances, end.covariances),
        )
        settings = replace(settings, manual=mixture)
    view = replace(b.view, turn=tuple(mix(a.view.turn, b.view.turn).tolist()))
    if numeric:
        view = replace(view, probe=tuple(mix(a.view.probe, view.probe).tolist()))
    if a.view.own_cut is not None and view.own_cut is not None:
        view = replace(view, own_cut=float(mix(a.view.own_cut, view.own_cut)))
    if a.view.own_line and view.own_line:
        own = tuple(mix(a.view.own_line, view.own_line).tolist())
        view = replace(view, own_line=own) if own[0] != own[2] else view
    return replace(b, points=points, settings=settings, view=view)


def _priors(study: Study) -> Any:
    weights = np.array(study.settings.priors or np.maximum(study.points.moments.counts, 1), float)
    return weights / weights.sum()
