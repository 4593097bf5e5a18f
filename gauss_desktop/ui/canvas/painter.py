"""Paint marks with a QPainter, for the screen and for exported figures alike."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

import numpy as np
from pyqtgraph import arrayToQPath
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFontMetricsF,
    QIcon,
    QImage,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
)

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.marks import Area, Image, Lines, Mark, Marker, Markers, Text
from gauss_desktop.scenes.viewport import Viewport
from gauss_desktop.ui.style import colour, font

_Hint = QPainter.RenderHint


class _Buffer:
    """Memory that Qt reads as an array of primitives, so that no Python object is made for each."""

    def __init__(self, kind: type, fields: int) -> None:
        self._array = PrimitiveArray(kind, fields)
        self._room = 0

    def holding(self, rows: np.ndarray) -> tuple[Any, int]:
        if len(rows) > self._room:
            self._room = 2 * len(rows)
            self._array.resize(self._room)
            self._memory = self._array.ndarray()
            self._pointer = self._array.drawargs()[0]
        self._memory[: len(rows)] = rows
        return self._pointer, len(rows)


_LINES = _Buffer(QLineF, 4)
_FRAGMENTS = _Buffer(QPainter.PixmapFragment, 10)


def paint(painter: QPainter, marks: Iterable[Mark], view: Viewport) -> None:
    """Paint for speed or, if the view is exported, as true vector shapes.

    Those are cut at the plot's edge, since some programs ignore the clip paths of an SVG.
    """
    painter.setRenderHint(_Hint.Antialiasing)
    for mark in marks:
        match mark:
            case Image():
                _image(painter, mark)
            case Lines():
                _lines(painter, mark, view)
            case Area():
                _area(painter, mark, view)
            case Markers() if view.exported:
                for x, y in mark.at[view.holds(mark.at, 0)].tolist():
                    draw_marker(painter, mark.marker, x, y)
            case Markers():
                _stamp(painter, mark, view.scale)
            case Text():
                _text(painter, mark)


def _path(points: np.ndarray) -> QPainterPath:
    path: QPainterPath = arrayToQPath(*np.ascontiguousarray(points.T, float), connect="finite")
    return path


def _area(painter: QPainter, mark: Area, view: Viewport) -> None:
    outline = _path(mark.outline)
    outline.setFillRule(Qt.FillRule.WindingFill)
    if view.exported:
        outline = outline.intersected(_path(paths.rectangle(0, 0, view.width, view.height)))
    painter.setRenderHint(_Hint.Antialiasing, not mark.sharp)
    painter.fillPath(outline, colour(mark.colour))
    painter.setRenderHint(_Hint.Antialiasing)


def as_qimage(mark: Image) -> QImage:
    """A view of the mark's pixels, which must be contiguous and outlive it."""
    kind = QImage.Format
    layout = kind.Format_RGB32 if mark.opaque else kind.Format_ARGB32_Premultiplied
    return QImage(mark.pixels.data, mark.pixels.shape[1], mark.pixels.shape[0], layout)


def _image(painter: QPainter, mark: Image) -> None:
    mark = mark._replace(pixels=np.ascontiguousarray(mark.pixels))
    painter.setRenderHint(_Hint.Antialiasing, False)
    painter.setRenderHint(_Hint.SmoothPixmapTransform, mark.smooth)
    painter.drawImage(QRectF(*mark.box), as_qimage(mark))
    painter.setRenderHint(_Hint.SmoothPixmapTransform, False)
    painter.setRenderHint(_Hint.Antialiasing)


@lru_cache(512)
def line_pen(ink: str, width: float, dash: float = 0) -> QPen:
    pen = QPen(colour(ink), width)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dash:
        pen.setDashPattern([dash / width] * 2)
    return pen


def _lines(painter: QPainter, mark: Lines, view: Viewport) -> None:
    if view.exported:
        if len(path := paths.inside(mark.path, view.size)):
            painter.strokePath(_path(path), line_pen(mark.colour, mark.width, mark.dash))
        return
    # Each dash costs time and memory, even far outside the plot.
    path = paths.cropped(mark.path, view.size) if mark.dash else mark.path
    if len(path) < 2:
        return
    # Qt strokes separate wide lines several times faster than one wide path.
    pairs = paths.segments(paths.dashed(path, mark.dash) if mark.dash else path)
    if len(pairs):
        if mark.width * view.scale > 1:  # A little overlap hides the seams.
            starts, ends = pairs.view(complex).T
            run = ends - starts
            ends += run * (0.3 / (np.abs(run) + 0.1))
        painter.setPen(line_pen(mark.colour, mark.width))
        painter.drawLines(*_LINES.holding(pairs))


