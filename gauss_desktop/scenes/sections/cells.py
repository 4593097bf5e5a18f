"""Cells and small sheets that several sections use."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.numerics.arrays import Floats, Mask
from gauss_desktop.numerics.factor import variances
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import (
    BLANK,
    Align,
    Block,
    Button,
    Buttons,
    Cell,
    Note,
    Sheet,
    heading,
    label,
)
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.typeset import negligible, number, subscript

PENDING = Cell("…", style="muted", tip="Pending: it follows as soon as it has been worked out.")
# Larger matrices are shown as heat maps, and larger ones still in part.
MAX_WRITTEN = 4
MAX_TILED = 20
FIELD_HEIGHT = 24  # Of a row whose numbers can be typed over.
# Shares of a sheet's width.
NUMBER_WIDTH = 0.23
_LETTER_WIDTH = 0.022


def figure(value: float | None, scale: float = 0.0, missing: str = "") -> Cell:
    """Make a number's cell, or without a number one that gives the reason `missing`."""
    if value is None or math.isnan(value):
        return Cell("none", style="muted", tip=missing)
    return Cell(number(value, scale), value)


def without_fit(frame: Frame, without_points: str) -> Note:
    """Stand in for figures that need a fit."""
    return Note("There is no fit." if frame.results.moments.n else without_points)


def tally(n: int) -> Cell:
    return Cell(f"{n:,}", n)


def class_label(frame: Frame, k: int) -> Cell:
    return label(frame.state.schema.classes[k].name, frame.state.marker(k, 11))


def class_heading(frame: Frame, k: int, align: Align = "centre") -> Cell:
    return class_label(frame, k)._replace(align=align, style="heading")


def class_matrix(
    frame: Frame,
    name: str,
    title: str,
    classes: Sequence[int],
    entry: Callable[[int, int], Cell],
) -> Sheet:
    """Make a sheet of true classes by predicted ones. `entry` takes places in `classes`."""
    size = len(classes)
    first = 0.3 if size <= 5 else 0.17
    rows = [
        [heading(f"{title}: true class ↓, predicted →", "left", size + 1)],
        [BLANK, *(class_heading(frame, k) for k in classes)],
    ]
    for i, k in enumerate(classes):
        rows.append([class_label(frame, k), *(entry(i, j) for j in range(size))])
    return Sheet(name, rows, [first, *[(1 - first) / size] * size], row_height=FIELD_HEIGHT)


def field_pair(name: str, fields: Mapping[str, Cell]) -> Sheet:
    """Make a sheet of two labelled fields, side by side."""
    first, second = ([label(text), cell] for text, cell in fields.items())
    widths = 0.18, 0.28, 0.08, 0.18, 0.28
    return Sheet(name, [[*first, BLANK, *second]], widths, row_height=FIELD_HEIGHT)


def switches(frame: Frame, layers: Mapping[str, str], disabled: str = "") -> Buttons:
    """A check box for each layer."""
    return Buttons(
        [
            Button(text, edits.toggle_layer(layer), disabled, frame.state.shows(layer))
            for layer, text in layers.items()
        ]
    )


def set_whole(setter: Callable[..., Edit], name: str, least: int, most: int, value: float) -> Edit:
    if value != int(value) or not least <= value <= most:
        raise Refusal(f"That must be a whole number from {least:,} to {most:,}.")
    return setter(**{name: int(value)})


def whole_number(frame: Frame, name: str, least: int, most: int) -> Cell:
    """A field for one of the view's numbers."""
    value: int = getattr(frame.state.view, name)
    return Cell(str(value), value, change=partial(set_whole, edits.set_view, name, least, most))


def likeliest(posteriors: Floats) -> list[int]:
    """As many classes as there is room to list, in their own order."""
    return sorted(np.argsort(-posteriors, kind="stable")[:12].tolist())


def posterior_row(frame: Frame, k: int, posterior: float, chosen: bool) -> list[Cell]:
    name = class_label(frame, k)._replace(style="bold" if chosen else "plain")
    return [
        name,
        Cell(fill=frame.state.colour(k), bar=round(posterior, 3)),
        figure(posterior),
    ]


def symbols(frame: Frame) -> list[str]:
    d = len(frame.state.schema.features)
    return ["x"] if d == 1 else [f"x{subscript(j + 1)}" for j in range(d)]


