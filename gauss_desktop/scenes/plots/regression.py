"""The plane of the Regression tab."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from gauss_desktop.data.recipe import level_dummies, nearest_level
from gauss_desktop.data.terms import Dummies
from gauss_desktop.document import edits
from gauss_desktop.models import regression
from gauss_desktop.models.regression import PLUG_IN_Z, Regression
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import dots, paths
from gauss_desktop.scenes.marks import Area, Handle, Key, Legend, Lines, Mark, Marker, Markers, Plot
from gauss_desktop.scenes.measured import compared_frame
from gauss_desktop.scenes.plots import bells, common, curved, fan, overlays, row_marks
from gauss_desktop.scenes.plots.charts import curve
from gauss_desktop.scenes.theme import faded, mix
from gauss_desktop.scenes.typeset import clipped, number
from gauss_desktop.scenes.viewport import Viewport

MAX_RESIDUALS = 300
_MAX_LEVELS = 6  # More curves would be a tangle.
_LEVEL_LETTERS = 24


def regression_plot(frame: Frame) -> Plot:
    plane = frame.results.plane
    d = len(frame.state.schema.features)
    captions = []
    if plane.terms:
        captions.append(curved.caption(frame, plane.terms))
    elif frame.results.moments.diagonal:
        captions.append(f"The points on 1 of {d:,} features.")
    elif d > 1 and frame.state.view.sliced:
        captions.append(f"Slice through the probe. The model uses all {d} features.")
    elif d > 1:
        captions.append(f"Marginal on 1 of {d} features. The full model uses all {d}.")
    if frame.state.shows("residuals") and frame.results.moments.n > MAX_RESIDUALS:
        captions.append("Residuals of a sample.")
    return Plot(
        lambda view: _draw(frame, view),
        lambda: common.home(frame, plane, 2.5),
        (plane.labels[0], plane.labels[1]),
        common.range_key(frame),
        plane,
        footnote=common.contour_note(frame),
        caption=" ".join(captions).strip(),
        x_names=_level_names(frame),
    )


def _level_names(frame: Frame) -> tuple[tuple[float, str], ...]:
    """The levels that stand at 0 and at 1, if the x axis is a dummy."""
    feature = frame.state.schema.recipe.raw.features[frame.results.plane.columns[0]]
    if feature.level is None or not isinstance(feature.term, Dummies):
        return ()
    others = " or ".join(level for level in feature.term.levels if level != feature.level)
    if len(others) > _LEVEL_LETTERS and len(feature.term.levels) > 2:
        others = "any other"
    return (0, clipped(others, _LEVEL_LETTERS)), (1, clipped(feature.level, _LEVEL_LETTERS))


def simple_line(frame: Frame, reverse: bool = False) -> Regression:
    """The regression of the plot's y on the plot's x alone, or the other way round."""
    plane = frame.results.plane
    if plane.complete and not plane.curved and not reverse and frame.results.line:
        return frame.results.line
    ridge = frame.results.line.ridge if frame.results.line and not reverse else 0.0
    return _projected(
        frame.results.points.raw.moments, plane.matrix[:: -1 if reverse else 1], ridge
    )


def _shown_fit(frame: Frame, whole: Regression) -> tuple[Regression, list[int] | slice]:
    """The regression that is drawn, and which of the model's features it reads."""
    plane = frame.results.plane
    if not curved.is_marginal(frame):
        return whole, slice(len(whole.used))
    own = list(plane.terms.own if plane.terms else plane.columns[:1])
    matrix = np.equal.outer([*own, len(whole.used)], np.arange(len(whole.used) + 1))
    return _projected(frame.results.moments, matrix.astype(float), whole.ridge), own


def _along(frame: Frame, x: Floats, probe: Floats) -> Floats:
    """The model's features (n, d) at places on the x axis, with the rest held at a raw `probe`."""
    rows = frame.results.plane.place(np.column_stack([x, x]), np.append(probe, 0))[:, :-1]
    return frame.state.schema.recipe.expand(rows)


def _projected(moments: Moments, matrix: Floats, ridge: float) -> Regression:
    """The regression of the last row of `matrix` on its other rows."""
    return regression.from_moments(
        Moments(moments.counts, moments.means @ matrix.T, matrix @ moments.scatters @ matrix.T),
        ridge,
    )


def own_line(frame: Frame) -> tuple[Floats, float, float]:
    """The two points (2, 2) that hold the user's line, and its intercept and slope."""
    ends = np.reshape(frame.state.view.own_line, (-1, 2))
    if not len(ends):
        plane = frame.results.plane
        mean = plane.show(frame.state.committed.points.raw.moments.total().means[0])
        ends = mean + np.outer([-1.2, 1.2], [plane.show(frame.results.raw_spreads)[0], 0])
    run, rise = (ends[1] - ends[0]).tolist()
    return ends, float(ends[0, 1] - rise / run * ends[0, 0]), rise / run


