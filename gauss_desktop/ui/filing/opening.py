"""Getting data in. The table reader is imported when it is first needed."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileInfo, QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from gauss_desktop.data.dataset import Dataset
from gauss_desktop.document import corpus, edits, manual
from gauss_desktop.document.examples import WORKED
from gauss_desktop.document.generators import generate
from gauss_desktop.document.source import Source
from gauss_desktop.document.study import Study
from gauss_desktop.document.view import TEST_FILE
from gauss_desktop.files.samples import SAMPLES, load_sample
from gauss_desktop.ui.dialogs import ask, ask_to_open, message, run
from gauss_desktop.ui.filing import exporting
from gauss_desktop.ui.filing.projects import Projects, remember
from gauss_desktop.ui.filing.reloading import TABLES, reload
from gauss_desktop.ui.session import first_project
from gauss_desktop.ui.workspace import Workspace
from gauss_desktop.words import quoted

EXAMPLES = WORKED | {"Spam or not": (corpus.spam, "text"), "Tea and sumo": (corpus.tea, "text")}


def choose_file(projects: Projects) -> None:
    kinds = f"Tables, projects and parameters ({TABLES} *.gauss *.json);;All files (*)"
    ask_to_open(projects.window, "Open", kinds, partial(open_file, projects))


def choose_folder(projects: Projects) -> None:
    title = "Open a folder that has a folder for each class"
    ask_to_open(
        projects.window,
        title,
        "",
        partial(open_file, projects),
        mode=QFileDialog.FileMode.Directory,
    )


def open_file(projects: Projects, path: Path) -> None:
    from gauss_desktop.files.file_types import is_project

    window = projects.window
    if path.suffix.lower() == ".gauss" or is_project(path):
        projects.open(path)
        return
    window.writer.protect(path)
    if path.suffix.lower() == ".json":
        exporting.score_with_file(window, path)
    elif QFileInfo(str(path)).isDir():  # Unlike pathlib, it takes a name that is too long.
        from gauss_desktop.files.corpus import from_folders

        run(window, "Reading the messages…", partial(from_folders, path), partial(_adopt, projects))
    elif kind := _study_read_from(window, path):
        _offer_to_reload(projects, kind, path)
    else:
        _import(projects, path)


def _study_read_from(window: Workspace, path: Path) -> str:
    """The kind of the study whose table has this file's name, by preference the one on screen."""
    studies = window.session.project().studies
    for kind in sorted(studies, key=lambda kind: kind != window.session.key):
        study = studies[kind]
        if path.name == (study.source.name if study.source else study.schema.title):
            return kind
    return ""


def _offer_to_reload(projects: Projects, kind: str, path: Path) -> None:
    window = projects.window

    def again() -> None:
        window.player.leave()
        window.session.go_to(kind)
        reload(window, path)

    text = (
        f"{quoted(path.name)} is open already. Reload takes its rows as they are now, and keeps "
        "your settings, terms, exclusions and what-if changes. Opening it afresh keeps none."
    )
    ask(window, text, {"Reload": again, "Open afresh…": partial(_import, projects, path)})


def _adopt(projects: Projects, study: Study) -> None:
    projects.window.player.leave()  # Its scenes are thrown away, and the user's data must not be.
    _show(projects, study, own=True)


def _show(projects: Projects, study: Study, tab: str | None = None, own: bool = False) -> None:
    """In a project that has a file, ask before the user's `own` table comes, or theirs goes."""
    window = projects.window
    present = window.session.project().studies[study.kind]
    displaces = present.source and not window.player.place
    if projects.path is None or not (own or displaces):
        window.open_study(study, tab)
        return

    def apart() -> None:
        tab_now = window.session.tab
        projects.adopt(replace(first_project(), tab=tab_now))
        window.open_study(study, tab)

    text = (
        f"Open {quoted(study.schema.title)} as a new project? In {quoted(projects.path.name)} it "
        f"would take the place of {quoted(present.schema.title)} and its settings."
    )
    choices = {
        "New project": partial(projects.when_safe, apart),
        "Use in this project": partial(window.open_study, study, tab),
    }
    ask(window, text, choices)


def _import(projects: Projects, source: Path | str) -> None:
    from gauss_desktop.ui.filing.import_dialog import ImportDialog

    def use(study: Study) -> None:
        if isinstance(source, Path) and dialog.record:
            remember(source)
        _adopt(projects, replace(study, source=dialog.record))
        if dialog.sequel and projects.session.study.schema is study.schema:
            projects.session.commanded.emit(dialog.sequel)
        if study.kind != "text":
            projects.window.inspector.reveal("variables")

    dialog = ImportDialog(projects.window, source, projects.session.key)
    dialog.opened.connect(use)
    dialog.open()


def receive(projects: Projects, data: QMimeData) -> None:
    """What was dropped or pasted: a file, or cells from a spreadsheet."""
    if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
        open_file(projects, Path(files[0]))
    elif data.text().strip():
        _import(projects, data.text())
    else:
        message(
            projects.window, "There is no table to paste. Copy some cells in a spreadsheet first."
        )


def paste(projects: Projects) -> None:
    receive(projects, QGuiApplication.clipboard().mimeData() or QMimeData())


def open_test(window: Workspace) -> None:
    def use(result: tuple[Dataset, list[str]], source: Source | None) -> None:
        rows, notes = result
        keep = edits.chain(edits.set_test(rows), edits.assign(test_source=source))
        window.session.do("Open test file", edits.chain(keep, edits.set_view(folds=TEST_FILE)))
        window.inspector.reveal("evaluation")
        if notes:
            window.banner.tell(" ".join(notes))

    def preview(path: Path) -> None:
        from gauss_desktop.files.further_tables import read_test_rows
        from gauss_desktop.ui.filing.table_dialog import TableDialog

        study = window.session.study
        window.writer.protect(path)
        dialog = TableDialog(
            window, path, lambda table: partial(read_test_rows, study, table), [study.schema.target]
        )
        dialog.opened.connect(lambda result: use(result, dialog.record))
        dialog.open()

    ask_to_open(window, "Open a test file", f"Tables ({TABLES});;All files (*)", preview)


def open_sample(projects: Projects, name: str) -> None:
    show = partial(_show, projects, tab=SAMPLES[name].tab)
    run(projects.window, "Opening the sample…", lambda: load_sample(name), show)


def open_example(projects: Projects, name: str) -> None:
    make, tab = EXAMPLES[name]
    _show(projects, make(), tab)


def open_generated(window: Workspace, name: str) -> None:
    """Choosing the same generator again gives the next seed."""
    current = window.session.study
    window.open_study(generate(name, current.view.seed + 1 if current.schema.title == name else 1))


def draw_sample(window: Workspace, again: bool = False) -> None:
    """Draw points from the tab's model or, `again`, from the truth with the next seed."""
    window.session.cancel()
    study = window.session.study
    mixture = study.settings.truth if again else window.session.frame().results.mixture
    assert mixture is not None
    work = partial(manual.draw_sample, study, mixture, study.view.seed + again)

    def use(edit: edits.Edit) -> None:
        if window.session.study is study:  # Else the user has moved on in the meantime.
            window.session.do("Draw sample", edit)

    run(window, "Drawing the sample…", work, use)
