"""Graphics items that show marks. They lie in a view box, in its pixels."""

import sys
from collections.abc import Hashable, Sequence
from functools import partial
from itertools import groupby
from typing import Any, TypeVar

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.marks import CachedMarks, Image, Mark
from gauss_desktop.scenes.viewport import Viewport
from gauss_desktop.ui.canvas.painter import as_qimage, paint
from gauss_desktop.ui.waiting import wait_for

_Item = TypeVar("_Item", bound="MarksItem | RasterItem")


class RasterItem(pg.ImageItem):
    """An image whose pixels are already colours, which Qt reads where they lie."""

    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__(axisOrder="row-major")
        self.setParentItem(parent)

    def present(self, mark: Image) -> None:
        self._mark = mark._replace(pixels=np.ascontiguousarray(mark.pixels))
        self.setImage(self._mark.pixels, autoLevels=False)
        self.setRect(QRectF(*mark.box))

    def render(self) -> None:
        self.qimage = as_qimage(self._mark)
        self._unrenderable = False

    def paint(self, painter: QPainter, option: object, widget: object) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, self._mark.smooth)
        if self._mark.opaque and widget:  # Quicker than blending, but only a screen can.
            painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Source)
        super().paint(painter, option, widget)


class MarksItem(QGraphicsRectItem):
    """Lines, areas, markers and texts, painted in their order."""

    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__(parent)
        self.setPen(Qt.PenStyle.NoPen)
        self.marks: Sequence[Mark] = ()

    def present(self, marks: Sequence[Mark], view: Viewport) -> None:
        self.marks = marks
        self._view = view
        self.setRect(0, 0, view.width, view.height)

    def paint(self, painter: QPainter, *_: object) -> None:
        try:
            if self.marks:  # A new item can be painted while its marks are awaited.
                self._paint(painter)
        except Exception as error:  # PySide can crash on an exception that leaves this method.
            QTimer.singleShot(0, partial(sys.excepthook, type(error), error, error.__traceback__))

    def _paint(self, painter: QPainter) -> None:
        paint(painter, self.marks, self._view)


class CachedItem(MarksItem):
    """Marks that are drawn once for each key, and kept as a picture while on screen."""

    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__(parent)
        self._key: Hashable = None
        self._shift: Floats | None = None
        self._picture: QImage | None = None

    def refresh(self, mark: CachedMarks, view: Viewport) -> None:
        self._shift = mark.shift
        key = (mark.key, view, mark.shift is None)
        if key != self._key:
            self.present(wait_for(lambda: list(mark.draw())), view)
            self._picture = None
            self._key = key

    def forget(self) -> None:
        self._key = None
        self._picture = None
        self.marks = ()

    def _paint(self, painter: QPainter) -> None:
        view = self._view
        if view.exported:
            super()._paint(painter)
            return
        margin = np.zeros(2) if self._shift is None else view.size
        if self._picture is None:
            self._picture = self._painted(margin)
        corner = -margin if self._shift is None else self._shift - margin
        x, y = (np.round(corner * view.scale) / view.scale).tolist()
        painter.drawImage(QPointF(x, y), self._picture)

    def _painted(self, margin: Floats) -> QImage:
        view = self._view
        width, height = np.ceil((view.size + 2 * margin) * view.scale).astype(int).tolist()
        picture = QImage(width, height, QImage.Format.Format_ARGB32_Premultiplied)
        picture.setDevicePixelRatio(view.scale)
        picture.fill(0)
        with QPainter(picture) as painter:
            painter.translate(*margin.tolist())
            super()._paint(painter)
        return picture


class Stack:
    """The items of one view box, which are reused from frame to frame."""

    def __init__(self, box: QGraphicsItem) -> None:
        self._box = box
        self._items: dict[tuple[type, Hashable], Any] = {}
        self._shown: list[QGraphicsItem] = []

    def present(self, marks: Sequence[Mark], view: Viewport) -> list[Mark]:
        """Show marks, the last on top. Returns them with the cached ones that rest unpacked."""
        before = self._shown
        self._shown = []
        drawn: list[Mark] = []
        for apart, group in groupby(marks, lambda mark: isinstance(mark, Image | CachedMarks)):
            run = list(group)
            drawn += run
            if not apart:
                self._next(MarksItem, len(self._shown)).present(run, view)
                continue
            for mark in run:
                if isinstance(mark, Image):
                    self._next(RasterItem, len(self._shown)).present(mark)
                elif isinstance(mark, CachedMarks):
                    item = self._next(CachedItem, mark.name)
                    item.refresh(mark, view)
                    if mark.shift is None:
                        drawn += item.marks
        for unused in set(before) - set(self._shown):
            unused.hide()
            if isinstance(unused, CachedItem):
                unused.forget()
        return drawn

    def _next(self, kind: type[_Item], name: Hashable) -> _Item:
        if (kind, name) not in self._items:
            self._items[kind, name] = kind(self._box)
        item: _Item = self._items[kind, name]
        if item.zValue() != len(self._shown):  # Qt would tell the item even of no change.
            item.setZValue(len(self._shown))
        item.show()
        self._shown.append(item)
        return item
