"""The File menu."""

from collections.abc import Callable
from functools import partial
from typing import Any

from gauss_desktop.files.samples import SAMPLES
from gauss_desktop.models.logistic import LogisticRegression
from gauss_desktop.ui import editing
from gauss_desktop.ui.filing import exporting, opening, reporting
from gauss_desktop.ui.filing.projects import Projects, recent
from gauss_desktop.ui.filing.recovery import Recovery
from gauss_desktop.ui.menu_table.items import occasional, unless
from gauss_desktop.ui.menus import Entries, Item, Key, Menu
from gauss_desktop.ui.text import literal
from gauss_desktop.ui.workspace import Workspace


def file_menu(window: Workspace, projects: Projects, recovery: Recovery) -> Entries:
    lost = unless(lambda: recovery.orphans, "No unsaved work was left behind.")
    numeric = unless(lambda: window.session.key == "classes", "This is for the classifier tabs.")

    def item(
        name: str, text: str, command: Callable[..., object], *more: Any, keys: str | Key = ""
    ) -> Item:
        return Item(name, text, partial(command, window, *more), keys)

    def recent_files() -> list[Item]:
        items = [
            Item(str(path), literal(path.name), partial(opening.open_file, projects, path))
            for path in recent()
        ]
        return items or [
            Item(
                "none", "None", list, disabled_reason=lambda: "No project or table has been opened."
            )
        ]

    def sample(name: str, command: Callable[[Projects, str], None]) -> Item:
        return Item(f"sample:{name}", name, partial(command, projects, name))

    samples: Entries = [sample(name, opening.open_sample) for name in SAMPLES]
    samples += [
        None,
        *(sample(name, opening.open_example) for name in opening.EXAMPLES),
    ]
    export: Entries = [
        Item("export-report", "Repor&t…", partial(reporting.export_report, projects)),
        item("export", "&Parameters…", exporting.export_parameters, keys="Ctrl+E"),
        Item(
            "export-logistic",
            "Parameters of &logistic regression…",
            partial(exporting.export_parameters, window, LogisticRegression.name),
            disabled_reason=numeric,
            occasional=True,
        ),
        None,
        item("export-data", "&Data…", exporting.export_data),
        item("export-predictions", "Data with p&redictions…", exporting.export_data, True),
        Item(
            "export-scores",
            "Data with discriminant &scores…",
            partial(exporting.export_scores, window),
            disabled_reason=numeric,
            occasional=True,
        ),
        item("score", "Predictions for &another table…", exporting.score_with_model),
        None,
        item("export-figure", "&Figure…", exporting.export_figure, keys="Ctrl+Shift+E"),
        item("copy-figure", "&Copy figure", exporting.copy_figure, keys="Ctrl+Shift+C"),
        Menu(
            "Working", [item("copy-latex", "Copy as LaTeX", exporting.copy_working)], listed=False
        ),
    ]
    return [
        Item("blank", "&New blank canvas", partial(editing.blank, window.session), Key.New),
        Item("new", "New &project", projects.new, "Ctrl+Shift+N"),
        Item("open", "&Open…", partial(opening.choose_file, projects), Key.Open),
        Menu("Open &recent", recent_files),
        Menu("Open sa&mple", samples),
        Item(
            "open-folder", "Open a &folder of messages…", partial(opening.choose_folder, projects)
        ),
        None,
        Item("save", "&Save", projects.save, Key.Save),
        Item("save-as", "Save &as…", projects.save_as, "Ctrl+Shift+S"),
        Menu(
            "&Unsaved work",
            occasional(
                Item("recover", "&Recover", recovery.recover, disabled_reason=lost),
                Item("discard-recovery", "&Discard", recovery.discard, disabled_reason=lost),
            ),
        ),
        None,
        Menu("&Export", export),
        item("score-saved", "S&core a table with saved parameters…", exporting.score_with_file),
        None,
        Item("quit", "&Quit", window.close, "Ctrl+Q"),
    ]
