"""All that a scorer has to know of a model, as plain values that any language can print."""

from dataclasses import asdict
from typing import Any, NamedTuple

import numpy as np

from gauss_desktop.files import numbers, unscored
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.formulas import DiagonalScores, LinearPrediction, LinearScores
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.records import Record


class Description(NamedTuple):
    """Each of the `features` is a product of parts: see `Part.description`."""

    columns: list[Record]
    features: list[list[tuple[str, str, str | float | None]]]
    formula: Record
    gaps: Record
    notes: Record


def describe(model: FittedModel) -> Description:
    features = model.recipe.features
    formula = _formula(model)
    notes = {
        "level": unscored.UNKNOWN_LEVEL,
        "domain": unscored.OUTSIDE_DOMAIN,
        "missing": unscored.MISSING_VALUE,
        "other": unscored.IMPOSSIBLE if formula.get("tables") else "Too large to score",
        "empty": unscored.EMPTY_CELL,
        "terms": [feature.term.name for feature in features],
    }
    return Description(
        [_column(model, term.column) for term in model.recipe.needed_terms],
        [[part.description for part in feature.parts] for feature in features],
        formula,
        gap_texts(model),
        notes,
    )


def missing_codes(model: FittedModel) -> list[float]:
    """The numbers, such as −999, that mean a gap to this model."""
    return [float(code) for code in numbers.values_of(model.conventions.missing or (), ".")]


def _column(model: FittedModel, name: str) -> Record:
    if name in model.recipe.coding:
        levels = list(model.recipe.coding[name])
        unmet = list(model.unmet.get(name, ()))
        return {"name": name, "kind": "category", "levels": levels, "unmet": unmet}
    return {"name": name, "kind": "date" if name in model.conventions.dates else "number"}


def gap_texts(model: FittedModel) -> Record:
    """The texts for a gap among labels and, in lower case, among numbers, with those of frames."""
    missing = model.conventions.missing
    labels = numbers.LABEL_GAPS if missing is None else ["", *missing]
    texts = numbers.NUMBER_GAPS if missing is None else [text.lower() for text in labels]
    return {
        "labels": [*labels, "None", "<NA>", "nan"],
        "numbers": [*texts, "none", "<na>", "nan", "nat"],
        "codes": missing_codes(model),
    }


def _formula(model: FittedModel) -> Record:
    formula = model.parameters.formula()
    nested = "used", "tables", "interval"
    arrays = {key: value for key, value in asdict(formula).items() if key not in nested}
    if isinstance(model.parameters, GaussianClassifier):
        arrays["df"] = model.parameters.gaussian.sum()
        if isinstance(formula, LinearScores):  # Its scores need no distances, but typicality does.
            arrays["means"] = model.parameters.mixture.means
            arrays["whiteners"] = model.parameters.whiteners
    if model.classes:
        arrays["constants"] -= np.log(model.priors)  # So that the priors can be edited.
    values = _listed(arrays)
    if isinstance(formula, DiagonalScores):
        values["tables"] = [(each.start, each.probabilities.tolist()) for each in formula.tables]
    if isinstance(formula, LinearPrediction):
        values["interval"] = _listed(asdict(formula.interval) if formula.interval else {})
    return values


def _listed(arrays: dict[str, Any]) -> Record:
    return {key: np.asarray(value).tolist() for key, value in arrays.items()}
