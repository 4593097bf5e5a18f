"""The 1-D view: weighted densities and a rug above, posteriors below."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise

import numpy as np

from gauss_desktop.document.edits import Edit
from gauss_desktop.models.cuts import Regions, regions
from gauss_desktop.models.decisions import (
    costs_among,
    equal_costs,
    softmax,
    with_reject,
)
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.registry import FAMILIES
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes import judging
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.geometry.score_field import blend
from gauss_desktop.scenes.marks import (
    Area,
    Handle,
    Image,
    Key,
    Label,
    Legend,
    Lines,
    Mark,
    Markers,
    Plot,
    Text,
)
from gauss_desktop.scenes.measured import compared_frame
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots import classifier, common, fan, handles, overlays
from gauss_desktop.scenes.plots.charts import curve
from gauss_desktop.scenes.plots.curved_line import curved_line_plots
from gauss_desktop.scenes.plots.line_parts import MAX_CUTS, stacked_plots, weighted_densities
from gauss_desktop.scenes.plots.marginal import (
    Along,
    along,
    model_on_axis,
)
from gauss_desktop.scenes.plots.own_cut import own_cut_marks, own_regions, threshold_marks
from gauss_desktop.scenes.plots.reject_band import line_band
from gauss_desktop.scenes.results import mixture_of
from gauss_desktop.scenes.theme import faded, mix
from gauss_desktop.scenes.typeset import clipped, number
from gauss_desktop.scenes.viewport import Viewport

_MAX_NAMES = 6  # With more classes, their markers tell the curves apart.


def _actions(frame: Frame, found: Along) -> Regions:
    """The regions of the classes and, as one more choice, that of no answer."""
    if frame.state.reject is None:
        return found.regions
    costs = with_reject(frame.results.costs, frame.state.reject)
    return regions(found.model, costs, found.mixture)


def line_plots(frame: Frame) -> list[Plot]:
    if (terms := frame.results.plane.terms) and not terms.straight:
        return curved_line_plots(frame, terms)
    posteriors = partial(_posteriors, frame)
    if frame.results.spec.accepts_mixture:
        return stacked_plots(frame, _top(frame), partial(_densities, frame), posteriors)
    return stacked_plots(frame, None, partial(_posteriors_over_points, frame), posteriors)


def _posteriors_over_points(frame: Frame, plane: Plane, view: Viewport) -> Iterator[Mark]:
    """The whole view of a model without densities."""
    found = along(frame)
    if found:
        yield from _shading(frame, found, view)
    yield Lines(_curve(view, np.array(view.limits[:2]), np.zeros(2)), frame.state.theme.muted)
    yield from common.point_marks(frame, plane, view)
    yield from common.error_marks(frame, plane, view)
    yield from _posteriors(frame, view, named=True)
    if found and frame.state.shows("boundary"):
        yield from _cut_labels(frame, found, view)


def _top(frame: Frame) -> float:
    """The top of the density axis, which holds still during a gesture."""
    mixture = frame.before_gesture().results.mixture
    if mixture is None:
        return 1.0
    shown = frame.results.plane.marginal(mixture)
    places = np.linspace(shown.means.min(), shown.means.max(), 50)
    return (
        1.25 * float(weighted_densities(shown, np.append(places, shown.means)).sum(0).max()) or 1.0
    )


def _places(view: Viewport, mixture: Mixture | None, cuts: Floats | None = None) -> Floats:
    """Every few pixels, at the cuts, and closely around any class too narrow for that."""
    x0, x1 = view.limits[:2]
    parts = [np.linspace(x0, x1, view.width // 4), *([] if cuts is None else [cuts])]
    if mixture:
        sd = np.sqrt(np.maximum(mixture.covariances[:, 0], 0))
        narrow = sd[:, 0] < 12 * view.unit[0]
        parts.append((mixture.means + sd * np.linspace(-4, 4, 33))[narrow].ravel())
    return np.unique(np.clip(np.concatenate(parts), x0, x1))


def _curve(view: Viewport, x: Floats, y: Floats) -> Floats:
    return np.maximum(curve(view, x, y), -1000)


def _uprights(view: Viewport, x: Floats) -> Floats:
    x = x[(x >= view.limits.x0) & (x <= view.limits.x1)]
    return paths.strokes(
        *(view.to_pixels(np.column_stack([x, np.full(len(x), y)])) for y in view.limits[2:])
    )


def _cut_lines(frame: Frame, view: Viewport, keys: list[Key]) -> Iterator[Mark]:
    theme = frame.state.theme
    results = frame.results
    found = along(frame)
    rival_costs = costs_among(frame.state.costs, np.flatnonzero(results.moments.counts))
    others: list[tuple[Key, Mixture | None, Floats]] = []
    for name in overlays.rivals(frame):
        if FAMILIES[name].accepts_mixture:
            key = Key(FAMILIES[name].title, overlays.model_colour(frame, name), 1.8)
            others.append((key, mixture_of(results.fit_of(name)), rival_costs))
    if found and frame.state.shows("equal-cost") and frame.state.costs is not None:
        keys.append(key := Key("Equal costs", theme.muted, 1.5, 5))
        equal = regions(found.model, equal_costs(len(results.costs)), found.mixture)
        yield Lines(_uprights(view, equal.cuts), key.colour, key.width, key.dash)
    if frame.state.shows("truth") and (truth := frame.state.settings.truth):
        others.append(
            (
                Key("Bayes", theme.accent, 2, 7),
                truth,
                frame.state.settings.cost_matrix(len(truth.priors)),
            )
        )
    if (measured := compared_frame(frame)) and (before := along(measured)):
        keys.append(key := overlays.measured_key(frame))
        yield Lines(_uprights(view, before.regions.cuts), key.colour, key.width, key.dash)
    if pinned_boundary := frame.state.view.pinned_boundary:
        others.append(
            (
                Key("Pinned", theme.tint(theme.ink, 0.35), 3),
                pinned_boundary.mixture,
                pinned_boundary.costs,
            )
        )
    for key, mixture, costs in others:
        if model := model_on_axis(frame.results.plane, mixture):
            keys.append(key)
            yield Lines(
                _uprights(view, regions(model, costs, model.mixture).cuts),
                key.colour,
                key.width,
                key.dash,
            )
    if found and frame.state.shows("boundary"):
        yield Lines(
            _uprights(view, found.regions.cuts),
            theme.ink,
            2,
            role="boundary",
            tip=classifier.BOUNDARY_TIP,
        )


def _densities(frame: Frame, plane: Plane, view: Viewport) -> Iterator[Mark]:
    theme = frame.state.theme
    results = frame.results
    found = along(frame)
    keys: list[Key] = []
    labels: list[Mark] = []
    floor = float(view.to_pixels((0, 0))[1])
    shown = plane.marginal(results.mixture) if results.mixture else None
    actions = found and _actions(frame, found)
    rule = found and (own_regions(frame, found.mixture, view) or actions)
    x = _places(view, shown, rule.cuts if rule else None)
    if shown:
        bells = weighted_densities(shown, x)
        if found and actions and rule:
            shaded = replace(found, regions=rule, errors=rule.errors(found.mixture))
            yield from _error_regions(frame, shaded, x, bells, view, labels)
            yield from line_band(frame, actions, view, keys, 0.05 * found.scale)
        if len(bells) > 1:
            keys.append(Key("Mixture", theme.muted, 1.3, 3))
            yield Lines(_curve(view, x, bells.sum(0)), theme.muted, 1.3, 3)
        for k, bell in zip(results.classes, bells, strict=True):
            yield Lines(_curve(view, x, bell), frame.state.colour(k), 2, role="ellipses")
    yield Lines(np.array([[0, floor], [view.width, floor]]), theme.muted)
    yield from fan.cuts(frame, view, keys)
    yield from _cut_lines(frame, view, keys)
    yield from common.point_marks(frame, plane, view)
    yield from common.error_marks(frame, plane, view)
    if found:
        yield from own_cut_marks(frame, found.model, found.mixture, view, keys)
    if shown:
        yield from _grips(frame, shown, view)
    if found and frame.state.shows("boundary"):
        yield from _cut_labels(frame, found, view)
    if len(labels) <= 3:
        yield from labels
    yield Legend(keys)


def _cut_labels(frame: Frame, found: Along, view: Viewport) -> Iterator[Mark]:
    """Each cut's value, at the head of its line."""
    theme = frame.state.theme
    cuts = found.regions.cuts
    box = Text((view.width / 2, 6), "", theme.ink, (0.5, 0), 12, theme.paper, theme.rule)
    if not len(cuts):
        name = frame.state.schema.classes[frame.results.classes[found.regions.choices[0]]].name
        yield box._replace(text=f"No cut: {clipped(name, 24)} everywhere")
    if len(cuts) > MAX_CUTS:
        return
    scale = found.scale * (0.05 if len(cuts) < 5 else 20)
    for cut in cuts.tolist():
        at = np.array([view.to_pixels((cut, 0))[0], 16])
        if view.holds(at, 0):
            yield Label(box._replace(at=at, text=number(cut, scale)), theme.ink)


