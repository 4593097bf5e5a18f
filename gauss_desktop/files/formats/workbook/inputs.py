"""From the cells that are typed to features, and to a note on why a row has no answer."""

from gauss_desktop.data.recipe import Feature, Part
from gauss_desktop.data.terms import is_derived
from gauss_desktop.files import unscored
from gauss_desktop.files.formats.description import gap_texts, missing_codes
from gauss_desktop.files.formats.workbook.references import (
    Areas,
    Groups,
    SheetColumn,
    cell,
    cells,
    headings,
    only_if,
)
from gauss_desktop.files.predictions import REJECTED, needed_columns
from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.words import unique_name

FEATURES = cells("features")  # A feature that lacks an input is 0.
MEASURED = cells("measured")  # For each feature 1 or 0, if the model scores rows with gaps.
READY = cells("ready")

# The states of an input. A row's note is of its highest.
_VALID = 0
_MISSING = 1
_UNKNOWN_LEVEL = 2
_NOT_A_NUMBER = 3
_STATES = cells("states")


def name_lists(model: FittedModel) -> dict[str, tuple[str, list[str]]]:
    """The titles and texts of the lists in which formulas look an input up."""
    gaps = gap_texts(model)
    lists = {"number gaps": ("Missing, in place of a number", gaps["numbers"])}
    if model.recipe.coding:
        lists["level gaps"] = "Missing, in place of a level", gaps["labels"]
    lists = {key: (title, sorted({*texts} - {""})) for key, (title, texts) in lists.items()}
    for column, levels in model.recipe.coding.items():
        lists[f"levels {column}"] = f"Levels of {column}", list(levels)
    for column, levels in model.unmet.items():
        lists[f"unmet {column}"] = f"Levels of {column} that are not scored", list(levels)
    return lists


def input_groups(model: FittedModel, areas: Areas) -> Groups:
    """The inputs, their states, the features, and whether the row can be scored."""
    places = {name: j for j, name in enumerate(needed_columns(model))}
    groups: Groups = {"inputs": [], "states": [], "features": [], "measured": []}
    for name, j in places.items():
        state = _state(name, cell("inputs", j), model, areas)
        groups["inputs"].append(SheetColumn(name, "input"))
        groups["states"].append(SheetColumn(f"fault in {name}", "working", state, _MISSING))
    for feature in model.recipe.features:
        states = "+".join(cell("states", places[part.column]) for part in feature.parts)
        value = _feature(feature, places, model, areas)
        formula = f"IF({states}={_VALID},{value},0)"
        groups["features"].append(SheetColumn(feature.name, "working", formula, 0))
        if model.spec.scores_partial:
            formula = f"IF({states}={_VALID},1,0)"
            groups["measured"].append(SheetColumn(f"has {feature.name}", "working", formula, 0))
    enough = f"MAX({_STATES})={_VALID}"
    if model.spec.scores_partial:
        enough = f"MAX({_STATES})<={_MISSING},SUM({MEASURED})>0"
    ready = f"AND(COUNT({FEATURES})={len(model.recipe.features)},{enough})"
    return groups | {"ready": [SheetColumn("can be scored", "working", ready, False)]}


def note_column(model: FittedModel) -> SheetColumn:
    """Says why `predicted` is empty in a row that is not, in the words of `predict`."""
    worst = f"MATCH(MAX({_STATES}),{_STATES},0)"
    name = f"INDEX({headings('inputs')},{worst})"
    text = f"TRIM(INDEX({cells('inputs')},{worst}))"
    written = f'IFERROR(IF({text}="",NA(),{text}),"{unscored.EMPTY_CELL}")'
    wordings = unscored.MISSING_VALUE, unscored.UNKNOWN_LEVEL, "Not a number in {}: {}"
    starts = ",".join(f'"{wording.partition("{")[0]}"' for wording in wordings)
    fault = f'CHOOSE(MAX({_STATES}),{starts})&{name}&": "&{written}'
    undefined = f"INDEX({headings('features')},SUMPRODUCT(MATCH(0,LEN({FEATURES}),0)))"
    domain = f'"{unscored.OUTSIDE_DOMAIN.partition("{")[0]}"&{undefined}'
    defined = f"COUNT({FEATURES})={len(model.recipe.features)}"
    why = f"IF(OR(MAX({_STATES})>{_MISSING},{defined}),{fault},{domain})"
    if model.classes:
        declined = f'IF(COUNT({cells("posteriors")})>0,"{REJECTED}","{unscored.IMPOSSIBLE}")'
        why = f"IF({READY},{declined},{why})"
    unanswered = f'AND(COUNTA({cells("inputs")})>0,{cells("predicted")}="")'
    heading = unique_name("note", needed_columns(model))
    return SheetColumn(heading, "note", only_if(unanswered, why))


def _is_among(text: str, names: str) -> str:
    # EXACT minds letter case, and has none of the wildcards of MATCH and COUNTIF.
    return f"SUMPRODUCT(--EXACT(TRIM({text}),TRIM({names})))>0"


def _state(name: str, typed: str, model: FittedModel, areas: Areas) -> str:
    if name in model.recipe.coding:
        valid = _is_among(typed, areas[f"levels {name}"].at())
        state = str(_VALID)
        if name in model.unmet:
            unmet = _is_among(typed, areas[f"unmet {name}"].at())
            state = f"IF({unmet},{_UNKNOWN_LEVEL},{_VALID})"
        gap = _is_among(typed, areas["level gaps"].at())
        fault = _UNKNOWN_LEVEL
    else:
        valid = f"ISNUMBER({typed})"
        state = str(_VALID)
        if codes := [f"{typed}={repr(code).upper()}" for code in missing_codes(model)]:
            state = f"IF(OR({','.join(codes)}),{_MISSING},{_VALID})"
        gap = _is_among(f"LOWER({typed})", areas["number gaps"].at())
        fault = _NOT_A_NUMBER
    filled = f"IF({valid},{state},IF({gap},{_MISSING},{fault}))"
    return f'IFERROR(IF(TRIM({typed})="",{_MISSING},{filled}),{_MISSING})'  # Such as #N/A.


def _feature(feature: Feature, places: dict[str, int], model: FittedModel, areas: Areas) -> str:
    """The product of the parts, or "" outside a term's domain."""
    factors = []
    for part in feature.parts:
        typed = cell("inputs", places[part.column])
        if part.level is not None:
            place = model.recipe.coding[part.column].index(part.level)
            own = areas[f"levels {part.column}"].at(place)
            factors.append(f"IF(EXACT(TRIM({typed}),TRIM({own})),1,0)")
        elif part.column in model.conventions.dates:
            factors.append(_number(part, f"({typed}-DATE(1970,1,1))"))
        else:
            factors.append(_number(part, typed))
    value = "*".join(factors)
    if is_derived(feature.term):
        return f'IFERROR(IF(ABS({value})<={MAX_MAGNITUDE:.0E},{value},""),"")'
    return value


def _number(part: Part, typed: str) -> str:
    if part.transform is None:
        return typed
    if part.transform.function == "log":
        return f"LN({typed})"
    if part.transform.function == "sqrt":
        return f"SQRT({typed})"
    exponent = repr(part.transform.power).upper()
    if part.transform.power.is_integer():
        return f"POWER({typed},{exponent})"
    # Spreadsheets take odd roots of negative numbers, which the model does not.
    return f"IF({typed}<0,NA(),POWER({typed},{exponent}))"
