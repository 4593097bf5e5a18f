"""The player's own widgets: an option of a choice, a goal's meter, and the progress segments."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from gauss_desktop.document.lesson import GoalQuestion
from gauss_desktop.scenes.theme import LIGHT, Theme
from gauss_desktop.scenes.typeset import short
from gauss_desktop.teaching.prose import Paragraph
from gauss_desktop.ui.inspector.derivation import Box, draw_box
from gauss_desktop.ui.style import colour, font
from gauss_desktop.ui.teaching.prose_view import spoken_text, wrapped
from gauss_desktop.ui.text import literal

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_PADDING = 14


def verdict_colour(theme: Theme, right: bool | None) -> str:
    if right is None:
        return theme.ink
    if right:
        return "#56d39a" if theme.dark else "#0b7a4b"
    return theme.alarm


def _rounded(painter: QPainter, box: QRectF, fill: str, radius: float, edge: str = "") -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(colour(edge) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(colour(fill))
    painter.drawRoundedRect(box, radius, radius)


class OptionButton(QAbstractButton):
    """Once marked, it is `right` or not, or None if it is neither the answer nor was chosen."""

    def __init__(self) -> None:
        super().__init__()
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.right: bool | None = None
        self.remark = ""
        self.box = Box(0, 0, 0, [])
        self._theme = LIGHT
        self._size = 14

    def present(self, text: Sequence[Paragraph], size: int, width: int, theme: Theme) -> None:
        self._theme = theme
        self._size = size
        self.box = wrapped(text, size, width - _PADDING - 5 * size)
        self.setText(literal(spoken_text(text)))
        self.setFixedSize(width, round(self.box.below + size))
        self.update()

    def set_mark(self, right: bool | None, chosen: bool) -> None:
        self.right = right
        self.remark = "✓" if right else ""
        if chosen:
            self.remark = "yours ✓" if right else "yours ✗"
        words = ["your answer"] if chosen else []
        if right is not None:
            words.append("right" if right else "wrong")
        self.setAccessibleDescription(", ".join(words))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        ink = verdict_colour(theme, self.right)
        fill = theme.paper
        edge = theme.rule
        if self.right is not None:
            fill = theme.tint(ink, 0.09)
            edge = theme.tint(ink, 0.45)
        elif self.isEnabled() and (self.underMouse() or self.hasFocus()):
            fill = theme.tint(theme.accent, 0.06)
            edge = theme.accent
        with QPainter(self) as painter:
            _rounded(painter, QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), fill, 6, edge)
            painter.setPen(colour(theme.ink))
            draw_box(painter, self.box, _PADDING, self._size / 2)
            painter.setPen(colour(ink))
            painter.setFont(font(self._size - 2))
            painter.drawText(self.rect().adjusted(0, 0, -12, 0), _RIGHT, self.remark)


class Meter(QWidget):
    """A value on a scale, on which the goal is a band."""

    def __init__(self) -> None:
        super().__init__()
        self.value: float | None = None
        self._goal: GoalQuestion | None = None
        self._text = ""
        self._theme = LIGHT
        self._size = 14

    def present(
        self, goal: GoalQuestion, value: float | None, text: str, size: int, theme: Theme
    ) -> None:
        self.value = value
        self._goal = goal
        self._text = text
        self._theme = theme
        self._size = size
        self.setFixedHeight(3 * size)
        least, most = (None if v is None else short(v) for v in (goal.least, goal.most))
        bounds = [f"at least {least}" if least else "", f"at most {most}" if most else ""]
        self.setAccessibleName(f"{goal.label}: {text}")
        self.setAccessibleDescription("Goal: " + " and ".join(filter(None, bounds)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (goal := self._goal) is None:
            return
        theme = self._theme
        size = self._size
        green = verdict_colour(theme, True)
        ink = green if self.value is not None and goal.is_met(self.value) else theme.accent
        y = 2.3 * size

        def x(value: float | None, otherwise: float) -> float:
            at = otherwise if value is None else value
            return float(np.interp(at, goal.meter, (7, self.width() - 7)))

        with QPainter(self) as painter:
            line = QRectF(0, 0, self.width(), 1.5 * size)
            painter.setFont(font(size - 1))
            painter.setPen(colour(theme.muted))
            room = self.width() - 6 * size
            label = painter.fontMetrics().elidedText(goal.label, Qt.TextElideMode.ElideRight, room)
            painter.drawText(line, _LEFT, label)
            painter.setFont(font(size, bold=True))
            painter.setPen(colour(ink))
            painter.drawText(line, _RIGHT, self._text)
            _rounded(painter, QRectF(0, y - 4, self.width(), 8), theme.rule, 4)
            left = x(goal.least, goal.meter[0]) - 3
            band = QRectF(left, y - 4, x(goal.most, goal.meter[1]) + 3 - left, 8)
            _rounded(painter, band, theme.tint(green, 0.5), 4)
            if self.value is not None:
                painter.setBrush(colour(ink))
                painter.drawEllipse(QPointF(x(self.value, 0), y), 7, 7)


class Progress(QWidget):
    """A segment for each step. One whose question was passed over stays faint."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(4)
        self._fills: list[str] = []

    def present(self, count: int, index: int, unanswered: Sequence[int], theme: Theme) -> None:
        fills = [theme.accent if i <= index else theme.rule for i in range(count)]
        for i in unanswered:
            if i < index:
                fills[i] = theme.tint(theme.accent, 0.4)
        if fills != self._fills:
            self._fills = fills
            self.setAccessibleName(f"Step {index + 1} of {count}")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        count = max(len(self._fills), 1)
        gap = min(5, self.width() / count / 3)
        pitch = (self.width() + gap) / count
        with QPainter(self) as painter:
            for i, fill in enumerate(self._fills):
                _rounded(painter, QRectF(i * pitch, 0, pitch - gap, 4), fill, 1)
