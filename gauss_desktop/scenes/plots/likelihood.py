"""The chart of the log-likelihood against one parameter of the picked class."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gauss_desktop.analysis import likelihood
from gauss_desktop.document import manual
from gauss_desktop.document.axes import number_places
from gauss_desktop.document.edits import Edit
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.marks import Handle, Key, Legend, Lines, Mark, Marker, Markers, Plot
from gauss_desktop.scenes.plots.charts import chart, curve, waiting
from gauss_desktop.scenes.typeset import clipped, number
from gauss_desktop.scenes.viewport import Limits, Viewport, padded

_Y = "log-likelihood"


class Profile(NamedTuple):
    """The log-likelihood of `n` rows in one parameter, with the others at the model's values.

    `terms` gives the parts that sum to it, by name. `span` is a range that shows its peak.
    """

    title: str
    n: int
    terms: Callable[[Floats], dict[str, Floats]]
    best: float
    own: float
    span: tuple[float, float]

    def at(self, value: float) -> float:
        return float(sum(self.terms(np.array([value])).values(), np.zeros(1))[0])


def has_profile(frame: Frame) -> bool:
    """Whether there are points, and the x axis is a plain feature with a Gaussian."""
    classifier = frame.results.classifier
    recipe = frame.state.schema.recipe
    if classifier is None or recipe.derived or not frame.results.moments.n:
        return False
    j = frame.state.view.axes[0]
    return j in number_places(recipe) and bool(classifier.gaussian[j])


def profile(frame: Frame) -> Profile | str:
    """The chosen profile, or why there is none."""
    state, results = frame
    if not has_profile(frame) or (mixture := results.mixture) is None:
        return "This needs points, and Gaussians over plain features."
    moments = results.class_moments
    k = results.picked
    j = state.view.axes[0]
    n = int(moments.counts[k])
    name = clipped(state.schema.classes[results.classes[k]].name, 12)
    feature = clipped(state.schema.features[j], 16)
    if not n:
        return "The picked class has no points."
    if state.view.likelihood_of == "prior":
        if n == moments.n:
            return "Only the picked class has points."
        best = n / moments.n
        reach = 5 * (best * (1 - best) / moments.n) ** 0.5
        return Profile(
            f"prior of {name}",
            moments.n,
            lambda prior: {"Labels": likelihood.of_prior(moments.counts, k, prior)},
            best,
            float(mixture.priors[k]),
            (max(best - reach, best / 10), min(best + reach, 1 - (1 - best) / 10)),
        )
    variance = float(mixture.variances[k, j])
    if state.view.likelihood_of == "mean":
        best = float(moments.means[k, j])
        reach = 4 * (variance / n) ** 0.5
        alone = moments.select(slice(k, k + 1))
        return Profile(
            f"mean of {feature} in {name}",
            n,
            lambda mean: _terms(n, likelihood.squares_about(alone, j, mean), variance + 0 * mean),
            best,
            float(mixture.means[k, j]),
            (best - reach, best + reach),
        )
    each = likelihood.squares_about(moments, j, mixture.means[:, j])
    shared = results.structure == "pooled"
    rows = moments.n if shared else n
    squares = float(each.sum() if shared else each[k])
    if not squares:
        return "Every point is at the mean, so there is no maximum."
    best = squares / rows
    title = f"shared variance of {feature}" if shared else f"variance of {feature} in {name}"
    span = best / 4, best * 3
    return Profile(title, rows, lambda v: _terms(rows, squares, v), best, variance, span)


def _terms(n: int, squares: Floats | float, variance: Floats) -> dict[str, Floats]:
    return {
        "Volume": likelihood.volume(n, variance),
        "Distance": likelihood.distance(squares, variance),
    }


def likelihood_chart(frame: Frame) -> Plot:
    state = frame.state
    if isinstance(found := profile(frame), str):
        return waiting(frame, state.view.likelihood_of, _Y, found)
    # The user's value from before the gesture, so that the axis holds still while it is dragged.
    before = profile(Frame.of(replace(state, study=state.committed), frame.results.cache))
    kept = found.own if isinstance(before, str) else before.own
    low = min(found.span[0], kept)
    high = max(found.span[1], kept)
    x = np.union1d(np.linspace(low, high, 100), np.linspace(*found.span, 40))
    terms = found.terms(x)
    total = np.sum(list(terms.values()), axis=0)
    parts = terms if state.view.likelihood_of == "variance" else {}
    heights = np.concatenate([total, *parts.values()])
    theme = state.theme
    colour = state.colour(frame.results.classes[frame.results.picked])
    scale = found.span[1] - found.span[0]

    def draw(view: Viewport) -> Iterator[Mark]:
        keys = []
        for (text, y), ink in zip(parts.items(), (theme.accent, theme.alarm), strict=False):
            keys.append(Key(text, ink, 1.4, 4))
            yield Lines(curve(view, x, y), ink, 1.4, 4)
        yield Lines(curve(view, x, total), theme.ink, 2)
        peak = curve(view, [found.best] * 2, [found.at(found.best), view.limits.y0])
        yield Lines(paths.cropped(peak, view.size), theme.muted, 1, 3)
        own = curve(view, [found.own], [found.at(found.own)])
        owner = "Yours" if state.settings.manual else "The model’s"
        for at, text, marker in (
            (own, f"{owner} {number(found.own, scale)}", Marker("circle", 13, "", colour, 2.2)),
            (peak[:1], f"Maximum {number(found.best, scale)}", Marker("circle", 7, theme.ink)),
        ):
            keys.append(Key(text, marker=marker))
            yield Markers(at[view.holds(at)], marker)
        if mixture := state.settings.manual:
            yield Handle(
                own[0],
                "Move parameter",
                lambda to: _set(frame, mixture, min(max(to[0], low), high)),
            )
        yield Legend(keys)

    left, right = padded(low, high, 0.04)
    bottom, top = padded(heights.min(), heights.max(), 0.1)
    # Room for the legend: beside three curves, or above one.
    if parts:
        right += 0.5 * (high - low)
    else:
        top += 0.5 * (top - bottom)
    return chart(draw, Limits(left, right, bottom, top), found.title, _Y)


def _set(frame: Frame, mixture: Mixture, value: float) -> Edit:
    """Give the plotted parameter this value, in a model that is set by hand."""
    k = frame.results.picked
    j = frame.state.view.axes[0]
    if frame.state.view.likelihood_of == "prior":
        return manual.set_prior(mixture, k, value)
    chosen = np.arange(mixture.means.shape[1]) == j
    if frame.state.view.likelihood_of == "mean":
        return manual.set_mean(mixture, k, np.where(chosen, value, mixture.means[k]))
    shown = frame.results.mixture
    structure = frame.results.structure
    assert shown is not None
    assert structure is not None
    stretch = np.where(chosen, (value / shown.variances[k, j]) ** 0.5, 1)
    covariance = shown.covariance(k) * np.outer(stretch, stretch)
    return manual.set_covariance(mixture, structure, k, covariance)
