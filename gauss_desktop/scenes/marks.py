"""All that a canvas can be asked to draw. Positions are pixels of the plot."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gauss_desktop.document.edits import Edit
from gauss_desktop.numerics.arrays import Floats, Ints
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
    tip: str = ""  # Shown under the pointer.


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
    tip: str = ""  # Shown under the pointer.
    query: str = ""  # The colour of a question mark inside it, if it has one.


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


class Label(NamedTuple):
    """A text about the point `text.at`, which is put wherever near it hides least.

    A line in the colour `leader` joins the two, from `clearance` pixels out, unless the text is
    right beside a marker of that radius.
    """

    text: Text
    leader: str
    clearance: float = 0
    above: bool = False  # Whether it must stay above its point.


class Readouts(NamedTuple):
    """Texts that are moved as one to wherever at the plot's edge they hide least."""

    texts: tuple[Text, ...]


class Key(NamedTuple):
    """An entry of a legend, for a line or else for a marker."""

    text: str
    colour: str = ""
    width: float = 0.0
    dash: float = 0.0
    marker: Marker | None = None


class Legend(NamedTuple):
    """Keys in a box, which is put wherever at the plot's edge it hides least."""

    keys: Sequence[Key]


class CachedMarks(NamedTuple):
    """Marks that cost too much to draw on every frame: they are drawn once for each `key`.

    With a `shift`, they are drawn moved by it, and reach one plot's size beyond each edge.
    """

    name: str
    key: Hashable
    draw: Callable[[], Iterable[Mark]]
    shift: Floats | None = None


class Handle(NamedTuple):
    """Something to drag. `move` turns a place in the plot into an edit, or is a class to carry.

    On a surface, `locate` gives the place in the plane for a new pixel of the handle.
    """

    at: Floats
    name: str
    move: Callable[[Floats], Edit] | int
    reach: float = 10
    locate: Callable[[Floats], Floats] | None = None


class RaisedPoints(NamedTuple):
    """The `rows` in sight on a surface, at pixels (n, 2). `locate` is as for a handle."""

    at: Floats
    rows: Ints
    locate: Callable[[Floats], Floats]


class LinkedPoints(NamedTuple):
    """The `rows` that a chart shows at pixels (n, 2). They can be selected there, but not moved."""

    at: Floats
    rows: Ints


class Target(NamedTuple):
    """A box in which a click makes an edit, as the undo step `name`."""

    box: Box
    name: str
    edit: Edit
    tip: str = ""

    def holds(self, at: Floats) -> bool:
        left, top, width, height = self.box
        return bool(left <= at[0] < left + width and top <= at[1] < top + height)


Mark: TypeAlias = (
    Image
    | Lines
    | Area
    | Markers
    | Text
    | Label
    | Readouts
    | Legend
    | CachedMarks
    | Handle
    | RaisedPoints
    | LinkedPoints
    | Target
)


@dataclass(frozen=True, slots=True)
class Plot:
    """One pair of axes, in a `cell` of the canvas that is given in shares of its size.

    Plots with one `key` share a range that starts at `home` and that only the user moves. A plot
    without a key always shows `home`. Points can be edited where there is a `plane`.

    A surface stands on the range of another plot, its `ground`. A `tile` is one of a grid of plots
    that are equal in size and share their axes, so the user moves none of them.
    """

    draw: Callable[[Viewport], Iterable[Mark]]
    home: Callable[[], Limits]
    labels: tuple[str, str] | None
    key: str | None = None
    plane: Plane | None = None
    fixed_y: tuple[float, float] | None = None
    cell: Box = (0, 0, 1, 1)
    caption: str = ""  # Under the plot, on screen only. Its first sentence should be short.
    footnote: str = ""  # Likewise, if there is room.
    square: bool = False
    log_x: bool = False  # Whether x is the log₁₀ of what its axis shows.
    ground: Plot | None = None
    dates: frozenset[str] = frozenset()  # An axis with one of these titles counts days.
    x_names: tuple[tuple[float, str], ...] = ()  # The only ticks on x, if it has no scale.
    tile: bool = False

    def keeps_aspect(self, wanted: bool) -> bool:
        """Whether a unit is as long on y as on x, given whether the user has `wanted` that."""
        is_plane = self.key is not None and self.labels is not None and not self.fixed_y
        return self.square or (wanted and is_plane and not self.tile)