def _shading(frame: Frame, found: Along, view: Viewport) -> Iterator[Mark]:
    if frame.state.shows("shading"):
        theme = frame.state.theme
        across = np.linspace(*view.limits[:2], round(view.width * view.scale))
        weights = softmax(found.model.scores(across[:, None])).T[:, None] ** 3
        tints = [theme.tint(frame.state.colour(k), 0.11) for k in frame.results.classes]
        yield Image(
            blend(weights, theme.paper, tints), (0, 0, view.width, view.height), opaque=True
        )


def _error_regions(
    frame: Frame, found: Along, x: Floats, bells: Floats, view: Viewport, labels: list[Mark]
) -> Iterator[Mark]:
    theme = frame.state.theme
    classes = frame.results.classes
    edges = [-np.inf, *found.regions.cuts.tolist(), np.inf]
    spans = [(x >= low) & (x <= high) for low, high in pairwise(edges)]
    yield from _shading(frame, found, view)
    if found.errors is None or not frame.state.shows("errors"):
        return
    for i, (k, bell) in enumerate(zip(classes, bells, strict=True)):
        wrong = [
            span
            for span, choice in zip(spans, found.regions.choices, strict=True)
            if choice not in (i, len(classes))
        ]
        wrong = [span & (bell > -view.unit[1] / 4) for span in wrong]
        outlines = [
            _curve(view, np.r_[x[s][0], x[s], x[s][-1]], np.r_[0, bell[s], 0])
            for s in wrong
            if s.any()
        ]
        if outlines:
            yield Area(paths.joined(outlines), faded(frame.state.colour(k), 0.38))
            largest = max(outlines, key=lambda o: float(np.ptp(o[:, 0]) * np.ptp(o[:, 1])))
            weights = largest[0, 1] - largest[:, 1] + 1e-9
            middle = (largest + largest * (1, 0) + largest[0] * (0, 1)) / 2
            at = np.average(middle, 0, weights)  # The area's centroid.
            ink = mix(frame.state.colour(k), theme.ink, 0.45)
            text = Text(
                at, number(found.errors[i], 0.05), ink, size=11, fill=faded(theme.paper, 0.8)
            )
            labels.append(Label(text, ink, above=True))


