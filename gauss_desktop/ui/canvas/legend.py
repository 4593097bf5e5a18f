"""A legend of lines or markers."""

import html
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.marks import Key
from gauss_desktop.scenes.theme import Theme, faded
from gauss_desktop.ui.canvas.painter import draw_marker, line_pen
from gauss_desktop.ui.style import colour, font
from gauss_desktop.ui.waiting import let_events_run


class _Sample(pg.ItemSample):
    def __init__(self, key: Key) -> None:
        super().__init__(key)
        self.setFixedWidth(22)
        self.setFixedHeight(14)

    def boundingRect(self) -> QRectF:
        return QRectF(self.rect())

    def paint(self, painter: QPainter, *_: object) -> None:
        key: Key = self.item
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if key.marker:
            draw_marker(painter, key.marker, 16, 7)
        elif key.width:
            painter.setPen(line_pen(key.colour, key.width, key.dash))
            painter.drawLine(0, 7, 22, 7)


class LegendBox(pg.LegendItem):
    def __init__(self, parent: QGraphicsItem, type_size: int) -> None:
        super().__init__(horSpacing=5, verSpacing=1, sampleType=_Sample)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations, False)
        self.setParentItem(parent)
        self.setPen(QPen(Qt.PenStyle.NoPen))
        self.layout.setContentsMargins(7, 4, 7, 4)
        self._type_size = type_size
        self._shown: object = None
        self.hide()

    def present(self, keys: Sequence[Key], theme: Theme, columns: int = 1) -> None:
        self.setVisible(bool(keys))
        if (keys, theme, columns) == self._shown:
            return
        self._shown = (keys, theme, columns)
        old = [part for entry in self.items for part in entry]
        self.clear()
        for part in old:
            part.deleteLater()
        self.setBrush(colour(faded(theme.paper, 0.88)))
        self.setLabelTextColor(colour(theme.ink))
        self.setLabelTextSize(f"{self._type_size}px")
        self.setColumnCount(columns)
        for key in keys:
            let_events_run()
            self.addItem(key, html.escape(key.text))
            label = self.items[-1][1]
            label.item.setFont(font(self._type_size))
            label.item.document().setDocumentMargin(1)
            label.setText(label.text)
        self.layout.activate()
        self.resize(self.effectiveSizeHint(Qt.SizeHint.PreferredSize))

    @property
    def extent(self) -> Floats:
        return np.array([self.width(), self.height()])
