"""How the tab's classifier does on the rows that the user chose: training or held-out ones."""

from typing import TypeAlias

import numpy as np

from gauss_desktop.analysis import live
from gauss_desktop.analysis.metrics import Evaluation
from gauss_desktop.analysis.roc import Roc, held_out_roc
from gauss_desktop.analysis.validation import HeldOut
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.results import effort_for

# What is known of a model on some rows. None while that is pending.
Outcome: TypeAlias = Evaluation | Refusal | None

_NEEDS = "Needs a fit, and points on both sides."


def positive(frame: Frame) -> int:
    """Which of the fit's classes counts as positive: the second of two, or else the picked one."""
    present = frame.results.classes.tolist()
    if len(present) > 2 and frame.state.active in present:
        return int(present.index(frame.state.active))
    return len(present) - 1


def shows_held_out(frame: Frame) -> bool:
    """Unless the user has chosen, an opened table is judged on held-out rows if it can be."""
    state = frame.state
    if state.view.held_out is not None:
        return state.view.held_out
    if state.settings.manual and frame.results.plan.test is None:
        return False
    return state.study.measured


def rows_name(frame: Frame) -> str:
    return "held-out" if shows_held_out(frame) else "training"


def evaluation_of(found: HeldOut | Refusal | None) -> Outcome:
    return found.evaluation if isinstance(found, HeldOut) else found


def own_evaluation(frame: Frame) -> Outcome:
    """Judge the model that is on show on held-out rows. One set by hand needs a test file."""
    state, results = frame
    if state.settings.manual is None:
        return evaluation_of(results.held_out(state.model))
    test = results.plan.test
    if test is None:
        return Refusal("A model set by hand has no held-out rows but those of a test file.")
    if results.model is None:
        return Refusal("The model set by hand cannot classify.")
    # It is reweighted as the models that are listed beside it are.
    priors = state.settings.priors
    return results.cache.request(Effort.SLOW, live.judge_test_rows, results.model, test, priors)


def shown_evaluation(frame: Frame) -> Outcome:
    """The decisions on the chosen rows."""
    state, results = frame
    if results.pending:
        return None
    if results.model is None or not results.moments.n:
        return Refusal(_NEEDS)
    if not shows_held_out(frame):
        return results.training(state.model)
    if state.settings.manual is None:
        return evaluation_of(results.held_out(state.model, following=True))
    return own_evaluation(frame)


def shown_roc(frame: Frame) -> Roc | Refusal | None:
    """The positive class's curve on the chosen rows. A change of costs does not disturb it."""
    state, results = frame
    if results.pending:
        return None
    if results.model is None:
        return Refusal(_NEEDS)
    i = positive(frame)
    if not shows_held_out(frame):
        k = int(results.classes[i])
        if not 0 < results.moments.counts[k] < results.moments.n:
            return Refusal(_NEEDS)
        scorer = results.model.parameters
        return results.over_rows(2, live.training_roc, scorer, i, k, results.points)
    if state.settings.manual is None:
        found = evaluation_of(results.held_out_posteriors(state.model, following=True))
    else:
        found = own_evaluation(frame)
    if not isinstance(found, Evaluation):
        return found
    if not 0 < found.counts[i].sum() < np.sum(found.counts):
        return Refusal("Needs held-out rows on both sides.")
    return results.cache.request(effort_for(2 * found.log_posteriors.size), held_out_roc, found, i)
