"""Tables of any length and width. Only the cells on screen are ever worked out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from gauss_desktop.data.dataset import Dataset
from gauss_desktop.document.schema import Schema
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Marker
from gauss_desktop.scenes.state import class_marker
from gauss_desktop.scenes.theme import Theme

COLUMN_WIDTH = 92

# The rows that pass, or why that cannot be told, or None while it is pending.
Filter = Callable[[Frame], Ints | str | None]


class ListingColumn(NamedTuple):
    """`values` gives what the rows are sorted by, and `show` makes text of one such value.

    A column that can be edited has the name of the dataset's column as its `source`. Its editor
    offers the `options`, and takes other text too.
    """

    title: str
    values: Callable[[Ints], Any]
    show: Callable[[Any], str] = str
    source: str = ""
    options: Sequence[str] = ()
    marker: Callable[[Any], Marker | None] | None = None
    width: int = COLUMN_WIDTH  # Or zero for text that takes the room left.
    textual: bool = False
    tip: str = ""


class Columns(Sequence[ListingColumn]):
    """Columns that are each made when they are first asked for.

    Their `titles` and `sources` are known beforehand, since a view asks those of every column.
    """

    def __init__(
        self, titles: Sequence[str], sources: Sequence[str], make: Callable[[int], ListingColumn]
    ) -> None:
        self.titles = titles
        self.sources = sources
        self._make = make
        self._made: dict[int, ListingColumn] = {}

    @staticmethod
    def of(columns: Sequence[ListingColumn]) -> "Columns":
        titles = tuple(column.title for column in columns)
        return Columns(titles, [column.source for column in columns], columns.__getitem__)

    def __len__(self) -> int:
        return len(self.titles)

    def __getitem__(self, j: Any) -> Any:
        if not 0 <= j < len(self):
            raise IndexError(j)
        if j not in self._made:
            self._made[j] = self._make(j)
        return self._made[j]

    def inserted(self, place: int, column: ListingColumn) -> "Columns":
        def make(j: int) -> ListingColumn:
            return column if j == place else self[j if j < place else j - 1]

        titles = (*self.titles[:place], column.title, *self.titles[place:])
        return Columns(titles, (*self.sources[:place], column.source, *self.sources[place:]), make)


@dataclass(frozen=True, slots=True, eq=False)
class Listing:
    """Listings come from the cache, so one stays the same object for as long as its content.

    One with a `dataset` has a row for each of its rows.
    """

    name: str
    size: int
    columns: Columns
    filters: Mapping[str, Filter] = field(default_factory=dict)
    searched: Callable[[Ints], Sequence[str]] | None = None
    dataset: Dataset | None = None


def arrange(
    listing: Listing, passed: bytes | None, search: str, sort: int, descending: bool
) -> Ints:
    """The rows that match `search`, in the order of column `sort`.

    `passed` are the bytes of the rows that a filter has let through, or None for all rows.
    """
    rows = np.arange(listing.size) if passed is None else np.frombuffer(passed, np.intp)
    if search and listing.searched:
        wanted = search.casefold()
        rows = rows[np.array([wanted in text.casefold() for text in listing.searched(rows)], bool)]
    if not 0 <= sort < len(listing.columns):
        return rows
    values = listing.columns[sort].values(rows)
    if isinstance(values, list):
        order = sorted(range(len(rows)), key=values.__getitem__, reverse=descending)
        return rows[np.array(order, np.intp)]
    return rows[np.argsort(-values if descending else values, kind="stable")]


def class_column(
    schema: Schema, theme: Theme, title: str, values: Callable[[Ints], Ints]
) -> ListingColumn:
    """A column of class numbers, in which −1 is no class."""
    names = schema.class_names
    return ListingColumn(
        title,
        values,
        show=lambda k: names[k] if k >= 0 else "",
        marker=lambda k: class_marker(schema, theme, k, 10) if k >= 0 else None,
        width=112,
        textual=True,
    )
