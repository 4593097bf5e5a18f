"""The model as spreadsheet formulas, in functions that Excel 2007 and LibreOffice both have.

No formula holds any of the user's text: names and levels are reached by reference.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from xlsxwriter.utility import xl_col_to_name, xl_range_abs

from gauss_desktop.files.columns import sources
from gauss_desktop.files.formats.contents import Block
from gauss_desktop.files.parameters import Parameters
from gauss_desktop.files.predictions import source_columns
from gauss_desktop.numerics.factor import whitener


@dataclass(frozen=True, slots=True)
class Area:
    """Where a block's values stand on a sheet."""

    sheet: str
    top: int
    left: int
    height: int
    width: int

    def at(self, row: int | None = None, column: int | None = None) -> str:
        """A reference to one cell, one row, one column or the whole."""
        top, bottom = (0, self.height - 1) if row is None else (row, row)
        left, right = (0, self.width - 1) if column is None else (column, column)
        cells = xl_range_abs(self.top + top, self.left + left, self.top + bottom, self.left + right)
        return f"{self.sheet}!{cells}"


@dataclass(frozen=True, slots=True)
class SheetColumn:
    """A column of the scoring sheet. In the formula, # stands for the row number."""

    heading: str
    role: Literal["input", "result", "figure", "working"]
    formula: str = ""


def derived(record: Parameters) -> dict[str, Block]:
    """What the formulas need beyond the parameters. Class k scores log πₖ + constantₖ + a term."""
    if record["model"] == "regression":
        return {}
    classes = record["classes"]
    features = record["features"]
    found = {}
    if record["model"] == "logistic":
        constants = record["intercepts"] - np.log(record["priors"])
    elif record["model"] == "lda":
        # About the centre, so that a column with a large offset keeps its digits.
        means = np.array(record["means"])
        w = whitener(np.array(record["covariances"][0]))
        centre = means.mean(0)
        whitened = (means - centre) @ w.T
        constants = (whitened**2).sum(1) / -2
        found["centre"] = Block("Centre", ["Mean of the means"], features, [centre.tolist()])
        found["weights"] = Block("Weights", classes, features, (whitened @ w).tolist())
    else:
        whiteners = whitener(np.array(record["covariances"]))
        constants = np.log(whiteners.diagonal(0, 1, 2)).sum(1)
        for k, name in enumerate(classes if record["model"] == "qda" else ()):
            axes = [f"z{j + 1}" for j in range(len(features))]
            values = whiteners[k].T.tolist()
            found[f"whitener {k}"] = Block(f"Whitening of {name}", features, axes, values)
    column = constants[:, None].tolist()
    return found | {"constants": Block("Constants of the scores", classes, ["Constant"], column)}


def columns(record: Parameters, areas: Mapping[str, Area]) -> list[SheetColumn]:
    """Inputs, then results, then the working: features, and for a classifier scores and costs."""
    inputs = source_columns(record)
    classes = record.get("classes")
    d = len(record["features"])
    k = len(classes or [None])
    start = len(inputs) + 1 + k
    x = _span(start, d)
    ready = _span(start + d)

    def guarded(formula: str) -> str:
        return f'=IF({ready},{formula},"")'

    working = [
        SheetColumn(
            name, "working", _feature(record, areas, _span(inputs.index(column)), column, level)
        )
        for name, (column, level) in zip(
            record["features"], sources(record["features"], record["coding"]), strict=True
        )
    ]
    working.append(SheetColumn("complete", "working", f"=COUNT({x})={d}"))
    given = [SheetColumn(name, "input") for name in inputs]
    if not classes:
        table = areas["coefficients"]
        slopes = Area(table.sheet, table.top + 1, table.left, d, 1).at()
        fitted = f"{table.at(0, 0)}+SUMPRODUCT(MMULT({x},{slopes}))"
        sd = f"SQRT({areas['fit'].at(0, 0)})"
        results = [
            SheetColumn("predicted", "result", guarded(fitted)),
            SheetColumn("sd", "result", guarded(sd)),
        ]
        return given + results + working

    first = start + d + 1
    chances = _span(len(inputs) + 1, k)
    scores = _span(first, k)
    regrets = _span(first + k, k)
    # The last class whose expected cost ties with the least, as in models.decisions.
    places = f"COLUMN({regrets})-{_column_number(first + k)}+1"
    chosen = f"SUMPRODUCT(MAX(({regrets}<=MIN({regrets})*(1+1E-10))*({places})))"
    results = [
        SheetColumn("predicted", "result", guarded(f"INDEX({areas['classes'].at()},{chosen})"))
    ]
    costs = areas["costs"]
    expected = []
    for j, name in enumerate(classes):
        chance = f"EXP({_span(first + j)}-MAX({scores}))/SUMPRODUCT(EXP({scores}-MAX({scores})))"
        results.append(SheetColumn(f"p_{name}", "figure", guarded(chance)))
        working.append(
            SheetColumn(f"score of {name}", "working", guarded(_score(record, areas, x, j)))
        )
        regret = f"SUMPRODUCT(MMULT({chances},{costs.at(column=j)}-{areas['least'].at()}))"
        expected.append(SheetColumn(f"extra cost of {name}", "working", guarded(regret)))
    return given + results + working + expected


def _span(first: int, size: int = 1) -> str:
    ends = dict.fromkeys([first, first + size - 1])
    return ":".join(f"${xl_col_to_name(j)}#" for j in ends)


def _column_number(j: int) -> str:
    """By reference, so that the user may insert columns."""
    return f"MIN(COLUMN({_span(j)}))"


def _feature(
    record: Parameters, areas: Mapping[str, Area], cell: str, column: str, level: str | None
) -> str:
    if level is None:
        return f'=IF(ISNUMBER({cell}),{cell},"")'
    # EXACT minds letter case, and has none of the wildcards of MATCH and COUNTIF.
    levels = areas[f"levels {column}"]
    known = f"SUMPRODUCT(--EXACT(TRIM({cell}),TRIM({levels.at()})))=1"
    own = levels.at(record["coding"][column].index(level))
    return f'=IF({known},IF(EXACT(TRIM({cell}),TRIM({own})),1,0),"")'


def _score(record: Parameters, areas: Mapping[str, Area], x: str, k: int) -> str:
    match record["model"]:
        case "logistic":
            term = f"+SUMPRODUCT({x},{areas['weights'].at(k)})"
        case "lda":
            term = f"+SUMPRODUCT({x}-{areas['centre'].at()},{areas['weights'].at(k)})"
        case "qda":
            whitened = f"MMULT({x}-{areas['means'].at(k)},{areas[f'whitener {k}'].at()})"
            term = f"-SUMPRODUCT({whitened}^2)/2"
        case _:
            term = f"-SUMPRODUCT(({x}-{areas['means'].at(k)})^2/{areas['variances'].at(k)})/2"
    return f"LN({areas['priors'].at(k, 0)})+{areas['constants'].at(k)}{term}"
