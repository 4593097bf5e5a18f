"""Print the actions that hold the UI thread longest, and those that are slowest to cancel."""

import argparse
import os

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # As the app sets it, before NumPy loads.

from build_scripts.benchmark.sweep import run
from build_scripts.benchmark.sweep.actions import GROUPS
from build_scripts.benchmark.sweep.tables import TABLES

known = [*TABLES, *(group.__name__ for group in GROUPS)]
parser = argparse.ArgumentParser("python -m build_scripts.benchmark.sweep", description=__doc__)
parser.add_argument("names", nargs="*", help=f"only these tables or groups: {', '.join(known)}")
parser.add_argument("--patience", type=float, default=run.PATIENCE, help="seconds before Cancel")
parser.add_argument("--all", action="store_true", help="list every action")
arguments = parser.parse_args()
if unknown := set(arguments.names) - set(known):
    parser.error(f"there is no table or group called {unknown.pop()}")
run.sweep(arguments.names, arguments.patience, arguments.all)
