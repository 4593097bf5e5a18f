"""The report as a record: the rows, the held-out results and the model's tests."""

from gauss_desktop.analysis.inference import findings
from gauss_desktop.analysis.result_table import Unavailable
from gauss_desktop.analysis.selection_curve import ranking_of
from gauss_desktop.analysis.validation import Plan
from gauss_desktop.document.study import Study
from gauss_desktop.files.evaluation import evaluation_record, unscored_notes
from gauss_desktop.files.parameters import rows_record
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.records import Record
from gauss_desktop.models.spec import ModelSpec
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import listed


def report_record(study: Study, spec: ModelSpec, model: FittedModel, plan: Plan) -> Record:
    """A part that cannot be worked out is null, and `notes` says why.

    The `model` is the study's fit. The folds refit the `spec`, whose automatic options are open.
    """
    notes = [*model.notes, *_selection_notes(study)]
    record: Record = {
        "model": model.spec.name,
        "target": model.target,
        "features": list(model.needed_recipe.names),
        "n": model.n,
        "data": study.origin,
        "rows": rows_record(model, study),
    }
    try:
        record["evaluation"] = evaluation_record(study, spec, plan)
        notes += unscored_notes(record["evaluation"])
    except Refusal as refusal:
        record["evaluation"] = None
        notes.append(f"There are no held-out results. {refusal}")
    for finding in findings(model, study.points):
        record |= finding.record()
        if isinstance(finding, Unavailable):
            notes.append(f"{finding.title}: {finding.reason}")
    if record.get("withheld"):
        notes.append(record["withheld"])
    return record | {"notes": notes}


def _selection_notes(study: Study) -> list[str]:
    """A warning if the rows as they now stand would choose other terms than the model's."""
    if study.schema.selection is None:
        return []
    try:
        terms = ranking_of(study.setup, study.points, study.schema.regression).recipe.terms
    except Refusal as refusal:
        return [f"The selection of terms cannot be repeated on these rows. {refusal}"]
    if set(terms) == set(study.schema.recipe.terms):
        return []
    return [
        "The rows have changed since the terms were chosen. Choosing again would give "
        f"{listed([term.name for term in terms], 12)}."
    ]
