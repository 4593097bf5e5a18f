"""Sampling from a known model: a step at a time, and many small samples."""

from collections.abc import Iterator

from gauss_desktop.document import edits
from gauss_desktop.document.sampling import add_point, current_draw, known_model
from gauss_desktop.document.view import MAX_REPEAT_SIZE, MAX_REPEATS
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.scenes.controls import (
    Button,
    Buttons,
    Control,
    Note,
    Section,
    Sheet,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.sampling import estimates, has_known_model
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import clipped, fixed


def _steps(frame: Frame, model: Mixture) -> Iterator[Control]:
    study = frame.state.study
    draw = current_draw(study, model)
    if draw and study.view.sampling_step == "label":
        step = Button("Draw its point", add_point(draw, len(model.priors)))
    else:
        step = Button("Draw a label", edits.set_view(sampling_step="label"))
    stop = Button("Stop", edits.set_view(sampling_step="none"), "" if draw else "Nothing is drawn.")
    yield Buttons([step, stop])
    if draw is None:
        yield Note("One point at a time: a label from the priors, then x from that class.")
        return
    name = clipped(study.schema.classes[draw.label].name, 18)
    high = float(model.priors[: draw.label + 1].sum())
    low = high - float(model.priors[draw.label])
    yield Note(
        f"The random number {fixed(draw.uniform, 3)} lies in {name}’s share of the priors, "
        f"{fixed(low, 3)} to {fixed(high, 3)}."
    )


def _repeated(frame: Frame) -> Iterator[Control]:
    yield cells.switches(frame, {"estimates": "Histogram of repeated estimates"})
    if not frame.state.shows("estimates"):
        return
    view = frame.state.view
    size = cells.whole_number(frame, "repeat_size", 2, MAX_REPEAT_SIZE)
    repeats = cells.whole_number(frame, "repeats", 0, MAX_REPEATS)
    yield cells.field_pair("Repeated samples", {"N": size, "Samples": repeats})
    full = "That is the most." if view.repeats == MAX_REPEATS else ""
    more = [
        Button(f"+{n:,}", edits.set_view(repeats=min(view.repeats + n, MAX_REPEATS)), full)
        for n in (1, 10, 1000)
    ]
    none = "" if view.repeats else "There are no samples."
    yield Buttons([*more, Button("Clear", edits.set_view(repeats=0), none)])
    if (found := estimates(frame)) is None or not view.repeats:
        return
    share = 1 - 1 / view.repeat_size
    rows = [[heading("variance", "left"), heading("mean so far"), heading("in the long run")]]
    for text, values, limit in (
        ("÷ N", found.biased, share * found.truth),
        ("÷ (N − 1)", found.unbiased, found.truth),
    ):
        rows.append([label(text), cells.figure(float(values.mean())), cells.figure(limit)])
    yield Sheet("Estimates", rows, (0.3, 0.33, 0.37))


def _controls(frame: Frame) -> Iterator[Control]:
    study = frame.state.study
    if (model := known_model(study)) and not study.measured:
        yield from _steps(frame, model)
    yield from _repeated(frame)


SAMPLING = Section(
    "repeated-sampling", "Repeated sampling", "data", _controls, open=False, when=has_known_model
)
