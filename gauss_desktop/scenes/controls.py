"""All that an inspector can be asked to show. A control turns the user's value into an edit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias

from gauss_desktop.analysis.importance import Importances
from gauss_desktop.analysis.result_table import ResultTable
from gauss_desktop.data.terms import Term
from gauss_desktop.document.edits import Edit
from gauss_desktop.document.gaps import Gaps
from gauss_desktop.scenes.formula import Stage
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Marker

Align: TypeAlias = Literal["left", "centre", "right"]

# The inspector's pages, by id.
PAGES = {"model": "Model", "data": "Data", "evaluate": "Evaluate", "working": "Working"}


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


class Buttons(NamedTuple):
    buttons: Sequence[Button]


class Tally(NamedTuple):
    """A count of rows, and the window's command that lists them."""

    label: str
    size: int
    command: str


class Note(NamedTuple):
    text: str
    warning: bool = False
    size: int = 11


class Entry(NamedTuple):
    label: str
    text: str
    change: Callable[[str], Edit]
    undoable: bool = False  # Whether entering a text is a step of the history.


class Derivation(NamedTuple):
    stages: list[Stage]


class Cell(NamedTuple):
    """One number or word. `value` is what is copied, and with `change` it can be typed over."""

    text: str = ""
    value: float | None = None
    align: Align = "right"
    style: Literal["plain", "muted", "small", "bold", "heading"] = "plain"
    fill: str = ""
    bar: float | None = None  # The share of the cell that `fill` covers.
    marker: Marker | None = None
    span: int = 1  # In columns.
    tip: str = ""
    change: Callable[[float], Edit] | None = None
    is_date: bool = False  # It is typed as a date, which `change` gets as a count of days.


BLANK = Cell()


class Placed(NamedTuple):
    row: int
    column: int
    cell: Cell


class Block(NamedTuple):
    """A rectangle of cells: its first row and column, and how many of each it has."""

    row: int
    column: int
    rows: int
    columns: int


class Sheet(NamedTuple):
    """A small table. `widths` are shares of the whole, and each of `matrices` gets brackets."""

    name: str
    rows: Sequence[Sequence[Cell]]
    widths: Sequence[float]
    matrices: Sequence[Block] = ()
    row_height: int = 21
    source: ResultTable | None = None  # The whole table, if the sheet wraps it or cuts it short.

    @property
    def cells(self) -> list[Placed]:
        """The cells that are not blank, row by row, with their places."""
        placed = []
        for i, row in enumerate(self.rows):
            j = 0
            for cell in row:
                if cell is not BLANK:
                    placed.append(Placed(i, j, cell))
                j += cell.span
        return placed


class Variable(NamedTuple):
    """A column, or a term that is derived from one. It has a `term` if the model uses it."""

    name: str
    kind: Literal["number", "category", "text", "derived"]
    term: Term | None


class VariableList(NamedTuple):
    """`gaps` are None while pending. `measure` says what the `importances` are."""

    variables: Sequence[Variable]
    role: str
    target: str
    gaps: Mapping[str, Gaps] | None
    importances: Importances
    measure: str
    held_out: Cell
    buttons: Sequence[Button] = ()


Control: TypeAlias = (
    VariableList | Choice | Slider | Buttons | Note | Sheet | Entry | Derivation | Tally
)


class Notice(NamedTuple):
    """A message over the canvas, with its remedies."""

    text: str
    buttons: Sequence[Button] = ()


@dataclass(frozen=True, slots=True, eq=False)
class Section:
    """A group of controls on one of the `PAGES`, which folds to its heading.

    Files store the `id`. `controls` is called only while the section is open and its page is on
    show, or one of them is pinned. `summary` stands beside the heading.
    """

    id: str
    title: str
    page: str
    controls: Callable[[Frame], Iterable[Control]]
    open: bool = True
    when: Callable[[Frame], bool] = lambda _: True
    summary: Callable[[Frame], str] = lambda _: ""


def label(text: str, marker: Marker | None = None) -> Cell:
    """Make the cell that names a row."""
    return Cell(text, align="left", style="plain" if marker else "muted", marker=marker)


def heading(text: str, align: Align = "right", span: int = 1) -> Cell:
    """Make the cell that names a column."""
    return Cell(text, align=align, style="heading", span=span)


def facts(name: str, rows: Iterable[tuple[str, Cell]], title: str = "") -> Sheet:
    """Make a sheet with labels on the left and values on the right, under any `title`."""
    lines = [[label(text), cell] for text, cell in rows]
    if title:
        lines.insert(0, [heading(title, "left", 2)])
    return Sheet(name, lines, (0.7, 0.3))
