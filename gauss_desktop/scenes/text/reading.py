"""The text model of a frame, and what it makes of the typed message."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from gauss_desktop.document import edits
from gauss_desktop.document.corpus import Counted, TextFit
from gauss_desktop.document.library import Library
from gauss_desktop.models import tokens
from gauss_desktop.models.decisions import decide, softmax
from gauss_desktop.models.text import Evidence
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.scenes.controls import Button, Notice
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.words import listed, quoted


def library_of(frame: Frame) -> Library:
    assert frame.study.library is not None
    return frame.study.library


def counted(frame: Frame) -> Counted:
    library = library_of(frame)
    settings = frame.settings
    points = frame.study.points
    key = points, settings.least_count, settings.most_words
    return frame.kept("counted", key, lambda: Counted.of(library, library.tally(points), settings))


def text_fit(frame: Frame) -> TextFit | None:
    base = counted(frame)
    settings = frame.settings
    if len(base.classes) < 2:
        return None
    key = base, frame.model, settings.alpha, settings.priors
    return frame.kept("text fit", key, lambda: base.fit(frame.model, settings))


@dataclass(frozen=True, slots=True, eq=False)
class Reading:
    """The log-odds are of `pair`[1] against `pair`[0]. Class numbers are the fit's own.

    Without `posteriors`, the message is impossible under every class.
    """

    pieces: list[tuple[str, str]]
    words: list[str]
    places: Ints  # Of those words in the vocabulary.
    times: Ints
    unknown: list[str]
    evidence: Evidence
    posteriors: Floats | None
    decision: int
    pair: tuple[int, int]

    def odds(self, part: Floats) -> Floats:
        """Zero where the part rules out both classes, and so tells nothing between them."""
        against = part[self.pair[0]]
        towards = part[self.pair[1]]
        same = against == towards
        return np.where(same, 0, towards) - np.where(same, 0, against)


def reading(frame: Frame) -> Reading | None:
    if (fit := text_fit(frame)) is None:
        return None
    key = fit, frame.study.view.message, frame.settings.costs
    return frame.kept("reading", key, lambda: _read(frame, fit))


def _read(frame: Frame, fit: TextFit) -> Reading:
    message = frame.study.view.message
    numbers = library_of(frame).index.numbers
    vocabulary = fit.counted.vocabulary
    pieces = frame.kept("pieces", message, lambda: tokens.pieces(message))
    times = Counter(word for _, word in pieces if word)
    ids = np.array([numbers.get(word, -1) for word in times], np.intp)
    places = np.searchsorted(vocabulary, ids)
    known = np.append(vocabulary, -2)[places] == ids
    words = [word for word, found in zip(times, known, strict=True) if found]
    counts = np.array([times[word] for word in words], np.intp)
    evidence = fit.model.evidence(places[known], counts)
    scores = evidence.prior + evidence.words.sum(1) + evidence.absent
    posteriors = softmax(scores[None]) if np.isfinite(scores).any() else None
    decision = (
        -1
        if posteriors is None
        else int(decide(posteriors, frame.costs_among(fit.counted.classes))[0])
    )
    second, first = (0, 1) if len(scores) == 2 else np.argsort(scores, kind="stable")[-2:].tolist()
    return Reading(
        pieces,
        words,
        places[known],
        counts,
        [w for w, found in zip(times, known, strict=True) if not found],
        evidence,
        None if posteriors is None else posteriors[0],
        decision,
        (second, first),
    )


def pair_classes(frame: Frame, found: Reading) -> tuple[int, int]:
    """The schema's numbers for the two classes that are compared."""
    against, towards = counted(frame).classes[list(found.pair)].tolist()
    return against, towards


def tints(frame: Frame) -> list[tuple[str, str | None]]:
    """The message in runs, each with its tint: "" for none, and None for an ignored word."""
    if (found := reading(frame)) is None:
        return []
    colours = [frame.colour(k) for k in pair_classes(frame, found)]
    odds = found.odds(found.evidence.words) / (1 if frame.model == "bernoulli-nb" else found.times)
    shades: dict[str, str] = {"": ""}
    for word, value in zip(found.words, odds.tolist(), strict=True):
        shades[word] = frame.theme.tint(
            colours[value > 0], round(0.06 + 0.55 * min(abs(value) / 4, 1), 2)
        )
    return [(run, shades.get(word)) for run, word in found.pieces]


def text_notice(frame: Frame) -> Notice | None:
    if (found := reading(frame)) is None:
        return Notice(
            "A filter needs messages of two classes. Type one, pick its class and add it.",
            [Button("Open a corpus…", "open")],
        )
    base = counted(frame)
    names = frame.schema.class_names
    if not len(base.vocabulary):
        return Notice("The vocabulary is empty, so the priors decide every message.")
    fit = text_fit(frame)
    reasons = []
    assert fit is not None
    for i, k in enumerate(base.classes.tolist()):
        if unseen := [found.words[j] for j in np.flatnonzero(np.isinf(found.evidence.words[i]))]:
            reasons.append(
                f"{quoted(names[k])} is ruled out by {listed(unseen, 2)}, never seen in it."
            )
        elif np.isinf(found.evidence.absent[i]):
            always = np.setdiff1d(np.flatnonzero(fit.model.chances[i] == 1), found.places)[0]
            word = library_of(frame).index.words[base.vocabulary[always]]
            reasons.append(
                f"{quoted(names[k])} is ruled out by the lack of {quoted(word)}, "
                "which all its messages have."
            )
    if not reasons:
        return None
    opening = "This message is impossible under every class. " * (found.posteriors is None)
    repair = Button("Smooth with α = 1", edits.set_settings(alpha=1.0))
    return Notice(
        f"{opening}{' '.join(reasons[:2])} Smoothing adds α to every count, so that none is zero.",
        [repair],
    )
