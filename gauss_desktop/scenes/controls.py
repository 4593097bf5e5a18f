"""All that an inspector can be asked to show. A control turns the user's value into an edit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from gauss_desktop.document.edits import Edit
from gauss_desktop.scenes.formula import Stage
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Marker


class Choice(NamedTuple):
    label: str
    options: Mapping[Any, str]
    value: Any
    change: Callable[[Any], Edit]


class Button(NamedTuple):
    """`action` is an edit, or the name of a command of the window."""

    label: str
    action: Edit | str
    disabled: str = ""
    checked: bool | None = None  # A check box, unless None.
    tip: str = ""


class Slider(NamedTuple):
    """`stops` are the values along the track. Any value from `least` to `most` can be typed."""

    label: str
    value: float
    stops: Sequence[float]
    change: Callable[[float], Edit]
    least: float = 0.0
    most: float = 1.0
    switch: Button | None = None


class Buttons(NamedTuple):
    buttons: Sequence[Button]
    label: str = ""


class Note(NamedTuple):
    text: str
    warning: bool = False
    size: int = 11


class Entry(NamedTuple):
    label: str
    text: str
    change: Callable[[str], Edit]


class Derivation(NamedTuple):
    stages: list[Stage]


class Cell(NamedTuple):
    """One number or word. `value` is what is copied, and with `change` it can be typed over."""

    text: str = ""
    value: float | None = None
    align: Literal["left", "centre", "right"] = "right"
    style: Literal["plain", "muted", "small", "bold", "brackets"] = "plain"
    fill: str = ""
    bar: float | None = None  # The share of the cell that `fill` covers.
    marker: Marker | None = None
    tip: str = ""
    change: Callable[[float], Edit] | None = None


class Placed(NamedTuple):
    """Across in shares of the width, and down in lines of text."""

    x: float
    y: float
    width: float
    height: float
    cell: Cell


class Sheet(NamedTuple):
    name: str
    cells: Sequence[Placed]


Control: TypeAlias = Choice | Slider | Buttons | Note | Sheet | Entry | Derivation


class Notice(NamedTuple):
    """A message over the canvas, with its remedies."""

    text: str
    buttons: Sequence[Button] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Section:
    """`controls` is called only while the section is open."""

    title: str
    controls: Callable[[Frame], Iterable[Control]]
    open: bool = True
    when: Callable[[Frame], bool] = lambda _: True


def label(text: str, marker: Marker | None = None) -> Cell:
    return Cell(text, align="left", style="plain" if marker else "muted", marker=marker)


def heading(text: str, align: Literal["left", "centre", "right"] = "right") -> Cell:
    return Cell(text, align=align, style="small")


def grid(
    rows: Iterable[Iterable[Cell | None]],
    widths: Sequence[float],
    x: float = 0,
    y: float = 0,
    height: float = 1.15,
) -> list[Placed]:
    cells = []
    for i, row in enumerate(rows):
        left = x
        for cell, width in zip(row, widths, strict=False):
            if cell is not None:
                cells.append(Placed(left, y + i * height, width, height, cell))
            left += width
    return cells


def bracketed(rows: Sequence[Sequence[Cell]], x: float, y: float, width: float) -> list[Placed]:
    """A matrix between square brackets."""
    columns = len(rows[0])
    entries = grid(rows, [(width - 0.02) / columns] * columns, x + 0.01, y, 1)
    return [Placed(x, y, width, len(rows), Cell(style="brackets")), *entries]


def facts(name: str, rows: Iterable[tuple[str, Cell]]) -> Sheet:
    """Labels on the left and values on the right."""
    return Sheet(name, grid(((label(text), cell) for text, cell in rows), (0.66, 0.34)))
