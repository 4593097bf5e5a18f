"""Plots outside the canvas, on which nothing can be moved or pointed at."""

from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout

from gauss_desktop.scenes.marks import Plot
from gauss_desktop.scenes.theme import LIGHT, Theme
from gauss_desktop.ui.canvas.grid import PlotGrid
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.style import colour


class PlotView(pg.GraphicsView):
    """The `placeholder` is shown while there are no plots."""

    def __init__(self, placeholder: str) -> None:
        self._plots: Sequence[Plot] = ()
        self._theme = LIGHT
        super().__init__(background=None)
        self.setAccessibleName("Plot")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setMinimumSize(420, 240)
        self.grid = PlotGrid()
        self.addItem(self.grid)
        self._placeholder = Label(placeholder, muted=True)
        QVBoxLayout(self).addWidget(self._placeholder, 0, Qt.AlignmentFlag.AlignCenter)

    def present(self, plots: Sequence[Plot], theme: Theme) -> None:
        self._plots = plots
        self._theme = theme
        self.setBackgroundBrush(colour(theme.paper))
        self.grid.setVisible(bool(plots))
        self._placeholder.setVisible(not plots)
        if plots:
            area = QRectF(self.viewport().rect()).adjusted(0, 8, 0, 0)
            self.grid.arrange(plots, {}, area, False, theme, self.devicePixelRatioF())
            for panel in self.grid.panels:
                panel.present(list(panel.plot.draw(panel.port)), theme)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._plots:
            self.present(self._plots, self._theme)
