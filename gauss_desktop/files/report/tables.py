"""The report's own tables: of the data, the settings, the parameters and held-out results."""

from collections.abc import Sequence

import numpy as np

from gauss_desktop.analysis.result_table import PValue, ResultTable, Value
from gauss_desktop.document.schema import RowState
from gauss_desktop.document.source import Source
from gauss_desktop.document.study import Study
from gauss_desktop.files.formats import contents
from gauss_desktop.files.report.methods import held_out_by
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.records import Record
from gauss_desktop.models.typicality import ATYPICAL, typicality
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.words import count, quoted

MAX_LISTED_ROWS = 50
_ROWS = {
    "total": "In the table",
    "fitted": "Fitted",
    "missing": "Left out: a missing value",
    "unlabelled": "Left out: no label",
    "excluded": "Left out: excluded",
    "changed": "Changed as a what-if",
}
_ORIGINS = {"measured": "As measured", "what-if": "With what-if changes", "drawn": "Drawn"}
_LOSSES = {
    "rmse": "Root mean squared error",
    "error_rate": "Error rate",
    "cost": "Mean cost",
    "log_loss": "Log-loss",
}
_RATES = {
    "auc": "Area under the ROC curve",
    "sensitivity": "Sensitivity",
    "specificity": "Specificity",
    "ppv": "Positive predictive value",
    "npv": "Negative predictive value",
}


def data_tables(study: Study, rows: Record) -> list[ResultTable]:
    facts: list[tuple[Value, ...]] = [("Data", _ORIGINS[study.origin])]
    facts += _file("Source", study.source) if study.source else [("Source", study.schema.title)]
    if study.test_source and study.plan.test is not None:
        facts += _file("Test file", study.test_source)
    counts = [(title, rows[key]) for key, title in _ROWS.items() if rows[key] or key == "fitted"]
    dataset = study.dataset
    marked = {"Excluded": dataset.excluded, "Changed": dataset.changed}
    lists = [
        f"{word}: {_named(study, found.nonzero()[0])}."
        for word, found in marked.items()
        if found.any()
    ]
    return [
        ResultTable.of("Source", ("", ""), facts),
        ResultTable.of("Rows", ("", ""), counts, *lists),
    ]


def settings_table(parameters: Record, model: FittedModel) -> ResultTable:
    elsewhere = ["Data", "Rows used", "Note"]
    if not model.classes:
        elsewhere.append("Denominator")  # Its tests name their degrees of freedom.
    facts = [fact for fact in contents.facts(parameters, model) if fact[0] not in elsewhere]
    return ResultTable.of("Settings", ("", ""), facts)


def parameter_tables(parameters: Record, model: FittedModel) -> list[ResultTable]:
    """The tables of a classifier's parameters. A regression's are among its tests."""
    if not model.classes:
        return []
    if model.spec.task == "text":
        rows = zip(model.classes, parameters["priors"], parameters["counts"], strict=True)
        return [ResultTable.of("Classes", ("", "Prior", "Messages"), list(rows))]
    return [
        ResultTable(
            block.title,
            ("", *block.columns),
            tuple((name, *row) for name, row in zip(block.rows, block.values, strict=True)),
        )
        for block in contents.blocks(parameters, model).values()
    ]


def held_out_tables(evaluation: Record | None, own_priors: bool) -> list[ResultTable]:
    if evaluation is None:
        return []
    baseline = "The priors alone" if "classes" in evaluation else "The mean alone"
    losses = [
        (title, evaluation[key], evaluation[f"{key}_se"], evaluation["baseline"][key])
        for key, title in _LOSSES.items()
        if key in evaluation
    ]
    notes = [f"Of {count(evaluation['n'], 'held-out row')}, by {held_out_by(evaluation)}."]
    if own_priors:
        notes.append("Unlike the confusion matrix, these are reweighted to the priors.")
    if unscored := evaluation["unscored"]:
        notes.append(f"Another {unscored:,} could not be scored.")
    headings = "", "Estimate", "Standard error", baseline
    tables = [ResultTable.of("Held-out error", headings, losses, *notes)]
    if "reject" in evaluation:
        tables.append(_rejection(evaluation))
    if "auc" in evaluation:
        tables.append(_rates(evaluation))
    if "classes" in evaluation:
        classes = evaluation["classes"]
        rows = [(name, *row) for name, row in zip(classes, evaluation["confusion"], strict=True)]
        note = "Rows are the true classes, and columns the predicted."
        tables.append(ResultTable.of("Held-out confusion matrix", ("", *classes), rows, note))
    return tables


