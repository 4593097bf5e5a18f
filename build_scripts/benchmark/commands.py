"""Whole commands on tables of many shapes, beside the quickest peers. Needs a Unix."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from typing import NamedTuple

import numpy as np
import polars as pl

from build_scripts.benchmark import peers
from build_scripts.benchmark.common import Usage, compile_package, heading, row, usage
from build_scripts.benchmark.peers import Command

_RUNS = 3
_PATIENCE = 4.0  # A peer is run again only until it has had so many seconds.
_WORK = {
    "fit": "fit {} -o model.json",
    "predict": "predict model.json table.csv -o ours.csv",
    "folds": "evaluate {}",
    "leave-one-out": "evaluate {} --folds loo",
    "select": "fit {} --select 10 -o model.json",
    "report": "report {} -o report.html",
}


class Shape(NamedTuple):
    rows: int
    numbers: int
    classes: int
    categories: int = 0

    @property
    def features(self) -> list[str]:
        return [f"x{j}" for j in range(self.numbers + self.categories)]

    def __str__(self) -> str:
        categories = f" and {self.categories} categories" if self.categories else ""
        return f"{self.rows:,} × {self.numbers}{categories}, {self.classes} classes"

    def write(self, path: Path) -> None:
        rng = np.random.default_rng(7)
        labels = np.arange(self.rows) % self.classes
        columns: list[pl.Series] = []
        for j, name in enumerate(self.features):
            values = rng.normal(rng.normal(0, 0.5, self.classes)[labels])
            if j < self.numbers:
                columns.append(pl.Series(name, values.round(4)))
            else:
                levels = np.digitize(values, [-1, -0.5, 0, 0.5, 1])
                columns.append(pl.Series(name, list("uvwxyz")).gather(levels))
        names = pl.Series([f"c{k}" for k in range(self.classes)])
        pl.DataFrame(columns).with_columns(y=names.gather(labels)).write_csv(path)


TALL = Shape(1_000_000, 20, 3)
MEDIUM = Shape(200_000, 20, 4)
WIDE = Shape(3000, 800, 10)
# A `predict` follows the `fit` whose model it reads.
JOBS = {
    TALL: ["fit qda", "predict qda", "folds lda"],
    MEDIUM: ["leave-one-out lda", "leave-one-out qda", "fit logistic"],
    WIDE: ["fit lda", "fit gaussian-nb", "predict gaussian-nb", "folds gaussian-nb"],
    Shape(20_000, 16, 26): ["fit logistic", "folds qda"],
}
FURTHER_JOBS = {
    Shape(5000, 80, 3): ["select lda"],
    Shape(10_000, 800, 2): ["select regression"],
    Shape(25_000, 10, 3, 10): ["fit gaussian-nb", "predict gaussian-nb", "folds gaussian-nb"],
    Shape(500_000, 10, 3, 10): ["fit gaussian-nb"],
    MEDIUM: ["report lda", "report regression"],
}


def _ours(shape: Shape, work: str, model: str) -> Command:
    table = f"table.csv --model {model} --target {'x0' if model == 'regression' else 'y'}"
    if shape.categories:
        table += f" --features {','.join(shape.features)}"
    return [sys.executable, "-m", "gauss_desktop", *_WORK[work].format(table).split()]


def _peers(shape: Shape, work: str, model: str) -> Iterator[tuple[str, Command]]:
    if shape.categories:
        yield "e1071", peers.r(peers.E1071[work])
    elif model == "regression" and work == "select":
        yield "leaps", peers.r(peers.LEAPS)
    elif model == "regression":
        yield "R", peers.r(peers.REGRESSION_TABLES)
    elif work == "report":
        yield "MASS", peers.r(peers.LDA_TABLES)
    elif work == "leave-one-out":
        yield "MASS", peers.mass(model, leave_one_out=True)
    else:
        yield "scikit-learn", peers.scikit_learn(work, model)
        if work == "fit" and model in ("lda", "qda"):
            yield "MASS", peers.mass(model)


def _has_r() -> bool:
    script = "library(data.table); library(MASS); library(e1071); library(leaps)"
    if not shutil.which("Rscript"):
        return False
    return not subprocess.run(["Rscript", "-e", script], capture_output=True).returncode


def _race(ours: Command, rivals: dict[str, Command]) -> tuple[Usage, str, Usage]:
    """Our best run, and the quickest peer with its best, taking turns."""
    mine = [usage(ours)]
    first, name = min((usage(command), name) for name, command in rivals.items())
    theirs = [first]
    for _ in range(_RUNS - 1):
        mine.append(usage(ours))
        if sum(run.seconds for run in theirs) < _PATIENCE:
            theirs.append(usage(rivals[name]))
    return min(mine), name, min(theirs)


def _compare(jobs: dict[Shape, list[str]]) -> None:
    compile_package()
    if not (has_r := _has_r()):
        print("\nR lacks data.table, MASS, e1071 or leaps, so its jobs are passed over.")
    heading("Table", "Job", "Peer", "Ours, ms", "Peer, ms", "Times faster", "Ours, MB", "Peer, MB")
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for shape, names in jobs.items():
            shape.write(Path("table.csv"))
            for job in names:
                found = _peers(shape, *job.split())
                if rivals := {name: c for name, c in found if has_r or c[0] != "Rscript"}:
                    mine, name, theirs = _race(_ours(shape, *job.split()), rivals)
                    times = 1000 * mine.seconds, 1000 * theirs.seconds
                    sizes = mine.megabytes, theirs.megabytes
                    row(str(shape), job, name, *times, times[1] / times[0], *sizes)


def commands() -> None:
    """Fitting, predicting and evaluating."""
    _compare(JOBS)


def analyses() -> None:
    """Selection, naive Bayes with categories, and the report."""
    _compare(FURTHER_JOBS)
