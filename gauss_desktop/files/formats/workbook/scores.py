"""Each class's score and squared Mahalanobis distance, as formulas.

Class k scores log πₖ + constantₖ + a term. A row with gaps is scored by the class's marginal.
"""

import numpy as np

from gauss_desktop.files.formats.contents import Block
from gauss_desktop.files.formats.workbook.inputs import FEATURES, MEASURED, READY
from gauss_desktop.files.formats.workbook.references import (
    Areas,
    Groups,
    SheetColumn,
    cell,
    cells,
    only_if,
)
from gauss_desktop.models.categories import Category, categories_of
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.formulas import DiagonalScores, LinearScores
from gauss_desktop.models.gaussian_classifier import GaussianClassifier

NEVER = "-1E+300"  # The score of a class that a level rules out.


def derived(model: FittedModel) -> dict[str, Block]:
    """The numbers that the formulas need besides the model's own."""
    formula = model.parameters.formula()
    classes = model.classes
    features = model.recipe.names
    constants = (formula.constants - np.log(model.priors))[:, None].tolist()
    found = {"constants": Block("Constants of the scores", classes, ["Constant"], constants)}
    if isinstance(formula, LinearScores):
        found["centre"] = Block("Centre", ["Centre"], features, [formula.centre.tolist()])
        found["score weights"] = Block("Weights", classes, features, formula.weights.tolist())
    if isinstance(formula, DiagonalScores):
        if formula.tables:  # The model's own sheet has no means for the dummies.
            found["means"] = Block("Centres", classes, features, formula.means.tolist())
    elif isinstance(model.parameters, GaussianClassifier):
        found |= _matrices(model, model.parameters)
    if isinstance(formula, DiagonalScores) or model.spec.scores_partial:
        found |= _scales(model, model.parameters)
    return found


def _matrices(model: FittedModel, classifier: GaussianClassifier) -> dict[str, Block]:
    features = model.recipe.names
    owners = model.classes if len(classifier.whiteners) > 1 else ["every class"]
    identity = np.eye(len(features))
    found = {}
    for k, name in enumerate(owners):
        whitener = classifier.whitener(k)
        axes = [f"z{j + 1}" for j in range(len(whitener))]
        found[f"whitener {k}"] = Block(f"Whitening of {name}", features, axes, whitener.T.tolist())
        if model.spec.scores_partial:
            sd = np.sqrt(classifier.mixture.variances[k])
            values = (classifier.mixture.covariance(k) / np.outer(sd, sd)).tolist()
            title = f"Correlations in {name}"
            found[f"correlations {k}"] = Block(title, features, features, values)
    if model.spec.scores_partial:
        found["identity"] = Block("Identity", features, features, identity.tolist())
    return found


def _scales(model: FittedModel, classifier: GaussianClassifier) -> dict[str, Block]:
    """Both are zero for a dummy that is counted."""
    sd = np.sqrt(np.where(classifier.gaussian, classifier.mixture.variances, 1))
    axes = model.classes, model.recipe.names
    found = {"scales": Block("1 / standard deviation", *axes, (classifier.gaussian / sd).tolist())}
    if model.spec.scores_partial:
        found["log sd"] = Block("Log standard deviation", *axes, np.log(sd).tolist())
    return found


def score_groups(model: FittedModel, areas: Areas) -> Groups:
    formula = model.parameters.formula()
    counted = isinstance(formula, DiagonalScores) and formula.tables
    categories = categories_of(model.recipe) if counted else ()
    groups: Groups = {"scores": [], "distances": [], "levels": []}

    def add(group: str, heading: str, formula: str) -> None:
        groups[group].append(SheetColumn(heading, "working", only_if(READY, formula)))

    for k, name in enumerate(model.classes):
        score = f"LN({areas['priors'].at(k, 0)})+{_log_density(model, areas, k)}"
        if categories:
            own = cells("levels", k * len(categories), len(categories))
            score += f"+IF(MIN({own})>0,SUMPRODUCT(LN({own})),{NEVER})"
        add("scores", f"score of {name}", score)
        if isinstance(model.parameters, GaussianClassifier):
            add("distances", f"squared distance from {name}", _squared_distance(model, areas, k))
        for category in categories:
            chance = _level_probability(category, areas, k)
            if model.spec.scores_partial:
                chance = f"IF({cell('measured', category.start)}=1,{chance},1)"
            add("levels", f"P({category.column} | {name})", chance)
    return groups


def _log_density(model: FittedModel, areas: Areas, k: int) -> str:
    """Of the Gaussian features, up to a constant that the classes share."""
    formula = model.parameters.formula()
    decay = f"-{cell('distances', k)}/2"
    term = decay
    if isinstance(formula, LinearScores):
        term = f"+SUMPRODUCT({FEATURES}-{areas['centre'].at()},{areas['score weights'].at(k)})"
    complete = f"{areas['constants'].at(k)}{term}"
    if not model.spec.scores_partial:
        return complete
    marginal = f"-SUMPRODUCT({MEASURED},{areas['log sd'].at(k)}){decay}"
    if "correlations 1" in areas:  # A determinant that the classes share cancels.
        marginal += f"-LN(SUMPRODUCT(MDETERM({_measured_correlations(areas, k)})))/2"
    return f"IF(MIN({MEASURED})=1,{complete},{marginal})"


def _squared_distance(model: FittedModel, areas: Areas, k: int) -> str:
    centred = f"({FEATURES}-{areas['means'].at(k)})"
    partial = model.spec.scores_partial
    if partial:
        centred += f"*{MEASURED}"
    if "whitener 0" not in areas:
        return f"SUMPRODUCT(({centred}*{areas['scales'].at(k)})^2)"
    whitener = areas.get(f"whitener {k}", areas["whitener 0"])
    complete = f"SUMPRODUCT(MMULT({centred},{whitener.at()})^2)"
    if not partial:
        return complete
    z = f"{centred}*{areas['scales'].at(k)}"
    marginal = f"SUMPRODUCT(MMULT({z},MINVERSE({_measured_correlations(areas, k)}))*{z})"
    return f"IF(MIN({MEASURED})=1,{complete},{marginal})"


def _measured_correlations(areas: Areas, k: int) -> str:
    """The class's correlations, with the identity's rows and columns for the missing features.

    That has the determinant and the inverse of the measured features' own matrix, at a fixed size.
    """
    identity = areas["identity"].at()
    correlations = areas.get(f"correlations {k}", areas["correlations 0"]).at()
    return f"MMULT({identity}*{MEASURED},({correlations}-{identity})*{MEASURED})+{identity}"


def _level_probability(category: Category, areas: Areas, k: int) -> str:
    """P(level | class k), from the row's dummies."""
    dummies = cells("features", category.start, len(category.levels) - 1)
    place = f"IF(SUM({dummies})=0,1,1+MATCH(1,{dummies},0))"
    return f"INDEX({areas[f'table {category.column}'].at(column=k)},{place})"
