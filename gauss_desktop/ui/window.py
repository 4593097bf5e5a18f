"""The main window: it lays out the parts, and hands each frame to them."""

from itertools import islice

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QMenu,
    QSizePolicy,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.scenes.controls import Notice
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.measured import row_counts
from gauss_desktop.scenes.sections.results import count_parameters
from gauss_desktop.scenes.tabs import Tab
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.teaching.sections import with_teaching
from gauss_desktop.ui import style
from gauss_desktop.ui.bars import PlotBar, TopBar, tool_rail
from gauss_desktop.ui.canvas.tools import TOOLS
from gauss_desktop.ui.digit_row import run_as_digit
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.filing import opening
from gauss_desktop.ui.filing.projects import Projects
from gauss_desktop.ui.filing.recovery import Recovery
from gauss_desktop.ui.filing.watching import Watcher
from gauss_desktop.ui.jobs import Cancelled, Task
from gauss_desktop.ui.menu_table import table
from gauss_desktop.ui.menus import Menus
from gauss_desktop.ui.progress import Working
from gauss_desktop.ui.redraw import Redraw, Remedy
from gauss_desktop.ui.waiting import wait_for
from gauss_desktop.ui.workspace import Workspace
from gauss_desktop.words import count

_PRESENTING = 1.5


