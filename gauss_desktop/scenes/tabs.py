"""The five tabs, and the last one's Text mode. Each is a record of what to fit, draw and list."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from gauss_desktop.scenes import layers, notices, pages
from gauss_desktop.scenes.controls import Notice, Section
from gauss_desktop.scenes.data_listing import data_listing
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.layers import Layer
from gauss_desktop.scenes.listing import Listing
from gauss_desktop.scenes.marks import Plot
from gauss_desktop.scenes.plots.charts import arranged, within
from gauss_desktop.scenes.plots.classifier import plane_plot
from gauss_desktop.scenes.plots.joint_bell import joint_bell_plot
from gauss_desktop.scenes.plots.levels import level_plots
from gauss_desktop.scenes.plots.line import line_plots
from gauss_desktop.scenes.plots.log_odds import with_log_odds
from gauss_desktop.scenes.plots.pairs import beside_pairs, pairs_plots
from gauss_desktop.scenes.plots.regression import regression_plot
from gauss_desktop.scenes.plots.surface import surface_plot
from gauss_desktop.scenes.text.listings import word_listing
from gauss_desktop.scenes.text.message import text_notice
from gauss_desktop.scenes.text.plots import text_plots

MODES = {"plane": "Plane", "line": "1-D", "surface": "Surface", "both": "Both", "pairs": "Pairs"}


@dataclass(frozen=True, slots=True)
class Tab:
    """`main` makes the large plots, and the layers that are charts add small ones."""

    title: str
    main: Callable[[Frame], Sequence[Plot]]
    sections: Sequence[Section]
    notice: Callable[[Frame], Notice | None]
    layers: Mapping[str, Layer]
    listings: Mapping[str, Callable[[Frame], Listing]] = field(
        default_factory=lambda: {"Data": data_listing}
    )

    def plots(self, frame: Frame) -> list[Plot]:
        charts = [
            layer.chart(frame)
            for name, layer in self.layers.items()
            if layer.chart and frame.state.shows(name)
        ]
        main = list(self.main(frame))
        if dates := frame.state.schema.conventions.dates:
            main = [replace(plot, dates=dates) for plot in main]
        if frame.state.mode == "pairs" and charts:
            main.append(beside_pairs(frame, charts.pop(0)))
        return arranged(main, charts)


def _in_mode(
    frame: Frame, plane: Callable[[Frame], Plot], surface: Callable[[Frame], Plot]
) -> list[Plot]:
    if frame.state.mode == "pairs":
        return pairs_plots(frame)
    if frame.state.mode == "surface":
        return [surface(frame)]
    if frame.state.mode == "both":
        return [
            within(plane(frame), (0, 0.1, 0.44, 0.8)),
            within(surface(frame), (0.44, 0, 0.56, 1)),
        ]
    return [plane(frame)]


def _classifier_plots(frame: Frame) -> list[Plot]:
    if frame.state.mode == "levels":
        return level_plots(frame)
    return (
        with_log_odds(frame, line_plots(frame))
        if frame.state.mode == "line"
        else _in_mode(frame, plane_plot, surface_plot)
    )


def _regression_plots(frame: Frame) -> list[Plot]:
    return _in_mode(frame, regression_plot, joint_bell_plot)


_LDA = Tab(
    "GDA / LDA",
    _classifier_plots,
    pages.CLASSIFIER_SECTIONS,
    notices.classifier_notice,
    layers.WITHOUT_COSTS,
)
_REGRESSION = Tab(
    "Regression",
    _regression_plots,
    pages.REGRESSION_SECTIONS,
    notices.regression_notice,
    layers.REGRESSION,
)
_COSTS = replace(
    _LDA,
    title="Costs",
    sections=pages.COST_SECTIONS,
    layers=layers.CLASSIFIER,
)
_TEXT = Tab(
    "Naive Bayes for text",
    text_plots,
    pages.TEXT_SECTIONS,
    text_notice,
    layers.TEXT,
    {"Messages": data_listing, "Words": word_listing},
)
TABS = {
    "regression": _REGRESSION,
    "lda": _LDA,
    "qda": replace(_LDA, title="QDA"),
    "costs": _COSTS,
    "naive-bayes": replace(_LDA, title="Naive Bayes"),
    "text": _TEXT,
}
