"""Getting data in. The table reader is imported when it is first needed."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QFileInfo, QMimeData
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from gauss_desktop.data.dataset import Dataset
from gauss_desktop.document import corpus, edits, manual
from gauss_desktop.document.examples import WORKED
from gauss_desktop.document.generators import generate
from gauss_desktop.document.study import Study
from gauss_desktop.document.view import TEST_FILE
from gauss_desktop.files.samples import load_sample
from gauss_desktop.teaching.problems import new_problem
from gauss_desktop.ui.dialogs import ask_to_open, message, run
from gauss_desktop.ui.filing import exporting
from gauss_desktop.ui.filing.projects import Projects
from gauss_desktop.ui.workspace import Workspace

TABLES = "*.csv *.tsv *.txt *.data *.dat *.xlsx *.xlsm *.ods"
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
    from gauss_desktop.files.project import is_project

    window = projects.window
    if path.suffix.lower() == ".gauss" or is_project(path):
        projects.open(path)
        return
    window.writer.protect(path)
    if path.suffix.lower() == ".json":
        exporting.score_with_file(window, path)
    elif QFileInfo(str(path)).isDir():  # Unlike pathlib, it takes a name that is too long.
        from gauss_desktop.files.corpus import from_folders

        run(window, "Reading the messages…", partial(from_folders, path), partial(_adopt, window))
    else:
        _import(window, path)


def _adopt(window: Workspace, study: Study) -> None:
    window.player.leave()  # A lesson's scenes are thrown away, and the user's own data must not be.
    window.open_study(study)


def _import(window: Workspace, source: Path | str) -> None:
    from gauss_desktop.ui.filing.import_dialog import ImportDialog

    dialog = ImportDialog(window, source, window.session.key)
    dialog.opened.connect(partial(_adopt, window))
    dialog.open()


def receive(projects: Projects, data: QMimeData) -> None:
    """What was dropped or pasted: a file, or cells from a spreadsheet."""
    if files := [url.toLocalFile() for url in data.urls() if url.isLocalFile()]:
        open_file(projects, Path(files[0]))
    elif data.text().strip():
        _import(projects.window, data.text())
    else:
        message(
            projects.window, "There is no table to paste. Copy some cells in a spreadsheet first."
        )


def paste(projects: Projects) -> None:
    receive(projects, QGuiApplication.clipboard().mimeData() or QMimeData())


def open_test(window: Workspace) -> None:
    def use(result: tuple[Dataset, list[str]]) -> None:
        rows, notes = result
        keep = edits.set_test(rows)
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
        dialog.opened.connect(use)
        dialog.open()

    ask_to_open(window, "Open a test file", f"Tables ({TABLES});;All files (*)", preview)


def open_sample(window: Workspace, name: str) -> None:
    run(window, "Opening the sample…", lambda: load_sample(name), window.open_study)


def open_example(window: Workspace, name: str) -> None:
    make, tab = EXAMPLES[name]
    window.open_study(make(), tab)


def open_generated(window: Workspace, name: str) -> None:
    """Choosing the same generator again gives the next seed."""
    current = window.session.study
    window.open_study(generate(name, current.view.seed + 1 if current.schema.title == name else 1))


def open_problem(window: Workspace) -> None:
    def show(study: Study) -> None:
        window.open_study(study)
        window.session.set_opened({"check-my-answer"})  # The others give the answers away.
        window.session.set_page("working")

    work = partial(new_problem, window.frame.state.model, window.session.study)
    run(window, "Making a problem…", work, show)


def draw_sample(window: Workspace, again: bool = False) -> None:
    """From the tab's model or, `again`, from the truth with the next seed."""
    window.session.cancel()
    study = window.session.study
    mixture = study.settings.truth if again else window.session.frame().results.mixture
    assert mixture is not None
    work = partial(manual.draw_sample, study, mixture, study.view.seed + again)

    def use(edit: edits.Edit) -> None:
        if window.session.study is study:  # Else the user has moved on in the meantime.
            window.session.do("Draw sample", edit)

    run(window, "Drawing the sample…", work, use)
