"""Seeded data, timing and table printing."""

import statistics
import time
from collections.abc import Callable

import numpy as np

from gauss_desktop.document import drawn
from gauss_desktop.document.study import Study
from gauss_desktop.numerics.arrays import Floats, Ints

OUTLIER = 11.0  # Row 0 lies here in every column, so that a press can mean only that row.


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


def heading(*titles: str) -> None:
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def row(*cells: str | float) -> None:
    texts = (c if isinstance(c, str) else f"{c:,.{0 if c >= 100 else 1}f}" for c in cells)
    print("|", " | ".join(texts), "|", flush=True)
