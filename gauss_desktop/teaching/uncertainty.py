"""The steps behind resampling, repeated estimates, the likelihood curve and expected loss."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from gauss_desktop.analysis.resampling import RESAMPLES
from gauss_desktop.scenes.formula import Stage, array, formula
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots import fan
from gauss_desktop.scenes.plots.likelihood import Profile, profile
from gauss_desktop.scenes.plots.loss import minima
from gauss_desktop.scenes.plots.sampling import estimates

_RESAMPLING = Stage(
    "Resampled fits",
    [
        formula(r"μ = \frac{∑_{i} w_{i} x_{i}}{∑_{i} w_{i}}"),
        formula(r'Σ = \frac{∑_{i} w_{i} (x_{i} − μ)(x_{i} − μ)^{"T"}}{∑_{i} w_{i}}'),
    ],
    f"Each of {RESAMPLES} refits gives every row a random exponential weight w, which it keeps "
    "during a drag. The fan is no confidence band.",
    "fan",
)
_MAXIMA = {
    "mean": r"μ = \frac{1}{N} ∑_{i} x_{i} = #",
    "variance": r"v = \frac{1}{N} ∑_{i} (x_{i} − μ)^{2} = #",
    "prior": r"π = \frac{N_{k}}{N} = #",
}


def uncertainty_stages(frame: Frame) -> Iterator[Stage]:
    """A step for each of these layers that is on."""
    state = frame.state
    show = partial(array, decimals=state.view.decimals)
    if fan.is_shown(frame):
        yield _RESAMPLING
    if state.shows("estimates") and (found := estimates(frame)):
        n = state.view.repeat_size
        truth = show(found.truth)
        expected = show(found.truth * (n - 1) / n)
        lines = [
            formula(r'"E"[S / N] = \frac{N − 1}{N} v'),
            formula(r"= \frac{#}{#} × # = #", str(n - 1), str(n), truth, expected),
            formula('"E"[S / (N − 1)] = v = #', truth),
        ]
        reason = "The scatter S is about the sample’s own mean, so it understates the variance v."
        yield Stage("Bias of dividing by N", lines, reason)
    if state.shows("likelihood") and isinstance(curve := profile(frame), Profile):
        yield _likelihood(frame, curve)
    if state.schema.regression and state.shows("loss") and (least := minima(frame)):
        lines = [
            formula('"E"(Y − a)^{2} = "Var" Y + (a − "E" Y)^{2}'),
            formula('a = "mean" = #  ⇒  #', show(least.mean), show(least.squared)),
            formula(r'\frac{d}{da} "E"|Y − a| = 2 P(Y < a) − 1'),
            formula('a = "median" = #  ⇒  #', show(least.median), show(least.absolute)),
        ]
        reason = "Each loss at its best prediction a. For one Gaussian the two predictions agree."
        yield Stage("Expected loss at the probe", lines, reason, "probe")


def _likelihood(frame: Frame, curve: Profile) -> Stage:
    show = partial(array, decimals=frame.state.view.decimals)
    parameter = frame.state.view.likelihood_of
    total = show(curve.at(curve.own))
    if parameter == "prior":
        lines = [
            formula('ℓ = N_{k} "log" π + (N − N_{k}) "log"(1 − π)'),
            formula("ℓ = #", total),
        ]
        reason = "The labels, as this class against the rest."
    else:
        volume, distance = (show(t[0]) for t in curve.terms(np.array([curve.own])).values())
        lines = [
            formula(r'ℓ = −\frac{N}{2} "log"(2π v) − \frac{1}{2v} ∑_{i} (x_{i} − μ)^{2}'),
            formula("ℓ = # + (#) = #", volume, distance, total),
        ]
        reason = "Volume, then distance: a larger variance v loses on one and gains on the other."
    lines.append(
        formula(_MAXIMA[parameter] + "  ⇒  ℓ = #", show(curve.best), show(curve.at(curve.best)))
    )
    title = f"Likelihood against the {curve.title}"
    return Stage(title, lines, f"{reason} N = {curve.n:,}. The last line is the maximum.")
