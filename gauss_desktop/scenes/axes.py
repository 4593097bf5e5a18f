"""A plot's place on the page, and its frame, ticks and axis titles."""

import math
from collections.abc import Iterator

import numpy as np

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.geometry.paths import rectangle, strokes
from gauss_desktop.scenes.marks import Lines, Mark, Plot, Text
from gauss_desktop.scenes.theme import Theme, faded
from gauss_desktop.scenes.typeset import clipped, fixed, superscript
from gauss_desktop.scenes.viewport import Limits, Viewport, multiples, round_step, to_multiple

SNAP_PIXELS = 26


def arrange(
    plot: Plot, limits: Limits, width: float, height: float, square: bool = False
) -> tuple[Floats, Viewport]:
    """The top left corner and the viewport of a plot on a page of this size."""
    x, y, across, down = (np.array(plot.cell) * [width, height, width, height]).round().tolist()
    left, bottom = (6, 6) if plot.labels is None else (58, 42 if plot.labels[0] else 6)
    if plot.fixed_y:
        limits = Limits(*limits[:2], *plot.fixed_y)
    view = Viewport(limits, max(int(across) - left - 14, 20), max(int(down) - bottom - 4, 20))
    equal = plot.square or (square and plot.key is not None and plot.labels and not plot.fixed_y)
    return np.array([x + left, y + 4]), view.squared() if equal else view


def ticks(low: float, high: float, count: float, title: str) -> tuple[Floats, list[str], str]:
    """Round values, their labels, and the title with any offset or power that keeps those short."""
    step = round_step((high - low) / max(count, 2))
    values = multiples(low, high, step)
    offset = 0.0
    power = 0
    if max(abs(low), abs(high)) / step >= 1e4:
        offset = to_multiple(low, 10 ** math.ceil(math.log10(high - low) + 1))
        title += f" {'−' if offset > 0 else '+'} {abs(offset):.15g}"
    if step < 1e-3 or np.abs(values - offset).max(initial=0) >= 1e5:
        power = 3 * math.floor(math.log10(step) / 3 + 1e-9)
        title += f"  (×10{superscript(power)})" * bool(power)
    decimals = max(power - math.floor(math.log10(step) + 1e-9), 0)
    return values, [fixed((v - offset) / 10.0**power, decimals) for v in values], title


def frame(plot: Plot, view: Viewport, theme: Theme) -> Iterator[Mark]:
    """What is drawn around the plot. An axis without a title has no ticks."""
    if (labels := plot.labels) is None:
        return
    x0, x1, y0, y1 = view.limits
    width = view.width
    height = view.height
    yield Lines(rectangle(-0.5, -0.5, width + 0.5, height + 0.5), theme.rule)
    if labels[0]:
        values, texts, title = ticks(x0, x1, width / 72 + 1, clipped(labels[0], (width + 20) // 7))
        if plot.x_ticks:
            values = np.array([x for x, _ in plot.x_ticks])
            texts = [t for _, t in plot.x_ticks]
        for x, text in zip((values - x0) / view.unit[0], texts, strict=True):
            yield Text((x, height + 4), text, theme.muted, (0.5, 0))
        yield Text((width / 2, height + 22), title, theme.muted, (0.5, 0))
        if plot.footnote and 3.6 * len(title) + 6 * len(plot.footnote) < width / 2:
            yield Text((width, height + 23), plot.footnote, theme.muted, (1, 0), 11)
    if labels[1]:
        values, texts, title = ticks(y0, y1, height / 52 + 1, clipped(labels[1], height // 6))
        for y, text in zip((values - y1) / view.unit[1], texts, strict=True):
            if not (plot.fixed_y and text.startswith("−")):  # Below zero is only room for a rug.
                yield Text((-6, min(max(y, 4), height - 4)), text, theme.muted, (1, 0.5))
        yield Text((-57, height / 2), title, theme.muted, (0.5, 0), upright=False)


def caption(text: str, view: Viewport, theme: Theme) -> Iterator[Mark]:
    if text:
        fill = theme.paper
        yield Text((6, 6), clipped(text, view.width // 6), theme.muted, (0, 0), 11, fill)


def snap_grid(view: Viewport, theme: Theme) -> Lines:
    x0, x1, y0, y1 = view.limits
    dx, dy = view.steps(SNAP_PIXELS)
    starts = [(x, y0) for x in multiples(x0, x1, dx)] + [(x0, y) for y in multiples(y0, y1, dy)]
    ends = [(x, y1) for x in multiples(x0, x1, dx)] + [(x1, y) for y in multiples(y0, y1, dy)]
    return Lines(strokes(view.to_pixels(starts), view.to_pixels(ends)), faded(theme.ink, 0.09))