def unlabelled_tables(study: Study, model: FittedModel) -> list[ResultTable]:
    """What the model makes of the first rows that have its features, but no class or response."""
    unknown = np.flatnonzero(study.schema.row_states(study.dataset) == RowState.UNLABELLED.value)
    if not len(unknown):
        return []
    shown = unknown[:MAX_LISTED_ROWS]
    rows = study.dataset.take(shown)
    columns: dict[str, Sequence[Value]] = {
        "": _names(study, shown),
        "Predicted": model.predict(rows).tolist(),
    }
    notes = []
    if model.classes:
        posteriors = model.predict_proba(rows)
        columns["Predicted"] = [name or "no answer" for name in columns["Predicted"]]
        for name, values in zip(model.classes, posteriors.T.tolist(), strict=True):
            columns[f"P({name})"] = _chances(values)
        if isinstance(model.parameters, GaussianClassifier) and model.parameters.gaussian.any():
            x = np.asarray(model.features_of(rows)[0])
            found = typicality(model.parameters, x, posteriors.argmax(1))
            columns["Typicality"] = _chances(found.tolist())
            notes.append(f"A row with a typicality under {ATYPICAL:g} is like no class.")
    if len(unknown) > len(shown):
        notes.append(f"The first {len(shown)} of {len(unknown):,}. A file of predictions has all.")
    title = "Rows without a label" if model.classes else f"Rows without {model.target}"
    return [ResultTable.of(title, list(columns), list(zip(*columns.values(), strict=True)), *notes)]


def _chances(values: list[float]) -> list[Value]:
    return [None if np.isnan(value) else PValue(value) for value in values]


def _rejection(evaluation: Record) -> ResultTable:
    rows = [
        ("Rows rejected", evaluation["rejected"]),
        ("Share rejected", evaluation["rejected_share"]),
        ("Error rate among the rest", evaluation["error_among_rest"]),
        ("Mean cost, with rejections", evaluation["cost_with_reject"]),
    ]
    title = f"Held-out rows, when no answer costs {evaluation['reject']:g}"
    note = "The other held-out tables are with every row answered."
    return ResultTable.of(title, ("", "Estimate"), rows, note)


def _rates(evaluation: Record) -> ResultTable:
    rows = [
        (title, evaluation[key], *(evaluation.get(f"{key}_interval") or (None, None)))
        for key, title in _RATES.items()
    ]
    return ResultTable.of(
        f"Held-out decisions, with {quoted(evaluation['classes'][1])} as the positive class",
        ("", "Estimate", "95% low", "95% high"),
        rows,
        f"The predictive values are for a prevalence of {evaluation['prevalence']:.3g}.",
        "A threshold that was chosen on these rows looks too good on them.",
    )


def _file(title: str, source: Source) -> list[tuple[Value, ...]]:
    facts: list[tuple[Value, ...]] = [
        (title, f"{source.name} ({count(source.size, 'byte')})"),
        ("SHA-256", source.sha256),
    ]
    if source.reading:
        options = (f"{name.replace('_', ' ')}: {value!r}" for name, value in source.reading.items())
        facts.append(("Read with", "; ".join(options)))
    return facts


def _names(study: Study, rows: Ints) -> list[str]:
    """Rows by their number in the table, from 1, and by any name."""
    names = [f"row {number + 1:,}" for number in study.dataset.ids[rows].tolist()]
    if column := study.schema.row_names:
        texts = study.dataset.columns[column].texts(rows)
        names = [f"{name} {quoted(text)}" for name, text in zip(names, texts, strict=True)]
    return names


def _named(study: Study, rows: Ints) -> str:
    shown = rows[:MAX_LISTED_ROWS]
    names = _names(study, shown)
    if len(rows) > len(shown):
        names.append(f"and {len(rows) - len(shown):,} more")
    return ", ".join(names)
