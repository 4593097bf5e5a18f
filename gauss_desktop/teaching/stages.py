"""What the derivations of all models share: their limits, products, posteriors and decision."""

from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from gauss_desktop.models.decisions import decide
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.deciding import NO_ANSWER, is_rejected
from gauss_desktop.scenes.formula import Node, Stage, Word, array, formula
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.vectors import class_name
from gauss_desktop.scenes.sections.bayes_rule import LARGEST_LOG

MAX_WRITTEN_FEATURES = 4
MAX_LISTED_CLASSES = 4


def class_word(frame: Frame, i: int) -> Word:
    """The name of the fit's i-th class, short enough to be a subscript."""
    return Word(class_name(frame, i))


def class_words(frame: Frame) -> list[Node]:
    return [class_word(frame, i) for i in range(len(frame.results.classes))]


def exponential(log: float, decimals: int) -> Node:
    """A number from its log. It stays a power of e if it is too large or small to write out."""
    if np.isfinite(log) and abs(log) > LARGEST_LOG:
        return formula("e^{#}", array(log, decimals))
    return array(np.exp(log), decimals)


def stop_stage(reason: str) -> Stage:
    """The last stage of a derivation that cannot go on."""
    return Stage("It stops here", [], reason)


def product_lines(
    name: Node, factors: Iterable[Node], product: Node, per_line: int
) -> list[list[Node]]:
    """A class's product, written out with so many factors to a line."""
    lines = [formula("s_{#} = ", name)]
    for j, factor in enumerate(factors):
        if j and j % per_line == 0:
            lines.append(["      "])
        lines[-1] += [" · ", factor] if j else [factor]
    lines[-1] += [" = ", product]
    return lines


def decision_stages(
    frame: Frame,
    names: list[Node],
    listed: list[int],
    scores: Floats,
    posteriors: Floats,
    costs: Floats,
) -> Iterator[Stage]:
    show = partial(array, decimals=frame.state.view.decimals)
    weights = np.exp(scores - scores.max())
    lines = [
        formula(
            r"P(k | x) = \frac{e^{g_{k} − m}}{∑_{j} e^{g_{j} − m}},   m = #", show(scores.max())
        )
    ]
    lines += [
        formula(
            r"P(# | x) = \frac{#}{#} = #",
            names[i],
            show(weights[i]),
            show(weights.sum()),
            show(posteriors[i]),
        )
        for i in listed
    ]
    yield Stage(
        "Posterior",
        lines,
        "m is the largest score. Taking it off changes nothing, and avoids overflow.",
        "probe",
    )
    yield decision_stage(frame, names, listed, posteriors, costs)


def decision_stage(
    frame: Frame, names: list[Node], listed: list[int], posteriors: Floats, costs: Floats
) -> Stage:
    show = partial(array, decimals=frame.state.view.decimals)
    chosen = names[int(decide(posteriors[None], costs)[0])]
    reject = frame.state.reject
    if is_rejected(frame, posteriors):
        chosen = Word(NO_ANSWER)
    if not frame.state.has_own_costs:
        lines = [formula('ŷ = "argmax"_{k} P(k | x) = #', chosen)]
        condition = "All mistakes cost the same."
    else:
        lines = [formula("R_{j} = ∑_{k} P(k | x) C_{kj}")]
        condition = "R is the expected cost of each decision."
        for j in listed:
            risk = show(posteriors @ costs[:, j])
            terms: list[Node] = []
            for k in np.flatnonzero(costs[:, j]):
                terms += [" + ", show(posteriors[k]), "·", show(costs[k, j])]
            if terms and len(costs) <= MAX_LISTED_CLASSES:
                risk = formula("# = #", terms[1:], risk)
            lines.append(formula("R_{#} = #", names[j], risk))
        if reject is not None:
            lines.append(formula("R_{#} = #", Word(NO_ANSWER), show(reject)))
        lines.append(formula('ŷ = "argmin"_{j} R_{j} = #', chosen))
    return Stage("Decision", lines, f"{condition} A tie goes to the later class.", "boundary")
