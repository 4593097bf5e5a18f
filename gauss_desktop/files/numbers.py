"""Numbers as people and spreadsheets spell them."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from gauss_desktop.numerics.arrays import Floats

# A label may well be "-" or "None", so labels have fewer ways of being missing.
LABEL_GAPS = ["", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "?", "#N/A"]
NUMBER_GAPS = sorted({gap.lower() for gap in LABEL_GAPS} | {"none", "-", "--", "–", "—", "."})

WIDE_DIGITS = str.maketrans("０１２３４５６７８９．－", "0123456789.-")

_SPACES = " '’\u00a0\u2009\u202f"
_ORNAMENTS = "$€£¥₹"
_GROUPED = rf"[1-9]\d{{0,2}}(?:[,{_SPACES}]\d{{2,3}})*[,{_SPACES}]\d{{3}}"
_POINT_NUMBER = rf"[-+]?(?:(?:{_GROUPED}|\d+)(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_SWAP = str.maketrans(",.", ".,")
_bare = re.compile(rf"^[-+−({_ORNAMENTS}\s]+|[)%{_ORNAMENTS}\s]+$").sub
_is_point_number = re.compile(_POINT_NUMBER).fullmatch
# The commonest spellings, which a wide table has millions of. The group reads under either mark.
_plain = re.compile(r"-?(?:(\d+|[1-9]\d{0,2}\.\d{3})|\d+\.\d+)", re.ASCII).fullmatch
_GAPS = frozenset(NUMBER_GAPS)


def marks(cell: str) -> str:
    """The decimal marks under which the cell is a number: none, one or both of ".,"."""
    if len(cell) > 400:
        return ""
    if plain := _plain(cell):
        return ".," if plain[1] else "."
    bare = _bare("", cell.translate(WIDE_DIGITS))
    point = _is_point_number(bare)
    comma = _is_point_number(bare.translate(_SWAP))
    return ("." if point else "") + ("," if comma else "")


def is_like_number(cell: str) -> bool:
    """A cell that starts like a number is a typo to report, not a name."""
    return bool(marks(cell) or re.fullmatch(r"[-+.,\d]+\w?", cell))


def has_unit(cell: str) -> bool:
    """Whether a cell is a measurement and its unit, such as 39.1 mm."""
    found = re.fullmatch(r"(.*\d)\s*([^\W\d]|°)[^\s\d,;|]{0,7}", cell)
    return bool(found and marks(found[1]))


def is_gap(cell: str | None) -> bool:
    return cell is None or cell.lower() in _GAPS


def mostly_numbers(cells: Iterable[str | None]) -> bool:
    filled = list(filter(None, cells))
    if filled and all(map(_plain, filled)):
        return True
    votes = [bool(marks(cell)) for cell in filled if not is_gap(cell)]
    return 2 * sum(votes) >= len(votes) > 0


def decimal_mark(cells: Iterable[str | None]) -> str:
    """The mark that the cells prove, or "" if all of them read either way, as 1,234 does."""
    votes = [marks(cell) for cell in cells if cell and ("," in cell or "." in cell)]
    points = votes.count(".")
    commas = votes.count(",")
    return "," if commas > points else "." if points else ""


def has_more_values(values: Floats, most: int) -> bool:
    """Whether the first thousand values are more than `most` different ones, and a gap."""
    ordered = np.sort(values[:1000])
    return bool(np.count_nonzero(ordered[1:] > ordered[:-1]) > most)


def values_of(texts: Sequence[str], mark: str) -> Floats:
    """The values of those texts that are numbers."""
    values = parse(pl.Series(texts, dtype=pl.String), mark)
    return values.filter(values.is_finite()).to_numpy()


def parse(cells: pl.Series, mark: str) -> pl.Series:
    """Floats, with null for every cell that is no number."""
    if mark == ",":
        if cells.str.contains(".", literal=True).any():
            cells = cells.str.replace_many([",", "."], [".", ","])
        else:
            cells = cells.str.replace(",", ".", literal=True)
    values = cells.cast(pl.Float64, strict=False)
    if values.null_count() == cells.null_count():
        return values
    odd = (values.is_null() & cells.is_not_null()).arg_true()
    spelled = (
        cells.gather(odd)
        .str.replace_many({chr(wide): chr(plain) for wide, plain in WIDE_DIGITS.items()})
        .str.replace("−", "-", literal=True)
        .str.replace_all(rf"\s*[{_ORNAMENTS}]\s*", "")
        .str.replace(r"^\((.*)\)$", "-$1")
        .str.replace(r"\s*%$", "e-2")
        .str.extract(f"^({_POINT_NUMBER})$")
        .str.replace_all(f"[,{_SPACES}]", "")
    )
    return values.scatter(odd, spelled.cast(pl.Float64, strict=False))
