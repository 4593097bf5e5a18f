"""The main window: it lays out the parts, and hands each frame to them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QCloseEvent, QGuiApplication
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QMainWindow,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop import __version__
from gauss_desktop.document import edits
from gauss_desktop.document.study import Study
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections.results import count_parameters
from gauss_desktop.scenes.tabs import MODES, TABS, Tab
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.ui import style
from gauss_desktop.ui.banner import Banner
from gauss_desktop.ui.bars import PlotBar, Segments, tool_rail
from gauss_desktop.ui.canvas import Canvas
from gauss_desktop.ui.fields import Label
from gauss_desktop.ui.gestures import TOOLS
from gauss_desktop.ui.inspector import Inspector
from gauss_desktop.ui.jobs import Task
from gauss_desktop.ui.menus import Menus
from gauss_desktop.ui.session import Session
from gauss_desktop.words import count


class Window(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.session = session = Session(self)
        self.frame = session.frame()
        self.appearance: Theme | None = None
        self.canvas, self.inspector = Canvas(session), Inspector(session)
        self.banner = Banner(session, self.canvas)
        self.menus = menus = Menus(self)
        self.bar = PlotBar(
            session, menus.actions["add-class"], menus.menus["Class"], menus.menus["Layers"]
        )
        self.modes = Segments(menus.actions[f"mode:{mode}"] for mode in MODES)
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.hint, self.summary = Label(muted=True), Label(muted=True)
        self._lay_out()
        self.set_appearance(None)
        self._was_live = False

        session.changed.connect(self._present)
        session.refused.connect(self.banner.tell)
        session.commanded.connect(self.command)
        self.tabs.currentChanged.connect(self._change_tab)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_system)
        self.canvas.setFocus()

    def _lay_out(self) -> None:
        self.tabs.setObjectName("tabs")
        self.tabs.setAccessibleName("Model")
        for tab in TABS.values():
            self.tabs.addTab(tab.title)
        export = QPushButton("Export…")
        export.setObjectName("primary")
        export.clicked.connect(self.menus.actions["export"].trigger)
        top, middle, plot = QHBoxLayout(), QHBoxLayout(), QVBoxLayout()
        top.setContentsMargins(4, 0, 14, 0)
        top.addWidget(self.tabs)
        top.addStretch()
        top.addWidget(self.modes)
        top.addSpacing(392 - 110)
        export.setFixedWidth(110)
        top.addWidget(export)
        plot.addWidget(self.bar)
        plot.addWidget(self.canvas, 1)
        middle.addLayout(tool_rail(self.menus.actions[f"tool:{tool}"] for tool in TOOLS))
        middle.addLayout(plot, 1)
        middle.addWidget(self.inspector)
        self.setCentralWidget(centre := QWidget())
        page = QVBoxLayout(centre)
        page.setContentsMargins(0, 0, 0, 0)
        page.setSpacing(0)
        page.addLayout(top)
        page.addLayout(middle, 1)
        self.hint.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().addWidget(self.hint, 1)
        self.statusBar().addPermanentWidget(self.summary)

    @property
    def tab(self) -> Tab:
        return TABS[self.session.tab]

    def _present(self) -> None:
        session, tab = self.session, self.tab
        self.frame = frame = session.frame()
        self.canvas.present(tab.plots(frame))
        self.inspector.present(tab.sections, frame)
        self.bar.present(frame)
        self.banner.present(tab.notice(frame), self.canvas.main.geometry().toRect())
        self.summary.setText(_summary(frame))
        if not (session.live and self._was_live):
            self.tabs.setCurrentIndex(list(TABS).index(session.tab))
            self.modes.setVisible(session.key == "classes")
            turning = self.canvas.main.plot.plane is None
            self.hint.setText(
                "Drag to turn the surface · wheel zooms" if turning else TOOLS[session.tool][2]
            )
            self.setWindowTitle(f"{frame.schema.title} – Gauss Desktop")
            self.menus.refresh()
        self._was_live = session.live
        session.jobs.sweep()

    def _change_tab(self, index: int) -> None:
        if (tab := list(TABS)[index]) != self.session.tab:
            self.session.set(tab=tab)

    def command(self, name: str) -> None:
        self.menus.actions[name].trigger()

    def open_study(self, study: Study, tab: str | None = None) -> None:
        """Show new data, on the current tab if that takes its kind. It can be undone."""
        session, regression = self.session, study.schema.regression
        if tab is None and regression != session.study.schema.regression:
            tab = "regression" if regression else "lda"
        session.set(tab=tab or session.tab)
        session.do(f"Open {study.schema.title}", edits.become(study))
        session.pick(0)
        if study.schema.notes:
            self.banner.tell(" ".join(study.schema.notes))

    def set_appearance(self, theme: Theme | None) -> None:
        """None follows the system."""
        self.appearance, theme = theme, theme or style.system_theme()
        QApplication.setPalette(style.palette(theme))
        self.setStyleSheet(style.style_sheet(theme))
        for tool in TOOLS:
            self.menus.actions[f"tool:{tool}"].setIcon(style.icon(tool, theme.ink, theme.accent))
        self.session.set(theme=theme)

    def _follow_system(self) -> None:
        self.set_appearance(self.appearance)

    def copy(self) -> None:
        if copy := getattr(self.focusWidget(), "copy", None):
            copy()

    def say(self, text: str) -> None:
        self.statusBar().showMessage(text, 5000)

    def refuse(self, text: str) -> None:
        self._message(QMessageBox.Icon.Warning, text)

    def about(self) -> None:
        self._message(
            QMessageBox.Icon.NoIcon,
            f"Gauss Desktop {__version__}\nFree software under the MIT licence.",
        )

    def _message(self, icon: QMessageBox.Icon, text: str) -> None:
        box = QMessageBox(icon, "Gauss Desktop", text, parent=self)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.finished.connect(box.deleteLater)
        box.open()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.session.jobs.stop()
        for task in self.findChildren(Task):
            task.stop()


def _summary(frame: Frame) -> str:
    parts = [count(frame.moments.n, "point"), count(len(frame.schema.features), "feature")]
    if len(frame.selection):
        parts.insert(0, f"{len(frame.selection):,} selected")
    if parameters := count_parameters(frame):
        parts.append(count(parameters, "parameter"))
    return " · ".join(parts)
