"""Held-out comparison of the models."""

import math
from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from gauss_desktop.document import edits
from gauss_desktop.document.points import Points
from gauss_desktop.document.study import MODEL_TITLES, TEST_FILE
from gauss_desktop.document.validation import (
    LEAVE_ONE_OUT,
    held_out_residuals,
    root_mean_square,
)
from gauss_desktop.models.decisions import Scorer
from gauss_desktop.models.evaluation import Estimate, Evaluation, judge
from gauss_desktop.models.text import TEXT_MODELS
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import (
    BLANK,
    Button,
    Buttons,
    Cell,
    Choice,
    Control,
    Note,
    Section,
    Sheet,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.held_out import HeldOut, held_out, plan_of
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.results import confusion_sheet
from gauss_desktop.scenes.typeset import number, percent

_BY_HAND = (
    "The model that you set by hand is not in these figures: folds refit each model to the points. "
    "Open a test file to judge it on held-out rows."
)
_FIGURES = {"error": "error", "cost": "cost", "log_loss": "log-loss"}

# What is known of a model on held-out rows. None while that is pending.
Outcome = Evaluation | Refusal | None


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
        folds = cells.whole_number(frame, "folds", 2, 1000)
        seed = cells.whole_number(frame, "seed", 0, 10**9)
        yield cells.field_pair("Folds", {"Folds": folds, "Seed": seed})


def _refitted(frame: Frame, name: str) -> Outcome:
    found = held_out(frame, name)
    return found.evaluation if isinstance(found, HeldOut) else found


def _judge_rows(model: Scorer, rows: Points, costs: Floats, priors: Floats | None) -> Evaluation:
    return judge(model.scores(rows.values), rows.labels, costs, priors)


def own_evaluation(frame: Frame) -> Outcome:
    """Judge the model that is on show on held-out rows. One set by hand needs a test file."""
    if frame.settings.hand is None:
        return _refitted(frame, frame.model)
    fit = frame.fit
    test = plan_of(frame).test
    if test is None:
        return Refusal("A model set by hand has no held-out rows but those of a test file.")
    if fit.model is None:
        return Refusal("The model set by hand cannot classify.")
    weights = frame.settings.prior_weights(fit.classes)  # As for the models listed beside it.
    work = partial(_judge_rows, fit.model, test, fit.costs, weights)
    key = frame.settings, frame.model, test
    return frame.slow("held-out by hand", work, *key, passes=math.inf)


def _with_error(estimate: Estimate, show: Callable[[float], str], best: bool = False) -> list[Cell]:
    return [
        Cell(show(estimate.value), estimate.value, style="bold" if best else "plain"),
        Cell(f"± {show(estimate.error)}", estimate.error, "left", "small", tip="Standard error"),
    ]


def _comparison(outcomes: Mapping[str, Outcome], with_cost: bool) -> Sheet:
    """List each model's figures, with the best of each kind in bold."""
    figures = [figure for figure in _FIGURES if with_cost or figure != "cost"]
    done = [found for found in outcomes.values() if isinstance(found, Evaluation)]
    # Beside three figures there is no room for their standard errors, which go under them.
    stacked = len(figures) > 2
    titles = [heading("held-out rows", "left")]
    for figure in figures:
        titles.append(heading(_FIGURES[figure]))
        if not stacked:
            titles.append(heading("± s.e.", "left"))
    rows = [titles]
    for title, found in outcomes.items():
        row = [Cell(title, align="left")]
        under = [BLANK]
        if found is None:
            row.append(cells.PENDING)
        elif isinstance(found, Refusal):
            row.append(Cell("no fit", style="muted", tip=str(found)))
        else:
            for figure in figures:
                estimate = getattr(found, figure)
                best = estimate.value == min(getattr(other, figure).value for other in done)
                value, error = _with_error(estimate, percent if figure == "error" else number, best)
                row.append(value)
                if stacked:
                    under.append(error._replace(align="right"))
                else:
                    row.append(error)
        rows += [row, under] if stacked else [row]
    widths = (0.31, 0.23, 0.23, 0.23) if stacked else (0.26, 0.18, 0.19, 0.17, 0.2)
    return Sheet("Held-out comparison", rows, widths)


def _caveats(frame: Frame, outcomes: Mapping[str, Outcome]) -> Iterator[str]:
    for title, found in outcomes.items():
        if isinstance(found, Refusal):
            yield f"{title}: {found}"
            break
    logistic = None if frame.study.library else held_out(frame, "logistic")
    if isinstance(logistic, HeldOut) and logistic.penalised:
        yield "Logistic regression was lightly penalised where the classes are separable."
    if frame.settings.priors is not None:
        yield "Reweighted to the priors that you set."
    if frame.study.settings.costs is not None and not frame.with_costs:
        yield "Your costs count on the Costs tab alone."


def _classifiers(frame: Frame) -> Iterator[Control]:
    yield from _method(frame)
    models = TEXT_MODELS if frame.study.library else MODEL_TITLES
    outcomes = {title: _refitted(frame, name) for name, title in models.items()}
    outcomes["Priors alone"] = _refitted(frame, "baseline")
    own = own_evaluation(frame)
    own_title = models[frame.model]
    classes = np.flatnonzero(frame.moments.counts)
    from_file = frame.study.view.folds == TEST_FILE
    if frame.settings.hand and from_file:
        own_title = "Set by hand"
        outcomes = {own_title: own, **outcomes}
        classes = frame.present
    elif frame.settings.hand:
        yield Note(_BY_HAND, warning=True)
    yield _comparison(outcomes, frame.settings.costs is not None)
    if caveats := " ".join(_caveats(frame, outcomes)):
        yield Note(caveats)
    if not isinstance(own, Refusal):
        counts = own.counts if own else None
        title = f"{own_title}, held out"
        yield confusion_sheet(frame, "Held-out confusion matrix", title, classes, counts)
    second = {"roc": "ROC curve"} if frame.study.library else {"quantiles": "χ² Q–Q plot"}
    yield cells.switches(frame, {"calibration": "Calibration plot", **second})
    listable = isinstance(own, Evaluation) and not from_file
    missing = "" if listable else "This needs cross-validated results."
    yield Buttons(
        [Button("Test file…", "open-test"), Button("Show held-out errors", "show-errors", missing)]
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
        rows = [[heading("held-out rows", "left"), heading("RMSE"), heading("± s.e.", "left")]]
        for i, name in enumerate(("Regression", "The mean alone")):
            figures = _with_error(found[i], show) if found else [cells.PENDING]
            rows.append([label(name), *figures])
        yield Sheet("Held-out comparison", rows, (0.5, 0.28, 0.22))
    yield cells.switches(
        frame, {"residual-plot": "Residual plot", "observed": "Observed against fitted"}
    )
    yield Buttons([Button("Test file…", "open-test")])


CLASSIFIERS = Section("Evaluation", "Held-out rows", "evaluate", _classifiers)
REGRESSION = Section("Evaluation", "Held-out rows", "evaluate", _regression)
