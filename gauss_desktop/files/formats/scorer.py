"""A Python file that scores new rows with NumPy alone."""

from string import Template

from gauss_desktop.files import spreadsheet_text
from gauss_desktop.files.formats.description import describe
from gauss_desktop.files.predictions import REJECTED, YIELDING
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

A row that lacks a value, or has a level that the model never met, is left unscored, and its
"note" says why.
"""

import argparse
import csv
import datetime
import io
import math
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
COLUMNS = {
$columns
}
GAPS = {
$gaps
}
NOTES = {
$notes
}


def predict(table, decimal="."):
    """A dict of arrays, "predicted" first. A row that cannot be scored gets "" or NaN."""
    x = features(table, decimal)
    with np.errstate(all="ignore"):
        found = score(np.nan_to_num(x))
    first_figure = next(values for values in found.values() if values.dtype.kind != "U")
    scored = ~np.isnan(x).any(axis=1) & np.isfinite(first_figure)
    notes = _notes(table, decimal, x, scored)
    if "reject" in PARAMETERS:
        notes[scored & (found["predicted"] == "")] = $rejected
    return {
        name: np.where(scored, values, "" if values.dtype.kind == "U" else np.nan)
        for name, values in found.items()
    } | {"note": notes}


def features(table, decimal="."):
    """The matrix (N, d) that `score` takes, with NaN where a feature cannot be computed."""
    raw = {name: _column(table, name, decimal) for name in COLUMNS}
    with np.errstate(all="ignore"):
        x = np.array([np.prod([_part(raw, *p) for p in parts], axis=0) for parts in FEATURES]).T
    return np.where(np.abs(x) <= $largest, x, np.nan)


def _column(table, name, decimal):
    """Numbers, days since 1970, or each row's place among the levels. NaN where there is none."""
    cells = [_tidy(cell) for cell in table[_find(name, list(table))]]
    if COLUMNS[name]["kind"] != "category":
        return np.array([_number(cell, name, row, decimal) for row, cell in enumerate(cells, 1)])
    places = {cell: _place(cell, COLUMNS[name]) for cell in set(cells)}
    return np.array([places[cell] for cell in cells], float)


def _place(cell, column):
    levels = column["levels"]
    found = [each for each in levels if each == cell]
    found = found or [each for each in levels if _cell(each) == cell]
    if cell not in GAPS["labels"]:
        found = found or [each for each in levels if _plain(each) == _plain(cell)]
    return levels.index(found[0]) if len(found) == 1 and found[0] not in column["unmet"] else np.nan


def _plain(label):
    """What labels share if they differ only by letter case, or as 1 and 1.0 do."""
    return re.sub(r"^(-?\\d+)[.,]00?$$", r"\\1", unicodedata.normalize("NFKC", label).casefold())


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

def _notes(table, decimal, x, scored):
    """For each row that is not scored, the column and the value that stopped it."""
    notes = np.full(len(x), "", object)
    if scored.all():
        return notes
    raw = {name: _column(table, name, decimal) for name in COLUMNS}
    cells = {name: [_tidy(c) for c in table[_find(name, list(table))]] for name in COLUMNS}
    for i in np.flatnonzero(~scored):
        row = {name: cells[name][i] or NOTES["empty"] for name in COLUMNS}
        lacking = [name for name in COLUMNS if np.isnan(raw[name][i])]
        found = [
            NOTES["level"].format(name, row[name])
            for name in lacking
            if name in PARAMETERS["coding"] and cells[name][i] not in GAPS["labels"]
        ]
        for term, parts, value in zip(NOTES["terms"], FEATURES, x[i]):
            columns = dict.fromkeys(part[0] for part in parts)
            if np.isnan(value) and not set(columns) & set(lacking):
                values = ", ".join(f"{name} = {row[name]}" for name in columns)
                found.append(NOTES["domain"].format(term, values))
        found += [NOTES["missing"].format(name, row[name]) for name in lacking]
        notes[i] = found[0] if found else NOTES["other"]
    return notes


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
    if cell.lower() in GAPS["numbers"]:
        return np.nan
    if COLUMNS[column]["kind"] == "date":
        if not re.fullmatch(r"\\d{4}-\\d\\d-\\d\\d([ T][\\d:.]+)?", cell):
            raise ValueError(f"Row {row}, column {column!r}: write {cell!r} as 2026-01-31.")
        since = datetime.datetime.fromisoformat(cell[:26]) - datetime.datetime(1970, 1, 1)
        return since.total_seconds() / 86400
    mark = re.escape(decimal)
    if re.fullmatch(rf"[-+]?(\\d+{mark}?\\d*|{mark}\\d+)([eE][-+]?\\d+)?", cell):
        value = float(cell.replace(decimal, "."))
        if np.isfinite(value):
            return np.nan if value in GAPS["codes"] else value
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
    rows = list(csv.reader(io.StringIO(text.strip("\\r\\n"), ""), delimiter=separator))
    # In a table of one column, a blank line is a row with a gap.
    rows = [row or [""] for row in rows if row or len(rows[0]) == 1]
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        raise ValueError("The table needs a header, and rows of the same length below it.")
    return rows[0], rows[1:]


