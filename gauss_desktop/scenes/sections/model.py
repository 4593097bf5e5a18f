"""The choices that make a classifier: denominator, regularisation and priors."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from gauss_desktop.document import classes, edits, handmade
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import MODEL_TITLES, MODELS
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import (
    Button,
    Buttons,
    Cell,
    Choice,
    Control,
    Note,
    Section,
    Sheet,
    Slider,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections.cells import FIELD_HEIGHT, class_label
from gauss_desktop.scenes.typeset import number, short

SHARES = tuple(i / 100 for i in range(101))
_NONE = "none"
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
    plain = "Nₖ" if _can_pool(frame) else "N"
    unbiased = "Nₖ − 1" if _can_pool(frame) else "N − K"
    yield Choice(
        "Divide by",
        {False: f"{plain} (max. likelihood)", True: f"{unbiased} (unbiased)"},
        how.unbiased,
        lambda value: edits.set_estimator(unbiased=value),
    )
    yield from prior_controls(frame)


def _can_pool(frame: Frame) -> bool:
    return MODELS[frame.model] != "pooled"


def _can_shrink(frame: Frame) -> bool:
    return MODELS[frame.model] != "diagonal"


def _regularisers_on(frame: Frame) -> str:
    """Name the regularisers that act on this tab's model."""
    how = frame.settings.estimator
    active = []
    if how.pooling and _can_pool(frame):
        active.append(f"pooling {short(how.pooling)}")
    if how.ledoit_wolf and _can_shrink(frame):
        active.append("Ledoit–Wolf")
    elif how.shrinkage and _can_shrink(frame):
        active.append(f"shrinkage {short(how.shrinkage)}")
    if how.ridge:
        active.append(f"ridge {short(how.ridge)}")
    return ", ".join(active) or _NONE


def _regularisation(frame: Frame) -> Iterator[Control]:
    how = frame.settings.estimator
    if _can_pool(frame):
        yield Slider("Pool with LDA", how.pooling, SHARES, lambda t: edits.set_estimator(pooling=t))
    if _can_shrink(frame):
        yield from _shrinkage(frame)
    power = round(2 * math.log10(frame.spreads.min()))
    ridges = (0.0, *(float(f"{m}e{power + e}") for e in range(-3, 1) for m in _DECADE))
    yield Slider(
        "Ridge λ", how.ridge, ridges, lambda r: edits.set_estimator(ridge=r), most=math.inf
    )
    if _regularisers_on(frame) != _NONE:
        yield Note("Regularised: this is no longer the maximum-likelihood fit.")


def _shrinkage(frame: Frame) -> Iterator[Control]:
    settings, current = frame.shrunk(frame.model)
    amount = settings.estimator.shrinkage
    automatic = settings.estimator.ledoit_wolf
    yield Slider(
        "To diagonal", amount, SHARES, lambda s: edits.set_estimator(shrinkage=s, ledoit_wolf=False)
    )
    flip = edits.set_estimator(ledoit_wolf=not automatic, shrinkage=amount if automatic else 0.0)
    yield Buttons([Button("Ledoit–Wolf chooses this shrinkage", flip, checked=automatic)])
    if not current:
        yield Note(
            "Ledoit–Wolf’s amount is pending; this fit uses the last one known.", warning=True
        )


def _set_prior(weights: Sequence[float], k: int, prior: float) -> Edit:
    """Give class `k` this prior. The others share the rest as they did before."""
    if not 0 < prior < 1:
        raise Refusal("A prior must lie between 0 and 1, since every class needs some chance.")
    others = math.fsum(weight for i, weight in enumerate(weights) if i != k)
    return classes.set_priors(
        [prior if i == k else weight / others * (1 - prior) for i, weight in enumerate(weights)]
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

    total = sum(priors)
    if count == 2:
        name = frame.schema.classes[1].name
        change = partial(_set_prior, priors, 1)
        yield Slider(f"π of {name}", priors[1] / total, SHARES[1:-1], change)
        share = frame.base.points.moments.counts[1] / max(len(frame.base.points), 1)
        yield Note(f"In the sample it is {number(share)}.")
    elif count > 2:
        rows = [
            [
                class_label(frame, k),
                Cell(number(weight / total), weight / total, change=partial(_set_prior, priors, k)),
            ]
            for k, weight in enumerate(priors)
        ]
        yield Sheet("Priors", rows, (0.72, 0.28), row_height=FIELD_HEIGHT)


MODEL = Section("Model", "Model", "model", _controls)
REGULARISATION = Section(
    "Regularisation",
    "Regularisation",
    "model",
    _regularisation,
    open=False,
    when=lambda frame: frame.settings.hand is None,
    summary=_regularisers_on,
)
