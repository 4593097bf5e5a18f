"""The one form of a table of results, which the inspector, the clipboard and the report print."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from gauss_desktop.models.records import Record

SMALLEST_P = 1e-4  # A smaller p-value is shown as "< 0.0001", and copied in full.


class PValue(float):
    """A tail probability."""


# None stands for a figure that does not exist or is withheld. The table's note says why.
Value: TypeAlias = str | int | float | None


@dataclass(frozen=True, slots=True)
class ResultTable:
    """Each row has a value for each heading, and starts with its name.

    A table without rows could not be worked out, and its note gives the reason.
    """

    title: str
    headings: tuple[str, ...]
    rows: tuple[tuple[Value, ...], ...]
    note: str = ""

    @staticmethod
    def of(
        title: str, headings: Sequence[str], rows: Sequence[Sequence[Value]], *notes: str
    ) -> "ResultTable":
        """The table without the columns that have no value, and with its notes joined."""
        kept = [j for j in range(len(headings)) if any(row[j] is not None for row in rows)]
        return ResultTable(
            title,
            tuple(headings[j] for j in kept),
            tuple(tuple(row[j] for j in kept) for row in rows),
            " ".join(filter(None, notes)),
        )


class Finding(Protocol):
    """The result of one analysis, for people and for programs."""

    def tables(self) -> list[ResultTable]: ...

    def record(self) -> Record:
        """Its keys in the report."""


@dataclass(frozen=True, slots=True)
class Unavailable:
    """An analysis that these rows do not allow."""

    key: str
    title: str
    reason: str

    def tables(self) -> list[ResultTable]:
        return [ResultTable(self.title, (), (), self.reason)]

    def record(self) -> Record:
        return {self.key: None}
