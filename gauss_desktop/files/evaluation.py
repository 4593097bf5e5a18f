"""The record of a held-out evaluation."""

import math

from gauss_desktop.analysis import validation
from gauss_desktop.analysis.metrics import Evaluation, MeanAndError
from gauss_desktop.analysis.validation import LEAVE_ONE_OUT, Plan
from gauss_desktop.document.study import Study
from gauss_desktop.models.records import Record
from gauss_desktop.models.spec import ModelSpec


def evaluation_record(study: Study, spec: ModelSpec, plan: Plan) -> Record:
    """Refuses unless every fold has a true fit."""
    record: Record = {"model": spec.name}
    if plan.test is not None:
        record["method"] = "test file"
    elif plan.folds == LEAVE_ONE_OUT:
        record["method"] = "leave-one-out"
    else:
        record |= {"method": "k-fold", "folds": plan.folds, "seed": plan.seed}
    figures = _regression if spec.task == "regression" else _classification
    return record | figures(study, spec, plan)


def _regression(study: Study, spec: ModelSpec, plan: Plan) -> Record:
    errors = validation.evaluate_regression(spec, study.setup, study.points, plan)
    return {
        "n": len(errors.residuals),
        **_figures(rmse=errors.rmse),
        "baseline": _figures(rmse=errors.baseline_rmse),
    }


def _classification(study: Study, spec: ModelSpec, plan: Plan) -> Record:
    arguments = study.setup, study.settings.costs, study.points, plan
    held_out = validation.evaluate_classifier(spec, *arguments)
    if held_out.no_maximum:
        raise held_out.no_maximum.refusal()
    found = held_out.evaluation
    sizes = zip(study.schema.class_names, study.points.moments.counts, strict=True)
    return {
        "n": len(found.labels),
        "errors": int((found.predicted != found.labels).sum()),
        "classes": [name for name, size in sizes if size],
        "confusion": found.counts.tolist(),
        **_losses(found),
        "baseline": _losses(validation.evaluate_priors(*arguments).evaluation),
    }


def _losses(found: Evaluation) -> Record:
    return _figures(error_rate=found.error, cost=found.cost, log_loss=found.log_loss)


def _figures(**estimates: MeanAndError) -> Record:
    record: Record = {}
    for name, (value, error) in estimates.items():
        record[name] = value if math.isfinite(value) else None
        record[f"{name}_se"] = error if math.isfinite(error) else None
    return record
