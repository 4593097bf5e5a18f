"""The controls that the user has pinned, beside the canvas in presenter mode."""

from collections.abc import Sequence

from PySide6.QtWidgets import QVBoxLayout, QWidget

from gauss_desktop.scenes.controls import Section
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.pages import pinned_controls
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.inspector.control_list import GUTTER, ControlList
from gauss_desktop.ui.inspector.panel import Panel
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import font
from gauss_desktop.ui.waiting import wait_for

_SCALE = 1.3
_WIDTH = 470


class _Group(QWidget):
    """One section's title and pinned controls."""

    def __init__(self, session: Session, section: Section) -> None:
        super().__init__()
        self.column = ControlList(session, section, _SCALE)
        title = Label(section.title)
        title.setFont(font(13 * _SCALE, bold=True))
        title.setContentsMargins(GUTTER, 0, 0, 0)
        stack = QVBoxLayout(self)
        stack.setContentsMargins(0, 12, 8, 0)
        stack.addWidget(title)
        stack.addWidget(self.column)


class PinnedPanel(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(_WIDTH)
        self.setAccessibleName("Pinned controls")
        self.session = session
        self._groups: dict[Section, _Group] = {}
        self.hide()

    def present(self, sections: Sequence[Section], frame: Frame) -> None:
        """Show the pinned controls of these sections, or hide if there are none."""
        shown = []
        for section, controls in wait_for(lambda: list(pinned_controls(sections, frame))):
            if section not in self._groups:
                self._groups[section] = _Group(self.session, section)
            self._groups[section].column.present(controls)
            shown.append(self._groups[section])
        self.show_parts(shown)
        self.setVisible(bool(shown))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        self.order_tab_stops()
        return super().focusNextPrevChild(forwards)
