"""The influence of the rows that a chart can hold, live under a drag at any N."""

from typing import NamedTuple

import numpy as np

from gauss_desktop.analysis import unusual_rows
from gauss_desktop.analysis.unusual_rows import Influence, Survey
from gauss_desktop.data.points import Points
from gauss_desktop.numerics.arrays import Floats, Ints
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
        points = live.all
        rows: Ints = np.arange(len(points))
        quantiles = results.cache.get(unusual_rows.normal_quantiles, len(points))
    else:
        survey = results.cache.request(Effort.SLOW, unusual_rows.survey, live.resting, line.ridge)
        if not isinstance(survey, Survey):
            return None
        rows = np.union1d(survey.rows, state.selection[:_MAX_SELECTED])
        if state.drag:
            rows = np.union1d(rows, state.drag.rows[:_MAX_SELECTED])
        points = live.take(rows)
        quantiles = np.sort(survey.quantiles[rows])
    return ShownInfluence(rows, points, unusual_rows.influence(line, points.values), quantiles)
