"""The choices that make a classifier: denominator, regularisation and priors."""

import math
from collections.abc import Iterator
from functools import partial

from gauss_desktop.document import classes, edits, handmade
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import MODEL_TITLES, MODELS
from gauss_desktop.scenes.controls import (
    Button,
    Cell,
    Choice,
    Control,
    Note,
    Section,
    Sheet,
    Slider,
    grid,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections.cells import class_label
from gauss_desktop.scenes.typeset import fixed, short

SHARES = tuple(i / 100 for i in range(101))
_DECADE = (1, 1.2, 1.5, 1.8, 2.2, 2.7, 3.3, 3.9, 4.7, 5.6, 6.8, 8.2)


def _controls(frame: Frame) -> Iterator[Control]:
    how = frame.settings.estimator
    if frame.with_costs:
        yield Choice(
            "Model",
            {name: MODEL_TITLES[name] for name in MODELS},
            frame.model,
            lambda name: edits.set_settings(cost_model=name),
        )
    hand = frame.settings.hand is not None
    yield Choice(
        "Source",
        {False: "Fitted to the points", True: "Set by hand"},
        hand,
        lambda on: handmade.start(frame.study, frame.fit) if on else edits.set_settings(hand=None),
    )
    if hand:
        yield Note("Drag a mean or a handle on an ellipse, or type π, μ and Σ under Parameters.")
        return
    plain, unbiased = ("N", "N − K") if frame.model == "lda" else ("Nₖ", "Nₖ − 1")
    yield Choice(
        "Divide by",
        {False: f"{plain} (max. likelihood)", True: f"{unbiased} (unbiased)"},
        how.unbiased,
        lambda value: edits.set_estimator(unbiased=value),
    )
    if frame.model != "lda":
        yield Slider("Pool with LDA", how.pooling, SHARES, lambda t: edits.set_estimator(pooling=t))
    if frame.model != "gaussian-nb":
        yield from _shrinkage(frame)
    power = round(2 * math.log10(frame.spreads.min()))
    ridges = (0.0, *(float(f"{m}e{power + e}") for e in range(-3, 1) for m in _DECADE))
    yield Slider(
        "Ridge λ", how.ridge, ridges, lambda r: edits.set_estimator(ridge=r), most=math.inf
    )
    yield from prior_controls(frame)
    shrunk = (how.shrinkage or how.ledoit_wolf) and frame.model != "gaussian-nb"
    if how.ridge or shrunk or (how.pooling and frame.model != "lda"):
        yield Note("Regularised: this is no longer the maximum-likelihood fit.", warning=True)


def _shrinkage(frame: Frame) -> Iterator[Control]:
    settings, current = frame.shrunk(frame.model)
    amount = settings.estimator.shrinkage
    automatic = settings.estimator.ledoit_wolf
    flip = edits.set_estimator(ledoit_wolf=not automatic, shrinkage=amount if automatic else 0.0)
    switch = Button("LW", flip, checked=automatic, tip="Let Ledoit–Wolf choose the shrinkage")
    yield Slider(
        "To diagonal",
        amount,
        SHARES,
        lambda s: edits.set_estimator(shrinkage=s, ledoit_wolf=False),
        switch=switch,
    )
    if not current:
        yield Note(
            "Ledoit–Wolf’s amount is pending; this fit uses the last one known.", warning=True
        )


def prior_controls(frame: Frame) -> Iterator[Control]:
    priors = frame.settings.priors
    count = len(frame.schema.classes)

    def choose(source: str) -> Edit:
        if source == "counts":
            return edits.set_settings(priors=None)
        sizes = [max(int(n), 1) if source == "set" else 1 for n in frame.moments.counts]
        return classes.set_priors([size / sum(sizes) for size in sizes])

    options = {"counts": "From the counts", "equal": "Equal", "set": "Deployment, set by hand"}
    yield Choice("Priors", options, "counts" if priors is None else "set", choose)
    if priors is None:
        return

    def change(k: int, value: float) -> Edit:
        if count == 2 and 0 < value < 1:
            return classes.set_priors([1 - value, value] if k else [value, 1 - value])
        return classes.set_priors([*priors[:k], value, *priors[k + 1 :]])

    total = sum(priors)
    if count == 2:
        name = frame.schema.classes[1].name
        yield Slider(f"π of {name}", priors[1] / total, SHARES[1:-1], partial(change, 1))
        share = frame.base.points.moments.counts[1] / max(len(frame.base.points), 1)
        yield Note(f"In the sample it is {fixed(share, 3)}.")
        return
    rows = (
        [
            class_label(frame, k),
            Cell(short(weight), weight, tip="Weight", change=partial(change, k)),
            Cell(f"π {fixed(weight / total, 3)}", weight / total, style="muted"),
        ]
        for k, weight in enumerate(priors)
    )
    yield Sheet("Priors", grid(rows, (0.48, 0.26, 0.26), height=1.3))


MODEL = Section("Model", _controls)
