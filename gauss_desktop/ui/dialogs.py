"""Asking for files, showing messages, and waiting for work. None of these blocks the event loop."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QFileInfo, QSettings, QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from gauss_desktop.refusal import Refusal
from gauss_desktop.ui.jobs import Task
from gauss_desktop.words import quoted, without_flags

T = TypeVar("T")

_FILE_TYPE = re.compile(r"\.[a-zA-Z]{1,4}")  # Such a suffix was meant as one.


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


def ask(
    parent: QWidget, text: str, choices: Mapping[str, Callable[[], object]], default: str = ""
) -> None:
    """Offer a button for each choice, and Cancel, which is the default unless a choice is."""
    box = message(parent, text, QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(QMessageBox.StandardButton.Cancel)
    for label, choice in choices.items():
        button = box.addButton(label, QMessageBox.ButtonRole.AcceptRole)
        button.clicked.connect(lambda _=False, choice=choice: choice())
        if label == default:
            box.setDefaultButton(button)


def ask_to_open(
    parent: QWidget,
    title: str,
    kinds: str,
    then: Callable[[Path], object],
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFile,
) -> None:
    """Ask for a file that exists. `kinds` are name filters, as Qt writes them."""
    dialog = QFileDialog(parent, title, str(_usual_folder()), kinds)
    dialog.setFileMode(mode)
    _open(dialog, then)


def ask_to_save(
    parent: QWidget,
    title: str,
    formats: Mapping[str, str],
    suggestion: Path,
    then: Callable[[Path], object],
) -> None:
    """Ask where to save. `formats` are titles by suffix, and the path ends in one of them."""
    suffixes = {f"{name} (*{suffix})": suffix for suffix, name in formats.items()}
    dialog = QFileDialog(parent, title, str(_usual_folder() / suggestion.parent))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(suffixes))
    dialog.setDefaultSuffix(next(iter(formats)))
    dialog.filterSelected.connect(lambda kind: dialog.setDefaultSuffix(suffixes.get(kind, "")))
    dialog.selectFile(suggestion.name if "." in suggestion.stem else suggestion.stem)

    def chosen(path: Path) -> None:
        if path.suffix.lower() in map(str.lower, formats):
            then(path)
        elif _FILE_TYPE.fullmatch(path.suffix) or QFileInfo.exists(str(path)):
            endings = " or ".join(formats)
            message(parent, f"{quoted(path.name)} was not written: the name must end in {endings}.")
        else:  # Qt adds no suffix to a name with a dot, such as "run v1.2".
            suffix = suffixes.get(dialog.selectedNameFilter(), next(iter(formats)))
            _confirm_replacing(parent, path.with_name(path.name.rstrip(".") + suffix), then)

    _open(dialog, chosen)


def _confirm_replacing(parent: QWidget, path: Path, then: Callable[[Path], object]) -> None:
    if QFileInfo.exists(str(path)):
        ask(parent, f"{quoted(path.name)} already exists.", {"Replace": lambda: then(path)})
    else:
        then(path)


def _usual_folder() -> Path:
    """The folder that was last used, or else Documents, or else the home folder."""
    last = str(QSettings().value("folder", ""))
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (Path(name) for name in (last, documents) if name and QFileInfo(name).isDir())
    return next(folders, Path.home())


def _open(dialog: QFileDialog, then: Callable[[Path], object]) -> None:
    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        QSettings().setValue("folder", str(path.parent))
        then(path)

    dialog.accepted.connect(chosen, Qt.ConnectionType.QueuedConnection)
    dialog.finished.connect(dialog.deleteLater, Qt.ConnectionType.QueuedConnection)
    dialog.open()
