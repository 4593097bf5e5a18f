"""The one canvas. It draws any plots and starts gestures, and knows no statistics."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QResizeEvent,
    QSinglePointEvent,
    QWheelEvent,
)

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes import axes
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Mark, Marker, Markers, Plot
from gauss_desktop.scenes.plots.spotlight import glow
from gauss_desktop.scenes.viewport import Limits
from gauss_desktop.teaching.readouts import chosen_marks
from gauss_desktop.ui.canvas import gestures
from gauss_desktop.ui.canvas.painter import paint
from gauss_desktop.ui.canvas.panel import Panel
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import colour

_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_SHIFT = Qt.KeyboardModifier.ShiftModifier


class Canvas(pg.GraphicsView):
    def __init__(self, session: Session) -> None:
        self.session = session
        super().__init__(background=None)
        self.setObjectName("canvas")
        self.setAccessibleName("Plot")
        self.setMinimumSize(420, 200)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAcceptDrops(False)  # The window takes them.
        self.panels: list[Panel] = []
        self.magnification = 1.0
        self._spare: list[Panel] = []
        self._backdrop: object = None
        self._grabbed: tuple[Panel, Qt.MouseButton] | None = None
        self._hover: tuple[Panel, Floats] | None = None
        self._nudged: Floats | None = None

    def present(self, plots: Sequence[Plot], frame: Frame, magnification: float) -> None:
        session = self.session
        size = self.viewport().size() / magnification
        self.magnification = magnification
        self._use_panels(len(plots))
        for panel, plot in zip(self.panels, plots, strict=True):
            if plot.key is not None and plot.key not in session.ranges:
                session.set_range(plot.key, plot.home())
            limits = plot.home() if plot.key is None else Limits(*session.ranges[plot.key])
            corner, port = axes.arrange(plot, limits, size.width(), size.height(), session.square)
            port = replace(port, scale=magnification * self.devicePixelRatioF())
            marks = [*plot.draw(port), *axes.caption(plot.caption, port, session.theme)]
            marks += glow(frame, plot, marks, port)
            if panel is self.panels[0]:
                marks += chosen_marks(frame)
            if session.snap and plot.plane:
                marks.insert(1, axes.snap_grid(port, session.theme))
            panel.present(plot, corner, port, self.magnification, marks + self._overlay(panel))
        backdrop = (
            session.theme,
            [
                (p.plot.labels, p.plot.x_ticks, p.plot.footnote, p.port, p.geometry())
                for p in self.panels
            ],
        )
        if backdrop != self._backdrop:
            self._backdrop = backdrop
            self.resetCachedContent()
            self.viewport().update()
        for panel in self.panels:
            self.viewport().update(panel.geometry().toAlignedRect())

    @property
    def main(self) -> Panel:
        """The plot that the keyboard acts on."""
        return next((panel for panel in self.panels if panel.plot.plane), self.panels[0])

    def fit_to_data(self) -> None:
        for panel in self.panels:
            self.session.forget_range(panel.plot.key or "")
        self.session.cancel()

    def zoom(self, factor: float) -> None:
        self.session.cancel()
        self.main.move_to(self.main.port.zoomed(factor, self.main.port.size / 2))

    def pan(self, across: int, down: int) -> None:
        self.session.cancel()
        self.main.move_to(self.main.port.panned(self.main.port.size * (-across, -down) / 10))

    def _use_panels(self, count: int) -> None:
        while len(self.panels) > count:
            self._spare.append(self.panels.pop())
            self.removeItem(self._spare[-1])
        while len(self.panels) < count:
            self.panels.append(self._spare.pop() if self._spare else Panel(self.session))
            self.addItem(self.panels[-1])

    def _overlay(self, panel: Panel) -> list[Mark]:
        if self._grabbed and self._grabbed[0] is panel and self.session.overlay:
            return self.session.overlay
        if self._hover and self._hover[0] is panel and self.session.tool in gestures.BRUSHES:
            ring = Marker(
                "circle", 2 * gestures.BRUSHES[self.session.tool], edge=self.session.theme.muted
            )
            return [Markers(self._hover[1][None], ring)]
        return []

    def _pixel(self, panel: Panel, event: QSinglePointEvent) -> Floats:
        position = event.position() / self.magnification
        return np.asarray(np.array([position.x(), position.y()]) - panel.corner)

    def _under(self, event: QSinglePointEvent) -> Panel | None:
        return next((p for p in self.panels if p.port.holds(self._pixel(p, event), 1)), None)

    def drawBackground(self, painter: QPainter, rect: QRectF) -> None:
        painter.fillRect(rect, colour(self.session.theme.paper))
        for panel in self.panels:
            painter.save()
            painter.scale(self.magnification, self.magnification)
            painter.translate(*panel.corner.tolist())
            paint(painter, axes.frame(panel.plot, panel.port, self.session.theme), panel.port)
            painter.restore()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self.session.cancel()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        self.session.flush()
        if self.session.gesture or not (panel := self._under(event)):
            return
        press = gestures.Press(self.session, panel, self._pixel(panel, event))
        self._grabbed = (panel, event.button())
        self._nudged = None
        if event.button() == Qt.MouseButton.LeftButton:
            self.session.begin(gestures.start_tool(press, extend=bool(event.modifiers() & _SHIFT)))
        elif event.button() == Qt.MouseButton.RightButton:
            self.session.begin(gestures.remove_point(press))
        elif event.button() == Qt.MouseButton.MiddleButton:
            self.session.begin(gestures.pan(press))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Qt reports the second of two quick clicks only here.
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._grabbed:
            self.session.flush()
        panel = self._grabbed[0] if self._grabbed else self._under(event)
        self._hover = (panel, self._pixel(panel, event)) if panel and panel.plot.plane else None
        if self.session.tool in gestures.BRUSHES:
            self.session.touch()
        if panel and self._grabbed:
            self.session.drive(self._pixel(panel, event))
        elif panel:
            press = gestures.Press(self.session, panel, self._pixel(panel, event))
            shape = Qt.CursorShape
            idle = shape.CrossCursor if panel.plot.plane else shape.ArrowCursor
            self.viewport().setCursor(shape.OpenHandCursor if gestures.can_grab(press) else idle)
        else:
            self.viewport().unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grabbed and self._grabbed[1] == event.button():
            self._let_go()

    def _let_go(self) -> None:
        self._grabbed = None
        self.session.drive(None)

    def leaveEvent(self, event: QEvent) -> None:
        if self._hover and self.session.tool in gestures.BRUSHES:
            self.session.touch()
        self._hover = None

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.session.flush()
        if not self.session.gesture and (panel := self._under(event)):
            factor = 1.2 ** (event.angleDelta().y() / 120)
            panel.move_to(panel.port.zoomed(factor, self._pixel(panel, event)))
            self.session.touch()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key not in _ARROWS or self._grabbed:
            event.ignore()
            return
        if self._nudged is None or not self.session.gesture:
            self.session.flush()
            self._nudged = np.zeros(2)
            self.session.begin(gestures.nudge(gestures.Press(self.session, self.main, np.zeros(2))))
        self._nudged = self._nudged + np.multiply(
            _ARROWS[key], 10 if event.modifiers() & _SHIFT else 1
        )
        self.session.drive(self._nudged)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() in _ARROWS and not event.isAutoRepeat():
            self._end_nudge()

    def focusOutEvent(self, event: QEvent) -> None:
        self._end_nudge()
        if self._grabbed:  # A dialog has opened, and will take the button's release.
            self._let_go()

    def _end_nudge(self) -> None:
        if self._nudged is not None:
            self._nudged = None
            self.session.drive(None)
