"""The commands of the File menu. The readers and writers are imported when first needed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog

from gauss_desktop.document import handmade
from gauss_desktop.document.examples import WORKED
from gauss_desktop.document.generators import generate
from gauss_desktop.files import disk
from gauss_desktop.files.parameters import parameters, to_json
from gauss_desktop.files.samples import load_sample
from gauss_desktop.refusal import Refusal
from gauss_desktop.ui.jobs import Task
from gauss_desktop.words import quoted

if TYPE_CHECKING:
    from gauss_desktop.ui.window import Window

T = TypeVar("T")
_TABLES = "Tables (*.csv *.tsv *.txt *.data *.dat);;All files (*)"


def run(window: Window, text: str, work: Callable[[], T], then: Callable[[T], object]) -> None:
    """Do `work` off the UI thread, then use its result or show its refusal."""

    def finish(result: Callable[[], T]) -> None:
        try:
            then(result())
        except Refusal as refusal:
            window.refuse(str(refusal))

    Task(window, text, work, finish)


def ask(
    window: Window, title: str, filters: str, then: Callable[[Path], object], name: str = ""
) -> None:
    """Ask for a file to open or, with a `name` to suggest, to save."""
    dialog = QFileDialog(window, title, str(QSettings().value("folder", "")), filters)
    if name:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(name).suffix)
        dialog.filterSelected.connect(
            lambda kind: dialog.setDefaultSuffix(kind.split("*")[-1][:-1])
        )
        dialog.selectFile(Path(name).stem)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

    def chosen(file: str) -> None:
        QSettings().setValue("folder", str(Path(file).parent))
        then(Path(file))

    dialog.fileSelected.connect(chosen)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()


def choose_file(window: Window) -> None:
    ask(window, "Open", _TABLES, lambda path: open_file(window, path))


def open_file(window: Window, path: Path) -> None:
    from gauss_desktop.ui.import_dialog import ImportDialog

    dialog = ImportDialog(window, path, regression=window.session.study.schema.regression)
    dialog.opened.connect(window.open_study)
    dialog.open()


def open_sample(window: Window, name: str) -> None:
    run(window, "Opening the sample…", lambda: load_sample(name), window.open_study)


def open_example(window: Window, name: str) -> None:
    make, tab = WORKED[name]
    window.open_study(make(), tab)


def open_generated(window: Window, name: str) -> None:
    """Choosing the same generator again gives the next seed."""
    current = window.session.study
    window.open_study(generate(name, current.view.seed + 1 if current.schema.title == name else 1))


def draw_sample(window: Window, again: bool = False) -> None:
    """From the tab's model or, `again`, from the truth with the next seed."""
    window.session.cancel()
    study = window.session.study
    mixture = study.settings.truth if again else window.session.frame().fit.mixture
    assert mixture is not None
    work = partial(handmade.draw_sample, study, mixture, study.view.seed + again)
    run(window, "Drawing the sample…", work, partial(window.session.do, "Draw sample"))


def export_parameters(window: Window) -> None:
    window.session.cancel()
    frame = window.session.frame()
    study = replace(frame.study, settings=frame.settings)

    def save(content: bytes, path: Path) -> None:
        run(
            window,
            "Saving…",
            lambda: disk.write(path, content),
            lambda _: window.say(f"Saved {quoted(path.name)}."),
        )

    def offer(content: bytes) -> None:
        ask(
            window,
            "Export parameters",
            "JSON (*.json)",
            lambda path: save(content, path),
            f"{frame.model}.json",
        )

    run(window, "Fitting…", lambda: to_json(parameters(study, frame.model)), offer)
