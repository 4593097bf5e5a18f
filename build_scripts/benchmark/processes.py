"""Whole processes: `fit` on a large file, launch, and peak memory. Needs a Unix, for the memory."""

import compileall
import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import gauss_desktop
from build_scripts.benchmark.common import heading, medians, row
from build_scripts.benchmark.models import write_csv

_PANDAS = """
import sys, pandas
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
table = pandas.read_csv(sys.argv[1], sep=sys.argv[2], decimal=sys.argv[3])
LinearDiscriminantAnalysis(solver="lsqr").fit(table.drop(columns="y"), table["y"])
"""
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
# A child starts with its parent's peak, so a small process in between does the measuring.
_PEAK = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def _run(*arguments: str | Path) -> bytes:
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True).stdout


def _peak_mb(*arguments: str | Path) -> float:
    return int(_run("-c", _PEAK, *arguments)) / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def processes() -> None:
    compileall.compile_dir(Path(gauss_desktop.__file__).parent, quiet=1)  # As installing does.
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = os.environ["XDG_CONFIG_HOME"] = folder
        heading(
            "`fit --model lda`, whole process",
            "Ours, ms",
            "pandas and scikit-learn, ms",
            "Times faster",
        )
        for n, european in ((300, False), (1_000_000, True), (1_000_000, False)):
            path = write_csv(Path(folder, "table.csv"), n, 20, european)
            fit = ("-m", "gauss_desktop", "fit", str(path), "--model", "lda", "--target", "y")
            theirs = ("-c", _PANDAS, str(path), *(";," if european else ",."))
            mine, other = medians(partial(_run, *fit), partial(_run, *theirs), runs=3)
            row(
                f"{n:,} × 20" + ", semicolons and decimal commas" * european,
                mine,
                other,
                other / mine,
            )

        heading("Measure", "Ours", "Yardstick", "Ratio")
        mine, other = medians(partial(_run, "-c", _OURS), partial(_run, "-c", _EMPTY), runs=9)
        row(
            "Launch to first frame, against an empty pyqtgraph window, ms",
            mine,
            other,
            f"{mine / other:.2f}",
        )
        array = 160.0
        idle = _peak_mb("-c", _OURS)
        above = _peak_mb("-c", _OURS, path, "--target", "y", "--tab", "qda") - idle
        row(
            "Peak above the idle window, opening a million × 20, against the array, MB",
            above,
            array,
            above / array,
        )
