"""The fan of resampled boundaries, cuts or regression lines."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.analysis import resampling
from gauss_desktop.analysis.resampling import RESAMPLES, Held
from gauss_desktop.data.points import Points
from gauss_desktop.models import regression
from gauss_desktop.models.cuts import regions
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.solving import solve
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.marks import Key, Lines, Mark
from gauss_desktop.scenes.plots import overlays
from gauss_desktop.scenes.plots.charts import curve
from gauss_desktop.scenes.results import effort_for
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.viewport import Viewport

MAX_FEATURES = 40  # With more, the refits would hold up a drag.
_TIP = "A refit with the rows weighted at random. The wider the fan, the less sure the fit."


def can_resample(frame: Frame) -> bool:
    """Whether the tab's model is a fit to the points' moments, and to nothing else."""
    state, results = frame
    if len(state.schema.features) > MAX_FEATURES:
        return False
    if state.schema.regression:
        return results.line is not None and results.line.sse > 0
    if results.classifier is None or state.settings.manual:
        return False
    if results.spec.fits_partial and state.study.points.partial:
        return False
    return not (state.mode == "line" and results.plane.curved)


def is_shown(frame: Frame) -> bool:
    return frame.state.shows("fan") and can_resample(frame)


def resamples(frame: Frame) -> list[Moments]:
    """Each resample's weighted moments, or none while they are pending."""
    weighted = _during_drag(frame) or _weighted(frame, frame.results.points.resting)
    return resampling.each_resample(weighted) if weighted else []


def _weighted(frame: Frame, points: Points, held: Held | None = None) -> Moments | None:
    effort = effort_for(RESAMPLES * points.values.size)
    arguments = points, frame.state.view.seed, held
    found = frame.results.cache.request(effort, resampling.weighted_moments, *arguments)
    return found if isinstance(found, Moments) else None


def _during_drag(frame: Frame) -> Moments | None:
    """The other rows are read once in a gesture, and the held ones are merged with them."""
    resting = frame.results.points.resting
    if (drag := frame.state.drag) is None:
        return None
    if not len(drag.rows):
        rest = _weighted(frame, resting)
        ids = frame.state.study.dataset.blank(len(drag.points)).ids
        held = resampling.weighted_moments(replace(drag.moved, ids=ids), frame.state.view.seed)
        return rest and rest.merge(held)
    rest = _weighted(frame, resting, Held(drag.points, drag.rows))
    if drag.points.recipe:  # Derived terms do not just shift.
        moved = _weighted(frame, drag.moved)
    else:
        before = _weighted(frame, drag.points)
        moved = before and before.shifted(drag.shift)
    return rest and moved and rest.merge(moved)


def mixtures(frame: Frame) -> list[Mixture]:
    results = frame.results
    arguments = results.tuned(frame.state.model)[0], results.setup, results.moments.counts
    return [resampling.resampled_mixture(*arguments, each) for each in resamples(frame)]


def boundaries(frame: Frame, view: Viewport, keys: list[Key]) -> Iterator[Mark]:
    if is_shown(frame):
        models = (overlays.shown_model(frame, mixture) for mixture in mixtures(frame))
        fields = (overlays.score_field(frame, model, view) for model in models)
        yield from _marks(frame, (overlays.boundary(frame, f) for f in fields if f), keys)


def cuts(frame: Frame, view: Viewport, keys: list[Key]) -> Iterator[Mark]:
    if not is_shown(frame):
        return
    found = []
    for mixture in mixtures(frame):
        model = solve(frame.results.plane.marginal(mixture))
        if isinstance(model, GaussianClassifier) and model.used.all():
            x = regions(model, frame.results.costs, model.mixture).cuts
            x = x[(x >= view.limits.x0) & (x <= view.limits.x1)]
            found.append(paths.strokes(*(curve(view, x, 0 * x + y) for y in view.limits[2:])))
    yield from _marks(frame, found, keys)


def lines(
    frame: Frame,
    features: list[int] | slice,
    x: Floats,
    rows: Floats,
    view: Viewport,
    keys: list[Key],
) -> Iterator[Mark]:
    """Regressions on the `features` that the plot shows, which are `rows` at the places `x`."""
    if not is_shown(frame) or (whole := frame.results.line) is None:
        return
    d = len(whole.used)
    columns = np.append(np.arange(d)[features], d)
    drawn = slice(None) if frame.results.plane.terms else [0, -1]
    found = []
    for resample in resamples(frame):
        line = regression.from_moments(resample.marginal(columns), whole.ridge)
        path = curve(view, x[drawn], line.predict(rows[drawn]))
        path[np.isnan(path[:, 1])] = np.nan
        found.append(paths.cropped(path, view.size))
    yield from _marks(frame, found, keys)


def _marks(frame: Frame, curves: Iterable[Floats], keys: list[Key]) -> Iterator[Mark]:
    found = list(curves)
    ink = frame.state.theme.ink
    if found:
        keys.append(Key(f"{len(found)} resampled fits", faded(ink, 0.4), 1))
        yield Lines(paths.joined(found), faded(ink, 0.24), role="fan", tip=_TIP)
    elif not resamples(frame):
        keys.append(Key("Resampling…", faded(ink, 0.4), 1))
