"""The record of a held-out evaluation."""

import math

from gauss_desktop.document.study import Study
from gauss_desktop.document.validation import (
    LEAVE_ONE_OUT,
    Plan,
    Trainer,
    held_out_residuals,
    root_mean_square,
)
from gauss_desktop.files.parameters import Parameters
from gauss_desktop.models.evaluation import Estimate, Evaluation


def report(study: Study, model: str, plan: Plan) -> Parameters:
    record: Parameters = {"model": model}
    if plan.test is not None:
        record["method"] = "test file"
    elif plan.folds == LEAVE_ONE_OUT:
        record["method"] = "leave-one-out"
    else:
        record |= {"method": "k-fold", "folds": plan.folds, "seed": plan.seed}
    if model == "regression":
        ours, plain = held_out_residuals(study.points, plan)
        baseline = _figures(rmse=root_mean_square(plain))
        return (
            record
            | {"n": len(ours)}
            | _figures(rmse=root_mean_square(ours))
            | {"baseline": baseline}
        )
    trainer = Trainer(study, model, strict=True)
    found = trainer.evaluate(plan)
    return record | {
        "n": len(found.labels),
        "errors": int((found.predicted != found.labels).sum()),
        "classes": [study.schema.classes[k].name for k in trainer.classes],
        "confusion": found.counts.tolist(),
        **_losses(found),
        "baseline": _losses(trainer.baseline(plan)),
    }


def _losses(found: Evaluation) -> Parameters:
    return _figures(error_rate=found.error, cost=found.cost, log_loss=found.log_loss)


def _figures(**estimates: Estimate) -> Parameters:
    pairs = (
        zip((name, f"{name}_se"), estimate, strict=True) for name, estimate in estimates.items()
    )
    return {key: value if math.isfinite(value) else None for pair in pairs for key, value in pair}
