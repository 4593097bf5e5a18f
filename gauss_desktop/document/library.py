"""The texts of a corpus, each split into words once.

A text study's points have no columns: a point's origin is its text's number here. So deleting,
relabelling and undoing are the same edits as for any points, and the library only ever grows.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gauss_desktop.document.points import Points
from gauss_desktop.models.text import Tally
from gauss_desktop.models.tokens import count_words
from gauss_desktop.numerics.arrays import Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Index(NamedTuple):
    numbers: dict[str, int]
    words: list[str]
    counts: csr_array


class Library:
    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = texts
        self._last: tuple[Ints, Tally] | None = None

    @cached_property
    def index(self) -> Index:
        numbers: dict[str, int] = {}
        counts = count_words(self.texts, numbers)
        return Index(numbers, list(numbers), counts)

    def extended(self, texts: Sequence[str]) -> Library:
        from scipy.sparse import csr_array, vstack

        numbers = dict(self.index.numbers)
        old = self.index.counts
        added = count_words(texts, numbers)
        widened = csr_array((old.data, old.indices, old.indptr), (old.shape[0], len(numbers)))
        library = Library([*self.texts, *texts])
        library.index = Index(numbers, list(numbers), csr_array(vstack([widened, added], "csr")))
        library._last = self._last
        return library

    def tally(self, points: Points) -> Tally:
        """Only the messages that differ from the last call's are counted again."""
        counts = self.index.counts
        classes = points.class_count
        labels, before = np.full((2, len(self.texts)), -1, np.int16)
        labels[points.origins] = points.labels
        if (last := self._last) and len(last[1].sizes) == classes:
            before[: len(last[0])], tally = last
        else:
            tally = Tally.of(counts[:0], labels[:0], classes)
        for state, sign in ((before, -1), (labels, 1)):
            rows = np.flatnonzero((labels != before) & (state >= 0))
            tally = tally.plus(Tally.of(counts[rows], state[rows], classes), sign)
        self._last = labels, tally
        return tally
