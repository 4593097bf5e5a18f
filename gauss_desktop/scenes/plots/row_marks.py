"""Marks for rows that are not simply fitted as measured: excluded, unlabelled and changed ones."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.data.dragging import Drag
from gauss_desktop.data.points import Points
from gauss_desktop.document.marked_rows import MarkedRows, marked_rows, places_of
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.numerics.arrays import Ints, Mask
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import dots, paths
from gauss_desktop.scenes.marks import CachedMarks, Lines, Mark, Marker
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.theme import Theme, faded, mix
from gauss_desktop.scenes.viewport import Viewport

_MAX_DIRECT = 40  # More marks than this are kept as a picture.
_MAX_LINKS = 24  # More would hide the points, so a sample stands for them.
_MAX_LIVE = 400  # Unlabelled rows that are classified in every frame.


def marked(frame: Frame) -> MarkedRows | None:
    """The rows to mark specially, or None if every row is fitted as it was measured."""
    study = frame.state.study
    if len(study.points) == len(study.dataset) and not study.dataset.has_changes:
        return None
    return frame.results.cache.get(marked_rows, study.schema, study.dataset)


def halo(theme: Theme, size: float) -> Marker:
    """What surrounds a selected point of this size."""
    return Marker("circle", size + 7, faded(theme.accent, 0.2), theme.accent, 1.2)


def beneath(frame: Frame, plane: Plane, view: Viewport, size: float) -> Iterator[Mark]:
    """Where the moved rows were measured, with their links, and the excluded rows."""
    rows = marked(frame)
    held = _held(frame)
    theme = frame.state.theme
    ring = [Marker("circle", size - 1, faded(theme.paper, 0.75), theme.muted, 1.1)]
    faint = [theme.tint(theme.muted, 0.3)] * len(frame.state.schema.classes)
    if rows:
        hollow = [_hollow(frame.state.marker(k, size - 1), theme) for k in range(len(faint))]

        def resting() -> Iterator[Mark]:
            unheld = _apart_from(rows.origins, held)
            starts = unheld.take(_sample(len(unheld), _MAX_LINKS))
            shown, places = places_of(starts.ids, rows.moved.ids)
            starts = starts.take(np.flatnonzero(shown))
            yield _links(starts, rows.moved.take(places), plane, view, theme)
            yield from dots.draw(unheld, plane, view, ring, faint)
            yield from dots.draw(rows.classless, plane, view, ring, faint)
            yield from dots.draw(rows.excluded, plane, view, hollow, faint)

        count = len(rows.origins) + len(rows.classless) + len(rows.excluded)
        key = rows, held and held.rest, plane.key, tuple(hollow)
        yield from _drawn("unfitted", key, count, resting)
    if held:
        last = int(frame.state.study.dataset.ids[frame.state.study.dataset.measured - 1])
        origins = frame.results.cache.get(_origins, held.points, rows, last)
        some = _sample(len(origins), _MAX_LINKS)
        ends = frame.results.points.take(held.rows[some])
        yield _links(origins.take(some), ends, plane, view, theme)
        yield from _drawn(
            "origins",
            (origins, plane.key, theme, size),
            len(origins),
            lambda: dots.draw(origins, plane, view, ring, faint),
        )


def above(frame: Frame, plane: Plane, view: Viewport, size: float) -> Iterator[Mark]:
    """The outlines of changed rows."""
    if (rows := marked(frame)) is None:
        return
    held = _held(frame)
    markers = outlined(frame, size)
    specks = [mix(marker.fill, frame.state.theme.ink, 0.25) for marker in markers]
    yield from _drawn(
        "changed",
        (rows, held and held.rest, plane.key, tuple(markers)),
        len(rows.changed),
        lambda: dots.draw(_apart_from(rows.changed, held), plane, view, markers, specks),
    )


def outlined(frame: Frame, size: float) -> list[Marker]:
    """Each class's marker for a row that is not as it was measured."""
    ink = frame.state.theme.ink
    markers = (frame.state.marker(k, size + 1) for k in range(len(frame.state.schema.classes)))
    return [marker._replace(edge=ink, edge_width=size / 6.5) for marker in markers]


def are_changed(frame: Frame, rows: Ints) -> Mask:
    """Which of the points in `rows` are not as they were measured, or are being moved."""
    study = frame.state.study
    found: Mask = study.dataset.changed[study.dataset.rows_of(study.points.ids[rows])]
    if held := _held(frame):
        found |= places_of(rows, held.rows)[0]
    return found


def unlabelled_would_hide(frame: Frame) -> bool:
    """Whether there are so many unlabelled rows that they would cover the fitted ones."""
    rows = marked(frame)
    return rows is not None and len(rows.unlabelled) > dots.MAX_MARKERS


