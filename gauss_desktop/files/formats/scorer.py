"""A Python file that scores new rows with NumPy alone."""

from dataclasses import asdict
from string import Template

import numpy as np

from gauss_desktop.files import numbers, spreadsheet_text
from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.formulas import (
    DiagonalScores,
    LinearPrediction,
    LinearScores,
    QuadraticScores,
)
from gauss_desktop.models.records import Record

# The user's names reach the source only through repr, so they can never be code.
_SOURCE = Template('''\
"""A model fitted in Gauss Desktop. It needs only NumPy.

As a module:  predict({"column": [values], ...}), or predict(a pandas DataFrame)
As a script:  python scorer.py TABLE.csv [--decimal ,] [--encoding NAME] > predictions.csv

A row that lacks a value, or has a level that the model never met, is left unscored.
"""

import argparse
import csv
import io
import re
import sys
import unicodedata

import numpy as np

PARAMETERS = {
$parameters
}
# The numbers that `score` reads, worked out from the parameters.
FORMULA = {
$formula
}
# Each feature is a product of parts. A part is a column, a function of it, and its argument.
FEATURES = [
$features
]
COLUMNS = $columns
GAPS = $gaps


def predict(table, decimal="."):
    """A dict of arrays, "predicted" first. A row that cannot be scored gets "" or NaN."""
    x = features(table, decimal)
    with np.errstate(divide="ignore", invalid="ignore"):
        found = score(np.nan_to_num(x))
    scored = ~np.isnan(x).any(axis=1) & ~np.isnan(list(found.values())[-1])
    return {
        name: np.where(scored, values, "" if values.dtype.kind == "U" else np.nan)
        for name, values in found.items()
    }


def features(table, decimal="."):
    """The matrix (N, d) that `score` takes, with NaN where a feature cannot be computed."""
    raw = {name: _column(table, name, decimal) for name in COLUMNS}
    with np.errstate(all="ignore"):
        x = np.array([np.prod([_part(raw, *p) for p in parts], axis=0) for parts in FEATURES]).T
    return np.where(np.abs(x) <= $largest, x, np.nan)


def _column(table, name, decimal):
    """Numbers, or for a category each row's place among its levels. NaN where there is none."""
    cells = [_tidy(cell) for cell in table[_find(name, list(table))]]
    if name not in PARAMETERS["coding"]:
        return np.array([_number(cell, name, row, decimal) for row, cell in enumerate(cells, 1)])
    unmet = PARAMETERS.get("unmet_levels", {}).get(name, ())
    levels = [(j, each) for j, each in enumerate(PARAMETERS["coding"][name]) if each not in unmet]
    known = {_cell(each): j for j, each in levels} | {each: j for j, each in levels}
    return np.array([known.get(cell, np.nan) for cell in cells], float)


def _part(raw, column, function, argument):
    x = raw[column]
    if function == "level":
        return np.where(np.isnan(x), np.nan, x == PARAMETERS["coding"][column].index(argument))
    if function == "log":
        return np.log(x)
    if function == "sqrt":
        return np.sqrt(x)
    return x**argument if function == "power" else x


$score

def _tidy(cell):
    return unicodedata.normalize("NFC", str(cell).strip())


def _find(name, names):
    found = [n for n in names if _tidy(n) == name]
    found = found or [n for n in names if _tidy(n) == _cell(name)]
    found = found or [n for n in names if _tidy(n).casefold() == name.casefold()]
    if len(found) != 1:
        raise ValueError(f"The table needs exactly one column {name!r}.")
    return found[0]


def _number(cell, column, row, decimal):
    if cell.lower() in GAPS:
        return np.nan
    mark = re.escape(decimal)
    if re.fullmatch(rf"[-+]?(\\d+{mark}?\\d*|{mark}\\d+)([eE][-+]?\\d+)?", cell):
        value = float(cell.replace(decimal, "."))
        if np.isfinite(value):
            return value
    raise ValueError(
        f"Row {row}, column {column!r}: {cell!r} is no plain number with decimal mark {decimal!r}."
    )


def _cell(value):
    """Text that a spreadsheet would run as a formula gets an apostrophe."""
    if not isinstance(value, str):
        return "" if np.isnan(value) else float(value)
    risky = re.search($formula_text, value) and not re.fullmatch($number_text, value)
    return "'" + value if risky else value


def _read(path, encoding):
    with open(path, encoding=encoding, newline="") as file:
        text = file.read()
    first = text.lstrip().splitlines()[:1]
    separator = max("\\t;,", key=lambda s: len(next(csv.reader(first, delimiter=s), [])))
    rows = [row for row in csv.reader(io.StringIO(text, ""), delimiter=separator) if row]
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        raise ValueError("The table needs a header, and rows of the same length below it.")
    return rows[0], rows[1:]


def main():
    parser = argparse.ArgumentParser(description="Score a CSV file that has a header.")
    parser.add_argument("table")
    parser.add_argument("--decimal", choices=[".", ","], default=".")
    parser.add_argument("--encoding", default="utf-8-sig")
    args = parser.parse_args()
    try:
        header, rows = _read(args.table, args.encoding)
        table = {name: [row[j] for row in rows] for j, name in enumerate(header)}
        for name in COLUMNS:
            _find(name, header)
        added = predict(table, args.decimal)
    except (OSError, LookupError, ValueError, csv.Error) as error:
        parser.error(str(error))
    sys.stdout.reconfigure(encoding="utf-8", newline="")
    writer = csv.writer(sys.stdout, lineterminator="\\n")
    header = [f"{name} (input)" if name in added else name for name in header]
    writer.writerow(map(_cell, [*header, *added]))
    for row, *results in zip(rows, *added.values()):
        writer.writerow(map(_cell, [*row, *results]))


if __name__ == "__main__":
    main()
''')

