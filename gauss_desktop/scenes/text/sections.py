"""The inspector of the Text mode."""

import math
from collections.abc import Iterator

from gauss_desktop.document import edits
from gauss_desktop.models.registry import families_for
from gauss_desktop.models.text import FIXED_WORDS
from gauss_desktop.scenes.controls import (
    BLANK,
    Cell,
    Choice,
    Control,
    Entry,
    Note,
    Section,
    Sheet,
    facts,
    label,
)
from gauss_desktop.scenes.deciding import NO_ANSWER, is_rejected
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.sections import cells
from gauss_desktop.scenes.sections.model import prior_controls, priors_summary
from gauss_desktop.scenes.sections.options import option_controls, whole_number_cells
from gauss_desktop.scenes.text.message import scored_message, text_spec
from gauss_desktop.scenes.typeset import short, superscript
from gauss_desktop.words import listed


def _verdict(frame: Frame) -> Iterator[Control]:
    if (found := scored_message(frame)) is None or found.posteriors is None:
        yield Note(
            "There is no fit yet." if found is None else "No class can have produced this message."
        )
        return
    classes = frame.results.classes
    answered = not is_rejected(frame, found.posteriors)
    decision = cells.class_label(frame, classes[found.decision]) if answered else label(NO_ANSWER)
    rows = []
    for i in cells.likeliest(found.posteriors):
        rows.append(
            cells.posterior_row(
                frame, int(classes[i]), float(found.posteriors[i]), answered and i == found.decision
            )
        )
    rows.append([label("Decision"), BLANK, decision._replace(align="right")])
    yield Sheet("Verdict", rows, (0.32, 0.38, 0.3))
    if found.unknown:
        yield Note(f"Ignored, as outside the vocabulary: {listed(found.unknown, 3)}.")
    elif found.words:
        yield Note("Every word is in the vocabulary.")
    else:
        yield Note("Type a message above the plots.")


def _model(frame: Frame) -> Iterator[Control]:
    titles = {family.name: family.title for family in families_for("text")}
    yield Choice(
        "Event model", titles, frame.state.model, lambda name: edits.set_settings(text_model=name)
    )
    yield from option_controls(frame, regularisers=True)
    if frame.results.spec.regularisers:
        yield Note("Smoothed, so not the maximum-likelihood fit.")
    yield from prior_controls(frame)


def _model_summary(frame: Frame) -> str:
    spec = frame.results.spec
    smoothing = [f"α {short(float(amount))}" for amount in spec.regularisers.values()]
    return ", ".join([spec.title, *smoothing, priors_summary(frame)])


def _vocabulary(frame: Frame) -> Iterator[Control]:
    spec = text_spec(frame)
    yield Entry(
        FIXED_WORDS.label,
        spec.fixed_words,
        lambda text: edits.set_options(fixed_words=text),
        undoable=True,
    )
    rows = [] if spec.fixed_vocabulary() else whole_number_cells(frame)
    if classifier := frame.results.text_classifier:
        k, size = classifier.probabilities.shape
        formula = f"{k}V + {k - 1}" if classifier.bernoulli else f"{k}(V − 1) + {k - 1}"
        power = superscript(round(size * math.log10(2)))
        rows += [
            ("Vocabulary V", cells.tally(size)),
            (f"Parameters, {formula}", cells.tally(classifier.parameter_count)),
            ("Without independence, 2ⱽ", Cell(f"{2**size:,}" if size < 30 else f"about 10{power}")),
        ]
    yield facts("Vocabulary", rows)


VERDICT = Section("verdict", "Verdict", "model", _verdict)
MODEL = Section("model", "Model", "model", _model, open=False, summary=_model_summary)
VOCABULARY = Section("variables", "Vocabulary", "data", _vocabulary)
