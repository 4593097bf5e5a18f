"""The Pairs view: each pair of the most useful features, and each alone on the diagonal."""

import math
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

import numpy as np

from gauss_desktop.analysis.useful import most_useful
from gauss_desktop.document import edits
from gauss_desktop.document.axes import number_places
from gauss_desktop.document.edits import Edit
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.marks import Lines, Mark, Marker, Markers, Plot, Target, Text
from gauss_desktop.scenes.plots import pair_cells
from gauss_desktop.scenes.plots.charts import within
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.viewport import Limits, Viewport, padded

MAX_FEATURES = 4
# The layers that act on this view.
CLASSIFIER_LAYERS = frozenset({"points", "probe", "shading", "boundary", "ellipses"})
REGRESSION_LAYERS = frozenset({"points", "probe", "line", "ellipses"})
_LETTER_WIDTH = 6.0  # Of the explanation, in pixels: a little over the average.
_LINE_HEIGHT = 16
_EXPLANATION_HEIGHT = 0.15  # As a share of the view.
_BUTTON = 19
_OPEN_TIP = "Open this cell on its own. A double click does too."


def shown_columns(frame: Frame) -> tuple[tuple[int, ...], str]:
    """The columns of the view, and how its features were chosen. They hold still in a gesture."""
    state, results = frame
    schema = state.schema
    candidates = number_places(schema.recipe)
    moments = state.committed.points.raw.moments
    chosen, method = results.cache.get(
        most_useful, moments, candidates, MAX_FEATURES, schema.regression
    )
    if schema.regression:
        return (*chosen, len(schema.raw_columns) - 1), method
    return chosen, method


def pairs_plots(frame: Frame) -> list[Plot]:
    columns, method = shown_columns(frame)
    size = len(columns)
    explanation = Plot(
        partial(_explanation, frame, _sentences(frame, method)),
        lambda: Limits(0, 1, 0, 1),
        None,
        cell=(1 / size, 0, 1 - 1 / size, _EXPLANATION_HEIGHT),
    )
    cells = (_cell(frame, columns, i, j) for i in range(size) for j in range(i + 1))
    return [explanation, *cells]


def beside_pairs(frame: Frame, chart: Plot) -> Plot:
    """A chart in the corner that the cells leave free."""
    size = len(shown_columns(frame)[0])
    taken = math.ceil(size / 2) / size
    return within(chart, (taken, _EXPLANATION_HEIGHT, 1 - taken, taken - _EXPLANATION_HEIGHT))


def _cell(frame: Frame, columns: tuple[int, ...], row: int, column: int) -> Plot:
    schema = frame.state.schema
    size = len(columns)
    x = columns[column]
    y = columns[row]
    names = schema.raw_columns
    own = _looking_at(frame, x, y)
    opens = _opening(frame, x, y)

    def draw(view: Viewport) -> Iterator[Mark]:
        yield from pair_cells.marks(own, x == y, view)
        if opens and not view.exported:
            yield from _open_icon(frame, view)
            yield Target((view.width - _BUTTON, 0, _BUTTON, _BUTTON), "Open cell", opens, _OPEN_TIP)

    # The cells get their ranges together, so that those of a row or a column always agree.
    key = " / ".join([schema.identity, "pairs", *(names[j] for j in columns), f"{row} {column}"])
    return Plot(
        draw,
        lambda: Limits(*_extent(frame, x), *_extent(frame, y)),
        (names[x] if row == size - 1 else "", names[y] if row > column == 0 else ""),
        key,
        None if x == y else own.results.plane,
        (0, pair_cells.HEADROOM) if x == y else None,
        (column / size, row / size, 1 / size, 1 / size),
        tile=True,
    )


def _looking_at(frame: Frame, x: int, y: int) -> Frame:
    """The frame of the plane of these two columns, or of the 1-D view if they are the same."""
    state = frame.state
    mode: Literal["line", "plane"] = "line" if x == y else "plane"
    view = replace(state.view, axes=(x, y), mode=mode, coordinates="columns", sliced=False)
    return Frame.of(replace(state, study=replace(state.study, view=view)), frame.results.cache)


def _opening(frame: Frame, x: int, y: int) -> Edit | None:
    """The edit that shows a cell on its own. A regression's plane always has the response on y."""
    schema = frame.state.schema
    if schema.regression and not x < y == len(schema.raw_columns) - 1:
        return None
    plain = partial(edits.set_view, coordinates="columns", sliced=False)
    if x == y:
        return edits.chain(edits.show_column(0, x), plain(mode="line"))
    return edits.chain(edits.show_column(0, x), edits.show_column(1, y), plain(mode="plane"))


def _extent(frame: Frame, column: int) -> tuple[float, float]:
    """All the points, and each Gaussian of a model that is set by hand."""
    values = frame.state.study.points.raw.values[:, column]
    if manual := frame.state.settings.manual:
        reach = np.outer([-3, 3], np.sqrt(manual.variances[:, column]))
        values = np.append(values, manual.means[:, column] + reach)
    if not len(values):
        return -5, 5
    return padded(values.min(), values.max(), 0.1)


def _open_icon(frame: Frame, view: Viewport) -> Iterator[Mark]:
    """A double arrow in the top right corner."""
    paper = frame.state.theme.paper
    strokes = [(0, 8), (8, 0)], [(4, 0), (8, 0), (8, 4)], [(0, 4), (0, 8), (4, 8)]
    path = paths.joined(np.add(stroke, (view.width - 14.5, 6.5)) for stroke in strokes)
    yield Markers(np.array([[view.width - 10.5, 10.5]]), Marker("circle", 16, faded(paper, 0.7)))
    yield Lines(path, faded(frame.state.theme.ink, 0.55))


def _sentences(frame: Frame, method: str) -> list[str]:
    """What the cells are, the most needed first."""
    state, results = frame
    schema = state.schema
    d = len(schema.features)
    if schema.regression and schema.recipe.derived:
        sentences = ["Each line is a straight fit on one column, without the derived terms."]
    elif schema.regression:
        sentences = [f"Each line is marginal: the fit on one column, not on all {d}."]
    elif results.spec.accepts_mixture:
        sentences = [f"Each cell is the marginal model on its pair, not on all {d:,}."]
    else:
        sentences = [f"Each cell is a fit to its pair alone, not to all {d:,}."]
    if method:
        sentences.append(f"These {MAX_FEATURES} were chosen by {method}.")
    if schema.recipe.coding:
        sentences.append("Categories are not shown.")
    if results.moments.n > pair_cells.MAX_POINTS:
        sentences.append("A sample of the rows is drawn, and all are fitted.")
    return sentences


def _explanation(frame: Frame, sentences: Sequence[str], view: Viewport) -> Iterator[Mark]:
    width = max(int((view.width - 12) / _LETTER_WIDTH), 1)
    lines = [line for sentence in sentences for line in textwrap.wrap(sentence, width)]
    if len(lines) * _LINE_HEIGHT > view.height:
        lines = textwrap.wrap(" ".join(sentences), width)
    for i, line in enumerate(lines):
        yield Text((view.width, i * _LINE_HEIGHT), line, frame.state.theme.muted, (1, 0), 11)
