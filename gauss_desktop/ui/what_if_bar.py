"""The bar that counts the what-if changes, and offers Compare and Revert."""

from PySide6.QtWidgets import QHBoxLayout

from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.measured import change_summary, is_comparing
from gauss_desktop.ui.banner import StripFrame
from gauss_desktop.ui.canvas.view import Canvas
from gauss_desktop.ui.fields import Label, tool_button
from gauss_desktop.ui.session import Session

_HEIGHT = 28
_GAP = 6


class WhatIfBar(StripFrame):
    """A bar at the right end of the strip above the plots, where nothing has to move for it."""

    def __init__(self, session: Session, canvas: Canvas) -> None:
        super().__init__(canvas)
        self.label = Label()
        self.compare = tool_button("Compare", "link")
        self.compare.setCheckable(True)
        self.compare.setToolTip("Show the fit to the measured data beside this one")
        self.compare.clicked.connect(lambda: session.commanded.emit("compare-measured"))
        self.revert = tool_button("Revert", "link")
        self.revert.setToolTip("Put every row back as it was measured")
        self.revert.clicked.connect(lambda: session.commanded.emit("revert"))
        line = QHBoxLayout(self)
        line.setContentsMargins(11, 1, 4, 1)
        line.setSpacing(4)
        line.addWidget(self.label)
        line.addSpacing(4)
        line.addWidget(self.compare)
        line.addWidget(self.revert)
        self._shown: object = None
        self.hide()

    def present(self, frame: Frame) -> None:
        summary = change_summary(frame)
        self.compare.setChecked(is_comparing(frame))
        look = summary, self._canvas.width(), self._canvas.magnification
        if look == self._shown:
            return
        self._shown = look
        self.label.setText(f"What if: {summary}")
        self._canvas.reserve(0)
        if summary:
            width = self.sizeHint().width()
            self.setGeometry(self._canvas.strip.right() + 1 - width, 2, width, _HEIGHT)
            self._canvas.reserve(width + _GAP)
        elif self.isAncestorOf(self.window().focusWidget()):
            self._canvas.setFocus()
        self.setVisible(bool(summary))