_REGRESSION = '''\
def score(x):
    """The fitted value, and the plug-in standard deviation of the noise, for each row of x."""
    predicted = FORMULA["intercept"] + x @ np.array(FORMULA["coefficients"])
    return {"predicted": predicted, "sd": np.full(len(x), FORMULA["sd"])}
'''

_CLASSIFIER = '''\
def score(x):
    """The class of least expected cost, and the posteriors, for each row of x."""
    classes = PARAMETERS["classes"]
    costs = np.array(PARAMETERS["costs"])
    scores = np.log(PARAMETERS["priors"]) + FORMULA["constants"] + terms(x)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    posteriors = odds / odds.sum(axis=1, keepdims=True)
    regret = posteriors @ (costs - costs.min(axis=1, keepdims=True))
    tied = regret <= regret.min(axis=1, keepdims=True) * (1 + 1e-10)
    chosen = (tied * np.arange(len(classes))).max(axis=1)  # A tie goes to the later class.
    chances = {f"p_{name}": p for name, p in zip(classes, posteriors.T)}
    return {"predicted": np.array(classes)[chosen], **chances}


'''

_LINEAR = '''\
def terms(x):
    """The part (N, K) of each class's score that depends on x."""
    return (x - FORMULA["centre"]) @ np.array(FORMULA["weights"]).T
'''

_SQUARES = Template('''\
def whiten(x, w):
    return $whiten


def $name(x):
    """The part (N, K) of each class's score that depends on x, less the nearest class's."""
    means = np.array(FORMULA["means"])
    whiteners = np.array(FORMULA["$whiteners"])
    squares = [(whiten(x - mean, w) ** 2).sum(axis=1) for mean, w in zip(means, whiteners)]
    nearest = np.argmin(squares, axis=0)
    excess = np.empty((len(x), len(means)))
    # Against the nearest class, what two classes share cancels exactly even for a distant row.
    for j in np.unique(nearest):
        centred = x[nearest == j] - means[j]
        twice = 2 * whiten(centred, whiteners[j])
        for k, w in enumerate(whiteners):
            gap = whiten(centred, w - whiteners[j]) - whiten(means[k] - means[j], w)
            excess[nearest == j, k] = (gap * (gap + twice)).sum(axis=1)
    return -excess / 2
''')

_TABLES = '''

def terms(x):
    """The Gaussians' part, plus log P(level | class) for each category that is counted."""
    total = squares(x)
    for start, table in FORMULA["tables"]:
        places = np.arange(1, len(table[0]))
        levels = (x[:, start : start + len(places)] @ places).astype(int)
        total += np.log(table).T[levels]
    return total
'''

_SCORE: dict[type, str] = {
    LinearPrediction: _REGRESSION,
    LinearScores: _CLASSIFIER + _LINEAR,
    QuadraticScores: _CLASSIFIER
    + _SQUARES.substitute(name="terms", whiten="x @ w.T", whiteners="whiteners"),
    DiagonalScores: _CLASSIFIER
    + _SQUARES.substitute(name="squares", whiten="x * w", whiteners="scales")
    + _TABLES,
}


def to_scorer(record: Record, model: FittedModel) -> bytes:
    formula = model.parameters.formula()
    arrays = {key: value for key, value in asdict(formula).items() if key not in ("used", "tables")}
    if model.classes:
        arrays["constants"] -= np.log(model.priors)  # So that the priors can be edited.
    described = ([part.description for part in feature.parts] for feature in model.recipe.features)
    values = {key: np.asarray(value).tolist() for key, value in arrays.items()}
    if isinstance(formula, DiagonalScores):
        values["tables"] = [(each.start, each.probabilities.tolist()) for each in formula.tables]
    return _SOURCE.substitute(
        parameters=_entries(record),
        formula=_entries(values),
        features="\n".join(f"    {parts!r}," for parts in described),
        columns=repr([term.column for term in model.recipe.needed_terms]),
        largest=repr(MAX_MAGNITUDE),
        gaps=repr([*numbers.NUMBER_GAPS, "<na>"]),
        formula_text=repr(spreadsheet_text.FORMULA),
        number_text=repr(spreadsheet_text.NUMBER),
        score=_SCORE[type(formula)],
    ).encode()


def _entries(values: Record) -> str:
    return "\n".join(f"    {key!r}: {value!r}," for key, value in values.items())
