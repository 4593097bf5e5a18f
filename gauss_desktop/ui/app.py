"""Start the application."""

import signal
import sys
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from gauss_desktop.document.study import Study
from gauss_desktop.locations import RESOURCES
from gauss_desktop.ui import filing, style
from gauss_desktop.ui.window import Window


def prepare(app: QApplication) -> None:
    app.setOrganizationName("gauss-desktop")
    app.setApplicationName("gauss-desktop")
    app.setStyle("Fusion")
    app.setFont(style.font())
    app.setWindowIcon(QIcon(str(RESOURCES / "icons" / "app.svg")))


def run(study: Study | None, tab: str | None, path: Path | None) -> int:
    """Open the window on `study`, or else offer to open `path`."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would hold back Ctrl+C.
    app = QApplication(sys.argv[:1])
    prepare(app)
    window = Window()
    window.session.set(tab=tab or window.session.tab)
    if study:
        window.open_study(study, tab)
        window.session.history.done.clear()
    window.resize(QSize(1440, 880).boundedTo(window.screen().availableSize()))
    window.show()
    window.session.flush()
    if path:
        filing.open_file(window, path)
    return QApplication.exec()
