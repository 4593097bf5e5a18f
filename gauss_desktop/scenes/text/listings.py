"""The tables of messages and of words."""

from functools import partial

import numpy as np

from gauss_desktop.document.corpus import write_message
from gauss_desktop.document.edits import Edit
from gauss_desktop.models.decisions import decide, softmax
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.listing import Listing, ListingColumn, class_column
from gauss_desktop.scenes.text.reading import counted, library_of, reading, text_fit
from gauss_desktop.scenes.typeset import clipped, number


def message_listing(frame: Frame) -> Listing:
    points = frame.study.points
    library = library_of(frame)
    fit = text_fit(frame)

    def texts(rows: Ints) -> list[str]:
        return [library.texts[i] for i in points.origins[rows].tolist()]

    def change(row: int, text: str) -> Edit:
        return write_message(text, int(points.labels[row]), row)

    def predicted(rows: Ints) -> Ints:
        if fit is None:
            return np.full(len(rows), -1)
        # A message is never impossible under the class that was fitted to it.
        chances = softmax(fit.scores(library.index.counts[points.origins[rows]]))
        classes = fit.counted.classes
        return classes[decide(chances, frame.costs_among(classes))]

    def errors() -> Ints | None:
        def work() -> Ints:
            return np.flatnonzero(predicted(np.arange(len(points))) != points.labels)

        return frame.jobs.result("text errors", key, work, len(points) <= 10_000)

    key = points, frame.schema, fit, frame.settings.costs
    columns = [
        class_column(frame, "class", lambda rows: points.labels[rows], editable=True),
        class_column(frame, "predicted", predicted),
        ListingColumn("message", texts, partial(clipped, most=300), change, width=0),
    ]
    return Listing("Messages", key, len(points), columns, {"Training errors": errors}, texts)


def word_listing(frame: Frame) -> Listing:
    base = counted(frame)
    fit = text_fit(frame)
    found = reading(frame)
    known = library_of(frame).index.words

    def words(rows: Ints) -> list[str]:
        return [known[i] for i in base.vocabulary[rows].tolist()]

    columns = [ListingColumn("word", words, width=0)]
    if fit and found:
        counts = base.tally.presences if fit.model.bernoulli else base.tally.occurrences
        chances = fit.model.chances
        unit = "messages" if fit.model.bernoulli else "count"

        def ratios(rows: Ints) -> Floats:
            with np.errstate(divide="ignore"):
                return found.odds(np.log(chances[:, rows]))

        names = [clipped(frame.schema.classes[k].name, 10) for k in base.classes]
        columns.append(ListingColumn("log ratio", ratios, partial(number, scale=1)))
        for i in found.pair:
            columns.append(
                ListingColumn(f"{unit}, {names[i]}", counts[i].take, "{:,}".format, width=140)
            )
            columns.append(
                ListingColumn(f"P(word | {names[i]})", chances[i].take, number, width=140)
            )
    filters = {"In the message": lambda: np.sort(found.places)} if found else {}
    return Listing(
        "Words",
        (base, fit, found and found.pair),
        len(base.vocabulary),
        columns,
        filters,
        words,
        False,
    )
