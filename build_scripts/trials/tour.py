"""A user's session in the window, by mouse and keyboard. It needs X11."""

import json
import time
from collections.abc import Sequence
from pathlib import Path

from build_scripts.installers.product import BUILD, NAME
from build_scripts.trials.commands import expect, write_workbook
from build_scripts.trials.desktop import Desktop, new_desktop, running, wait_until
from build_scripts.trials.projects import write_projects
from gauss_desktop.files.project import load
from gauss_desktop.teaching.course import shipped

PHOTOGRAPHS = BUILD / "screenshots"
THIRD_CLASS = 0x009E73  # Its markers are solid squares, so are easy to find.
MAIN = "– Gauss Desktop"


def take_tour(program: Sequence[str], folder: Path) -> None:
    """`folder` must be writable by the program, at the same path."""
    log = folder / "stderr.txt"
    with new_desktop() as desktop, log.open("wb") as errors:
        home = {f"XDG_{kind}_HOME": str(folder / kind) for kind in ("CONFIG", "DATA")}
        with running(program, env=desktop.environment | home, stderr=errors) as app:
            try:
                desktop.wait_for(MAIN)
                for stage in (_drag, _import, _figures, _lesson, _projects, _manual, _about):
                    stage(desktop, folder)
                    desktop.photograph(PHOTOGRAPHS / f"{stage.__name__[1:]}.png")
                desktop.press("Escape")
                desktop.wait_for(MAIN)
                desktop.press("ctrl+q")
                expect(app.wait(60) == 0, "quits")
            finally:
                desktop.photograph(PHOTOGRAPHS / "last.png")
                print(log.read_text(encoding="utf-8"), end="")
    expect(not log.read_text(encoding="utf-8"), "reports no error or warning")


def _save(desktop: Desktop, dialog: str, path: Path) -> bytes:
    desktop.wait_for(dialog)
    desktop.enter(path)
    wait_until(path.exists, path.name)
    desktop.wait_for(MAIN)
    return path.read_bytes()


def _save_project(desktop: Desktop, path: Path) -> None:
    desktop.press("ctrl+shift+s")
    _save(desktop, "Save", path)


def _save_figure(desktop: Desktop, path: Path) -> bytes:
    desktop.press("ctrl+shift+e")
    desktop.wait_for("Export figure")
    sizes = desktop.do("getactivewindow")
    desktop.press("Return")
    wait_until(lambda: desktop.do("getactivewindow") != sizes, "the file dialog")
    return _save(desktop, "Export figure", path)


def _open(desktop: Desktop, path: Path) -> None:
    desktop.press("ctrl+o")
    desktop.wait_for("Open")
    desktop.enter(path)
    desktop.wait_for(path.name)


def drag_a_point(desktop: Desktop) -> None:
    """Move the lowest point of the first screen's third class up and to the right."""
    wait_until(lambda: desktop.find(THIRD_CLASS, 6), "the first frame")
    on_canvas = [(x, y) for x, y in desktop.find(THIRD_CLASS, 6) if x < 1000]
    desktop.drag(*on_canvas[-1], 150, -60)


def _drag(desktop: Desktop, folder: Path) -> None:
    paths = folder / "before.gauss", folder / "after.gauss"
    wait_until(lambda: desktop.find(THIRD_CLASS, 6), "the first frame")
    _save_project(desktop, paths[0])
    drag_a_point(desktop)
    _save_project(desktop, paths[1])
    before, after = (load(path).studies["classes"].points.values for path in paths)
    expect((after > before).all(axis=1).sum() == (after != before).any(axis=1).sum() == 1, "drags")


def _import(desktop: Desktop, folder: Path) -> None:
    def accepted() -> bool:  # The button is disabled until the workbook has been read.
        if "book.xlsx" in desktop.title():
            desktop.press("Return")
        return desktop.title() == NAME

    write_workbook(folder / "book.xlsx")
    _open(desktop, folder / "book.xlsx")
    wait_until(accepted, "the import", pause=1)
    desktop.wait_for(NAME)  # It asks whether the table starts a new project.
    desktop.press("Tab", "space")
    desktop.wait_for(f"book.xlsx* {MAIN}")
    desktop.press("ctrl+e")
    fit = json.loads(_save(desktop, "Export parameters", folder / "window.json"))
    expect(fit["means"] == [[1, 2], [5, 7]], "imports a workbook, and exports its fit as JSON")


def _figures(desktop: Desktop, folder: Path) -> None:
    for suffix, mark in {".svg": b"</text>", ".pdf": b"/FontFile", ".png": b"IDAT"}.items():
        expect(mark in _save_figure(desktop, folder / f"figure{suffix}"), f"exports {suffix}")
    _save_project(desktop, folder / "imported.gauss")  # So that nothing asks to be saved later.


def _lesson(desktop: Desktop, folder: Path) -> None:
    study = shipped()[0].lesson.steps[0].scene.study
    desktop.press("alt+l", "s", "Return")
    time.sleep(1)
    desktop.photograph(PHOTOGRAPHS / "in-lesson.png")
    figure = _save_figure(desktop, folder / "lesson.svg")
    expect(study.schema.features[0].encode() in figure, "opens a lesson")
    desktop.press("alt+l", "l")


def _projects(desktop: Desktop, folder: Path) -> None:
    for path in write_projects(folder):
        _open(desktop, path)
        expect(b"</svg>" in _save_figure(desktop, path.with_suffix(".svg")), f"draws {path.stem}")


def _manual(desktop: Desktop, folder: Path) -> None:
    desktop.press("F1")
    desktop.wait_for("Help")
    desktop.photograph(PHOTOGRAPHS / "in-manual.png")
    desktop.press("Escape")
    desktop.wait_for(MAIN)


def _about(desktop: Desktop, folder: Path) -> None:
    desktop.press("alt+h", "a")
    desktop.wait_for("About")
