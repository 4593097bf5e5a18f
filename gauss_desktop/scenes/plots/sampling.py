"""Sampling from a known model: the histogram of estimates, and the step on the plane."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gauss_desktop.analysis.repeated_samples import standard_scatters
from gauss_desktop.document.sampling import current_draw, known_model
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.geometry.conics import ellipse, pixel_axes
from gauss_desktop.scenes.marks import Area, Key, Legend, Lines, Mark, Marker, Markers, Plot
from gauss_desktop.scenes.plots.charts import chart, curve, waiting
from gauss_desktop.scenes.results import effort_for
from gauss_desktop.scenes.theme import faded, mix
from gauss_desktop.scenes.typeset import clipped, number
from gauss_desktop.scenes.viewport import Limits, Viewport

_BINS = 36


class Estimates(NamedTuple):
    """The true variance of the picked class on the x axis, and each sample's estimates of it."""

    truth: float
    biased: Floats
    unbiased: Floats


def has_known_model(frame: Frame) -> bool:
    return known_model(frame.state.study) is not None


def _true_variance(frame: Frame, model: Mixture) -> float:
    k = min(frame.state.active, len(model.priors) - 1)
    return float(model.variances[k, frame.state.view.axes[0]])


def estimates(frame: Frame) -> Estimates | None:
    if (model := known_model(frame.state.study)) is None:
        return None
    view = frame.state.view
    size = view.repeat_size
    effort = effort_for(size * view.repeats)
    found = frame.results.cache.request(effort, standard_scatters, size, view.repeats, view.seed)
    if not isinstance(found, np.ndarray):
        return None
    truth = _true_variance(frame, model)
    return Estimates(truth, truth * found / size, truth * found / (size - 1))


def estimates_chart(frame: Frame) -> Plot:
    state = frame.state
    axes = "estimated variance", "samples"
    if (before := known_model(state.committed)) is None:
        return waiting(frame, *axes, "This needs a known truth, or a model set by hand.")
    if (found := estimates(frame)) is None:
        return waiting(frame, *axes)
    size = state.view.repeat_size
    # From before the gesture, so that the histogram moves and its axis holds still.
    right = _true_variance(frame, before) * (1 + 4.5 * (2 / (size - 1)) ** 0.5) or 1.0
    edges = np.linspace(0, right, _BINS + 1)
    counts = [np.histogram(each, edges)[0] for each in (found.biased, found.unbiased)]
    top = 1.15 * max(int(np.max(counts)), 5)
    theme = state.theme

    def draw(view: Viewport) -> Iterator[Mark]:
        keys = [Key(f"Truth {number(found.truth)}", theme.ink, 2)]
        for text, values, heights, colour in (
            ("÷ N", found.biased, counts[0], theme.alarm),
            ("÷ (N − 1)", found.unbiased, counts[1], theme.accent),
        ):
            if len(values):
                outline = curve(view, edges.repeat(2), np.r_[0, heights.repeat(2), 0])
                yield Area(outline, faded(colour, 0.14))
                yield Lines(outline, faded(colour, 0.7))
                keys.append(Key(f"{text}: mean {number(values.mean())}", colour, 2, 4))
        means = [each.mean() for each in (found.biased, found.unbiased) if len(each)]
        for key, x in zip(keys, [found.truth, *means], strict=True):
            path = paths.cropped(curve(view, [x, x], [0, top]), view.size)
            yield Lines(path, key.colour, key.width, key.dash)
        yield Legend(keys)

    name = clipped(state.schema.classes[min(state.active, len(before.priors) - 1)].name, 12)
    feature = clipped(state.schema.features[state.view.axes[0]], 16)
    title = f"variance of {feature} in {name}, from N = {size}"
    return chart(draw, Limits(0, right, 0, top), title, axes[1])


def step_marks(frame: Frame, view: Viewport, keys: list[Key]) -> Iterator[Mark]:
    """The Gaussian of the label that has been drawn, and then a ring around its point."""
    study = frame.state.study
    if study.view.sampling_step == "none" or (model := known_model(study)) is None:
        return
    if frame.state.drag or (draw := current_draw(study, model)) is None:
        return
    plane = frame.results.plane
    shown = plane.marginal(model)
    colour = mix(frame.state.colour(draw.label), frame.state.theme.ink, 0.55)
    axes = 2 * pixel_axes(shown.covariances[draw.label], view)
    outline = ellipse(view.to_pixels(shown.means[draw.label]), axes, view)
    name = clipped(study.schema.classes[draw.label].name, 18)
    keys.append(key := Key(f"Label drawn: {name}", colour, 3, 6))
    yield Lines(outline, key.colour, key.width, key.dash)
    if study.view.sampling_step == "point":
        ring = Marker("circle", 24, "", frame.state.theme.ink, 2.5)
        keys.append(Key("Point drawn", marker=ring._replace(size=11, edge_width=2)))
        yield Markers(view.to_pixels(plane.show(draw.point))[None], ring)
