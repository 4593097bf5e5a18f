"""The data that the app opens on, and the examples that can be worked by hand."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from gauss_desktop.document import drawn
from gauss_desktop.document.notes import CREDIT
from gauss_desktop.document.study import Study
from gauss_desktop.models.mixture import Mixture


def classified(
    title: str, features: Sequence[str], groups: dict[str, ArrayLike], probe: Sequence[float]
) -> Study:
    blocks = [np.reshape(rows, (-1, len(features))) for rows in groups.values()]
    labels = np.repeat(np.arange(len(blocks)), [len(block) for block in blocks])
    study = drawn.classification(title, features, np.vstack(blocks), labels, [*groups])
    return _probed(drawn.at_equal_aspect(study), probe)


def paired(title: str, rows: ArrayLike, probe: float) -> Study:
    return _probed(drawn.regression(title, ["x"], rows), [probe])


def _probed(study: Study, probe: Sequence[float]) -> Study:
    return replace(study, view=replace(study.view, probe=tuple(map(float, probe))))


def three_classes() -> Study:
    rng = np.random.default_rng(11)

    def cloud(size: int, mean: ArrayLike, shape: ArrayLike) -> ArrayLike:
        return np.asarray(rng.normal(size=(size, 2)) @ np.transpose(shape) + mean).round(2)

    groups = {
        "A": cloud(40, (-2.1, 0.8), [[0.9, 0], [0.6, 0.85]]),
        "B": cloud(36, (1.3, 1.6), [[1.2, 0], [-0.25, 0.62]]),
        "C": cloud(24, (0.9, -1.6), [[0.62, 0], [0.5, 0.62]]),
    }
    return classified("Three classes", ("x₁", "x₂"), groups, (-0.6, -0.2))


def noisy_line() -> Study:
    rng = np.random.default_rng(3)
    x = rng.normal(5, 1.8, 40)
    y = 1 + 0.8 * x + rng.normal(0, 0.9, 40)
    return paired("A noisy line", np.column_stack([x, y]).round(2), 6.5)


def four_points() -> Study:
    return paired("Four points", [(0, 1), (1, 2), (2, 2), (3, 5)], 2.5)


def six_points() -> Study:
    groups: dict[str, ArrayLike] = {
        "0": [(-2, -1), (-1, 0), (0, -1)],
        "1": [(1, 1), (2, 0), (3, 1)],
    }
    return classified("Six points", ("x₁", "x₂"), groups, (1, 0))


def unit_normals() -> Study:
    return classified("N(−1, 1) against N(1, 1)", "x", {"0": [-2, 0], "1": [0, 2]}, [0.5])


def rare_class() -> Study:
    groups: dict[str, ArrayLike] = {"0": [-1, 1] * 4, "1": [1, 3]}
    return classified("N(0, 1) at 0.8 against N(2, 1) at 0.2", "x", groups, [2])


def unequal_spreads() -> Study:
    return classified("N(0, 1) against N(0, 4)", "x", {"0": [-1, 1], "1": [-2, 2]}, [0.5])


def two_groups() -> Study:
    return classified("Within and between", "x", {"0": [-1, 1], "1": [3, 5]}, [2])


def blank_line() -> Study:
    """Two Gaussians on one axis that are set by hand, with no points."""
    study = classified("Blank model in one dimension", "x", {"0": [], "1": []}, [0.5])
    mixture = Mixture(np.full(2, 0.5), np.array([[-1.0], [1.0]]), np.ones((2, 1, 1)))
    return replace(study, settings=replace(study.settings, manual=mixture, cost_model="qda"))


def two_slopes() -> Study:
    rng = np.random.default_rng(5)
    labels = np.repeat([0, 1], [45, 30])
    x = rng.normal(5, 1.7, len(labels))
    y = np.where(labels, 8.5 + 0.1 * x, 0.8 * x) + rng.normal(0, 0.65, len(labels))
    values = np.column_stack([x, y]).round(2)
    return _probed(drawn.regression("Two groups, two lines", ["x"], values, labels, "AB"), [4.5])


def anscombe(numeral: str) -> Study:
    """One of the quartet in F. J. Anscombe, "Graphs in statistical analysis" (1973)."""
    x = [8] * 7 + [19, 8, 8, 8] if numeral == "IV" else [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
    y = {
        "I": [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68],
        "II": [9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74],
        "III": [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73],
        "IV": [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89],
    }[numeral]
    study = paired(f"Anscombe {numeral}", np.column_stack([x, y]), 11.5)
    return drawn.with_notes(study, f"{CREDIT}F. J. Anscombe (1973).")


# Each with the tab that it is meant for.
WORKED: dict[str, tuple[Callable[[], Study], str]] = {
    "Three classes": (three_classes, "qda"),
    "A noisy line": (noisy_line, "regression"),
    "Four points": (four_points, "regression"),
    "Six points": (six_points, "lda"),
    "N(−1, 1) against N(1, 1)": (unit_normals, "lda"),
    "N(0, 1) at 0.8 against N(2, 1) at 0.2": (rare_class, "lda"),
    "N(0, 1) against N(0, 4)": (unequal_spreads, "qda"),
    "Blank model in one dimension": (blank_line, "costs"),
    "Within and between": (two_groups, "lda"),
    "Two groups, two lines": (two_slopes, "regression"),
    **{f"Anscombe {n}": (partial(anscombe, n), "regression") for n in ("I", "II", "III", "IV")},
}
