"""The inspector of the Text mode."""

import math
from collections.abc import Iterator
from functools import partial

from gauss_desktop.document import edits
from gauss_desktop.models.text import TEXT_MODELS
from gauss_desktop.scenes.controls import (
    BLANK,
    Cell,
    Choice,
    Control,
    Note,
    Section,
    Sheet,
    Slider,
    facts,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.model import prior_controls
from gauss_desktop.scenes.text.reading import counted, reading, text_fit
from gauss_desktop.scenes.typeset import superscript
from gauss_desktop.words import listed

_ALPHAS = (
    0.0,
    0.001,
    0.003,
    0.01,
    0.03,
    *(i / 20 for i in range(1, 21)),
    1.25,
    1.5,
    2.0,
    3.0,
    5.0,
    10.0,
)


def _verdict(frame: Frame) -> Iterator[Control]:
    if (found := reading(frame)) is None or found.posteriors is None:
        yield Note(
            "There is no fit yet." if found is None else "No class can have produced this message."
        )
        return
    classes = counted(frame).classes
    rows = []
    for i in cells.likeliest(found.posteriors):
        rows.append(
            cells.posterior_row(
                frame, int(classes[i]), float(found.posteriors[i]), i == found.decision
            )
        )
    rows.append(
        [
            label("Decision"),
            BLANK,
            cells.class_label(frame, classes[found.decision])._replace(align="right"),
        ]
    )
    yield Sheet("Verdict", rows, (0.32, 0.38, 0.3))
    yield Note(
        f"Ignored, as outside the vocabulary: {listed(found.unknown, 3)}."
        if found.unknown
        else "Every word is in the vocabulary."
        if found.words
        else "Type a message above the plots."
    )


def _model(frame: Frame) -> Iterator[Control]:
    settings = frame.settings
    yield Choice(
        "Event model", TEXT_MODELS, frame.model, lambda name: edits.set_settings(text_model=name)
    )
    yield Slider(
        "Smoothing α",
        settings.alpha,
        _ALPHAS,
        lambda alpha: edits.set_settings(alpha=alpha),
        most=math.inf,
    )
    if settings.alpha:
        yield Note("Smoothed, so not the maximum-likelihood fit.")
    yield from prior_controls(frame)


def _vocabulary(frame: Frame) -> Iterator[Control]:
    settings = frame.settings
    fit = text_fit(frame)
    size = len(counted(frame).vocabulary)

    def field(name: str, least: int, text: str = "") -> Cell:
        value: int = getattr(settings, name)
        change = partial(cells.set_whole, edits.set_settings, name, least, 10**9)
        return Cell(text or f"{value:,}", value, change=change)

    rows = [
        ("Most words (0 for all)", field("most_words", 0, "" if settings.most_words else "all")),
        ("Least count of a word", field("least_count", 1)),
        ("Vocabulary V", cells.tally(size)),
    ]
    if fit:
        k = len(fit.counted.classes)
        count = fit.model.parameter_count
        formula = f"{k}V + {k - 1}" if fit.model.bernoulli else f"{k}(V − 1) + {k - 1}"
        rows.append((f"Parameters, {formula}", cells.tally(count)))
        sets = (
            f"{2**size:,}" if size < 30 else f"about 10{superscript(round(size * math.log10(2)))}"
        )
        rows.append(("Without independence, 2ⱽ", Cell(sets)))
    yield facts("Vocabulary", rows)


VERDICT = Section("Verdict", "Verdict", "model", _verdict)
MODEL = Section("Model", "Model", "model", _model)
VOCABULARY = Section("Variables", "Vocabulary", "data", _vocabulary)
