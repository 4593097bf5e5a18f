"""Fail if a bundle lacks a module or a resource: python -m build_scripts.trials.smoke [COMMAND ...]

COMMAND starts an installed copy. Without it, the bundle that was last built is tried.
"""

import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from build_scripts.installers.product import BUNDLE, COMMAND, MAC_APP, ROOT
from build_scripts.trials.commands import expect, try_commands
from build_scripts.trials.desktop import running
from build_scripts.trials.projects import write_projects
from build_scripts.trials.tour import take_tour
from gauss_desktop.locations import MANUAL_PAGES


def check_resources(inside: Path) -> None:
    wanted = [path.relative_to(ROOT) for path in (ROOT / "resources").rglob("*")]
    wanted += [Path("docs", page) for page in MANUAL_PAGES]
    missing = [str(path) for path in wanted if not (inside / "gauss_desktop" / path).exists()]
    expect(not missing, " ".join(["has every resource", *missing]))


def open_projects(program: Sequence[str], folder: Path) -> None:
    """Where there is no mouse to drive. A fault either ends the program or is printed."""
    for path in write_projects(folder):
        log = path.with_suffix(".txt")
        with log.open("wb") as errors, running([*program, str(path)], stderr=errors) as app:
            with suppress(subprocess.TimeoutExpired):
                app.wait(20)
            alive = app.poll() is None
        print(printed := log.read_text(errors="replace", encoding="utf-8"), end="")
        expect(alive and "Traceback" not in printed, f"stays open on {path.name}")


def main(program: Sequence[str]) -> None:
    if not program and sys.platform == "darwin":
        check_resources(MAC_APP / "Contents/Frameworks")
        program = [str(MAC_APP / "Contents/MacOS" / COMMAND)]
    elif not program:
        check_resources(BUNDLE / "_internal")
        program = [str(BUNDLE / COMMAND)]
    with TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)  # The program may run as another user.
        try_commands(program, folder)
        (take_tour if sys.platform == "linux" else open_projects)(program, folder)


if __name__ == "__main__":
    main(sys.argv[1:])
