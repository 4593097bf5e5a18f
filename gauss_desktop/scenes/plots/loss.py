"""The chart of expected loss against the prediction, at the probe."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gauss_desktop.analysis.loss import absolute_loss, squared_loss
from gauss_desktop.models.conditional import Conditional
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Key, Legend, Lines, Mark, Marker, Markers, Plot
from gauss_desktop.scenes.plots.bells import mixture_at_probe
from gauss_desktop.scenes.plots.charts import chart, curve, waiting
from gauss_desktop.scenes.typeset import number
from gauss_desktop.scenes.viewport import Limits, Viewport

_AXES = "prediction at the probe", "loss ÷ its least"


class Minima(NamedTuple):
    """The distribution of y at the probe, and each expected loss at its best prediction."""

    y: Conditional
    mean: float
    median: float
    squared: float
    absolute: float


def minima(frame: Frame) -> Minima | None:
    """Under the groups' mixture while that is shown, and otherwise under the line's Gaussian."""
    y = mixture_at_probe(frame)
    if not isinstance(y, Conditional):
        line = frame.results.line
        if line is None or not line.sse:
            return None
        y = Conditional(np.ones(1), line.predict(frame.state.probe[None]), np.sqrt([line.variance]))
    median = y.median
    squared = float(squared_loss(y, np.array([y.mean]))[0])
    return Minima(y, y.mean, median, squared, float(absolute_loss(y, np.array([median]))[0]))


def loss_chart(frame: Frame) -> Plot:
    if (found := minima(frame)) is None:
        return waiting(frame, *_AXES, "This needs a fit with some noise.")
    theme = frame.state.theme
    sd = found.squared**0.5
    x = found.mean + sd * np.linspace(-1.5, 1.5, 91)
    scale = frame.results.spreads[-1]
    squared = squared_loss(found.y, x) / found.squared
    absolute = absolute_loss(found.y, x) / found.absolute

    def draw(view: Viewport) -> Iterator[Mark]:
        keys = []
        for text, y, best, colour, size in (
            ("Squared: least at the mean", squared, found.mean, theme.accent, 12),
            ("Absolute: least at the median", absolute, found.median, theme.alarm, 7),
        ):
            keys.append(Key(f"{text}, {number(best, scale)}", colour, 2))
            yield Lines(curve(view, x, y), colour, 2)
            yield Markers(curve(view, [best], [1]), Marker("circle", size, colour))
        yield Legend(keys)

    return chart(draw, Limits(x[0], x[-1], 0.75, 3.5), *_AXES)
