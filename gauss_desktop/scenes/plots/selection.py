"""The chart of held-out loss against the number of variables."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.analysis.selection_curve import SelectionCurve
from gauss_desktop.scenes.marks import Area, Lines, Mark, Marker, Markers, Plot
from gauss_desktop.scenes.plots.charts import chart, curve
from gauss_desktop.scenes.theme import Theme, faded
from gauss_desktop.scenes.viewport import Limits, Viewport, padded


def selection_chart(
    found: SelectionCurve, keep: int, title: str, unit: float, theme: Theme
) -> Plot:
    """The losses, times `unit`, in a band of one standard error, with `keep` marked."""
    values, errors = unit * np.array(found.losses).T
    counts = np.arange(1, len(values) + 1)
    lows = np.maximum(values - errors, 0)
    highs = values + errors

    def draw(view: Viewport) -> Iterator[Mark]:
        band = curve(view, np.r_[counts, counts[::-1]], np.r_[lows, highs[::-1]])
        yield Area(band, theme.tint(theme.accent, 0.13))
        yield Lines(curve(view, [keep, keep], view.limits[2:]), faded(theme.ink, 0.5), 1, 4)
        path = curve(view, counts, values)
        yield Lines(path, theme.accent, 2)
        yield Markers(path, Marker("circle", 7, theme.accent, theme.paper))
        yield Markers(path[[keep - 1]], Marker("circle", 14, theme.paper, theme.ink, 1.8))
        yield Markers(path[[keep - 1]], Marker("circle", 6, theme.ink))

    limits = Limits(0.5, len(values) + 0.5, *padded(lows.min(), highs.max(), 0.08))
    return chart(draw, limits, "number of variables", title)