def covariance_cells(
    frame: Frame,
    matrix: Floats,
    scales: Floats,
    names: Sequence[str],
    change: Callable[[int, int, float], Edit] | None = None,
) -> list[list[Cell]]:
    """Numbers, or for a large matrix tiles that are coloured by correlation."""
    theme = frame.state.theme
    sd = np.sqrt(np.maximum(variances(matrix), 0)).tolist()
    values = matrix.tolist()
    sizes = np.maximum(np.outer(scales, scales) / 4, np.abs(matrix)).tolist()

    def cell(i: int, j: int) -> Cell:
        value = values[i][j]
        text = number(value, sizes[i][j])
        setter = change and partial(change, i, j)
        if len(matrix) <= MAX_WRITTEN:
            return Cell(text, value, change=setter)
        r = round(value / (sd[i] * sd[j] or 1), 3)
        fill = theme.tint(theme.accent if r > 0 else theme.alarm, 0.03 + 0.8 * min(abs(r), 1))
        tip = f"{names[i]}, {names[j]}: {text} (r = {r:.3f})"
        return Cell("", value, fill=fill, tip=tip, change=setter)

    return [[cell(i, j) for j in range(len(matrix))] for i in range(len(matrix))]


def label_width(names: Sequence[str]) -> float:
    """Return the share of a sheet's width that these row labels need, within limits."""
    return min(max(0.31, _LETTER_WIDTH * max(map(len, names))), 0.4)


def matrix_sheet(
    name: str, names: Sequence[str], matrices: Sequence[tuple[Cell, Sequence[Sequence[Cell]]]]
) -> Sheet:
    """Stack square matrices, each under its title, with rows and columns labelled by `names`."""
    size = len(names)
    tiled = size > MAX_WRITTEN
    first = 0.42 if tiled else min(label_width(names), 1 - 0.17 * size)
    width = min((1 - first) / size, max(NUMBER_WIDTH, _LETTER_WIDTH * max(map(len, names))))
    rows: list[list[Cell]] = []
    blocks = []
    for title, entries in matrices:
        if tiled:
            rows.append([title._replace(span=size + 1)])
        else:
            rows.append([title, *map(heading, names)])
            if entries[0][0].change is None:  # Fields are shaded, which sets them apart already.
                blocks.append(Block(len(rows), 1, size, size))
        rows += [[label(text), *row] for text, row in zip(names, entries, strict=True)]
    return Sheet(name, rows, [first, *[width] * size], blocks, 16 if tiled else 20)


def tile_key(size: int) -> list[Note]:
    """Explain the tiles, if a matrix of this size has them."""
    if size <= MAX_WRITTEN:
        return []
    return [
        Note("Columns are in the order of the rows. Blue is positive correlation, red negative.")
    ]


def featured(frame: Frame, skipped: Mask | None = None) -> list[int]:
    """The columns that there is room to list: all of them, or the first few and those shown."""
    count = len(frame.state.schema.columns)
    shown = set(frame.state.view.axes)
    if terms := frame.results.plane.terms:
        shown = set(terms.own[: MAX_TILED - 1])
        if frame.state.schema.regression:
            shown.add(count - 1)
    wanted = np.ones(count, bool) if skipped is None else ~skipped
    shown = {j for j in shown if wanted[j]}
    others = [j for j in np.flatnonzero(wanted)[:MAX_TILED].tolist() if j not in shown]
    return sorted(shown.union(others[: MAX_TILED - len(shown)]))


def inequality(terms: Sequence[tuple[float, float, str]], start: str = "") -> list[list[Cell]]:
    """Write that a sum is positive, in rows of three terms, leaving out those that are zero.

    Each term is a coefficient, its natural size and a symbol. `start` is any text before them.
    """
    written = [Cell(start, align="left")] if start else []
    for value, scale, symbol in terms:
        if not negligible(value, scale):
            sign = "− " if value < 0 else "+ " if written else ""
            digits = number(abs(value), max(scale, abs(value)))
            written.append(Cell(f"{sign}{digits} {symbol}".strip(), value, "left"))
    last = written.pop() if written else Cell("0", 0, "left")
    written.append(last._replace(text=f"{last.text}  > 0"))
    return [written[i : i + 3] for i in range(0, len(written), 3)]
