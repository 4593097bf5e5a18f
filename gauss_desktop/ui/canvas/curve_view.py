"""A chart outside the canvas, on which the user picks a count."""

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QResizeEvent

from gauss_desktop.scenes.marks import Plot
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.ui.canvas.grid import PlotGrid
from gauss_desktop.ui.style import colour


class CurveView(pg.GraphicsView):
    """A chart whose x is a count, which a click or a drag picks."""

    picked = Signal(int)

    def __init__(self, theme: Theme) -> None:
        self._plot: Plot | None = None
        super().__init__(background=colour(theme.paper))
        self.setAccessibleName("Held-out curve")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setMinimumSize(320, 180)
        self._theme = theme
        self.grid = PlotGrid()
        self.addItem(self.grid)

    def present(self, plot: Plot) -> None:
        self._plot = plot
        area = QRectF(self.viewport().rect())
        self.grid.arrange([plot], {}, area, False, self._theme, self.devicePixelRatioF())
        panel = self.grid.panels[0]
        most = int(plot.home().x1)
        counts = range(1, most + 1) if most <= 15 else [1, *range(5, most + 1, 5)]
        panel.x_axis.setTicks([[(n, str(n)) for n in counts]])
        panel.present(plot.draw(panel.port), self._theme)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._plot:
            self.present(self._plot)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            panel = self.grid.panels[0]
            at = event.position()
            self.picked.emit(round(panel.port.to_data([at.x(), at.y()] - panel.corner)[0]))
