"""A problem's plots: only what it states while it is being solved, and then the model."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from gauss_desktop.models.mixture import Mixture
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Key, Label, Legend, Lines, Mark, Marker, Markers, Plot, Text
from gauss_desktop.scenes.plots.charts import curve
from gauss_desktop.scenes.plots.handles import KNOB_TIP
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.scenes.viewport import Limits, Viewport
from gauss_desktop.teaching.practice.problem import Problem

_NEW = "new case"


def _frame(problem: Problem, theme: Theme) -> Frame:
    return Frame.of(replace(problem.frame.state, theme=theme))


def solved_plots(problem: Problem, theme: Theme) -> list[Plot]:
    plots = TABS[problem.tab].plots(_frame(problem, theme))
    return [replace(plot, draw=partial(_without_knobs, plot)) for plot in plots]


def _without_knobs(plot: Plot, view: Viewport) -> Iterator[Mark]:
    """The marks without the knobs of given Gaussians, which would pass for points here."""
    for mark in plot.draw(view):
        if not (isinstance(mark, Markers) and mark.marker.tip == KNOB_TIP):
            yield mark


def stated_plots(problem: Problem, theme: Theme) -> list[Plot]:
    """Drawn from the statement's numbers, and never from a fit. Some problems have none."""
    frame = _frame(problem, theme)
    state = frame.state
    if state.study.kind == "text" or state.mode == "levels" or not state.shows("points"):
        return []
    mixture = state.settings.manual
    if mixture and state.mode == "line":
        reach = 3.5 * mixture.variances[0, 0] ** 0.5
        peak = (2 * np.pi * mixture.variances[0, 0]) ** -0.5
        limits = Limits(mixture.means.min() - reach, mixture.means.max() + reach, 0, 1.25 * peak)
        draw = partial(_densities, frame, mixture)
        return [Plot(draw, lambda: limits, ("x", "density within the class"))]
    places = mixture.means if mixture else state.study.points.values
    new = state.probe if not state.schema.regression else [*state.probe, places[0, 1]]
    around = np.vstack([places, new])
    margin = 3 if mixture else 1
    left, bottom = around.min(0) - margin
    right, top = around.max(0) + margin
    x, y = state.schema.columns
    square = not state.schema.regression
    home = partial(Limits, left, right, bottom, top)
    return [Plot(partial(_plane, frame), home, (x, y), square=square)]


def _plane(frame: Frame, view: Viewport) -> Iterator[Mark]:
    state = frame.state
    points = state.study.points
    if state.schema.regression:
        yield from _new_x(frame, view)
        yield Markers(view.to_pixels(points.values), state.marker(0, 11))
        return
    keys = []
    for k, name in enumerate(state.schema.class_names):
        places = points.values[points.labels == k]
        if mixture := state.settings.manual:
            places = mixture.means[k, None]
            turn = np.linspace(0, 2 * np.pi, 121)
            circle = np.column_stack([np.cos(turn), np.sin(turn)])
            ellipse = places + circle @ np.linalg.cholesky(mixture.covariance(k)).T
            yield Lines(view.to_pixels(ellipse), state.colour(k), 1.5)
        yield Markers(view.to_pixels(places), state.marker(k, 11))
        keys.append(Key(f"Mean of {name}" if mixture else name, marker=state.marker(k)))
    ring = Marker("circle", 13, state.theme.paper, state.theme.ink, 1.8)
    yield Markers(view.to_pixels(state.probe[None]), ring)
    yield Legend([*keys, Key(_NEW, marker=ring._replace(size=10))])


def _densities(frame: Frame, mixture: Mixture, view: Viewport) -> Iterator[Mark]:
    """The classes' densities, without the priors, so that they do not cross at the cut."""
    state = frame.state
    x = np.linspace(view.limits.x0, view.limits.x1, 300)
    variance = mixture.variances[0, 0]
    if state.shows("probe"):
        yield from _new_x(frame, view)
    for k, mean in enumerate(mixture.means[:, 0]):
        density = np.exp(-((x - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
        yield Lines(curve(view, x, density), state.colour(k), 2)
    names = enumerate(state.schema.class_names)
    yield Legend([Key(name, state.colour(k), 2) for k, name in names])


def _new_x(frame: Frame, view: Viewport) -> Iterator[Mark]:
    theme = frame.state.theme
    x = view.to_pixels(np.array([frame.state.probe[0], 0]))[0]
    yield Lines(np.array([[x, 0], [x, view.height]]), theme.muted, 1, 4)
    yield Label(Text((x, 14), _NEW, theme.muted), theme.muted, 2)
