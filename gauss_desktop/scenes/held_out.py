"""Held-out results for a frame, which the inspector and the charts share."""

import math
from dataclasses import dataclass, replace

import numpy as np

from gauss_desktop.document.study import TEST_FILE
from gauss_desktop.document.validation import Plan, Trainer
from gauss_desktop.models.evaluation import Evaluation
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.frame import Frame


@dataclass(frozen=True, slots=True)
class HeldOut:
    evaluation: Evaluation
    penalised: bool


def plan_of(frame: Frame) -> Plan:
    view = frame.study.view
    return Plan(view.folds, view.seed, frame.study.test if view.folds == TEST_FILE else None)


def held_out(frame: Frame, name: str) -> HeldOut | Refusal | None:
    """For a model, or for "baseline". None while pending."""
    settings = frame.settings
    plan = plan_of(frame)
    if (frame.moments.counts > 0).sum() < 2:
        return Refusal("This needs points of two classes.")

    def work() -> HeldOut:
        trainer = Trainer(replace(frame.study, points=frame.points, settings=settings), name)
        evaluation = trainer.baseline(plan) if name == "baseline" else trainer.evaluate(plan)
        return HeldOut(evaluation, trainer.penalised)

    key = replace(settings, cost_model="", text_model="", hand=None), plan, frame.schema
    return frame.slow_or_refused(f"held-out {name}", work, *key, passes=math.inf)


def held_out_errors(frame: Frame) -> Ints | str | None:
    """The rows that cross-validation gets wrong, or why not, or None while pending."""
    if (found := held_out(frame, frame.model)) is None:
        return None
    if isinstance(found, Refusal):
        return str(found)
    if frame.study.view.folds == TEST_FILE:
        return "The test file’s rows are not listed here. Choose folds instead."
    return np.flatnonzero(found.evaluation.predicted != found.evaluation.labels)
