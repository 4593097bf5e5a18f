"""Round values for an axis, how they are written, and the grid that points snap to."""

import math
from typing import NamedTuple

import numpy as np

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.geometry.paths import strokes
from gauss_desktop.scenes.marks import Lines
from gauss_desktop.scenes.theme import Theme, faded
from gauss_desktop.scenes.typeset import fixed, superscript
from gauss_desktop.scenes.viewport import Viewport, multiples, round_step, to_multiple

SNAP_PIXELS = 26
# NumPy's unit, how many of it, and that in days.
_DATE_STEPS = [("D", n, n) for n in (1, 2, 7, 14)] + [("M", n, 30 * n) for n in (1, 2, 3, 6)]


class Notation(NamedTuple):
    """Ticks `step` apart, written less an `offset` and in units of 10 to the `power`."""

    step: float
    offset: float
    power: int

    def label(self, value: float) -> str:
        decimals = max(self.power - math.floor(math.log10(self.step) + 1e-9), 0)
        return fixed((value - self.offset) / 10.0**self.power, decimals)

    @property
    def suffix(self) -> str:
        """What follows the axis title."""
        text = ""
        if self.offset:
            text += f" {'−' if self.offset > 0 else '+'} {abs(self.offset):.15g}"
        if self.power:
            text += f"  (×10{superscript(self.power)})"
        return text


def notation(low: float, high: float, count: float) -> Notation:
    """At most about `count` ticks, with any offset or power that keeps their labels short."""
    step = round_step((high - low) / max(count, 2))
    offset = 0.0
    power = 0
    if max(abs(low), abs(high)) / step >= 1e4:
        offset = to_multiple(low, 10 ** math.ceil(math.log10(high - low) + 1))
    if step < 1e-3 or np.abs(multiples(low, high, step) - offset).max(initial=0) >= 1e5:
        power = 3 * math.floor(math.log10(step) / 3 + 1e-9)
    return Notation(step, offset, power)


def date_ticks(low: float, high: float, count: float) -> dict[float, str]:
    """At most about `count` round dates with their labels, on an axis of days since 1970.

    There are none for a range of under two days, or one that leaves the calendar.
    """
    if not -700_000 < low < high - 2 < 2_900_000:
        return {}
    days = (high - low) / max(count * 0.8, 2)  # Dates are wider than numbers.
    unit, step = next(
        ((unit, step) for unit, step, length in _DATE_STEPS if length >= days),
        ("Y", int(round_step(max(days / 365, 1)))),
    )
    first, last = np.array([low, high], "int64").astype("M8[D]").astype(f"M8[{unit}]").astype(int)
    origin = -1970 if unit == "Y" else 0  # So that years are round.
    numbers = np.arange(first - (first - origin) % step, last + 1, step)
    dates = numbers.astype(f"M8[{unit}]")
    places = dates.astype("M8[D]").astype(float).tolist()
    return {x: str(date) for x, date in zip(places, dates, strict=True) if low <= x <= high}


def ticks(low: float, high: float, count: float, title: str) -> tuple[Floats, list[str], str]:
    """Round values, their labels and the title, for an axis that is drawn in perspective."""
    written = notation(low, high, count)
    values = multiples(low, high, written.step)
    return values, [written.label(value) for value in values], title + written.suffix


def snap_grid(view: Viewport, theme: Theme) -> Lines:
    x0, x1, y0, y1 = view.limits
    dx, dy = view.steps(SNAP_PIXELS)
    starts = [(x, y0) for x in multiples(x0, x1, dx)] + [(x0, y) for y in multiples(y0, y1, dy)]
    ends = [(x, y1) for x in multiples(x0, x1, dx)] + [(x1, y) for y in multiples(y0, y1, dy)]
    return Lines(strokes(view.to_pixels(starts), view.to_pixels(ends)), faded(theme.ink, 0.09))
