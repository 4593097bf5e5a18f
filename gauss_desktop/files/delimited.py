"""Cut delimited text into a grid of cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import polars as pl

from gauss_desktop.files.numbers import has_unit, marks
from gauss_desktop.limits import MAX_CELLS, MAX_FEATURES
from gauss_desktop.numerics.arrays import Ints
from gauss_desktop.refusal import Refusal

MAX_COLUMNS = MAX_FEATURES + 16  # Room for a target and names beside them.
_PIECE = 8_000_000
SEPARATORS = {"\t": "Tab", ";": "Semicolon", ",": "Comma", "|": "Bar", " ": "Spaces"}

csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True, slots=True, eq=False)
class Grid:
    """Trimmed text cells, null where empty, and the line on which each row starts.

    `width` is the usual number of cells in a row; the frame has room for more. Of the first
    lines, `short_lines` have exactly one cell fewer. `decimal` is the mark, if the file fixes it.
    """

    cells: pl.DataFrame
    lines: Ints
    width: int
    separator: str = ""
    short_lines: frozenset[int] = frozenset()
    decimal: str = ""
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


def check_size(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise Refusal(f"The table has {columns:,} columns; the limit is {MAX_COLUMNS:,}.")
    if rows * columns > MAX_CELLS:
        raise Refusal(
            f"The table has {rows:,} rows of {columns:,} columns; "
            f"the limit is {MAX_CELLS // 10**6} million cells."
        )


def trimmed(cells: pl.DataFrame) -> pl.DataFrame:
    text = pl.all().str.strip_chars(" \t\n\0\u00a0\u3000\u200b")
    return cells.select(pl.when(text != "").then(text))


def split(text: str, separator: str = "") -> Grid:
    if "\r" in text:  # Pasted text has not been through the file reader's translation.
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    opening = next(_pieces(text, 200_000), "").split("\n")[:100]
    head = [line for line in opening if line.strip()]
    if text.count("\0", 0, 1000) > 100:
        raise Refusal("This is not a text table. If it is UTF-16, choose that (--encoding utf-16).")
    if not head:
        raise Refusal("The table is empty.")
    head = [re.sub(r'\\"(?![,;|\t]|$)', '""', line) for line in head]
    separator = separator or max(SEPARATORS, key=lambda s: _plausibility(_rows(head, s)))
    rows = _rows(head, separator)
    width = _usual_width(rows)
    room = max(map(len, rows)) + 1
    count = text.count("\n") + (not text.endswith("\n"))
    check_size(count - 1, room - 1)
    if separator == " ":
        text = pl.Series([text]).str.replace_all(r"[ \t]+", " ").str.replace_all("(?m)^ ", "")[0]
    if '\\"' in text and not _well_quoted(text, separator):  # R escapes a quote with a backslash.
        doubled = text.replace('\\"', '""')
        if _well_quoted(doubled, separator):
            text = doubled
            opening = text[:200_000].split("\n")[:100]
    cells = _parse(text, separator, room, width)
    lines = np.arange(1, len(cells) + 1)
    if len(cells) != count:  # Quoted cells span lines.
        breaks = cells.select(pl.sum_horizontal(pl.all().str.count_matches("\n"))).to_numpy()[:, 0]
        lines += np.cumsum(breaks, dtype=int) - breaks
    padded = not text.isascii() or any(c in text for c in ' "\0\t' if c != separator)
    sizes = {i: len(_rows([line], separator)[0]) for i, line in enumerate(opening, 1)}
    short = frozenset(i for i, size in sizes.items() if size == width - 1)
    return Grid(trimmed(cells) if padded else cells, lines, width, separator, short)


def cut(rows: pl.Series, names: list[str]) -> pl.DataFrame:
    """The cells of rows that have commas between them and no quotes."""
    cells = rows.str.split_exact(",", len(names) - 1).struct.rename_fields(names).struct.unnest()
    return cells.select(pl.all().replace("", None))


def _pieces(text: str, size: int) -> Iterator[str]:
    """Runs of whole lines, each of at least `size` characters."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + size) + 1 or len(text)
        yield text[start:end]
        start = end


def _parse(text: str, separator: str, room: int, width: int) -> pl.DataFrame:
    schema = {str(j): pl.String for j in range(room)}
    quoting = '"' in text and _well_quoted(text, separator)
    if quoting and separator == "\t":
        quoting = not _quotes_span_rows(text, width)
    if quoting or '"' not in text or separator == "\t":
        # Piece by piece, the text is never in memory twice. A quoted cell may span lines, though.
        frames = (
            pl.read_csv(
                b"\n" + piece.encode(),  # A line of its own hides any signature of compression.
                has_header=False,
                separator=separator,
                quote_char='"' if quoting else None,
                schema=schema,
                missing_columns="insert",
                extra_columns="ignore",
                truncate_ragged_lines=True,
            )[1:]
            for piece in ([text] if quoting else _pieces(text, _PIECE))
        )
        return pl.concat(frames, rechunk=False)
    # Polars takes RFC 4180 alone; the csv module also takes 5" nails and a space before a quote.
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows: list[list[str]] = []
    start = 1
    try:
        for row in reader:
            rows.append((row + [""] * room)[:room])
            start = reader.line_num + 1
    except csv.Error as error:
        raise Refusal(
            f"Line {start:,} has a quotation mark that is not closed properly."
        ) from error
    return pl.DataFrame(rows, schema, orient="row")


def _well_quoted(text: str, separator: str) -> bool:
    end = rf"\x{ord(separator):02x}\n"
    cell = rf'(?:"(?:[^"]|"")*"|[^"{end}]*)'
    return bool(pl.Series([text]).str.contains(rf"\A{cell}(?:[{end}]{cell})*\z")[0])


def _quotes_span_rows(text: str, width: int) -> bool:
    """Whether a quoted cell of a tab-separated text would swallow a line that is a full row."""
    quoted = pl.Series([text]).str.extract_all(r'"(?:[^"]|"")*"')[0]
    spanning = quoted.filter(quoted.str.contains("\n", literal=True))
    return width > 1 and bool((spanning.str.count_matches("\t") >= width - 1).any())


def _rows(lines: list[str], separator: str) -> list[list[str]]:
    if separator == "\t":
        return [line.split("\t") for line in lines]
    if separator == " ":
        lines = [re.sub(r"[ \t]+", " ", line).strip() for line in lines]
    return list(csv.reader(lines, delimiter=separator, skipinitialspace=True))


def _usual_width(rows: list[list[str]]) -> int:
    """The width of most rows. Titles come first, so a tie goes to the later rows."""
    return Counter(map(len, reversed(rows))).most_common(1)[0][0]


def _plausibility(rows: list[list[str]]) -> float:
    """The right separator gives rows of one width, and leaves numbers whole."""
    width = _usual_width(rows)
    if width == 1:
        return 0.6
    regular = [row for row in rows if len(row) == width]
    cells = [cell.strip() for row in regular[-20:] for cell in row[:50] if cell.strip()]
    # With ", " between cells, cutting at the spaces would leave "1," looking like a number.
    numbers = [(bool(marks(cell)) or has_unit(cell)) and not cell.endswith(",") for cell in cells]
    # Cutting "a;85,3" at its comma would leave a number too.
    uncut = [";" in cell or "\t" in cell for cell in cells]
    return len(regular) / len(rows) + (sum(numbers) - sum(uncut)) / max(len(cells), 1) / 2
