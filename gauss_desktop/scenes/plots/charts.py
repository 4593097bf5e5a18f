"""Small charts in a strip under the main plot, and how the canvas is shared out."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Box, Mark, Plot, Text
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.scenes.viewport import Limits, Viewport

UNIT = Limits(-0.04, 1.04, -0.04, 1.04)


def chart(
    draw: Callable[[Viewport], Iterable[Mark]], limits: Limits, x: str, y: str, caption: str = ""
) -> Plot:
    return Plot(draw, lambda: limits, (x, y), caption=caption)


def waiting(frame: Frame, x: str, y: str, reason: object = None) -> Plot:
    """A placeholder for a chart that is pending or, with a `reason`, cannot be drawn."""

    def draw(view: Viewport) -> list[Mark]:
        text = clipped(str(reason or "Pending…"), view.width // 6)
        return [Text(view.size / 2, text, frame.state.theme.muted, size=11)]

    return chart(draw, UNIT, x, y)


def curve(view: Viewport, x: ArrayLike, y: ArrayLike) -> Floats:
    return view.to_pixels(np.column_stack([x, y]))


def within(plot: Plot, cell: Box) -> Plot:
    x, y, width, height = cell
    a, b, c, d = plot.cell
    return replace(plot, cell=(x + a * width, y + b * height, c * width, d * height))


def arranged(main: Sequence[Plot], charts: Sequence[Plot]) -> list[Plot]:
    if not charts:
        return list(main)
    across = len(charts) if len(charts) <= 3 else -(-len(charts) // 2)
    height = 0.36 if len(charts) <= 3 else 0.27
    top = 1 - height * -(-len(charts) // across)
    cells = (
        (i % across / across, top + i // across * height, 1 / across, height)
        for i in range(len(charts))
    )
    return [*(within(plot, (0, 0, 1, top)) for plot in main), *map(within, charts, cells)]
