"""Paint the cells and brackets of a sheet."""

from functools import lru_cache

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from gauss_desktop.scenes.controls import Cell
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.ui.canvas.painter import draw_marker
from gauss_desktop.ui.style import colour, font

SMALL_STYLES = "small", "heading"
_ALIGN = {"left": 0.0, "centre": 0.5, "right": 1.0}
_MARKER_ROOM = 16
_MIN_SIZE = 7


@lru_cache(64)
def _metrics(size: int, bold: bool) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


def paint_brackets(painter: QPainter, box: QRectF, theme: Theme) -> None:
    painter.setPen(colour(theme.tint(theme.muted, 0.75)))
    ends = box.top() + 2, box.bottom() - 3
    for x, serif in ((box.left(), 3), (box.right() - 1, -3)):
        serifs = [QLineF(x, y, x + serif, y) for y in ends]
        painter.drawLines([QLineF(x, ends[0], x, ends[1]), *serifs])


def paint_cell(
    painter: QPainter, cell: Cell, box: QRectF, theme: Theme, selected: bool, scale: float
) -> None:
    if cell.bar is not None:
        track = QRectF(box.left(), box.center().y() - 4, box.width() - 4, 9)
        painter.fillRect(track, colour(theme.wash))
        track.setWidth(track.width() * cell.bar)
        painter.fillRect(track, colour(cell.fill))
    elif selected:
        painter.fillRect(box.adjusted(1, 1, -1, -1), colour(theme.tint(theme.accent, 0.28)))
    elif cell.fill or cell.change:
        painter.fillRect(box.adjusted(1, 1, -1, -1), colour(cell.fill or theme.wash))
    if cell.text or cell.marker:
        _paint_content(painter, cell, box, theme, scale)


def _paint_content(painter: QPainter, cell: Cell, box: QRectF, theme: Theme, scale: float) -> None:
    small = cell.style in SMALL_STYLES
    bold = cell.style == "bold"
    size = round((11 if small else 12) * scale)
    indent = _MARKER_ROOM if cell.marker else 0
    pad = 0 if cell.align == "left" else min(7, box.width() / 12)
    room = box.width() - indent - pad - 2
    text = cell.text.replace("\n", " ")
    length = _metrics(size, bold).horizontalAdvance(text)
    if length > room:
        # A number shrinks to fit, since cutting it would change it. A name is cut short.
        if cell.value is None:
            text = _metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideRight, room)
            text = "" if cell.marker and len(text) < 3 else text
        else:
            size = max(int(size * room / length), _MIN_SIZE)
        length = _metrics(size, bold).horizontalAdvance(text)
    slack = box.width() - indent - length - (pad if cell.align == "right" else 0)
    x = box.left() + slack * _ALIGN[cell.align]
    middle = box.center().y()
    if cell.marker:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_marker(painter, cell.marker, x + (6 if text else 8), middle)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setFont(font(size, bold))
    painter.setPen(colour(theme.muted if small or cell.style == "muted" else theme.ink))
    painter.drawText(QPointF(x + indent, middle + _metrics(size, bold).capHeight() / 2), text)
