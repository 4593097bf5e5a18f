"""The inspector: it keeps a widget for each control of each open section, and updates them."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from gauss_desktop.scenes.controls import Buttons, Choice, Control, Note, Section, Sheet, Slider
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.ui.fields import tool_button
from gauss_desktop.ui.rows import ButtonsRow, ChoiceRow, NoteRow, SliderRow, discard
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.sheet import SheetView
from gauss_desktop.ui.style import icon

_WIDGETS: dict[type, Any] = {
    Choice: ChoiceRow,
    Slider: SliderRow,
    Buttons: ButtonsRow,
    Note: NoteRow,
    Sheet: SheetView,
}


class Column(QWidget):
    """Controls one under another. A control keeps its widget, and so its focus, while it lasts."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.rows: dict[tuple[type, str, int], Any] = {}
        self.stack = QVBoxLayout(self)
        self.stack.setContentsMargins(0, 0, 0, 8)
        self.stack.setSpacing(4)

    def present(self, controls: Sequence[Control]) -> None:
        keys: list[tuple[type, str, int]] = []
        for control in controls:
            kind = type(control), getattr(control, "label", getattr(control, "name", ""))
            keys.append((*kind, sum(key[:2] == kind for key in keys)))
        if keys != list(self.rows):
            old = self.rows
            self.rows = {key: old.pop(key, None) or _WIDGETS[key[0]](self.session) for key in keys}
            for row in old.values():
                self.stack.removeWidget(row)
                discard(row)
            for i, row in enumerate(self.rows.values()):
                if self.stack.indexOf(row) != i:
                    self.stack.insertWidget(i, row)
        for row, control in zip(self.rows.values(), controls, strict=True):
            row.present(control)


class SectionView(QWidget):
    def __init__(self, session: Session, section: Section) -> None:
        super().__init__()
        self.section, self.column = section, Column(session)
        self.heading = tool_button(section.title, "heading")
        self.heading.setCheckable(True)
        self.heading.setChecked(section.open)
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.setIconSize(QSize(15, 15))
        self.heading.toggled.connect(session.touch)
        rule = QFrame()
        rule.setObjectName("rule")
        rule.setFixedHeight(1)
        inner, outer = QVBoxLayout(), QVBoxLayout(self)
        inner.setContentsMargins(16, 2, 8, 2)
        inner.setSpacing(0)
        inner.addWidget(self.heading)
        inner.addWidget(self.column)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.setSpacing(0)
        outer.addLayout(inner)
        outer.addWidget(rule)
        self._look: object = None

    def present(self, frame: Frame) -> None:
        is_open = self.heading.isChecked()
        if is_open:
            self.column.present(list(self.section.controls(frame)))
        if self._look != (is_open, frame.theme):
            self._look = is_open, frame.theme
            self.heading.setIcon(icon("open" if is_open else "closed", frame.theme.ink))
            self.column.setVisible(is_open)


class Inspector(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("inspector")
        self.setAccessibleName("Inspector")
        self.setFixedWidth(392)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # A bar that came and went would make the contents jump.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.session = session
        self.views: dict[Section, SectionView] = {}
        self.shown: Sequence[Section] = ()
        body = QWidget()
        body.setFixedWidth(383)
        self._stack = QVBoxLayout(body)
        self._stack.setContentsMargins(0, 0, 0, 0)
        self._stack.setSpacing(0)
        self._stack.addStretch()
        self.setWidget(body)

    def reveal(self, title: str) -> None:
        """Open a section and bring it into view."""
        view = next(self.views[section] for section in self.shown if section.title == title)
        view.heading.setChecked(True)
        self.session.flush()
        QTimer.singleShot(30, self, lambda: self.verticalScrollBar().setValue(view.y()))

    def present(self, sections: Sequence[Section], frame: Frame) -> None:
        sections = [section for section in sections if section.when(frame)]
        if sections != self.shown:
            for section in set(self.shown) - set(sections):
                self.views[section].hide()
            for i, section in enumerate(sections):
                if section not in self.views:
                    self.views[section] = SectionView(self.session, section)
                self._stack.insertWidget(i, self.views[section])
                self.views[section].show()
            self.shown = sections
        for section in sections:
            self.views[section].present(frame)
