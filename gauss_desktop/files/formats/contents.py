"""What a record holds, in words and labelled tables, for the formats that people read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from gauss_desktop.files.parameters import Parameters
from gauss_desktop.refusal import Refusal

TITLES = {
    "regression": "Linear regression",
    "lda": "Linear discriminant analysis",
    "qda": "Quadratic discriminant analysis",
    "gaussian-nb": "Gaussian naive Bayes",
    "logistic": "Logistic regression",
}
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


def check_size(record: Parameters, most: int, format_name: str) -> None:
    if (size := sum(len(b.rows) * len(b.columns) for b in blocks(record).values())) > most:
        raise Refusal(
            f"The model has {size:,} numbers; the limit for {format_name} is {most:,}. "
            "Choose JSON or NPZ."
        )


def facts(record: Parameters) -> Iterator[tuple[str, str]]:
    """How the model was made. Feature and class order are those of the blocks."""
    yield "Model", TITLES[record["model"]]
    yield "Target", record["target"]
    yield "Rows used", f"{record['n']:,}"
    if record.get("source") == "hand":
        yield "Source", "Set by hand, not fitted"
    if record["model"] == "regression":
        yield "Denominator", "Both are given; sd uses N (maximum likelihood)"
    elif "denominator" in record:
        unbiased = record["denominator"] == "unbiased"
        how = "Unbiased (N-K pooled, Nk-1 per class)", "Maximum likelihood (N pooled, Nk per class)"
        yield "Denominator", how[not unbiased]
    used = [
        f"{key} {record[key]:g}" for key in ("ridge", "shrinkage", "pooling") if record.get(key)
    ]
    yield "Regularisation", f"{', '.join(used)} (not maximum likelihood)" if used else "None"
    if "classes" in record:
        yield (
            "Priors",
            "From the counts" if record["priors_from"] == "counts" else "Set by the user",
        )
        yield "Decision", "Least expected cost; a tie goes to the later class"
    for column, levels in record["coding"].items():
        yield "Dummy coding", f"{column}: {', '.join(levels)} (against {levels[0]})"
    for note in record["notes"]:
        yield "Note", note


def blocks(record: Parameters) -> dict[str, Block]:
    """The record's numbers. Classes and features keep their order."""
    features = record["features"]
    if record["model"] == "regression":
        return _regression_blocks(record)
    classes = record["classes"]
    sizes = list(zip(record["priors"], record["counts"], strict=True))
    found = {
        "priors": Block("Classes", classes, ["Prior", "Rows"], sizes),
        "costs": Block("Costs (row: true, column: predicted)", classes, classes, record["costs"]),
    }
    if record["model"] == "logistic":
        intercepts = [[value] for value in record["intercepts"]]
        found["intercepts"] = Block("Intercepts", classes, ["Intercept"], intercepts)
        found["weights"] = Block("Weights", classes, features, record["weights"])
        return found
    found["means"] = Block("Means", classes, features, record["means"])
    covariances = record["covariances"]
    if record["model"] == "lda":
        found["covariance"] = Block("Pooled covariance", features, features, covariances[0])
    elif record["model"] == "gaussian-nb":
        diagonals = [np.diag(np.array(matrix)).tolist() for matrix in covariances]
        found["variances"] = Block("Variances", classes, features, diagonals)
    else:
        for k, (name, matrix) in enumerate(zip(classes, covariances, strict=True)):
            found[f"covariance {k}"] = Block(f"Covariance of {name}", features, features, matrix)
    if "w" in record:
        line = [[value] for value in (record["b"], *record["w"])]
        title = f"Log-odds of {classes[1]} against {classes[0]}"
        found["line"] = Block(title, ["(intercept)", *features], ["Weight"], line)
    return found


def _regression_blocks(record: Parameters) -> dict[str, Block]:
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
