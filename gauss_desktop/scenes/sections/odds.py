"""The coefficients and odds ratios of a classifier that has no Gaussians to list."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gauss_desktop.analysis.coefficients import LogisticTests, logistic_tests
from gauss_desktop.analysis.result_table import ResultTable
from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.scenes.controls import Cell, Control, Note, Sheet
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.result_sheets import result_controls
from gauss_desktop.scenes.typeset import fixed

_MAX_TABLES = 3  # Beyond this, only the picked class's is shown.
_MAX_DECIMALS = 7
_PENDING = Note("Pending…")


def _tests(model: FittedModel, live: LivePoints) -> LogisticTests:
    return logistic_tests(model, live.all)


def _with_digits(row: Sequence[Cell]) -> Sequence[Cell]:
    """The ratios for a small unit are close to 1, and their digits come after that."""
    reach = max((abs(cell.value - 1) for cell in row if cell.value is not None), default=0)
    if not 0 < reach < 0.1:
        return row
    decimals = min(2 - math.floor(math.log10(reach)), _MAX_DECIMALS)
    return [c if c.value is None else c._replace(text=fixed(c.value, decimals)) for c in row]


def _odds_first(table: ResultTable) -> Iterator[Control]:
    """The features' odds ratios, and then the log-odds with their tests."""
    split = table.headings.index("odds ratio")
    ratios = ResultTable(
        "Odds" + table.title.removeprefix("Log-odds") + ", per unit",
        ("", *table.headings[split:]),
        tuple((row[0], *row[split:]) for row in table.rows[1:]),
    )
    for control in result_controls([ratios]):
        if isinstance(control, Sheet):
            yield control._replace(rows=list(map(_with_digits, control.rows)))
    rows = tuple(row[:split] for row in table.rows)
    yield from result_controls([replace(table, headings=table.headings[:split], rows=rows)])


def odds_ratios(frame: Frame) -> Iterator[Control]:
    results = frame.results
    if results.pending:
        yield _PENDING
    elif results.model is None:
        yield cells.without_fit(frame, "Parameters appear with the first points.")
    elif found := results.over_rows(4, _tests, results.model, results.points):
        tables = found.tables()
        shown = tables if len(tables) <= _MAX_TABLES else [tables[max(results.picked - 1, 0)]]
        for table in shown:
            yield from _odds_first(table)
        if len(shown) < len(tables):
            yield Note("Pick another class above the plot to see its odds ratios.")
    else:
        yield _PENDING
