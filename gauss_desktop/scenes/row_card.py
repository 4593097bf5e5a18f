"""What is said about the row under the pointer."""

import math
from collections.abc import Iterator

import numpy as np

from gauss_desktop.data.columns import Column, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.document.schema import Schema
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.measured import measured_frame
from gauss_desktop.scenes.typeset import clipped, fixed, number

_QUICK_COLUMNS = 1000
_NAME = 28  # The most characters of a name.
# A model, and a dataset of one row.
_Case = tuple[FittedModel, Dataset]


def row_card(frame: Frame, row_id: int, axes: tuple[str, ...]) -> list[str]:
    """A title, and then lines: the row's measured values, and what the model makes of it.

    `axes` are the titles of the plot that the row is being pointed at in.
    """
    state, results = frame
    dataset = state.study.dataset
    changed = dataset.changed[dataset.rows_of(np.array([row_id]))].any()
    measured = measured_frame(frame) if changed else None
    models = results.model, measured.results.model if measured else None
    effort = Effort.SLOW if len(dataset.columns) > _QUICK_COLUMNS else Effort.CHEAP
    card = results.cache.request(effort, _card, state.schema, dataset, row_id, axes, *models)
    return card if isinstance(card, list) else ["…"]


def _card(
    schema: Schema,
    dataset: Dataset,
    row_id: int,
    axes: tuple[str, ...],
    model: FittedModel | None,
    measured_model: FittedModel | None,
) -> list[str]:
    dataset = dataset.only(schema.used_columns)
    rows = dataset.rows_of(np.array([row_id]))
    now = dataset.take(rows)
    added = rows[0] >= dataset.measured
    title = [_name(schema, now, added)]
    label = now.columns[schema.class_column].texts()[0]
    if not schema.regression or len(schema.classes) > 1:
        title.append(clipped(label, _NAME) or "no label")
    if now.excluded[0]:
        title.append("excluded")
    lines = [" · ".join(title)]
    cases = [(model, now)] if model else []
    if added:
        lines.append(f"What if {_values(schema, now, axes)}")
    else:
        restored = dataset.as_measured().only(dataset.originals).take(rows)
        measured = now.with_columns(*restored.columns.values())
        lines.append(f"Measured {_values(schema, measured, axes)}")
        if (was := measured.columns[schema.class_column].texts()[0]) != label:
            lines.append(f"Measured as {clipped(was, _NAME)}" if was else "Measured with no label")
        if model and measured_model:
            cases.insert(0, (measured_model, measured))
    if cases:
        lines += _predictions(cases) if schema.regression else _posteriors(cases)
    return lines


def _name(schema: Schema, row: Dataset, added: bool) -> str:
    if schema.row_names and (name := row.columns[schema.row_names].texts()[0]):
        return clipped(name, _NAME)
    return "Added row" if added else f"Row {row.ids[0] + 1:,}"


def _values(schema: Schema, row: Dataset, axes: tuple[str, ...]) -> str:
    """The row's values on the axes or, if these are no columns, its first few by name."""
    if axes and all(name in row.columns for name in axes):
        return ", ".join(_text(row.columns[name]) for name in axes)
    names = schema.recipe.columns
    if schema.regression:
        names = [schema.target, *names]
    shown = [f"{clipped(name, 16)} {_text(row.columns[name])}" for name in names[:3]]
    return ", ".join([*shown, "…"] if len(names) > 3 else shown)


def _text(column: Column) -> str:
    if column.missing()[0]:
        return "none"
    if isinstance(column, NumberColumn) and not column.is_date:
        return f"{column.values[0]:.7g}".replace("-", "−")
    return clipped(column.texts()[0], _NAME)


def _predictions(cases: list[_Case]) -> Iterator[str]:
    values = (float(model.predict(row)[0]) for model, row in cases)
    yield "Predicted " + " → ".join("none" if math.isnan(v) else number(v) for v in values)


def _posteriors(cases: list[_Case]) -> Iterator[str]:
    """The posteriors of the row's measured class, else its present one, else the chosen one."""
    found = [model.predict_proba(row) for model, row in cases]
    model = cases[-1][0]
    labels = [row.columns[model.target].texts()[0] for _, row in cases]
    predicted = [*model.classes, ""][model.decide_scored(found[-1])[0]]
    if name := next((label for label in labels if label in model.classes), predicted):
        values = (
            dict(zip(each.classes, chances[0].tolist(), strict=True)).get(name, math.nan)
            for (each, _), chances in zip(cases, found, strict=True)
        )
        texts = ("none" if math.isnan(value) else fixed(value, 3) for value in values)
        yield f"P({clipped(name, _NAME)}) {' → '.join(texts)}"
    if predicted and predicted != labels[-1]:
        yield f"Classified as {clipped(predicted, _NAME)}"
