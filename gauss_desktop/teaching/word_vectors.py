"""A message as a vector over the vocabulary, and its probability as a product."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.scenes.formula import Matrix, Node, Stage, Word, array, formula
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.text.message import ScoredMessage
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.teaching.stages import class_word, exponential, product_lines

MAX_WORDS = 12  # Of a larger vocabulary, only words of the message are written out.
_PER_LINE = 4


def _written(found: ScoredMessage) -> dict[int, int]:
    """The places in the vocabulary that are written out, each with the message's entry."""
    times = np.sign(found.times) if found.classifier.bernoulli else found.times
    entries = dict(zip(found.places.tolist(), times.tolist(), strict=True))
    size = found.classifier.probabilities.shape[1]
    places = range(size) if size <= MAX_WORDS else list(entries)[:MAX_WORDS]
    return {place: entries.get(place, 0) for place in places}


def vector_stage(found: ScoredMessage) -> Stage:
    model = found.classifier
    written = _written(found)
    words = model.vocabulary.words(np.array(list(written), np.intp))
    entries = Matrix([[str(entry)] for entry in written.values()])
    key = Matrix([[Word(clipped(word, 14))] for word in words])
    condition = "How often the message has each word."
    if model.bernoulli:
        condition = "1 if the message has the word, and 0 if not."
    if len(written) < model.probabilities.shape[1]:
        condition += (
            f" Only words that it has are written, up to {MAX_WORDS}. To see a whole vector, fix "
            "a short vocabulary on the Data page."
        )
    lines = [formula('x = # " for " #', entries, key)] if written else []
    return Stage("The message as a vector", lines, condition, "words")


def product_stage(frame: Frame, found: ScoredMessage) -> Stage:
    model = found.classifier
    decimals = frame.state.view.decimals
    general = "s_{k} = π_{k} ∏_{w} P(w | k)^{x_{w}}"
    if model.bernoulli:
        general += " (1 − P(w | k))^{1 − x_{w}}"
    lines = [formula(general)]
    scores = found.evidence.scores
    for i in sorted(found.pair):
        factors = [array(model.priors[i], decimals), *_factors(found, i, decimals)]
        product = exponential(scores[i], decimals)
        lines += product_lines(class_word(frame, i), factors, product, _PER_LINE)
    condition = "Each posterior is its product’s share of the sum. Long products need logs."
    if _has_rest(found):
        condition = f"The last factor is that of all the other words. {condition}"
    return Stage("Products", lines, condition, "evidence")


def _has_rest(found: ScoredMessage) -> bool:
    """Whether any word that is not written out has a factor."""
    model = found.classifier
    return (model.probabilities.shape[1] if model.bernoulli else len(found.words)) > MAX_WORDS


def _factors(found: ScoredMessage, i: int, decimals: int) -> Iterator[Node]:
    model = found.classifier
    for place, entry in _written(found).items():
        chance = model.probabilities[i, place]
        if entry > 1:
            yield formula("(#)^{#}", array(chance, decimals), str(entry))
        elif entry or model.bernoulli:
            yield array(chance if entry else 1 - chance, decimals)
    if _has_rest(found):
        rest = found.evidence.words[i, MAX_WORDS:].sum() + found.evidence.absent[i]
        yield exponential(rest, decimals)
