"""Asking for files, showing messages, and waiting for work. None of these blocks the event loop."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gauss_desktop.refusal import Refusal
from gauss_desktop.ui.jobs import Task
from gauss_desktop.words import without_flags

T = TypeVar("T")


def message(
    parent: QWidget, text: str, buttons: QMessageBox.StandardButton = QMessageBox.StandardButton.Ok
) -> QMessageBox:
    box = QMessageBox(
        QMessageBox.Icon.NoIcon, "Gauss Desktop", without_flags(text), buttons, parent
    )
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.finished.connect(box.deleteLater)
    box.open()
    return box


def run(parent: QWidget, text: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
    """Do `work` off the UI thread, then use its result or show its refusal."""

    def finish(result: Callable[[], T]) -> None:
        try:
            then(result())
        except Refusal as refusal:
            message(parent, str(refusal))

    Task(parent, text, work, finish)


def filters(formats: Mapping[str, str]) -> str:
    return ";;".join(f"{title} (*{suffix})" for suffix, title in formats.items())


def ask_file(
    parent: QWidget,
    title: str,
    kinds: str,
    then: Callable[[Path], object],
    name: str = "",
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFile,
) -> None:
    """Ask for a file to open or, with a `name` to suggest, to save."""
    dialog = QFileDialog(parent, title, str(QSettings().value("folder", "")), kinds)
    if name:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(name).suffix)
        dialog.filterSelected.connect(
            lambda kind: dialog.setDefaultSuffix(kind.split("*")[-1][:-1])
        )
        dialog.selectFile(Path(name).stem)
    else:
        dialog.setFileMode(mode)

    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        QSettings().setValue("folder", str(path.parent))
        then(path)

    dialog.accepted.connect(chosen, Qt.ConnectionType.QueuedConnection)
    dialog.finished.connect(dialog.deleteLater, Qt.ConnectionType.QueuedConnection)
    dialog.open()
