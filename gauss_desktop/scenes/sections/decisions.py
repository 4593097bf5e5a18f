"""What the costs and priors do to decisions."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.models.decisions import decide, equal_costs, softmax
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import (
    Cell,
    Control,
    Note,
    Section,
    Sheet,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.operating import positive
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.evaluation import own_evaluation
from gauss_desktop.scenes.typeset import clipped, percent


def _controls(frame: Frame) -> Iterator[Control]:
    results = frame.results
    i = positive(frame)
    if results.classifier is None:
        yield Note("There are no decisions without a fit.")
        return
    name = clipped(frame.state.schema.classes[results.classes[i]].name, 12)
    spec = results.tuned(frame.state.model)[0]
    plain = results.variant(spec, replace(results.setup, priors=None))
    rows: list[list[Cell]] = [
        [heading("at the probe", "left"), heading(f"P({name})"), heading("decision")]
    ]
    for text, model, costs in (
        ("Sample’s priors", plain or results.classifier, equal_costs(len(results.costs))),
        ("then your priors", results.classifier, equal_costs(len(results.costs))),
        ("then your costs", results.classifier, results.costs),
    ):
        posteriors = softmax(model.scores(frame.state.probe[None]))
        decision = cells.class_label(frame, results.classes[decide(posteriors, costs)[0]])
        rows.append(
            [
                label(text),
                cells.figure(posteriors[0, i]),
                decision._replace(align="right"),
            ]
        )
    yield Sheet("Priors against costs", rows, (0.42, 0.28, 0.3))
    yield Note("A prior changes the posterior. A cost changes only what is done about it.")


def _rate_cells(frame: Frame, counts: Ints | None, i: int) -> list[Cell]:
    """Sensitivity, specificity and precision for class `i`, from a confusion matrix."""
    if counts is None:
        return [cells.PENDING] * 3
    joint = counts.astype(float)
    if frame.results.deployment_priors is not None:
        joint *= (frame.results.deployment_priors / np.maximum(joint.sum(1), 1))[:, None]
    others = np.delete(joint, i, axis=0)
    ratios = (
        (joint[i, i], joint[i].sum()),
        (others.sum() - others[:, i].sum(), others.sum()),
        (joint[i, i], joint[:, i].sum()),
    )
    return [
        Cell(percent(part / whole), part / whole)
        if whole
        else cells.figure(None, missing="There are no such cases.")
        for part, whole in ratios
    ]


def _rates(frame: Frame) -> Iterator[Control]:
    results = frame.results
    if results.classifier is not None and frame.results.moments.n:
        i = positive(frame)
        errors = frame.results.training_errors
        training = _rate_cells(frame, errors.counts if errors else None, i)
        found = own_evaluation(frame)
        if isinstance(found, Refusal):
            held_out = [cells.figure(None, missing=str(found))] * 3
        else:
            held_out = _rate_cells(frame, found.counts if found else None, i)
        precision = (
            "Precision" if frame.results.deployment_priors is None else "Precision at these priors"
        )
        labels = map(label, ("Sensitivity", "Specificity", precision))
        name = cells.class_heading(frame, results.classes[i], "left")
        rows = [
            (name, heading("training"), heading("held out")),
            *zip(labels, training, held_out, strict=True),
        ]
        yield Sheet("Rates", rows, (0.52, 0.24, 0.24))
    yield cells.switches(frame, {"roc": "ROC curve", "cost-curve": "Cost against threshold"})


DECISIONS = Section("decisions", "Priors against costs", "model", _controls, open=False)
RATES = Section("rates", "Sensitivity and precision", "evaluate", _rates)
