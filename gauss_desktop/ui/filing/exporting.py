"""Getting results out: parameters, data, predictions, figures and the working."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import (
    QWidget,
)

from gauss_desktop.document.study import Settings
from gauss_desktop.files.exports import export, formats_for
from gauss_desktop.files.parameters import read_parameters, to_record
from gauss_desktop.models.fitted import FittedModel, fit_or_refuse
from gauss_desktop.models.gaussian import LDA
from gauss_desktop.numerics.arrays import NO_ROWS
from gauss_desktop.scenes.formula import document
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.teaching.sections import stages
from gauss_desktop.ui.canvas import figure
from gauss_desktop.ui.dialogs import ask, ask_to_open, ask_to_save, run
from gauss_desktop.ui.filing.choosing import Chosen, choose_data
from gauss_desktop.ui.filing.figure_dialog import FigureDialog
from gauss_desktop.ui.filing.figure_sizes import FigureSize
from gauss_desktop.ui.workspace import Workspace
from gauss_desktop.words import quoted

_TABLES = {".csv": "CSV table", ".xlsx": "Excel workbook"}
_WHICH_COSTS = (
    "This tab treats all mistakes alike, but you have set costs. Which should the model use?"
)
_DRAWING = "Drawing the figure…"


def _write(window: Workspace, path: Path, make: Callable[[], bytes]) -> None:
    # Without the mark, Excel reads a CSV file in the system's old code page.
    mark = BOM_UTF8 if path.suffix.lower() == ".csv" else b""
    window.writer.export(
        path, lambda: [mark, make()], lambda: window.say(f"Saved {quoted(path.name)}.")
    )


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
    window: Workspace, then: Callable[[Chosen, FittedModel], None], family: str = ""
) -> None:
    """Fit the tab's model, or another family's, after asking which data and costs to use."""

    def fit(chosen: Chosen, rule: Settings) -> None:
        study = chosen.study
        spec = study.settings.spec(family or window.session.frame().state.model)

        def work() -> FittedModel:
            model = fit_or_refuse(spec, study.setup, study.points)
            return model.with_costs(rule.costs, rule.reject)

        run(window, "Fitting…", work, partial(then, chosen))

    def choose_costs(chosen: Chosen) -> None:
        settings = chosen.study.settings
        state = window.session.frame().state
        if (state.costs, state.reject) == (settings.costs, settings.reject):
            fit(chosen, settings)
            return
        mine = partial(fit, chosen, settings)
        equal = partial(fit, chosen, settings.without_costs())
        ask(window, _WHICH_COSTS, {"My costs": mine, "Equal costs": equal})

    choose_data(window, choose_costs)


def export_parameters(window: Workspace, family: str = "") -> None:
    def offer(chosen: Chosen, model: FittedModel) -> None:
        def content(suffix: str) -> bytes:
            return export(to_record(model, chosen.study), suffix)

        formats = formats_for(model.spec.task)
        _offer(window, "Export parameters", formats, f"{model.spec.name}.json", content)

    _with_fit(window, offer, family)


def export_data(window: Workspace, predictions: bool = False) -> None:
    from gauss_desktop.files.predictions import data_file

    def offer(chosen: Chosen, model: FittedModel | None = None) -> None:
        def content(suffix: str) -> bytes:
            return data_file(chosen.study, model, bool(chosen.note), suffix)

        _offer(window, "Export data", _TABLES, "predictions.csv" if model else "data.csv", content)

    if predictions:
        _with_fit(window, offer)
    else:
        choose_data(window, offer)


def export_scores(window: Workspace) -> None:
    from gauss_desktop.files.predictions import scores_file

    def offer(chosen: Chosen, model: FittedModel) -> None:
        def content(suffix: str) -> bytes:
            return scores_file(chosen.study, model, bool(chosen.note), suffix)

        _offer(window, "Export scores", _TABLES, "scores.csv", content)

    _with_fit(window, offer, LDA.name)


def score_with_model(window: Workspace) -> None:
    _with_fit(window, lambda chosen, model: _score(window, model, chosen.note))


def score_with_file(window: Workspace, path: Path | None = None) -> None:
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
            lambda read: _score(window, read[0]),
        )


def _score(window: Workspace, model: FittedModel, fitted_to: str = "") -> None:
    from gauss_desktop.files.predictions import needed_columns, score
    from gauss_desktop.ui.filing.table_dialog import TableDialog

    def offer(result: tuple[Callable[[str], Iterator[bytes]], list[str]]) -> None:
        parts, notes = result
        if notes:
            window.banner.tell(" ".join(notes))

        def content(suffix: str) -> bytes:
            return b"".join(parts(suffix))

        _offer(window, "Save the predictions", _TABLES, "predictions.csv", content)

    def preview(path: Path) -> None:
        window.writer.protect(path)
        dialog = TableDialog(
            window,
            path,
            lambda table: partial(score, model, table, fitted_to),
            needed_columns(model),
            verbatim=True,
        )
        dialog.opened.connect(offer)
        dialog.open()

    ask_to_open(window, "Choose the table to score", "All files (*)", preview)


def _frame(window: Workspace, chosen: Chosen, theme: Theme) -> Frame:
    """What the window would show of the chosen data, with nothing pending."""
    state = window.session.frame().state
    study = chosen.study
    return Frame.of(replace(state, study=study, committed=study, selection=NO_ROWS, theme=theme))


def _compose(
    window: Workspace,
    chosen: Chosen,
    parent: QWidget,
    theme: Theme,
    then: Callable[[figure.Figure], None],
) -> None:
    """Make a figure of the canvas in `theme`, showing any progress over `parent`."""
    session = window.session
    frame = _frame(window, chosen, theme)
    ranges = dict(session.ranges)
    size = window.canvas.size()
    options = figure.Options()
    work = partial(figure.compose, window.tab, frame, ranges, size, session.square, options)
    run(parent, _DRAWING, work, lambda made: then(replace(made, note=chosen.note)))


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

    choose_data(window, lambda data: _compose(window, data, window, window.session.theme, prepare))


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

    def preview(data: Chosen, made: figure.Figure) -> None:
        dialog = FigureDialog(window, made, partial(_compose, window, data))
        dialog.accepted.connect(lambda: ask_where(dialog.chosen, dialog.page, dialog.suffix))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def start(data: Chosen) -> None:
        _compose(window, data, window, window.session.theme, partial(preview, data))

    choose_data(window, start)


def copy_working(window: Workspace) -> None:
    def copy(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        window.say("Copied the working as LaTeX.")

    def work_out(chosen: Chosen) -> None:
        if not chosen.note:
            copy(document(stages(window.frame)))
            return
        frame = _frame(window, chosen, window.session.theme)
        run(window, "Fitting…", lambda: f"% {chosen.note}\n{document(stages(frame))}", copy)

    choose_data(window, work_out)
