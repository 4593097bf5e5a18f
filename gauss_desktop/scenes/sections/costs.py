"""The cost matrix, and for two classes the threshold that it amounts to."""

from collections.abc import Iterator
from functools import partial

from gauss_desktop.document import classes, edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.models.decisions import threshold
from gauss_desktop.scenes.controls import (
    Button,
    Buttons,
    Cell,
    Control,
    Note,
    Section,
    Sheet,
    Slider,
    heading,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.options import SHARES
from gauss_desktop.scenes.sections.rejection import reject_controls, with_reject_column
from gauss_desktop.scenes.typeset import short


def _controls(frame: Frame) -> Iterator[Control]:
    size = len(frame.state.schema.classes)
    costs = frame.state.settings.cost_matrix(size)

    def change(i: int, j: int, value: float) -> Edit:
        changed = costs.copy()
        changed[i, j] = value
        return classes.set_costs(changed)

    def entry(i: int, j: int) -> Cell:
        names = frame.state.schema.class_names
        tip = f"The cost of predicting {names[j]} when the truth is {names[i]}"
        return Cell(
            short(costs[i, j]), costs[i, j], "centre", tip=tip, change=partial(change, i, j)
        )

    if size <= 12:
        matrix = cells.class_matrix(frame, "Cost matrix", "Cost", range(size), entry)
        yield with_reject_column(frame, matrix)
    else:
        rows = [[heading("when the picked class is predicted as", "left"), heading("cost")]]
        rows += [[cells.class_label(frame, j), entry(frame.state.active, j)] for j in range(size)]
        yield Sheet("Cost matrix", rows, (0.8, 0.2), row_height=cells.FIELD_HEIGHT)
    names = frame.state.schema.class_names
    if remark := classes.uncounted_costs(frame.state.settings, names, frame.results.classes):
        yield Note(remark, warning=True)
    if classes.has_threshold(frame.results.costs):
        cut = threshold(frame.results.costs)
        name = frame.state.schema.classes[frame.results.classes[1]].name
        yield Slider(
            "Threshold",
            cut,
            SHARES[1:-1],
            partial(classes.set_threshold, frame.state.study, frame.results.classes),
        )
        if frame.state.reject is None:
            yield Note(f"Predict {name} where its posterior is at least the threshold.")
    if frame.state.costs is not None:
        yield Buttons([Button("Make costs equal", edits.set_settings(costs=None))])
    yield from reject_controls(frame)


COSTS = Section("costs", "Costs", "model", _controls)
