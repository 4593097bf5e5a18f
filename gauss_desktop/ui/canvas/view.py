"""The one canvas. It draws any plots and starts gestures, and knows no statistics."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QGraphicsScene, QToolTip

from gauss_desktop.data.dataset import Dataset
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.scenes import axes
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry.hover import tip_at
from gauss_desktop.scenes.marks import Handle, Mark, Marker, Markers, Plot, Readouts
from gauss_desktop.scenes.plots.spotlight import glow
from gauss_desktop.scenes.row_card import row_card
from gauss_desktop.teaching.readouts import chosen_marks
from gauss_desktop.ui.canvas import gestures
from gauss_desktop.ui.canvas.card import Card
from gauss_desktop.ui.canvas.grid import PlotGrid
from gauss_desktop.ui.canvas.hint import Hint
from gauss_desktop.ui.canvas.panel import LEFT_MARGIN, RIGHT_MARGIN, Panel
from gauss_desktop.ui.canvas.press import QUICK_SEARCH, Press
from gauss_desktop.ui.canvas.row_menu import row_menu
from gauss_desktop.ui.canvas.scrolling import Scrolling, zoom_factor
from gauss_desktop.ui.canvas.tools import BRUSHES, DRAGGING_TOOLS
from gauss_desktop.ui.jobs import timer
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import colour
from gauss_desktop.ui.text import tip
from gauss_desktop.ui.waiting import wait_for

_STRIP = 30  # The height kept free above the plots, so that a notice neither covers nor moves them.
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_REST = 120  # Milliseconds for which the pointer must rest before very many rows are searched.
_WIDE = 300  # With more features than this, a row's card takes a noticeable time.
_SHIFT = Qt.KeyboardModifier.ShiftModifier


class _NamedRow(NamedTuple):
    """The row that the card is for, and the titles of the axes where it was pointed at."""

    dataset: Dataset
    id: int
    axes: tuple[str, ...]


class Canvas(pg.GraphicsView):
    def __init__(self, session: Session) -> None:
        self.session = session
        super().__init__(background=None)
        self.setObjectName("canvas")
        self.setAccessibleName("Plot")
        self.setMinimumSize(420, 200)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAcceptDrops(False)  # The window takes them.
        # We know what each frame changes, which spares the scene from working it out.
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.setOptimizationFlag(self.OptimizationFlag.DontAdjustForAntialiasing)
        self.scene().setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        self.magnification = 1.0
        self.hint = Hint(self)
        self.card = Card(self)
        # A lesson draws its own marks, and may ask the student to point at a place.
        self.annotate: Callable[[Panel, list[Mark]], Iterable[Mark]] = lambda _, marks: marks
        self.asks_place = False
        self.placed: Floats | None = None
        self._reserved = 0
        self._pointer: QPointF | None = None
        self._named: _NamedRow | None = None
        self._rested = timer(self, _REST, self._find_row)
        self._grid = PlotGrid()
        self.addItem(self._grid)
        self._scrolling = Scrolling()
        self._grabbed: tuple[Panel, Qt.MouseButton] | None = None
        self._hover: tuple[Panel, Floats] | None = None
        self._nudged: Floats | None = None

    def present(self, plots: Sequence[Plot], frame: Frame, magnification: float) -> None:
        session = self.session
        for plot in (*plots, *(plot.ground for plot in plots if plot.ground)):
            if plot.key is not None and plot.key not in session.ranges:
                session.set_range(plot.key, wait_for(plot.home))
        self.magnification = magnification
        self._grid.setScale(magnification)
        width = self.viewport().width() // magnification
        height = (self.viewport().height() - _STRIP) // magnification
        area = QRectF(0, _STRIP, width, height)
        scale = magnification * self.devicePixelRatioF()
        if self._grid.arrange(
            plots, session.ranges, area, session.square, frame.state.theme, scale
        ):
            self.setBackgroundBrush(colour(frame.state.theme.paper))
            self.viewport().update()
        for panel in self.panels:
            panel.present(self._marks(panel, frame), frame.state.theme, steady=session.live)
            self.viewport().update(panel.box.sceneBoundingRect().toAlignedRect())
        if self._grabbed and frame.state.drag and len(frame.state.drag.rows):
            self.hint.retire()
        can_drag = session.tool in DRAGGING_TOOLS and session.draggable is None
        draggable = self.main.plot.plane and frame.results.moments.n and can_drag
        has_means = frame.results.mixture or frame.state.schema.regression
        has_crosses = bool(has_means) and not self.main.plot.tile  # The hint speaks of them.
        self.hint.present(bool(draggable) and has_crosses and magnification == 1, self.strip)
        self._present_card(frame)

    def _present_card(self, frame: Frame) -> None:
        """The card goes when the data change, since its row may then be elsewhere."""
        dataset = frame.state.study.dataset
        if self._named and (self.session.live or self._named.dataset is not dataset):
            self._named = None
        if self._named and self._pointer is not None:
            lines = row_card(frame, self._named.id, self._named.axes)
            self.card.present(lines, self._pointer.toPoint())
        else:
            self.card.hide()

    def _point_at(self, position: QPointF | None) -> None:
        """Name the table's row there: at once or, in a large table, when the pointer has rested."""
        self._pointer = position
        study = self.session.study
        quick = len(study.dataset) <= QUICK_SEARCH and len(study.schema.features) <= _WIDE
        if position is not None and quick:
            self._find_row()
            return
        self._name_row(None)
        self._rested.start()

    def _find_row(self) -> None:
        session = self.session
        named = None
        wanted = session.study.measured and session.tool in DRAGGING_TOOLS
        if wanted and self._pointer is not None and (panel := self._idle_under(self._pointer)):
            press = Press(session, panel, self._pixel(panel, self._pointer))
            # A mean or the probe lies over the rows, and has its own tip.
            if not isinstance(press.nearest(), Handle) and (row_id := press.row_id()) is not None:
                plane = panel.plot.plane
                named = _NamedRow(session.study.dataset, row_id, plane.labels if plane else ())
        self._name_row(named)

    def _name_row(self, named: _NamedRow | None) -> None:
        if named != self._named:
            self._named = named
            self._present_card(self.session.frame())

    def _open_row_menu(self, at: QPoint, ids: Ints) -> None:
        self._point_at(None)
        row_menu(self, self.session, ids).popup(at)

    def reserve(self, width: int) -> None:
        """Keep this much of the right end of the strip for something else."""
        self._reserved = width

    def _marks(self, panel: Panel, frame: Frame) -> list[Mark]:
        marks = wait_for(lambda: list(panel.plot.draw(panel.port)))
        marks += glow(frame, panel.plot, marks, panel.port)
        if panel is self.panels[0]:
            marks.append(Readouts(wait_for(lambda: tuple(chosen_marks(frame)))))
        if self.session.snap and panel.plot.plane:
            marks.insert(1, axes.snap_grid(panel.port, frame.state.theme))
        return [*self.annotate(panel, marks), *self._overlay(panel)]

    @property
    def panels(self) -> list[Panel]:
        return self._grid.panels

    @property
    def strip(self) -> QRect:
        """The free space above the plots."""
        left = round(LEFT_MARGIN * self.magnification)
        right = round(RIGHT_MARGIN * self.magnification)
        return QRect(left, 0, self.width() - left - right - self._reserved, _STRIP + 2)

    @property
    def main(self) -> Panel:
        """The plot that the keyboard acts on."""
        return next((panel for panel in self.panels if panel.plot.plane), self.panels[0])

    def fit_to_data(self) -> None:
        for panel in self.panels:
            for plot in (panel.plot, panel.plot.ground):
                if plot and plot.key:
                    self.session.forget_range(plot.key)
        self.session.cancel()

    def zoom(self, factor: float) -> None:
        self.session.cancel()
        self._zoom(self.main, factor, self.main.port.size / 2)

    def pan(self, across: int, down: int) -> None:
        self.session.cancel()
        self._pan(self.main, self.main.port.size * (-across, -down) / 10)

    def _zoom(self, panel: Panel, factor: float, about: Floats) -> None:
        gestures.move_view(self.session, panel, panel.port.zoomed(factor, about))

    def _pan(self, panel: Panel, pixels: Floats) -> None:
        gestures.move_view(self.session, panel, panel.port.panned(pixels))

    def _overlay(self, panel: Panel) -> list[Mark]:
        if self._grabbed and self._grabbed[0] is panel and self.session.overlay:
            return self.session.overlay
        if self._hover and self._hover[0] is panel and self.session.tool in BRUSHES:
            ring = Marker("circle", 2 * BRUSHES[self.session.tool], edge=self.session.theme.muted)
            return [Markers(self._hover[1][None], ring)]
        return []

    def _pixel(self, panel: Panel, position: QPointF) -> Floats:
        at = panel.box.mapFromScene(position)
        return np.array([at.x(), at.y()])

    def _under(self, position: QPointF) -> Panel | None:
        return next((p for p in self.panels if p.port.holds(self._pixel(p, position), 1)), None)

    def _idle_under(self, position: QPointF) -> Panel | None:
        """The panel there, brought up to date, unless a gesture is under way."""
        self.session.flush()
        return None if self.session.gesture else self._under(position)

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.session.touch()
        if isinstance(event, QNativeGestureEvent):
            self._pinch(event)
            return True
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            QToolTip.showText(event.globalPos(), tip(self._tip_at(QPointF(event.pos()))), self)
            return True
        return bool(super().viewportEvent(event))

    def _pinch(self, event: QNativeGestureEvent) -> None:
        zooms = event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
        if zooms and (panel := self._idle_under(event.position())):
            self._zoom(panel, max(1 + event.value(), 0.1), self._pixel(panel, event.position()))

    def _tip_at(self, position: QPointF) -> str:
        if self.card.isVisible():
            return ""
        if panel := self._idle_under(position):
            return tip_at(panel.drawn, self._pixel(panel, position))
        return "".join(panel.captions.tip_at(position) for panel in self.panels)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self.session.cancel()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setFocus()
        if not (panel := self._idle_under(event.position())):
            return
        press = Press(self.session, panel, self._pixel(panel, event.position()))
        self._grabbed = (panel, event.button())
        self._nudged = None
        if event.button() == Qt.MouseButton.LeftButton and self._takes_place(panel):
            self.session.begin(gestures.place(press, self._place))
        elif event.button() == Qt.MouseButton.LeftButton:
            self.session.begin(gestures.start_tool(press, extend=bool(event.modifiers() & _SHIFT)))
        elif event.button() == Qt.MouseButton.RightButton and not self.session.allows("add"):
            return
        elif event.button() == Qt.MouseButton.RightButton and self.session.study.measured:
            offer = partial(self._open_row_menu, event.globalPosition().toPoint())
            self.session.begin(gestures.choose_rows(press, offer))
        elif event.button() == Qt.MouseButton.RightButton:
            self.session.begin(gestures.remove_point(press))
        elif event.button() == Qt.MouseButton.MiddleButton:
            self.session.begin(gestures.pan(press))

    def _takes_place(self, panel: Panel) -> bool:
        return self.asks_place and panel.plot.key == self.main.plot.key

    def _place(self, at: Floats) -> None:
        self.placed = at
        self.session.touch()

    def _step_place(self, steps: Floats) -> None:
        port = self.main.port
        pixel = port.size / 2 if self.placed is None else port.to_pixels(self.placed) + steps
        self._place(Press(self.session, self.main, pixel).spot(np.clip(pixel, 0, port.size)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Qt reports the second of two quick clicks only here.
        self.mousePressEvent(event)
        if (
            self._grabbed
            and self.session.tool in ("move", "select")
            and self.session.allows("choices")
        ):
            panel, button = self._grabbed
            if panel.plot.tile and button == Qt.MouseButton.LeftButton:
                press = Press(self.session, panel, self._pixel(panel, event.position()))
                self.session.begin(gestures.open_cell(press))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._grabbed:
            self.session.flush()
            self._point_at(event.position())
        if self.session.tool in BRUSHES:
            self.session.touch()
        panel = self._grabbed[0] if self._grabbed else self._under(event.position())
        if panel is None:
            self._hover = None
            self.viewport().unsetCursor()
            return
        at = self._pixel(panel, event.position())
        self._hover = (panel, at) if panel.plot.plane else None
        if self._grabbed:
            self.session.drive(at)
        elif self._takes_place(panel):
            self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        elif Press(self.session, panel, at).target:
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        elif gestures.can_grab(Press(self.session, panel, at)):
            self.viewport().setCursor(Qt.CursorShape.OpenHandCursor)
        elif panel.plot.plane and self.session.tool != "move":
            self.viewport().setCursor(Qt.CursorShape.CrossCursor)
        else:
            self.viewport().unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grabbed and self._grabbed[1] == event.button():
            self._let_go()
            if event.button() == Qt.MouseButton.LeftButton:
                self._point_at(event.position())

    def _let_go(self) -> None:
        self._grabbed = None
        self.session.drive(None)

    def leaveEvent(self, event: QEvent) -> None:
        if self._hover and self.session.tool in BRUSHES:
            self.session.touch()
        self._hover = None
        self._point_at(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not (panel := self._idle_under(event.position())):
            return
        self._point_at(None)
        if (pixels := self._scrolling.pan(event)) is None:
            self._zoom(panel, zoom_factor(event), self._pixel(panel, event.position()))
        else:
            self._pan(panel, pixels / self.magnification)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key not in _ARROWS or self._grabbed:
            event.ignore()
            return
        if self.asks_place:
            self._step_place(np.multiply(_ARROWS[key], 40 if event.modifiers() & _SHIFT else 4))
            return
        if self._nudged is None or not self.session.gesture:
            self.session.flush()
            self._nudged = np.zeros(2)
            self.session.begin(gestures.nudge(Press(self.session, self.main, np.zeros(2))))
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