class Window(Workspace):
    def __init__(self) -> None:
        super().__init__()
        session = self.session
        self.projects = Projects(self)
        self.recovery = Recovery(self.projects)
        self.watcher = Watcher(self)
        self.menus = Menus(self, table(self, self.projects, self.recovery))
        self.top = TopBar(session, self.menus)
        self.bar = PlotBar(session, self.menus)
        self.rail = tool_rail(self.menus.actions[f"tool:{tool}"] for tool in TOOLS)
        self.hint = Label(muted=True)
        self.summary = Label(muted=True)
        self.working = Working(session)
        self._lay_out()
        self.set_appearance(None)
        self.setAcceptDrops(True)
        self._redraw = Redraw()
        self._was_live: object = False
        self._shown_study = session.study
        self._leaving = False

        session.changed.connect(self._present)
        session.refused.connect(self.banner.tell)
        session.commanded.connect(self.command)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self.canvas.setFocus()

    def _lay_out(self) -> None:
        self._split = QSplitter(Qt.Orientation.Vertical)
        self._split.setChildrenCollapsible(False)
        self._split.addWidget(self.canvas)
        self._split.addWidget(self.drawer)
        self._split.setStretchFactor(0, 1)
        self._split.setSizes([400, 200])
        self.drawer.hide()
        self.composer.hide()
        plot = QVBoxLayout()
        middle = QHBoxLayout()
        centre = QWidget()
        plot.addWidget(self.bar)
        plot.addWidget(self.composer)
        plot.addWidget(self._split, 1)
        middle.addWidget(self.rail)
        middle.addLayout(plot, 1)
        side = QVBoxLayout()
        side.addWidget(self.player, 2)
        side.addWidget(self.inspector, 1)
        side.addWidget(self.pinned, 1)
        middle.addLayout(side)
        page = QVBoxLayout(centre)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(0)
        page.addWidget(self.scene_bar)
        page.addWidget(self.top)
        page.addLayout(middle, 1)
        self.setCentralWidget(centre)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self.hint, 1)
        self.statusBar().addPermanentWidget(self.working)
        self.statusBar().addPermanentWidget(self.summary)

    def _present(self) -> None:
        session = self.session
        self._close_outdated_menus()
        self.frame = frame = session.frame()
        table_shown = frame.state.shows("table") and not (session.key == "text" and self.presenting)
        try:
            self._present_figures(frame, table_shown)
        except Cancelled:
            self._cover_figures()
        live = session.live and session.study  # A new scene of a lesson may start out moving.
        if not live or live is not self._was_live:  # None of the rest changes during a gesture.
            self._present_controls(frame, table_shown)
        self._was_live = live
        session.cache.sweep(self.frame.results.points)
        self.working.present()
        self._redraw.finish()

    def _close_outdated_menus(self) -> None:
        """A task may end while a menu is open, and take away the column or row that it is for."""
        before = self._shown_study
        now = self._shown_study = self.session.study
        if before.schema is not now.schema or before.dataset is not now.dataset:
            for menu in self.findChildren(QMenu):
                if menu.isVisible():
                    menu.close()

    def _present_figures(self, frame: Frame, table_shown: bool) -> None:
        """Redraw the parts that show computed numbers, any of which may fail."""
        tab = self.tab
        size = _PRESENTING if self.presenting else 1.0
        redraw = self._redraw
        guided = self.session.draggable is not None
        self.inspector.setVisible(not self.presenting and not guided)
        with redraw.of(self.player.page, "This step’s numbers could not be worked out."):
            self.player.present(frame, self.presenting)
        with redraw.of(self.what_if_bar):
            self.what_if_bar.present(frame)
        with redraw.of(self.canvas, "This plot could not be drawn.", ("Undo", self.session.undo)):
            self.canvas.present(wait_for(lambda: tab.plots(frame)), frame, size)
        if not self.presenting and not guided:
            close_all = self._closing_all()
            with redraw.of(self.inspector, "These figures could not be worked out.", close_all):
                self.inspector.present(with_teaching(tab.sections), frame)
        with redraw.of(self.pinned, "These figures could not be worked out."):
            pins = self.presenting and not guided
            self.pinned.present(with_teaching(tab.sections) if pins else (), frame)
        if table_shown:
            with redraw.of(self.drawer, "This table could not be worked out."):
                # A step keeps to the data, since the other listings may hold its answer.
                listings = dict(islice(tab.listings.items(), 1 if guided else None))
                self.drawer.present(listings, frame)
        if self.session.key == "text":
            with redraw.of(self.composer, "The message could not be scored."):
                self.composer.present(frame, size)
        with redraw.of(self.bar):
            self.bar.present(frame)
        with redraw.of(self.banner):
            self.banner.present(wait_for(lambda: _notice(tab, frame, guided)))
        with redraw.of(self.summary):
            self.summary.setText(wait_for(lambda: _summary(frame)))

    def _closing_all(self) -> Remedy:
        return "Close all sections", lambda: self.session.set_opened(())

    def _cover_figures(self) -> None:
        """Cover the figures after Cancel, since they are out of date until the next redraw."""
        self._redraw.cover(
            self.canvas, "Drawing was cancelled.", ("Draw again", self.session.touch)
        )
        self._redraw.cover(self.inspector, "", self._closing_all())
        for part in (self.pinned, self.drawer, self.summary):
            self._redraw.cover(part)

    def _present_controls(self, frame: Frame, table_shown: bool) -> None:
        text = self.session.key == "text"
        name = self.projects.path.name if self.projects.path else frame.state.schema.title
        self.setWindowTitle(f"{name.replace('[*]', '')}[*] – Gauss Desktop")
        self.setWindowModified(self.projects.modified)
        self.drawer.setVisible(table_shown)
        self.composer.setVisible(text)
        guided = self.session.draggable is not None
        mode = frame.state.mode
        self.rail.setVisible(
            not (text or guided or self.presenting or mode in ("surface", "levels"))
        )
        self.summary.setVisible(not guided)
        self.bar.set_mode(self.presenting, guided)
        # The 1-D view names its classes on their curves.
        named = mode == "line" or (
            frame.state.schema.regression and len(frame.state.schema.classes) == 1
        )
        self.bar.setVisible(not (guided and named) or self.session.tool == "add")
        with self._redraw.of(self.hint):
            self.menus.refresh()
            self.top.present()
            self.hint.setText(self._advice())

    def _advice(self) -> str:
        if self.session.draggable is not None:
            return self.player.advice()
        if self.session.key == "text":
            return (
                "Type a message to see its evidence · double-click a message or class in the "
                "table to change it"
            )
        if self.frame.state.mode == "levels":
            return "Click a level to give it to the probe · or select a row in the table"
        if self.canvas.main.plot.ground:
            return "Drag a point, a mean or the probe · drag elsewhere to turn · wheel enlarges"
        tool = TOOLS[self.session.tool]
        return tool.table_hint if self.session.study.measured else tool.hint

    def command(self, name: str) -> None:
        self.session.flush()
        self.menus.actions[name].trigger()

    def set_appearance(self, theme: Theme | None) -> None:
        super().set_appearance(theme)
        shown = self.session.theme
        for tool in TOOLS:
            self.menus.actions[f"tool:{tool}"].setIcon(style.icon(tool, shown.ink, shown.accent))

    def present_mode(self, on: bool) -> None:
        super().present_mode(on)
        self.top.set_presenting(on)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        changed = event.type() == QEvent.Type.WindowStateChange
        if changed and self.presenting and not self.isFullScreen():
            self.present_mode(False)  # The desktop has ended full screen.

    def _follow_system(self) -> None:
        self.set_appearance(self.appearance)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not run_as_digit(self, event):
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasUrls() or event.mimeData().hasText())

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # A move would have the source delete it.
        event.accept()
        opening.receive(self.projects, event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish_editing()
        if (self.projects.modified or self.writer.busy) and not self._leaving:
            event.ignore()
            self.projects.when_safe(lambda: QTimer.singleShot(0, self, self.leave))
            return
        self.session.cache.halt()
        self.watcher.stop()
        for task in self.findChildren(Task):
            task.stop()
        self.recovery.close()

    def leave(self) -> None:
        """Close without asking."""
        self._leaving = True
        self.close()


def _notice(tab: Tab, frame: Frame, guided: bool) -> Notice | None:
    """A lesson's step explains its own fit, and a remedy would give the next step away."""
    if guided and isinstance(frame.results.fit, FittedModel) and not frame.results.pending:
        return None
    return tab.notice(frame)


def _summary(frame: Frame) -> str:
    parts = [
        count(frame.results.moments.n, "message" if frame.state.study.kind == "text" else "point")
    ]
    if frame.state.study.measured:
        counts = row_counts(frame)
        parts = [f"{counts.fitted:,} of {count(counts.total, 'row')} fitted"]
    if frame.state.study.kind != "text":
        parts.append(count(len(frame.state.schema.features), "feature"))
    if len(frame.state.selection):
        parts.insert(0, f"{len(frame.state.selection):,} selected")
    if frame.state.schema.regression:
        if frame.results.line:
            parts.append(count(len(frame.state.schema.features) + 1, "coefficient"))
    elif parameters := count_parameters(frame):
        parts.append(count(parameters, "parameter"))
    return " · ".join(parts)
