"""The five tabs. Each is a record of what to fit, draw and list."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

from gauss_desktop.scenes import notices
from gauss_desktop.scenes.controls import Notice, Section
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Plot
from gauss_desktop.scenes.plots.classifier import plane_plot
from gauss_desktop.scenes.plots.regression import regression_plot
from gauss_desktop.scenes.sections import costs, model, parameters, regression, results


@dataclass(frozen=True, slots=True)
class Tab:
    """Tabs with one `study` share points and view. Without a `model`, the user chooses it."""

    title: str
    study: str
    model: str | None
    plots: Callable[[Frame], Sequence[Plot]]
    sections: Sequence[Section]
    notice: Callable[[Frame], Notice | None]
    layers: Mapping[str, str]


_LAYERS = {
    "points": "Points",
    "shading": "Posterior shading",
    "boundary": "Decision boundary",
    "contours": "Posterior contours at 0.7, 0.9 and 0.99",
    "ellipses": "Mahalanobis contours",
    "means": "Means",
    "errors": "Misclassified points",
    "probe": "Probe",
}
_LDA = Tab(
    "GDA / LDA",
    "classes",
    "lda",
    lambda frame: [plane_plot(frame)],
    (
        model.MODEL,
        parameters.PARAMETERS,
        results.PROBE,
        results.FIT,
        parameters.BOUNDARY,
        results.DATA,
    ),
    notices.classifier_notice,
    _LAYERS,
)
TABS = {
    "regression": Tab(
        "Regression",
        "regression",
        "regression",
        lambda frame: [regression_plot(frame)],
        (regression.LINE, regression.JOINT, regression.PROBE, regression.FIT, results.DATA),
        notices.regression_notice,
        {
            "points": "Points",
            "line": "Least-squares line",
            "residuals": "Residuals",
            "band": "Plug-in band, ± 1.96 τ",
            "ellipses": "Joint ellipses",
            "means": "Mean",
            "probe": "Probe",
        },
    ),
    "lda": _LDA,
    "qda": replace(_LDA, title="QDA", model="qda"),
    "costs": replace(
        _LDA,
        title="Costs",
        model=None,
        sections=(
            costs.COSTS,
            model.MODEL,
            results.PROBE,
            results.FIT,
            parameters.BOUNDARY,
            parameters.PARAMETERS,
            results.DATA,
        ),
        layers=_LAYERS | {"equal-cost": "Equal-cost boundary"},
    ),
    "naive-bayes": replace(_LDA, title="Naive Bayes", model="gaussian-nb"),
}
