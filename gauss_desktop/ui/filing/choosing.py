"""Asking which data an export should use, when there are what-if changes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from gauss_desktop.document import what_if
from gauss_desktop.document.study import Study
from gauss_desktop.ui.dialogs import ask, run
from gauss_desktop.ui.workspace import Workspace

MEASURED = "Measured data"
WHAT_IF = "What-if data"


class Chosen(NamedTuple):
    """The study to export. If there was a choice, the `note` records it, with the row counts."""

    study: Study
    note: str = ""


def choose_data(window: Workspace, then: Callable[[Chosen], None]) -> None:
    """Pass on the tab's study, after asking whether as measured if it has what-if changes."""
    window.finish_editing()
    window.session.cancel()
    study = window.session.study
    if not study.dataset.has_changes:
        then(Chosen(study))
        return

    def use(measured: bool) -> None:
        run(window, "Preparing the data…", partial(_chosen, study, measured), then)

    changes = what_if.summary(study.schema, study.dataset)
    text = f"You are trying a what-if: {changes}. Which data should be used?"
    ask(window, text, {MEASURED: partial(use, True), WHAT_IF: partial(use, False)}, MEASURED)


def _chosen(study: Study, measured: bool) -> Chosen:
    if measured:
        study = what_if.as_measured(study)
    return Chosen(study, what_if.describe(study))
