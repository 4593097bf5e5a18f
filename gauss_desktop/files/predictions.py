"""Tables with a model's predictions alongside: a new table, or a study's own rows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial

import numpy as np
import polars as pl

from gauss_desktop.analysis.discriminants import discriminants
from gauss_desktop.analysis.result_table import Unavailable
from gauss_desktop.data.columns import CategoryColumn, Column, NumberColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.recipe import Inputs
from gauss_desktop.document.study import Study
from gauss_desktop.files.columns import columns_for
from gauss_desktop.files.row_marks import mark_columns
from gauss_desktop.files.spreadsheet_text import csv_parts, to_csv
from gauss_desktop.files.table import Table
from gauss_desktop.files.unscored import Cells, unscored_notes
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.typicality import typicality
from gauss_desktop.models.wide import check_scores
from gauss_desktop.numerics.arrays import Floats, Mask
from gauss_desktop.parallel import in_parallel
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, unique_name

# An input may well have its own column of one of these names, which scripts go on reading.
YIELDING = ("low", "high", "typicality", "note")
REJECTED = "Rejected: giving no answer costs less than any class"
# Digits that a number would lose: a leading zero, or more than Excel keeps of a whole number.
_CODE = r"^\s*(?:0\d|\d{16,}\s*$)"
# Rows are scored in blocks, so that the features of all of them are never held at once.
_BLOCK_CELLS = 1_000_000
_BLOCK_ROWS = 2048
_NO_INTERVAL = (
    "The columns low and high are empty. There is no prediction interval after a ridge or an exact "
    "fit, or from parameters that lack what it needs."
)


def needed_columns(model: FittedModel) -> list[str]:
    """The columns that a table needs in order to be scored."""
    return [term.column for term in model.needed_recipe.needed_terms]


def inputs_of(model: FittedModel, table: Table) -> Dataset:
    return columns_for(table, model.needed_recipe.needed_terms, model.conventions)


def predict(model: FittedModel, table: Table, suffix: str = ".csv") -> tuple[bytes, list[str]]:
    """A file of the table with the predictions alongside, and notes for the user."""
    content, notes = score(model, table)
    return b"".join(content(suffix)), notes


def score(
    model: FittedModel, table: Table, fitted_to: str = ""
) -> tuple[Callable[[str], Iterator[bytes]], list[str]]:
    """As `predict`, for a file whose suffix is given later, and which comes in parts.

    `fitted_to` says which data the model is of, in a last column, if there was a choice.
    """

    def written(column: str) -> pl.Series:
        return table.text(table.find(column, by_position=False))

    added = prediction_columns(model, inputs_of(model, table), written)
    if fitted_to:
        added = added.with_columns(pl.lit(fitted_to).alias(unique_name("fitted_to", table.names)))
    notes = list(table.notes)
    if rejections := int((added["note"] == REJECTED).sum()):
        notes.append(f"Rejected {count(rejections, 'row')}: giving no answer costs least there.")
    if len(unscored := (added["note"] != REJECTED).arg_true()):
        first = unscored[0]
        notes.append(
            f"Could not score {count(len(unscored), 'row')}, the first on line "
            f"{table.lines[first]:,}. {added['note'][first][:200]}."
        )
    if not model.classes and model.parameters.formula().interval is None:
        notes.append(_NO_INTERVAL)
    headings = table.headings if table.has_header else table.names

    def content(suffix: str) -> Iterator[bytes]:
        if _is_workbook(suffix):
            typed = {name: _typed(table, j) for j, name in enumerate(table.cells.columns)}
            return iter([_beside(headings, pl.DataFrame(typed), added, suffix)])
        rows = table.cells.hstack(added) if table.csv_rows is None else added
        return csv_parts(_headings_beside(headings, added), rows, table.csv_rows)

    return content, notes


def data_file(
    study: Study, model: FittedModel | None = None, marked: bool = False, suffix: str = ".csv"
) -> bytes:
    """All the study's rows and original columns, alone or with a model's predictions.

    If any row is excluded or changed, or with `marked`, two more columns say which.
    """
    headings, cells = _original_columns(study, marked, suffix)
    if model is None:
        return _file(headings, cells, suffix)
    dataset = study.dataset
    added = prediction_columns(model, dataset, lambda name: _cells(dataset.columns[name]))
    return _beside(headings, cells, added, suffix)


def scores_file(
    study: Study, model: FittedModel, marked: bool = False, suffix: str = ".csv"
) -> bytes:
    """The study's rows with their scores on the discriminant functions of the model's features."""
    found = discriminants(model, study.points.moments)
    if isinstance(found, Unavailable):
        raise Refusal(found.reason)
    scores = found.scores(np.asarray(model.recipe.transform(study.dataset)))
    scores[model.recipe.select(found.used).incomplete(study.dataset)] = np.nan
    headings, cells = _original_columns(study, marked, suffix)
    names = [unique_name(name, headings) for name in found.names]
    added = pl.DataFrame(scores, names, orient="row").fill_nan(None)
    return _beside(headings, cells, added, suffix)


def _original_columns(study: Study, marked: bool, suffix: str) -> tuple[list[str], pl.DataFrame]:
    schema = study.schema
    columns = list(study.dataset.columns.values())
    if schema.regression and len(schema.classes) == 1:
        columns = [column for column in columns if column.name != schema.groups]
    headings = [column.name for column in columns]
    cells_of = _workbook_cells if _is_workbook(suffix) else _cells
    cells = pl.DataFrame({str(j): cells_of(column) for j, column in enumerate(columns)})
    if marked or study.dataset.has_changes or study.dataset.excluded.any():
        marks = mark_columns(study)
        return [*headings, *marks.columns], cells.hstack(marks)
    return headings, cells


def prediction_columns(model: FittedModel, dataset: Dataset, written: Cells) -> pl.DataFrame:
    """`predicted`, the model's figures, and a `note` in each row that has no answer."""
    check_scores(len(dataset), len(model.classes))
    numbers = model.recipe.text_column is None  # Messages are split into words all at once.
    width = len(model.recipe.names) + len(model.classes)
    step = max(_BLOCK_CELLS // width, _BLOCK_ROWS) if numbers else len(dataset) + 1
    parts = [
        dataset.take(slice(start, start + step)) for start in range(0, len(dataset) or 1, step)
    ]
    frames, masks = zip(*in_parallel(partial(_answers, model), parts), strict=True)
    notes = unscored_notes(model, dataset, written, np.concatenate(masks))
    columns: pl.DataFrame = pl.concat(frames, rechunk=False).with_columns(note=notes)
    rejection = pl.when(pl.col("predicted").is_null()).then(pl.lit(REJECTED))
    return columns.with_columns(pl.col("note").fill_null(rejection))


def _answers(model: FittedModel, rows: Dataset) -> tuple[pl.DataFrame, Mask]:
    """`predicted` and the model's figures, and the rows that have none."""
    x, unscored = model.features_of(rows)
    evaluated = model.evaluate(x, unscored)
    unscored = np.isnan(evaluated[:, 0])
    found = {}
    if model.classes:
        names = pl.Series([*model.classes, None])
        found["predicted"] = names.gather(model.decide_scored(evaluated))
    for name, values in _figures(model, x, evaluated).items():
        found[name] = pl.Series(np.where(unscored, np.nan, values), nan_to_null=True)
    return pl.DataFrame(found), unscored


@np.errstate(over="ignore", invalid="ignore")
def _figures(model: FittedModel, x: Inputs, evaluated: Floats) -> dict[str, Floats | float]:
    """The posteriors and any typicality, or the fitted value with its spread and interval."""
    if model.classes:
        found = {f"p_{name}": p for name, p in zip(model.classes, evaluated.T, strict=True)}
        if isinstance(model.parameters, GaussianClassifier):
            found["typicality"] = typicality(model.parameters, np.asarray(x), evaluated.argmax(1))
        return dict(found)
    formula = model.parameters.formula()
    predicted = evaluated[:, 0]
    reach = formula.interval.half_widths(x) if formula.interval else np.nan
    return {
        "predicted": predicted,
        "sd": formula.sd,
        "low": predicted - reach,
        "high": predicted + reach,
    }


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


def _workbook_cells(column: Column) -> pl.Series:
    if isinstance(column, NumberColumn) and column.is_date:
        return _dates(column.values, _cells(column))
    return _cells(column)


def _typed(table: Table, j: int) -> pl.Series:
    """A column as numbers or dates if nothing is lost by that, and otherwise as it was written."""
    text = table.text(j)
    with suppress(Refusal):
        if table.kinds[j] == "date":
            return _dates(table.numbers(j), text)
        if table.kinds[j] in ("number", "index") and not text.str.contains(_CODE).any():
            return pl.Series(table.numbers(j), nan_to_null=True)
    return text


def _dates(days: Floats, text: pl.Series) -> pl.Series:
    """The days as dates, or their `text` if one is beyond the calendar."""
    if ((days <= -700_000) | (days >= 2_900_000)).any():
        return text
    milliseconds = pl.Series(days * 86_400_000, nan_to_null=True).round()
    return milliseconds.cast(pl.Int64).cast(pl.Datetime("ms"))


def _is_workbook(suffix: str) -> bool:
    return suffix.lower() == ".xlsx"


def _file(headings: list[str], cells: pl.DataFrame, suffix: str) -> bytes:
    if not _is_workbook(suffix):
        return to_csv(headings, cells)
    from gauss_desktop.files.data_workbook import to_xlsx  # CSV should not wait for XlsxWriter.

    return to_xlsx(headings, cells)


def _beside(
    headings: Sequence[str], cells: pl.DataFrame, added: pl.DataFrame, suffix: str
) -> bytes:
    return _file(_headings_beside(headings, added), cells.hstack(added), suffix)


def _headings_beside(headings: Sequence[str], added: pl.DataFrame) -> list[str]:
    """Of two columns with one name, the input's gets a suffix, unless ours is one that yields."""
    taken = {heading.strip() for heading in headings}
    names = [unique_name(name, taken) if name in YIELDING else name for name in added.columns]
    return [*(f"{h} (input)" if h in names else h for h in headings), *names]