def _straight(view: Viewport, intercept: float, slope: float, sideways: bool = False) -> Floats:
    given = np.array(view.limits[2:] if sideways else view.limits[:2])
    pair = given, intercept + slope * given
    return paths.cropped(curve(view, *(pair[::-1] if sideways else pair)), view.size)


def _draw(frame: Frame, view: Viewport) -> Iterator[Mark]:
    plane = frame.results.plane
    if frame.results.line is None:
        yield from common.point_marks(frame, plane, view)
        return
    theme = frame.state.theme
    keys: list[Key] = []
    line, features = _shown_fit(frame, frame.results.line)
    x = np.linspace(*view.limits[:2], 120) if plane.terms is None else _close_places(view)
    rows = _along(frame, x, frame.state.raw_probe)[:, features]
    runs = _defined_runs(rows)
    yield from curved.outside_domain(frame, view, keys)
    for i, run in enumerate(runs):
        yield from _bands(frame, line, rows[run], x[run], view, [] if i else keys)
    points = list(common.point_marks(frame, plane, view))
    if common.buried(frame):
        yield from points
    if frame.state.shows("ellipses") and curved.has_ellipses(frame):
        yield from bells.ellipses(frame, simple_line(frame), view)
    yield from fan.lines(frame, features, x, rows, view, keys)
    yield from _residuals(frame, line, features, view)
    if frame.state.shows("reverse") and (reverse := simple_line(frame, reverse=True)).used.all():
        keys.append(key := Key("x on y", mix("#7b45c9", "#ffffff", 0.3 if theme.dark else 0), 1.8))
        yield Lines(
            _straight(view, reverse.intercept, reverse.coefficients[0], True), key.colour, key.width
        )
    if (measured := compared_frame(frame)) and measured.results.line:
        before, own = _shown_fit(measured, measured.results.line)
        keys.append(key := overlays.measured_key(frame))
        path = _path(view, x, before.predict(_along(frame, x, frame.state.raw_probe)[:, own]))
        yield Lines(paths.cropped(path, view.size), key.colour, key.width, key.dash)
    if frame.state.shows("line"):
        yield from _other_levels(frame, line, x, view, keys)
        path = _path(view, x, line.predict(rows))
        if plane.terms is None:
            path = path[[0, -1]]
        yield Lines(paths.cropped(path, view.size), theme.ink, 2, role="boundary")
    if not common.buried(frame):
        yield from points
    yield from row_marks.unlabelled(frame, plane, view, common.point_size(frame))
    if frame.state.shows("own"):
        yield from _own(frame, view, keys)
    for k in np.flatnonzero(frame.results.moments.counts):
        yield from common.mean_marks(
            frame,
            int(k),
            view.to_pixels(plane.show(frame.results.points.raw.moments.means[k])),
            view,
        )
    yield from _probe(frame, frame.results.line, view)
    yield Legend(keys)


