"""Guesses at what a table's columns are for. The user can overrule each."""

import itertools
import re

from gauss_desktop.data.targets import looks_measured
from gauss_desktop.files.table import Table
from gauss_desktop.limits import MAX_CLASSES


def default_features(table: Table, target: int) -> list[int]:
    """The numeric columns and those said to be categorical, but for the target and IDs."""
    usual = (j for j, kind in enumerate(table.kinds) if kind == "number" or j in table.categorical)
    return [j for j in usual if j != target and not looks_like_id(table, j)]


def categories(table: Table, target: int) -> list[int]:
    """The columns of text whose values repeat, but for the target."""
    texts = (j for j, kind in enumerate(table.kinds) if kind == "text" and j != target)
    most = min(MAX_CLASSES, max(len(table) // 2, 2))
    return [j for j in texts if 2 <= table.text(j).drop_nulls().n_unique() <= most]


def likely_row_names(table: Table, target: int) -> int | None:
    """The first ID, or else the first column of text whose values seldom repeat."""

    def names_rows(j: int) -> bool:
        cells = table.text(j).head(5000)
        return cells.n_unique() > max(0.7 * len(cells), 2)

    others = [j for j in range(len(table.names)) if j != target]
    ids = (j for j in others if looks_like_id(table, j))
    names = (j for j in others if table.kinds[j] == "text" and names_rows(j))
    return next(itertools.chain(ids, names), None)


def looks_continuous(table: Table, j: int) -> bool:
    """Whether a column is more likely a response than a class."""
    cells = table.cells.to_series(j).head(5000).drop_nulls()
    return table.kinds[j] == "number" and looks_measured(cells.unique_counts().to_numpy())


def looks_like_id(table: Table, j: int) -> bool:
    """Whether a column is named as an ID, and no value of it repeats or is a fraction."""
    named_so = re.search(r"(?i)(^|[\W_])(id|index|no|nr)\.?$|(?-i:[a-z]I[dD]$)", table.names[j])
    if table.kinds[j] == "index" or not named_so:
        return table.kinds[j] == "index"
    cells = table.text(j).head(5000).drop_nulls()
    fractions = table.kinds[j] == "number" and cells.str.contains(r"[.,]\d*[1-9]").any()
    return cells.n_unique() == len(cells) and not fractions


def likely_target(table: Table, regression: bool) -> int:
    """A column with a telling name, or else the last or first if that suits, or else any."""
    last = len(table.names) - 1
    telling = ("class", "label", "target", "y", "outcome", "species", "response", "survived")
    if found := [j for j, name in enumerate(table.names) if name.casefold() in telling]:
        last = found[-1]

    def suits(j: int) -> bool:
        if regression:
            return table.kinds[j] == "number"
        return 2 <= table.cells.to_series(j).head(5000).n_unique() <= min(20, len(table) / 2)

    return next((j for j in (*found[::-1], last, *range(last)) if suits(j)), last)
