"""Seeded data, timing and table printing."""

import compileall
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import gauss_desktop
from gauss_desktop.document import drawn
from gauss_desktop.document.study import Study
from gauss_desktop.numerics.arrays import Floats, Ints

OUTLIER = 11.0  # Row 0 lies here in every column, so that a press can mean only that row.
_PACKAGE = Path(gauss_desktop.__file__).parent
# A child starts with its parent's peak memory, so a small process in between does the measuring.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


class Usage(NamedTuple):
    seconds: float
    megabytes: float  # At the peak.


def clouds(n: int, d: int = 2, classes: int = 3) -> tuple[Floats, Ints]:
    rng = np.random.default_rng(7)
    labels = np.arange(n) % classes
    values = rng.normal(size=(n, d))
    for k in range(classes):
        angle = 2 * np.pi * k / classes
        shape = np.eye(d) + rng.uniform(-0.4, 0.4, (d, d)) / d**0.5
        values[k::classes] = (
            values[k::classes] @ shape + np.resize([np.cos(angle), np.sin(angle)], d) * 2.2
        )
    values[0] = OUTLIER
    return values, labels


def study_of(values: Floats, labels: Ints | None = None) -> Study:
    names = [f"x{j}" for j in range(values.shape[1])]
    if labels is None:
        return drawn.regression("Benchmark", names[:-1], values)
    classes = [str(k) for k in range(labels.max() + 1)]
    return drawn.classification("Benchmark", names, values, labels, classes)


def messages(n: int) -> tuple[list[str], Ints]:
    """Sixteen words each on average, from 50,000 with Zipf's frequencies."""
    rng = np.random.default_rng(7)
    size = 50_000
    letters = rng.choice(list("etaoinshrdlucm"), (size, 9))
    words = np.array(
        ["".join(row[: 2 + int(np.log10(i + 1) * 1.5)]) for i, row in enumerate(letters)]
    )
    chances = 1 / np.arange(1, size + 1)
    drawn = words[rng.choice(size, 16 * n, p=chances / chances.sum())]
    texts = [
        " ".join(part).capitalize() + "."
        for part in np.split(drawn, np.sort(rng.integers(0, 16 * n, n - 1)))
    ]
    return texts, np.arange(n) % 2


def corpus_of(texts: list[str], labels: Ints) -> Study:
    return drawn.messages("Benchmark", texts, labels, "AB")


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def medians(*works: Callable[[], object], runs: int = 5) -> list[float]:
    """Taking turns, so that a busy moment slows all of them."""
    times = [[milliseconds(work) for work in works] for _ in range(runs)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def compile_package() -> None:
    """To bytecode, as installing does."""
    compileall.compile_dir(_PACKAGE, quiet=1)


def usage(command: Sequence[str | Path]) -> Usage:
    """Run a whole process, which finds this copy of the package from any folder. Needs a Unix."""
    done = subprocess.run(
        [sys.executable, "-c", _MEASURE, *command],
        env=os.environ | {"PYTHONPATH": str(_PACKAGE.parent)},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        sys.exit(done.stderr)
    seconds, peak = map(float, done.stdout.split())
    return Usage(seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024))


def heading(*titles: str) -> None:
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def row(*cells: str | float) -> None:
    texts = (c if isinstance(c, str) else f"{c:,.{0 if c >= 100 else 1}f}" for c in cells)
    print("|", " | ".join(texts), "|", flush=True)