def _close_places(view: Viewport) -> Floats:
    """Every few pixels, and ever more closely around zero, where terms such as log(x) plunge."""
    x0, x1 = view.limits[:2]
    near = view.unit[0] * 4.0 ** -np.arange(-1, 8)
    x = np.concatenate([np.linspace(x0, x1, view.width // 4), -near, [0], near])
    return np.unique(x[(x >= x0) & (x <= x1)])


def _defined_runs(rows: Floats) -> list[slice]:
    """The stretches of rows in which every feature has a value."""
    edges = np.flatnonzero(np.diff(~np.isnan(rows).any(1), prepend=False, append=False))
    return [slice(start, end) for start, end in edges.reshape(-1, 2).tolist()]


def _path(view: Viewport, x: Floats, y: Floats) -> Floats:
    path = curve(view, x, y)
    path[np.isnan(y)] = np.nan
    return path


def _other_levels(
    frame: Frame, line: Regression, x: Floats, view: Viewport, keys: list[Key]
) -> Iterator[Mark]:
    """In a slice, the curves at the other levels of the first category that multiplies x."""
    terms = frame.results.plane.terms
    if terms is None or curved.is_marginal(frame):
        return
    recipe = terms.recipe
    crossed = {column for j in terms.varying for column in recipe.features[j].term.columns}
    crossed.remove(recipe.raw.features[terms.axes[0]].parts[0].column)
    categories = [
        (term, places)
        for term, places in recipe.raw_spans
        if isinstance(term, Dummies) and term.column in crossed and len(term.levels) <= _MAX_LEVELS
    ]
    if not categories:
        return
    term, places = categories[0]
    probe = frame.state.raw_probe.copy()
    own = nearest_level(probe[places])
    theme = frame.state.theme
    for i, level in enumerate(term.levels):
        text = f"{clipped(term.column, 20)} = {clipped(level, 20)}"
        if i == own:
            keys.append(Key(text, theme.ink, 2))
            continue
        probe[places] = level_dummies(len(term.levels), i)
        keys.append(key := Key(text, theme.colour(i + 1), 1.5, 5))
        path = _path(view, x, line.predict(_along(frame, x, probe)))
        yield Lines(paths.cropped(path, view.size), key.colour, key.width, key.dash)


def _bands(
    frame: Frame, line: Regression, rows: Floats, x: Floats, view: Viewport, keys: list[Key]
) -> Iterator[Mark]:
    theme = frame.state.theme
    fitted = line.predict(rows)

    def outline(reach: Floats | float) -> Floats:
        path = curve(view, np.r_[x, x[::-1]], np.r_[fitted - reach, (fitted + reach)[::-1]])
        return np.clip(path, -50, view.size + 50)

    intervals = (
        frame.state.shows("prediction") or frame.state.shows("confidence")
    ) and line.t_intervals(rows)
    if frame.state.shows("band") and line.sse:
        yield Area(outline(PLUG_IN_Z * line.variance**0.5), theme.tint(theme.accent, 0.11))
        if intervals:
            keys.append(Key("Plug-in band, ± 1.96 τ", theme.tint(theme.accent, 0.18), 9))
    if intervals and frame.state.shows("prediction"):
        keys.append(key := Key("95% prediction interval", theme.accent, 1.4, 5))
        edges = (
            paths.cropped(curve(view, x, fitted + side * intervals[0]), view.size)
            for side in (-1, 1)
        )
        yield Lines(paths.joined(edges), key.colour, key.width, key.dash)
    if intervals and frame.state.shows("confidence"):
        keys.append(key := Key("95% interval for the mean", faded(theme.accent, 0.3), 9))
        yield Area(outline(intervals[1]), key.colour)


def _residuals(
    frame: Frame, line: Regression, features: list[int] | slice, view: Viewport
) -> Iterator[Mark]:
    """To the user's own line while that is shown, since it is the one being judged."""
    if not (frame.state.shows("residuals") or frame.state.shows("squares")):
        return
    some = frame.results.points.sample(MAX_RESIDUALS)
    alarm = frame.state.theme.alarm
    x = frame.results.plane.show(some.raw.values)[:, 0]
    at = dots.pixels(some, frame.results.plane, view)
    if frame.state.shows("own"):
        _, intercept, slope = own_line(frame)
        fitted = intercept + slope * x
    else:
        fitted = line.predict(some.values[:, features])
    feet = curve(view, x, fitted)
    if frame.state.shows("squares"):
        top = np.minimum(at[:, 1], feet[:, 1])
        side = np.abs(at[:, 1] - feet[:, 1])
        unit = np.vstack([paths.rectangle(0, 0, 1, 1), paths.GAP])
        squares = np.column_stack([at[:, 0], top])[:, None] + side[:, None, None] * unit
        path = np.clip(squares.reshape(-1, 2), -50, view.size + 50)
        yield Area(path, faded(alarm, 0.12), sharp=True)
        yield Lines(path, faded(alarm, 0.4))
    if frame.state.shows("residuals"):
        yield Lines(
            paths.cropped(paths.strokes(at, feet), view.size), faded(alarm, 0.6), role="residuals"
        )


def _own(frame: Frame, view: Viewport, keys: list[Key]) -> Iterator[Mark]:
    ends, intercept, slope = own_line(frame)
    colour = frame.state.theme.colour(3)

    def move(i: int, to: Floats) -> edits.Edit:
        moved = ends.copy()
        moved[i] = to
        if abs(moved[0, 0] - moved[1, 0]) < view.unit[0]:  # An upright line predicts nothing.
            moved[i, 0] = moved[1 - i, 0] + view.unit[0]
        return edits.set_view(own_line=tuple(moved.ravel().tolist()))

    keys.append(Key("Your line", colour, 2))
    yield Lines(_straight(view, intercept, slope), colour, 2.2)
    yield Markers(
        at := view.to_pixels(ends), Marker("circle", 12, frame.state.theme.paper, colour, 2.2)
    )
    yield from (Handle(at[i], "Move own line", partial(move, i)) for i in (0, 1))


def _probe(frame: Frame, line: Regression, view: Viewport) -> Iterator[Mark]:
    row = np.append(frame.state.raw_probe, line.predict(frame.state.probe))
    at = view.to_pixels(frame.results.plane.show(row))
    if frame.state.shows("probe") and 0 <= at[0] <= view.width:
        upright = np.array([[at[0], 0], [at[0], view.height]])
        yield Lines(upright, faded(frame.state.theme.ink, 0.35), 1, 3)
        yield from bells.bell(frame, line, float(at[0]), view)
    text = f"ŷ = {number(row[-1], frame.results.spreads[-1])}"
    yield from common.probe_marks(
        frame, at, text, view, lambda to: frame.results.plane.place(to, row)[:-1]
    )
