"""What the costs and priors do to decisions."""

from collections.abc import Iterator

from gauss_desktop.models.decisions import decide, equal_costs, softmax, with_priors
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
from gauss_desktop.scenes.deciding import NO_ANSWER, is_rejected
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.judging import positive
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.typeset import clipped


def _controls(frame: Frame) -> Iterator[Control]:
    results = frame.results
    i = positive(frame)
    if results.scorer is None or results.model is None:
        yield Note("There are no decisions without a fit.")
        return
    if reason := unscored_reason(frame):
        yield Note(reason, warning=True)
        return
    name = clipped(frame.state.schema.classes[results.classes[i]].name, 12)
    model = results.model
    own = results.scorer.scores(frame.state.probe[None])
    plain = own if model.manual else with_priors(own, model.priors, model.counts)
    rows: list[list[Cell]] = [
        [heading("at the probe", "left"), heading(f"P({name})"), heading("decision")]
    ]
    for text, scores, costs in (
        ("Sample’s priors", plain, equal_costs(len(results.costs))),
        ("then your priors", own, equal_costs(len(results.costs))),
        ("then your costs", own, results.costs),
    ):
        posteriors = softmax(scores)
        decision = cells.class_label(frame, results.classes[decide(posteriors, costs)[0]])
        if costs is results.costs and is_rejected(frame, posteriors[0]):
            decision = label(NO_ANSWER)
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