def unlabelled_extent(frame: Frame, plane: Plane) -> list[tuple[float, float]]:
    """The least and greatest place of the unlabelled rows, on each axis where they have one."""
    if (rows := marked(frame)) is None or not len(rows.unlabelled):
        return []
    axes = 1 if frame.state.schema.regression else len(plane.labels)
    return [(values.min(), values.max()) for values in plane.positions(rows.unlabelled)[:axes]]


def unfitted_points(frame: Frame) -> list[Points]:
    """The rows that are drawn though not fitted, where they are drawn."""
    if (rows := marked(frame)) is None:
        return []
    found = [rows.excluded, rows.classless]
    if len(rows.unlabelled):
        predicted = _all_predicted(frame, rows.unlabelled)
        if predicted is not None:
            found.append(predicted)
        elif not frame.state.schema.regression:
            found.append(rows.unlabelled)
    return found


def unlabelled(frame: Frame, plane: Plane, view: Viewport, size: float) -> Iterator[Mark]:
    """Unlabelled rows, in the colour of the predicted class, or at the predicted response.

    Of very many, a sample follows a drag while the others wait in grey.
    """
    state, results = frame
    if (rows := marked(frame)) is None or not len(rows.unlabelled) or not state.shows("points"):
        return
    points = rows.unlabelled
    theme = state.theme
    size += 5 if len(points) <= _MAX_LIVE else 1
    colours = [state.colour(k) for k in range(points.class_count)]
    markers = [Marker("circle", size, theme.paper, c, 1.2, query=theme.ink) for c in colours]
    specks = [theme.tint(colour, 0.4) for colour in colours]
    if (predicted := _all_predicted(frame, points)) is not None:
        yield from _drawn(
            "unlabelled",
            (predicted, plane.key, tuple(markers)),
            len(points) if len(points) > _MAX_LIVE else 1,
            lambda: dots.draw(predicted, plane, view, markers, specks),
        )
        return
    if not state.schema.regression:
        grey = [markers[0]._replace(edge=theme.muted)]
        yield from _drawn(
            "unlabelled",
            (points, plane.key, theme, size),
            len(points),
            lambda: dots.draw(points, plane, view, grey, [theme.tint(theme.muted, 0.4)]),
        )
    if results.model:
        some = _predicted(results.model, points.take(_sample(len(points), _MAX_LIVE)))
        yield from dots.draw(some, plane, view, markers, specks)


def _all_predicted(frame: Frame, points: Points) -> Points | None:
    if (model := frame.results.model) is None:
        return None
    effort = Effort.CHEAP if len(points) <= _MAX_LIVE else Effort.SLOW
    found = frame.results.cache.request(effort, _predicted, model, points)
    return found if isinstance(found, Points) else None


def _predicted(model: FittedModel, points: Points) -> Points:
    """The points with the model's class or response."""
    if model.classes:
        with np.errstate(invalid="ignore"):  # Without smoothing, a row can suit no class.
            places = model.decide_scored(model.posteriors(points.values))
        scored = np.flatnonzero(places >= 0)
        return replace(points.take(scored), labels=model.class_numbers[places[scored]])
    raw = points.raw.values.copy("F")
    raw[:, -1] = model.parameters.predict(points.values[:, :-1])
    return points.moved_to(raw)


def _held(frame: Frame) -> Drag | None:
    """The drag, if it is moving rows of a table."""
    drag = frame.state.drag
    return drag if drag and len(drag.rows) and frame.state.study.measured else None


def _origins(held: Points, rows: MarkedRows | None, last_measured: int) -> Points:
    """Where the held rows were measured. Added rows come last, and are left off."""
    origins = held.take(np.flatnonzero(held.ids <= last_measured))
    if rows is None:
        return origins
    moved, places = places_of(origins.ids, rows.origins.ids)
    return origins.replacing(np.flatnonzero(moved), rows.origins.take(places))


def _apart_from(points: Points, held: Drag | None) -> Points:
    if held is None:
        return points
    return points.without(places_of(held.points.ids, points.ids)[1])


def _sample(count: int, most: int) -> Ints:
    return np.arange(0, count, max(-(-count // most), 1))


def _links(starts: Points, ends: Points, plane: Plane, view: Viewport, theme: Theme) -> Lines:
    path = paths.strokes(dots.pixels(starts, plane, view), dots.pixels(ends, plane, view))
    return Lines(path, faded(theme.ink, 0.85 if len(starts) <= 5 else 0.4), 1, 2)


def _hollow(marker: Marker, theme: Theme) -> Marker:
    return marker._replace(fill=theme.paper, edge=marker.fill, edge_width=1.3)


def _drawn(
    name: str, key: Hashable, count: int, draw: Callable[[], Iterable[Mark]]
) -> Iterable[Mark]:
    """The marks of `count` rows, at a cost for each frame that does not grow with them."""
    if count > _MAX_DIRECT:
        return [CachedMarks(name, key, draw)]
    return draw() if count else ()
