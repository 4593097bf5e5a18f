"""The choices that make a classifier: denominator, regularisation and priors."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from gauss_desktop.document import classes, edits, manual
from gauss_desktop.document.edits import Edit
from gauss_desktop.models.categories import categories_of
from gauss_desktop.models.registry import families_for
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import (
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
from gauss_desktop.scenes.sections.options import SHARES, option_controls
from gauss_desktop.scenes.typeset import number, short

_NONE = "none"


def _only_counts(frame: Frame) -> bool:
    """Whether the tab's model has count tables alone, and so no variance to divide or pad."""
    recipe = frame.state.schema.recipe
    return frame.results.spec.counts_levels and frame.state.mode == "levels" and not recipe.derived


def _controls(frame: Frame) -> Iterator[Control]:
    state, results = frame
    by_hand = state.settings.manual is not None
    if state.with_costs:
        families = (f for f in families_for("classes") if f.accepts_mixture or not by_hand)
        titles = {family.name: family.title for family in families}
        yield Choice("Model", titles, state.model, lambda name: edits.set_settings(cost_model=name))

    def set_source(by_hand: bool) -> Edit:
        if by_hand:
            return manual.start(state.study, results.mixture)
        return edits.set_settings(manual=None)

    # A model set by hand has a full covariance, and would not keep the ties between terms.
    if (
        results.spec.accepts_mixture
        and not results.moments.diagonal
        and not state.schema.recipe.derived
    ):
        sources = {False: "Fitted to the points", True: "Set by hand"}
        yield Choice("Source", sources, by_hand, set_source)
    if by_hand:
        drag = "Drag a mean or a handle on an ellipse, or type π, μ and Σ under Parameters."
        yield Note("Type the parameters below." if state.mode == "levels" else drag)
        return
    if not _only_counts(frame):
        yield from option_controls(frame, regularisers=False)
    yield from prior_controls(frame)


def _choices(frame: Frame) -> str:
    """Say in a few words how the model is made."""
    state, results = frame
    words = [results.spec.title] if state.with_costs else []
    if state.settings.manual is not None:
        return ", ".join([*words, "set by hand"])
    for name, option in results.spec.options().items():
        if not option.own_control and getattr(results.spec, name) is True:
            words.append(name)
    return ", ".join([*words, priors_summary(frame)])


def priors_summary(frame: Frame) -> str:
    priors = frame.state.settings.priors
    if priors is None:
        return "priors from the counts"
    return "equal priors" if len(set(priors)) == 1 else "your own priors"


def _regularisers_on(frame: Frame) -> str:
    """Name the regularisers that act on this tab's model."""
    spec = frame.results.spec
    active = [
        spec.options()[name].automatic if isinstance(value, str) else f"{name} {short(value)}"
        for name, value in spec.regularisers.items()
    ]
    if spec.smoothing and categories_of(frame.state.schema.recipe):
        active.append(f"α {short(spec.smoothing)}")
    return ", ".join(active) or _NONE


def _regularisation(frame: Frame) -> Iterator[Control]:
    yield from option_controls(frame, regularisers=True)
    if frame.results.spec.regularisers:
        yield Note("Regularised: this is no longer the maximum-likelihood fit.")


def set_prior(weights: Sequence[float], k: int, prior: float) -> Edit:
    """Give class `k` this prior. The others share the rest as they did before."""
    if not 0 < prior < 1:
        raise Refusal("A prior must lie between 0 and 1, since every class needs some chance.")
    others = math.fsum(weight for i, weight in enumerate(weights) if i != k)
    return classes.set_priors(
        [prior if i == k else weight / others * (1 - prior) for i, weight in enumerate(weights)]
    )


def prior_controls(frame: Frame) -> Iterator[Control]:
    priors = frame.state.settings.priors
    count = len(frame.state.schema.classes)

    def choose(source: str) -> Edit:
        if source == "counts":
            return edits.set_settings(priors=None)
        sizes = [max(int(n), 1) if source == "set" else 1 for n in frame.results.moments.counts]
        return classes.set_priors([size / sum(sizes) for size in sizes])

    options = {"counts": "From the counts", "equal": "Equal", "set": "Deployment, set by hand"}
    yield Choice("Priors", options, "counts" if priors is None else "set", choose)
    if priors is None:
        return

    total = sum(priors)
    if count == 2:
        name = frame.state.schema.classes[1].name
        change = partial(set_prior, priors, 1)
        yield Slider(f"π of {name}", priors[1] / total, SHARES[1:-1], change)
        sample = frame.state.committed.points
        share = sample.moments.counts[1] / max(len(sample), 1)
        yield Note(f"In the sample it is {number(share)}.")
    elif count > 2:
        rows = [
            [
                class_label(frame, k),
                Cell(number(weight / total), weight / total, change=partial(set_prior, priors, k)),
            ]
            for k, weight in enumerate(priors)
        ]
        yield Sheet("Priors", rows, (0.72, 0.28), row_height=FIELD_HEIGHT)


MODEL = Section("model", "Model", "model", _controls, open=False, summary=_choices)
REGULARISATION = Section(
    "regularisation",
    "Regularisation",
    "model",
    _regularisation,
    open=False,
    when=lambda frame: frame.state.settings.manual is None and not _only_counts(frame),
    summary=_regularisers_on,
)
