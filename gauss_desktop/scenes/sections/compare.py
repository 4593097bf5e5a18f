"""Other models beside the tab's own, the known truth, and the parts of the variance."""

from collections.abc import Iterator

from gauss_desktop.document import edits
from gauss_desktop.document.study import MODEL_TITLES, MODELS, PinnedBoundary
from gauss_desktop.models.classifier import Classifier, solve
from gauss_desktop.models.logistic import Logistic
from gauss_desktop.models.mixture import parameter_count
from gauss_desktop.models.risk import error_rates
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
    return label(MODEL_TITLES[name], Marker("square", 8, model_colour(frame, name)))


def _row(frame: Frame, name: str) -> list[Cell]:
    model, classes = frame.scorer(name)
    if model is None or not frame.moments.n:
        if name == "logistic" and frame.logistic is None:
            return [model_label(frame, name), *[cells.PENDING] * 3]
        problem = None if name == "logistic" else frame.fit_of(name).problem
        reason = str(frame.logistic) if name == "logistic" else problem.text if problem else ""
        return [model_label(frame, name), Cell("no fit", style="muted", tip=reason)]

    judged = frame.training(name)
    if isinstance(model, Classifier):
        count = parameter_count(MODELS[name], len(classes), int(model.used.sum()))
    else:
        assert isinstance(model, Logistic)
        count = model.parameter_count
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


def _compare(frame: Frame) -> Iterator[Control]:
    others = [name for name in MODEL_TITLES if name != frame.model]
    yield cells.switches(frame, {f"vs {name}": MODEL_TITLES[name] for name in others})
    yield cells.switches(
        frame, {"disagreement": "Shade disagreement", "learning": "Learning curves"}
    )
    if chosen := rivals(frame):
        titles = [
            heading(
                "training rows" if frame.deployment is None else "training, at these priors",
                "left",
            ),
            *map(heading, ("error", "log-loss", "parameters")),
        ]
        rows = [titles, *(_row(frame, name) for name in (frame.model, *chosen))]
        yield Sheet("Comparison", rows, (0.37, 0.2, 0.2, 0.23))
        if (
            "logistic" in chosen
            and isinstance(frame.logistic, Logistic)
            and frame.logistic.separable
        ):
            yield Note(
                "The classes are separable, so logistic regression has no finite maximum. "
                "This is a lightly penalised fit.",
                True,
            )
    fit = frame.fit
    pinned = frame.study.view.ghost
    pin = edits.set_view(ghost=fit.mixture and PinnedBoundary(fit.mixture, fit.costs))
    yield Buttons(
        [
            Button("Pin boundary", pin, "" if fit.model else "There is no boundary to pin."),
            Button("Unpin", edits.set_view(ghost=None), "" if pinned else "Nothing is pinned."),
        ]
    )


def _sample(frame: Frame) -> Iterator[Control]:
    size = cells.whole_number(frame, "sample_size", 1, 10**8)
    seed = cells.whole_number(frame, "seed", 0, 10**9)
    yield cells.field_pair("Sample", {"Size": size, "Seed": seed})
    fit = frame.fit
    truth = frame.settings.truth
    yield Buttons(
        [
            Button(
                "Draw from this model",
                "draw-sample",
                "" if fit.model else "There is no model to draw from.",
            ),
            Button("Again", "draw-again", "" if truth else "Draw from a model first."),
            Button("Forget", edits.set_settings(truth=None), "" if truth else "No truth is known."),
        ]
    )
    if truth is None or not isinstance(known := solve(truth), Classifier):
        yield Note("The sample replaces the points, and the model is kept as the known truth.")
        return
    if (model := fit.model) is None:
        return
    costs = frame.settings.cost_matrix(len(truth.priors))
    key = (frame.held or frame.study.points, frame.recipe, frame.settings)
    cheap = truth.means.size * len(truth.priors) <= 40
    rates = frame.jobs.result(
        "risk", key, lambda: error_rates(known, model, fit.classes, costs), cheap
    )
    exact = truth.means.shape[1] == 1

    def rate(i: int) -> Cell:
        return (
            Cell(number(rates[i], 0.001) if exact else percent(rates[i]), rates[i])
            if rates
            else cells.PENDING
        )

    yield facts(
        "Against the truth",
        [("True error of this model", rate(0)), ("True error of the Bayes rule", rate(1))],
    )
    yield Note("Exact." if exact else "By numerical integration over the truth.")


def _variance(frame: Frame) -> Iterator[Control]:
    whitened = frame.study.view.coordinates == "whitened"
    flip = edits.set_view(coordinates="columns" if whitened else "whitened")
    flat = "This needs the plane." if frame.mode == "line" else ""
    drawn = cells.switches(frame, {"decomposition": "Ellipses", "mixture": "Mixture density"}, flat)
    yield Buttons([*drawn.buttons, Button("Whiten", flip, flat, whitened)])
    if frame.fit.mixture is None:
        return
    columns = sorted(set(frame.study.view.axes))
    mixture = frame.fit.mixture
    parts = {
        "within": mixture.within,
        "+ between": mixture.between,
        "= total": mixture.within + mixture.between,
    }
    names = [frame.schema.features[j] for j in columns]
    scales = frame.spreads[columns]
    matrices = [
        (
            heading(title, "left"),
            cells.covariance_cells(frame, matrix[columns][:, columns], scales, names),
        )
        for title, matrix in parts.items()
    ]
    yield cells.matrix_sheet("Covariance as a sum", names, matrices)


COMPARE = Section("Compare", "Compare on the plot", "evaluate", _compare, open=False)
SAMPLE = Section("Sample and truth", "Sample and truth", "data", _sample, open=False)
VARIANCE = Section(
    "Within, between and total", "Within, between and total", "working", _variance, open=False
)
