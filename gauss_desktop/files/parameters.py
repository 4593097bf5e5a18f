"""The parameter file: a fitted model as a record, and back again."""

import json
from pathlib import Path

import msgspec
import numpy as np

from gauss_desktop.data.columns import Conventions
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.data.terms import Dummies, Numeric, Product, Term, Transformed, Words
from gauss_desktop.document.classes import is_reject_cost
from gauss_desktop.document.study import Study
from gauss_desktop.files import disk
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.records import Record, numbers
from gauss_desktop.models.registry import FAMILIES
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted

FORMAT = "gauss-desktop-parameters"
VERSION = 2
_TERMS: dict[str, type[Term]] = {
    "numeric": Numeric,
    "dummies": Dummies,
    "words": Words,
    "transformed": Transformed,
    "product": Product,
}


def to_record(model: FittedModel, study: Study) -> Record:
    """The record of a fit to `study`. Features that it left out are only under `left_out`."""
    recipe = model.needed_recipe
    record: Record = {
        "format": FORMAT,
        "version": VERSION,
        "model": model.spec.name,
        "target": model.target,
        "n": model.n,
        "data": study.origin,
        "rows": rows_record(model, study),
        "recipe": [term_record(term) for term in recipe.terms],
        "features": list(recipe.names),
        "left_out": [name for name in model.recipe.names if name in recipe.left_out],
        "coding": {column: list(levels) for column, levels in recipe.coding.items()},
    }
    if model.selected:
        record["selected_from"] = model.selected_from
    if model.conventions.missing is not None:
        record["missing_texts"] = list(model.conventions.missing)
    if dates := sorted(model.conventions.dates.intersection(recipe.columns) - set(recipe.coding)):
        record["dates"] = dates
    if model.classes:
        penalised = bool(model.spec.regularisers or model.no_maximum)
        record |= {
            "classes": list(model.classes),
            "counts": model.counts.tolist(),
            "priors": model.priors.tolist(),
            "priors_from": "user" if model.own_priors else "counts",
            "costs": model.costs.tolist(),
            "maximum_likelihood": not penalised,
        }
    if model.reject is not None:
        record["reject"] = model.reject
    record |= model.spec.write(model.parameters, model.recipe)
    if model.unmet:
        record["unmet_levels"] = {column: list(levels) for column, levels in model.unmet.items()}
    if model.spec.accepts_mixture:
        record["source"] = "hand" if model.manual else "fitted"
    if model.manual:
        record["maximum_likelihood"] = False
    return record | {"notes": list(model.notes)}


def rows_record(model: FittedModel, study: Study) -> Record:
    """The counts of rows. A response is a value, so a row without one is `missing`."""
    rows = study.row_counts.with_fitted(model.n)
    if study.schema.regression:
        rows = rows._replace(missing=rows.missing + rows.unlabelled, unlabelled=0)
    return rows._asdict()


def from_record(record: Record) -> FittedModel:
    """A model that predicts as the recorded one did. Its spec has the default options.

    Raises ValueError, LookupError or TypeError if the record is damaged.
    """
    if record["model"] not in FAMILIES:
        raise ValueError(f"there is no model {quoted(record['model'])}")
    family = FAMILIES[record["model"]]
    recipe = Recipe(tuple(map(term_of, record["recipe"])), frozenset(record["left_out"]))
    has_text = recipe.text_column is not None
    if list(recipe.names) != record["features"] or has_text != (family.task == "text"):
        raise ValueError("the features are not those of the recipe")
    if msgspec.convert(record["coding"], dict[str, tuple[str, ...]]) != recipe.coding:
        raise ValueError("the coding is not that of the recipe")
    conventions = Conventions(
        msgspec.convert(record.get("missing_texts"), tuple[str, ...] | None),
        msgspec.convert(record.get("dates", ()), frozenset[str]),
    )
    classes: tuple[str, ...] = ()
    priors = np.zeros(0)
    costs = np.zeros((0, 0))
    if family.task != "regression":
        classes = msgspec.convert(record["classes"], tuple[str, ...])
        priors = numbers(record, "priors", len(classes))
        costs = numbers(record, "costs", len(classes), len(classes))
        if len(set(classes)) < max(len(classes), 2) or (priors <= 0).any():
            raise ValueError(
                "it needs two classes or more, with distinct names and positive priors"
            )
    reject = msgspec.convert(record.get("reject"), float | None)
    if reject is not None and not is_reject_cost(reject):
        raise ValueError("the cost of no answer is out of range")
    return FittedModel(
        spec=family(),
        recipe=recipe,
        target=record["target"],
        parameters=family.read(record, len(classes), recipe),
        n=record["n"],
        classes=classes,
        class_numbers=np.arange(len(classes)),
        counts=np.array(record.get("counts", ()), int),
        priors=priors,
        costs=costs,
        reject=reject,
        selected_from=msgspec.convert(record.get("selected_from", 0), int),
        conventions=conventions,
        unmet=msgspec.convert(record.get("unmet_levels", {}), dict[str, tuple[str, ...]]),
    )


