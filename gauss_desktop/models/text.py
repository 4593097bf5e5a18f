"""Naive Bayes for text, Bernoulli and multinomial. V counts words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar, NamedTuple

import numpy as np

from gauss_desktop.data.columns import TextColumn
from gauss_desktop.data.texts import WordCounts
from gauss_desktop.data.tokens import count_words, pieces
from gauss_desktop.lazy import lazy
from gauss_desktop.models.records import Record, numbers
from gauss_desktop.models.spec import Estimate, ModelSpec, Option, TrainingData
from gauss_desktop.numerics.arrays import Floats, Ints, Mask

if TYPE_CHECKING:
    from scipy.sparse import csr_array

ALPHA = Option(
    1.0, "Smoothing α", "add A to the count of every word or level (default: 1)", "A",
    regulariser=True,
)  # fmt: skip
MAX_WORDS = Option(0, "Most words (0 for all)", "keep only the V commonest words", "V", most=10**9)
MIN_COUNT = Option(
    1, "Least count of a word", "keep only words that occur C times", "C", most=10**9
)
FIXED_WORDS = Option("", "Fixed words", "use just these words, in place of the commonest", "A,B")


class Vocabulary(NamedTuple):
    """The words that a model knows: those of a longer list that have the rising `numbers`."""

    all_words: Sequence[str]
    numbers: Ints
    character_pairs: bool = True

    def words(self, places: Ints | slice = slice(None)) -> list[str]:
        return [self.all_words[i] for i in self.numbers[places].tolist()]

    def count_in(self, messages: TextColumn) -> csr_array:
        """Counts (N, V). The messages that it was chosen from are not split into words again."""
        if "index" in vars(messages.store) and messages.store.index.words is self.all_words:
            return messages.store.index.counts[messages.values][:, self.numbers]
        known = {word: i for i, word in enumerate(self.words())}
        return count_words(messages.texts(), known, self.character_pairs)[:, : len(self.numbers)]


class WordEvidence(NamedTuple):
    """Each class's log score (K,) in parts. `words` (K, m) goes with the message's known words."""

    prior: Floats
    words: Floats
    absent: Floats

    @property
    def scores(self) -> Floats:
        return np.asarray(self.prior + self.words.sum(1) + self.absent)


class _Logs(NamedTuple):
    """Finite logs (K, V) for presence and absence, and a 1 where each is in truth log 0."""

    present: Floats
    absent: Floats
    never: Floats
    always: Floats


@dataclass(frozen=True, eq=False)
class TextClassifier:
    """`probabilities` (K, V) are P(word | class). A loaded model has no `counts`."""

    bernoulli: bool
    priors: Floats
    probabilities: Floats
    vocabulary: Vocabulary
    counts: WordCounts | None = None

    @property
    def used(self) -> Mask:
        return np.ones(1, bool)

    @property
    def parameter_count(self) -> int:
        classes, size = self.probabilities.shape
        return int(classes - 1 + classes * (size if self.bernoulli else max(size - 1, 0)))

    def formula(self) -> None:
        return None

    def scores(self, messages: TextColumn) -> Floats:
        """Log joint probabilities (N, K), −∞ where a class is ruled out."""
        present, absent, never, always = self._logs
        counts = self.vocabulary.count_in(messages)
        if self.bernoulli:
            counts = counts.sign()
        scores = np.log(self.priors) + absent.sum(1) + counts @ (present - absent).T
        if never.any() or always.any():
            scores[always.sum(1) + counts @ (never - always).T > 0] = -np.inf
        return np.asarray(scores)

    def evidence(self, words: Ints, times: Ints) -> WordEvidence:
        """The evidence in one message, which has these distinct words so many times each."""
        present, absent, never, always = self._logs
        each = present[:, words] if self.bernoulli else present[:, words] * times
        lacks_one = always.sum(1) > always[:, words].sum(1)
        rest = np.where(lacks_one, -np.inf, absent.sum(1) - absent[:, words].sum(1))
        return WordEvidence(np.log(self.priors), np.where(never[:, words], -np.inf, each), rest)

    @lazy
    def _logs(self) -> _Logs:
        never = self.probabilities == 0
        always = (self.probabilities == 1) & self.bernoulli
        present = np.log(np.where(never, 1, self.probabilities))
        absent = np.zeros(never.shape)
        if self.bernoulli:
            absent = np.log1p(-np.where(always, 0, self.probabilities))
        return _Logs(present, absent, never.astype(float), always.astype(float))


@dataclass(frozen=True)
class TextSpec(ModelSpec):
    """Words are independent within a class. The vocabulary is part of the fit."""

    bernoulli: ClassVar[bool]
    task = "text"

    alpha: float = ALPHA.field()
    max_words: int = MAX_WORDS.field()
    min_count: int = MIN_COUNT.field()
    fixed_words: str = FIXED_WORDS.field()

    def estimate(self, data: TrainingData) -> Estimate:
        points = data.rows
        assert points.messages is not None
        store = points.messages.store
        counts = points.word_counts()
        if fixed := self.fixed_vocabulary():
            vocabulary = Vocabulary(fixed, np.arange(len(fixed)))
            # A word that no message has is counted in a last column of zeros.
            columns = np.array([store.index.numbers.get(word, -1) for word in fixed])
            zeros = np.zeros((len(counts.sizes), counts.presences.shape[1] + 1), np.intp)
            counts = counts.plus(WordCounts(zeros[:, 0], zeros, zeros))
        else:
            vocabulary = self._vocabulary(counts, store.index.words)
            columns = vocabulary.numbers
        counts = counts.select(data.classes, columns)
        classifier = self.from_counts(counts, vocabulary, data.priors)
        if len(vocabulary.numbers):
            return Estimate(classifier)
        notes = ("The vocabulary is empty, so the priors decide every message.",)
        return Estimate(classifier, notes)

    def fixed_vocabulary(self) -> list[str]:
        """The distinct words that the user has fixed, in order, whether or not they occur."""
        runs = pieces(self.fixed_words) if self.fixed_words else []
        return list(dict.fromkeys(word for _, word in runs if word))

    def from_counts(
        self, counts: WordCounts, vocabulary: Vocabulary, priors: Floats | None
    ) -> TextClassifier:
        """Smooth and divide counts that are of just the vocabulary's words."""
        if self.bernoulli:
            seen = counts.presences
            totals = counts.sizes + 2 * self.alpha
        else:
            seen = counts.occurrences
            totals = seen.sum(1) + self.alpha * seen.shape[1]
        probabilities = (seen + self.alpha) / np.where(totals, totals, 1)[:, None]
        if priors is None:
            priors = counts.sizes / counts.sizes.sum()
        return TextClassifier(self.bernoulli, priors, probabilities, vocabulary, counts)

    def to_record(self, parameters: TextClassifier) -> Record:
        words = parameters.vocabulary.words()
        order = sorted(range(len(words)), key=words.__getitem__)
        return {
            "alpha": self.alpha,
            "most_words": self.max_words,
            "least_count": max(self.min_count, 1),
            "character_pairs": parameters.vocabulary.character_pairs,
            "vocabulary": [words[i] for i in order],
            "word_probabilities": parameters.probabilities[:, order].tolist(),
        }

    @classmethod
    def from_record(cls, record: Record, classes: int, d: int) -> TextClassifier:
        words = record["vocabulary"]
        probabilities = numbers(record, "word_probabilities", classes, len(words))
        if d != 1 or len(set(words)) < len(words):
            raise ValueError("it needs one column of text, and distinct words")
        if ((probabilities < 0) | (probabilities > 1)).any():
            raise ValueError("a probability is not between 0 and 1")
        vocabulary = Vocabulary(words, np.arange(len(words)), bool(record.get("character_pairs")))
        priors = numbers(record, "priors", classes)
        return TextClassifier(cls.bernoulli, priors, probabilities, vocabulary)

    def _vocabulary(self, counts: WordCounts, words: Sequence[str]) -> Vocabulary:
        """The commonest of the words that occur often enough; of equals, the first by name."""
        totals = counts.occurrences.sum(0)
        common = np.flatnonzero(totals >= max(self.min_count, 1))
        if not 0 < self.max_words < len(common):
            return Vocabulary(words, common)
        edge = np.partition(totals[common], -self.max_words)[-self.max_words]
        sure = np.flatnonzero(totals > edge)
        tied = sorted(np.flatnonzero(totals == edge).tolist(), key=words.__getitem__)
        chosen = np.concatenate([sure, tied[: self.max_words - len(sure)]])
        return Vocabulary(words, np.sort(chosen))


@dataclass(frozen=True)
class BernoulliNaiveBayes(TextSpec):
    """A message is the set of its words, and absent words are evidence too."""

    name = "bernoulli-nb"
    title = "Bernoulli"
    long_title = "Bernoulli naive Bayes"
    bernoulli = True


@dataclass(frozen=True)
class MultinomialNaiveBayes(TextSpec):
    """Each occurrence of a word is evidence."""

    name = "multinomial-nb"
    title = "Multinomial"
    long_title = "Multinomial naive Bayes"
    bernoulli = False
