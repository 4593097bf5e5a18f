"""The waterfall of evidence, and the plot of word against word."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.analysis.roc import held_out_roc
from gauss_desktop.analysis.validation import HeldOut
from gauss_desktop.models.evidence import strongest
from gauss_desktop.models.text import TextClassifier
from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.judging import positive
from gauss_desktop.scenes.marks import Label, Lines, Mark, Marker, Markers, Plot, Text
from gauss_desktop.scenes.plots.charts import UNIT, chart, curve, waiting, within
from gauss_desktop.scenes.plots.operating import ROC_AXES, operating_point, roc_marks
from gauss_desktop.scenes.plots.waterfall import Layout, waterfall
from gauss_desktop.scenes.text.message import (
    ScoredMessage,
    pair_classes,
    scored_message,
)
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.scenes.viewport import Limits, Viewport, padded
from gauss_desktop.words import count

_BAR_COUNTS = (9, 7, 5, 3)
_AREA_PER_WORD = 4500  # Square pixels of the plot for each word that is named.


def text_plots(frame: Frame) -> list[Plot]:
    if (found := scored_message(frame)) is None:
        return [waiting(frame, "log-odds", "", "The evidence appears once there is a fit.")]
    side = _roc(frame) if frame.state.shows("roc") else _word_plot(frame, found)
    return [within(_waterfall(frame, found), (0, 0, 0.57, 1)), within(side, (0.57, 0, 0.43, 1))]


def bars(frame: Frame, found: ScoredMessage, most: int = _BAR_COUNTS[0]) -> list[tuple[str, float]]:
    """The parts of the log-odds. The weakest words share one bar if there are too many."""
    odds = found.odds(found.evidence.words)
    own = strongest(odds, most)
    parts = [("prior", float(found.odds(found.evidence.prior)))]
    for j in own:
        word = clipped(found.words[j], 14)
        if not found.classifier.bernoulli and found.times[j] > 1:
            word += f" ×{found.times[j]}"
        parts.append((word, float(odds[j])))
    if len(own) < len(odds):
        rest = found.odds(np.delete(found.evidence.words, own, axis=1).sum(1))
        parts.append((count(len(odds) - len(own), "other word"), float(rest)))
    if found.classifier.bernoulli:
        parts.append(("absent words", float(found.odds(found.evidence.absent))))
    return parts


def _waterfall(frame: Frame, found: ScoredMessage) -> Plot:
    choices = [bars(frame, found, most) for most in _BAR_COUNTS]
    return waterfall(frame, choices, found.pair, found.posteriors, Layout())


def _word_plot(frame: Frame, found: ScoredMessage) -> Plot:
    classifier = found.classifier
    theme = frame.state.theme
    i, j = found.pair
    pair = pair_classes(frame, found)
    x_title, y_title = (
        f"log₁₀ P(word | {clipped(frame.state.schema.classes[k].name, 10)})" for k in pair
    )
    chances = classifier.probabilities
    if not chances[[i, j]].any():
        return waiting(frame, x_title, y_title, "There are no words.")

    shown = frame.results.cache.get(_distinct_words, classifier, found.pair)
    table = chances[[i, j]].take(shown, axis=1)
    floor = table[table > 0].min() / (1 if table.all() else 4)  # Zeros sit along the edge.

    def logs(words: Ints) -> Floats:
        return np.asarray(np.log10(np.maximum(chances[[i, j]].take(words, axis=1), floor)).T)

    at = logs(shown)
    low, high = padded(at.min(), at.max(), 0.1)

    def draw(view: Viewport) -> Iterator[Mark]:
        pixels = view.to_pixels(at)
        lean = at[:, 1] - at[:, 0]
        yield Lines(curve(view, [low, high], [low, high]), theme.muted, 1, 3)
        for side, k in enumerate(pair):
            yield Markers(
                pixels[(lean > 0) == side], Marker("circle", 5, faded(frame.state.colour(k), 0.55))
            )
        yield Markers(
            view.to_pixels(logs(found.places)), Marker("circle", 8, edge=theme.ink, edge_width=1.3)
        )
        if frame.state.spotlight == "words":
            yield Markers(
                view.to_pixels(logs(found.places)), Marker("circle", 20, faded(theme.accent, 0.25))
            )
        telling = shown[np.argsort(-np.abs(lean) * (at.max(1) - low))[:12]]
        room = view.width * view.height // _AREA_PER_WORD
        for place in list(dict.fromkeys([*found.places[:12].tolist(), *telling.tolist()]))[:room]:
            spot = view.to_pixels(logs(np.array([place]))[0])
            ink = theme.ink if place in found.places else theme.muted
            word = clipped(classifier.vocabulary.words(np.array([place]))[0], 12)
            yield Label(Text(spot, word, ink, size=11), faded(theme.muted, 0.6), clearance=4)

    return chart(draw, Limits(low, high, low, high), x_title, y_title)


def _distinct_words(classifier: TextClassifier, pair: tuple[int, int]) -> Ints:
    """One word for each place on the plot, since words with equal counts coincide."""
    first, second = classifier.probabilities[list(pair)]
    return np.unique(first + 1j * second, return_index=True)[1]


def _roc(frame: Frame) -> Plot:
    if not isinstance(found := frame.results.held_out(frame.state.model), HeldOut):
        return waiting(frame, *ROC_AXES, found)
    judged = found.evaluation
    i = positive(frame)

    if not 0 < judged.counts[i].sum() < len(judged.labels):
        return waiting(frame, *ROC_AXES, "Needs messages on both sides.")

    line = frame.results.cache.get(held_out_roc, judged, i)
    name = frame.state.schema.classes[frame.results.classes[i]].name
    point = operating_point(judged.counts, i)
    return chart(
        lambda view: roc_marks("held-out", frame.state.theme, line, point, view),
        UNIT,
        ROC_AXES[0],
        f"{ROC_AXES[1]}, {name}",
    )
