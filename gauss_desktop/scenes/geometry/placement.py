"""Finding places for labels and legends where they hide least of a plot."""

from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.marks import Image, Label, Lines, Mark, Markers, Readouts, Text
from gauss_desktop.scenes.viewport import Viewport

Measure = Callable[[Text], Floats]  # The width and height of a text's box.

_CELL = 4  # Pixels.
_CLEARANCE = 5  # About a marker's radius.
_INSET = 6  # From the plot's edge.
_GAPS = np.array([11, 26, 44, 66, 92, 124, 160, 200])
# In order of preference. Each is where the box lies from its point, on the unit square's edge.
_SIDES = np.array(
    [
        (0, -1), (1, -1), (-1, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (0, 1),
        (1, -0.5), (-1, -0.5), (0.5, -1), (-0.5, -1), (1, 0.5), (-1, 0.5), (0.5, 1), (-0.5, 1),
    ]
)  # fmt: skip
_EDGES = np.array([(1, 0), (1, 1), (0, 0), (0, 1), (0.5, 0), (0.5, 1), (1, 0.5), (0, 0.5)])
# Costs, in units of one hidden point.
_LINE = 0.002  # For each square pixel of a line.
_DISTANCE = 0.004  # For each pixel between a label and its point.
_TEXT = 0.1  # For each square pixel of another text.
_STILL = 24  # During a gesture, a label keeps its side until its point has moved this far.


class Placement:
    """Places the labels of one plot, frame after frame.

    During a gesture they keep their places, so that they neither flit about nor cost any time.
    """

    def __init__(self, measure: Measure) -> None:
        self._measure = measure
        self._choices: dict[int, tuple[int, Floats]] = {}

    def start(self, view: Viewport, drawn: Sequence[Mark], steady: bool) -> None:
        """Begin a frame in which `drawn` is to be kept clear."""
        self._view = view
        self._drawn = drawn
        self._ink: Floats | None = None
        self._boxes: list[Floats] = []
        if not steady:
            self._choices = {}

    def at_edge(self, size: Floats) -> Floats:
        """The top left of a box in a corner of the plot, or midway along an edge."""
        corners = _INSET + _EDGES * (self._view.size - size - 2 * _INSET)
        return self._choose(corners, size, np.zeros(len(corners)), np.zeros(2))

    def readouts(self, mark: Readouts) -> Iterator[Text]:
        boxes = np.array([self._box(text) for text in mark.texts])
        low = boxes[:, 0].min(0)
        shift = self.at_edge(boxes[:, 1].max(0) - low) - low
        for text in mark.texts:
            yield text._replace(at=text.at + shift)

    def label(self, mark: Label) -> Iterator[Mark]:
        """The text beside its point, with a line to the point if it has had to move away."""
        at = np.asarray(mark.text.at, float)
        size = self._measure(mark.text)
        sides = _SIDES[_SIDES[:, 1] < 0] if mark.above else _SIDES
        offsets = _GAPS[:, None, None] * sides / np.hypot(*sides.T)[:, None]
        corners = (at + offsets + (sides - 1) * size / 2).reshape(-1, 2)
        corners = np.maximum(np.minimum(corners, self._view.size - size - 2), 2)
        gaps = np.hypot(*(at.clip(corners, corners + size) - at).T)
        # One that an edge has pushed back over its point is a last resort.
        costs = np.where(gaps < _GAPS[0] - 3, 100, _DISTANCE * _GAPS.repeat(len(sides)))
        corner = self._choose(corners, size, costs, at)
        run = at.clip(corner, corner + size) - at
        if (length := np.hypot(*run)) > _GAPS[0] + 1 or not mark.clearance:
            start = at + run * mark.clearance / max(length, 1)
            yield Lines(np.array([start, at + run]), mark.leader)
        yield mark.text._replace(at=corner, anchor=(0, 0))

    def _choose(self, corners: Floats, size: Floats, costs: Floats, at: Floats) -> Floats:
        """The best of the top left `corners` (n, 2) for a box that belongs to the point `at`."""
        number = len(self._boxes)
        best, was_at = self._choices.get(number, (len(corners), at))
        if best >= len(corners) or np.hypot(*(at - was_at)) > _STILL:
            costs = costs + self._hidden(corners, size) + 1e-4 * np.arange(len(corners))
            costs[best : best + 1] -= 0.3  # A slight gain is not worth a jump.
            best = int(costs.argmin())
            self._choices[number] = (best, at)
        self._boxes.append(np.array([corners[best], corners[best] + size]))
        return np.asarray(corners[best])

    def _box(self, text: Text) -> Floats:
        size = self._measure(text)
        corner = text.at - size * text.anchor
        return np.array([corner, corner + size])

    def _hidden(self, corners: Floats, size: Floats) -> Floats:
        """The cost of what a box would hide at each of the corners."""
        if self._ink is None:
            self._ink = _summed_area(self._drawn, self._view)
        last = np.array(self._ink.shape[::-1]) - 1
        x0, y0 = np.floor((corners - _CLEARANCE) / _CELL).clip(0, last).astype(int).T
        x1, y1 = np.ceil((corners + size + _CLEARANCE) / _CELL).clip(0, last).astype(int).T
        costs = self._ink[y1, x1] - self._ink[y0, x1] - self._ink[y1, x0] + self._ink[y0, x0]
        texts = [self._box(mark) for mark in self._drawn if isinstance(mark, Text)]
        for low, high in [*texts, *self._boxes]:
            overlap = np.minimum(corners + size, high + 2) - np.maximum(corners, low - 2)
            costs = costs + _TEXT * np.maximum(overlap, 0).prod(1)
        return np.asarray(costs)


def _summed_area(marks: Iterable[Mark], view: Viewport) -> Floats:
    """For each cell of the plot, the cost of hiding all that lies above and left of it."""
    columns, rows = (view.size // _CELL + 2).astype(int).tolist()
    cells = [np.zeros(0, int)]
    weights = [np.zeros(0)]
    for points, weight in _ink(marks, view):
        x, y = (points[view.holds(points, 0)] // _CELL + 1).astype(int).T
        cells.append(y * columns + x)
        weights.append(np.full(len(x), weight))
    table = np.bincount(np.concatenate(cells), np.concatenate(weights), rows * columns)
    return table.astype(float).reshape(rows, columns).cumsum(0).cumsum(1)


def _ink(marks: Iterable[Mark], view: Viewport) -> Iterator[tuple[Floats, float]]:
    """Pixels (n, 2) that are drawn on, with the cost of hiding each."""
    for mark in marks:
        match mark:
            case Markers():
                yield mark.at, max(mark.marker.size / 10, 1) ** 2
            case Lines() if len(mark.path) > 1:
                path = paths.subdivided(paths.cropped(mark.path, view.size), _CELL)
                yield path, _LINE * _CELL * mark.width**2
            case Image() if not mark.opaque and not mark.smooth:  # Points drawn as specks.
                y, x = np.nonzero(mark.pixels[::3, ::3])
                yield 3.0 * np.column_stack([x, y]) + mark.box[:2], 1
