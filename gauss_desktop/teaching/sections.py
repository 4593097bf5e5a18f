"""The Working and Check my answer sections."""

from collections.abc import Iterator, Sequence

from gauss_desktop.document import edits
from gauss_desktop.scenes.controls import (
    Button,
    Buttons,
    Choice,
    Control,
    Derivation,
    Entry,
    Note,
    Section,
)
from gauss_desktop.scenes.formula import Stage
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.teaching.checker import DECISION, check, is_right, steps
from gauss_desktop.teaching.gaussian import gaussian_stages
from gauss_desktop.teaching.geometry import geometry_stages, with_odds
from gauss_desktop.teaching.logistic import logistic_stages
from gauss_desktop.teaching.naive_bayes import has_tables, naive_bayes_stages
from gauss_desktop.teaching.regression import regression_stages
from gauss_desktop.teaching.stages import MAX_LISTED_CLASSES, MAX_WRITTEN_FEATURES
from gauss_desktop.teaching.text import text_stages
from gauss_desktop.teaching.uncertainty import uncertainty_stages

_DECIMALS = {n: f"{n} decimals" for n in (2, 3, 4, 5, 6, 8, 10)}
_FORMAT = "Numbers or arithmetic, such as 12% or sqrt(7)/3. Matrices go row by row: a b; c d."
_NO_CLOSED_FORM = (
    "This model has no closed form to check: Newton’s method finds the coefficients that "
    "make the observed classes most probable, given x. Step by step shows how."
)


def stages(frame: Frame) -> list[Stage]:
    found = model_stages(frame)
    return [*found, *uncertainty_stages(frame)] if found else []


def model_stages(frame: Frame) -> list[Stage]:
    if frame.state.study.kind == "text":
        return text_stages(frame)
    if frame.state.schema.regression:
        return regression_stages(frame)
    return [*with_odds(frame, _classifier_stages(frame)), *geometry_stages(frame)]


def _classifier_stages(frame: Frame) -> list[Stage]:
    if frame.results.scorer and not frame.results.classifier:
        return logistic_stages(frame)
    return naive_bayes_stages(frame) if has_tables(frame) else gaussian_stages(frame)


def _working(frame: Frame) -> Iterator[Control]:
    if not (found := stages(frame)):
        yield Note("The working appears once there is something to fit.")
        return
    decimals = frame.state.view.decimals
    options = _DECIMALS | {decimals: f"{decimals} decimals"}
    yield Choice("Precision", options, decimals, lambda n: edits.set_view(decimals=n))
    yield Derivation(found)
    large = (
        len(frame.state.schema.columns) > MAX_WRITTEN_FEATURES
        or len(frame.results.classes) > MAX_LISTED_CLASSES
    )
    if large and not has_tables(frame):
        yield Note(
            f"Matrices are written out for up to {MAX_WRITTEN_FEATURES} columns, "
            f"and all classes for up to {MAX_LISTED_CLASSES}."
        )
    yield Buttons([Button("Copy as LaTeX", "copy-latex")])


def _check(frame: Frame) -> Iterator[Control]:
    view = frame.state.view
    if names := {name: name for name in steps(frame)}:
        step = view.question if view.question in names else next(iter(names))
        yield Choice("Step", names, step, lambda name: edits.set_view(question=name, answer=""))
        yield Entry(
            "Your answer", view.answer, lambda text: edits.set_view(question=step, answer=text)
        )
        if view.answer.strip() and step == view.question:
            verdict = check(frame, step, view.answer)
            yield Note(verdict, warning=not is_right(verdict), size=13)
        elif step == DECISION:
            yield Note("The name of the class that is chosen.")
        else:
            at = (
                ""
                if frame.state.study.kind == "text"
                else " Scores, distances and predictions are at the probe."
            )
            yield Note(f"{_FORMAT}{at}")
    elif frame.results.scorer:
        yield Note(_NO_CLOSED_FORM)
    else:
        yield Note("There is nothing to check without a fit.")
    yield Buttons([Button("Practice…", "practice")])


WORKING = Section("working", "Step by step", "working", _working)
CHECK = Section("check-my-answer", "Check my answer", "working", _check, open=False)


def with_teaching(sections: Sequence[Section]) -> list[Section]:
    """A tab's own sections, followed by the answer checker and the working."""
    return [*sections, CHECK, WORKING]
