"""Export ▸ Report."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from gauss_desktop.document.configuring import fit_study
from gauss_desktop.document.tabs import tab_model, tab_settings
from gauss_desktop.files.report.page import Command, Report, make_report, to_html
from gauss_desktop.system import command_line
from gauss_desktop.ui.canvas import report_figures
from gauss_desktop.ui.canvas.report_figures import Captioned
from gauss_desktop.ui.dialogs import ask_to_save, run
from gauss_desktop.ui.filing.choosing import Chosen, choose_data
from gauss_desktop.ui.filing.projects import Projects
from gauss_desktop.words import quoted

_WORKING = "Writing the report…"


def export_report(projects: Projects) -> None:
    """Work out the report, then ask where to save it. Painting alone is on the UI thread."""
    window = projects.window
    tab = window.session.tab
    ranges = dict(window.session.ranges)

    def work_out(chosen: Chosen) -> tuple[Report, list[Captioned]]:
        settings = chosen.study.settings
        study = replace(chosen.study, settings=tab_settings(tab, settings))
        spec = settings.spec(tab_model(tab, settings))
        report = make_report(study, spec, fit_study(study, spec), study.plan)
        return report, report_figures.compose(tab, study, spec.name, ranges)

    def prepare(chosen: Chosen, worked_out: tuple[Report, list[Captioned]]) -> None:
        report, figures = worked_out
        run(window, _WORKING, report_figures.preparation(figures), partial(ask, chosen, report))

    def ask(chosen: Chosen, report: Report, figures: list[Captioned]) -> None:
        def write(path: Path) -> None:
            pictures = report_figures.render(figures)
            command = _command(projects, chosen, tab, path)
            advice = "" if _is_saved(projects) else " To reproduce it, save the project too."
            saved = partial(window.say, f"Saved {quoted(path.name)}.{advice}")
            window.writer.export(path, lambda: [to_html(report, pictures(), command)], saved)

        suggestion = projects.likely_path.with_name("report.html")  # Its command names no folder.
        ask_to_save(window, "Export report", {".html": "HTML page"}, suggestion, write)

    def start(chosen: Chosen) -> None:
        run(window, _WORKING, partial(work_out, chosen), partial(prepare, chosen))

    choose_data(window, start)


def _is_saved(projects: Projects) -> bool:
    return projects.path is not None and not projects.modified


def _command(projects: Projects, chosen: Chosen, tab: str, output: Path) -> Command:
    """The command on the project, which alone holds everything that was done in the window."""
    name = projects.likely_path.name
    before = []
    if not _is_saved(projects):
        before.append(f"Save the project, as it was when this was written, as {quoted(name)}.")
    if chosen.study.dataset.has_changes:
        before.append(
            "The command uses the measured data. For the what-if, export from the window."
        )
    line = command_line(["report", name, "--tab", tab, "-o", output.name])
    return Command(line, " ".join(before))