def _grips(frame: Frame, shown: Mixture, view: Viewport) -> Iterator[Mark]:
    def stretch(k: int, mean: float, sd: float, to: Floats) -> Edit:
        return handles.reshape(frame, k, np.array([[max(abs(to[0] - mean), view.unit[0]) / sd]]))

    peaks = weighted_densities(shown, shown.means[:, 0]).diagonal()
    for i, k in enumerate(frame.results.classes.tolist()):
        mean = float(shown.means[i, 0])
        sd = float(shown.covariances[i, 0, 0]) ** 0.5
        at = view.to_pixels((mean, min(peaks[i], view.limits.y1 * 0.97)))
        yield from common.mean_marks(frame, k, at, view)
        if len(peaks) > _MAX_NAMES:
            yield Markers(at[None] + (15, -8), frame.state.marker(k))
        elif view.holds(at, 0):
            ink = mix(frame.state.colour(k), frame.state.theme.ink, 0.2)
            name = clipped(frame.state.schema.classes[k].name, 16)
            yield Label(Text(at, name, ink, size=13, bold=True), ink, clearance=9)
        if frame.state.settings.manual:
            at = view.to_pixels((mean + sd, peaks[i] * np.exp(-0.5)))
            yield handles.knob(frame, k, at)
            yield Handle(at, "Shape Gaussian", partial(stretch, k, mean, sd))
    left = view.to_pixels((frame.results.plane.show(frame.state.raw_probe)[0], 0))
    yield from common.probe_marks(
        frame, left, "", view, lambda to: frame.results.plane.place(to, frame.state.raw_probe)
    )


def _posteriors(frame: Frame, view: Viewport, named: bool = False) -> Iterator[Mark]:
    """If `named`, the legend lists the cuts too, since no other plot does."""
    if (found := along(frame)) is None:
        return
    x = _places(view, found.mixture, found.regions.cuts)
    keys: list[Key] = []
    yield from line_band(frame, _actions(frame, found), view, keys if named else [])
    yield from _cut_lines(frame, view, keys if named else [])
    yield from threshold_marks(frame, view)
    for k, chances in zip(
        frame.results.classes, softmax(found.model.scores(x[:, None])).T, strict=True
    ):
        yield Lines(path := _curve(view, x, chances), frame.state.colour(k), 2)
        highest = np.flatnonzero(chances >= 0.97 * chances.max())
        yield Markers(path[[highest[len(highest) // 2]]], frame.state.marker(k))
    for name in overlays.rivals(frame):
        if not FAMILIES[name].accepts_mixture and (rival := overlays.shown_fit(frame, name)):
            key = Key(overlays.rival_title(name, rival), overlays.model_colour(frame, name), 1.5, 4)
            keys.append(key)
            curves = (_curve(view, x, chances) for chances in rival.posteriors(x[:, None]).T)
            yield Lines(paths.joined(curves), key.colour, key.width, key.dash)
    shown = frame.results.plane.show(frame.state.raw_probe)
    chances = softmax(found.model.scores(shown[None]))
    followed = judging.positive(frame)
    at = view.to_pixels((shown[0], chances[0, followed]))
    yield from common.probe_marks(
        frame,
        at,
        classifier.verdict(frame, followed) if frame.results.plane.complete else "",
        view,
        lambda to: frame.results.plane.place(to, frame.state.raw_probe),
    )
    yield Legend(keys)
