"""The model as spreadsheet formulas, in functions that Excel 2007 and LibreOffice both have.

No formula holds any of the user's text: names and levels are reached by reference.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from xlsxwriter.utility import xl_col_to_name, xl_range_abs

from gauss_desktop.data.recipe import Feature, Part
from gauss_desktop.data.terms import is_derived
from gauss_desktop.files.formats.contents import Block
from gauss_desktop.files.formats.description import missing_codes
from gauss_desktop.files.predictions import needed_columns
from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.models.categories import Category, categories_of
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.formulas import (
    DiagonalScores,
    LinearScores,
    PredictionInterval,
    QuadraticScores,
    ScoreFormula,
)
from gauss_desktop.words import unique_name

_NEVER = "-1E+300"  # The score of a class that a level rules out.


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


def derived(model: FittedModel) -> dict[str, Block]:
    """The numbers of the formula. Class k scores log πₖ + constantₖ + a term."""
    if not model.classes:
        return _interval_blocks(model)
    formula: ScoreFormula = model.parameters.formula()
    classes = model.classes
    features = model.recipe.names
    found = {}
    if isinstance(formula, LinearScores):
        found["centre"] = Block("Centre", ["Centre"], features, [formula.centre.tolist()])
        found["score weights"] = Block("Weights", classes, features, formula.weights.tolist())
    elif isinstance(formula, QuadraticScores):
        axes = [f"z{j + 1}" for j in range(formula.whiteners.shape[1])]
        for k, name in enumerate(classes):
            values = formula.whiteners[k].T.tolist()
            found[f"whitener {k}"] = Block(f"Whitening of {name}", features, axes, values)
    else:
        if formula.tables:  # The model's own sheet has no means for the dummies.
            found["means"] = Block("Centres", classes, features, formula.means.tolist())
        found["scales"] = Block(
            "1 / standard deviation", classes, features, formula.scales.tolist()
        )
    column = (formula.constants - np.log(model.priors))[:, None].tolist()
    return found | {"constants": Block("Constants of the scores", classes, ["Constant"], column)}


def _interval_blocks(model: FittedModel) -> dict[str, Block]:
    interval: PredictionInterval | None = model.parameters.formula().interval
    if interval is None:
        return {}
    features = model.recipe.names
    axes = [f"z{j + 1}" for j in range(len(interval.whitener))]
    figures = ["Student's t times the unbiased SD", "Rows"]
    return {
        "interval": Block("95% interval", figures, ["Value"], [[interval.scale], [interval.n]]),
        "centre": Block("Centre", ["Centre"], features, [interval.centre.tolist()]),
        "whitener": Block("Whitening", features, axes, interval.whitener.T.tolist()),
    }


def columns(model: FittedModel, areas: Mapping[str, Area]) -> list[SheetColumn]:
    """Inputs, then results, then the working: features, and for a classifier scores and costs."""
    inputs = needed_columns(model)
    classes = model.classes
    d = len(model.recipe.features)
    k = max(len(classes), 1)
    start = len(inputs) + 1 + k + (2 if "interval" in areas else 0)
    x = _span(start, d)
    ready = _span(start + d)

    def guarded(formula: str, condition: str = ready) -> str:
        return f'=IF({condition},{formula},"")'

    cells = {name: _span(j) for j, name in enumerate(inputs)}
    working = []
    for feature in model.recipe.features:
        value = _feature(feature, cells, model, areas)
        working.append(SheetColumn(feature.name, "working", value))
    tests = [f"COUNT({x})={d}"]
    for column in (name for name in inputs if name in model.unmet):
        unmet = areas[f"unmet {column}"].at()
        tests.append(f"SUMPRODUCT(--EXACT(TRIM({cells[column]}),TRIM({unmet})))=0")
    working.append(SheetColumn("complete", "working", f"=AND({','.join(tests)})"))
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
        if interval := areas.get("interval"):
            square = f"SUMPRODUCT(MMULT({x}-{areas['centre'].at()},{areas['whitener'].at()})^2)"
            reach = f"{interval.at(0)}*SQRT(1+(1+{square})/{interval.at(1)})"
            working.append(SheetColumn("half the 95% interval", "working", guarded(reach)))
            for name, sign in (("low", "-"), ("high", "+")):
                end = f"{_span(len(inputs))}{sign}{_span(start + d + 1)}"
                results.append(SheetColumn(unique_name(name, inputs), "result", guarded(end)))
        return given + results + working

    formula = model.parameters.formula()
    first = start + d + 1
    chances = _span(len(inputs) + 1, k)
    scores = _span(first, k)
    regrets = _span(first + k, k)
    counted = isinstance(formula, DiagonalScores) and formula.tables
    categories = categories_of(model.recipe) if counted else ()
    scored = f"AND({ready},MAX({scores})>{_NEVER}/2)" if counted else ready
    # The last class whose expected cost ties with the least, as in models.decisions.
    places = f"COLUMN({regrets})-{_column_number(first + k)}+1"
    chosen = f"SUMPRODUCT(MAX(({regrets}<=MIN({regrets})*(1+1E-10))*({places})))"
    answer = f"INDEX({areas['classes'].at()},{chosen})"
    if reject := areas.get("reject"):
        least = f"MIN({regrets})+SUMPRODUCT(MMULT({chances},{areas['least'].at()}))"
        answer = f'IF({least}>{reject.at()}*(1+1E-10),"",{answer})'
    results = [SheetColumn("predicted", "result", guarded(answer, scored))]
    costs = areas["costs"]
    expected = []
    lookups = []
    for j, name in enumerate(classes):
        chance = f"EXP({_span(first + j)}-MAX({scores}))/SUMPRODUCT(EXP({scores}-MAX({scores})))"
        results.append(SheetColumn(f"p_{name}", "figure", guarded(chance, scored)))
        score = _score(formula, areas, x, j)
        if categories:
            own = _span(first + 2 * k + j * len(categories), len(categories))
            score += f"+IF(MIN({own})>0,SUMPRODUCT(LN({own})),{_NEVER})"
        for category in categories:
            lookup = guarded(_level_probability(category, start, areas, j))
            lookups.append(SheetColumn(f"P({category.column} | {name})", "working", lookup))
        working.append(SheetColumn(f"score of {name}", "working", guarded(score)))
        regret = f"SUMPRODUCT(MMULT({chances},{costs.at(column=j)}-{areas['least'].at()}))"
        expected.append(SheetColumn(f"extra cost of {name}", "working", guarded(regret, scored)))
    return given + results + working + expected + lookups


def _span(first: int, size: int = 1) -> str:
    ends = dict.fromkeys([first, first + size - 1])
    return ":".join(f"${xl_col_to_name(j)}#" for j in ends)


def _column_number(j: int) -> str:
    """By reference, so that the user may insert columns."""
    return f"MIN(COLUMN({_span(j)}))"


def _feature(
    feature: Feature,
    cells: Mapping[str, str],
    model: FittedModel,
    areas: Mapping[str, Area],
) -> str:
    """The product of the parts, or "" for a gap, an unknown level or a value outside a domain."""
    tests = []
    factors = []
    for part in feature.parts:
        cell = cells[part.column]
        if part.level is None:
            tests.append(f"ISNUMBER({cell})")
            tests += [f"{cell}<>{repr(code).upper()}" for code in missing_codes(model)]
            if part.column in model.conventions.dates:
                cell = f"({cell}-DATE(1970,1,1))"
            factors.append(_number(part, cell))
            continue
        # EXACT minds letter case, and has none of the wildcards of MATCH and COUNTIF.
        levels = areas[f"levels {part.column}"]
        own = levels.at(model.recipe.coding[part.column].index(part.level))
        tests.append(f"SUMPRODUCT(--EXACT(TRIM({cell}),TRIM({levels.at()})))=1")
        factors.append(f"IF(EXACT(TRIM({cell}),TRIM({own})),1,0)")
    value = "*".join(factors)
    if is_derived(feature.term):
        value = f'IFERROR(IF(ABS({value})<={MAX_MAGNITUDE:.0E},{value},""),"")'
    test = tests[0] if len(tests) == 1 else f"AND({','.join(tests)})"
    return f'=IF({test},{value},"")'


def _number(part: Part, cell: str) -> str:
    if part.transform is None:
        return cell
    if part.transform.function == "log":
        return f"LN({cell})"
    if part.transform.function == "sqrt":
        return f"SQRT({cell})"
    exponent = repr(part.transform.power).upper()
    if part.transform.power.is_integer():
        return f"POWER({cell},{exponent})"
    # Spreadsheets take odd roots of negative numbers, which the model does not.
    return f"IF({cell}<0,NA(),POWER({cell},{exponent}))"


def _level_probability(category: Category, start: int, areas: Mapping[str, Area], k: int) -> str:
    """P(level | class k), from the row's dummies. Its features begin in the column `start`."""
    dummies = _span(start + category.start, len(category.levels) - 1)
    place = f"IF(SUM({dummies})=0,1,1+MATCH(1,{dummies},0))"
    return f"INDEX({areas[f'table {category.column}'].at(column=k)},{place})"


def _score(formula: ScoreFormula, areas: Mapping[str, Area], x: str, k: int) -> str:
    if isinstance(formula, LinearScores):
        term = f"+SUMPRODUCT({x}-{areas['centre'].at()},{areas['score weights'].at(k)})"
    elif isinstance(formula, QuadraticScores):
        whitened = f"MMULT({x}-{areas['means'].at(k)},{areas[f'whitener {k}'].at()})"
        term = f"-SUMPRODUCT({whitened}^2)/2"
    else:
        term = f"-SUMPRODUCT((({x}-{areas['means'].at(k)})*{areas['scales'].at(k)})^2)/2"
    return f"LN({areas['priors'].at(k, 0)})+{areas['constants'].at(k)}{term}"
