"""Held-out comparison of the models."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from gauss_desktop.document import edits
from gauss_desktop.document.study import MODEL_TITLES, TEST_FILE
from gauss_desktop.document.validation import (
    LEAVE_ONE_OUT,
    held_out_residuals,
    root_mean_square,
)
from gauss_desktop.models.evaluation import Estimate
from gauss_desktop.models.text import TEXT_MODELS
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import (
    Button,
    Buttons,
    Cell,
    Choice,
    Control,
    Note,
    Section,
    Sheet,
    grid,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.held_out import held_out, plan_of
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.results import confusion_sheet
from gauss_desktop.scenes.typeset import fixed, number


def _method(frame: Frame) -> Iterator[Control]:
    view = frame.study.view
    test = frame.study.test
    options = {
        k: f"{k}-fold cross-validation"
        for k in sorted({5, 10, max(view.folds, 5) if view.folds < 2 else view.folds})
    }
    options[LEAVE_ONE_OUT] = "Leave one out"
    if test:
        options[TEST_FILE] = f"Test file, {len(test):,} rows"
    yield Choice("Held out by", options, view.folds, lambda folds: edits.set_view(folds=folds))
    if view.folds > 0:
        fields = [
            label("Folds"),
            cells.whole_number(frame, "folds", 2, 1000),
            None,
            label("Seed"),
            cells.whole_number(frame, "seed", 0, 10**9),
        ]
        yield Sheet("Folds", grid([fields], (0.16, 0.3, 0.08, 0.16, 0.3), height=1.3))


def _with_error(estimate: Estimate, text: str, error: str, best: bool) -> list[Cell]:
    margin = Cell(f"±{error}", estimate.error, "left", "small", tip="Standard error")
    return [Cell(text, estimate.value, style="bold" if best else "plain"), margin]


def _classifiers(frame: Frame) -> Iterator[Control]:
    yield from _method(frame)
    models = TEXT_MODELS if frame.study.library else MODEL_TITLES
    results = {name: held_out(frame, name) for name in (*models, "baseline")}
    done = [
        found.evaluation for found in results.values() if found and not isinstance(found, Refusal)
    ]
    titles = [
        heading("error %", "centre"),
        heading("cost", "centre"),
        heading("log-loss", "centre"),
    ]
    rows: list[list[Cell]] = []
    for name, found in results.items():
        row = [Cell(models.get(name, "Priors alone"), align="left")]
        if found is None:
            row.append(cells.PENDING)
        elif isinstance(found, Refusal):
            row.append(Cell("no fit", style="muted", tip=str(found)))
        else:
            for figure in ("error", "cost", "log_loss"):
                value, error = estimate = getattr(found.evaluation, figure)
                best = value == min(getattr(other, figure).value for other in done)
                texts = (
                    fixed(100 * v, 1) if figure == "error" else number(v, max(value, 1))
                    for v in (value, error)
                )
                row += _with_error(estimate, next(texts), next(texts), best)
        rows.append(row)
    widths = (0.235, 0.11, 0.105, 0.14, 0.135, 0.14, 0.135)
    yield Sheet(
        "Held-out comparison",
        grid([[heading("held out", "left"), *titles]], (0.235, 0.215, 0.275, 0.275))
        + grid(rows, widths, y=1.15),
    )
    notes = [
        f"{models.get(name, 'All')}: {found}"
        for name, found in results.items()
        if isinstance(found, Refusal)
    ][:1]
    if any(
        found and not isinstance(found, Refusal) and found.penalised for found in results.values()
    ):
        notes.append("Logistic regression was lightly penalised where the classes are separable.")
    if frame.settings.priors is not None:
        notes.append("Reweighted to the priors that you set.")
    if frame.study.settings.costs is not None and not frame.with_costs:
        notes.append("Costs are equal here; your costs count on the Costs tab.")
    if notes:
        yield Note(" ".join(notes))
    own = results[frame.model]
    if not isinstance(own, Refusal):
        yield Note(f"{models[frame.model]}, on held-out rows:")
        counts = own.evaluation.counts if own else None
        yield confusion_sheet(
            frame, np.flatnonzero(frame.moments.counts), counts, "Held-out confusion matrix"
        )
    second = {"roc": "ROC curve"} if frame.study.library else {"quantiles": "χ² Q–Q plot"}
    yield cells.switches(frame, {"calibration": "Calibration plot", **second})
    missing = "This needs cross-validated results." * (
        not own or isinstance(own, Refusal) or frame.study.view.folds == TEST_FILE
    )
    yield Buttons(
        [
            Button("Test file…", "open-test"),
            Button("Show held-out errors", "show-errors", missing),
        ]
    )


def _regression(frame: Frame) -> Iterator[Control]:
    yield from _method(frame)
    plan = plan_of(frame)

    def work() -> list[Estimate]:
        return [root_mean_square(residuals) for residuals in held_out_residuals(frame.points, plan)]

    found = frame.slow_or_refused("held-out regression", work, plan, passes=math.inf)
    if isinstance(found, Refusal):
        yield Note(str(found))
    else:
        show = partial(number, scale=frame.spreads[-1])
        rows = [[heading("held out", "left"), heading("RMSE")]]
        for i, name in enumerate(("Regression", "The mean alone")):
            figures = (
                _with_error(found[i], show(found[i].value), show(found[i].error), False)
                if found
                else [cells.PENDING]
            )
            rows.append([label(name), *figures])
        yield Sheet("Held-out comparison", grid(rows, (0.5, 0.28, 0.22)))
    yield cells.switches(
        frame, {"residual-plot": "Residual plot", "observed": "Observed against fitted"}
    )
    yield Buttons([Button("Test file…", "open-test")])


CLASSIFIERS = Section("Evaluation", _classifiers, open=False)
REGRESSION = Section("Evaluation", _regression, open=False)
