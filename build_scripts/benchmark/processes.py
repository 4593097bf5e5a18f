"""The window as a whole process: its launch, and its peak memory. Needs a Unix."""

import os
import statistics
import sys
import tempfile
from pathlib import Path

from build_scripts.benchmark.commands import TALL
from build_scripts.benchmark.common import Usage, compile_package, heading, row, usage

# In place of the event loop: paint once, and leave.
_FIRST_FRAME = """
import os
from PySide6.QtWidgets import QApplication
def once(*_):
    for _ in range(3):
        QApplication.processEvents()
    os._exit(0)
QApplication.exec = once
"""
_OURS = _FIRST_FRAME + "from gauss_desktop.cli import main; main()"
_EMPTY = (
    _FIRST_FRAME
    + "import pyqtgraph; w = pyqtgraph.plot(); w.resize(1440, 880); QApplication.exec()"
)


def _run(script: str, *arguments: str | Path) -> Usage:
    return usage([sys.executable, "-c", script, *arguments])


def processes() -> None:
    compile_package()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
        heading("Measure", "Ours", "Yardstick", "Ratio")
        turns = [[1000 * _run(script).seconds for script in (_OURS, _EMPTY)] for _ in range(7)]
        mine, other = map(statistics.median, zip(*turns, strict=True))
        title = "Launch to first frame, against an empty pyqtgraph window, ms"
        row(title, mine, other, f"{mine / other:.2f}")

        TALL.write(path := Path(folder, "table.csv"))
        array = TALL.rows * TALL.numbers * 8 / 1e6
        above = _run(_OURS, path, "--target", "y", "--tab", "qda").megabytes - _run(_OURS).megabytes
        title = "Peak above the idle window, opening a million × 20, against the array, MB"
        row(title, above, array, above / array)
