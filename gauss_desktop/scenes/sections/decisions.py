"""What the costs and priors do to decisions."""

from collections.abc import Iterator
from dataclasses import replace

from gauss_desktop.models.decisions import decide, equal_costs, softmax
from gauss_desktop.scenes.cases import unscored_reason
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
from gauss_desktop.scenes.judging import positive
from gauss_desktop.scenes.sections import cells, rates
from gauss_desktop.scenes.typeset import clipped


def _controls(frame: Frame) -> Iterator[Control]:
    results = frame.results
    i = positive(frame)
    if results.classifier is None:
        yield Note("There are no decisions without a fit.")
        return
    if reason := unscored_reason(frame):
        yield Note(reason, warning=True)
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


DECISIONS = Section("decisions", "Priors against costs", "model", _controls, open=False)
RATES = rates.RATES
