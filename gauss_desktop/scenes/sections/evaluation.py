"""Held-out comparison of the models."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

import numpy as np

from gauss_desktop.analysis import live
from gauss_desktop.analysis.metrics import Evaluation, MeanAndError
from gauss_desktop.analysis.subjects import Subjects
from gauss_desktop.analysis.validation import LEAVE_ONE_OUT, HeldOut
from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.view import TEST_FILE
from gauss_desktop.models.registry import families_for
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.cache import Effort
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
from gauss_desktop.scenes.judging import Outcome, evaluation_of, own_evaluation
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.results import confusion_sheet
from gauss_desktop.scenes.typeset import number, percent
from gauss_desktop.words import count, quoted

_BY_HAND = (
    "The model that you set by hand is not in these figures: folds refit each model to the points. "
    "Open a test file to judge it on held-out rows."
)
_FIGURES = {"error": "error", "cost": "cost", "log_loss": "log-loss"}
_MAX_LISTED = 200  # Columns in a menu. A subject's id is among a wide table's first.


def _methods(frame: Frame) -> dict[int, str]:
    view = frame.state.view
    test = frame.state.study.test
    options = {
        k: f"{k}-fold cross-validation"
        for k in sorted({5, 10, max(view.folds, 5) if view.folds < 2 else view.folds})
    }
    options[LEAVE_ONE_OUT] = (
        "Leave one group out" if frame.state.schema.subjects else "Leave one out"
    )
    if test:
        options[TEST_FILE] = f"Test file, {len(test):,} rows"
    return options


def _method_summary(frame: Frame) -> str:
    folds = frame.state.view.folds
    method = _methods(frame).get(folds, "")
    subjects = frame.state.schema.subjects
    return f"{method}, by {subjects}" if subjects and folds != TEST_FILE else method


def _method(frame: Frame) -> Iterator[Control]:
    view = frame.state.view
    yield Choice("Held out by", _methods(frame), view.folds, lambda k: edits.set_view(folds=k))
    if view.folds > 0:
        folds = cells.whole_number(frame, "folds", 2, 1000)
        seed = cells.whole_number(frame, "seed", 0, 10**9)
        yield cells.field_pair("Folds", {"Folds": folds, "Seed": seed})
    if view.folds != TEST_FILE:
        yield from _subjects(frame)
    yield Buttons([Button("Test file…", "open-test")])


def _subjects(frame: Frame) -> Iterator[Control]:
    """The columns by which an opened table's folds can be grouped."""
    study = frame.state.study
    schema = study.schema
    taken = {schema.target, schema.groups, schema.recipe.text_column}
    names = [name for name in study.dataset.columns if name not in taken][:_MAX_LISTED]
    if not (schema.subjects or study.measured):
        return

    def choose(name: str) -> Edit:
        edit = edits.set_schema(subjects=name)
        if name and Subjects(study.dataset, name).count(study.points) < study.view.folds:
            return edits.chain(edit, edits.set_view(folds=LEAVE_ONE_OUT))
        return edit

    options = {name: name or "Nothing" for name in ("", *names, schema.subjects)}
    if len(options) > 1:
        yield Choice("Grouped by", options, schema.subjects, choose)
    if schema.subjects:
        note = "Rows that share a value stay in one fold. Intervals treat rows as independent."
        if schema.subjects in schema.features:
            note += f" {quoted(schema.subjects)} is a feature too."
        yield Note(note)


def _refitted(frame: Frame, name: str | None) -> Outcome:
    return evaluation_of(frame.results.held_out(name))


def _with_error(
    estimate: MeanAndError, show: Callable[[float], str], best: bool = False
) -> list[Cell]:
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


def _unscored(rows: int) -> str:
    return f"Not scored: {count(rows, 'held-out row')} with a level that the training rows lacked."


def _caveats(frame: Frame, outcomes: Mapping[str, Outcome]) -> Iterator[str]:
    for title, found in outcomes.items():
        if isinstance(found, Refusal):
            yield f"{title}: {found}"
            break
    for family in families_for(frame.state.study.kind):
        held_out = frame.results.held_out(family.name)
        if isinstance(held_out, HeldOut) and held_out.no_maximum:
            yield f"{family.long_title} was lightly penalised where the classes are separable."
    own = frame.results.held_out(frame.state.model)
    if isinstance(own, HeldOut):
        if own.unscored:
            yield _unscored(own.unscored)
        if extra := len(own.scored) + own.unscored - len(own.decisions):
            rows = count(extra, "partly measured row")
            yield f"The Gaussian models are judged on {rows} too, and the others are not."
    if frame.state.settings.priors is not None:
        yield "Reweighted to the priors that you set."
    if frame.state.study.settings.costs is not None and not frame.state.with_costs:
        yield "Your costs count on the Costs tab alone."


def _classifiers(frame: Frame) -> Iterator[Control]:
    models = {family.name: family.title for family in families_for(frame.state.study.kind)}
    outcomes = {title: _refitted(frame, name) for name, title in models.items()}
    outcomes["Priors alone"] = _refitted(frame, None)
    own = own_evaluation(frame)
    own_title = models[frame.state.model]
    classes = np.flatnonzero(frame.results.moments.counts)
    from_file = frame.state.view.folds == TEST_FILE
    if frame.state.settings.manual and from_file:
        own_title = "Set by hand"
        outcomes = {own_title: own, **outcomes}
        classes = frame.results.classes
    elif frame.state.settings.manual:
        yield Note(_BY_HAND, warning=True)
    yield _comparison(outcomes, frame.state.costs is not None)
    if caveats := " ".join(_caveats(frame, outcomes)):
        yield Note(caveats)
    if not isinstance(own, Refusal):
        counts = own.counts if own else None
        title = f"{own_title}, held out"
        yield confusion_sheet(frame, "Held-out confusion matrix", title, classes, counts)
    listable = isinstance(own, Evaluation) and not from_file
    missing = "" if listable else "This needs cross-validated results."
    yield Buttons([Button("Show held-out errors", "show-errors", missing)])


def _regression(frame: Frame) -> Iterator[Control]:
    results = frame.results
    arguments = results.spec, results.setup, results.points, results.plan
    found = results.cache.request(Effort.LONG, live.held_out_rmse, *arguments)
    if isinstance(found, Refusal):
        yield Note(str(found))
    else:
        show = partial(number, scale=frame.results.spreads[-1])
        rows = [[heading("held-out rows", "left"), heading("RMSE"), heading("± s.e.", "left")]]
        for i, name in enumerate(("Regression", "The mean alone")):
            figures = _with_error(found[:2][i], show) if found else [cells.PENDING]
            rows.append([label(name), *figures])
        yield Sheet("Held-out comparison", rows, (0.5, 0.28, 0.22))
        if found and found[2]:
            yield Note(_unscored(found[2]))


METHOD = Section(
    "validation", "Validation", "evaluate", _method, open=False, summary=_method_summary
)
CLASSIFIERS = Section("evaluation", "Held-out rows", "evaluate", _classifiers)
REGRESSION = Section("evaluation", "Held-out rows", "evaluate", _regression)
