"""The derivation of logistic regression: its likelihood, and the gradient that the fit zeroes."""

from functools import partial

import numpy as np

from gauss_desktop.analysis.optimality import Ascent, ascent_at_fit, ascent_at_zero
from gauss_desktop.models.decisions import softmax
from gauss_desktop.scenes.cases import unscored_reason
from gauss_desktop.scenes.formula import Node, Stage, array, formula
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.teaching.stages import (
    MAX_LISTED_CLASSES,
    MAX_WRITTEN_FEATURES,
    class_words,
    decision_stages,
    stop_stage,
)


def logistic_stages(frame: Frame) -> list[Stage]:
    results = frame.results
    model = results.model
    assert model is not None
    show = partial(array, decimals=frame.state.view.decimals)
    d = len(frame.state.probe)
    names = class_words(frame)
    listed = (
        list(range(len(names))) if len(names) <= MAX_LISTED_CLASSES else [max(results.picked, 1)]
    )
    written = [i for i in listed if i and d <= MAX_WRITTEN_FEATURES]

    def ascent_lines(ascent: Ascent) -> list[list[Node]]:
        gradients = (formula("G_{#} = #", names[i], show(ascent.gradient[i])) for i in written)
        return [formula("ℓ = #", show(ascent.log_likelihood)), *gradients]

    reached = (
        None if results.pending else results.over_rows(2, ascent_at_fit, model, results.points)
    )
    at_top = "The gradient is zero, and ℓ is concave, so this is its maximum."
    if model.no_maximum:
        at_top = f"{model.no_maximum.reason} A light penalty stops the climb here."
    elif results.spec.regularisers:
        at_top = "The ridge stops the climb where its own gradient balances this one."
    intercepts = model.parameters.scores(np.zeros((1, d)))[0]
    weights = model.parameters.weights
    coefficients = [
        formula("b_{#} = #,   w_{#} = #", names[i], show(intercepts[i]), names[i], show(weights[i]))
        for i in written
    ]
    moved = " Your priors have moved b since the fit." if model.own_priors else ""
    stages = [
        Stage(
            "Likelihood",
            [
                formula('g_{k} = b_{k} + w_{k}^{"T"} x,   g_{#} = 0', names[0]),
                formula(r"P(k | x) = \frac{e^{g_{k}}}{∑_{j} e^{g_{j}}}"),
                formula('ℓ = ∑_{i} "log " P(y_{i} | x_{i})'),
            ],
            "Only the class is modelled, given x. Nothing is assumed of x itself.",
            "points",
        ),
        Stage(
            "Gradient",
            [formula("G_{k} = ∑_{i} (y_{ik} − P(k | x_{i})) z_{i}")],
            "In b and then w. z is 1 and then x, and y is 1 for a row of class k, or else 0.",
            "points",
        ),
        Stage(
            "With every coefficient zero",
            ascent_lines(ascent_at_zero(results.class_moments)),
            "All classes are equally probable. No formula solves G = 0, so Newton’s method climbs.",
        ),
        Stage(
            "At the fit",
            ascent_lines(reached) if reached else [],
            at_top if reached else "Pending…",
        ),
        Stage("Coefficients", coefficients, f"Each against the first class.{moved}", "boundary"),
    ]
    if reason := unscored_reason(frame):
        return [*stages, stop_stage(reason)]
    scores = model.parameters.scores(frame.state.probe[None])
    lines = [formula("g_{#} = #", names[i], show(scores[0, i])) for i in listed]
    return [
        *stages,
        Stage("Log scores at the probe", lines, "", "probe"),
        *decision_stages(frame, names, listed, scores[0], softmax(scores)[0], results.costs),
    ]
