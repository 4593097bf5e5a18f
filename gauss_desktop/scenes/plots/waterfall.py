"""Log-odds as a waterfall: a bar for each part, which starts where the last one ended."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from gauss_desktop.document.classes import has_threshold
from gauss_desktop.models.decisions import decide, threshold
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.deciding import NO_ANSWER, is_rejected
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.marks import Area, Lines, Mark, Plot, Text
from gauss_desktop.scenes.plots.charts import chart, curve
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.typeset import abridged, clipped, fixed
from gauss_desktop.scenes.viewport import Limits, Viewport, padded

Parts = list[tuple[str, float]]
_LEAST_PITCH = 14  # Pixels from bar to bar, for type that can be read.


class Layout(NamedTuple):
    """The room for names, as a share of the bars' range, and the most pixels from bar to bar."""

    names: float = 0.36
    pitch: float = 26


def signed(value: float, decimals: int = 2) -> str:
    return ("−" if value < 0 else "+") + ("∞" if np.isinf(value) else fixed(abs(value), decimals))


def waterfall(
    frame: Frame,
    choices: Sequence[Parts],
    pair: tuple[int, int],
    posteriors: Floats | None,
    layout: Layout,
) -> Plot:
    """The log-odds of the fit's class `pair`[1] against `pair`[0].

    `choices` are the same parts in ever fewer bars, the prior first, and the first that has room
    is drawn. Without `posteriors`, the case is impossible under every class.
    """
    theme = frame.state.theme
    classes = frame.results.classes[list(pair)].tolist()
    costs = frame.results.costs
    cut = float(np.log(threshold(costs) / (1 - threshold(costs)))) if has_threshold(costs) else 0.0
    reached = np.concatenate([_levels(parts) for parts in choices])
    low, high = padded(min(reached.min(), cut, -1), max(reached.max(), cut, 1), 0.2)
    total = sum(value for _, value in choices[0])

    def draw(view: Viewport) -> Iterator[Mark]:
        fitting = (parts for parts in choices if (len(parts) + 2) * _LEAST_PITCH < view.height)
        parts = next(fitting, choices[-1])
        levels = _levels(parts)
        pitch = min((view.height - 6) / (len(parts) + 2), layout.pitch)
        size = min(12, max(pitch - 3, 8))
        half = min(pitch * 0.34, 13)
        letters = max(int(curve(view, [reached.min()], [0])[0, 0] / (0.58 * size)) - 1, 9)
        steps = [(text, value, levels[i]) for i, (text, value) in enumerate(parts)]
        yield Lines(curve(view, [cut, cut], view.limits[2:]), theme.muted, 1, 3)
        for i, (text, value, start) in enumerate([*steps, ("log-odds", total, 0.0)]):
            y = 3 + pitch * (i + 0.5)
            last = i == len(parts)
            lit = ("probe", "boundary") if last else ("evidence",) if i else ("prior",)
            if frame.state.spotlight in lit:
                band = paths.rectangle(0, y - pitch / 2, view.width, y + pitch / 2)
                yield Area(band, faded(theme.accent, 0.14), True)
            yield Text((6, y), abridged(text, letters), theme.ink, (0, 0.5), size, bold=last)
            if last and posteriors is None:
                reason = "impossible under every class"
                yield Text((view.width - 6, y), reason, theme.alarm, (1, 0.5), size, theme.paper)
                return
            left, right = curve(view, np.clip([start, start + value], low, high), [0, 0])[:, 0]
            colour = faded(frame.state.colour(classes[value > 0]), 1 if last else 0.7)
            yield Area(paths.rectangle(left - 0.5, y - half, right + 0.5, y + half), colour, True)
            if not last and np.isfinite(value):
                yield Lines(np.array([(right, y), (right, y + pitch)]), theme.muted)
            yield Text((view.width - 6, y), signed(value), theme.ink, (1, 0.5), size, bold=last)
        assert posteriors is not None
        at = 6, 3 + pitch * (len(parts) + 1.5)
        yield Text(at, _verdict(frame, posteriors), theme.ink, (0, 0.5), size, theme.paper)

    against, towards = (clipped(frame.state.schema.classes[k].name, 12) for k in classes)
    span = high - low
    limits = Limits(low - layout.names * span, high + layout.names / 3 * span, 0, 1)
    return chart(draw, limits, f"← {against} · log-odds · {towards} →", "")


def _levels(parts: Parts) -> Floats:
    """The running total before each part, and after the last."""
    values = np.array([value for _, value in parts])
    return np.append(0, np.cumsum(np.where(np.isinf(values), 0, values)))


def _verdict(frame: Frame, posteriors: Floats) -> str:
    if is_rejected(frame, posteriors):
        return f"Verdict: {NO_ANSWER}"
    chosen = decide(posteriors[None], frame.results.costs)[0]
    name = clipped(frame.state.schema.classes[frame.results.classes[chosen]].name, 16)
    return f"Verdict: {name}, with posterior {fixed(posteriors[chosen], 3)}"
