"""The influence of the rows that a chart can hold, live under a drag at any N."""

from typing import NamedTuple

import numpy as np

from gauss_desktop.analysis import unusual_rows
from gauss_desktop.analysis.unusual_rows import Influence, Survey
from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.data.points import Points
from gauss_desktop.models.regression import Regression
from gauss_desktop.numerics.arrays import NO_ROWS, Floats, Ints
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.frame import Frame

MAX_POINTS = 2000
_MAX_SELECTED = 500


class ShownInfluence(NamedTuple):
    """Some `rows` of the points. `quantiles` are the normal ones of their residuals, ascending."""

    rows: Ints
    points: Points
    influence: Influence
    quantiles: Floats


def shown_influence(frame: Frame) -> ShownInfluence | str | None:
    """Of all rows, or of the extreme, selected and some other rows of a long table.

    Returns the reason if there is no such thing, and None while it is pending.
    """
    state, results = frame
    line = results.line
    if line is None:
        return "There are no points."
    if not unusual_rows.has_influence(line):
        return "There is no noise to judge residuals by."
    live = results.points
    if len(live.resting) <= MAX_POINTS:
        return results.cache.get(_of_all_rows, line, live)
    survey = results.cache.request(Effort.SLOW, unusual_rows.survey, live.resting, line.ridge)
    if not isinstance(survey, Survey):
        return None
    held = state.drag.rows if state.drag else NO_ROWS
    wanted = np.union1d(state.selection[:_MAX_SELECTED], held[:_MAX_SELECTED])
    return results.cache.get(_of_some_rows, line, live, survey, tuple(wanted.tolist()))


def _of_all_rows(line: Regression, live: LivePoints) -> ShownInfluence:
    points = live.all
    influence = unusual_rows.influence(line, points.values)
    quantiles = unusual_rows.normal_quantiles(len(points))
    return ShownInfluence(np.arange(len(points)), points, influence, quantiles)


def _of_some_rows(
    line: Regression, live: LivePoints, survey: Survey, wanted: tuple[int, ...]
) -> ShownInfluence:
    rows = np.union1d(survey.rows, np.array(wanted, np.intp))
    points = live.take(rows)
    influence = unusual_rows.influence(line, points.values)
    return ShownInfluence(rows, points, influence, np.sort(survey.quantiles[rows]))
