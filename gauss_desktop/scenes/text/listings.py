"""The table of words."""

from functools import partial

import numpy as np

from gauss_desktop.models.evidence import log_odds
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.text import TextClassifier
from gauss_desktop.numerics.arrays import NO_ROWS, Floats, Ints
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.listing import Columns, Listing, ListingColumn
from gauss_desktop.scenes.text.message import scored_message
from gauss_desktop.scenes.typeset import clipped, number


def word_listing(frame: Frame) -> Listing:
    """The vocabulary, with each word's counts in the two classes that are compared."""
    message = scored_message(frame)
    if frame.results.model is None or message is None:
        return _NO_WORDS
    return frame.results.cache.get(_word_listing, frame.results.model, message.pair)


def _word_listing(model: FittedModel, pair: tuple[int, int]) -> Listing:
    classifier: TextClassifier = model.parameters
    assert classifier.counts is not None
    counts = classifier.counts.presences if classifier.bernoulli else classifier.counts.occurrences
    unit = "messages" if classifier.bernoulli else "count"
    probabilities = classifier.probabilities
    words = classifier.vocabulary.words

    def ratios(rows: Ints) -> Floats:
        with np.errstate(divide="ignore"):
            return log_odds(np.log(probabilities[:, rows]), pair)

    columns = [
        ListingColumn("word", words, width=0, textual=True),
        ListingColumn("log ratio", ratios, partial(number, scale=1)),
    ]
    for i in pair:
        name = clipped(model.classes[i], 10)
        columns.append(ListingColumn(f"{unit}, {name}", counts[i].take, "{:,}".format, width=140))
        columns.append(ListingColumn(f"P(word | {name})", probabilities[i].take, number, width=140))
    size = probabilities.shape[1]
    return Listing("Words", size, Columns.of(columns), {"In the message": _in_message}, words)


def _in_message(frame: Frame) -> Ints:
    message = scored_message(frame)
    return np.sort(message.places) if message else NO_ROWS


_NO_WORDS = Listing("Words", 0, Columns.of([ListingColumn("word", list, width=0)]))
