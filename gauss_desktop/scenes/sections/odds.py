"""The coefficients and odds ratios of a classifier that has no Gaussians to list."""

from collections.abc import Iterator

from gauss_desktop.analysis.coefficients import LogisticTests, logistic_tests
from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.scenes.controls import Control, Note
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.result_sheets import result_controls

_MAX_TABLES = 3  # Beyond this, only the picked class's is shown.
_PENDING = Note("Pending…")


def _tests(model: FittedModel, live: LivePoints) -> LogisticTests:
    return logistic_tests(model, live.all)


def odds_ratios(frame: Frame) -> Iterator[Control]:
    results = frame.results
    if results.pending:
        yield _PENDING
    elif results.model is None:
        yield cells.without_fit(frame, "Parameters appear with the first points.")
    elif found := results.over_rows(4, _tests, results.model, results.points):
        tables = found.tables()
        if len(tables) <= _MAX_TABLES:
            yield from result_controls(tables)
        else:
            yield from result_controls([tables[max(results.picked - 1, 0)]])
            yield Note("Pick another class above the plot to see its odds ratios.")
    else:
        yield _PENDING
