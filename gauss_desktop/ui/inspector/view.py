"""The inspector: it keeps a widget for each control of each open section, and updates them."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from gauss_desktop.scenes.controls import (
    Buttons,
    Choice,
    Control,
    Derivation,
    Entry,
    Note,
    Section,
    Sheet,
    Slider,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.ui.fields import tool_button
from gauss_desktop.ui.inspector.derivation import DerivationView
from gauss_desktop.ui.inspector.rows import (
    ButtonsRow,
    ChoiceRow,
    EntryRow,
    NoteRow,
    SliderRow,
)
from gauss_desktop.ui.inspector.sheet import SheetView
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import icon

INSPECTOR_WIDTH = 392
_WIDGETS: dict[type, Any] = {
    Choice: ChoiceRow,
    Slider: SliderRow,
    Buttons: ButtonsRow,
    Note: NoteRow,
    Sheet: SheetView,
    Entry: EntryRow,
    Derivation: DerivationView,
}


class ControlList(QWidget):
    """Controls one under another. A control keeps its widget, and so its focus, while it lasts."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.rows: dict[tuple[type, str, int], Any] = {}
        self._made = dict(self.rows)  # Those of other tabs too, so that a switch builds nothing.
        self.stack = QVBoxLayout(self)
        self.stack.setContentsMargins(0, 0, 0, 8)
        self.stack.setSpacing(4)

    def present(self, controls: Sequence[Control]) -> None:
        keys: list[tuple[type, str, int]] = []
        for control in controls:
            kind = type(control), getattr(control, "label", getattr(control, "name", ""))
            keys.append((*kind, sum(key[:2] == kind for key in keys)))
        if keys != list(self.rows):
            for key in self.rows.keys() - set(keys):
                self.stack.removeWidget(self.rows[key])
                self.rows[key].hide()
            self.rows = {key: self._made.get(key) or _WIDGETS[key[0]](self.session) for key in keys}
            self._made |= self.rows
            for i, row in enumerate(self.rows.values()):
                if self.stack.indexOf(row) != i:
                    self.stack.insertWidget(i, row)
                    row.show()
        for row, control in zip(self.rows.values(), controls, strict=True):
            row.present(control)


class SectionView(QWidget):
    def __init__(self, session: Session, section: Section) -> None:
        super().__init__()
        self.session = session
        self.section = section
        self.column = ControlList(session)
        self.heading = tool_button(section.title, "heading")
        self.heading.setCheckable(True)
        self.heading.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.heading.setIconSize(QSize(15, 15))
        self.heading.clicked.connect(self._flip)
        rule = QFrame()
        rule.setObjectName("rule")
        rule.setFixedHeight(1)
        inner = QVBoxLayout()
        outer = QVBoxLayout(self)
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
        is_open = self.section.title in self.session.opened
        if is_open:
            self.column.present(list(self.section.controls(frame)))
        if self._look != (is_open, frame.theme):
            self._look = is_open, frame.theme
            self.heading.setIcon(icon("open" if is_open else "closed", frame.theme.ink))
            self.heading.setChecked(is_open)
            self.column.setVisible(is_open)

    def _flip(self) -> None:
        self.session.set_opened(self.session.opened ^ {self.section.title})


def _row_of(widget: QWidget) -> QWidget:
    parent = widget.parentWidget()
    return (
        widget
        if parent is None or isinstance(parent, ControlList | SectionView)
        else _row_of(parent)
    )


class Inspector(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setObjectName("inspector")
        self.setAccessibleName("Inspector")
        self.setFixedWidth(INSPECTOR_WIDTH)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # A bar that came and went would make the contents jump.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.session = session
        self.views: dict[Section, SectionView] = {}
        self.shown: Sequence[Section] = ()
        self._opened = frozenset[str]()
        self._wanted = ""
        self._identity = ""
        body = QWidget()
        body.setFixedWidth(INSPECTOR_WIDTH - 9)
        self._stack = QVBoxLayout(body)
        self._stack.setContentsMargins(0, 0, 0, 0)
        self._stack.setSpacing(0)
        self._stack.addStretch()
        self.setWidget(body)

    def reveal(self, title: str) -> None:
        self.session.set_opened(self.session.opened | {title})
        self._wanted = title

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Controls are made as they are needed, so Tab would otherwise follow their ages."""
        body = self.widget()
        tab = Qt.FocusPolicy.TabFocus
        assert body is not None
        stops = [w for w in body.findChildren(QWidget) if w.isVisible() and w.focusPolicy() & tab]
        stops.sort(
            key=lambda w: (_row_of(w).mapTo(body, QPoint()).y(), w.mapTo(body, QPoint()).x())
        )
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)
        return super().focusNextPrevChild(forwards)

    def _bring_into_view(self, view: SectionView, afresh: bool) -> None:
        """As much of it as fits, from its top."""
        bar = self.verticalScrollBar()
        least = view.y() + view.height() - self.viewport().height()
        bar.setValue(min(max(0 if afresh else bar.value(), least), view.y()))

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
        top = self.verticalScrollBar().value()
        for view in map(self.views.__getitem__, sections):
            # What is out of sight catches up on release, before anyone can scroll to it.
            if not self.session.live or top - view.height() < view.y() < top + self.height():
                view.present(frame)
        if frame.schema.identity != self._identity:
            self._identity = frame.schema.identity
            self.verticalScrollBar().setValue(0)
        opened = frozenset(self.session.opened)
        fresh = {self._wanted} if self._wanted else opened - self._opened
        afresh = bool(self._opened - opened)
        self._opened = opened
        self._wanted = ""
        if first := next((self.views[s] for s in sections if s.title in fresh), None):
            # Once the layout has caught up with its new height.
            QTimer.singleShot(30, self, lambda: self._bring_into_view(first, afresh))