def _free(name, header):
    """The name, with the first suffix (2), (3), ... that keeps it apart from the input's."""
    candidates = [name, *(f"{name} ({n})" for n in range(2, len(header) + 3))]
    return next(each for each in candidates if each not in map(str.strip, header))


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
    names = [_free(name, header) if name in $yielding else name for name in added]
    header = [f"{name} (input)" if name in names else name for name in header]
    writer.writerow(map(_cell, [*header, *names]))
    for row, *results in zip(rows, *added.values()):
        writer.writerow(map(_cell, [*row, *results]))


if __name__ == "__main__":
    main()
''')

_REGRESSION = '''\
def score(x):
    """The fitted value, the noise's plug-in SD and the 95% prediction interval, for each row."""
    predicted = FORMULA["intercept"] + x @ np.array(FORMULA["coefficients"])
    reach = np.nan  # A ridge or an exact fit has no interval.
    if interval := FORMULA["interval"]:
        whitened = (x - interval["centre"]) @ np.array(interval["whitener"]).T
        reach = interval["scale"] * np.sqrt(1 + (1 + (whitened**2).sum(axis=1)) / interval["n"])
    sd = np.full(len(x), FORMULA["sd"])
    return {"predicted": predicted, "sd": sd, "low": predicted - reach, "high": predicted + reach}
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
    rejected = (posteriors @ costs).min(axis=1) > PARAMETERS.get("reject", np.inf) * (1 + 1e-10)
    found = {"predicted": np.where(rejected, "", np.array(classes)[chosen]), **chances}
    if "df" in FORMULA:
        found["typicality"] = typicality(x, posteriors.argmax(axis=1))
    return found


def typicality(x, likeliest):
    """The chi-squared tail of each row's squared Mahalanobis distance from its likeliest class."""
    half = np.empty(len(x))
    whiteners = FORMULA.get("whiteners") or FORMULA["scales"]
    for k in np.unique(likeliest):
        w = np.array(whiteners[k % len(whiteners)])  # Classes may share one.
        centred = x[likeliest == k] - FORMULA["means"][k]
        whitened = centred @ w.T if w.ndim == 2 else centred * w
        half[likeliest == k] = (whitened**2).sum(axis=1) / 2
    df = FORMULA["df"]
    tail = np.array([math.erfc(root) for root in np.sqrt(half)]) if df % 2 else np.zeros(len(x))
    for power in np.arange(df % 2 / 2, df / 2):
        tail += np.exp(power * np.log(np.maximum(half, 1e-300)) - half - math.lgamma(power + 1))
    return np.minimum(tail, 1) if df else tail * np.nan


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
    found = describe(model)
    return _SOURCE.substitute(
        parameters=_entries(record),
        formula=_entries(found.formula),
        features="\n".join(f"    {parts!r}," for parts in found.features),
        columns=_entries({column["name"]: column for column in found.columns}),
        gaps=_entries(found.gaps),
        notes=_entries(found.notes),
        rejected=repr(REJECTED),
        yielding=repr(YIELDING),
        largest=repr(MAX_MAGNITUDE),
        formula_text=repr(spreadsheet_text.FORMULA),
        number_text=repr(spreadsheet_text.NUMBER),
        score=_SCORE[type(model.parameters.formula())],
    ).encode()


def _entries(values: Record) -> str:
    return "\n".join(f"    {key!r}: {value!r}," for key, value in values.items())
