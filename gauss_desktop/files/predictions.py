"""Tables with a model's predictions alongside: a new table, or a study's own rows."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from gauss_desktop.analysis.discriminants import discriminants
from gauss_desktop.analysis.result_table import Unavailable
from gauss_desktop.data.columns import CategoryColumn, Column, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.document.study import Study
from gauss_desktop.files.columns import columns_for
from gauss_desktop.files.row_marks import mark_columns
from gauss_desktop.files.spreadsheet_text import to_csv
from gauss_desktop.files.table import Table
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, unique_name


def needed_columns(model: FittedModel) -> list[str]:
    """The columns that a table needs in order to be scored."""
    return [term.column for term in model.needed_recipe.needed_terms]


def inputs_of(model: FittedModel, table: Table) -> Dataset:
    return columns_for(table, model.needed_recipe.needed_terms)


def predict(model: FittedModel, table: Table, fitted_to: str = "") -> tuple[bytes, list[str]]:
    """CSV of the table with the predictions alongside, and notes for the user.

    `fitted_to` says which data the model is of, in a last column, if there was a choice.
    """
    added = prediction_columns(model, inputs_of(model, table))
    if fitted_to:
        added = added.with_columns(pl.lit(fitted_to).alias(unique_name("fitted_to", table.names)))
    notes = list(table.notes)
    if len(unscored := added["predicted"].is_null().arg_true()):
        reason = "with a gap, an unknown level or an overflow"
        if model.spec.task == "text":
            reason = "that no class can have produced (α = 0)"
        first = table.lines[unscored[0]]
        notes.append(
            f"Could not score {count(len(unscored), 'row')} {reason}, the first on line {first:,}."
        )
    headings = table.headings if table.has_header else table.names
    return _beside(headings, table.cells, added), notes


def data_csv(study: Study, model: FittedModel | None = None, marked: bool = False) -> bytes:
    """All the study's rows and original columns, alone or with a model's predictions.

    If any row is excluded or changed, or with `marked`, two more columns say which.
    """
    headings, cells = _original_columns(study, marked)
    if model is None:
        return to_csv(headings, cells)
    return _beside(headings, cells, prediction_columns(model, study.dataset))


def scores_csv(study: Study, model: FittedModel, marked: bool = False) -> bytes:
    """The study's rows with their scores on the discriminant functions of the model's features."""
    found = discriminants(model, study.points.moments)
    if isinstance(found, Unavailable):
        raise Refusal(found.reason)
    scores = found.scores(np.asarray(model.recipe.transform(study.dataset)))
    scores[model.recipe.select(found.used).incomplete(study.dataset)] = np.nan
    headings, cells = _original_columns(study, marked)
    names = [unique_name(name, headings) for name in found.names]
    return _beside(headings, cells, pl.DataFrame(scores, names, orient="row").fill_nan(None))


def _original_columns(study: Study, marked: bool) -> tuple[list[str], pl.DataFrame]:
    schema = study.schema
    columns = list(study.dataset.columns.values())
    if schema.regression and len(schema.classes) == 1:
        columns = [column for column in columns if column.name != schema.groups]
    headings = [column.name for column in columns]
    cells = pl.DataFrame({str(j): _cells(column) for j, column in enumerate(columns)})
    if marked or study.dataset.has_changes or study.dataset.excluded.any():
        marks = mark_columns(study)
        return [*headings, *marks.columns], cells.hstack(marks)
    return headings, cells


def prediction_columns(model: FittedModel, dataset: Dataset) -> pl.DataFrame:
    """`predicted`, and then `sd` or each class's posterior. Null where a row is not scored."""
    if model.classes:
        posteriors = model.predict_proba(dataset)
        names = pl.Series([*model.classes, None])
        found = {"predicted": names.gather(model.decide_scored(posteriors))}
        for name, column in zip(model.classes, posteriors.T, strict=True):
            found[f"p_{name}"] = pl.Series(column, nan_to_null=True)
        return pl.DataFrame(found)
    predicted = model.predict(dataset)
    sd = np.where(np.isnan(predicted), np.nan, model.parameters.formula().sd)
    return pl.DataFrame({"predicted": predicted, "sd": sd}, nan_to_null=True)


def _cells(column: Column) -> pl.Series:
    if isinstance(column, NumberColumn) and column.is_date:
        return pl.Series(column.texts(), dtype=pl.String).replace("", None)
    if isinstance(column, NumberColumn):
        values = column.values[~column.missing()]
        numbers = pl.Series(column.values, nan_to_null=True)
        whole = (values == values.round()).all() and (np.abs(values) < 1e15).all()
        return numbers.cast(pl.Int64) if whole else numbers
    known = column.levels if isinstance(column, CategoryColumn) else column.store.texts
    places = np.where(column.values < len(known), column.values, -1)
    return pl.Series([*known, None], dtype=pl.String).gather(places)


def _beside(headings: Sequence[str], cells: pl.DataFrame, added: pl.DataFrame) -> bytes:
    headings = [f"{h} (input)" if h in added.columns else h for h in headings]
    return to_csv([*headings, *added.columns], cells.hstack(added))
