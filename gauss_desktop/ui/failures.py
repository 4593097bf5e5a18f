"""An unexpected error is logged and shown, and the user's work stays as it was."""

import platform
import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from gauss_desktop.ui.dialogs import message
from gauss_desktop.ui.filing.recovery import data_folder
from gauss_desktop.ui.workspace import Workspace
from gauss_desktop.version import VERSION


class Reporter:
    """Stands in for `sys.excepthook`."""

    def __init__(self, window: Workspace) -> None:
        self.window = window
        self._seen: set[str] = set()

    def __call__(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        place = "".join(traceback.format_tb(trace))
        if place in self._seen:  # A fault in drawing would otherwise report itself for ever.
            return
        self._seen.add(place)
        heading = (
            f"Gauss Desktop {VERSION} on {platform.platform()}, {datetime.now():%Y-%m-%d %H:%M}"
        )
        details = f"{heading}\n{''.join(traceback.format_exception(kind, error, trace))}"
        log = data_folder() / "errors.log"
        logged = ""
        with suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8") as file:
                file.write(details + "\n")
            logged = f"\n\nThe details are in {log}."
        with suppress(Exception):  # A bundle without a console has nowhere to print.
            traceback.print_exception(kind, error, trace)
        self.window.session.cancel()
        box = message(
            self.window, f"Something went wrong. Your work is still here, and can be saved.{logged}"
        )
        box.setDetailedText(details)
        copy = box.addButton("Copy details", QMessageBox.ButtonRole.ActionRole)
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(details))
