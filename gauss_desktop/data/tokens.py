"""From text to counts of words: Unicode word runs, case-folded.

A run in a script that has no spaces gives its overlapping pairs of characters.

Polars does the matching: unlike Python's, its \\w keeps combining marks with their letters.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gauss_desktop.progress import steps

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_BLOCK = 20_000
_UNSPACED_SCRIPTS = {
    "Han": "\u3005-\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff",
    "Hiragana": "\u3041-\u3096\u3099\u309a\u309d-\u309f",
    "Katakana": "\u30a1-\u30fa\u30fc-\u30ff\u31f0-\u31ff\uff66-\uff9f",
    "Thai": "\u0e01-\u0e3a\u0e40-\u0e4e",
    "Lao": "\u0e81-\u0ece",
    "Myanmar": "\u1000-\u103f\u1050-\u108f",
    "Khmer": "\u1780-\u17d3",
}
UNSPACED = f"[{''.join(_UNSPACED_SCRIPTS.values())}]"


def fold(text: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).casefold())


def pieces(text: str) -> list[tuple[str, str]]:
    """The text cut into runs, each with its word, or "" for what lies between words."""
    import polars as pl

    pattern = rf"{UNSPACED}+|[\w--{UNSPACED}]+|[\W--{UNSPACED}]+"
    runs = pl.Series([text.encode(errors="replace").decode()]).str.extract_all(pattern)[0]
    found = []
    for run, is_word in zip(runs, runs.str.contains(r"^\w"), strict=True):
        if re.match(UNSPACED, run):
            # Each pair stands at its first character, and the last pair at both of its own.
            *firsts, last = _pairs(fold(run))
            found += [*((pair[0], pair) for pair in firsts), (last, last)]
        else:
            found.append((run, fold(run) if is_word else ""))
    return found


def _pairs(run: str) -> list[str]:
    return [run[i : i + 2] for i in range(max(len(run) - 1, 1))]


def _spaced(text: str) -> str:
    """The text with its pairs of characters written out as words."""
    return re.sub(f"{UNSPACED}+", lambda run: f" {' '.join(_pairs(run[0]))} ", text)


def count_words(texts: Sequence[str], numbers: dict[str, int], pairs: bool = True) -> csr_array:
    """Counts (texts, words). Words that are new to `numbers` are added to it.

    Without `pairs` every run is one word, as it is to a model from a version 1 parameter file.
    """
    import polars as pl
    from scipy.sparse import csr_array

    columns = [np.zeros(0, np.int32)]
    lengths = [np.zeros(1, np.int32)]
    for start in steps(range(0, len(texts), _BLOCK)):
        folded = [t.lower() if t.isascii() else fold(t) for t in texts[start : start + _BLOCK]]
        if pairs:
            folded = [text if text.isascii() else _spaced(text) for text in folded]
        lists = pl.Series(folded, dtype=pl.String).str.extract_all(r"\w+")
        words = lists.explode().drop_nulls()
        distinct = words.unique(maintain_order=True)
        ids = np.array([numbers.setdefault(w, len(numbers)) for w in distinct.to_list()], np.int32)
        if len(words):
            columns.append(ids[words.cast(pl.Enum(distinct)).to_physical().to_numpy()])
        lengths.append(lists.list.len().to_numpy().astype(np.int32))
    places = np.concatenate(columns)
    ends = np.cumsum(np.concatenate(lengths), dtype=np.int32)
    counts = csr_array((np.ones(len(places), np.int32), places, ends), (len(texts), len(numbers)))
    counts.sum_duplicates()
    return counts
