"""What is said about the row under the pointer."""

import math
from collections.abc import Iterator

import numpy as np

from gauss_desktop.data.columns import Column, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.measured import measured_frame
from gauss_desktop.scenes.typeset import clipped, fixed, number

_NAME = 28  # The most characters of a name.


def row_card(frame: Frame, row_id: int) -> list[str]:
    """A title, and then lines: the row's measured values, and what the model makes of it."""
    study = frame.state.study
    schema = study.schema
    dataset = study.dataset.only(schema.used_columns)
    rows = dataset.rows_of(np.array([row_id]))
    now = dataset.take(rows)
    added = rows[0] >= dataset.measured
    measured = None if added else dataset.as_measured().take(rows)
    title = [_name(frame, now, added)]
    label = now.columns[schema.class_column].texts()[0]
    if not schema.regression or len(schema.classes) > 1:
        title.append(clipped(label, _NAME) or "no label")
    if now.excluded[0]:
        title.append("excluded")
    lines = [" · ".join(title)]
    if measured is None:
        lines.append(f"What if {_values(frame, now)}")
    else:
        lines.append(f"Measured {_values(frame, measured)}")
        if (was := measured.columns[schema.class_column].texts()[0]) != label:
            lines.append(f"Measured as {clipped(was, _NAME)}" if was else "Measured with no label")
    before = measured if study.dataset.changed[rows[0]] else None
    return [*lines, *_verdict(frame, now, before)]


def _name(frame: Frame, row: Dataset, added: bool) -> str:
    column = frame.state.schema.row_names
    if column and (name := row.columns[column].texts()[0]):
        return clipped(name, _NAME)
    return "Added row" if added else f"Row {row.ids[0] + 1:,}"


def _values(frame: Frame, row: Dataset) -> str:
    """Those on the plot's axes or, if these are no columns, the first few with their names."""
    axes = frame.results.plane.labels
    if all(name in row.columns for name in axes):
        return ", ".join(_text(row.columns[name]) for name in axes)
    schema = frame.state.schema
    names = [n for n in schema.used_columns if n not in (schema.row_names, schema.class_column)]
    shown = [f"{clipped(name, 16)} {_text(row.columns[name])}" for name in names[:3]]
    return ", ".join([*shown, "…"] if len(names) > 3 else shown)


def _text(column: Column) -> str:
    if column.missing()[0]:
        return "none"
    if isinstance(column, NumberColumn):
        return f"{column.values[0]:.7g}".replace("-", "−")
    return clipped(column.texts()[0], _NAME)


def _verdict(frame: Frame, now: Dataset, before: Dataset | None) -> Iterator[str]:
    """For a changed row, the measured model on the measured row comes first."""
    if (model := frame.results.model) is None:
        return
    cases = [(model, now)]
    if before is not None and (measured := measured_frame(frame)) and measured.results.model:
        cases.insert(0, (measured.results.model, before))
    if not model.classes:
        yield f"Predicted {' → '.join(_prediction(*case) for case in cases)}"
        return
    labels = [row.columns[model.target].texts()[0] for _, row in cases]
    predicted = str(model.predict(now)[0])
    if name := next((label for label in labels if label in model.classes), predicted):
        chances = " → ".join(_posterior(*case, name) for case in cases)
        yield f"P({clipped(name, _NAME)}) {chances}"
    if predicted and predicted != labels[-1]:
        yield f"Classified as {clipped(predicted, _NAME)}"


def _prediction(model: FittedModel, row: Dataset) -> str:
    value = float(model.predict(row)[0])
    return "none" if math.isnan(value) else number(value)


def _posterior(model: FittedModel, row: Dataset, name: str) -> str:
    if name not in model.classes:
        return "none"
    value = float(model.predict_proba(row)[0, model.classes.index(name)])
    return "none" if math.isnan(value) else fixed(value, 3)
