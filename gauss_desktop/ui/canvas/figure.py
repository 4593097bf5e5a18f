"""The canvas as a figure: PNG, or SVG and PDF with vector curves, markers and text."""

import html
from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cache, partial

import pyqtgraph as pg
from PySide6.QtCore import QBuffer, QMarginsF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QGraphicsSimpleTextItem

from gauss_desktop.document.lesson import Range
from gauss_desktop.numerics.arrays import NO_ROWS
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Key, Mark, Plot, Readouts
from gauss_desktop.scenes.tabs import Tab
from gauss_desktop.scenes.viewport import Limits, Viewport
from gauss_desktop.teaching.readouts import chosen_marks
from gauss_desktop.ui.canvas.grid import PlotGrid
from gauss_desktop.ui.canvas.legend import LegendBox
from gauss_desktop.ui.canvas.painter import elided, metrics
from gauss_desktop.ui.canvas.panel import LEFT_MARGIN, RIGHT_MARGIN, Panel
from gauss_desktop.ui.style import colour, font
from gauss_desktop.ui.waiting import responsive, wait_for

FORMATS = {".png": "PNG image", ".svg": "SVG drawing", ".pdf": "PDF document"}
_METRES_PER_INCH = 0.0254
_TITLE_SIZE = 16
_NOTE_SIZE = 10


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
    """All that a figure shows, with nothing pending. `size` is in the pixels of its type.

    The `note` says, in small print under the plots, which data they show.
    """

    size: QSize
    options: Options
    frame: Frame
    plots: list[Plot]
    ranges: Mapping[str, Range]
    square: bool
    readouts: Readouts
    note: str = ""


def compose(
    tab: Tab, frame: Frame, ranges: Mapping[str, Range], size: QSize, square: bool, options: Options
) -> Figure:
    """Work out all that is pending. This can take long, so belongs on a worker thread."""
    frame = Frame.of(replace(frame.state, selection=NO_ROWS, spotlight=""))
    plots = [replace(plot, caption="", footnote="") for plot in tab.plots(frame)]
    for plot in plots:
        # Drawing asks for fits too, and painting must find them done.
        limits = Limits(*ranges.get(plot.key or "") or plot.home())
        list(plot.draw(Viewport(limits, 200, 200)))
    readouts = Readouts(tuple(chosen_marks(frame)))
    return Figure(size, options, frame, plots, ranges, square, readouts)


def axis_titles(figure: Figure) -> tuple[str, str]:
    """The titles that `Options` would replace. One is empty if the figure has no such title."""
    first = figure.plots[0].ground or figure.plots[0]
    sharing = [plot for plot in figure.plots if first.key is not None and plot.key == first.key]
    x_titles = (plot.labels[0] for plot in (first, *sharing) if plot.labels and plot.labels[0])
    return next(x_titles, ""), first.labels[1] if first.labels else ""


def _titled(plots: list[Plot], options: Options) -> list[Plot]:
    """The plots with the user's axis titles. A shared x axis keeps its title on one plot."""
    titled = []
    for i, plot in enumerate(plots):
        shared = plot.key is not None and plot.key == plots[0].key
        if plot.ground:
            titled.append(replace(plot, ground=_titled([plot.ground], options)[0]))
        elif plot.labels and (i == 0 or shared):
            x, y = plot.labels
            if x and options.x_title:
                x = options.x_title
            if y and options.y_title and i == 0:
                y = options.y_title
            dates = {new for new, old in zip((x, y), plot.labels, strict=True) if old in plot.dates}
            titled.append(replace(plot, labels=(x, y), dates=frozenset(dates)))
        else:
            titled.append(plot)
    return titled


