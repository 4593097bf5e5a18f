"""Points on screen: drawing any number of them, and finding those under the pointer."""

from collections.abc import Iterator, Sequence

import numpy as np

from gauss_desktop.data.points import Points
from gauss_desktop.numerics.arrays import Floats, Ints, blocks
from gauss_desktop.scenes.marks import Image, Mark, Marker, Markers
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.viewport import Viewport

# With more than this many in view, markers would only hide each other, so points become specks.
MAX_MARKERS = 4000


def pixels(
    points: Points, plane: Plane, view: Viewport, rows: slice | Ints = slice(None)
) -> Floats:
    if not isinstance(rows, slice):
        points = points.take(rows)
        rows = slice(None)
    return view.to_pixels(np.array(plane.positions(points, rows)).T)


def in_box(points: Points, plane: Plane, view: Viewport, low: Floats, high: Floats) -> Ints:
    """The rows that appear between two corners given in pixels."""
    (x0, y1), (x1, y0) = view.to_data([low, high])
    x, y = plane.positions(points)
    return np.flatnonzero((x >= x0) & (x <= x1) & (y >= y0) & (y <= y1))


def near(
    points: Points, plane: Plane, view: Viewport, at: Floats, reach: float
) -> tuple[Ints, Floats]:
    """The rows within `reach` pixels of `at`, and their distances."""
    rows = in_box(points, plane, view, at - reach, at + reach)
    distances = np.hypot(*(pixels(points, plane, view, rows) - at).T)
    return rows[distances <= reach], distances[distances <= reach]


def draw(
    points: Points,
    plane: Plane,
    view: Viewport,
    markers: Sequence[Marker],
    specks: Sequence[str],
    beyond: int = 0,
) -> Iterator[Mark]:
    """A marker or a speck colour for each class, out to `beyond` plots past each edge."""
    low = -beyond * view.size - 8
    high = (1 + beyond) * view.size + 8
    if len(points) > MAX_MARKERS:
        canvas, seen = _binned(points, plane, view, low, high)
        if seen > MAX_MARKERS:
            yield _specks(canvas, low, specks)
            return
        points = points.take(in_box(points, plane, view, low, high))
    at = pixels(points, plane, view)
    inside = ((at > low) & (at < high)).all(1)
    if len(markers) == 1:
        yield Markers(at[inside], markers[0])
        return
    for k in np.flatnonzero(np.bincount(points.labels)).tolist():
        yield Markers(at[inside & (points.labels == k)], markers[k])


def _binned(
    points: Points, plane: Plane, view: Viewport, low: Floats, high: Floats
) -> tuple[np.ndarray, int]:
    """Each pixel's class number plus one, or zero; and how many points fell on the pixels."""
    width, height = (high - low).astype(int).tolist()
    canvas = np.zeros(width * height, np.uint8)
    seen = 0
    left, top = view.to_data(low)
    across, down = 1 / view.unit
    for rows in blocks(len(points), 4):
        x, y = plane.positions(points, rows)
        x = (x - left) * across
        y = (y - top) * down
        labels = points.labels[rows]
        if min(x.min(), y.min()) < 0 or x.max() >= width or y.max() >= height:
            inside = np.flatnonzero((x >= 0) & (x < width) & (y >= 0) & (y < height))
            x = x[inside]
            y = y[inside]
            labels = labels[inside]
        canvas[y.astype(np.intp) * width + x.astype(np.intp)] = labels.astype(np.uint8) + 1
        seen += len(x)
    return canvas.reshape(height, width), seen


def _specks(canvas: np.ndarray, low: Floats, colours: Sequence[str]) -> Image:
    rows, columns = (np.flatnonzero(canvas.max(axis)) for axis in (1, 0))
    canvas = np.pad(canvas[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1], 1)
    for grown in (canvas, canvas.T):  # To three pixels square, without covering a neighbour.
        source = grown.copy("K")
        for cells, neighbours in ((grown[1:], source[:-1]), (grown[:-1], source[1:])):
            empty = cells == 0
            cells += neighbours * empty  # Several times faster than a masked copy.
    palette = np.array([0, *(int("ff" + colour[-6:], 16) for colour in colours)], np.uint32)
    box = (low[0] + columns[0] - 1, low[1] + rows[0] - 1, canvas.shape[1], canvas.shape[0])
    return Image(palette.take(canvas, mode="clip"), box)
