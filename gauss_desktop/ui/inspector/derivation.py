"""Lay out and paint a derivation. Pointing at a step lights up its object on the canvas."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QFont,
    QFontMetricsF,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QWidget

from gauss_desktop.scenes.controls import Derivation
from gauss_desktop.scenes.formula import Frac, Matrix, Node, Script, Stage, Word
from gauss_desktop.ui.canvas.painter import metrics
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import colour, font

_SIZE = 13
_WIDTH = 350
_INDENT = 8
_WRAP = Qt.TextFlag.TextWordWrap


class Box(NamedTuple):
    """A laid-out formula, measured from the left end of its axis. Parts are (x, y, what)."""

    width: float
    above: float
    below: float
    parts: "list[tuple[float, float, Box | QLineF | tuple[str, QFont]]]"


@cache
def _face(size: int, italic: bool) -> tuple[QFont, QFontMetricsF]:
    face = QFont(font(size))
    face.setItalic(italic)
    return face, QFontMetricsF(face)


@lru_cache(4096)
def _letters(text: str, size: int, upright: bool) -> Box:
    x = 0.0
    parts = []
    for italic, letters in groupby(text, lambda c: not upright and c.isalpha() and c != "Σ"):
        run = "".join(letters)
        face, measure = _face(size, italic)
        parts.append((x, size * 0.33, (run, face)))
        x += measure.horizontalAdvance(run)
    return Box(x, size * 0.58, size * 0.58, list(parts))


def lay_out(node: Node, size: int) -> Box:
    match node:
        case str():
            return _letters(node, size, False)
        case Word(text):
            return _letters(text, size, True)
        case Frac(top, bottom):
            a, b = (lay_out(part, max(size - 1, 9)) for part in (top, bottom))
            width = max(a.width, b.width) + 6
            parts = [
                ((width - a.width) / 2, -a.below - 1, a),
                ((width - b.width) / 2, b.above + 2, b),
            ]
            return Box(
                width,
                a.above + a.below + 1,
                b.above + b.below + 2,
                [*parts, (0, 0, QLineF(2, 0, width - 2, 0))],
            )
        case Script(body, raised):
            small = lay_out(body, max(size - 4, 8))
            y = size * (-0.38 if raised else 0.36)
            return Box(small.width + 1, small.above - y, small.below + y, [(0.5, y, small)])
        case Matrix(rows):
            return _matrix([[lay_out(entry, size - 1) for entry in row] for row in rows])
    return _row(node, size)


def _row(nodes: list[Node], size: int) -> Box:
    x = 0.0
    above = 0.0
    below = 0.0
    start = 0.0
    parts: list[tuple[float, float, Box | QLineF | tuple[str, QFont]]] = []
    previous: Node = ""
    previous_top = 0.0
    for node in nodes:
        box = lay_out(node, size)
        if not (isinstance(node, Script) and isinstance(previous, Script)):  # Those two stack.
            start = x
        lift = 0.0
        if isinstance(node, Script) and node.raised and isinstance(previous, list | Matrix):
            lift = previous_top - size * 0.58  # An exponent goes to the top of a tall base.
        parts.append((start, -lift, box))
        x = max(x, start + box.width)
        above = max(above, box.above + lift)
        below = max(below, box.below)
        previous = node
        previous_top = box.above
    return Box(x, above, below, parts)


def _matrix(cells: list[list[Box]]) -> Box:
    widths = [max(box.width for box in column) + 10 for column in zip(*cells, strict=True)]
    reaches = [max(max(box.above, box.below) for box in row) + 2.5 for row in cells]
    width = sum(widths) + 6
    half = sum(reaches)
    parts: list[tuple[float, float, Box | QLineF | tuple[str, QFont]]] = []
    y = -half
    for row, reach in zip(cells, reaches, strict=True):
        parts += [
            (3 + sum(widths[:j]) + (widths[j] - box.width) / 2, y + reach, box)
            for j, box in enumerate(row)
        ]
        y += 2 * reach
    for x, serif in ((2.0, 3), (width - 2, -3)):
        parts += [
            (x, 0, QLineF(0, -half, 0, half)),
            *((x, end, QLineF(0, 0, serif, 0)) for end in (-half, half)),
        ]
    return Box(width, half, half, parts)


def wrapped_line(line: list[Node]) -> Iterator[tuple[float, Box]]:
    """Break a long line before equals signs, and yield each part with its indent."""
    cuts = [0, *(i for i, node in enumerate(line) if node == " = "), len(line)]
    indent = 0.0
    parts = list[tuple[float, Box]]()
    x = 0.0

    def joined() -> Box:
        return Box(
            x,
            max(b.above for _, b in parts),
            max(b.below for _, b in parts),
            [(at, 0, b) for at, b in parts],
        )

    for i in range(len(cuts) - 1):
        box = _row(line[cuts[i] : cuts[i + 1]], _SIZE)
        if i > 1 and indent + x + box.width > _WIDTH:
            yield indent, joined()
            indent = 18.0
            parts = []
            x = 0.0
        parts.append((x, box))
        x += box.width
    yield indent, joined()


def plain_text(node: Node) -> str:
    """Write a formula on one line, for a screen reader."""
    match node:
        case str():
            return node
        case Word(text):
            return text
        case Frac(top, bottom):
            return f"({plain_text(top)})/({plain_text(bottom)})"
        case Script(body, raised):
            return f"{'^' if raised else '_'}{plain_text(body)} "
        case Matrix(rows):
            return "[" + "; ".join(", ".join(map(plain_text, row)) for row in rows) + "]"
    return "".join(map(plain_text, node))


def _description(stages: list[Stage]) -> str:
    lines = []
    for i, stage in enumerate(stages):
        lines += [f"{i + 1}. {stage.title}", *map(plain_text, stage.lines), stage.condition]
    return "\n".join(filter(None, lines))


def draw_box(painter: QPainter, box: Box, x: float, y: float) -> None:
    for across, down, part in box.parts:
        if isinstance(part, Box):
            draw_box(painter, part, x + across, y + down)
        elif isinstance(part, QLineF):
            painter.drawLine(part.translated(round(x + across), round(y + down)))
        else:
            painter.setFont(part[1])
            painter.drawText(QPointF(x + across, y + down), part[0])


@lru_cache(256)
def _note_height(text: str) -> float:
    return metrics(11).boundingRect(QRectF(0, 0, _WIDTH, 1000), _WRAP, text).height() if text else 0


class DerivationView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Working")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.session = session
        self.stages: list[Stage] = []
        self.areas: list[QRectF] = []
        self._lines: list[list[tuple[float, Box]]] = []
        self._pointed = -1

    def present(self, derivation: Derivation) -> None:
        if not self.session.live:
            self.setAccessibleDescription(_description(derivation.stages))
        if derivation.stages == self.stages:
            return
        old = dict(enumerate(zip(self.stages, self._lines, self.areas, strict=True)))
        self.stages = derivation.stages
        self._lines = []
        self.areas = []
        y = 0.0
        for i, stage in enumerate(self.stages):
            same = i in old and old[i][0] == stage
            lines = (
                old[i][1] if same else [part for line in stage.lines for part in wrapped_line(line)]
            )
            height = round(
                32
                + _note_height(stage.condition)
                + sum(box.above + box.below + 7 for _, box in lines)
            )
            if self.session.live and i in old:  # Steps may grow under the hand, but not jump back.
                height = max(height, round(old[i][2].height()))
            self._lines.append(lines)
            self.areas.append(QRectF(0, y, _WIDTH + 2 * _INDENT, height))
            y += height
        self.setFixedHeight(round(y))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.session.theme
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colour(theme.paper))
            for i, area in enumerate(self.areas):
                if area.intersects(QRectF(event.rect())):
                    if i == self._pointed:
                        painter.fillRect(area, colour(theme.tint(theme.accent, 0.08)))
                    self._paint_stage(painter, i)

    def _paint_stage(self, painter: QPainter, i: int) -> None:
        theme = self.session.theme
        stage = self.stages[i]
        y = self.areas[i].top() + 17
        painter.setFont(font(12, bold=True))
        painter.setPen(colour(theme.accent))
        painter.drawText(QPointF(2, y), f"{i + 1}  {stage.title}")
        painter.setPen(colour(theme.ink))
        y += 7
        for indent, box in self._lines[i]:
            painter.save()
            painter.translate(_INDENT + indent, round(y + box.above))
            if (squeeze := (_WIDTH - indent) / max(box.width, 1)) < 1:
                painter.scale(squeeze, squeeze)
            draw_box(painter, box, 0, 0)
            painter.restore()
            y += box.above + box.below + 7
        painter.setFont(font(11))
        painter.setPen(colour(theme.muted))
        painter.drawText(QRectF(_INDENT, y, _WIDTH, 200), _WRAP, stage.condition)

    def _point(self, i: int) -> None:
        if i != self._pointed:
            self._pointed = i
            self.session.light(self.stages[i].spotlight if 0 <= i < len(self.stages) else "")
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point(
            next((i for i, area in enumerate(self.areas) if area.contains(event.position())), -1)
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up):
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self._point(min(max(self._pointed + step, 0), len(self.stages) - 1))
        event.ignore()  # The inspector scrolls along.

    def leaveEvent(self, event: QEvent) -> None:
        self._point(-1)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point(-1)

    def hideEvent(self, event: QEvent) -> None:
        self._point(-1)
