"""Studies of text: making, editing and fitting them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.library import Library
from gauss_desktop.document.points import Points
from gauss_desktop.document.study import Schema, Settings, Study, View, named
from gauss_desktop.locations import RESOURCES
from gauss_desktop.models.text import Tally, TextModel, choose_vocabulary
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.refusal import Refusal

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def make_corpus(
    schema: Schema, texts: Sequence[str], labels: ArrayLike, message: str = ""
) -> Study:
    """The schema's one feature names the column of text."""
    points = Points.of(
        np.zeros((len(texts), 0)), labels, len(schema.classes), np.arange(len(texts))
    )
    return Study(
        schema,
        points,
        view=View(layers=frozenset({"table"}), message=message),
        library=Library(texts),
    )


def spam() -> Study:
    lines = (RESOURCES / "samples" / "spam.tsv").read_text("utf-8").splitlines()[1:]
    labels, texts = zip(*(line.split("\t") for line in lines), strict=True)
    notes = ("These messages are model-written and model-labelled.",)
    schema = Schema("Spam or not", ("text",), "class", named(["not spam", "spam"]), notes=notes)
    message = "Click now to claim your free prize before lunch, darling"
    return make_corpus(schema, texts, [label == "spam" for label in labels], message)


def tea() -> Study:
    texts = ["tea rice tea", "tea tea silk", "tea jade", "sumo sushi tea"]
    notes = ("The word counts of Manning, Raghavan and Schütze’s example 13.1.",)
    schema = Schema("Tea and sumo", ("text",), "class", named("NY"), notes=notes)
    return make_corpus(schema, texts, [1, 1, 1, 0], "tea tea tea sumo sushi")


def write_message(text: str, label: int, row: int | None = None) -> Edit:
    """Add a message or, with `row`, put it in place of one."""

    def edit(study: Study) -> tuple[Study, Edit]:
        assert study.library is not None
        point = Points.of(
            np.zeros((1, 0)), label, study.points.class_count, len(study.library.texts)
        )
        grown = replace(study, library=study.library.extended([text]))
        return (edits.append(point) if row is None else edits.put(np.array([row]), point))(grown)

    return edit


@dataclass(frozen=True, slots=True, eq=False)
class Counted:
    """What a fit needs of the corpus: the tally of the classes with messages, on the vocabulary."""

    classes: Ints
    vocabulary: Ints  # The library's numbers for its words, rising.
    tally: Tally

    @staticmethod
    def of(library: Library, tally: Tally, settings: Settings) -> Counted:
        classes = np.flatnonzero(tally.sizes)
        words = choose_vocabulary(
            tally, library.index.words, settings.least_count, settings.most_words
        )
        parts = (counts[classes].take(words, axis=1) for counts in tally[1:])
        return Counted(classes, words, Tally(tally.sizes[classes], *parts))

    def fit(self, name: str, settings: Settings) -> TextFit:
        if len(self.classes) < 2:
            raise Refusal("A filter needs messages of two classes.")
        priors = settings.prior_weights(self.classes)
        return TextFit(
            self, TextModel.fit(self.tally, name == "bernoulli-nb", settings.alpha, priors)
        )


@dataclass(frozen=True, slots=True, eq=False)
class TextFit:
    counted: Counted
    model: TextModel

    def scores(self, counts: csr_array) -> Floats:
        """For rows of the library's counts."""
        return self.model.scores(counts[:, self.counted.vocabulary])
