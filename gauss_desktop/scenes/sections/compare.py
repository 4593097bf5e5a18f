"""Other models beside the tab's own, the known truth, and the parts of the variance."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.analysis import live
from gauss_desktop.document import edits
from gauss_desktop.document.view import PinnedBoundary
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.registry import FAMILIES, families_for
from gauss_desktop.models.solving import solve
from gauss_desktop.models.spec import NoFit
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.controls import (
    Button,
    Buttons,
    Cell,
    Control,
    Note,
    Section,
    Sheet,
    facts,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Marker
from gauss_desktop.scenes.plots.overlays import model_colour, rivals
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import number, percent


def model_label(frame: Frame, name: str) -> Cell:
    return label(FAMILIES[name].title, Marker("square", 8, model_colour(frame, name)))


def _row(frame: Frame, name: str) -> list[Cell]:
    fit = frame.results.fit_of(name)
    if fit is None:
        return [model_label(frame, name), *[cells.PENDING] * 3]
    if isinstance(fit, NoFit) or not frame.results.moments.n:
        reason = fit.reason if isinstance(fit, NoFit) else ""
        return [model_label(frame, name), Cell("no fit", style="muted", tip=reason)]
    judged = frame.results.training(name)
    count = fit.parameters.parameter_count
    if judged is None:
        return [model_label(frame, name), cells.PENDING, cells.PENDING, cells.tally(count)]
    error = judged.error.value
    loss = judged.log_loss.value
    return [
        model_label(frame, name),
        Cell(percent(error), error),
        cells.figure(loss, 0.05),
        cells.tally(count),
    ]


def _without_gaussians(frame: Frame, without_fit: str) -> str:
    """Why the tab has no Gaussian classifier, or "" if it has one."""
    if frame.results.classifier:
        return ""
    return "This needs a Gaussian model." if frame.results.scorer else without_fit


def _compare(frame: Frame) -> Iterator[Control]:
    others = [family for family in families_for("classes") if family.name != frame.state.model]
    yield cells.switches(frame, {f"vs {family.name}": family.title for family in others})
    yield cells.switches(
        frame, {"disagreement": "Shade disagreement", "learning": "Learning curves"}
    )
    if chosen := rivals(frame):
        titles = [
            heading(
                "training rows"
                if frame.results.deployment_priors is None
                else "training, at these priors",
                "left",
            ),
            *map(heading, ("error", "log-loss", "parameters")),
        ]
        rows = [titles, *(_row(frame, name) for name in (frame.state.model, *chosen))]
        yield Sheet("Comparison", rows, (0.37, 0.2, 0.2, 0.23))
        for fit in map(frame.results.fit_of, chosen):
            if isinstance(fit, FittedModel) and fit.no_maximum:
                yield Note(f"{fit.no_maximum.reason} This is a lightly penalised fit.", True)
    results = frame.results
    pinned = frame.state.view.pinned_boundary
    pin = edits.set_view(
        pinned_boundary=results.mixture
        and PinnedBoundary(results.mixture.without_counts(), results.costs)
    )
    buttons = [
        Button("Pin boundary", pin, _without_gaussians(frame, "There is no boundary to pin."))
    ]
    if pinned:
        buttons.append(Button("Unpin", edits.set_view(pinned_boundary=None)))
    yield Buttons(buttons)


def _sample(frame: Frame) -> Iterator[Control]:
    size = cells.whole_number(frame, "sample_size", 1, 10**8)
    seed = cells.whole_number(frame, "seed", 0, 10**9)
    yield cells.field_pair("Sample", {"Size": size, "Seed": seed})
    results = frame.results
    truth = frame.state.settings.truth
    missing = _without_gaussians(frame, "There is no model to draw from.")
    buttons = [Button("Draw from this model", "draw-sample", missing)]
    if truth:
        buttons += [Button("Again", "draw-again"), Button("Forget", edits.set_settings(truth=None))]
    yield Buttons(buttons)
    if truth is None or not isinstance(results.cache.get(solve, truth), GaussianClassifier):
        yield Note("The sample replaces the points, and the model is kept as the known truth.")
        return
    if results.model is None:
        return
    effort = Effort.CHEAP if truth.means.size * len(truth.priors) <= 40 else Effort.SLOW
    rates = results.cache.request(
        effort, live.true_error_rates, truth, results.model, frame.state.costs
    )
    exact = truth.means.shape[1] == 1

    def rate(i: int) -> Cell:
        if not isinstance(rates, tuple):
            return cells.PENDING
        return Cell(number(rates[i], 0.001) if exact else percent(rates[i]), rates[i])

    yield facts(
        "Against the truth",
        [("True error of this model", rate(0)), ("True error of the Bayes rule", rate(1))],
    )
    yield Note("Exact." if exact else "By numerical integration over the truth.")


def _variance(frame: Frame) -> Iterator[Control]:
    whitened = frame.state.view.coordinates == "whitened"
    flip = edits.set_view(coordinates="columns" if whitened else "whitened")
    flat = "This needs the plane." if frame.state.mode in ("line", "pairs") else ""
    drawn = cells.switches(frame, {"decomposition": "Ellipses", "mixture": "Mixture density"}, flat)
    yield Buttons([*drawn.buttons, Button("Whiten", flip, flat, whitened)])
    if frame.results.mixture is None:
        return
    columns = sorted(set(frame.state.view.axes))
    mixture = frame.results.mixture.marginal(np.array(columns))
    parts = {
        "within": mixture.within,
        "+ between": mixture.between,
        "= total": mixture.within + mixture.between,
    }
    names = [frame.state.schema.features[j] for j in columns]
    scales = frame.results.spreads[columns]
    matrices = [
        (
            heading(title, "left"),
            cells.covariance_cells(frame, matrix, scales, names),
        )
        for title, matrix in parts.items()
    ]
    yield cells.matrix_sheet("Covariance as a sum", names, matrices)


def _no_derived_terms(frame: Frame) -> bool:
    """Whether any row of features is a possible point, and the axes are features."""
    return not frame.state.schema.recipe.derived


def _has_variance(frame: Frame) -> bool:
    gaussian = frame.results.spec.accepts_mixture and frame.state.mode != "levels"
    return gaussian and _no_derived_terms(frame)


COMPARE = Section("compare", "Compare on the plot", "evaluate", _compare, open=False)
SAMPLE = Section(
    "sample-and-truth", "Sample and truth", "data", _sample, open=False, when=_no_derived_terms
)
VARIANCE = Section(
    "within-between-and-total",
    "Within, between and total",
    "working",
    _variance,
    open=False,
    when=_has_variance,
)
