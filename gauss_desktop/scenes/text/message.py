"""What the text model makes of the typed message."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from gauss_desktop.data import tokens
from gauss_desktop.data.texts import TextStore
from gauss_desktop.document import edits
from gauss_desktop.models.decisions import softmax
from gauss_desktop.models.evidence import compared_pair, log_odds
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.text import TextClassifier, TextSpec, WordEvidence
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.scenes.controls import Button, Notice
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.words import listed, quoted


@dataclass(frozen=True, slots=True, eq=False)
class ScoredMessage:
    """The log-odds are of `pair`[1] against `pair`[0]. Class numbers are the fit's own.

    Without `posteriors`, the message is impossible under every class.
    """

    classifier: TextClassifier
    pieces: list[tuple[str, str]]
    words: list[str]
    places: Ints  # Of those words in the vocabulary.
    times: Ints
    unknown: list[str]
    evidence: WordEvidence
    posteriors: Floats | None
    decision: int
    pair: tuple[int, int]

    def odds(self, part: Floats) -> Floats:
        return log_odds(part, self.pair)


def text_spec(frame: Frame) -> TextSpec:
    spec = frame.results.spec
    assert isinstance(spec, TextSpec)
    return spec


def scored_message(frame: Frame) -> ScoredMessage | None:
    state, results = frame
    messages = state.study.points.messages
    if results.model is None or messages is None:
        return None
    return results.cache.get(_score, results.model, messages.store, state.view.message)


def _score(model: FittedModel, store: TextStore, message: str) -> ScoredMessage:
    classifier: TextClassifier = model.parameters
    vocabulary = classifier.vocabulary.numbers
    pieces = tokens.pieces(message)
    times = Counter(word for _, word in pieces if word)
    numbers = store.index.numbers
    if (all_words := classifier.vocabulary.all_words) is not store.index.words:
        numbers = {word: i for i, word in enumerate(all_words)}
    ids = np.array([numbers.get(word, -1) for word in times], np.intp)
    places = np.searchsorted(vocabulary, ids)
    known = np.append(vocabulary, -2)[places] == ids
    words = [word for word, found in zip(times, known, strict=True) if found]
    unknown = [word for word, found in zip(times, known, strict=True) if not found]
    counts = np.array([times[word] for word in words], np.intp)
    evidence = classifier.evidence(places[known], counts)
    scores = evidence.scores
    posteriors = None
    decision = -1
    if np.isfinite(scores).any():
        posteriors = softmax(scores[None])[0]
        decision = int(model.decide(posteriors[None])[0])
    return ScoredMessage(
        classifier=classifier,
        pieces=pieces,
        words=words,
        places=places[known],
        times=counts,
        unknown=unknown,
        evidence=evidence,
        posteriors=posteriors,
        decision=decision,
        pair=compared_pair(scores),
    )


def pair_classes(frame: Frame, found: ScoredMessage) -> tuple[int, int]:
    """The schema's numbers for the two classes that are compared."""
    against, towards = frame.results.classes[list(found.pair)].tolist()
    return against, towards


def tints(frame: Frame) -> list[tuple[str, str | None]]:
    """The message in runs, each with its tint: "" for none, and None for an ignored word."""
    if (found := scored_message(frame)) is None:
        return []
    colours = [frame.state.colour(k) for k in pair_classes(frame, found)]
    odds = found.odds(found.evidence.words) / (1 if found.classifier.bernoulli else found.times)
    shades: dict[str, str] = {"": ""}
    for word, value in zip(found.words, odds.tolist(), strict=True):
        strength = round(0.06 + 0.55 * min(abs(value) / 4, 1), 2)
        shades[word] = frame.state.theme.tint(colours[value > 0], strength)
    return [(run, shades.get(word)) for run, word in found.pieces]


def text_notice(frame: Frame) -> Notice | None:
    model = frame.results.model
    found = scored_message(frame)
    if model is None or found is None:
        return Notice(
            "A filter needs messages of two classes. Type one, pick its class and add it.",
            [Button("Open a corpus…", "open")],
        )
    if model.notes:
        return Notice(" ".join(model.notes))
    reasons = [_why_ruled_out(found, i, name) for i, name in enumerate(model.classes)]
    sentences = list(filter(None, reasons))[:2]
    if not sentences:
        return None
    if found.posteriors is None:
        sentences.insert(0, "This message is impossible under every class.")
    sentences.append("Smoothing adds α to every count, so that none is zero.")
    return Notice(" ".join(sentences), [Button("Smooth with α = 1", edits.set_options(alpha=1.0))])


def _why_ruled_out(found: ScoredMessage, i: int, name: str) -> str:
    if unseen := [found.words[j] for j in np.flatnonzero(np.isinf(found.evidence.words[i]))]:
        return f"{quoted(name)} is ruled out by {listed(unseen, 2)}, never seen in it."
    if np.isinf(found.evidence.absent[i]):
        always = np.setdiff1d(np.flatnonzero(found.classifier.probabilities[i] == 1), found.places)
        word = quoted(found.classifier.vocabulary.words(always[:1])[0])
        return f"{quoted(name)} is ruled out by the lack of {word}, which all its messages have."
    return ""
