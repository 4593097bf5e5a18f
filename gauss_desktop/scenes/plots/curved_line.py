"""The 1-D view of a classifier whose terms bend along the axis."""

import math
from collections.abc import Iterator

import numpy as np

from gauss_desktop.models.decisions import softmax
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes import judging
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry.curved_field import CurvedField
from gauss_desktop.scenes.marks import Key, Label, Legend, Lines, Mark, Markers, Plot, Text
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots import classifier, common, curved, overlays
from gauss_desktop.scenes.plots.charts import curve
from gauss_desktop.scenes.plots.line_parts import MAX_CUTS, stacked_plots, weighted_densities
from gauss_desktop.scenes.plots.own_cut import threshold_marks
from gauss_desktop.scenes.plots.reject_band import plane_band
from gauss_desktop.scenes.shown_terms import ShownTerms
from gauss_desktop.scenes.typeset import fixed
from gauss_desktop.scenes.viewport import Viewport


def curved_line_plots(frame: Frame, terms: ShownTerms) -> list[Plot]:
    """Posteriors over a rug. With one feature, such as log(x), the classes have densities too."""
    has_densities = frame.results.spec.accepts_mixture and len(terms.own) == len(terms.scales) == 1
    return stacked_plots(
        frame,
        _top(frame, terms) if has_densities else None,
        lambda plane, view: _with_rug(frame, terms, plane, view, has_densities),
        lambda view: _without_rug(frame, view),
    )


def _densities(terms: ShownTerms, shown: Mixture, x: Floats) -> Floats:
    """πₖfₖ (K, n) in the raw unit: the Gaussian of log x or √x, times that function's slope."""
    [transform] = terms.transforms
    assert transform is not None
    x = np.where(x > 0, x, np.nan)
    feature = transform.apply(x)
    slope = 1 / x if transform.function == "log" else 0.5 / feature
    return np.asarray(slope * weighted_densities(shown, feature))


def _top(frame: Frame, terms: ShownTerms) -> float:
    """The top of the density axis, which holds still during a gesture."""
    mixture = frame.before_gesture().results.mixture
    [transform] = terms.transforms
    if mixture is None or transform is None:
        return 1.0
    shown = frame.results.plane.marginal(mixture)
    sd = np.sqrt(np.maximum(shown.covariances[:, 0], 0))
    x = transform.invert((shown.means + sd * np.linspace(-2, 1, 31)).ravel(), np.ones(1))
    return 1.2 * float(np.nan_to_num(_densities(terms, shown, x)).max()) or 1.0


def _field(frame: Frame, view: Viewport) -> CurvedField | None:
    field = overlays.score_field(frame, overlays.own_scorer(frame), view)
    return field if isinstance(field, CurvedField) else None


def _places(view: Viewport) -> Floats:
    return np.linspace(*view.limits[:2], view.width // 2)


def _curve(view: Viewport, x: Floats, y: Floats) -> Floats:
    path = np.maximum(curve(view, x, y), -1000)
    path[np.isnan(y)] = np.nan
    return path


def _with_rug(
    frame: Frame, terms: ShownTerms, plane: Plane, view: Viewport, has_densities: bool
) -> Iterator[Mark]:
    state, results = frame
    theme = state.theme
    keys: list[Key] = []
    field = _field(frame, view)
    if field and state.shows("shading"):
        tints = [theme.tint(state.colour(k), 0.11) for k in results.classes]
        yield field.shading(theme.paper, tints)
    yield from plane_band(frame, field, keys)
    yield from curved.outside_domain(frame, view, keys)
    floor = float(view.to_pixels((0, 0))[1])
    yield Lines(np.array([[0, floor], [view.width, floor]]), theme.muted)
    yield from _cuts(frame, field, view, keys, labelled=True)
    means = plane.show(results.points.raw.moments.means[results.classes])[:, 0]
    heights = np.zeros(len(means))
    if has_densities and results.mixture:
        x = _places(view)
        shown = plane.marginal(results.mixture)
        heights = np.minimum(_densities(terms, shown, means).diagonal(), view.limits.y1 * 0.97)
        for k, bell in zip(results.classes, _densities(terms, shown, x), strict=True):
            yield Lines(_curve(view, x, bell), state.colour(k), 2, role="ellipses")
    yield from common.point_marks(frame, plane, view)
    yield from common.error_marks(frame, plane, view)
    for k, mean, height in zip(results.classes.tolist(), means, heights, strict=True):
        yield from common.mean_marks(frame, k, view.to_pixels((mean, height)), view)
    if field and not has_densities:
        yield from _posteriors(frame, field, view)
    else:
        yield from _probe(frame, 0, "", view)
    yield Legend(keys)


def _without_rug(frame: Frame, view: Viewport) -> Iterator[Mark]:
    field = _field(frame, view)
    yield from plane_band(frame, field, [])
    yield from curved.outside_domain(frame, view, [])
    if field:
        yield from _cuts(frame, field, view, [], labelled=False)
        yield from _posteriors(frame, field, view)


def _cuts(
    frame: Frame, field: CurvedField | None, view: Viewport, keys: list[Key], labelled: bool
) -> Iterator[Mark]:
    yield from overlays.boundaries(frame, field, view, keys)
    if field and frame.state.shows("boundary"):
        path = field.boundary(frame.results.costs)
        yield Lines(path, frame.state.theme.ink, 2, role="boundary", tip=classifier.BOUNDARY_TIP)
        if labelled:
            yield from _cut_labels(frame, path, view)


def _cut_labels(frame: Frame, path: Floats, view: Viewport) -> Iterator[Mark]:
    """Each cut's value at the head of its line, with the digits that the grid supports."""
    theme = frame.state.theme
    pixels = np.unique(path[np.isfinite(path[:, 0]), 0].round(2))
    if len(pixels) > MAX_CUTS:
        return
    decimals = max(-math.floor(math.log10(view.unit[0])), 0)
    for pixel in pixels.tolist():
        at = np.array([pixel, 16])
        text = fixed(view.to_data(at)[0], decimals)
        yield Label(Text(at, text, theme.ink, (0.5, 0), 12, theme.paper, theme.rule), theme.ink)


def _posteriors(frame: Frame, field: CurvedField, view: Viewport) -> Iterator[Mark]:
    state, results = frame

    def chances_at(x: Floats) -> Floats:
        pixels = (x - view.limits.x0) / view.unit[0] - view.width / 2
        scores = field.scores(pixels, np.zeros(1)).T
        return np.where(np.isnan(scores), np.nan, softmax(np.nan_to_num(scores)))

    x = _places(view)
    for k, chances in zip(results.classes, chances_at(x).T, strict=True):
        yield Lines(path := _curve(view, x, chances), state.colour(k), 2)
        highest = np.flatnonzero(chances >= 0.97 * np.nan_to_num(chances).max())
        if len(highest):
            yield Markers(path[[highest[len(highest) // 2]]], state.marker(k))
    chances = chances_at(results.plane.show(state.raw_probe))
    yield from threshold_marks(frame, view)
    followed = judging.positive(frame)
    text = "" if curved.is_marginal(frame) else classifier.verdict(frame, followed)
    yield from _probe(frame, chances[0, followed], text, view)


def _probe(frame: Frame, height: float, text: str, view: Viewport) -> Iterator[Mark]:
    plane = frame.results.plane
    probe = frame.state.raw_probe
    at = view.to_pixels((plane.show(probe)[0], height))
    return common.probe_marks(frame, at, text, view, lambda to: plane.place(to, probe))
