"""All that a canvas can be asked to draw. Positions are pixels of the plot."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gauss_desktop.document.edits import Edit
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.viewport import Limits, Viewport

Point: TypeAlias = Floats | tuple[float, float]
Box = tuple[float, float, float, float]  # Left, top, width, height.


class Image(NamedTuple):
    """Premultiplied 0xAARRGGBB pixels (rows, columns), stretched over `box`."""

    pixels: NDArray[np.uint32]
    box: Box
    smooth: bool = False
    opaque: bool = False


class Lines(NamedTuple):
    """A path (n, 2), broken wherever a row is NaN. `dash` is the length of a dash and of a gap."""

    path: Floats
    colour: str
    width: float = 1.0
    dash: float = 0.0
    role: str = ""  # What the working calls it.


class Area(NamedTuple):
    """One outline or, broken by NaN, several. `sharp` skips antialiasing, for upright boxes."""

    outline: Floats
    colour: str
    sharp: bool = False


class Marker(NamedTuple):
    shape: str
    size: float
    fill: str = ""
    edge: str = ""
    edge_width: float = 1.0


class Markers(NamedTuple):
    at: Floats  # (n, 2)
    marker: Marker


class Text(NamedTuple):
    """`anchor` is the point of the text's box that stands at `at`: (0, 0) is its top left."""

    at: Point
    text: str
    colour: str
    anchor: tuple[float, float] = (0.5, 0.5)
    size: float = 12
    fill: str = ""
    edge: str = ""
    upright: bool = True
    bold: bool = False


class CachedMarks(NamedTuple):
    """Marks that cost too much to draw on every frame: they are drawn once for each `key`.

    With a `shift`, they are drawn moved by it, and reach one plot's size beyond each edge.
    """

    name: str
    key: Hashable
    draw: Callable[[], Iterable[Mark]]
    shift: Floats | None = None


class Handle(NamedTuple):
    """Something to drag. `move` turns a place in the plot into an edit, or is a class to carry."""

    at: Floats
    name: str
    move: Callable[[Floats], Edit] | int
    reach: float = 10


Mark: TypeAlias = Image | Lines | Area | Markers | Text | CachedMarks | Handle


@dataclass(frozen=True, slots=True)
class Plot:
    """One pair of axes, in a `cell` of the canvas that is given in shares of its size.

    Plots with one `key` share a range that starts at `home` and that only the user moves. A plot
    without a key always shows `home`. Points can be edited where there is a `plane`.
    """

    draw: Callable[[Viewport], Iterable[Mark]]
    home: Callable[[], Limits]
    labels: tuple[str, str] | None
    key: str | None = None
    plane: Plane | None = None
    fixed_y: tuple[float, float] | None = None
    cell: Box = (0, 0, 1, 1)
    caption: str = ""
    footnote: str = ""  # Beside the x title, if there is room.
    square: bool = False
    x_ticks: tuple[tuple[float, str], ...] = ()  # In place of round values.
