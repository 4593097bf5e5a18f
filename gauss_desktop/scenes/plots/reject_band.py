"""The band in which no answer is given."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from gauss_desktop.models.cuts import Regions
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry.score_field import ScoreField
from gauss_desktop.scenes.marks import Area, Key, Label, Lines, Mark, Text
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.typeset import number
from gauss_desktop.scenes.viewport import Viewport

_TIP = "The edge of the band in which giving no answer costs less than any class."


def _key(frame: Frame) -> Key:
    return Key("No answer", frame.state.theme.ink, 1.2, 2)


def plane_band(frame: Frame, field: ScoreField | None, keys: list[Key]) -> Iterator[Mark]:
    reject = frame.state.reject
    if field is None or reject is None:
        return
    costs = frame.results.costs
    keys.append(key := _key(frame))
    veil = np.uint32(0x24242424 if frame.state.theme.dark else 0x1C000000)
    inside = field.least_costs(*field.grid(field.step(3)), costs) > reject
    yield field.image(np.where(inside, veil, np.uint32(0)))
    yield Lines(field.cost_contour(costs, reject), key.colour, key.width, key.dash, tip=_TIP)


def line_band(
    frame: Frame, actions: Regions, view: Viewport, keys: list[Key], scale: float | None = None
) -> Iterator[Mark]:
    """The band of no answer in the 1-D view. With the axis's `scale`, its edges are labelled."""
    if frame.state.reject is None:
        return
    theme = frame.state.theme
    keys.append(key := _key(frame))
    spans = pairwise([-np.inf, *actions.cuts.tolist(), np.inf])
    for span, choice in zip(spans, actions.choices, strict=True):
        if choice < len(frame.results.classes):
            continue
        ends = np.clip(span, *view.limits[:2])
        left, right = view.to_pixels(np.column_stack([ends, [0, 0]]))[:, 0]
        box = np.array([[left, 0], [right, 0], [right, view.height], [left, view.height]])
        yield Area(box, faded(theme.ink, 0.11), sharp=True)
        for edge, shown, pixel in zip(span, ends, (left, right), strict=True):
            if edge != shown:
                continue
            path = np.array([[pixel, 0], [pixel, view.height]])
            yield Lines(path, key.colour, key.width, key.dash, tip=_TIP)
            if scale and len(actions.cuts) <= 2:
                text = number(edge, scale)
                at = np.array([pixel, 44])
                yield Label(Text(at, text, theme.muted, size=11, fill=theme.paper), theme.muted)
