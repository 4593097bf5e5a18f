"""The five tabs, and the last one's Text mode. Each is a record of what to fit, draw and list."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from gauss_desktop.document.study import Settings
from gauss_desktop.scenes import notices
from gauss_desktop.scenes.controls import Notice, Section
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.listing import Listing, points_listing
from gauss_desktop.scenes.marks import Plot
from gauss_desktop.scenes.plots import diagnostics, operating
from gauss_desktop.scenes.plots.charts import arranged, within
from gauss_desktop.scenes.plots.classifier import plane_plot
from gauss_desktop.scenes.plots.learning import learning_chart
from gauss_desktop.scenes.plots.line import line_plots
from gauss_desktop.scenes.plots.regression import regression_plot
from gauss_desktop.scenes.plots.surface import surface_plot
from gauss_desktop.scenes.sections import (
    compare,
    costs,
    decisions,
    evaluation,
    likelihood,
    model,
    parameters,
    regression,
    results,
    view,
)
from gauss_desktop.scenes.text import sections as text
from gauss_desktop.scenes.text.listings import message_listing, word_listing
from gauss_desktop.scenes.text.plots import text_plots
from gauss_desktop.scenes.text.reading import text_notice

MODES = {"plane": "Plane", "line": "1-D", "surface": "Surface", "both": "Both"}


@dataclass(frozen=True, slots=True)
class Tab:
    """`charts` are layers too: each has a title, and makes a plot of its own."""

    title: str
    model: Callable[[Settings], str]
    main: Callable[[Frame], Sequence[Plot]]
    sections: Sequence[Section]
    notice: Callable[[Frame], Notice | None]
    layers: Mapping[str, str]
    charts: Mapping[str, tuple[str, Callable[[Frame], Plot]]] = field(default_factory=dict)
    listings: Mapping[str, Callable[[Frame], Listing]] = field(
        default_factory=lambda: {"Data": points_listing}
    )
    with_costs: bool = False

    def plots(self, frame: Frame) -> list[Plot]:
        charts = [make(frame) for layer, (_, make) in self.charts.items() if frame.shows(layer)]
        return arranged(self.main(frame), charts)


def _classifier_plots(frame: Frame) -> list[Plot]:
    match frame.mode:
        case "line":
            return line_plots(frame)
        case "surface":
            return [surface_plot(frame)]
        case "both":
            return [
                within(plane_plot(frame), (0, 0.1, 0.5, 0.8)),
                within(surface_plot(frame), (0.5, 0, 0.5, 1)),
            ]
    return [plane_plot(frame)]


_MORE = compare.COMPARE, evaluation.CLASSIFIERS, compare.SAMPLE, compare.VARIANCE, results.DATA
_LDA = Tab(
    "GDA / LDA",
    lambda _: "lda",
    _classifier_plots,
    (
        view.VIEW,
        model.MODEL,
        parameters.PARAMETERS,
        results.PROBE,
        results.FIT,
        parameters.BOUNDARY,
        *_MORE,
    ),
    notices.classifier_notice,
    {
        "points": "Points",
        "shading": "Posterior shading",
        "boundary": "Decision boundary",
        "contours": "Posterior contours at 0.7, 0.9 and 0.99",
        "ellipses": "Mahalanobis contours",
        "means": "Means",
        "errors": "Misclassified points",
        "probe": "Probe",
        "verdict": "The probe’s label",
        "mixture": "Mixture density contours",
        "decomposition": "Within, between and total ellipses",
        "truth": "Bayes boundary, if the truth is known",
        "vs lda": "Compare with LDA",
        "vs qda": "Compare with QDA",
        "vs gaussian-nb": "Compare with naive Bayes",
        "vs logistic": "Compare with logistic regression",
        "disagreement": "Shade where models disagree",
    },
    {
        "learning": ("Learning curves", learning_chart),
        "calibration": ("Calibration plot", diagnostics.calibration_chart),
        "quantiles": ("χ² Q–Q plot", diagnostics.quantile_chart),
    },
)
_REGRESSION = Tab(
    "Regression",
    lambda _: "regression",
    lambda frame: [regression_plot(frame)],
    (
        view.VIEW, regression.LINE, regression.JOINT, regression.PROBE, likelihood.MIXTURE,
        regression.FIT, likelihood.LINES, likelihood.INTERVALS, likelihood.LIKELIHOOD,
        evaluation.REGRESSION, results.DATA,
    ),
    notices.regression_notice,
    {
        "points": "Points",
        "line": "Least-squares line",
        "residuals": "Residuals",
        "squares": "Residuals as squares",
        "band": "Plug-in band, ± 1.96 τ",
        "prediction": "95% prediction interval",
        "confidence": "95% interval for the mean",
        "ellipses": "Joint ellipses",
        "means": "Mean",
        "probe": "Probe",
        "verdict": "The probe’s label",
        "bell": "Conditional bell at the probe",
        "own": "Your own line",
        "reverse": "Reverse regression, x on y",
        "groups": "A Gaussian for each group",
    },
    {
        "residual-plot": ("Residual plot", diagnostics.residual_chart),
        "observed": ("Observed against fitted", partial(diagnostics.residual_chart, observed=True)),
    },
)  # fmt: skip
_COSTS = replace(
    _LDA,
    title="Costs",
    model=lambda settings: settings.cost_model,
    with_costs=True,
    sections=(
        costs.COSTS, results.FIT, model.MODEL, evaluation.CLASSIFIERS, decisions.DECISIONS,
        view.VIEW, results.PROBE, parameters.BOUNDARY, parameters.PARAMETERS, compare.COMPARE,
        compare.SAMPLE, compare.VARIANCE, results.DATA,
    ),
    layers={**_LDA.layers, "equal-cost": "Equal-cost boundary"},
    charts={
        "roc": ("ROC curve", operating.roc_chart),
        "cost-curve": ("Cost against threshold", operating.cost_chart),
        **_LDA.charts,
    },
)  # fmt: skip
_TEXT = Tab(
    "Naive Bayes for text",
    lambda settings: settings.text_model,
    text_plots,
    (text.VERDICT, text.MODEL, evaluation.CLASSIFIERS, costs.COSTS, results.DATA),
    text_notice,
    {"roc": "Held-out ROC curve"},
    {"calibration": _LDA.charts["calibration"]},
    {"Messages": message_listing, "Words": word_listing},
    with_costs=True,
)
TABS = {
    "regression": _REGRESSION,
    "lda": _LDA,
    "qda": replace(_LDA, title="QDA", model=lambda _: "qda"),
    "costs": _COSTS,
    "naive-bayes": replace(_LDA, title="Naive Bayes", model=lambda _: "gaussian-nb"),
    "text": _TEXT,
}
