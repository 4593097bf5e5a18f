"""The small print under a plot, on either side of its x title."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QGraphicsItem, QGraphicsSimpleTextItem

from gauss_desktop.scenes.marks import Plot
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.ui.canvas import axis
from gauss_desktop.ui.canvas.painter import elided, metrics
from gauss_desktop.ui.style import colour, font

CAPTION_HEIGHT = 20
_SIZE = 11


class Captions:
    """The caption is at the right, and is cut short if need be. The footnote is at the left."""

    def __init__(self, parent: QGraphicsItem) -> None:
        self.caption = QGraphicsSimpleTextItem(parent)
        self.footnote = QGraphicsSimpleTextItem(parent)
        self._whole = ""
        for item in (self.caption, self.footnote):
            item.setFont(font(_SIZE))

    def present(self, plot: Plot, box: QRectF, x_title: str, theme: Theme) -> None:
        width = metrics(_SIZE).horizontalAdvance
        room = box.width()
        top = box.bottom() + 3
        if plot.labels:
            room = (room - metrics(12).horizontalAdvance(x_title)) / 2 - 12
            top = box.bottom() + axis.HEIGHT - metrics(_SIZE).height() + 1
        self._whole = plot.caption
        sentences = plot.caption.removesuffix(".").split(". ")
        while len(sentences) > 1 and width(". ".join(sentences)) > room:
            sentences.pop()
        caption = elided(". ".join(sentences), _SIZE, room)
        self.caption.setText(caption)
        self.caption.setPos(round(box.right() - width(caption)), round(top))
        self.footnote.setText(plot.footnote if width(plot.footnote) <= room - 24 else "")
        self.footnote.setPos(box.left(), round(top))
        for item in (self.caption, self.footnote):
            item.setBrush(colour(theme.muted))

    def tip_at(self, scene_point: QPointF) -> str:
        """The whole caption, if it is at this point."""
        return self._whole if self.caption.sceneBoundingRect().contains(scene_point) else ""
