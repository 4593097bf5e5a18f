"""Plots side by side in a pyqtgraph layout, for the screen and for figures alike."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import pyqtgraph as pg
from PySide6.QtCore import QRectF

from gauss_desktop.document.lesson import Range
from gauss_desktop.scenes.marks import Box, Plot
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.scenes.viewport import Limits, Viewport
from gauss_desktop.ui.canvas import axis
from gauss_desktop.ui.canvas.panel import LEFT_MARGIN, RIGHT_MARGIN, TILE_GAP, Panel
from gauss_desktop.ui.waiting import let_events_run


class PlotGrid(pg.GraphicsLayout):
    def __init__(self, exported: bool = False) -> None:
        super().__init__()
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(0)
        self.setMinimumSize(1, 1)
        self.panels: list[Panel] = []
        self._exported = exported
        self._made: list[Panel] = []
        self._cells: list[Box] = []
        self._layout: object = None
        self._ranges: dict[Panel, object] = {}

    def arrange(
        self,
        plots: Sequence[Plot],
        ranges: Mapping[str, Range],
        area: QRectF,
        square: bool,
        theme: Theme,
        scale: float,
    ) -> bool:
        """Give each plot a panel and a viewport. Returns whether anything around them changed."""
        layout = (area, theme, [(p.cell, p.labels, p.caption, p.footnote, p.log_x) for p in plots])
        if layout != self._layout:
            self._lay_out(plots, area)
            self._layout = layout
            self._ranges = {}
        changed = False
        for panel, plot in zip(self.panels, plots, strict=True):
            panel.plot = plot
            limits = Limits(*ranges.get(plot.key or "") or plot.home())
            wanted = (limits, plot.fixed_y, plot.keeps_aspect(square))
            if wanted != self._ranges.get(panel):
                shown = panel.set_range(plot, limits, square, theme)
                panel.port = Viewport(shown, round(panel.box.width()), round(panel.box.height()))
                self._ranges[panel] = wanted
                changed = True
            ground = _ground(plot.ground, ranges, square) if plot.ground else None
            titles = plot.ground.labels if plot.ground else None
            panel.port = replace(
                panel.port,
                scale=scale,
                exported=self._exported,
                ground=ground,
                ground_titles=titles,
            )
        return changed

    def _lay_out(self, plots: Sequence[Plot], area: QRectF) -> None:
        """Make a row or column between each two neighbouring edges of the plots' cells."""
        cells = [plot.cell for plot in plots]
        across = [_span(x, width) for x, _, width, _ in cells]
        down = [_span(y, height) for _, y, _, height in cells]
        xs = sorted({0, 1}.union(*across))
        ys = sorted({0, 1}.union(*down))
        while len(self._made) < len(plots):
            let_events_run()
            self._made.append(Panel())
        if cells != self._cells:
            self._cells = cells
            self.clear()
            self.panels = self._made[: len(plots)]
            for panel, (left, right), (top, bottom) in zip(self.panels, across, down, strict=True):
                row = ys.index(top)
                column = xs.index(left)
                spans = (ys.index(bottom) - row, xs.index(right) - column)
                self.addItem(panel.item, row, column, *spans)
        for panel, plot in zip(self.panels, plots, strict=True):
            panel.set_axes(plot)
        widths = _lengths(xs, area.width())
        heights = _lengths(ys, area.height())
        if bottoms := [span[1] for span, plot in zip(down, plots, strict=True) if plot.tile]:
            # Tiles are equal without their axes, which the first column and the last row have.
            widths = _lengths(xs, area.width() - LEFT_MARGIN - RIGHT_MARGIN + TILE_GAP)
            widths[0] += LEFT_MARGIN
            heights = _lengths(ys, area.height() - axis.HEIGHT)
            heights[ys.index(max(bottoms)) - 1] += axis.HEIGHT
        for i, width in enumerate(widths):
            self.layout.setColumnFixedWidth(i, width)
        for i, height in enumerate(heights):
            self.layout.setRowFixedHeight(i, height)
        self.setGeometry(area)
        for layout in (self.layout, *(panel.item.layout for panel in self.panels)):
            layout.invalidate()
            layout.activate()


def _ground(plot: Plot, ranges: Mapping[str, Range], square: bool) -> Limits:
    limits = Limits(*ranges.get(plot.key or "") or plot.home())
    return limits.squared() if plot.keeps_aspect(square) else limits


def _lengths(edges: Sequence[float], whole: float) -> list[int]:
    return [round(end * whole) - round(start * whole) for start, end in pairwise(edges)]


def _span(start: float, length: float) -> tuple[float, float]:
    return round(start, 6), round(start + length, 6)