def term_record(term: Term) -> Record:
    kind = next(name for name, each in _TERMS.items() if isinstance(term, each))
    if isinstance(term, Product):
        return {"kind": kind, "factors": [term_record(factor) for factor in term.factors]}
    return {"kind": kind, **json.loads(msgspec.json.encode(term))}


def term_of(record: Record) -> Term:
    if record["kind"] != "product":
        return msgspec.convert(record, _TERMS[record["kind"]])
    terms = [term_of(factor) for factor in record["factors"]]
    factors = tuple(term for term in terms if not isinstance(term, Product | Words))
    if len(factors) < max(len(terms), 2):
        raise ValueError("a product needs two factors or more, of numbers and categories")
    return Product(factors)


def to_json(record: Record) -> bytes:
    """The record as JSON with one key to a line, so that a matrix reads as one."""
    lines = (b'  "%s": %s' % (key.encode(), _json(value)) for key, value in record.items())
    return b"{\n%s\n}\n" % b",\n".join(lines)


def _json(value: object) -> bytes:
    if isinstance(value, list) and value and isinstance(value[0], list):
        # A matrix may hold millions of numbers, which msgspec writes ten times as fast.
        compact = msgspec.json.encode(value)
        if b"n" not in compact and b'"' not in compact:  # It would write NaN as null.
            return compact.replace(b",", b", ")
    return json.dumps(value, ensure_ascii=False, allow_nan=False).encode()


def read_parameters(path: Path) -> tuple[FittedModel, Record]:
    """The model in a parameter file of any released version, and its record in today's."""
    try:
        record = json.loads(disk.read_text(path))
    except (ValueError, RecursionError, disk.WrongEncoding):
        record = None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise Refusal(f"{quoted(path.name)} is not a JSON file of Gauss Desktop parameters.")
    if record.get("version") not in (1, VERSION):
        raise Refusal(f"{quoted(path.name)} needs a later version of Gauss Desktop.")
    try:
        if record["version"] == 1:
            record = _from_version_1(record)
        with np.errstate(over="raise", invalid="raise"):
            return from_record(record), record
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
        raise Refusal(f"{quoted(path.name)} is damaged: {error}.") from error


def _from_version_1(record: Record) -> Record:
    """Version 1 had no recipe, so its dummies are known by their names alone."""
    features = record["features"]
    coding = record.get("coding", {})
    terms = terms_from_names(features, coding, "vocabulary" in record)
    recipe = Recipe(terms)
    left_out = [*record.get("left_out", ()), *(n for n in recipe.names if n not in features)]
    return record | {
        "version": VERSION,
        "recipe": [term_record(term) for term in terms],
        "coding": coding,
        "left_out": list(dict.fromkeys(left_out)),
    }


def terms_from_names(
    features: list[str], coding: dict[str, list[str]], text: bool
) -> tuple[Term, ...]:
    """The terms behind features that are named `column` or `column=level`.

    The categories that have no feature come last.
    """
    coded = [Dummies(column, tuple(levels)) for column, levels in coding.items()]
    dummies = {f"{term.column}={level}": term for term in coded for level in term.levels[1:]}
    plain = Words if text else Numeric
    named = [dummies.get(name) or plain(name) for name in features]
    return tuple(dict.fromkeys([*named, *coded]))
