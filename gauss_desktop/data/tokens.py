"""From text to counts of words: Unicode word runs, case-folded.

Polars does the matching: unlike Python's, its \\w keeps combining marks with their letters.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from gauss_desktop.progress import steps

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_BLOCK = 20_000


def fold(text: str) -> str:
    return unicodedata.normalize("NFC", unicodedata.normalize("NFD", text).casefold())


def pieces(text: str) -> list[tuple[str, str]]:
    """The text cut into runs, each with its word, or "" for what lies between words."""
    import polars as pl

    runs = pl.Series([text.encode(errors="replace").decode()]).str.extract_all(r"\w+|\W+")[0]
    pairs = zip(runs, runs.str.contains(r"^\w"), strict=True)
    return [(run, fold(run) if is_word else "") for run, is_word in pairs]


def count_words(texts: Sequence[str], numbers: dict[str, int]) -> csr_array:
    """Counts (texts, words). Words that are new to `numbers` are added to it."""
    import polars as pl
    from scipy.sparse import csr_array

    columns = [np.zeros(0, np.int32)]
    lengths = [np.zeros(1, np.int32)]
    for start in steps(range(0, len(texts), _BLOCK)):
        folded = [t.lower() if t.isascii() else fold(t) for t in texts[start : start + _BLOCK]]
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
