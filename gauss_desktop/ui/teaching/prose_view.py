"""Paragraphs of words and formulas, wrapped to a width."""

from collections.abc import Iterator, Sequence

from PySide6.QtGui import QPainter, QPaintEvent

from gauss_desktop.teaching.prose import Paragraph
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.inspector.derivation import Box, draw_box, lay_out, plain_text
from gauss_desktop.ui.style import colour

_SMALLEST = 9


def wrapped(paragraphs: Sequence[Paragraph], size: int, width: float) -> Box:
    """The text in a box that is measured from its top left corner."""
    box = Box(width, 0, 0, [])
    y = 0.0
    for i, paragraph in enumerate(paragraphs):
        if i:
            y += 0.55 * size
        for line in _lines(paragraph, size, width):
            above = max(line.above + 2, 0.72 * size)
            x = (width - line.width) / 2 if paragraph.display else 0
            box.parts.append((x, round(y + above), line))
            y += above + max(line.below + 2, 0.72 * size)
    return box._replace(below=y)


def _lines(paragraph: Paragraph, size: int, width: float) -> Iterator[Box]:
    line = Box(0, 0, 0, [])
    for word in paragraph.words:
        points = size + 1 if paragraph.display else size
        while (box := lay_out(word, points)).width > width and points > _SMALLEST:
            points -= 1
        if line.parts and line.width + box.width > width:
            yield line
            line = Box(0, 0, 0, [])
        parts = [*line.parts, (line.width, 0, box)]
        above = max(line.above, box.above)
        line = Box(line.width + box.width, above, max(line.below, box.below), parts)
    yield line


def spoken_text(paragraphs: Sequence[Paragraph]) -> str:
    return "\n".join("".join(map(plain_text, paragraph.words)) for paragraph in paragraphs)


class ProseView(Label):
    """A label, so that a screen reader has its text, but painted here. It hides while empty."""

    def __init__(self) -> None:
        super().__init__()
        self.box = Box(0, 0, 0, [])
        self._ink = ""
        self._shown: object = None

    def present(self, paragraphs: Sequence[Paragraph], size: int, width: int, ink: str) -> None:
        if self._shown == (shown := (paragraphs, size, width, ink)):
            return
        self._shown = shown
        self._ink = ink
        self.box = wrapped(paragraphs, size, width)
        self.setText(spoken_text(paragraphs))
        self.setFixedSize(width, round(self.box.below) + 1)
        self.setVisible(bool(paragraphs))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(colour(self._ink))
            draw_box(painter, self.box, 0, 0)
