"""The tables of messages and of words."""

from functools import partial

import numpy as np

from gauss_desktop.data.points import Points
from gauss_desktop.document.corpus import write_message
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import Schema
from gauss_desktop.models.evidence import log_odds
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.text import TextClassifier
from gauss_desktop.numerics.arrays import NO_ROWS, Floats, Ints
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.listing import Listing, ListingColumn, class_column, training_error_rows
from gauss_desktop.scenes.text.message import scored_message
from gauss_desktop.scenes.theme import Theme
from gauss_desktop.scenes.typeset import clipped, number


def message_listing(frame: Frame) -> Listing:
    state, results = frame
    return results.cache.get(
        _message_listing, state.schema, state.study.points, results.model, state.theme
    )


def word_listing(frame: Frame) -> Listing:
    """The vocabulary, with each word's counts in the two classes that are compared."""
    message = scored_message(frame)
    if frame.results.model is None or message is None:
        return _NO_WORDS
    return frame.results.cache.get(_word_listing, frame.results.model, message.pair)


def _message_listing(
    schema: Schema, points: Points, model: FittedModel | None, theme: Theme
) -> Listing:
    assert points.messages is not None
    texts = points.messages.texts

    def change(row: int, text: str) -> Edit:
        return write_message(text, int(points.labels[row]), row)

    def predicted(rows: Ints) -> Ints:
        # A message is never impossible under the class that was fitted to it.
        return model.classify(points.take(rows).inputs) if model else np.full(len(rows), -1)

    columns = [
        class_column(schema, theme, "class", points.labels.take, editable=True),
        class_column(schema, theme, "predicted", predicted),
        ListingColumn("message", texts, partial(clipped, most=300), change, width=0),
    ]
    filters = {"Training errors": training_error_rows}
    return Listing("Messages", len(points), columns, filters, texts)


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
        ListingColumn("word", words, width=0),
        ListingColumn("log ratio", ratios, partial(number, scale=1)),
    ]
    for i in pair:
        name = clipped(model.classes[i], 10)
        columns.append(ListingColumn(f"{unit}, {name}", counts[i].take, "{:,}".format, width=140))
        columns.append(ListingColumn(f"P(word | {name})", probabilities[i].take, number, width=140))
    size = probabilities.shape[1]
    return Listing("Words", size, columns, {"In the message": _in_message}, words, of_points=False)


def _in_message(frame: Frame) -> Ints:
    message = scored_message(frame)
    return np.sort(message.places) if message else NO_ROWS


_NO_WORDS = Listing("Words", 0, [ListingColumn("word", list, width=0)], {}, of_points=False)
