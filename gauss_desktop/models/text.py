"""Naive Bayes for text, Bernoulli and multinomial. V counts words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Ints

if TYPE_CHECKING:
    from scipy.sparse import csr_array

TEXT_MODELS = {"bernoulli-nb": "Bernoulli", "multinomial-nb": "Multinomial"}


class Tally(NamedTuple):
    """For each class: its messages (K,), and each word's occurrences and messages (K, V).

    These are whole numbers, so unlike moments they can be subtracted exactly.
    """

    sizes: Ints
    occurrences: Ints
    presences: Ints

    @staticmethod
    def of(counts: csr_array, labels: Ints, classes: int) -> Tally:
        size = counts.shape[1]
        cells = np.repeat(labels.astype(np.intp) * size, np.diff(counts.indptr)) + counts.indices
        occurrences = np.bincount(cells, counts.data, classes * size).astype(np.intp)
        presences = np.bincount(cells, minlength=classes * size)
        sizes = np.bincount(labels, minlength=classes)
        return Tally(sizes, occurrences.reshape(classes, size), presences.reshape(classes, size))

    def plus(self, other: Tally, sign: int = 1) -> Tally:
        """`other` may know more words."""
        more = (0, 0), (0, other.presences.shape[1] - self.presences.shape[1])
        words = (
            np.pad(ours, more) + sign * theirs
            for ours, theirs in zip(self[1:], other[1:], strict=True)
        )
        return Tally(self.sizes + sign * other.sizes, *words)


def choose_vocabulary(tally: Tally, words: Sequence[str], least: int, most: int) -> Ints:
    """Words that occur `least` times. With `most`, the commonest; of equals, the first by name."""
    totals = tally.occurrences.sum(0)
    kept = np.flatnonzero(totals >= max(least, 1))
    if not 0 < most < len(kept):
        return kept
    edge = np.partition(totals[kept], -most)[-most]
    sure = np.flatnonzero(totals > edge)
    tied = sorted(np.flatnonzero(totals == edge).tolist(), key=words.__getitem__)
    return np.sort(np.concatenate([sure, tied[: most - len(sure)]]))


class Evidence(NamedTuple):
    """Each class's log score (K,) in parts. `words` (K, m) goes with the message's known words."""

    prior: Floats
    words: Floats
    absent: Floats


@dataclass(frozen=True, eq=False)
class TextModel:
    bernoulli: bool
    priors: Floats
    chances: Floats  # P(word | class), (K, V)

    @staticmethod
    def fit(tally: Tally, bernoulli: bool, alpha: float, priors: Floats | None) -> TextModel:
        """`tally` has just the classes with messages, and the words of the vocabulary."""
        counts = tally.presences if bernoulli else tally.occurrences
        totals = tally.sizes + 2 * alpha if bernoulli else counts.sum(1) + alpha * counts.shape[1]
        weights = tally.sizes if priors is None else priors
        chances = (counts + alpha) / np.where(totals, totals, 1)[:, None]
        return TextModel(bernoulli, weights / weights.sum(), chances)

    @cached_property
    def _terms(self) -> tuple[Floats, Floats, Floats, Floats]:
        """Finite logs for presence and absence, and where each is in truth log 0."""
        never = self.chances == 0
        always = (self.chances == 1) & self.bernoulli
        present = np.log(np.where(never, 1, self.chances))
        absent = (
            np.log1p(-np.where(always, 0, self.chances))
            if self.bernoulli
            else np.zeros(never.shape)
        )
        return present, absent, never * 1.0, always * 1.0

    def scores(self, counts: csr_array) -> Floats:
        """Log joint probabilities (N, K), −∞ where a class is ruled out."""
        present, absent, never, always = self._terms
        if self.bernoulli:
            counts = counts.sign()
        scores = np.log(self.priors) + absent.sum(1) + counts @ (present - absent).T
        if never.any() or always.any():
            scores[always.sum(1) + counts @ (never - always).T > 0] = -np.inf
        return np.asarray(scores)

    def evidence(self, words: Ints, times: Ints) -> Evidence:
        """For one message, with these distinct words so many times each."""
        present, absent, never, always = self._terms
        each = np.where(
            never[:, words], -np.inf, present[:, words] * (1 if self.bernoulli else times)
        )
        missing = always.sum(1) > always[:, words].sum(1)
        rest = np.where(missing, -np.inf, absent.sum(1) - absent[:, words].sum(1))
        return Evidence(np.log(self.priors), each, rest)

    @property
    def parameter_count(self) -> int:
        classes, size = self.chances.shape
        return int(classes - 1 + classes * (size if self.bernoulli else max(size - 1, 0)))
