"""The controls that a step of a lesson can show, by name."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from gauss_desktop.document import classes, edits, manual
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.lesson import NamedControl
from gauss_desktop.document.sampling import known_model
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.scenes.controls import (
    Button,
    Buttons,
    Cell,
    Choice,
    Control,
    Sheet,
    Slider,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.pages import pin_name
from gauss_desktop.scenes.tabs import Tab
from gauss_desktop.teaching.live_numbers import BRACES, LiveNumbers
from gauss_desktop.teaching.sections import with_teaching

_COSTS = (0.1, 0.2, 0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9, 10, 15, 20, 30, 50, 100)
_PRIORS = (0.001, 0.002, 0.005, 0.01, 0.02, *(i / 20 for i in range(1, 20)), 0.98, 0.99)
_CORRELATIONS = tuple(i / 20 for i in range(-19, 20))
_SIZES = (10, 15, 20, 30, 50, 75, 100, 150, 200, 300, 500, 750, 1000, 2000)


def step_controls(
    named: Iterable[NamedControl], tab: Tab, frame: Frame, numbers: LiveNumbers
) -> list[Control]:
    """The named controls that this frame has. Readouts that follow each other share a table."""
    found: list[Control] = []
    rows: list[list[Cell]] = []
    for each in named:
        if BRACES.search(each.name):
            if not rows:
                found.append(Sheet("Readouts", rows, (0.6, 0.4), row_height=24))
            title = each.label or each.name.strip("{}").partition(":")[0]
            rows.append([label(title), Cell(numbers.fill(each.name), style="bold")])
            continue
        rows = []
        for control in _named(each, tab, frame):
            if each.label and isinstance(control, Slider | Choice):
                control = control._replace(label=each.label)
            found.append(control)
    return found


def control_names(tab: Tab, frame: Frame) -> list[str]:
    """Every name that gives a control in this frame, other than readouts."""
    names = [*_sliders(frame), *(f"layer:{name}" for name in tab.layers)]
    for section in with_teaching(tab.sections):
        if section.when(frame):
            parts = (pin_name(section, control) for control in section.controls(frame))
            names += [section.id, *filter(None, parts)]
    return names


def _named(named: NamedControl, tab: Tab, frame: Frame) -> Iterator[Control]:
    name = named.name
    if slider := _sliders(frame).get(name):
        yield slider
    layer = name.removeprefix("layer:")
    if layer != name and layer in tab.layers:
        title = named.label or tab.layers[layer].title
        yield Buttons([Button(title, edits.toggle_layer(layer), checked=frame.state.shows(layer))])
    for section in with_teaching(tab.sections):
        if section.id == name.partition("/")[0] and section.when(frame):
            for control in section.controls(frame):
                if name in (section.id, pin_name(section, control)):
                    yield control


def _sliders(frame: Frame) -> dict[str, Slider]:
    """Sliders for what the inspector has only as cells of a table."""
    state, results = frame
    if state.schema.regression:
        return {}
    found = {}
    names = state.schema.class_names
    if len(names) == 2 and state.with_costs:
        costs = state.settings.cost_matrix(2)
        for name, cell in {"false alarm": (0, 1), "miss": (1, 0)}.items():
            change = partial(_set_cost, frame, cell)
            title = f"Cost of a {name}"
            found[f"{name} cost"] = Slider(title, costs[cell], _COSTS, change, 1e-6, 1e6)
    mixture = state.settings.manual
    shown = mixture or results.mixture
    if shown and len(priors := shown.priors) == len(names) > 1:
        for k, name in enumerate(names):
            change = partial(_set_prior, frame, priors.tolist(), k)
            slider = Slider(f"Prior of {name}", priors[k], _PRIORS, change, 1e-6, 1 - 1e-6)
            found[f"prior of {name}"] = slider
    if mixture and mixture.means.shape[1] == 2 and results.structure != "diagonal":
        for k, name in enumerate(names):
            covariance = mixture.covariance(k)
            value = covariance[0, 1] / np.sqrt(covariance.diagonal().prod())
            change = partial(_set_correlation, frame, mixture, k)
            slider = Slider("Correlation", value, _CORRELATIONS, change, -0.999, 0.999)
            found[f"correlation of {name}"] = slider
    if (truth := state.settings.truth) and known_model(state.study) is truth:
        change = partial(_draw_sample, truth)
        found["sample size"] = Slider("Sample size", results.moments.n, _SIZES, change, 1, 2000)
    return found


def _set_cost(frame: Frame, cell: tuple[int, int], cost: float) -> Edit:
    costs = frame.state.settings.cost_matrix(2)
    costs[cell] = cost
    return classes.set_costs(costs)


def _set_prior(frame: Frame, priors: list[float], k: int, prior: float) -> Edit:
    if mixture := frame.state.settings.manual:
        return manual.set_prior(mixture, k, prior)
    scale = (1 - prior) / (sum(priors) - priors[k])
    return classes.set_priors([prior if i == k else p * scale for i, p in enumerate(priors)])


def _set_correlation(frame: Frame, mixture: Mixture, k: int, correlation: float) -> Edit:
    sd = np.sqrt(mixture.covariance(k).diagonal())
    covariance = np.outer(sd, sd) * [[1, correlation], [correlation, 1]]
    return manual.set_covariance(mixture, frame.results.structure or "full", k, covariance)


def _draw_sample(truth: Mixture, size: float) -> Edit:
    return edits.chain(
        edits.set_view(sample_size=round(size)),
        edits.derive(lambda study: manual.draw_sample(study, truth, study.view.seed)),
    )
