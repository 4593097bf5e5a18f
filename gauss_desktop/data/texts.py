"""Texts that are each split into words once, and counts of those words by class."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gauss_desktop.data.tokens import count_words
from gauss_desktop.lazy import lazy
from gauss_desktop.numerics.arrays import Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class WordCounts(NamedTuple):
    """For each class: its messages (K,), and each word's occurrences and messages (K, V).

    These are whole numbers, so unlike moments they can be subtracted exactly.
    """

    sizes: Ints
    occurrences: Ints
    presences: Ints

    @staticmethod
    def of(counts: csr_array, labels: Ints, classes: int) -> WordCounts:
        """Sum the rows of `counts` (N, V) by class."""
        size = counts.shape[1]
        cells = np.repeat(labels.astype(np.intp) * size, np.diff(counts.indptr)) + counts.indices
        occurrences = np.bincount(cells, counts.data, classes * size).astype(np.intp)
        presences = np.bincount(cells, minlength=classes * size)
        sizes = np.bincount(labels, minlength=classes)
        shape = classes, size
        return WordCounts(sizes, occurrences.reshape(shape), presences.reshape(shape))

    def plus(self, other: WordCounts, sign: int = 1) -> WordCounts:
        """Add or subtract `other`, which may know more words."""
        more = (0, 0), (0, other.presences.shape[1] - self.presences.shape[1])
        return WordCounts(
            self.sizes + sign * other.sizes,
            np.pad(self.occurrences, more) + sign * other.occurrences,
            np.pad(self.presences, more) + sign * other.presences,
        )

    def select(self, classes: Ints, words: Ints) -> WordCounts:
        return WordCounts(
            self.sizes[classes],
            self.occurrences[classes].take(words, axis=1),
            self.presences[classes].take(words, axis=1),
        )


class WordIndex(NamedTuple):
    """Every word, its number, and how often it occurs in each text (texts, words)."""

    words: list[str]
    numbers: dict[str, int]
    counts: csr_array


class TextStore:
    """The texts that a column refers to by position. It only ever grows, so undo is cheap."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self._last_counted: tuple[Ints, WordCounts] | None = None

    @lazy
    def index(self) -> WordIndex:
        numbers: dict[str, int] = {}
        counts = count_words(self.texts, numbers)
        return WordIndex(list(numbers), numbers, counts)

    def extended(self, texts: Sequence[str]) -> TextStore:
        """A store with `texts` after these. Only the new ones need splitting into words."""
        store = TextStore([*self.texts, *texts])
        if "index" in vars(self):
            from scipy.sparse import csr_array, vstack

            numbers = dict(self.index.numbers)
            added = count_words(texts, numbers)
            old = self.index.counts
            widened = csr_array((old.data, old.indices, old.indptr), (old.shape[0], len(numbers)))
            counts = csr_array(vstack([widened, added], "csr"))
            vars(store)["index"] = WordIndex(list(numbers), numbers, counts)
            store._last_counted = self._last_counted
        return store

    def count_by_class(self, positions: Ints, labels: Ints, classes: int) -> WordCounts:
        """Count the words of distinct texts, reading only those that differ from the last call."""
        counts = self.index.counts
        now, before = np.full((2, len(self.texts)), -1, np.int16)
        now[positions] = labels
        last = self._last_counted
        if last and len(last[1].sizes) == classes:
            before[: len(last[0])], total = last
        else:
            total = WordCounts.of(counts[:0], labels[:0], classes)
        for state, sign in ((before, -1), (now, 1)):
            rows = np.flatnonzero((now != before) & (state >= 0))
            total = total.plus(WordCounts.of(counts[rows], state[rows], classes), sign)
        self._last_counted = now, total
        return total
