"""The switch that uses the rows which lack some features."""

from collections.abc import Iterator

from gauss_desktop.document import edits, variables
from gauss_desktop.document.configuring import classes_without_complete_rows
from gauss_desktop.scenes.controls import Button, Buttons, Control, Note, Section
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.measured import row_counts
from gauss_desktop.words import count, listed


def _applies(frame: Frame) -> bool:
    state, results = frame
    if "partial" not in results.spec.options():
        return False
    test = state.study.test
    return bool(state.study.points.partial or (test and test.partial) or row_counts(frame).missing)


def _controls(frame: Frame) -> Iterator[Control]:
    state, results = frame
    spec = results.spec
    on = spec.scores_partial
    flip = edits.derive(lambda study: variables.adopt(variables.with_partial_rows(study, not on)))
    yield Buttons([Button(spec.options()["partial"].label, flip, checked=on)])
    yield Note(_effect(frame))
    if on:
        arguments = state.schema, state.study.dataset, state.study.points
        if names := results.cache.get(classes_without_complete_rows, *arguments):
            yield Note(f"Left out, for lack of a complete row: {listed(names)}.", warning=True)


def _effect(frame: Frame) -> str:
    spec = frame.results.spec
    if not spec.scores_partial:
        return "A row that lacks a feature is left out."
    rows = count(len(frame.state.study.points.partial or ()), "row")
    if spec.fits_partial:
        text = f"Each column is fitted on the rows that have it, which brings in {rows}."
    else:
        text = f"{spec.title} is fitted to complete rows, and scores {rows} more by its marginals."
    figures = "training and held-out" if frame.state.schema.selection else "training"
    return f"{text} Nothing is imputed. Points and {figures} figures are complete rows only."


PARTIAL = Section("missing-values", "Missing values", "data", _controls, when=_applies)
