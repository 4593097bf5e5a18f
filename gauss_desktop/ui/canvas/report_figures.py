"""The report's figures: the tab's main plot, and the charts by which its model is judged."""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from gauss_desktop.document.lesson import Range
from gauss_desktop.document.study import Study
from gauss_desktop.files.report.page import Picture
from gauss_desktop.models.regression import PLUG_IN_Z
from gauss_desktop.scenes import layers
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.plots.charts import within
from gauss_desktop.scenes.tabs import TABS, Tab
from gauss_desktop.ui import style
from gauss_desktop.ui.canvas import figure

_MAIN = QSize(660, 480)
_PAIR = QSize(660, 300)
_SHARPNESS = 2.5  # Which prints at 240 dpi.
_REGRESSION_CHARTS = {
    ("observed", "residual-plot"): "Observed values and residuals against the fitted values.",
    ("normal-quantiles", "leverage"): "Normal Q–Q plot, and leverage with Cook’s distance.",
}
_CLASSIFIER_CHARTS = {("roc", "calibration"): "ROC curve and calibration."}


class Captioned(NamedTuple):
    figure: figure.Figure
    caption: str


def compose(tab: str, study: Study, model: str, ranges: Mapping[str, Range]) -> list[Captioned]:
    """Work for any thread. `model` names the family, and the study's costs count."""
    regression = study.kind == "regression"
    offered = layers.REGRESSION if regression else layers.CLASSIFIER
    hidden = {"probe", "verdict", "own", *(name for name in offered if offered[name].chart)}
    view = replace(study.view, layers=study.view.layers - hidden, readouts=(), held_out=True)
    study = replace(study, view=view)
    frame = Frame.at_rest(study, model, with_costs=True)

    def made(shown: Tab, size: QSize, caption: str, frame: Frame = frame) -> Captioned:
        plots = shown.plots(frame)
        remarks = (text for plot in plots for text in (plot.caption, plot.footnote) if text)
        caption = " ".join([caption, *(f"{text.rstrip('.')}." for text in dict.fromkeys(remarks))])
        options = figure.Options()
        return Captioned(figure.compose(shown, frame, ranges, size, False, options), caption)

    def pair(names: Sequence[str]) -> Tab:
        charts = [chart(frame) for name in names if (chart := offered[name].chart)]
        plots = [within(plot, (i / 2, 0, 1 / 2, 1)) for i, plot in enumerate(charts)]
        return replace(TABS[tab], main=lambda _: plots)

    found = []
    if study.kind != "text":
        found.append(made(TABS[tab], _MAIN, _main_caption(frame)))
    if canonical := _canonical(frame):
        found.append(made(TABS[tab], _MAIN, "The canonical plot.", canonical))
    for names, caption in (_REGRESSION_CHARTS if regression else _CLASSIFIER_CHARTS).items():
        found.append(made(pair(names), _PAIR, caption))
    return found


def _main_caption(frame: Frame) -> str:
    """It names what the plot has no key for."""
    state = frame.state
    sentences = ["The training rows and the model."]
    if state.schema.regression and state.mode == "plane" and state.shows("band"):
        sentences.append(f"The band is ± {PLUG_IN_Z} residual standard deviations.")
    if state.study.row_counts.excluded and state.mode == "plane" and state.shows("points"):
        sentences.append("Hollow markers are excluded rows.")
    return " ".join(sentences)


def _canonical(frame: Frame) -> Frame | None:
    """The frame of the first two discriminants, if the model has two that are not yet shown."""
    state, results = frame
    if results.structure != "pooled" or len(results.classes) < 3:
        return None
    if state.mode in ("line", "levels") or results.plane.functions or results.plane.complete:
        return None
    layers = state.view.layers - {"ellipses"} | {"coverage"}
    view = replace(state.view, coordinates="fisher", mode="plane", functions=(0, 1), layers=layers)
    study = replace(state.study, view=view)
    shown = Frame.of(replace(state, study=study, committed=study))
    return shown if shown.results.plane.functions else None


def preparation(figures: list[Captioned]) -> Callable[[], list[Captioned]]:
    """As `figure.preparation`, for all of them."""
    works = [figure.preparation(made, made.size * _SHARPNESS) for made, _ in figures]
    return lambda: [f._replace(figure=work()) for f, work in zip(figures, works, strict=True)]


def render(figures: list[Captioned]) -> Callable[[], list[Picture]]:
    """As `figure.render`, for all of them."""
    encoders = [figure.render(made, ".png", made.size * _SHARPNESS) for made, _ in figures]
    return lambda: [
        Picture(caption, encode(), made.size.width(), made.size.height())
        for (made, caption), encode in zip(figures, encoders, strict=True)
    ]


def without_window(tab: str, study: Study, model: str) -> list[Picture]:
    """The pictures, for the command. On Linux they need no display."""
    platform = ["-platform", "offscreen"] if sys.platform.startswith("linux") else []
    app = QApplication.instance() or QApplication([sys.argv[0], *platform])
    assert isinstance(app, QApplication)
    app.setFont(style.font())
    return render(compose(tab, study, model, {}))()
