"""Start the application."""

import gc
import sys
from importlib import import_module
from pathlib import Path

from pyqtgraph.util.garbage_collector import GarbageCollector
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from gauss_desktop.document.study import Study
from gauss_desktop.locations import RESOURCES
from gauss_desktop.progress import steps
from gauss_desktop.ui import style
from gauss_desktop.ui.failures import Reporter
from gauss_desktop.ui.filing import opening
from gauss_desktop.ui.jobs import Job
from gauss_desktop.ui.placement import show_in_work_area
from gauss_desktop.ui.shutdown import Shutdown
from gauss_desktop.ui.text_size import start_application
from gauss_desktop.ui.window import Window

# Windows that Python opened, which would close if nothing referred to them.
_open_windows: list[Window] = []


def prepare(app: QApplication) -> None:
    app.setOrganizationName("gauss-desktop")
    app.setApplicationName("gauss-desktop")
    app.setStyle("Fusion")
    app.setFont(style.font())
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))


def favour_ui_thread(app: QApplication) -> None:
    """Settings of the whole interpreter, so not for a window inside someone else's program."""
    # Painting gives up Python's lock hundreds of times, and a busy worker keeps it this long.
    sys.setswitchinterval(0.0002)
    gc.freeze()  # Or every full collection would go through all the modules.
    # Otherwise a worker may be the one to collect, and destroy Qt's objects on the wrong thread.
    app.setProperty("collector", GarbageCollector())


class _Finder(QObject):
    """Receives the files that macOS opens from outside, which arrive as events."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.window = window

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            opening.open_file(self.window.projects, Path(event.file()))
        return False


def _load_libraries() -> None:
    """Import what the first frame does without, so that its first use stalls nothing."""
    for name in steps(("polars", "scipy.sparse", "scipy.special", "contourpy")):
        import_module(name)


def run(study: Study | None, tab: str | None, path: Path | None) -> int:
    """Open the window on `study`, which came from `path`, or else offer to open `path`."""
    # macOS sends a file on the command line as an event too, unless Qt has it as an argument.
    app = start_application(sys.argv if sys.platform == "darwin" else sys.argv[:1])
    prepare(app)
    favour_ui_thread(app)
    window = Window()
    sys.excepthook = Reporter(window)
    Shutdown(app, window.recovery)
    if sys.platform == "darwin":
        app.installEventFilter(_Finder(window))
    _show(window, study, tab, path)
    window.recovery.offer()
    if path and not study:
        opening.open_file(window.projects, path)
    return QApplication.exec()


def show_study(study: Study, tab: str | None, path: Path | None) -> None:
    """Open a window from someone else's program, whose signals and error hook are left alone.

    IPython runs Qt's event loop between its prompts. Anywhere else this runs it, and so blocks.
    """
    app = QApplication.instance() or QApplication(sys.argv[:1])
    assert isinstance(app, QApplication)
    prepare(app)
    window = Window()
    _open_windows[:] = [*filter(Window.isVisible, _open_windows), window]
    _show(window, study, tab, path)
    ipython = sys.modules.get("IPython")
    if shell := ipython and ipython.get_ipython():
        if not str(shell.active_eventloop).startswith("qt"):
            shell.enable_gui("qt")
    else:
        QApplication.exec()


def _show(window: Window, study: Study | None, tab: str | None, path: Path | None) -> None:
    window.session.set_tab(tab or window.session.tab)
    if study:
        window.open_study(study, tab)
        window.session.clear_history()
        window.projects.mark_unmodified()
    if study and path:
        window.writer.protect(path)
    show_in_work_area(window)
    window.session.flush()
    QTimer.singleShot(150, window, lambda: Job(_load_libraries, lambda: None))
