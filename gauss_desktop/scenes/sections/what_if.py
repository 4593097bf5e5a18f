"""The fit to the measured data beside the fit to the what-if."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from gauss_desktop.scenes.controls import BLANK, Cell, Control, Note, Section, Sheet, heading, label
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.measured import is_comparing, measured_frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import percent

_MAX_TERMS = 12
_MAX_CLASSES = 6
_NONE = cells.figure(None, missing="These data give no such figure.")


class _Line(NamedTuple):
    """A figure's name under its group's heading, and its class if it is one's."""

    group: str
    name: str = ""
    k: int | None = None


def _comparison(frame: Frame) -> Iterator[Control]:
    if (measured := measured_frame(frame)) is None:
        yield Note("Fitting the measured data…")
        return
    before = dict(_figures(measured, frame))
    after = dict(_figures(frame, frame))
    groups: dict[str, list[list[Cell]]] = {}
    for line in after | before:
        old = before.get(line, _NONE)
        new = after.get(line, _NONE)
        if new.text != old.text and cells.PENDING not in (old, new):
            new = new._replace(style="bold")
        name = label(line.name) if line.k is None else cells.class_label(frame, line.k)
        groups.setdefault(line.group, []).append([name, old, new])
    rows = [[BLANK, heading("measured"), heading("what if")]]
    for group, lines in groups.items():
        if group:
            rows.append([heading(group, "left", 3)])
        rows += lines
    yield Sheet("Measured and what if", rows, (0.5, 0.25, 0.25))


def _figures(frame: Frame, shown: Frame) -> Iterator[tuple[_Line, Cell]]:
    """The figures of `frame`, with the axes and decimals of the frame that is `shown`."""
    yield _Line("", "Rows fitted"), cells.tally(frame.results.moments.n)
    if frame.state.schema.regression:
        yield from _regression(frame, shown)
    else:
        yield from _classifier(frame, shown)


def _regression(frame: Frame, shown: Frame) -> Iterator[tuple[_Line, Cell]]:
    if (line := frame.results.line) is None:
        return
    spreads = shown.results.spreads
    yield _Line("", "R², training rows"), cells.figure(line.r_squared, 1)
    yield _Line("", "Noise sd τ"), cells.figure(line.variance**0.5, spreads[-1])
    yield _Line("Coefficients", "intercept"), cells.figure(line.intercept, spreads[-1])
    for j, name in enumerate(frame.state.schema.features[:_MAX_TERMS]):
        cell = cells.figure(line.coefficients[j], spreads[-1] / spreads[j])
        yield _Line("Coefficients", name), cell if line.used[j] else _NONE


def _classifier(frame: Frame, shown: Frame) -> Iterator[tuple[_Line, Cell]]:
    state, results = frame
    if (model := results.model) is None:
        return
    error = cells.PENDING
    if errors := results.training_errors:
        rate = len(errors.wrong) / results.moments.n
        error = Cell(percent(rate), rate)
    yield _Line("", "Training error"), error
    listed = [(i, k) for i, k in enumerate(model.class_numbers.tolist()) if k < _MAX_CLASSES]
    for i, k in listed:
        yield _Line("Prior", k=k), cells.figure(model.priors[i], 0.5)
    if state.study.kind == "text":
        return
    if np.isfinite(state.probe).all():
        posteriors = model.posteriors(state.probe[None])[0]
        for i, k in listed:
            yield _Line("Posterior at the probe", k=k), cells.figure(posteriors[i], 0.5)
    if (mixture := results.mixture) is None:
        return
    deviations = np.sqrt(np.maximum(mixture.variances, 0))
    for name in shown.results.plane.labels:
        if name in state.schema.features:
            j = state.schema.features.index(name)
            for title, values in (("Mean", mixture.means), ("Standard deviation", deviations)):
                for i, k in listed:
                    cell = cells.figure(values[i, j], shown.results.spreads[j])
                    yield _Line(f"{title} of {name}", k=k), cell


COMPARISON = Section("what-if", "Measured and what if", "model", _comparison, when=is_comparing)
