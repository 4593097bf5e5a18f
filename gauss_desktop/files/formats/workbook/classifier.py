"""From the classes' scores to posteriors, a decision and a typicality, as formulas."""

from gauss_desktop.document.classes import has_threshold
from gauss_desktop.files.formats.workbook.inputs import MEASURED, READY
from gauss_desktop.files.formats.workbook.references import (
    Areas,
    Groups,
    SheetColumn,
    cell,
    cells,
    only_if,
)
from gauss_desktop.files.formats.workbook.scores import NEVER, score_groups
from gauss_desktop.files.predictions import needed_columns
from gauss_desktop.models.decisions import threshold
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.words import unique_name

_SCORES = cells("scores")
_POSTERIORS = cells("posteriors")
_SCORED = f"AND({READY},MAX({_SCORES})>{NEVER}/2)"
_RULE = "The rule: {} where its probability is at least {}, for a prevalence of {}%."


def result_groups(model: FittedModel, areas: Areas) -> Groups:
    groups: Groups = {
        "predicted": [SheetColumn("predicted", "result", only_if(_SCORED, _decision(areas)))],
        "posteriors": [],
        "regrets": [],
    }
    total = f"SUMPRODUCT(EXP({_SCORES}-MAX({_SCORES})))"
    for k, name in enumerate(model.classes):
        chance = f"EXP({cell('scores', k)}-MAX({_SCORES}))/{total}"
        groups["posteriors"].append(SheetColumn(f"p_{name}", "figure", only_if(_SCORED, chance)))
        extra = f"{areas['costs'].at(column=k)}-{areas['least'].at()}"
        regret = only_if(_SCORED, f"SUMPRODUCT(MMULT({_POSTERIORS},{extra}))")
        groups["regrets"].append(SheetColumn(f"extra cost of {name}", "working", regret))
    if isinstance(model.parameters, GaussianClassifier) and model.parameters.gaussian.any():
        heading = unique_name("typicality", needed_columns(model))
        groups["typicality"] = [SheetColumn(heading, "figure", _typicality(model, areas))]
    return groups | score_groups(model, areas)


def rule_in_words(model: FittedModel, areas: Areas) -> tuple[str, str] | None:
    """A formula that states a threshold rule as the priors and costs stand, and its text now."""
    if model.reject is not None or not has_threshold(model.costs):
        return None
    costs = areas["costs"]
    priors = areas["priors"]
    false_alarm = f"({costs.at(0, 1)}-{costs.at(0, 0)})"
    cut = f"{false_alarm}/({false_alarm}+{costs.at(1, 0)}-{costs.at(1, 1)})"
    prevalence = f"100*{priors.at(1, 0)}/SUM({priors.at(column=0)})"
    rounded = (f"ROUND({value},3-INT(LOG10({value})))" for value in (cut, prevalence))
    words = _RULE.format(*(f'"&{part}&"' for part in (areas["classes"].at(1), *rounded)))
    now = f"{threshold(model.costs):.4g}", f"{100 * model.priors[1]:.4g}"
    holds = f"AND({false_alarm}>0,{costs.at(1, 0)}>{costs.at(1, 1)})"
    return only_if(holds, f'"{words}"'), _RULE.format(model.classes[1], *now)


def _decision(areas: Areas) -> str:
    """The last class whose expected cost ties with the least, as in models.decisions."""
    regrets = cells("regrets")
    # By reference, so that the user may insert columns.
    places = f"COLUMN({regrets})-MIN(COLUMN({cell('regrets', 0)}))+1"
    chosen = f"SUMPRODUCT(MAX(({regrets}<=MIN({regrets})*(1+1E-10))*({places})))"
    answer = f"INDEX({areas['classes'].at()},{chosen})"
    if reject := areas.get("reject"):
        least = f"MIN({regrets})+SUMPRODUCT(MMULT({_POSTERIORS},{areas['least'].at()}))"
        return f'IF({least}>{reject.at()}*(1+1E-10),"",{answer})'
    return answer


def _typicality(model: FittedModel, areas: Areas) -> str:
    df = str(model.parameters.gaussian.sum())
    if model.spec.scores_partial:
        df = f"SUMPRODUCT({MEASURED}*({areas['scales'].at(0)}>0))"
    square = f"INDEX({cells('distances')},MATCH(MAX({_SCORES}),{_SCORES},0))"
    # Excel refuses a huge χ², whose tail is zero in any case.
    return only_if(f"AND({_SCORED},{df}>0)", f"CHIDIST(MIN({square},1E+6),{df})")
