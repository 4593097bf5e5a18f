"""The chart of learning curves."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.document.learning import learning_curves
from gauss_desktop.document.study import MODEL_TITLES
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Key, Legend, Lines, Mark, Marker, Markers, Plot
from gauss_desktop.scenes.plots.charts import chart, curve, waiting
from gauss_desktop.scenes.plots.overlays import model_colour
from gauss_desktop.scenes.viewport import Limits, Viewport, padded

_AXES = "training size", "held-out error"


def learning_chart(frame: Frame) -> Plot:
    settings = frame.settings
    names = list(MODEL_TITLES)
    found = frame.slow_or_refused(
        "learning",
        lambda: learning_curves(
            replace(frame.study, points=frame.points, settings=settings), names
        ),
        settings.estimator,
        settings.priors,
        settings.costs,
        frame.study.view.seed,
        passes=math.inf,
    )
    if not isinstance(found, tuple):
        return waiting(frame, *_AXES, found)
    sizes, errors, penalised = found
    titles = MODEL_TITLES | {"logistic": "Logistic*"} if penalised else MODEL_TITLES
    if not np.isfinite(errors).any():
        return waiting(frame, *_AXES, "No model can be fitted to so few points.")
    x = np.log10(sizes)

    def draw(view: Viewport) -> Iterator[Mark]:
        keys = [Key(titles[name], model_colour(frame, name), 1.8) for name in names]
        for key, row in zip(keys, errors, strict=True):
            path = curve(view, x, row)
            yield Lines(path, key.colour, key.width)
            yield Markers(path[np.isfinite(row)], Marker("circle", 5, key.colour))
        yield Legend(keys)

    low, high = padded(x[0], x[-1])
    limits = Limits(
        low, high + 0.2 * (high - low), *padded(np.nanmin(errors), np.nanmax(errors), 0.1)
    )
    title = f"{_AXES[0]} (* penalised where separable)" if penalised else _AXES[0]
    return replace(chart(draw, limits, title, _AXES[1]), log_x=True)
