"""Pieces of a problem, laid out to a width. They are painted alike on the screen and on paper."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter

from gauss_desktop.scenes.theme import Theme
from gauss_desktop.teaching.practice.problem import Lines, Statement
from gauss_desktop.teaching.prose import Paragraph
from gauss_desktop.ui.inspector.derivation import draw_box, wrapped_line
from gauss_desktop.ui.style import colour, font
from gauss_desktop.ui.teaching.prose_view import wrapped

_WRAP = Qt.TextFlag.TextWordWrap
_ROW = 24


class Block(NamedTuple):
    """`paint` starts at the origin."""

    height: float
    paint: Callable[[QPainter], None]


def paint_at(painter: QPainter, block: Block, x: float, y: float) -> None:
    painter.save()
    painter.translate(x, round(y))
    block.paint(painter)
    painter.restore()


def stack(blocks: Sequence[Block], gap: float) -> Block:
    filled = [block for block in blocks if block.height]

    def paint(painter: QPainter) -> None:
        y = 0.0
        for block in filled:
            paint_at(painter, block, 0, y)
            y += block.height + gap

    return Block(max(sum(block.height + gap for block in filled) - gap, 0), paint)


def beside(left: Block, right: Block, x: float) -> Block:
    def paint(painter: QPainter) -> None:
        paint_at(painter, left, 0, 0)
        paint_at(painter, right, x, 0)

    return Block(max(left.height, right.height), paint)


def paragraph(text: str, width: float, ink: str, size: int = 13, bold: bool = False) -> Block:
    """Plain text, never markup."""
    face = font(size, bold)
    # Paper sets type a little differently from the screen, and must not need another line.
    height = QFontMetricsF(face).boundingRect(QRectF(0, 0, 0.97 * width, 1e4), _WRAP, text).height()

    def paint(painter: QPainter) -> None:
        painter.setFont(face)
        painter.setPen(colour(ink))
        painter.drawText(QRectF(0, 0, width, height + 2 * size), _WRAP, text)

    return Block(height if text else 0, paint)


def prose(paragraphs: Sequence[Paragraph], width: float, ink: str) -> Block:
    box = wrapped(paragraphs, 13, width)

    def paint(painter: QPainter) -> None:
        painter.setPen(colour(ink))
        draw_box(painter, box, 0, -2)

    return Block(box.below, paint)


def formulas(lines: Lines, width: float, ink: str) -> Block:
    boxes = [part for line in lines for part in wrapped_line(line)]

    def paint(painter: QPainter) -> None:
        painter.setPen(colour(ink))
        y = 0.0
        for indent, box in boxes:
            squeeze = min((width - indent) / max(box.width, 1), 1)
            painter.save()
            painter.translate(indent, round(y + 3 + box.above))
            painter.scale(squeeze, squeeze)
            draw_box(painter, box, 0, 0)
            painter.restore()
            y += box.above + box.below + 7

    return Block(sum(box.above + box.below + 7 for _, box in boxes), paint)


def table(rows: Sequence[Sequence[str]], width: float, theme: Theme) -> Block:
    """The first cell of each row is its heading. Rows may differ in length."""
    faces = font(13, bold=True), font(13)
    measures = [QFontMetricsF(face) for face in faces]
    widths = [
        max(measures[j > 0].horizontalAdvance(row[j]) + 14 for row in rows if j < len(row))
        for j in range(max(map(len, rows), default=0))
    ]
    widths = [max(each, 40) for each in widths]
    squeeze = min(width / max(sum(widths), 1), 1)

    def paint(painter: QPainter) -> None:
        painter.scale(squeeze, squeeze)
        for i, row in enumerate(rows):
            for j, text in enumerate(row):
                cell = QRectF(sum(widths[:j]), i * _ROW, widths[j], _ROW)
                painter.setPen(colour(theme.tint(theme.muted, 0.4)))
                painter.drawRect(cell)
                painter.setPen(colour(theme.ink))
                painter.setFont(faces[j > 0])
                painter.drawText(cell, Qt.AlignmentFlag.AlignCenter, text)

    return Block(len(rows) * _ROW * squeeze + bool(rows), paint)


def rule(width: float, ink: str) -> Block:
    def paint(painter: QPainter) -> None:
        painter.setPen(colour(ink))
        painter.drawLine(QLineF(0, 0, width, 0))

    return Block(1, paint)


def data(statement: Statement, width: float, theme: Theme) -> Block:
    """A problem's table, or its given parameters."""
    if statement.table:
        return table(statement.table, width, theme)
    return formulas([[[*line, " " * 8] for line in statement.given]], width, theme.ink)
