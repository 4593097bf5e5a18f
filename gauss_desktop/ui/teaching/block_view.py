"""A block on the screen."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gauss_desktop.ui.teaching.blocks import Block, stack


class BlockView(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._block = stack([], 0)

    def present(self, block: Block, description: str) -> None:
        """The `description` is for a screen reader."""
        self._block = block
        self.setAccessibleDescription(description)
        self.setFixedHeight(round(block.height) + 1)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._block.paint(painter)
