"""What the costs and priors do to decisions."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.document.fitting import fit_classifier
from gauss_desktop.models.decisions import decide, equal_costs, softmax
from gauss_desktop.scenes.controls import (
    Cell,
    Control,
    Note,
    Section,
    Sheet,
    facts,
    grid,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.operating import positive
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import clipped, fixed, percent


def _controls(frame: Frame) -> Iterator[Control]:
    yield cells.switches(frame, {"roc": "ROC curve", "cost-curve": "Cost against threshold"})
    fit = frame.fit
    i = positive(frame)
    if fit.model is None:
        return
    name = clipped(frame.schema.classes[fit.classes[i]].name, 12)
    if frame.moments.n:
        yield facts("Rates", _rates(frame, i, name))
    plain = fit_classifier(
        frame.schema, replace(frame.shrunk(frame.model)[0], priors=None), frame.moments, frame.model
    )
    rows: list[list[Cell]] = [
        [heading("at the probe", "left"), heading(f"P({name})"), heading("decision")]
    ]
    for text, model, costs in (
        ("Sample’s priors", plain.model or fit.model, equal_costs(len(fit.costs))),
        ("then your priors", fit.model, equal_costs(len(fit.costs))),
        ("then your costs", fit.model, fit.costs),
    ):
        posteriors = softmax(model.scores(frame.probe[None]))
        decision = cells.class_label(frame, fit.classes[decide(posteriors, costs)[0]])
        rows.append(
            [
                label(text),
                Cell(fixed(posteriors[0, i], 3), posteriors[0, i]),
                decision._replace(align="right"),
            ]
        )
    yield Sheet("Priors against costs", grid(rows, (0.42, 0.28, 0.3)))
    yield Note("A prior changes the posterior. A cost changes only what is done about it.")


def _rates(frame: Frame, i: int, name: str) -> list[tuple[str, Cell]]:
    titles = [f"Sensitivity for {name}", "Specificity", "Precision"]
    if frame.deployment is not None:
        titles[2] += " at these priors"
    if frame.training_errors is None:
        return [(title, cells.PENDING) for title in titles]
    joint = frame.training_errors.counts.astype(float)
    if frame.deployment is not None:
        joint *= (frame.deployment / np.maximum(joint.sum(1), 1))[:, None]
    others = np.delete(joint, i, axis=0)
    ratios = (
        (joint[i, i], joint[i].sum()),
        (others.sum() - others[:, i].sum(), others.sum()),
        (joint[i, i], joint[:, i].sum()),
    )
    return [
        (
            title,
            Cell(percent(part / whole), part / whole, tip="On the training points")
            if whole
            else cells.figure(None, missing="There are no such cases."),
        )
        for title, (part, whole) in zip(titles, ratios, strict=True)
    ]


DECISIONS = Section("Decisions", _controls)
