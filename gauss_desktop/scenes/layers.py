"""The layers that the user can turn on and off, and the views in which each one draws."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from gauss_desktop.document.classes import has_threshold
from gauss_desktop.models.registry import families_for
from gauss_desktop.scenes.deciding import own_distribution
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Plot
from gauss_desktop.scenes.plots import (
    curved,
    diagnostics,
    fan,
    joint_bell,
    operating,
    overlays,
    pairs,
    surface,
)
from gauss_desktop.scenes.plots.canonical_chart import canonical_chart
from gauss_desktop.scenes.plots.evidence import evidence_chart
from gauss_desktop.scenes.plots.learning import learning_chart
from gauss_desktop.scenes.plots.likelihood import has_profile, likelihood_chart
from gauss_desktop.scenes.plots.log_odds import has_log_odds
from gauss_desktop.scenes.plots.loss import loss_chart
from gauss_desktop.scenes.plots.own_cut import has_own_cut
from gauss_desktop.scenes.plots.pooling import pooling_chart, why_not_pooled
from gauss_desktop.scenes.plots.sampling import estimates_chart, has_known_model
from gauss_desktop.scenes.plots.vectors import has_direction, has_gaussian_plane

Condition = Callable[[Frame], object]


@dataclass(frozen=True, slots=True)
class Layer:
    """A layer is offered under its `group` when all its `conditions` hold.

    `blocked` says which other layer has to be turned on or off before this one draws, if any.
    A layer with a `chart` is a plot of its own.
    """

    group: str
    title: str
    conditions: tuple[Condition, ...] = ()
    blocked: Callable[[Frame], str] = lambda _: ""
    chart: Callable[[Frame], Plot] | None = None


def offered(layers: Mapping[str, Layer], frame: Frame) -> dict[str, Layer]:
    """The layers that act in this view. A chart that is on always does, since it takes room."""
    return {
        name: layer
        for name, layer in layers.items()
        if (all(condition(frame) for condition in layer.conditions) and _drawn(name, layer, frame))
        or (layer.chart and frame.state.shows(name))
    }


def _drawn(name: str, layer: Layer, frame: Frame) -> bool:
    """The pairs and a lone surface draw only some of the plane's layers, and the levels none."""
    if frame.state.mode == "levels":
        return layer.chart is not None
    if frame.state.mode == "pairs" and not layer.chart:
        regression = frame.state.schema.regression
        return name in (pairs.REGRESSION_LAYERS if regression else pairs.CLASSIFIER_LAYERS)
    if frame.state.mode != "surface" or layer.chart:
        return True
    return name in (joint_bell.LAYERS if frame.state.schema.regression else surface.LAYERS)


def _plane(frame: Frame) -> bool:
    """Whether the view has two axes of data, flat or as a surface's floor."""
    return frame.state.mode != "line"


def _no_derived_terms(frame: Frame) -> bool:
    return not frame.state.schema.recipe.derived


def _has_derived_terms(frame: Frame) -> bool:
    return frame.state.schema.recipe.derived


def _straight(frame: Frame) -> bool:
    """Whether the Gaussians are Gaussians over the plot's axes too."""
    return not frame.results.plane.curved


def _has_numbers(frame: Frame) -> bool:
    return frame.state.mode != "levels"


def _is_naive(frame: Frame) -> bool:
    return frame.results.structure == "diagonal"


def _has_points(frame: Frame) -> bool:
    return frame.results.moments.n > 0


def _has_gaussians(frame: Frame) -> bool:
    return frame.results.mixture is not None


def _has_classifier(frame: Frame) -> bool:
    return frame.results.scorer is not None


def _has_densities(frame: Frame) -> bool:
    return frame.results.classifier is not None


def _has_probe(frame: Frame) -> bool:
    return _has_gaussians(frame) or _has_classifier(frame)


def _has_errors(frame: Frame) -> bool:
    """The 1-D view shades the regions of error, which it can do without points."""
    return _has_classifier(frame) and (_has_points(frame) or frame.state.mode == "line")


