"""Cells and small sheets that several sections use."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import numpy as np

from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.numerics.factor import variances
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import Button, Buttons, Cell, Sheet, grid, label
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.typeset import fixed, number, subscript

PENDING = Cell("…", style="muted", tip="Pending: it follows as soon as it has been worked out.")
# Larger matrices are shown as heat maps, and larger ones still in part.
MAX_WRITTEN = 4
MAX_TILED = 20


def figure(value: float | None, scale: float = 0.0, missing: str = "") -> Cell:
    if value is None:
        return Cell("none", style="muted", tip=missing)
    return Cell(number(value, scale), value)


def class_label(frame: Frame, k: int) -> Cell:
    return label(frame.schema.classes[k].name, frame.marker(k, 11))


def class_heading(frame: Frame, k: int) -> Cell:
    return Cell(align="centre", marker=frame.marker(k, 11), tip=frame.schema.classes[k].name)


def switches(frame: Frame, layers: Mapping[str, str], disabled: str = "") -> Buttons:
    """A check box for each layer."""
    return Buttons(
        [
            Button(text, edits.toggle_layer(layer), disabled, frame.shows(layer))
            for layer, text in layers.items()
        ]
    )


def set_whole(setter: Callable[..., Edit], name: str, least: int, most: int, value: float) -> Edit:
    if value != int(value) or not least <= value <= most:
        raise Refusal(f"That must be a whole number from {least:,} to {most:,}.")
    return setter(**{name: int(value)})


def whole_number(frame: Frame, name: str, least: int, most: int) -> Cell:
    """A field for one of the view's numbers."""
    value: int = getattr(frame.study.view, name)
    return Cell(str(value), value, change=partial(set_whole, edits.set_view, name, least, most))


def likeliest(posteriors: Floats) -> list[int]:
    """As many classes as there is room to list, in their own order."""
    return sorted(np.argsort(-posteriors, kind="stable")[:12].tolist())


def posterior_row(frame: Frame, k: int, posterior: float, chosen: bool) -> list[Cell | None]:
    name = class_label(frame, k)._replace(style="bold" if chosen else "plain")
    return [
        name,
        Cell(fill=frame.colour(k), bar=round(posterior, 3)),
        Cell(fixed(posterior, 3), posterior),
    ]


def symbols(frame: Frame) -> list[str]:
    d = len(frame.schema.features)
    return ["x"] if d == 1 else [f"x{subscript(j + 1)}" for j in range(d)]


def column_cells(
    values: Floats, scales: Floats, change: Callable[[int, float], Edit] | None = None
) -> list[list[Cell]]:
    pairs = enumerate(zip(values.tolist(), scales.tolist(), strict=True))
    return [[Cell(number(v, s), v, change=change and partial(change, j))] for j, (v, s) in pairs]


def covariance_cells(
    frame: Frame,
    matrix: Floats,
    scales: Floats,
    names: Sequence[str],
    change: Callable[[int, int, float], Edit] | None = None,
) -> list[list[Cell]]:
    """Numbers, or for a large matrix tiles that are coloured by correlation."""
    theme = frame.theme
    sd = np.sqrt(np.maximum(variances(matrix), 0))
    values = matrix.tolist()
    sizes = np.maximum(np.outer(scales, scales) / 4, np.abs(matrix)).tolist()

    def cell(i: int, j: int) -> Cell:
        value = values[i][j]
        text = number(values[i][j], sizes[i][j])
        if len(matrix) <= MAX_WRITTEN:
            return Cell(text, value, change=change and partial(change, i, j))
        r = round(value / (sd[i] * sd[j] or 1), 2)
        fill = theme.tint(theme.accent if r > 0 else theme.alarm, 0.03 + 0.8 * min(abs(r), 1))
        return Cell(
            "",
            value,
            fill=fill,
            tip=f"{names[i]}, {names[j]}: {text} (r = {r:.2f})",
            change=change and partial(change, i, j),
        )

    return [[cell(i, j) for j in range(len(matrix))] for i in range(len(matrix))]


def featured(frame: Frame) -> list[int]:
    """The columns that there is room to list: all of them, or the first few and those shown."""
    count = len(frame.schema.columns)
    shown = set(frame.study.view.axes)
    return sorted(
        shown.union([j for j in range(count) if j not in shown][: MAX_TILED - len(shown)])
    )


def probe_fields(frame: Frame) -> Sheet:
    probe = frame.study.view.probe
    names = frame.schema.features
    scales = frame.spreads

    def change(j: int, value: float) -> Edit:
        return edits.set_view(probe=(*probe[:j], value, *probe[j + 1 :]))

    def pair(j: int) -> list[Cell]:
        field = Cell(number(probe[j], scales[j]), probe[j], tip=names[j], change=partial(change, j))
        return [label(names[j]), field]

    listed = [j for j in featured(frame) if j < len(names)]
    if len(names) == 2 and max(map(len, names)) < 8:
        return Sheet(
            "Probe", grid([[*pair(0), None, *pair(1)]], (0.2, 0.26, 0.08, 0.2, 0.26), height=1.3)
        )
    return Sheet("Probe", grid(map(pair, listed), (0.68, 0.32), height=1.3))


def polynomial(terms: Sequence[tuple[float, float, str]], ending: str) -> list[list[Cell | None]]:
    """Rows of three terms, each a coefficient, its natural size and a symbol. See TERM_WIDTHS."""
    cells: list[Cell | None] = []
    for i, (value, scale, symbol) in enumerate(terms):
        digits = number(abs(value), max(scale, abs(value)))
        sign = "− " if value < 0 and digits.strip("0.") else "+ " * bool(i)
        last = i == len(terms) - 1
        cells += [
            Cell(sign + digits, value),
            Cell(f"{symbol} {ending * last}".strip(), align="left"),
        ]
    return [cells[i : i + 6] for i in range(0, len(cells), 6)]


TERM_WIDTHS = (0.215, 0.115) * 3
