"""The inspector: four pages of sections, each of which folds to its heading."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.scenes.controls import PAGES, Section
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.theme import LIGHT, Theme
from gauss_desktop.ui.inspector.control_list import GUTTER, ControlList
from gauss_desktop.ui.inspector.panel import Panel
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import colour, font, icon
from gauss_desktop.ui.waiting import wait_for

INSPECTOR_WIDTH = 392
_ARROW_SIZE = 16


class Heading(QAbstractButton):
    """A section's title, with its summary and an arrow on the right. Checked means open."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setText(title)
        self.setCheckable(True)
        self.setFixedHeight(34)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.summary = ""
        self._theme = LIGHT

    def present(self, is_open: bool, summary: str, theme: Theme) -> None:
        self.setChecked(is_open)
        if (summary, theme) != (self.summary, self._theme):
            self.summary = summary
            self._theme = theme
            self.setAccessibleDescription(summary)
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        area = self.rect().adjusted(GUTTER, 0, -_ARROW_SIZE - 4, 0)
        middle = Qt.AlignmentFlag.AlignVCenter
        arrow = QRect(0, 0, _ARROW_SIZE, _ARROW_SIZE)
        arrow.moveCenter(area.center())
        arrow.moveRight(self.width() - 1)
        with QPainter(self) as painter:
            if self.hasFocus():
                painter.setPen(colour(theme.accent))
                painter.drawRoundedRect(self.rect().adjusted(GUTTER - 6, 4, -1, -5), 4, 4)
            icon("open" if self.isChecked() else "closed", theme.muted).paint(painter, arrow)
            painter.setFont(font(13, bold=True))
            painter.setPen(colour(theme.accent if self.underMouse() else theme.ink))
            painter.drawText(area, middle, self.text())
            room = area.width() - painter.fontMetrics().horizontalAdvance(self.text()) - 12
            painter.setFont(font(12))
            painter.setPen(colour(theme.muted))
            text = painter.fontMetrics().elidedText(self.summary, Qt.TextElideMode.ElideRight, room)
            painter.drawText(area, middle | Qt.AlignmentFlag.AlignRight, text)


class SectionView(QWidget):
    def __init__(self, session: Session, section: Section) -> None:
        super().__init__()
        self.session = session
        self.section = section
        self.column = ControlList(session, section)
        self.heading = Heading(section.title)
        self.heading.clicked.connect(self._flip)
        rule = QFrame()
        rule.setObjectName("rule")
        rule.setFixedHeight(1)
        inner = QVBoxLayout()
        inner.setContentsMargins(0, 0, 6, 0)
        inner.addWidget(self.heading)
        inner.addWidget(self.column)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.setSpacing(0)
        outer.addLayout(inner)
        outer.addWidget(rule)

    def present(self, frame: Frame) -> None:
        is_open = self.section.id in self.session.opened
        if is_open:
            self.column.present(wait_for(lambda: list(self.section.controls(frame))))
        summary = wait_for(lambda: self.section.summary(frame))
        self.heading.present(is_open, summary, frame.state.theme)
        if self.column.isHidden() == is_open:
            self.column.setVisible(is_open)

    def _flip(self) -> None:
        self.session.set_opened(self.session.opened ^ {self.section.id})


class Inspector(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setAccessibleName("Inspector")
        self.setFixedWidth(INSPECTOR_WIDTH)
        self.session = session
        self.panel = Panel(INSPECTOR_WIDTH)
        self.pages = {page: QPushButton(title) for page, title in PAGES.items()}
        self.views: dict[Section, SectionView] = {}
        self.sections: Sequence[Section] = ()  # Those that apply, on all pages.
        self.shown: Sequence[Section] = ()
        self._opened = session.opened
        self._wanted = ""
        self._place = "", ""
        stack = QVBoxLayout(self)
        stack.setContentsMargins(0, 0, 0, 0)
        stack.setSpacing(0)
        stack.addWidget(self._page_bar())
        stack.addWidget(self.panel)

    def _page_bar(self) -> QWidget:
        bar = QFrame()
        bar.setObjectName("pages")
        group = QButtonGroup(bar)
        line = QHBoxLayout(bar)
        line.setContentsMargins(13, 9, 13, 9)
        line.setSpacing(4)
        for page, button in self.pages.items():
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setAccessibleDescription("Page of the inspector")
            button.clicked.connect(lambda _=False, page=page: self.session.set_page(page))
            group.addButton(button)
            line.addWidget(button, 1)
        return bar

    def reveal(self, section_id: str) -> None:
        """Open a section, turn to its page and scroll to it."""
        self.session.set_opened(self.session.opened | {section_id})
        for section in self.sections:
            if section.id == section_id:
                self.session.set_page(section.page)
        self._wanted = section_id

    def present(self, sections: Sequence[Section], frame: Frame) -> None:
        session = self.session
        self.sections = wait_for(lambda: [section for section in sections if section.when(frame)])
        self.pages[session.page].setChecked(True)
        self.shown = [section for section in self.sections if section.page == session.page]
        for section in self.shown:
            if section not in self.views:
                self.views[section] = SectionView(session, section)
        views = [self.views[section] for section in self.shown]
        self.panel.show_parts(views)
        place = session.page, frame.state.schema.identity
        moved = place != self._place
        if moved:
            self._place = place
            self.panel.verticalScrollBar().setValue(0)
        top = self.panel.verticalScrollBar().value()
        for view in views:
            # What is out of sight catches up on release, before anyone can scroll to it.
            in_sight = top - view.height() < view.y() < top + self.panel.height()
            if moved or in_sight or not session.live:
                view.present(frame)
        if not session.live:
            self.panel.lay_out_now()
            self._follow_opening(views)

    def _follow_opening(self, views: Sequence[SectionView]) -> None:
        """Scroll to the first section that was asked for or has just been opened."""
        opened = self.session.opened
        fresh = {self._wanted} if self._wanted else opened - self._opened
        from_top = bool(self._opened - opened)
        self._opened = opened
        self._wanted = ""
        for view in views:
            if view.section.id in fresh:
                self._scroll_to(view, from_top)
                return

    def _scroll_to(self, view: SectionView, from_top: bool) -> None:
        """Show as much of a section as fits, from its heading down."""
        bar = self.panel.verticalScrollBar()
        least = view.y() + view.height() - self.panel.viewport().height()
        bar.setValue(min(max(0 if from_top else bar.value(), least), view.y()))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        self.panel.order_tab_stops(list(self.pages.values()))
        return super().focusNextPrevChild(forwards)