def _labels_probe(frame: Frame) -> bool:
    return frame.state.mode != "line" or frame.results.plane.complete


def _has_threshold(frame: Frame) -> bool:
    return has_threshold(frame.results.costs)


def _has_posterior_panel(frame: Frame) -> bool:
    return frame.state.mode == "line" and _has_classifier(frame)


def _has_roc(frame: Frame) -> bool:
    return _has_points(frame) or own_distribution(frame) is not None


def _has_costs(frame: Frame) -> bool:
    return frame.state.costs is not None


def _has_truth(frame: Frame) -> bool:
    return frame.state.settings.truth is not None


def _has_residuals(frame: Frame) -> bool:
    return frame.results.line is not None and frame.results.line.sse > 0


def _has_intervals(frame: Frame) -> bool:
    return frame.results.line is not None and bool(frame.results.line.unbiased_variance)


def _has_groups(frame: Frame) -> bool:
    return len(frame.results.classes) > 1 and _straight(frame)


def _is_canonical(frame: Frame) -> bool:
    return frame.results.plane.correlations is not None or frame.state.shows("canonical")


def _needs_probe(frame: Frame) -> str:
    return "" if frame.state.shows("probe") else "Turn on Probe first."


def _needs_points(frame: Frame) -> str:
    return (
        "" if frame.state.shows("points") or frame.state.mode == "line" else "Turn on Points first."
    )


def _needs_rival(frame: Frame) -> str:
    return "" if overlays.rivals(frame) else "Turn on another model first."


def _needs_one_gaussian(frame: Frame) -> str:
    if _has_groups(frame) and frame.state.shows("groups"):
        return "With a Gaussian for each group, the probe always has their mixture."
    return _needs_probe(frame)


def _rival(name: str, title: str) -> Layer:
    def can_compare(frame: Frame) -> bool:
        fitted = _has_points(frame) and _has_classifier(frame)
        # One that is on has a line in the legend even when it has no fit.
        return frame.state.model != name and (fitted or frame.state.shows(f"vs {name}"))

    return Layer("Compare", title, (can_compare,))


def _chart(title: str, chart: Callable[[Frame], Plot], *conditions: Condition) -> Layer:
    return Layer("Charts", title, (_has_points, *conditions), chart=chart)


