"""The record of a held-out evaluation."""

import math
from dataclasses import replace

import numpy as np

from gauss_desktop.analysis import screening, validation
from gauss_desktop.analysis.metrics import Evaluation, MeanAndError
from gauss_desktop.analysis.rejection import rejection
from gauss_desktop.analysis.roc import held_out_roc
from gauss_desktop.analysis.validation import LEAVE_ONE_OUT, Plan
from gauss_desktop.data.columns import CategoryColumn
from gauss_desktop.document.study import Study
from gauss_desktop.models.fitted import fit_or_refuse
from gauss_desktop.models.records import Record
from gauss_desktop.models.spec import ModelSpec
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.words import count, listed, quoted


def evaluation_record(study: Study, spec: ModelSpec, plan: Plan) -> Record:
    """Refuses unless every fold has a true fit."""
    record: Record = {"model": spec.name}
    if plan.test is not None:
        record["method"] = "test file"
    elif plan.folds == LEAVE_ONE_OUT:
        record["method"] = "leave-one-group-out" if plan.subjects else "leave-one-out"
    else:
        record |= {"method": "k-fold", "folds": plan.folds, "seed": plan.seed}
    if plan.subjects and plan.test is None:
        record["groups"] = plan.subjects.column
    evaluate = _regression if spec.task == "regression" else _classification
    figures = evaluate(study, spec, plan)
    whole = fit_or_refuse(spec, replace(study.setup, manual=None), study.points)
    if whole.selected:
        record["selected_from"] = whole.selected_from
    return record | {"features": list(whole.needed_recipe.names)} | figures


def unscored_notes(record: Record) -> list[str]:
    """What a record's figures leave out, if anything."""
    if not record["unscored"]:
        return []
    note = (
        f"Not scored: {count(record['unscored'], 'held-out row')} with a level that the fold lacked"
    )
    named = [
        f"{listed(each)} in {quoted(name)}" for name, each in record["unscored_levels"].items()
    ]
    return [f"{note}: {'; '.join(named)}." if named else f"{note}."]


def _unscored(study: Study, plan: Plan, rows: int, scored: Ints) -> Record:
    """The number of held-out rows that were not scored, and the levels that only those have."""
    levels = {}
    if rows and plan.test is None:
        dataset = study.dataset
        for name in study.schema.candidates.coding:
            column = dataset.column(name, CategoryColumn)
            met = column.levels_in(dataset.rows_of(scored))
            fitted = column.levels_in(dataset.rows_of(study.points.ids))
            if unmet := [level for level in fitted if level not in met]:
                levels[name] = unmet
    return {"unscored": rows, "unscored_levels": levels}


def _regression(study: Study, spec: ModelSpec, plan: Plan) -> Record:
    errors = validation.evaluate_regression(spec, study.setup, study.points, plan)
    return {
        "n": len(errors.residuals),
        **_unscored(study, plan, errors.unscored, errors.ids),
        **_figures(rmse=errors.rmse),
        "baseline": _figures(rmse=errors.baseline_rmse),
    }


def _classification(study: Study, spec: ModelSpec, plan: Plan) -> Record:
    arguments = study.setup, study.settings.costs, study.points, plan
    held_out = validation.evaluate_classifier(spec, *arguments)
    if held_out.no_maximum:
        raise held_out.no_maximum.refusal()
    found = held_out.evaluation
    baseline = validation.evaluate_priors(*arguments[:-1], Plan(test=held_out.scored))
    sizes = zip(study.schema.class_names, study.points.counts, strict=True)
    return {
        "n": len(found.labels),
        **_unscored(study, plan, held_out.unscored, held_out.scored.ids),
        "errors": int((found.predicted != found.labels).sum()),
        "classes": [name for name, size in sizes if size],
        "confusion": found.counts.tolist(),
        **_losses(found),
        **_rejection(study, found),
        **(_screening(study, found) if len(found.counts) == 2 else {}),
        "baseline": _losses(baseline.evaluation),
    }


def _rejection(study: Study, found: Evaluation) -> Record:
    """The figures of the reject option, if it is on. All others are with every row answered."""
    settings = study.settings
    if settings.reject is None:
        return {}
    classes = tuple(np.flatnonzero(study.points.counts).tolist())
    result = rejection(found, settings.costs, settings.reject, settings.priors, classes)
    return {
        "reject": settings.reject,
        "rejected": result.rows,
        **_figures(rejected_share=result.share, cost_with_reject=result.cost),
        "error_among_rest": result.error,
    }


def _screening(study: Study, found: Evaluation) -> Record:
    """The figures of two classes, of which the second is the positive one."""
    priors = study.settings.priors
    weights = None if priors is None else np.array(priors)[study.points.counts > 0]
    rates = screening.rates(found.counts, 1, weights)
    curve = held_out_roc(found, 1) if found.counts.sum(1).all() else None
    record: Record = {
        "auc": curve.area if curve else None,
        "auc_interval": _limits(curve.area_interval if curve else None),
    }
    for name, rate in (("sensitivity", rates.sensitivity), ("specificity", rates.specificity)):
        record[name] = rate.value if rate else None
        record[f"{name}_interval"] = _limits(rate)
    return record | {"ppv": rates.ppv, "npv": rates.npv, "prevalence": rates.prevalence}


def _limits(interval: screening.Interval | None) -> list[float] | None:
    return [interval.low, interval.high] if interval else None


def _losses(found: Evaluation) -> Record:
    return _figures(error_rate=found.error, cost=found.cost, log_loss=found.log_loss)


def _figures(**estimates: MeanAndError) -> Record:
    record: Record = {}
    for name, (value, error) in estimates.items():
        record[name] = value if math.isfinite(value) else None
        record[f"{name}_se"] = error if math.isfinite(error) else None
    return record
