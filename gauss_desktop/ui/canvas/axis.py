"""A plot's axis, in the window's type, with short labels at any zoom."""

import html
import math
from collections.abc import Sequence

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QWidget

from gauss_desktop.scenes.axes import Notation, date_ticks, notation
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.scenes.viewport import multiples
from gauss_desktop.ui.canvas.painter import elided, metrics
from gauss_desktop.ui.style import colour, font

WIDTH = 56  # Of a left axis. It is fixed, so that plots line up and hold still under a zoom.
HEIGHT = 38
_TITLE = 19  # The part of either that the title takes.
_CLEAR = 3  # Pixels, and less than the gap before the labels.
_SPACINGS = {"bottom": 72, "left": 52}  # Pixels between ticks, at least.


class Axis(pg.AxisItem):
    def __init__(self, orientation: str) -> None:
        self._notation = Notation(1, 0, 0)
        self._count = 2.0
        self._floor = -math.inf
        self._named: dict[float, str] = {}
        self.title = ""
        super().__init__(orientation, maxTickLength=0)
        self.enableAutoSIPrefix(False)
        self.setPen(QPen(Qt.PenStyle.NoPen))
        self.setStyle(tickTextOffset=4, hideOverlappingLabels=14, maxTextLevel=0, tickAlpha=0)
        if orientation == "left":
            self.setWidth(WIDTH)
        else:
            self.setHeight(HEIGHT)

    def present(
        self,
        title: str,
        theme: Theme,
        signed: bool = True,
        share: float = 1,
        dates: bool = False,
        names: Sequence[tuple[float, str]] = (),
    ) -> None:
        """Follow the view's range. Unless `signed`, values below zero get no label.

        The title takes at most this `share` of the axis's length. With `dates`, values count days.
        Any `names` of values take the place of the numbers.
        """
        upright = self.orientation == "left"
        length = self.height() if upright else self.width()
        low, high = self.range
        self._count = length / _SPACINGS[self.orientation] + 1
        self._notation = notation(low, high, self._count)
        while len(multiples(low, high, self._notation.step)) < 2:  # One tick gives no scale.
            self._count *= 1.25
            self._notation = notation(low, high, self._count)
        self._floor = -math.inf if signed else -self._notation.step / 2
        named = date_ticks(low, high, self._count) if dates else dict(names)
        if upright:  # There is no room for a century.
            named = {y: text[2:] if len(text) > 7 else text for y, text in named.items()}
        if named != self._named:
            self._named = named
            self.setTicks([list(named.items())] if named else None)
        suffix = "" if self.logMode or named else self._notation.suffix
        size = 12 if metrics(12).horizontalAdvance(title + suffix) <= share * length + 10 else 10
        room = share * length + 20 - metrics(size).horizontalAdvance(suffix)
        title = elided(title, size, room) + suffix
        if self.textPen().color() != colour(theme.muted):
            self.setTextPen(colour(theme.muted))
        if title != self.title or self.label.font() != font(size):
            self.label.setFont(font(size))
            self.title = title
            self.setLabel(html.escape(title))
        self.resizeEvent()  # It centres the title.
        ends = (self._notation.label(value) for value in (max(low, self._floor), high))
        widest = max(map(metrics(12).horizontalAdvance, list(named.values()) or ends))
        crowded = upright and widest > WIDTH - _TITLE
        self.setTickFont(font(10 if crowded else 12))

    def boundingRect(self) -> QRectF:
        """Short of the plot, where it has no ink, so that it is not repainted with the plot."""
        rect: QRectF = super().boundingRect()
        if self.orientation == "left":
            return rect.adjusted(0, 0, -_CLEAR, 0)
        return rect.adjusted(0, _CLEAR, 0, 0)

    def tickSpacing(self, *_: float) -> list[tuple[float, float]]:
        return [(self._notation.step, 0)]

    def tickStrings(self, values: list[float], *_: float) -> list[str | None]:
        if self.logMode:
            return [f"{10**value:,.0f}" for value in values]
        return [self._notation.label(value) if value > self._floor else None for value in values]

    def logTickValues(self, low: float, high: float, *_: object) -> list[tuple[None, list[float]]]:
        """The finest of three series of round numbers that there is room for."""
        powers = range(math.floor(low), math.ceil(high) + 1)
        for series in (range(1, 10), (1, 2, 5), (1,)):
            values = [power + math.log10(digit) for power in powers for digit in series]
            values = [value for value in values if low <= value <= high]
            if len(values) <= 1.4 * self._count:
                break
        return [(None, values)]

    def paint(self, painter: QPainter, option: object, widget: QWidget | None) -> None:
        if widget:
            super().paint(painter, option, widget)
        elif specs := self.generateDrawSpecs(painter):
            # The picture that the screen uses would be rescaled to a figure's dots per inch.
            self.drawPicture(painter, *specs)
