"""A classifier as a screening test: its rates, and the threshold that gives a required one."""

from collections.abc import Callable, Iterator
from functools import partial

from gauss_desktop.analysis import screening
from gauss_desktop.analysis.metrics import Evaluation
from gauss_desktop.analysis.roc import Roc
from gauss_desktop.analysis.screening import Interval
from gauss_desktop.document import classes, edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import Study
from gauss_desktop.models.decisions import threshold
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes import judging
from gauss_desktop.scenes.controls import (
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
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.model import set_prior
from gauss_desktop.scenes.typeset import number, percent, short

_NO_CASES = cells.figure(None, missing="There are no such cases.")
_TIPS = {
    "AUC": "The area under the ROC curve, with DeLong’s interval",
    "Sensitivity": "The share of positive cases that are found, with Wilson’s interval",
    "Specificity": "The share of the other cases that are cleared, with Wilson’s interval",
    "Prevalence": "The share of positive cases where the rule will be used. It is their prior",
    "PPV": "Positive predictive value, or precision: the share of positive calls that are right",
    "NPV": "Negative predictive value: the share of negative calls that are right",
}


def _share(typed: float) -> float:
    """A share that was typed as 0.9, 90% or 90."""
    if not 0 < typed <= 100:
        raise Refusal("That must be a share above 0, such as 0.9 or 90%.")
    return typed / 100 if typed > 1 else typed


def _require(frame: Frame, find: Callable[[float], float | None], typed: float) -> Edit:
    if (cut := find(_share(typed))) is None:
        raise Refusal("No threshold gives that: some of these posteriors are all but 0 or 1.")
    return classes.set_threshold(frame.state.study, frame.results.classes, cut)


def _set_prevalence(frame: Frame, typed: float) -> Edit:
    counts = frame.results.moments.counts
    weights = frame.state.settings.priors or [max(int(n), 1) for n in counts]
    return set_prior(weights, int(frame.results.classes[judging.positive(frame)]), _share(typed))


def _row(name: str, *figures: Cell) -> list[Cell]:
    return [label(name)._replace(tip=_TIPS.get(name, "")), *figures]


def _percentage(share: float | None) -> Cell:
    return _NO_CASES if share is None else Cell(percent(share), share)


def _limits(found: Interval | None, show: Callable[[float], str]) -> list[Cell]:
    if found is None:
        return []
    return [Cell(show(limit), limit, style="small") for limit in (found.low, found.high)]


def _rate(found: Interval | None, change: Callable[[float], Edit] | None) -> list[Cell]:
    if found is None:
        return [_NO_CASES]
    return [_percentage(found.value)._replace(change=change), *_limits(found, percent)]


def _area(curve: Roc | Refusal | None) -> list[Cell]:
    if curve is None:
        return [cells.PENDING]
    if isinstance(curve, Refusal):
        return [cells.figure(None, missing=str(curve))]
    limits = _limits(curve.area_interval, partial(number, scale=0.5))
    return [cells.figure(curve.area, 0.5), *limits]


def _sheet(frame: Frame, found: Evaluation | None) -> Sheet:
    state, results = frame
    i = judging.positive(frame)
    curve = judging.shown_roc(frame)
    name = cells.class_heading(frame, results.classes[i], "left")
    titles = [name, heading(judging.rows_name(frame)), heading("95% low"), heading("high")]
    rows = [titles, _row("AUC", *_area(curve))]
    sensitivity = None
    specificity = None
    if classes.has_threshold(results.costs):
        cut = threshold(results.costs)
        change = partial(classes.set_threshold, state.study, results.classes)
        rows.append(_row("Threshold", Cell(short(cut), cut, change=change)))
        if isinstance(curve, Roc):
            sensitivity = partial(_require, frame, curve.threshold_for_sensitivity)
            specificity = partial(_require, frame, curve.threshold_for_specificity)
    if found is None:
        rows += [_row(name, cells.PENDING) for name in list(_TIPS)[1:]]
    else:
        rates = screening.rates(found.counts, i, results.deployment_priors)
        prevalence = _percentage(rates.prevalence)
        if state.settings.manual is None:
            prevalence = prevalence._replace(change=partial(_set_prevalence, frame))
        source = "these rows’ own" if results.deployment_priors is None else "as you set it"
        rows += [
            _row("Sensitivity", *_rate(rates.sensitivity, sensitivity)),
            _row("Specificity", *_rate(rates.specificity, specificity)),
            _row("Prevalence", prevalence, Cell(source, style="small", span=2)),
            _row("PPV", _percentage(rates.ppv)),
            _row("NPV", _percentage(rates.npv)),
        ]
    return Sheet("Rates", rows, (0.33, 0.25, 0.22, 0.2))


def _set_positive(study: Study, k: int) -> Edit:
    """Of two classes, the second is the positive one."""
    both = study.schema.classes
    return classes.arrange(study, (both[1 - k], both[k]))


def _controls(frame: Frame) -> Iterator[Control]:
    names = frame.state.schema.class_names
    if len(names) == 2:
        change = partial(_set_positive, frame.state.study)
        yield Choice("Positive", dict(enumerate(names)), 1, change)
    yield Choice(
        "Judged on",
        {True: "Held-out rows", False: "Training rows"},
        judging.shows_held_out(frame),
        lambda held_out: edits.set_view(held_out=held_out),
    )
    found = judging.shown_evaluation(frame)
    if isinstance(found, Refusal):
        yield Note(str(found))
    else:
        yield _sheet(frame, found)
        if classes.has_threshold(frame.results.costs):
            yield Note(
                "Type the prevalence first, and then a required rate to set the threshold. "
                "A threshold chosen on these rows looks too good on them."
            )
    yield cells.switches(frame, {"roc": "ROC curve", "cost-curve": "Cost against threshold"})


RATES = Section("rates", "Sensitivity and specificity", "evaluate", _controls)
