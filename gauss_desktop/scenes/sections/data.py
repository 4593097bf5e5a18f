"""The Data page: what became of the rows."""

from collections.abc import Iterator

from gauss_desktop.scenes.controls import (
    BLANK,
    Cell,
    Control,
    Section,
    Sheet,
    Tally,
    facts,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.measured import row_counts
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import percent


def _rows(frame: Frame) -> Iterator[Control]:
    study = frame.state.study
    if study.measured:
        yield from _tallies(frame)
    else:
        yield _by_class(frame)
    if study.test:
        yield facts("Test rows", [("Held out in a test file", cells.tally(len(study.test)))])


def _tallies(frame: Frame) -> Iterator[Tally]:
    counts = row_counts(frame)
    unlabelled = "Unlabelled, classified live"
    if frame.state.schema.regression:
        unlabelled = "No response, predicted live"
    yield Tally("Fitted", counts.fitted, "show-rows:fitted")
    # Rows that are partly measured may be fitted too.
    incomplete = counts.missing + counts.fitted - len(frame.state.study.points)
    others = (
        Tally(unlabelled, counts.unlabelled, "show-rows:unlabelled"),
        Tally("Excluded", counts.excluded, "show-rows:excluded"),
        Tally("With a missing value", incomplete, "show-rows:missing"),
        Tally("Changed", counts.changed, "show-rows:changed"),
    )
    yield from (tally for tally in others if tally.size)


def _by_class(frame: Frame) -> Sheet:
    total = frame.results.moments.n
    rows = [[label("Training rows"), cells.tally(total)]]
    if len(frame.state.schema.classes) > 1:
        for k, size in enumerate(frame.results.moments.counts.tolist()):
            share = Cell(percent(size / total), size / total, style="muted") if total else BLANK
            rows.append([cells.class_label(frame, k), cells.tally(size), share])
    return Sheet("Rows", rows, (0.57, 0.24, 0.19))


ROWS = Section("rows", "Rows", "data", _rows)
