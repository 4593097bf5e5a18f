"""Small pieces of English and of text handling that every layer shares."""

import itertools
import re
import unicodedata
from collections.abc import Container, Iterable, Sequence


def count(n: int, noun: str, plural: str = "") -> str:
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def quoted(text: str) -> str:
    short = " ".join(text.split())
    return f"“{short if len(short) <= 60 else short[:59] + '…'}”"


def listed(names: Sequence[str], most: int = 8) -> str:
    """“a”, “b” and “c”, cut short after `most`."""
    parts = [quoted(name) for name in names[:most]]
    if len(names) > most:
        parts.append(f"{len(names) - most:,} more")
    return joined(parts)


def joined(parts: Sequence[str]) -> str:
    """a, b and c."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def tidy(name: str) -> str:
    """Names that differ only by outer spaces or Unicode form are the same name."""
    return unicodedata.normalize("NFC", name.strip())


def unique_name(name: str, taken: Container[str]) -> str:
    """`name`, with the first suffix (2), (3), … that makes it none of those taken."""
    numbered = (f"{name} ({n})" for n in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)


def file_stem(title: str) -> str:
    """What every system allows of a title in a file's name. It may be empty."""
    return " ".join(re.sub(r'[<>:"/\\|?*\x00-\x1f]', " ", title).split())[:50].strip(" .")


def matches(name: str, names: Sequence[str]) -> list[int]:
    """Where `name` stands in `names`: as written if it does, otherwise in any letter case."""
    name = tidy(name)
    exact = [i for i, other in enumerate(names) if other == name]
    folded = name.casefold().split()
    return exact or [i for i, other in enumerate(names) if other.casefold().split() == folded]


def natural_order(labels: Iterable[str]) -> list[str]:
    """Sort so that −1 < 0.5 < 9 < 10, and a9 < a10."""

    def key(label: str) -> tuple[object, ...]:
        if re.fullmatch(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?", label):
            return 0, float(label.replace("−", "-").replace(",", ".")), label
        parts = re.split(r"(\d+)", label.casefold())
        return 1, [float(p) if i % 2 else p for i, p in enumerate(parts)], label

    return sorted(labels, key=key)


def line_range(text: str) -> tuple[int, int]:
    """4-120 as (4, 120), and 4- as (4, 0). Raises ValueError for anything else."""
    found = re.fullmatch(r"\s*(\d{1,9})\s*(?:[-–]\s*(\d{0,9}))?\s*", text)
    if not found or not 0 < int(found[1]) <= int(found[2] or found[1]):
        raise ValueError(text)
    return int(found[1]), int(found[2] or 0)


def without_flags(text: str) -> str:
    """A message for the window, where the command's (--options) mean nothing."""
    return re.sub(r" \(--[a-z][^()]*\)", "", text)
