"""Reload and Locate. The table reader is imported when it is first needed."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gauss_desktop.document import edits
from gauss_desktop.files.file_types import SUFFIXES
from gauss_desktop.numerics.arrays import NO_ROWS
from gauss_desktop.ui.dialogs import ask_to_open, run
from gauss_desktop.ui.workspace import Workspace

if TYPE_CHECKING:
    from gauss_desktop.files.reloading import Reloaded

TABLES = " ".join(f"*{suffix}" for suffix in SUFFIXES)


def reload(window: Workspace, path: Path | None = None, test_path: Path | None = None) -> None:
    """Read the study's files again as one undo step, from these new places if they are given."""
    from gauss_desktop.files.reloading import reload_study

    window.finish_editing()
    session = window.session
    session.cancel()
    study = session.study

    def use(result: Reloaded) -> None:
        if session.study.schema.identity != study.schema.identity:  # The user has moved on.
            return
        if session.study is not study:  # An edit came before the progress dialog could stop it.
            reload(window, path, test_path)
            return
        if result.study is not study:
            session.select(NO_ROWS)
            session.do("Reload", edits.become(result.study))
        window.banner.tell(" ".join(result.report))

    run(window, "Reloading…", partial(reload_study, study, path, test_path), use)


def locate(window: Workspace, test: bool = False) -> None:
    """Ask where the study's table or its test file is now, and reload from there."""

    def use(path: Path) -> None:
        if test:
            reload(window, test_path=path)
        else:
            reload(window, path)

    title = "Locate the test file" if test else "Locate the table"
    ask_to_open(window, title, f"Tables ({TABLES});;All files (*)", use)
