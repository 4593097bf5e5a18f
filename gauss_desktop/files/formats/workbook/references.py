"""How a formula refers to the model's blocks, and to other columns of its own row."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Literal

from xlsxwriter.utility import xl_col_to_name, xl_range_abs

HEADING_ROW = 3  # Of the scoring sheet, from 0.


@dataclass(frozen=True, slots=True)
class Area:
    """Where a block's values stand on a sheet."""

    sheet: str
    top: int
    left: int
    height: int
    width: int

    def at(self, row: int | None = None, column: int | None = None) -> str:
        """A reference to one cell, one row, one column or the whole."""
        top, bottom = (0, self.height - 1) if row is None else (row, row)
        left, right = (0, self.width - 1) if column is None else (column, column)
        cells = xl_range_abs(self.top + top, self.left + left, self.top + bottom, self.left + right)
        return f"{self.sheet}!{cells}"


@dataclass(frozen=True, slots=True)
class SheetColumn:
    """A column of the scoring sheet. In the formula, # stands for the row number.

    `when_empty` is its result in an empty row. That is saved with it, since a spreadsheet may
    calculate a cell only once something that it reads has changed.
    """

    heading: str
    role: Literal["input", "result", "figure", "note", "working"]
    formula: str = ""
    when_empty: str | int = ""


Areas = Mapping[str, Area]
Groups = dict[str, list[SheetColumn]]  # Adjacent columns, by the name that formulas use for them.


def cells(group: str, first: int = 0, size: int | str = "all") -> str:
    """Stands for a group's cells in the formula's own row, until `laid_out` knows their place."""
    return f"[{group},{first},{size},#]"


def cell(group: str, place: int) -> str:
    return cells(group, place, 1)


def headings(group: str) -> str:
    return cells(group).replace("#", f"${HEADING_ROW + 1}")


def only_if(condition: str, formula: str) -> str:
    return f'IF({condition},{formula},"")'


def laid_out(groups: Mapping[str, Sequence[SheetColumn]]) -> list[SheetColumn]:
    """The columns in their groups' order with the working last, and with true references."""
    names = sorted((n for n in groups if groups[n]), key=lambda n: groups[n][0].role == "working")
    starts = dict(zip(names, accumulate((len(groups[n]) for n in names), initial=0), strict=False))

    def reference(match: re.Match[str]) -> str:
        group, offset, size, row = match[1].split(",")
        first = starts[group] + int(offset)
        last = first + (len(groups[group]) if size == "all" else int(size)) - 1
        return ":".join(f"${xl_col_to_name(j)}{row}" for j in dict.fromkeys([first, last]))

    return [
        replace(column, formula=re.sub(r"\[(.*?)]", reference, column.formula))
        for name in names
        for column in groups[name]
    ]
