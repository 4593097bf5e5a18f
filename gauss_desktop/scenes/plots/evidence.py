"""What a classifier makes of one case: each feature's evidence, or else its posteriors."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.scenes.cases import (
    case_evidence,
    case_title,
    no_evidence_reason,
    odds_parts,
    raw_case,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.marks import Area, Mark, Markers, Plot, Text
from gauss_desktop.scenes.plots.charts import chart, curve, waiting, within
from gauss_desktop.scenes.plots.waterfall import Layout, waterfall
from gauss_desktop.scenes.typeset import clipped, number
from gauss_desktop.scenes.viewport import Limits, Viewport

_BAR_COUNTS = (24, 16, 10, 7, 5, 3)
_LAYOUT = Layout(names=0.7, pitch=60)
_SHARE = 0.7  # Of the height, for the evidence.
_PITCH = 54  # Pixels from one class's posterior to the next, at most.


def evidence_chart(frame: Frame) -> Plot:
    if (found := case_evidence(frame)) is None:
        return waiting(frame, "log-odds", "", no_evidence_reason(frame))
    choices = [odds_parts(frame, found, most) for most in _BAR_COUNTS]
    return waterfall(frame, choices, found.pair, found.posteriors, _LAYOUT)


def posterior_chart(frame: Frame) -> Plot:
    title = f"posterior at {case_title(frame)}"
    if (model := frame.results.model) is None:
        return waiting(frame, title, "", "There is no fit.")
    posteriors = model.posteriors(model.recipe.expand(raw_case(frame))[None])[0]
    if np.isnan(posteriors).any():
        return waiting(frame, title, "", "It cannot be scored.")
    theme = frame.state.theme

    def draw(view: Viewport) -> Iterator[Mark]:
        listed = np.sort(np.argsort(-posteriors, kind="stable")[: max(view.height // 36, 1)])
        pitch = min(view.height / len(listed), _PITCH)
        for place, i in enumerate(listed.tolist()):
            k = int(model.class_numbers[i])
            y = pitch * (place + 0.5) - 6
            left, right, end = curve(view, [0, posteriors[i], 1], [0, 0, 0])[:, 0]
            yield Markers(np.array([[left + 5, y]]), frame.state.marker(k))
            yield Text((left + 15, y), clipped(model.classes[i], 24), theme.ink, (0, 0.5))
            yield Text((end, y), number(float(posteriors[i])), theme.ink, (1, 0.5))
            yield Area(paths.rectangle(left, y + 10, end, y + 22), theme.wash, True)
            yield Area(paths.rectangle(left, y + 10, right, y + 22), frame.state.colour(k), True)

    return chart(draw, Limits(-0.04, 1.04, 0, 1), title, "")


def case_charts(frame: Frame) -> list[Plot]:
    """The evidence over the posteriors, or those alone if the model is no sum of evidence."""
    if not frame.results.spec.counts_levels:
        height = min(0.1 * (len(frame.results.classes) + 1), 1)
        return [within(posterior_chart(frame), (0, 0, 1, height))]
    return [
        within(evidence_chart(frame), (0, 0, 1, _SHARE)),
        within(posterior_chart(frame), (0, _SHARE, 1, 1 - _SHARE)),
    ]
