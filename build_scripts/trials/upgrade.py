"""Leave work behind in an installed release, and find it again after an upgrade. It needs X11.

python -m build_scripts.trials.upgrade before|after FOLDER COMMAND ...
"""

import sys
import time
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from build_scripts.trials.commands import expect
from build_scripts.trials.desktop import Desktop, new_desktop, running, wait_until
from build_scripts.trials.tour import MAIN, PHOTOGRAPHS, drag_a_point
from gauss_desktop.document.examples import three_classes
from gauss_desktop.files.project import load

_AUTOSAVE_SECONDS = 8


def _save_as(desktop: Desktop, program: Sequence[str], path: Path) -> None:
    desktop.press("ctrl+shift+s")
    desktop.wait_for("Save")
    desktop.press("End", "shift+Home")  # Wine's dialog does not select the proposed name.
    desktop.enter(PureWindowsPath("Z:", path) if program[0] == "wine" else path)
    wait_until(path.exists, path.name)
    # Nor does it give the focus back.
    desktop.do("search", "--sync", "--onlyvisible", "--name", path.name, "windowactivate")
    desktop.wait_for(f"{path.name} {MAIN}")


def _moved_points(path: Path) -> int:
    changed = load(path).studies["classes"].points.values != three_classes().points.values
    return int(changed.any(axis=1).sum())


def before(desktop: Desktop, program: Sequence[str], folder: Path) -> None:
    """Save one change, and crash after a second."""
    with running(program, env=desktop.environment) as app:
        desktop.wait_for(MAIN)
        drag_a_point(desktop)
        _save_as(desktop, program, folder / "kept.gauss")
        drag_a_point(desktop)
        time.sleep(_AUTOSAVE_SECONDS)
        app.kill()


def after(desktop: Desktop, program: Sequence[str], folder: Path) -> None:
    with running(program, env=desktop.environment) as app:
        desktop.wait_for(MAIN)
        time.sleep(2)
        desktop.photograph(PHOTOGRAPHS / "upgraded.png")
        desktop.press("alt+f", "u", "r")
        desktop.wait_for(f"* {MAIN}")
        _save_as(desktop, program, folder / "recovered.gauss")
        expect(_moved_points(folder / "recovered.gauss") == 2, "recovers the old release's work")
        desktop.press("alt+f", "r", "Down", "Return")
        desktop.wait_for(f"kept.gauss {MAIN}")
        _save_as(desktop, program, folder / "again.gauss")
        expect(_moved_points(folder / "again.gauss") == 1, "opens its project from Open recent")
        desktop.press("ctrl+q")
        wait_until(lambda: app.poll() is not None, "the app to quit")


if __name__ == "__main__":
    stage, place, *command = sys.argv[1:]
    with new_desktop() as screen:
        try:
            {"before": before, "after": after}[stage](screen, command, Path(place))
        finally:
            screen.photograph(PHOTOGRAPHS / "last.png")
