"""One plot: a pyqtgraph PlotItem, and the items that show its marks."""

from collections.abc import Iterable, Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtWidgets import QGraphicsItem, QSizePolicy

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.geometry.paths import rectangle
from gauss_desktop.scenes.geometry.placement import Placement
from gauss_desktop.scenes.marks import Handle, Label, Legend, Lines, Mark, Plot, Readouts, Text
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.scenes.viewport import Limits, Viewport
from gauss_desktop.ui.canvas import axis
from gauss_desktop.ui.canvas.captions import CAPTION_HEIGHT, Captions
from gauss_desktop.ui.canvas.items import MarksItem, Stack
from gauss_desktop.ui.canvas.legend import LegendBox
from gauss_desktop.ui.canvas.painter import text_size

LEFT_MARGIN = 2 + axis.WIDTH
RIGHT_MARGIN = 14
TILE_GAP = 7


class Panel:
    """The view box decides the range. `port` is that range, for marks to be worked out in.

    `marks` is what was last presented, with labels in their places.
    """

    plot: Plot

    def __init__(self) -> None:
        self.x_axis = axis.Axis("bottom")
        self.y_axis = axis.Axis("left")
        self.box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.box.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        axes = {"bottom": self.x_axis, "left": self.y_axis}
        self.item = pg.PlotItem(viewBox=self.box, axisItems=axes, enableMenu=False)
        self.item.hideButtons()
        self.item.setMinimumSize(1, 1)
        self.item.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.box.setMinimumSize(20, 20)
        self.legend = LegendBox(self.box, 11)
        self.legend.setZValue(500)
        self.captions = Captions(self.item)
        self.port = Viewport(Limits(0, 1, 0, 1), 1, 1)
        self.marks: list[Mark] = []
        self.drawn: list[Mark] = []  # With cached marks unpacked.
        self._placement = Placement(text_size)
        self._stack = Stack(self.box)
        self._labels = MarksItem(self.box)
        self._labels.setZValue(400)

    @property
    def corner(self) -> Floats:
        """The view box's top left on the canvas, in the plot's pixels."""
        place = self.box.sceneTransform()
        return np.array([place.dx() / place.m11(), place.dy() / place.m22()])

    @property
    def handles(self) -> list[Handle]:
        return [mark for mark in self.marks if isinstance(mark, Handle)]

    def set_axes(self, plot: Plot) -> None:
        """Show the axes that have a title, and leave room for the plot's captions."""
        x_title, y_title = plot.labels or ("", "")
        self.item.showAxis("bottom", bool(x_title))
        self.item.showAxis("left", bool(y_title))
        self.x_axis.setLogMode(plot.log_x)
        left = 2 if y_title else RIGHT_MARGIN if plot.labels else 6
        bottom = CAPTION_HEIGHT if plot.caption and not plot.labels else 5
        if plot.tile:
            left = 0 if plot.cell[0] else 2 if y_title else LEFT_MARGIN
            self.item.layout.setContentsMargins(left, 4, TILE_GAP, TILE_GAP - 4)
        else:
            self.item.layout.setContentsMargins(left, 4, RIGHT_MARGIN, bottom)

    def set_range(self, plot: Plot, limits: Limits, square: bool, theme: Theme) -> Limits:
        """Show at least `limits`, and return what is shown. The layout must be settled."""
        self.box.setAspectLocked(plot.keeps_aspect(square))
        self.box.setRange(xRange=limits[:2], yRange=plot.fixed_y or limits[2:], padding=0)
        self.box.updateMatrix()
        x_title, y_title = plot.labels or ("", "")
        share = 0.8 if plot.tile else 1  # A title must stay clear of its neighbour's.
        if x_title:
            x_share = 0.5 if plot.caption else share
            self.x_axis.present(x_title, theme, True, x_share, x_title in plot.dates, plot.x_names)
        if y_title:
            self.y_axis.present(y_title, theme, not plot.fixed_y, share, y_title in plot.dates)
        self.captions.present(plot, self.box.geometry(), self.x_axis.title, theme)
        x, y = self.box.viewRange()
        return Limits(*map(float, (*x, *y)))

    def present(self, marks: Iterable[Mark], theme: Theme, steady: bool = False) -> None:
        """Show these marks. If `steady`, labels stay where they were as far as they can."""
        fixed: list[Mark] = []
        floating: list[Label | Legend | Readouts] = []
        for mark in marks:
            if isinstance(mark, Label | Legend | Readouts):
                floating.append(mark)
            else:
                fixed.append(mark)
        self.drawn = self._stack.present(fixed, self.port)
        placed = self._placed(floating, theme, steady)
        # The view box's own border is one device pixel wide, and it clips half of that away.
        edge = rectangle(0.5, 0.5, self.port.width - 0.5, self.port.height - 0.5)
        border = [Lines(edge, theme.rule)] if self.plot.labels else []
        self._labels.present([*border, *placed], self.port)
        self.marks = fixed + placed

    def _placed(
        self, floating: Sequence[Label | Legend | Readouts], theme: Theme, steady: bool
    ) -> list[Mark]:
        placement = self._placement
        placement.start(self.port, self.drawn, steady)
        keys = [key for mark in floating if isinstance(mark, Legend) for key in mark.keys]
        self.legend.present(keys, theme)
        placed: list[Mark] = []
        for mark in floating:
            if isinstance(mark, Readouts) and mark.texts:
                placed += placement.readouts(mark)
        if keys:
            self.legend.setPos(*placement.at_edge(self.legend.extent).round().tolist())
        for mark in floating:
            if isinstance(mark, Label):
                placed += placement.label(mark)
        return sorted(placed, key=lambda mark: isinstance(mark, Text))  # No line crosses a text.