_CALIBRATION = _chart("Calibration plot", diagnostics.calibration_chart)
CLASSIFIER = {
    "points": Layer("Data", "Points", (_has_points,)),
    "errors": Layer("Data", "Misclassified points", (_has_errors,), _needs_points),
    "means": Layer("Data", "Means", (_has_gaussians,)),
    "probe": Layer("Data", "Probe", (_has_probe,)),
    "verdict": Layer("Data", "The probe’s label", (_has_classifier, _labels_probe), _needs_probe),
    "atypical": Layer(
        "Data", "Points like no class", (_plane, _has_points, _has_densities), _needs_points
    ),
    "shading": Layer("Model", "Posterior shading", (_has_classifier,)),
    "boundary": Layer("Model", "Decision boundary", (_has_classifier,)),
    "fan": Layer("Model", "Resampled boundaries", (fan.can_resample,)),
    "contours": Layer(
        "Geometry", "Posterior contours at 0.7, 0.9, 0.99", (_plane, _has_classifier)
    ),
    "ellipses": Layer(
        "Model", "Mahalanobis contours", (_plane, _has_gaussians, curved.has_ellipses)
    ),
    "coverage": Layer("Geometry", "Coverage ellipses", (_plane, _has_gaussians, _straight)),
    "rays": Layer("Model", "Rays for the features", (_is_canonical, _has_gaussians)),
    "mixture": Layer(
        "Geometry", "Mixture density contours", (_plane, _has_densities, _no_derived_terms)
    ),
    "decomposition": Layer(
        "Geometry", "Within, between and total ellipses", (_plane, _has_gaussians, _straight)
    ),
    "threshold": Layer(
        "Model", "Threshold on the posterior", (_has_posterior_panel, _has_threshold)
    ),
    "own-cut": Layer("Compare", "Your own cut", (has_own_cut,)),
    "eigenvectors": Layer("Geometry", "Eigenvectors of Σ", (has_gaussian_plane,)),
    "direction": Layer("Geometry", "w beside μ₁ − μ₀", (has_direction,)),
    "log-odds": Layer("Model", "Log-odds panel", (has_log_odds,)),
    "equal-cost": Layer("Compare", "Equal-cost boundary", (_has_classifier, _has_costs)),
    "truth": Layer("Compare", "Bayes boundary", (_has_truth,)),
    **{f"vs {f.name}": _rival(f.name, f.title) for f in families_for("classes")},
    "disagreement": Layer(
        "Compare", "Where models disagree", (_plane, _has_points, _has_classifier), _needs_rival
    ),
    "roc": Layer("Charts", "ROC curve", (_has_roc,), chart=operating.roc_chart),
    "cost-curve": _chart("Cost against threshold", operating.cost_chart, _has_threshold),
    "learning": _chart("Learning curves", learning_chart),
    "likelihood": _chart("Likelihood curve", likelihood_chart, has_profile),
    "estimates": Layer("Charts", "Repeated estimates", (has_known_model,), chart=estimates_chart),
    "calibration": _CALIBRATION,
    "canonical": _chart("Canonical plot", canonical_chart, _has_classifier, _has_derived_terms),
    "quantiles": _chart("χ² Q–Q plot", diagnostics.quantile_chart, _has_numbers, _has_densities),
    "pooling": _chart("Pooled residuals", pooling_chart, lambda frame: not why_not_pooled(frame)),
    "evidence": _chart("Each feature’s evidence", evidence_chart, _has_numbers, _is_naive),
}
WITHOUT_COSTS = {
    name: layer for name, layer in CLASSIFIER.items() if name not in ("roc", "cost-curve")
}
REGRESSION = {
    "points": Layer("Data", "Points", (_has_points,)),
    "means": Layer("Data", "Mean", (_has_points,)),
    "probe": Layer("Data", "Probe", (_has_points,)),
    "verdict": Layer("Data", "The probe’s label", (_has_points,), _needs_probe),
    "line": Layer("Model", "Least-squares line", (_has_points,)),
    "residuals": Layer("Model", "Residuals", (_has_points,)),
    "squares": Layer("Model", "Residuals as squares", (_has_points,)),
    "ellipses": Layer("Model", "Joint ellipses", (_has_points, curved.has_ellipses)),
    "groups": Layer("Model", "A Gaussian for each group", (_has_groups,)),
    "band": Layer("Uncertainty", "Plug-in band, ± 1.96 τ", (_has_residuals,)),
    "prediction": Layer("Uncertainty", "95% prediction interval", (_has_intervals,)),
    "confidence": Layer("Uncertainty", "95% interval for the mean", (_has_intervals,)),
    "fan": Layer("Uncertainty", "Resampled lines", (fan.can_resample,)),
    "bell": Layer(
        "Uncertainty", "Conditional bell at the probe", (_has_residuals,), _needs_one_gaussian
    ),
    "own": Layer("Compare", "Your own line", (_has_points,)),
    "reverse": Layer("Compare", "Reverse regression, x on y", (_has_points,)),
    "residual-plot": _chart("Residual plot", diagnostics.residual_chart),
    "observed": _chart(
        "Observed against fitted", partial(diagnostics.residual_chart, observed=True)
    ),
    "normal-quantiles": _chart("Normal Q–Q plot", diagnostics.normal_quantile_chart),
    "loss": _chart("Expected loss", loss_chart, _has_residuals),
    "leverage": _chart("Leverage and Cook’s distance", diagnostics.leverage_chart),
}
TEXT = {
    "roc": Layer("Charts", "Held-out ROC curve", (_has_points,)),
    "calibration": _CALIBRATION,
}
