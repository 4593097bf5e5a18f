"""Getting results out: parameters, data, predictions, figures and the working."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QWidget,
)

from gauss_desktop.document.study import Settings, Study
from gauss_desktop.files.exports import FORMATS, export
from gauss_desktop.files.parameters import Parameters, parameters
from gauss_desktop.scenes.formula import document
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.teaching.sections import stages
from gauss_desktop.ui.canvas import figure
from gauss_desktop.ui.dialogs import ask, ask_to_open, ask_to_save, run
from gauss_desktop.ui.filing.figure_dialog import FigureDialog
from gauss_desktop.ui.filing.figure_sizes import FigureSize
from gauss_desktop.ui.workspace import Workspace
from gauss_desktop.words import quoted

_CSV = {".csv": "CSV table"}
_DRAWING = "Drawing the figure…"


def _write(window: Workspace, path: Path, make: Callable[[], bytes]) -> None:
    window.writer.export(path, lambda: [make()], lambda: window.say(f"Saved {quoted(path.name)}."))


def _offer(
    window: Workspace,
    title: str,
    formats: Mapping[str, str],
    name: str,
    make: Callable[[str], bytes],
) -> None:
    """Ask where to save. `make` is given the suffix, on a worker thread."""

    def write(path: Path) -> None:
        _write(window, path, partial(make, path.suffix))

    ask_to_save(window, title, formats, Path(name), write)


def _with_fit(
    window: Workspace, then: Callable[[Study, Parameters], None], model: str = ""
) -> None:
    window.finish_editing()
    window.session.cancel()
    frame = window.session.frame()

    def fit(settings: Settings) -> None:
        study = replace(frame.study, settings=replace(settings, hand=None) if model else settings)
        work = partial(parameters, study, model or frame.model, strict=False)
        run(window, "Fitting…", work, partial(then, study))

    if frame.settings.costs == frame.study.settings.costs:
        fit(frame.settings)
        return
    text = "This tab treats all mistakes alike, but you have set costs. Which should the model use?"
    mine = partial(fit, frame.study.settings)
    ask(window, text, {"My costs": mine, "Equal costs": partial(fit, frame.settings)})


def export_parameters(window: Workspace, model: str = "") -> None:
    def offer(study: Study, record: Parameters) -> None:
        formats = {
            s: title for s, title in FORMATS.items() if s in (".json", ".csv") or not study.library
        }
        _offer(
            window, "Export parameters", formats, f"{record['model']}.json", partial(export, record)
        )

    _with_fit(window, offer, model)


def export_data(window: Workspace, predictions: bool = False) -> None:
    from gauss_desktop.files.data import data_csv

    def offer(study: Study, record: Parameters | None) -> None:
        name = "predictions.csv" if record else "data.csv"
        _offer(window, "Export data", _CSV, name, lambda _: data_csv(study, record))

    window.finish_editing()
    if predictions:
        _with_fit(window, offer)
    else:
        offer(window.session.study, None)


def score_with_model(window: Workspace) -> None:
    _with_fit(window, lambda _, record: _score(window, record))


def score_with_file(window: Workspace, path: Path | None = None) -> None:
    from gauss_desktop.files.predictions import read_parameters

    if path is None:
        ask_to_open(
            window, "Open parameters", "JSON parameters (*.json)", partial(score_with_file, window)
        )
    else:
        window.writer.protect(path)
        run(
            window,
            "Reading the parameters…",
            partial(read_parameters, path),
            partial(_score, window),
        )


def _score(window: Workspace, record: Parameters) -> None:
    from gauss_desktop.files.predictions import predict, source_columns
    from gauss_desktop.ui.filing.table_dialog import TableDialog

    def offer(result: tuple[bytes, list[str]]) -> None:
        content, notes = result
        if notes:
            window.banner.tell(" ".join(notes))
        _offer(window, "Save the predictions", _CSV, "predictions.csv", lambda _: content)

    def preview(path: Path) -> None:
        window.writer.protect(path)
        dialog = TableDialog(
            window,
            path,
            lambda table: partial(predict, record, table),
            source_columns(record),
            verbatim=True,
        )
        dialog.opened.connect(offer)
        dialog.open()

    ask_to_open(window, "Choose the table to score", "All files (*)", preview)


def _compose(
    window: Workspace, parent: QWidget, theme: Theme, then: Callable[[figure.Figure], None]
) -> None:
    """Make a figure of the canvas in `theme`, showing any progress over `parent`."""
    session = window.session
    window.finish_editing()
    session.cancel()
    frame = replace(session.frame(), theme=theme)
    ranges = dict(session.ranges)
    size = window.canvas.size()
    options = figure.Options()
    work = partial(figure.compose, window.tab, frame, ranges, size, session.square, options)
    run(parent, _DRAWING, work, then)


def copy_focused(window: Workspace) -> None:
    """Copy from whatever has the focus, or else copy the figure."""
    if copy := getattr(window.focusWidget(), "copy", None):
        copy()
    else:
        copy_figure(window)


def copy_figure(window: Workspace) -> None:
    def copy(made: figure.Figure) -> None:
        QGuiApplication.clipboard().setImage(figure.image(made, made.size * 2))
        window.say("Copied the figure.")

    def prepare(made: figure.Figure) -> None:
        run(window, _DRAWING, figure.preparation(made, made.size * 2), copy)

    _compose(window, window, window.session.theme, prepare)


def export_figure(window: Workspace) -> None:
    def save(made: figure.Figure, page: FigureSize, path: Path) -> None:
        def write(drawn: figure.Figure) -> None:
            suffix = path.suffix.lower()
            _write(window, path, figure.render(drawn, suffix, page.pixels, page.layout_dpi))

        run(window, _DRAWING, figure.preparation(made, page.pixels), write)

    def ask_where(made: figure.Figure, page: FigureSize, suffix: str) -> None:
        formats = {suffix: figure.FORMATS[suffix], **figure.FORMATS}  # The first is the default.
        suggestion = Path(f"figure{suffix}")
        ask_to_save(window, "Export figure", formats, suggestion, partial(save, made, page))

    def preview(made: figure.Figure) -> None:
        dialog = FigureDialog(window, made, partial(_compose, window))
        dialog.accepted.connect(lambda: ask_where(dialog.chosen, dialog.page, dialog.suffix))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    _compose(window, window, window.session.theme, preview)


def copy_working(window: Workspace) -> None:
    QGuiApplication.clipboard().setText(document(stages(window.frame)))
    window.say("Copied the working as LaTeX.")
