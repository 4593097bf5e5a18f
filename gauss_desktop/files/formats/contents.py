"""What a record holds, in words and labelled tables, for the formats that people read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.records import Record
from gauss_desktop.refusal import Refusal

_FIGURES = {
    "variance_ml": "Noise variance, SSE/N",
    "variance_unbiased": "Noise variance, SSE/(N-d-1)",
    "r_squared": "R squared",
}


@dataclass(frozen=True, slots=True)
class Block:
    title: str
    rows: Sequence[str]
    columns: Sequence[str]
    values: Sequence[Sequence[float]]


def check_size(tables: Iterable[Block], most: int, format_name: str) -> None:
    check_count(sum(len(b.rows) * len(b.columns) for b in tables), most, format_name)


def check_count(size: int, most: int, format_name: str) -> None:
    if size > most:
        raise Refusal(
            f"The model has {size:,} numbers; the limit for {format_name} is {most:,}. "
            "Choose JSON or NPZ."
        )


def only_counts(model: FittedModel) -> bool:
    """Whether all the features are levels that are counted, so that nothing is Gaussian."""
    mixture = getattr(model.parameters, "mixture", None)
    counted = mixture is not None and bool(mixture.tables)
    return counted and all(feature.level is not None for feature in model.recipe.features)


def model_title(model: FittedModel) -> str:
    return "Categorical naive Bayes" if only_counts(model) else model.spec.long_title


def facts(record: Record, model: FittedModel) -> Iterator[tuple[str, str]]:
    """How the model was made. Feature and class order are those of the blocks."""
    yield "Model", model_title(model)
    yield "Target", record["target"]
    yield "Rows used", f"{record['n']:,}"
    if "data" in record:
        counts = ", ".join(f"{size:,} {name}" for name, size in record["rows"].items() if size)
        yield "Data", f"{record['data'].capitalize()} (rows: {counts})"
    if record.get("source") == "hand":
        yield "Source", "Set by hand, not fitted"
    if not model.classes:
        yield "Denominator", "Both are given; sd uses N (maximum likelihood)"
    elif only_counts(model):
        pass  # There is no variance to divide.
    elif record.get("denominator") == "unbiased":
        yield "Denominator", "Unbiased (N-K pooled, Nk-1 per class)"
    elif "denominator" in record:
        yield "Denominator", "Maximum likelihood (N pooled, Nk per class)"
    regularisers = (name for name, option in model.spec.options().items() if option.regulariser)
    used = [f"{name} {record[name]:g}" for name in regularisers if record.get(name)]
    if "level_probabilities" in record and record["alpha"] and record["source"] == "fitted":
        used.append(f"alpha {record['alpha']:g}")
    yield "Regularisation", f"{', '.join(used)} (not maximum likelihood)" if used else "None"
    if "classes" in record:
        yield (
            "Priors",
            "From the counts" if record["priors_from"] == "counts" else "Set by the user",
        )
        yield "Decision", "Least expected cost; a tie goes to the later class"
    if model.reject is not None:
        yield "Reject option", "No answer where that costs less than every class"
    for column, levels in record["coding"].items():
        if column in record.get("level_probabilities", ()):
            yield "Counted levels", f"{column}: {', '.join(levels)}"
        else:
            yield "Dummy coding", f"{column}: {', '.join(levels)} (against {levels[0]})"
    for column, levels in model.unmet.items():
        yield "Not scored", f"{column}: {', '.join(levels)} (in no fitted row)"
    if record.get("partial"):
        yield "Partly measured rows", "Scored by the workbook and predict --partial, not by scripts"
    for note in record["notes"]:
        yield "Note", note


def blocks(record: Record, model: FittedModel) -> dict[str, Block]:
    """The record's numbers. Classes and features keep their order."""
    features = record["features"]
    if not model.classes:
        return _regression_blocks(record)
    classes = record["classes"]
    sizes = list(zip(record["priors"], record["counts"], strict=True))
    found = {
        "priors": Block("Classes", classes, ["Prior", "Rows"], sizes),
        "costs": Block("Costs (row: true, column: predicted)", classes, classes, record["costs"]),
    }
    if model.reject is not None:
        found["reject"] = Block("Reject option", ["No answer"], ["Cost"], [[model.reject]])
    if not isinstance(model.parameters, GaussianClassifier):
        intercepts = [[value] for value in record["intercepts"]]
        found["intercepts"] = Block("Intercepts", classes, ["Intercept"], intercepts)
        found["weights"] = Block("Weights", classes, features, record["weights"])
        return found
    gaussian = ~model.parameters.mixture.counted
    if names := list(compress(features, gaussian)):
        mixture = model.parameters.mixture.marginal(gaussian)
        found["means"] = Block("Means", classes, names, mixture.means.tolist())
        found |= _covariance_blocks(mixture, classes, names)
    found |= _table_blocks(record)
    if "w" in record:
        line = [[value] for value in (record["b"], *record["w"])]
        title = f"Log-odds of {classes[1]} against {classes[0]}"
        found["line"] = Block(title, ["(intercept)", *features], ["Weight"], line)
    return found


def _covariance_blocks(
    mixture: Mixture, classes: list[str], features: list[str]
) -> dict[str, Block]:
    values = mixture.covariances.tolist()
    if mixture.structure == "pooled":
        return {"covariance": Block("Pooled covariance", features, features, values[0])}
    if mixture.structure == "diagonal":
        return {"variances": Block("Variances", classes, features, values)}
    return {
        f"covariance {k}": Block(f"Covariance of {name}", features, features, values[k])
        for k, name in enumerate(classes)
    }


def _table_blocks(record: Record) -> dict[str, Block]:
    """Each counted category's counts and probabilities, with a row for each level."""
    found = {}
    for column, chances in record.get("level_probabilities", {}).items():
        axes = record["coding"][column], record["classes"]
        if counts := record.get("level_counts", {}).get(column):
            by_level = [[n if n % 1 else int(n) for n in row] for row in zip(*counts, strict=True)]
            found[f"counts {column}"] = Block(f"Rows by {column}", *axes, by_level)
        title = f"P({column} | class)"
        found[f"table {column}"] = Block(title, *axes, list(zip(*chances, strict=True)))
    return found


def _regression_blocks(record: Record) -> dict[str, Block]:
    columns = {"Estimate": [record["intercept"], *record["coefficients"]]}
    if record["standard_errors"]:
        columns["Standard error"] = record["standard_errors"]
    terms = ["(intercept)", *record["features"]]
    rows = list(zip(*columns.values(), strict=True))
    fit = {title: [record[key]] for key, title in _FIGURES.items() if record[key] is not None}
    return {
        "coefficients": Block("Coefficients", terms, list(columns), rows),
        "fit": Block("Fit", list(fit), ["Value"], list(fit.values())),
    }
