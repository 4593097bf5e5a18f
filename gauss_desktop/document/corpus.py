"""The examples of text, and writing a message."""

from dataclasses import replace

import numpy as np

from gauss_desktop.data.columns import TextColumn
from gauss_desktop.data.points import Points
from gauss_desktop.document import drawn, edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.study import Study
from gauss_desktop.locations import RESOURCES


def spam() -> Study:
    lines = (RESOURCES / "samples" / "spam.tsv").read_text("utf-8").splitlines()[1:]
    names, texts = zip(*(line.split("\t") for line in lines), strict=True)
    labels = [name == "spam" for name in names]
    message = "Click now to claim your free prize before lunch, darling"
    study = drawn.messages("Spam or not", texts, labels, ["not spam", "spam"], message)
    return drawn.with_notes(study, "These messages are model-written and model-labelled.")


def tea() -> Study:
    texts = ["tea rice tea", "tea tea silk", "tea jade", "sumo sushi tea"]
    study = drawn.messages("Tea and sumo", texts, [1, 1, 1, 0], "NY", "tea tea tea sumo sushi")
    credit = "The word counts of Manning, Raghavan and Schütze’s example 13.1."
    return drawn.with_notes(study, credit)


def write_message(text: str, label: int) -> Edit:
    """Add a message."""

    def edit(study: Study) -> tuple[Study, Edit]:
        messages = study.points.messages
        assert messages is not None
        store = messages.store.extended([text])
        column = replace(study.dataset.column(messages.name, TextColumn), store=store)
        dataset = study.dataset.with_columns(column)
        last = replace(column, values=np.array([len(store.texts) - 1]))
        written = dataset.blank(1).with_columns(last)
        written = study.schema.rows_with(Points.of(np.zeros((1, 0)), label, 0), written)
        return edits.insert_rows(written)(replace(study, dataset=dataset))

    return edit
