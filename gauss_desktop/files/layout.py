"""Tell a table's header from its data, and both from titles and units."""

from collections.abc import Sequence
from dataclasses import dataclass

from gauss_desktop.data.spelling import are_among
from gauss_desktop.files import numbers
from gauss_desktop.lazy import lazy
from gauss_desktop.words import tidy

Row = Sequence[str | None]


def size(row: Row) -> int:
    return sum(cell is not None for cell in row)


def reach(row: Row) -> int:
    return max((j for j, cell in enumerate(row, 1) if cell), default=0)


@dataclass(frozen=True)
class Head:
    """The first filled rows of a grid, their line numbers, and the usual width of a row."""

    rows: Sequence[Row]
    lines: Sequence[int]
    width: int

    @lazy
    def numeric(self) -> list[bool]:
        columns = zip(*self.rows[len(self.rows) // 3 :], strict=True)
        return [numbers.mostly_numbers(column) for column in columns]

    def top(self, header: bool | None, wanted: Sequence[str]) -> tuple[int, bool]:
        """The row at which the table starts, and whether that row is a header."""
        rows = self.rows
        width = self.width
        lines = self.lines
        names = [name for name in wanted if not name.strip().isdigit()]
        if names and header is not False:
            cells = ([tidy(cell or "") for cell in row] for row in rows)
            found = [i for i, row in enumerate(cells) if are_among(names, row)]
            if found:  # Export details may mention a column too.
                return next((i for i in found if not self._is_title(i)), found[0]), True
        if not any(self.numeric):
            top = next((i for i, row in enumerate(rows) if size(row) >= min(width, 2)), 0)
            return top, not self._recurs(top) if header is None else header
        first = next((i for i in range(len(rows)) if self._is_data(i) and not self._is_title(i)), 0)
        above = [i for i in range(first) if self._is_wide(i)]
        above = above or [i for i in range(first) if size(rows[i]) >= min(width, 2)]
        above = [i for i in above if not (rows[i][0] or "").startswith("# ")] or above
        # Narrow rows that stand apart from the data are details of the export, not its header.
        apart = lines[first] - lines[first - 1] > 1
        if not above or (apart and all(reach(rows[i]) < width for i in above)):
            return first, bool(header)
        # The fullest row; of equals, the first after a blank line, since a row of units may follow.
        top = max(above, key=lambda i: (size(rows[i]), i if lines[i] - lines[i - 1] > 1 else 0, -i))
        return top, header is not False

    def is_subheading(self, i: int) -> bool:
        """Whether a row just below the header has units or more names, and nothing like data."""
        if i + 1 >= len(self.rows) or self.width == 1 or self._recurs(i):
            return False
        cells = self._in_numeric_columns(i)
        return bool(cells) and not any(map(numbers.is_like_number, cells))

    def headings(self, top: int, start: int) -> list[str]:
        """A blank heading takes the one below or above it, as cells merged over two rows need."""
        rows = list(self.rows[top:start])
        if top and self._is_wide(top - 1):
            rows.append(self.rows[top - 1])
        names = [next(filter(None, cells), "") for cells in zip(*rows, strict=True)]
        names[0] = self.rows[top][0] or ""  # Blank, this marks a row index.
        return [tidy(name) for name in names]

    def number_in(self, i: int) -> str | None:
        return next(filter(numbers.marks, self._in_numeric_columns(i)), None)

    def _in_numeric_columns(self, i: int) -> list[str]:
        pairs = zip(self.rows[i], self.numeric, strict=True)
        return [cell for cell, numeric in pairs if numeric and cell and not numbers.is_gap(cell)]

    def _recurs(self, i: int) -> bool:
        """Names do not recur in their own column, as labels do."""
        columns = zip(zip(*self.rows[i:], strict=True), self.numeric, strict=True)
        return any(not n and not numbers.is_gap(c[0]) and c[0] in c[1:] for c, n in columns)

    def _is_data(self, i: int) -> bool:
        cells = self._in_numeric_columns(i)
        if not cells:
            return size(self.rows[i]) >= self.width
        figures = sum(map(numbers.is_like_number, cells))
        return 2 * figures > len(cells) or (figures > 0 and self._recurs(i))

    def _is_wide(self, i: int) -> bool:
        row = self.rows[i]
        return 2 * size(row) >= self.width and reach(row) >= self.width - 1

    def _is_title(self, i: int) -> bool:
        """Export details such as "Rows, 20" are narrower than the header that follows them."""
        row = self.rows[i]
        later = (
            self.rows[k] for k in range(len(self.rows))[i + 1 : i + 12] if not self._is_data(k)
        )
        return any(size(row) <= size(other) and reach(row) < reach(other) for other in later)
