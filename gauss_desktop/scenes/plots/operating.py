"""The ROC curve with its operating point, and expected cost against threshold."""

from collections.abc import Callable, Iterator

import numpy as np

from gauss_desktop.analysis.bayes import model_roc, on_one_axis
from gauss_desktop.analysis.metrics import Evaluation
from gauss_desktop.analysis.risk import POINTS
from gauss_desktop.analysis.roc import Roc
from gauss_desktop.document import classes
from gauss_desktop.document.edits import Edit
from gauss_desktop.models.decisions import threshold
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.scenes import judging
from gauss_desktop.scenes.deciding import integration_work, own_distribution
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Area, Handle, Label, Lines, Mark, Marker, Markers, Plot, Text
from gauss_desktop.scenes.plots.charts import UNIT, chart, curve, waiting
from gauss_desktop.scenes.results import effort_for
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.scenes.typeset import clipped, fixed, number
from gauss_desktop.scenes.viewport import Limits, Viewport

ROC_AXES = "1 − specificity", "sensitivity"


def _thinned(found: Roc) -> Ints:
    """Corners of the curve that are far enough apart to be seen."""
    travelled = np.linspace(0, 2, 500)
    places = np.searchsorted(found.travel, travelled).clip(0, len(found.cuts) - 1)
    return np.unique(np.concatenate([places, np.maximum(places - 1, 0)]))


def roc_marks(
    rows: str,
    theme: Theme,
    found: Roc,
    point: Floats | None,
    view: Viewport,
    choose: Callable[[float], Edit] | None = None,
) -> Iterator[Mark]:
    """The marks of a ROC curve. Dragging its operating point gives `choose` the new threshold."""
    corners = _thinned(found)
    path = curve(view, found.false_rate[corners], found.true_rate[corners])
    yield Area(np.vstack([path, view.to_pixels([(1, 0)])]), theme.tint(theme.accent, 0.1))
    yield Lines(curve(view, [0, 1], [0, 1]), theme.muted, 1, 3)
    yield Lines(path, theme.accent, 1.8)
    yield Text(
        view.to_pixels((0.98, 0.03)), f"{rows} area {fixed(found.area, 4)}", theme.ink, (1, 1)
    )
    if point is None:
        return
    at = view.to_pixels(point)
    yield Markers(at[None], Marker("circle", 12 if choose else 8, theme.ink, theme.paper, 1.5))

    def move(to: Floats) -> Edit:
        assert choose is not None
        nearest = corners[np.hypot(*(path - view.to_pixels(to)).T).argmin()]
        return choose(found.threshold(int(nearest)))

    if choose:
        yield Handle(at, "Move operating point", move, 12)


def operating_point(counts: Ints, i: int) -> Floats:
    """The false and true positive rates of class i, from counts [true, predicted]."""
    called = counts[:, i]
    sizes = counts.sum(1)
    return np.asarray(
        np.array([called.sum() - called[i], called[i]])
        / np.maximum([sizes.sum() - sizes[i], sizes[i]], 1)
    )


def roc_chart(frame: Frame) -> Plot:
    """The ROC curve of the chosen rows or, without any points, of the model's own Gaussians."""
    results = frame.results
    i = judging.positive(frame)
    if not results.moments.n and (model := own_distribution(frame)):
        rows = "model’s" if on_one_axis(model) else "approximate"
        effort = effort_for(integration_work(model, POINTS))
        found = results.cache.request(effort, model_roc, model, i)
    else:
        rows = judging.rows_name(frame)
        found = judging.shown_roc(frame)
    if not isinstance(found, Roc):
        return waiting(frame, *ROC_AXES, found)
    point = None
    if cut := _threshold(frame):
        point = found.rates_at(cut)
    elif isinstance(decided := judging.shown_evaluation(frame), Evaluation):
        point = operating_point(decided.counts, i)

    def choose(cut: float) -> Edit:
        return classes.set_threshold(frame.state.study, results.classes, cut)

    name = clipped(frame.state.schema.classes[results.classes[i]].name, 12)
    return chart(
        lambda view: roc_marks(
            rows,
            frame.state.theme,
            found,
            point,
            view,
            choose if len(results.classes) == 2 else None,
        ),
        UNIT,
        ROC_AXES[0],
        f"{ROC_AXES[1]}, {name}",
    )


def _threshold(frame: Frame) -> float | None:
    return threshold(frame.results.costs) if classes.has_threshold(frame.results.costs) else None


def cost_chart(frame: Frame) -> Plot:
    axes = ("threshold", f"{judging.rows_name(frame)} cost")
    theme = frame.state.theme
    results = frame.results
    if (cut := _threshold(frame)) is None:
        return waiting(frame, *axes, "A threshold needs two classes.")
    if not isinstance(found := judging.shown_roc(frame), Roc):
        return waiting(frame, *axes, found)
    priors = results.deployment_priors
    if priors is None:
        priors = np.array([1 - found.prevalence, found.prevalence])
    (right_0, alarm), (miss, right_1) = results.costs * priors[:, None]

    def cost(false_rate: Floats, true_rate: Floats) -> Floats:
        return np.asarray(
            right_0 + (alarm - right_0) * false_rate + miss + (right_1 - miss) * true_rate
        )

    corners = found.hull
    best = corners[cost(found.false_rate[corners], found.true_rate[corners]).argmin()]
    least = float(cost(found.false_rate[best], found.true_rate[best]))
    where = float(1 / (1 + np.exp(-np.clip(found.cuts[best], -30, 30))))
    t = np.sort(np.append(np.linspace(1e-9, 1 - 1e-9, 300), [cut, where * (1 - 1e-12)]))
    costs = cost(*found.at(np.log(t / (1 - t))))
    baselines = right_0 + miss, alarm + right_1

    def draw(view: Viewport) -> Iterator[Mark]:
        for side, (k, level) in enumerate(zip(results.classes, baselines, strict=True)):
            yield Lines(curve(view, [0, 1], [level, level]), frame.state.colour(k), 1.3, 4)
            text = f"always {clipped(frame.state.schema.classes[k].name, 10)}"
            at = view.to_pixels((0.8 - 0.6 * side, level))
            yield Label(Text(at, text, theme.muted, size=11), frame.state.colour(k))
        yield Lines(curve(view, [cut, cut], view.limits[2:]), theme.ink, 1.5)
        yield Lines(curve(view, t, costs), theme.accent, 1.8)
        at = view.to_pixels((where, least))
        yield Markers(at[None], Marker("diamond", 9, theme.accent, theme.paper))
        text = f"least {number(least, max(baselines))} at {fixed(where, 2)}"
        yield Label(Text(at, text, theme.ink, size=11, fill=theme.paper), theme.muted, clearance=5)

    return chart(draw, Limits(-0.02, 1.02, 0, 1.3 * float(max(baselines))), *axes)
