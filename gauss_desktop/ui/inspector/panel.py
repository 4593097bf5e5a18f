"""A scrolling column of controls, as the inspector and presenter mode both have."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtWidgets import QApplication, QLayout, QScrollArea, QVBoxLayout, QWidget

from gauss_desktop.ui.fields import is_deleting_shortcut
from gauss_desktop.ui.inspector.control_list import ControlList

_FRAME_AND_SCROLL_BAR = 9


def _row_of(widget: QWidget) -> QWidget:
    """Return the entry of a control list that holds `widget`, or else `widget` itself."""
    entry = widget
    while (parent := entry.parentWidget()) is not None:
        if isinstance(parent, ControlList):
            return entry
        entry = parent
    return widget


class Panel(QScrollArea):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.setObjectName("inspector")
        self.setWidgetResizable(True)
        self.setFixedWidth(width)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # A bar that came and went would make the contents jump.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.body = QWidget()
        self.body.setFixedWidth(width - _FRAME_AND_SCROLL_BAR)
        self._parts: list[QWidget] = []
        self._stack = QVBoxLayout(self.body)
        self._stack.setContentsMargins(0, 0, 0, 0)
        self._stack.setSpacing(0)
        self._stack.addStretch(1)
        self.setWidget(self.body)

    def show_parts(self, parts: Sequence[QWidget]) -> None:
        """Show these widgets one under another, and hide the rest."""
        if list(parts) == self._parts:
            return
        for part in set(self._parts) - set(parts):
            part.hide()
        for i, part in enumerate(parts):
            self._stack.insertWidget(i, part)
            part.show()
        self._parts = list(parts)

    def lay_out_now(self) -> None:
        """Place the parts before they are painted. Qt would take a turn for each nested layout."""
        for layout in reversed(self.body.findChildren(QLayout)):
            layout.activate()
        QApplication.sendEvent(self, QEvent(QEvent.Type.LayoutRequest))

    def order_tab_stops(self, before: Sequence[QWidget] = ()) -> None:
        """Make Tab go down the panel. Left alone, it follows the order in which controls came."""

        def position(widget: QWidget) -> tuple[int, int]:
            top = _row_of(widget).mapTo(self.body, QPoint()).y()
            return top, widget.mapTo(self.body, QPoint()).x()

        stops = [
            widget
            for widget in self.body.findChildren(QWidget)
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        ]
        for first, second in pairwise([*before, *sorted(stops, key=position)]):
            QWidget.setTabOrder(first, second)

    def event(self, event: QEvent) -> bool:
        if is_deleting_shortcut(event):
            event.accept()  # It is meant for a control here, not for the selected points.
            return True
        return super().event(event)
