"""Choose the best variables: the curve is worked out, a number is picked, and it is applied."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from gauss_desktop.analysis.selection_curve import SelectionCurve, selection_curve
from gauss_desktop.document import selecting, variables
from gauss_desktop.document.study import Study
from gauss_desktop.document.view import View
from gauss_desktop.models.selection import Selection
from gauss_desktop.ui import dialogs
from gauss_desktop.ui.selection_dialog import SelectionDialog
from gauss_desktop.ui.workspace import Workspace
from gauss_desktop.words import count

_MAX_KEPT = 30


def choose_best(window: Workspace) -> None:
    window.session.cancel()
    state, results = window.session.frame()
    study = state.study
    plan = study.plan
    if plan.test is not None:  # A number that was picked on the test rows would flatter them.
        plan = replace(study, view=replace(study.view, folds=View().folds)).plan
    selection = Selection(study.schema.candidates, _MAX_KEPT)
    setup = replace(results.fitted_setup, selection=selection, dataset=study.dataset)
    work = partial(selection_curve, results.spec, setup, state.costs, study.points, plan)

    def offer(curve: SelectionCurve) -> None:
        dialog = SelectionDialog(window, curve, state, results.spec, plan)
        dialog.accepted.connect(lambda: keep(curve, dialog.keep.value()))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def keep(curve: SelectionCurve, number: int) -> None:
        change = partial(selecting.with_ranked, ranking=curve.ranking, keep=number)
        _apply(window, study, f"Keep {count(number, 'variable')}", change)

    dialogs.run(window, "Choosing variables inside each fold…", work, offer)


def use_all(window: Workspace) -> None:
    _apply(window, window.session.study, "Use all variables", selecting.with_all)


def _apply(window: Workspace, study: Study, name: str, change: Callable[[Study], Study]) -> None:
    """Make the change off the UI thread, as one undo step, and show its result."""
    session = window.session

    def adopt(changed: Study) -> None:
        if session.study is not study:  # An edit came in before the progress dialog showed.
            dialogs.message(window, "The data changed meanwhile. Choose again.")
            return
        session.do(name, variables.adopt(changed))
        session.set_page("data")
        session.set_opened(session.opened | {"variables"})

    dialogs.run(window, "Fitting…", partial(change, study), adopt)
