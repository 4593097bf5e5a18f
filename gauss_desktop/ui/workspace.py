"""The session and the views of it: the part of the main window that commands act on."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QMainWindow

from gauss_desktop.document import edits
from gauss_desktop.document.study import Study
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.scenes.row_filters import point_places
from gauss_desktop.scenes.tabs import TABS, Tab
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.ui import style
from gauss_desktop.ui.banner import Banner
from gauss_desktop.ui.canvas.view import Canvas
from gauss_desktop.ui.composer import Composer
from gauss_desktop.ui.inspector.pinned import PinnedPanel
from gauss_desktop.ui.inspector.view import Inspector
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.tables.drawer import Drawer
from gauss_desktop.ui.teaching.editor.scene_bar import SceneBar
from gauss_desktop.ui.teaching.player import Player
from gauss_desktop.ui.what_if_bar import WhatIfBar
from gauss_desktop.ui.writer import Writer


class Workspace(QMainWindow):
    """Menus and file commands are written against this class, and `Window` adds them to it."""

    def __init__(self) -> None:
        super().__init__()
        self.session = session = Session(self)
        self.frame = session.frame()
        self.appearance: Theme | None = None
        self.presenting = False
        self.writer = Writer(self)
        self.canvas = Canvas(session)
        self.inspector = Inspector(session)
        self.pinned = PinnedPanel(session)
        self.drawer = Drawer(session)
        self.composer = Composer(session)
        self.player = Player(session, self.canvas)
        self.scene_bar = SceneBar(session, lambda: self.player.place is not None)
        self.banner = Banner(session, self.canvas)
        self.drawer.model.entered.connect(self._bring_into_view)
        self.what_if_bar = WhatIfBar(session, self.canvas)

    @property
    def tab(self) -> Tab:
        return TABS[self.session.tab]

    def open_study(self, study: Study, tab: str | None = None) -> None:
        """Show new data, on the current tab if that takes its kind. It can be undone."""
        session = self.session
        session.set_tab(tab or session.tab)
        session.go_to(study.kind)
        session.do(f"Open {study.schema.title}", edits.become(study))
        session.pick(0)
        if study.schema.notes:
            self.banner.tell(" ".join(study.schema.notes))

    def set_appearance(self, theme: Theme | None) -> None:
        """Use this theme or, with None, the system's."""
        self.appearance = theme
        theme = theme or style.system_theme()
        QApplication.setPalette(style.palette(theme))
        self.setStyleSheet(style.style_sheet(theme))
        self.session.set_theme(theme)

    def present_mode(self, on: bool) -> None:
        """Full screen, with large type and markers, and the canvas all but alone."""
        self.presenting = on
        for part in (self.statusBar(), self.menuBar()):
            part.setVisible(not on)
        state = self.windowState()
        full = Qt.WindowState.WindowFullScreen
        self.setWindowState(state | full if on else state & ~full)
        self.canvas.setFocus()
        self.session.cancel()

    def finish_editing(self) -> None:
        """Enter whatever has been typed into the editor that has the focus."""
        widget = self.focusWidget()
        if widget is None or widget is self.canvas or not widget.hasFocus():
            return
        widget.clearFocus()  # Every kind of editor enters its value on losing the focus.
        while not widget.isVisible() and (parent := widget.parentWidget()):
            widget = parent  # A cell's editor has closed, so its table takes the focus.
        widget.setFocus()

    def _bring_into_view(self, rows: Ints) -> None:
        """Fit the plot to data that are being keyed in, if one of these rows is off it."""
        study = self.session.study
        if study.measured or study.kind == "text" or study.view.coordinates != "columns":
            return
        limits = self.session.ranges.get(self.canvas.main.plot.key or "")
        places = point_places(study.dataset, study.points, rows)
        values = study.points.raw.values[places[places >= 0]]
        shown = study.view.axes[:1] if self.frame.state.mode == "line" else study.view.axes
        for j, (low, high) in zip(shown, [limits[:2], limits[2:]] if limits else [], strict=False):
            if ((values[:, j] < low) | (values[:, j] > high)).any():
                self.canvas.fit_to_data()

    def say(self, text: str) -> None:
        self.statusBar().showMessage(f"  {text}", 5000)
