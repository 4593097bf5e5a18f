"""The canvas as a figure: PNG, or SVG and PDF with vector curves, markers and text."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from gauss_desktop.document.lesson import Range
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes import axes
from gauss_desktop.scenes.frame import NO_ROWS, Frame, Immediately
from gauss_desktop.scenes.marks import Mark, Markers, Text
from gauss_desktop.scenes.tabs import Tab
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.scenes.viewport import Limits, Viewport
from gauss_desktop.ui.canvas.painter import metrics, paint
from gauss_desktop.ui.style import colour

FORMATS = {".png": "PNG image", ".svg": "SVG drawing", ".pdf": "PDF document"}
_DPI = 96
_LINE = 22


@dataclass(frozen=True, slots=True)
class Options:
    """What the user may write on a figure.

    `title` stands above it, and an empty one takes no room. `x_title` and `y_title` replace the
    axis titles of the main plot, and an empty one leaves the plot's own.
    """

    title: str = ""
    x_title: str = ""
    y_title: str = ""


@dataclass(frozen=True, slots=True)
class Figure:
    """Each layer is a corner, a viewport, marks, and whether they are clipped to it."""

    size: QSize
    paper: str
    layers: list[tuple[Floats, Viewport, list[Mark], bool]]


def _class_legend(frame: Frame, width: int) -> list[Mark]:
    marks: list[Mark] = []
    x = 64.0
    y = _LINE * 0.7
    for k in frame.present.tolist() if len(frame.present) > 1 else ():
        name = clipped(frame.schema.classes[k].name, 24)
        length = metrics(12).horizontalAdvance(name) + 34
        if x + length > width and marks:
            x = 64.0
            y = y + _LINE
        marks += [
            Markers(np.array([[x, y]]), frame.marker(k, 11)),
            Text((x + 10, y), name, frame.theme.ink, (0, 0.5)),
        ]
        x += length
    return marks


def compose(
    tab: Tab,
    frame: Frame,
    ranges: Mapping[str, Range],
    size: QSize,
    square: bool,
    options: Options,
) -> Figure:
    """Works out all that is pending, so is for a worker thread."""
    frame = replace(frame, jobs=Immediately(), selection=NO_ROWS, spotlight="", _memory={})
    legend = _class_legend(frame, size.width())
    if options.title:
        legend.append(Text((size.width() - 14, 4), options.title, frame.theme.ink, (1, 0), 15))
    top = max(
        (float(mark.at[1]) + _LINE / 2 for mark in legend if isinstance(mark, Text)), default=6
    )
    layers = [
        (np.zeros(2), Viewport(Limits(0, 1, 0, 1), size.width(), size.height()), legend, False)
    ]
    plots = tab.plots(frame)
    if labels := plots[0].labels:
        titles = (options.x_title or labels[0], options.y_title or labels[1])
        plots[0] = replace(plots[0], labels=titles)
    for plot in plots:
        limits = Limits(*ranges.get(plot.key or "") or plot.home())
        corner, view = axes.arrange(plot, limits, size.width(), size.height() - round(top), square)
        corner = corner + np.array([0, round(top)])
        layers.append(
            (corner, view, [*plot.draw(view), *axes.caption(plot.caption, view, frame.theme)], True)
        )
        layers.append((corner, view, list(axes.frame(plot, view, frame.theme)), False))
    return Figure(size, frame.theme.paper, layers)


def _paint(figure: Figure, device: QPaintDevice, scale: float = 1) -> None:
    with QPainter(device) as painter:
        painter.scale(scale, scale)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        painter.fillRect(
            QRectF(0, 0, figure.size.width(), figure.size.height()), colour(figure.paper)
        )
        for corner, view, marks, clip in figure.layers:
            painter.save()
            painter.translate(*corner.tolist())
            if clip:
                painter.setClipRect(0, 0, view.width, view.height)
            paint(painter, marks, view)
            painter.restore()


def image(figure: Figure, pixels: QSize) -> QImage:
    result = QImage(pixels, QImage.Format.Format_RGB32)
    result.fill(colour(figure.paper))
    _paint(figure, result, pixels.width() / figure.size.width())
    return result


def render(figure: Figure, suffix: str, pixels: QSize) -> Callable[[], bytes]:
    """Paints now, since fonts belong to the UI thread. The result can be called on any."""
    if suffix not in FORMATS:
        raise Refusal(f"A figure's name must end in {' or '.join(FORMATS)}.")
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    if suffix == ".svg":
        drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The first with clipping.
        drawing.setOutputDevice(buffer)
        drawing.setResolution(_DPI)
        drawing.setSize(figure.size)
        drawing.setViewBox(QRect(0, 0, figure.size.width(), figure.size.height()))
        drawing.setTitle("Gauss Desktop figure")
        _paint(figure, drawing)
    elif suffix == ".pdf":
        document = QPdfWriter(buffer)
        document.setResolution(_DPI)
        page = QSizeF(figure.size) * (72 / _DPI)
        document.setPageSize(
            QPageSize(page, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
        )
        document.setPageMargins(QMarginsF())
        _paint(figure, document)
    else:
        return partial(_png, image(figure, pixels))
    content = bytes(buffer.data().data())
    return lambda: content


def _png(picture: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    picture.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
