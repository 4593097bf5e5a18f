"""The tables of the sweep, each near one of the stated limits."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from build_scripts.benchmark.common import OUTLIER, study_of
from gauss_desktop.data.columns import CategoryColumn
from gauss_desktop.document import variables, what_if
from gauss_desktop.document.study import Study


class Table(NamedTuple):
    title: str
    tab: str
    make: Callable[[], Study]


def _numbers(rows: int, columns: int, classes: int) -> Study:
    rng = np.random.default_rng(7)
    labels = np.arange(rows) % classes
    values = rng.standard_normal((columns, rows)).T
    values += rng.normal(0, 1.5, (classes, columns))[labels]
    values[0] = OUTLIER
    return what_if.as_table(study_of(values, labels))


def _categories(rows: int, columns: int, levels: int) -> Study:
    rng = np.random.default_rng(7)
    study = _numbers(rows, 4, 3)
    names = tuple(f"level {j}" for j in range(levels))
    added = [
        CategoryColumn(f"c{j}", rng.integers(0, levels, rows, np.int16), names)
        for j in range(columns)
    ]
    study = study.with_data(study.schema, study.dataset.with_columns(*added))
    return variables.with_columns(study, [column.name for column in added])


TABLES = {
    "tall": Table("1,000,000 × 20", "qda", partial(_numbers, 1_000_000, 20, 3)),
    "wide": Table("5,000 × 1,000", "lda", partial(_numbers, 5000, 1000, 3)),
    "widest": Table("500 × 16,000", "naive-bayes", partial(_numbers, 500, 16_000, 3)),
    "classes": Table("20,000 × 10, 100 classes", "qda", partial(_numbers, 20_000, 10, 100)),
    "levels": Table(
        "100,000 rows, 10 categories of 12 levels",
        "naive-bayes",
        partial(_categories, 100_000, 10, 12),
    ),
}
