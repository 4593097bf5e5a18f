"""The reject option: its switch, its column of the cost matrix, and how it does."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.analysis.metrics import Evaluation
from gauss_desktop.analysis.rejection import Rejection, rejection
from gauss_desktop.document import classes
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes import judging
from gauss_desktop.scenes.controls import (
    Button,
    Buttons,
    Cell,
    Control,
    Note,
    Sheet,
    Slider,
    facts,
    heading,
)
from gauss_desktop.scenes.deciding import NO_ANSWER
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.results import effort_for
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import number, percent, short

_FIRST_COST = 0.2
_STOPS = [i / 100 for i in range(1, 101)]
_TIP = "The cost of giving no answer, which is the same for every class"


def with_reject_column(frame: Frame, matrix: Sheet) -> Sheet:
    """A matrix of classes, with one more column while the option is on."""
    if (cost := frame.state.reject) is None:
        return matrix
    (title,), names, *rows = matrix.rows
    entry = Cell(short(cost), cost, "centre", tip=_TIP, change=classes.set_reject)
    name = heading("reject", "centre")._replace(tip=NO_ANSWER.capitalize())
    first = matrix.widths[0]
    return matrix._replace(
        rows=[[title._replace(span=title.span + 1)], [*names, name], *([*r, entry] for r in rows)],
        widths=[first, *[(1 - first) / len(names)] * len(names)],
    )


def reject_controls(frame: Frame) -> Iterator[Control]:
    cost = frame.state.reject
    flip = classes.set_reject(_FIRST_COST if cost is None else None)
    tip = "Allow giving no answer, where that costs less than any class"
    yield Buttons([Button("Reject option", flip, checked=cost is not None, tip=tip)])
    if cost is not None:
        yield Slider("No answer", cost, _STOPS, classes.set_reject, most=np.inf)
        yield from _figures(frame, cost)


def _figures(frame: Frame, cost: float) -> Iterator[Control]:
    state, results = frame
    judged = judging.shown_evaluation(frame)
    if isinstance(judged, Refusal):
        return
    found = None
    if isinstance(judged, Evaluation):
        present = tuple(results.classes.tolist())
        priors = state.settings.priors
        if state.settings.manual and not judging.shows_held_out(frame):
            priors = tuple(state.settings.manual.priors.tolist())
        effort = effort_for(3 * judged.log_posteriors.size)
        found = results.cache.request(effort, rejection, judged, state.costs, cost, priors, present)
    share = error = paid = cells.PENDING
    if isinstance(found, Rejection):
        share = Cell(percent(found.share.value), found.share.value)
        error = Cell("none left" if found.error is None else percent(found.error), found.error)
        paid = Cell(number(found.cost.value, 1), found.cost.value)
    rows = f"Rejected, of {judging.rows_name(frame)} rows"
    yield facts(
        "Rejections", [(rows, share), ("Error among the rest", error), ("Cost per case", paid)]
    )
    yield Note("Rings and other error rates are with every row answered.")
