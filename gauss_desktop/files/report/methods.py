"""The report's paragraph on methods, in words that can go into a paper."""

from gauss_desktop.document.study import Study
from gauss_desktop.files.formats.contents import model_title, only_counts
from gauss_desktop.models.decisions import threshold
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.records import Record
from gauss_desktop.version import VERSION
from gauss_desktop.words import count, listed, quoted

# For each key of the report that holds tests, how they were made.
_TESTS = {
    "terms": "Intervals are 95% t intervals, and each term’s F test is of Type II.",
    "discriminants": (
        "The discriminant functions use the sample’s class sizes and the unbiased pooled "
        "covariance, and Wilks’ Λ is tested with Bartlett’s χ²."
    ),
    "box_m": "Equality of the covariances was tested with Box’s M.",
}


def methods(study: Study, model: FittedModel, parameters: Record, report: Record) -> str:
    """`parameters` and `report` are the model's two records."""
    sentences = [
        _model(study, model, parameters),
        _rows(parameters["rows"]),
        *_estimation(model, parameters),
        *(text for key, text in _TESTS.items() if report.get(key) and not report.get("withheld")),
        *_evaluation(model, report["evaluation"]),
        f"The analysis was made with Gauss Desktop {VERSION}.",
    ]
    return " ".join(filter(None, sentences))


def held_out_by(evaluation: Record) -> str:
    """Such as "stratified 10-fold cross-validation (seed 1)"."""
    if evaluation["method"] == "test file":
        return "a separate test file"
    if evaluation["method"] != "k-fold":
        return f"{evaluation['method']} cross-validation"
    folds = f"{evaluation['folds']}-fold cross-validation (seed {evaluation['seed']})"
    return f"stratified {folds}" if "classes" in evaluation else folds


def _model(study: Study, model: FittedModel, parameters: Record) -> str:
    target = quoted(model.target)
    if model.classes:
        target += f" ({count(len(model.classes), 'class', 'classes')})"
    terms = listed([term.name for term in model.recipe.terms], 12)
    if study.kind == "text":
        terms = f"the words of {terms} (a vocabulary of {len(parameters['vocabulary']):,})"
    made = "was set by hand, not fitted," if model.manual else "was used"
    return f"{model_title(model)} {made} to predict {target} from {terms}."


def _rows(rows: Record) -> str:
    reasons = {
        "missing": "had a missing value",
        "unlabelled": "had no label",
        "excluded": "had been excluded",
    }
    left = [f"{rows[key]:,} {words}" for key, words in reasons.items() if rows[key]]
    text = f"The data had {count(rows['total'], 'row')}"
    text += f", of which {rows['fitted']:,} were used: {'; '.join(left)}." if left else "."
    if rows["changed"]:
        text += f" These are what-if data, with {count(rows['changed'], 'row')} not as measured."
    return text


def _estimation(model: FittedModel, parameters: Record) -> list[str]:
    sentences = []
    if model.selected:
        sentences.append(
            f"The terms were chosen by forward selection from {model.selected_from:,}."
        )
    if "level_probabilities" in parameters:
        sentences.append(f"Categories were counted, with smoothing α = {parameters['alpha']:g}.")
    elif model.recipe.coding:
        sentences.append("Categories were dummy-coded against their first level.")
    if "denominator" in parameters and not model.manual and not only_counts(model):
        unbiased = parameters["denominator"] == "unbiased"
        kind = "unbiased" if unbiased else "maximum-likelihood"
        sentences.append(f"Variances had the {kind} denominator.")
    options = model.spec.options()
    if used := [f"{options[k].label} = {v:g}" for k, v in model.spec.regularisers.items()]:
        sentences.append(f"The fit was regularised ({'; '.join(used)}).")
    if parameters.get("partial"):
        use = "used" if model.spec.fits_partial else "left out of the fit, but classified"
        sentences.append(f"A row with gaps was {use} on the features that it had.")
    if model.classes:
        priors = "were set by the analyst" if model.own_priors else "were the class proportions"
        alike = len({*model.costs.ravel().tolist()} - {0}) == 1 and not model.costs.trace()
        rule = "largest posterior probability" if alike else "least expected cost"
        sentences.append(f"Priors {priors}, and each row was given the class of {rule}.")
        if len(model.classes) == 2 and not alike:
            sentences.append(
                f"That is {quoted(model.classes[1])} where its posterior probability is at least "
                f"{threshold(model.costs):.4g}, with a prior of {model.priors[1]:.4g}."
            )
    if model.reject is not None:
        sentences.append(
            f"A row was rejected if the expected cost of every class was above {model.reject:g}."
        )
    return sentences


def _evaluation(model: FittedModel, evaluation: Record | None) -> list[str]:
    if evaluation is None:
        return []
    text = f"Performance was estimated by {held_out_by(evaluation)}"
    if "groups" in evaluation:
        text += f", keeping the rows of each {quoted(evaluation['groups'])} together"
    if model.selected and evaluation["method"] != "test file":
        text += ", with the selection repeated in each fold"
    if evaluation.get("auc_interval"):
        return [f"{text}.", "The interval for the AUC is DeLong’s, and those for rates Wilson’s."]
    return [f"{text}."]
