"""The Data page: the variables, the rows and where they came from."""

from collections.abc import Iterator

from gauss_desktop.document.study import Schema
from gauss_desktop.scenes.controls import (
    BLANK,
    Cell,
    Control,
    Note,
    Section,
    Sheet,
    facts,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import percent
from gauss_desktop.words import count, listed, quoted, without_flags

_MAX_LISTED = 100
_MAX_CODINGS = 8


def _variables(frame: Frame) -> Iterator[Control]:
    schema = frame.state.schema
    role = "Response" if schema.regression else "Class"
    yield Sheet("Target", [[label(role), Cell(schema.target, align="left")]], (0.3, 0.7))
    total = frame.results.moments.total()
    deviations = (total.sums_of_squares[0] / max(total.n - 1, 1)) ** 0.5
    rows = [[heading("feature", "left"), heading("kind", "left"), heading("mean"), heading("sd")]]
    for j, (name, _, level) in enumerate(schema.recipe.features[:_MAX_LISTED]):
        mean = total.means[0, j] if total.n else None
        deviation = deviations[j] if total.n > 1 else None
        rows.append(
            [
                Cell(name, align="left"),
                label("number" if level is None else "0 or 1"),
                cells.figure(mean, frame.results.spreads[j], "There are no rows."),
                cells.figure(deviation, frame.results.spreads[j], "This needs two rows."),
            ]
        )
    yield Sheet("Features", rows, (0.45, 0.17, 0.19, 0.19))
    if len(schema.features) > _MAX_LISTED:
        yield Note(f"These are the first {_MAX_LISTED} of {len(schema.features):,} features.")
    if schema.recipe.coding:
        yield Note("\n".join(_codings(schema)))


def _codings(schema: Schema) -> Iterator[str]:
    for name, levels in list(schema.recipe.coding.items())[:_MAX_CODINGS]:
        yield f"{quoted(name)} is coded as {listed(levels[1:], 4)} against {quoted(levels[0])}."
    if len(schema.recipe.coding) > _MAX_CODINGS:
        yield f"{count(len(schema.recipe.coding) - _MAX_CODINGS, 'more column')} likewise."


def _rows(frame: Frame) -> Iterator[Control]:
    total = frame.results.moments.n
    rows = [[label("Training rows"), cells.tally(total)]]
    if len(frame.state.schema.classes) > 1:
        for k, size in enumerate(frame.results.moments.counts.tolist()):
            share = Cell(percent(size / total), size / total, style="muted") if total else BLANK
            rows.append([cells.class_label(frame, k), cells.tally(size), share])
    yield Sheet("Rows", rows, (0.57, 0.24, 0.19))
    if frame.state.study.test:
        yield facts(
            "Test rows", [("Held out in a test file", cells.tally(len(frame.state.study.test)))]
        )
    yield cells.switches(frame, {"table": "Show the table"})


def _source(frame: Frame) -> Iterator[Control]:
    yield Note(frame.state.schema.title, size=13)
    if frame.state.schema.notes:
        yield Note(without_flags(" ".join(frame.state.schema.notes)))


VARIABLES = Section("variables", "Variables", "data", _variables)
ROWS = Section("rows", "Rows", "data", _rows)
SOURCE = Section("data", "Source", "data", _source)
