"""The chart of learning curves."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.analysis import live
from gauss_desktop.models.registry import families_for
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Key, Legend, Lines, Mark, Marker, Markers, Plot
from gauss_desktop.scenes.plots.charts import chart, curve, waiting
from gauss_desktop.scenes.plots.overlays import model_colour, rivals
from gauss_desktop.scenes.viewport import Limits, Viewport, padded

_AXES = "training size", "held-out error"


def learning_chart(frame: Frame) -> Plot:
    """The learning curves of every family, or of those whose boundaries are being compared."""
    state, results = frame
    compared = rivals(frame)
    names = [state.model, *compared] if compared else [f.name for f in families_for("classes")]
    specs = tuple(state.settings.spec(name) for name in names)
    arguments = specs, results.fitted_setup, state.costs, results.points, state.view.seed
    found = results.cache.request(Effort.LONG, live.learning, *arguments)
    if not isinstance(found, tuple):
        return waiting(frame, *_AXES, found)
    sizes, errors, penalised = found
    if compared and (shared := np.isfinite(errors).all(0)).sum() > 1:
        # A size that only one model can fit compares nothing, and its error flattens the rest.
        sizes = sizes[shared]
        errors = errors[:, shared]
    if not np.isfinite(errors).any():
        return waiting(frame, *_AXES, "No model can be fitted to so few points.")
    x = np.log10(sizes)

    def draw(view: Viewport) -> Iterator[Mark]:
        keys = [
            Key(f"{spec.title}*" if starred else spec.title, model_colour(frame, spec.name), 1.8)
            for spec, starred in zip(specs, penalised, strict=True)
        ]
        for key, row in zip(keys, errors, strict=True):
            path = curve(view, x, row)
            yield Lines(path, key.colour, key.width)
            yield Markers(path[np.isfinite(row)], Marker("circle", 5, key.colour))
        yield Legend(keys)

    low, high = padded(x[0], x[-1])
    limits = Limits(
        low, high + 0.2 * (high - low), *padded(np.nanmin(errors), np.nanmax(errors), 0.1)
    )
    title = f"{_AXES[0]} (* penalised where separable)" if penalised.any() else _AXES[0]
    return replace(chart(draw, limits, title, _AXES[1]), log_x=True)
