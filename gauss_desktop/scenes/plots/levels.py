"""The view of a table of categories: each column's levels by class, beside the evidence."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.document import edits
from gauss_desktop.models.categories import Category, CountTable, categories_of, sample_tables
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.cases import case_title, raw_case
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.marks import Area, Box, Lines, Mark, Markers, Plot, Target, Text
from gauss_desktop.scenes.plots.charts import UNIT, within
from gauss_desktop.scenes.plots.evidence import case_charts
from gauss_desktop.scenes.theme import faded
from gauss_desktop.scenes.typeset import abridged, clipped, fixed, short
from gauss_desktop.scenes.viewport import Viewport
from gauss_desktop.words import count

_SHARE = 0.56  # Of the canvas's width.
# Pixels.
_SMALLEST = (120, 62)
_ROOMY = 120  # The height of a panel that needs no more columns of panels.
_TALLEST = 230
_GAP = 14
_LINE = 18
_LETTER = 6.6
_BOLD_LETTER = 7.6


def level_plots(frame: Frame) -> list[Plot]:
    smoothing = frame.results.spec.smoothing
    bars = "P(level | class)" if _own_tables(frame) else "each class’s share at a level"
    if _own_tables(frame) and smoothing and not frame.state.settings.manual:
        bars += f" at α = {short(smoothing)}"
    caption = f"Bars are {bars}. The levels of {case_title(frame)} are shaded."
    levels = Plot(lambda view: _draw(frame, view), lambda: UNIT, None, caption=caption)
    beside = (within(chart, (_SHARE, 0, 1 - _SHARE, 1)) for chart in case_charts(frame))
    return [within(levels, (0, 0, _SHARE, 1)), *beside]


def _own_tables(frame: Frame) -> dict[str, CountTable]:
    """The model's tables, by column."""
    mixture = frame.results.mixture
    if mixture is None or not mixture.tables:
        return {}
    columns = (category.column for category in categories_of(frame.state.schema.recipe))
    return dict(zip(columns, mixture.tables, strict=True))


def _draw(frame: Frame, view: Viewport) -> Iterator[Mark]:
    if not len(frame.results.classes):
        return
    categories = categories_of(frame.state.schema.recipe.raw)
    moments = frame.state.study.points.raw.moments.select(frame.results.classes)
    own = _own_tables(frame)
    case = raw_case(frame)
    boxes = _grid(len(categories), view)
    shown = categories[: len(boxes) - 1] if len(boxes) < len(categories) else categories
    for category, table, box in zip(shown, sample_tables(shown, moments), boxes, strict=False):
        yield from _panel(frame, category, own.get(category.column, table), case, box)
    if hidden := len(categories) - len(shown):
        left, top, width, height = boxes[-1]
        more = f"and {count(hidden, 'more column')}"
        yield Text((left + width / 2, top + height / 2), more, frame.state.theme.muted, size=11)


def _grid(panels: int, view: Viewport) -> list[Box]:
    """As few columns of boxes as leave each box roomy, and as many boxes as can be read."""
    most_across = max(int(view.width // _SMALLEST[0]), 1)
    across = min(-(-panels // max(view.height // _ROOMY, 1)), most_across)
    down = min(-(-panels // across), max(view.height // _SMALLEST[1], 1))
    width = view.width / across
    height = min(view.height / down, _TALLEST)
    return [
        (
            _GAP + i % across * width,
            i // across * height,
            width - _GAP,
            height - min(_GAP, height / 10),
        )
        for i in range(min(panels, across * down))
    ]


def _panel(
    frame: Frame, category: Category, table: CountTable, case: Floats, box: Box
) -> Iterator[Mark]:
    """A column's name, and under it a group of bars for each level."""
    theme = frame.state.theme
    left, top, width, height = box
    chosen = int(category.levels_of(case[None])[0])
    step = width / len(category.levels)
    letters = int(step / _LETTER) - 1
    named = letters >= min(5, max(map(len, category.levels)))  # Or else only the chosen one is.
    title = abridged(category.column, int(width / _BOLD_LETTER))
    yield Text((left, top + _LINE / 2), title, theme.ink, (0, 0.5), bold=True)
    bottom = top + height
    floor = bottom - _LINE
    probe = frame.state.raw_probe
    for j, level in enumerate(category.levels):
        x = left + j * step
        cell = x, top + _LINE, step, height - _LINE
        if j == chosen:
            outline = paths.rectangle(
                x + 0.5, top + _LINE, x + step - 0.5, bottom if named else floor
            )
            yield Area(outline, faded(theme.accent, 0.1), True)
        yield from _bars(frame, table, j, j == chosen, (x, top + _LINE, step, floor - top - _LINE))
        if named:
            ink = theme.ink if j == chosen else theme.muted
            yield Text((x + step / 2, floor + _LINE / 2), clipped(level, letters), ink)
        elif j == chosen:
            share = (j + 0.5) / len(category.levels)  # As an anchor, it keeps the name inside.
            name = clipped(level, int(width / _LETTER))
            yield Text((x + step / 2, floor + _LINE / 2), name, theme.ink, (share, 0.5))
        edit = edits.set_view(probe=tuple(category.with_level(probe, j).tolist()))
        yield Target(cell, "Move probe", edit, _tip(frame, category, table, j))
    yield Lines(np.array([(left, floor), (left + width, floor)]), theme.rule)


def _bars(frame: Frame, table: CountTable, level: int, chosen: bool, box: Box) -> Iterator[Mark]:
    """A bar for each class, under its count and marker if there is room for those."""
    left, top, width, height = box
    classes = frame.results.classes.tolist()
    step = min(width * 0.8 / len(classes), 46)
    counts = table.counts
    labelled = (
        counts is not None and height > 50 and step > _BOLD_LETTER * len(f"{counts.max():,.0f}")
    )
    scale = (height - (_LINE + 2 if labelled else 4)) / (table.probabilities.max() or 1)
    floor = top + height
    for i, k in enumerate(classes):
        x = left + width / 2 + (i - (len(classes) - 1) / 2) * step
        y = floor - scale * table.probabilities[i, level]
        colour = faded(frame.state.colour(k), 1 if chosen else 0.55)
        yield Area(paths.rectangle(x - step * 0.44, y, x + step * 0.44, floor), colour, True)
        if step > 14 and floor - y > 16:
            paper = frame.state.theme.paper
            marker = frame.state.marker(k, 8)._replace(fill=paper, edge="")
            yield Markers(np.array([[x, floor - 8]]), marker)
        if labelled and counts is not None:
            yield Text((x, y - 1), f"{counts[i, level]:,.0f}", frame.state.theme.ink, (0.5, 1), 11)


def _tip(frame: Frame, category: Category, table: CountTable, level: int) -> str:
    parts = []
    for i, k in enumerate(frame.results.classes[:12].tolist()):
        part = f"{fixed(table.probabilities[i, level], 3)} in {frame.state.schema.classes[k].name}"
        if table.counts is not None:
            part += f" ({table.counts[i, level]:,.0f} of {table.counts[i].sum():,.0f} rows)"
        parts.append(part)
    return f"{category.column} = {category.levels[level]}: {'; '.join(parts)}."
