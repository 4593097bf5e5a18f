"""A panel of log-odds under the 1-D view: a line for LDA, and a parabola for QDA."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.models.decisions import Scorer, log_odds_offset
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.marks import Key, Legend, Lines, Mark, Plot
from gauss_desktop.scenes.plots import common
from gauss_desktop.scenes.plots.charts import curve, within
from gauss_desktop.scenes.plots.marginal import along
from gauss_desktop.scenes.plots.vectors import class_name
from gauss_desktop.scenes.viewport import Viewport, padded

_SHARE = 0.3  # Of the view's height.
_MAX_KEYS = 3


def has_log_odds(frame: Frame) -> bool:
    return frame.state.mode == "line" and along(frame) is not None


def with_log_odds(frame: Frame, plots: list[Plot]) -> list[Plot]:
    """The 1-D view's plots, and under them the panel if it is on. All share one x axis."""
    if not frame.state.shows("log-odds"):
        return plots
    # The layout and the axis hold still during a gesture.
    if (before := along(frame.before_gesture())) is None:
        return plots
    *others, last = plots
    assert last.labels is not None
    means = before.mixture.means
    reach = 2 * before.scale
    odds = _log_odds(before.model, np.linspace(means.min() - reach, means.max() + reach, 50))
    panel = replace(
        last,
        draw=lambda view: _draw(frame, view),
        labels=(last.labels[0], "log-odds"),
        plane=None,
        fixed_y=padded(min(odds.min(), -2), max(odds.max(), 2), 0.1),
        cell=(0, 1 - _SHARE, 1, _SHARE),
    )
    above = [*others, replace(last, labels=("", last.labels[1]), caption="")]
    return [*(within(plot, (0, 0, 1, 1 - _SHARE)) for plot in above), panel]


def _log_odds(model: Scorer, x: Floats) -> Floats:
    """The log-odds (K − 1, n) of each later class against the first."""
    scores = model.scores(x[:, None]).T
    return np.asarray(scores[1:] - scores[0])


def _draw(frame: Frame, view: Viewport) -> Iterator[Mark]:
    if (found := along(frame)) is None:
        return
    state, results = frame
    theme = state.theme
    ends = np.array(view.limits[:2])
    yield Lines(curve(view, ends, np.zeros(2)), theme.muted)
    if state.shows("boundary"):
        for cut in found.regions.cuts.tolist():
            if ends[0] <= cut <= ends[1]:
                yield Lines(curve(view, [cut, cut], view.limits[2:]), theme.ink, 2, role="boundary")
    keys = []
    x = np.linspace(ends[0], ends[1], max(view.width // 4, 2))
    for i, odds in enumerate(_log_odds(found.model, x), 1):
        colour = state.colour(results.classes[i])
        path = paths.cropped(curve(view, x, odds), view.size)
        yield Lines(path, colour, 2, role="log-odds")
        keys.append(
            Key(f"{class_name(frame, i, 14)} against {class_name(frame, 0, 14)}", colour, 2)
        )
    if len(keys) > _MAX_KEYS:
        keys = [Key(f"Each class against {class_name(frame, 0, 14)}", theme.muted, 2)]
    one_threshold = len(results.classes) == 2 and state.reject is None
    if one_threshold and (offset := log_odds_offset(results.costs, 0, 1)):
        keys.append(key := Key("Threshold from the costs", theme.ink, 1, 4))
        level = paths.cropped(curve(view, ends, np.full(2, -offset)), view.size)
        yield Lines(level, key.colour, key.width, key.dash)
    probe = results.plane.show(state.raw_probe)
    height = _log_odds(found.model, probe)[max(results.picked - 1, 0), 0]
    at = view.to_pixels((probe[0], height))
    yield from common.probe_marks(
        frame, at, "", view, lambda to: results.plane.place(to, state.raw_probe)
    )
    yield Legend(keys)
