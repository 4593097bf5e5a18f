"""Score a table with saved parameters."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl

from gauss_desktop.document.study import MODELS
from gauss_desktop.files import disk
from gauss_desktop.files.columns import feature_values, sources
from gauss_desktop.files.corpus import texts_of
from gauss_desktop.files.parameters import FORMAT, VERSION, Parameters
from gauss_desktop.files.table import Table
from gauss_desktop.models.classifier import Classifier, solve
from gauss_desktop.models.decisions import Scorer, decide, posteriors, softmax
from gauss_desktop.models.logistic import Logistic
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.text import TEXT_MODELS, TextModel
from gauss_desktop.models.tokens import count_words
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import count, quoted


def read_parameters(path: Path) -> Parameters:
    try:
        record = json.loads(disk.read_text(path))
    except (ValueError, RecursionError, disk.WrongEncoding):
        record = None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise Refusal(f"{quoted(path.name)} is not a JSON file of Gauss Desktop parameters.")
    if record.get("version") != VERSION:
        raise Refusal(f"{quoted(path.name)} needs a later version of Gauss Desktop.")
    try:
        source_columns(record)
        text = record["model"] in TEXT_MODELS
        score(record, [""] if text else np.zeros((1, len(record["features"]))))
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise Refusal(f"{quoted(path.name)} is damaged: {error}.") from error
    return record


def source_columns(record: Parameters) -> list[str]:
    """The columns that a table needs in order to be scored."""
    origins = sources(record["features"], record["coding"])
    return list(dict.fromkeys(column for column, _ in origins))


def predict(record: Parameters, table: Table) -> tuple[bytes, list[str]]:
    """CSV of the table with the predictions alongside, and notes for the user."""
    if record["model"] in TEXT_MODELS:
        added = score(record, texts_of(table, table.find(record["features"][0], by_position=False)))
        reason = "that no class can have produced (α = 0)"
    else:
        added = score(record, feature_values(table, record["features"], record["coding"]))
        reason = "with a gap, an unknown level or an overflow"
    notes = list(table.notes)
    unscored = added["predicted"].is_null().arg_true()
    if len(unscored):
        first = table.lines[unscored[0]]
        notes.append(
            f"Could not score {count(len(unscored), 'row')} {reason}, the first on line {first:,}."
        )
    return beside(table.headings if table.has_header else table.names, table.cells, added), notes


def beside(headings: Sequence[str], cells: pl.DataFrame, added: pl.DataFrame) -> bytes:
    headings = [f"{h} (input)" if h in added.columns else h for h in headings]
    return to_csv([*headings, *added.columns], cells.hstack(added))


def to_csv(headings: list[str], rows: pl.DataFrame) -> bytes:
    """Text that a spreadsheet would run as a formula gets an apostrophe. Numbers do not."""
    text = pl.col(pl.String)
    risky = text.str.contains(r"^\s*[-+=@]|^[\t\r]") & ~text.str.contains(
        r"^[-+]([\d.,]*\d[\d.,]*([eE][-+]?\d+)?\s?%?)?$"
    )
    safe = pl.when(risky).then(text.str.replace("^", "'")).otherwise(text)
    header = pl.DataFrame([[h or None for h in headings]], orient="row")
    parts = (frame.with_columns(safe).write_csv(include_header=False) for frame in (header, rows))
    return "".join(parts).encode()


def _array(record: Parameters, key: str, *shape: int) -> Floats:
    array = np.array(record[key], float)
    if (array.size or np.prod(shape)) and (array.shape != shape or not np.isfinite(array).all()):
        raise ValueError(f"{key} has the wrong shape or a missing value")
    return array.reshape(shape)


def _scorer(record: Parameters, k: int, d: int) -> Scorer:
    if record["model"] == "logistic":
        weights = _array(record, "weights", k, d)
        intercepts = _array(record, "intercepts", k)
        return Logistic(np.zeros(d), weights, intercepts, np.ones(d, bool))
    if record["model"] not in MODELS:
        raise ValueError(f"there is no model {quoted(record['model'])}")
    priors = _array(record, "priors", k)
    covariances = _array(record, "covariances", k, d, d)
    if k < 2 or (priors <= 0).any() or (covariances.diagonal(0, 1, 2) <= 0).any():
        raise ValueError("it needs two classes, with positive priors and variances")
    model = solve(Mixture(priors, _array(record, "means", k, d), covariances))
    if not isinstance(model, Classifier):
        raise ValueError("a covariance is singular")
    return model


def _text_scores(record: Parameters, k: int, texts: list[str]) -> Floats:
    words = {word: i for i, word in enumerate(record["vocabulary"])}
    size = len(words)
    priors = _array(record, "priors", k)
    chances = _array(record, "word_probabilities", k, size)
    if (
        len(record["features"]) != 1
        or k < 2
        or (priors <= 0).any()
        or ((chances < 0) | (chances > 1)).any()
    ):
        raise ValueError("it needs one column of text, two classes and proper probabilities")
    model = TextModel(record["model"] == "bernoulli-nb", priors, chances)
    return model.scores(count_words(texts, words)[:, :size])


@np.errstate(over="ignore", invalid="ignore")
def score(record: Parameters, inputs: Floats | list[str]) -> pl.DataFrame:
    """The columns of predictions for rows of features, or for texts. Null where there is none."""
    if isinstance(inputs, list):
        added = _decided(record, softmax(_text_scores(record, len(record["classes"]), inputs)))
    elif record["model"] == "regression":
        added = _regressed(record, inputs)
    else:
        added = _decided(
            record, posteriors(_scorer(record, len(record["classes"]), inputs.shape[1]), inputs)
        )
    # A gap, an impossible message and an overflow all end as a number that is not finite.
    return added.select(pl.when(pl.all_horizontal(pl.col(pl.Float64).is_finite())).then(pl.all()))


def _regressed(record: Parameters, values: Floats) -> pl.DataFrame:
    predicted = _array(record, "intercept") + values @ _array(
        record, "coefficients", values.shape[1]
    )
    if (variance := _array(record, "variance_ml")) < 0:
        raise ValueError("the variance is negative")
    return pl.DataFrame({"predicted": predicted, "sd": np.full(len(values), np.sqrt(variance))})


def _decided(record: Parameters, table: Floats) -> pl.DataFrame:
    classes = pl.Series(record["classes"], dtype=pl.String)
    if (k := len(classes)) > classes.drop_nulls().n_unique():
        raise ValueError("each class needs a name of its own")
    chances = {f"p_{name}": p for name, p in zip(classes, table.T, strict=True)}
    chosen = decide(table, _array(record, "costs", k, k))
    return pl.DataFrame({"predicted": classes.gather(chosen), **chances})