@cache
def _outline(shape: str, size: float) -> QPainterPath:
    def polygon(radii: list[float], turn: float) -> list[tuple[float, float]]:
        angles = (math.radians(turn + 360 * i / len(radii)) for i in range(len(radii)))
        return [(r * math.sin(a), -r * math.cos(a)) for r, a in zip(radii, angles, strict=True)]

    arm = [(-0.3, -0.3), (-0.3, -1), (0.3, -1)]
    plus = [
        (x * c - y * s, x * s + y * c)
        for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1))
        for x, y in arm
    ]
    corners = {
        "up": polygon([1.3] * 3, 0),
        "down": polygon([1.3] * 3, 180),
        "left": polygon([1.3] * 3, 270),
        "right": polygon([1.3] * 3, 90),
        "square": polygon([1.28] * 4, 45),
        "diamond": polygon([1.25] * 4, 0),
        "pentagon": polygon([1.12] * 5, 0),
        "hexagon": polygon([1.08] * 6, 30),
        "star": polygon([1.4, 0.68] * 5, 0),
        "plus": plus,
        "cross": [(0.85 * (x - y), 0.85 * (x + y)) for x, y in plus],
    }
    path = QPainterPath()
    if shape in corners:
        path.addPolygon(QPolygonF([QPointF(x, y) * (size / 2) for x, y in corners[shape]]))
        path.closeSubpath()
    else:
        path.addEllipse(QPointF(), size / 2, size / 2)
    return path


def draw_marker(painter: QPainter, marker: Marker, x: float, y: float) -> None:
    painter.setBrush(colour(marker.fill) if marker.fill else Qt.BrushStyle.NoBrush)
    painter.setPen(line_pen(marker.edge, marker.edge_width) if marker.edge else Qt.PenStyle.NoPen)
    painter.drawPath(_outline(marker.shape, marker.size).translated(x, y))
    if marker.query and marker.size >= 10:
        painter.fillPath(_question_mark(marker.size).translated(x, y), colour(marker.query))


@cache
def _question_mark(size: float) -> QPainterPath:
    path = QPainterPath()
    path.addText(QPointF(), font(0.72 * size, bold=True), "?")
    return path.translated(-path.boundingRect().center())


@lru_cache(512)
def sprite(marker: Marker, scale: float) -> QPixmap:
    side = 2 * math.ceil((0.72 * marker.size + marker.edge_width) * scale) + 1
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(_Hint.Antialiasing)
        painter.translate(side / 2, side / 2)
        painter.scale(scale, scale)
        draw_marker(painter, marker, 0, 0)
    return pixmap


@lru_cache(512)
def marker_icon(marker: Marker) -> QIcon:
    return QIcon(sprite(marker, 4))


def _stamp(painter: QPainter, mark: Markers, scale: float) -> None:
    if not len(mark.at):
        return
    pixmap = sprite(mark.marker, scale)
    fields = np.empty((len(mark.at), 10))
    fields[:, :2] = (np.floor(mark.at * scale) + 0.5) / scale
    fields[:, 2:] = 0, 0, pixmap.width(), pixmap.height(), 1 / scale, 1 / scale, 0, 1
    painter.drawPixmapFragments(*_FRAGMENTS.holding(fields), pixmap)


@cache
def metrics(size: float, bold: bool = False) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


def elided(text: str, size: float, width: float, bold: bool = False) -> str:
    """The text on one line, cut short if it would be wider than `width`."""
    line = " ".join(text.split())
    return metrics(size, bold).elidedText(line, Qt.TextElideMode.ElideRight, width)


def _padding(mark: Text) -> float:
    return min(max(mark.size - 9, 1), 3) if mark.fill else 0


def text_size(mark: Text) -> Floats:
    """The width and height of a text's box."""
    width, height = _extent(mark.text, mark.size, mark.bold)
    pad = _padding(mark)
    return np.array([width + 4 * pad, height + 2 * pad])


@lru_cache(512)
def _extent(text: str, size: float, bold: bool) -> tuple[float, float]:
    measure = metrics(size, bold)
    return measure.horizontalAdvance(text), measure.height()


def _text(painter: QPainter, mark: Text) -> None:
    measure = metrics(mark.size, mark.bold)
    pad = _padding(mark)
    width, height = text_size(mark).tolist()
    x = float(mark.at[0])
    y = float(mark.at[1])
    if not mark.upright:
        painter.save()
        painter.translate(x, y)
        painter.rotate(-90)
        x = y = 0
    left = round(x - width * mark.anchor[0])
    top = round(y - height * mark.anchor[1])
    if mark.fill:
        painter.setPen(line_pen(mark.edge, 1) if mark.edge else Qt.PenStyle.NoPen)
        painter.setBrush(colour(mark.fill))
        painter.drawRoundedRect(QRectF(left + 0.5, top + 0.5, round(width), round(height)), 4, 4)
    painter.setFont(font(mark.size, mark.bold))
    painter.setPen(colour(mark.colour))
    painter.drawText(QPointF(left + 2 * pad, top + pad + measure.ascent()), mark.text)
    if not mark.upright:
        painter.restore()
