"""One plot on the canvas."""

import sys
from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QPainter

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.marks import CachedMarks, Handle, Mark, Plot
from gauss_desktop.scenes.viewport import Limits, Viewport
from gauss_desktop.ui.canvas.painter import Pictures, paint
from gauss_desktop.ui.session import Session


class Panel(pg.ViewBox):
    """Paints marks that are already in its pixels, which keeps full precision at any zoom."""

    plot: Plot

    def __init__(self, session: Session) -> None:
        super().__init__(enableMouse=False, enableMenu=False, defaultPadding=0)
        self.port = Viewport(Limits(0, 1, 0, 1), 1, 1)
        self.corner: Floats = np.zeros(2)
        self.magnification = 1.0
        self.marks: list[Mark] = []
        self._session = session
        self._pictures: Pictures = {}

    def present(
        self, plot: Plot, corner: Floats, port: Viewport, magnification: float, marks: list[Mark]
    ) -> None:
        if (port, magnification) != (self.port, self.magnification) or (
            corner != self.corner
        ).any():
            self.setGeometry(QRectF(*(np.r_[corner, port.size] * magnification).tolist()))
            self.setRange(xRange=port.limits[:2], yRange=port.limits[2:], padding=0)
        self.plot = plot
        self.corner = corner
        self.port = port
        self.marks = marks
        self.magnification = magnification
        for name in self._pictures.keys() - {m.name for m in marks if isinstance(m, CachedMarks)}:
            del self._pictures[name]

    def move_to(self, limits: Limits) -> None:
        if self.plot.key is not None:
            ranges = self._session.ranges
            kept = ranges.get(self.plot.key, limits)[2:] if self.plot.fixed_y else limits[2:]
            self._session.set_range(self.plot.key, (*limits[:2], *kept))

    @property
    def handles(self) -> list[Handle]:
        return [mark for mark in self.marks if isinstance(mark, Handle)]

    def paint(self, painter: QPainter, *_: object) -> None:
        painter.scale(self.magnification, self.magnification)
        painter.setClipRect(0, 0, self.port.width, self.port.height)
        try:
            paint(painter, self.marks, self.port, self._pictures)
        except Exception as error:  # PySide can crash on an exception that leaves this method.
            QTimer.singleShot(0, partial(sys.excepthook, type(error), error, error.__traceback__))