class _Page(pg.GraphicsView):
    """A view that is never shown, with the canvas's plots under a title and the classes' legend."""

    def __init__(self) -> None:
        super().__init__(background=None)
        self._grid = PlotGrid(exported=True)
        self._title = pg.LabelItem(size=f"{_TITLE_SIZE}px", bold=True, justify="left")
        self._title.item.setFont(font(_TITLE_SIZE, True))
        self._classes = LegendBox(self.centralWidget, 12)
        self.addItem(self._grid)
        self.addItem(self._title)
        self._note = QGraphicsSimpleTextItem()
        self._note.setFont(font(_NOTE_SIZE))
        self.addItem(self._note)

    def arrange(self, figure: Figure, scale: float) -> list[Panel]:
        page = QRectF(0, 0, figure.size.width(), figure.size.height())
        area = page.adjusted(0, self._head(figure), 0, -self._foot(figure))
        plots = _titled(figure.plots, figure.options)
        self._grid.arrange(
            plots, figure.ranges, area, figure.square, figure.frame.state.theme, scale
        )
        return self._grid.panels

    def paint_figure(self, figure: Figure, painter: QPainter, scale: float) -> None:
        theme = figure.frame.state.theme
        page = QRectF(0, 0, figure.size.width(), figure.size.height())
        for panel in self.arrange(figure, scale):
            marks = wait_for(partial(_marks, panel.plot, panel.port))
            if panel is self._grid.panels[0]:
                marks.append(figure.readouts)
            panel.present(marks, theme)
        painter.fillRect(page, colour(theme.paper))
        self.scene().render(painter, page, page, Qt.AspectRatioMode.IgnoreAspectRatio)
        for panel in self._grid.panels:
            panel.present([], theme)  # Its images are large.

    def _foot(self, figure: Figure) -> float:
        """Set the note, and return the height that it takes."""
        height = _NOTE_SIZE + 6 if figure.note else 0
        self._note.setText(elided(figure.note, _NOTE_SIZE, figure.size.width() - 8))
        self._note.setBrush(colour(figure.frame.state.theme.muted))
        self._note.setPos(4, figure.size.height() - height)
        return height

    def _head(self, figure: Figure) -> float:
        """Set the title and the legend, and return the height that they take."""
        frame = figure.frame
        room = figure.size.width() - LEFT_MARGIN - RIGHT_MARGIN
        title = elided(figure.options.title, _TITLE_SIZE, room, bold=True)
        self._title.setText(html.escape(title), color=colour(frame.state.theme.ink))
        self._title.setPos(LEFT_MARGIN - 4, 4)
        self._title.setVisible(bool(title))
        top = 30 if title else 4
        keys = [
            Key(
                elided(frame.state.schema.classes[k].name, 12, 170),
                marker=frame.state.marker(k, 11),
            )
            for k in frame.results.classes.tolist()
        ]
        if len(keys) < 2:
            self._classes.present([], frame.state.theme)
            return top
        widest = max(metrics(12).horizontalAdvance(key.text) for key in keys)
        columns = min(max(int(room // (widest + 36)), 1), len(keys))
        self._classes.present(keys, frame.state.theme, columns)
        self._classes.setPos(LEFT_MARGIN - 17, top)
        return top + round(float(self._classes.height()))


@cache
def _page() -> _Page:
    return _Page()


def _paint(figure: Figure, device: QPaintDevice, scale: float, zoom: float = 1) -> None:
    """`scale` is the resolution of the images, and `zoom` the device's units to one of ours."""
    large = figure.frame.state.study.large
    waits = responsive(_page(), "", cancellable=False) if large else nullcontext()
    with waits, QPainter(device) as painter:
        painter.scale(zoom, zoom)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        _page().paint_figure(figure, painter, scale)


def preparation(figure: Figure, pixels: QSize) -> Callable[[], Figure]:
    """Work for any thread, which gives the figure with its marks ready for this many pixels.

    Large images take seconds, which painting would otherwise spend on the UI thread.
    """
    panels = _page().arrange(figure, pixels.width() / figure.size.width())
    plots = [panel.plot for panel in panels]
    views = [panel.port for panel in panels]
    return lambda: replace(figure, plots=list(map(_drawn, plots, views)))


def _marks(plot: Plot, view: Viewport) -> list[Mark]:
    return list(plot.draw(view))


def _drawn(plot: Plot, ahead: Viewport) -> Plot:
    marks = _marks(plot, ahead)
    return replace(plot, draw=lambda view: marks if view == ahead else plot.draw(view))


def image(figure: Figure, pixels: QSize) -> QImage:
    result = QImage(pixels, QImage.Format.Format_RGB32)
    result.fill(colour(figure.frame.state.theme.paper))
    scale = pixels.width() / figure.size.width()
    _paint(figure, result, scale, scale)
    return result


def render(figure: Figure, suffix: str, pixels: QSize, dpi: int = 96) -> Callable[[], bytes]:
    """Paint now, since graphics items belong to the UI thread. The result can be called on any.

    On the page, `dpi` of the pixels of `figure.size` make an inch.
    """
    if suffix not in FORMATS:
        raise Refusal(f"A figure's name must end in {' or '.join(FORMATS)}.")
    scale = pixels.width() / figure.size.width()
    if suffix == ".png":
        return partial(_png, image(figure, pixels), dpi * scale)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    device = _svg(buffer, figure.size, dpi) if suffix == ".svg" else _pdf(buffer, figure.size, dpi)
    _paint(figure, device, scale)
    content = bytes(buffer.data().data())
    return lambda: content


def _svg(buffer: QBuffer, size: QSize, dpi: int) -> QPaintDevice:
    drawing = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # The first with clipping.
    drawing.setOutputDevice(buffer)
    drawing.setResolution(dpi)
    drawing.setSize(size)
    drawing.setViewBox(QRect(0, 0, size.width(), size.height()))
    drawing.setTitle("Gauss Desktop figure")
    return drawing


def _pdf(buffer: QBuffer, size: QSize, dpi: int) -> QPaintDevice:
    document = QPdfWriter(buffer)
    document.setResolution(dpi)
    page = QSizeF(size) * (72 / dpi)
    document.setPageSize(
        QPageSize(page, QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    document.setPageMargins(QMarginsF())
    return document


def _png(picture: QImage, dpi: float) -> bytes:
    picture.setDotsPerMeterX(round(dpi / _METRES_PER_INCH))
    picture.setDotsPerMeterY(picture.dotsPerMeterX())
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    picture.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
