"""Which spellings of a label are the same label."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from gauss_desktop.files.numbers import WIDE_DIGITS
from gauss_desktop.files.spreadsheet_text import escaped
from gauss_desktop.words import natural_order, tidy


def same_value(label: str) -> str:
    """One spelling for 1, 1.0 and １, and one for True and TRUE. 007 and 1.10 may be codes."""
    plain = tidy(label).translate(WIDE_DIGITS)
    if plain.lower() in ("true", "false"):
        return plain.lower()
    # 1.000 could be a thousand.
    whole = re.fullmatch(r"(-?(?:0|[1-9]\d*))[.,](?:00?|0{4,})", plain)
    return whole[1] if whole else plain


def loose_spelling(label: str) -> str:
    """What labels share if they differ only by letter case, width, a full stop or last zeros."""
    plain = unicodedata.normalize("NFKC", same_value(label)).casefold()
    if re.fullmatch(r"-?\d+[.,]\d{1,2}", plain):
        return plain.replace(",", ".").rstrip("0")
    return plain.rstrip(".") or plain


def grouped(labels: Iterable[str], key: Callable[[str], str]) -> list[list[str]]:
    """The labels that share a key. The plainest of each group is first."""
    groups = defaultdict(list)
    for label in sorted(labels, key=lambda label: (not label.isascii(), len(label), label)):
        groups[key(label)].append(label)
    return list(groups.values())


def levels_of(spellings: Iterable[str], ignore_case: bool) -> list[str]:
    """One name for each label, in natural order."""
    groups = grouped(spellings, loose_spelling if ignore_case else same_value)
    return natural_order(group[0] for group in groups)


def lookalikes(levels: Sequence[str]) -> list[list[str]]:
    """Groups of levels that may be one. They may not: AA and Aa can be two genotypes."""
    return [group for group in grouped(levels, loose_spelling) if len(group) > 1]


def matcher(levels: Sequence[str]) -> Callable[[str], int | None]:
    """A function that gives a cell's place among `levels`, if just one of them can be meant."""
    exact = {escaped(level): k for k, level in enumerate(levels)}  # As an export spells it.
    exact |= {level: k for k, level in enumerate(levels)}
    looser = [
        (key, {key(group[0]): exact[group[0]] for group in grouped(levels, key) if len(group) == 1})
        for key in (same_value, loose_spelling)
    ]

    def place(cell: str) -> int | None:
        found = [exact.get(tidy(cell)), *(places.get(key(cell)) for key, places in looser)]
        return next((k for k in found if k is not None), None)

    return place
