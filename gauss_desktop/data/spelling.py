"""Terms as they are spelled: x, log(x), sqrt(x), x^2 and a:b."""

import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

from gauss_desktop.data.terms import Numeric, Product, Transformed
from gauss_desktop.data.transforms import LOG, SQRT, power
from gauss_desktop.words import matches

# The name of the column that a text stands for, if any.
Finder: TypeAlias = Callable[[str], str | None]

_CALL = re.compile(r"\s*(log|sqrt)\s*\((.+)\)\s*", re.IGNORECASE | re.DOTALL)
_POWER = re.compile(r"(.+)\^\s*([-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?)\s*", re.DOTALL)


def parse_term(text: str, find: Finder) -> Numeric | Transformed | Product | None:
    """The term that `text` spells, if any. A column with that very name wins, at every step.

    Each plain column is `Numeric` here. `Recipe.fit` gives it the type that its column has.
    """
    if whole := _factor(text, find):
        return whole
    pieces = text.split(":")
    # A name can hold colons itself, so each run of pieces is tried, the longest first.
    spelled: dict[int, tuple[Numeric | Transformed, ...]] = {len(pieces): ()}
    for start in reversed(range(len(pieces))):
        for end in sorted(spelled, reverse=True):
            if factor := _factor(":".join(pieces[start:end]), find):
                spelled[start] = (factor, *spelled[end])
                break
    return Product(spelled[0]) if 0 in spelled else None


def are_among(texts: Sequence[str], names: Sequence[str]) -> bool:
    """Whether every text `is_among` the names. There may be thousands of each."""
    exact = set(names)
    return all(text in exact or is_among(text, names) for text in texts)


def is_among(text: str, names: Sequence[str]) -> bool:
    """Whether `text` is one of these columns, or a term of them."""
    return parse_term(text, lambda name: name if matches(name, names) else None) is not None


def likely_columns(text: str) -> list[str]:
    """The columns that `text` would read, if it is a term and no name holds a colon."""
    found = []
    for piece in text.split(":"):
        if call := _CALL.fullmatch(piece):
            piece = call[2]
        elif raised := _POWER.fullmatch(piece):
            piece = raised[1]
        found.append(piece.strip())
    return found


def _factor(text: str, find: Finder) -> Numeric | Transformed | None:
    if not text.strip():
        return None
    if column := find(text):
        return Numeric(column)
    if (call := _CALL.fullmatch(text)) and (column := find(call[2])):
        return Transformed(column, LOG if call[1].lower() == "log" else SQRT)
    if (raised := _POWER.fullmatch(text)) and (column := find(raised[1])):
        return Transformed(column, power(float(raised[2])))
    return None
