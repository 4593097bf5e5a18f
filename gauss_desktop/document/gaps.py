"""How many values each column lacks, and how many rows that costs the fit."""

from typing import NamedTuple

import numpy as np

from gauss_desktop.data.dataset import Dataset
from gauss_desktop.document.schema import RowState, Schema


class Gaps(NamedTuple):
    """`lost` rows are fitted without the column, and not with it."""

    missing: int
    lost: int


def gaps_by_column(schema: Schema, dataset: Dataset, partial: bool) -> dict[str, Gaps]:
    """For the columns that have gaps. A row that two features lack is lost to neither alone.

    A model that is fitted to `partial` rows loses none.
    """
    used = set(schema.recipe.columns)
    lacking = np.zeros(len(dataset), np.int32)
    for name in used:
        lacking += dataset.columns[name].missing()
    fitted = schema.row_states(dataset) == RowState.FITTED.value
    one_short = (lacking == 1) & ~dataset.excluded & (schema.labels_of(dataset) >= 0)
    one_short &= ~dataset.columns[schema.target].missing()
    found = {}
    for name, column in dataset.columns.items():
        missing = column.missing()
        if count := int(np.count_nonzero(missing)):
            lost = missing & (one_short if name in used else fitted)
            found[name] = Gaps(count, 0 if partial else int(np.count_nonzero(lost)))
    return found
