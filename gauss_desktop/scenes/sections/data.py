"""The Data page: the rows and where they came from."""

from collections.abc import Iterator

from gauss_desktop.scenes.controls import (
    BLANK,
    Cell,
    Control,
    Section,
    Sheet,
    facts,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import percent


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


ROWS = Section("rows", "Rows", "data", _rows)
