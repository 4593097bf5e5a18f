"""What the Surface views share: the plot, its picture, and the curves and markers on it."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from gauss_desktop.document import edits
from gauss_desktop.document.probe import move_probe
from gauss_desktop.numerics.arrays import Floats, Ints, Mask
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths, relief_image
from gauss_desktop.scenes.geometry.camera import FLOOR, WHOLE, Camera
from gauss_desktop.scenes.geometry.conics import ellipse, pixel_axes
from gauss_desktop.scenes.geometry.relief import Relief
from gauss_desktop.scenes.geometry.relief_image import ReliefScene, Sheet
from gauss_desktop.scenes.marks import (
    Handle,
    Lines,
    Mark,
    Marker,
    Markers,
    Plot,
    RaisedPoints,
    Text,
)
from gauss_desktop.scenes.plots import common, row_marks, surface_axes
from gauss_desktop.scenes.plots.handles import move_mean
from gauss_desktop.scenes.theme import faded, mix
from gauss_desktop.scenes.viewport import Viewport, to_multiple

MAX_POINTS = 1500
_SIDE = 400  # Curves are traced on a flat square of this many pixels, and then raised.
_TO_PIXELS = np.array([_SIDE / 2, -_SIDE / 2])
TOO_NARROW = "This range is too wide for so narrow a Gaussian."
_FOOT_TIP = "The probe’s place on the floor. Drag it to move the probe, even behind a hill."
_DEGREES = 0.4  # Of turn, for each pixel of a drag.


def surface_over(
    frame: Frame, flat: Plot, draw: Callable[[Space], Iterator[Mark]], notes: Sequence[str]
) -> Plot:
    """A surface over the range of the plot `flat`. Its own range is the part that is enlarged."""
    if frame.state.shows("points") and len(frame.state.study.points) > MAX_POINTS:
        notes = [*notes, "A sample of the points is drawn."]

    def marks(view: Viewport) -> Iterator[Mark]:
        yield _turning(frame, view)
        camera = Camera.filling(view, *frame.state.view.turn)
        yield from draw(
            Space(frame, view, Viewport(view.ground or flat.home(), _SIDE, _SIDE), camera)
        )

    caption = " ".join(note for note in notes if note)
    return Plot(marks, lambda: WHOLE, None, f"{flat.key} / surface", caption=caption, ground=flat)


def _turning(frame: Frame, view: Viewport) -> Handle:
    azimuth, elevation = frame.state.view.turn
    middle = view.size / 2

    def turn(to: Floats) -> edits.Edit:
        across, down = ((view.to_pixels(to) - middle) * _DEGREES).tolist()
        return edits.set_view(turn=((azimuth + across) % 360, min(max(elevation + down, 8), 85)))

    return Handle(middle, "Turn surface", turn, math.inf)


@dataclass(frozen=True, slots=True, eq=False)
class Space:
    """Takes places in the plane to the ground, by way of the pixels of `flat`, and into `view`."""

    frame: Frame
    view: Viewport
    flat: Viewport
    camera: Camera

    def from_flat(self, pixels: Floats) -> Floats:
        return np.asarray((pixels - _SIDE / 2) / _TO_PIXELS)

    def to_ground(self, places: Floats) -> Floats:
        return self.from_flat(self.flat.to_pixels(places))

    def to_plane(self, ground: Floats) -> Floats:
        """The nearest place that is on the ground, with no more digits than a pixel holds."""
        place = self.flat.to_data(ground.clip(-0.998, 0.998) * _TO_PIXELS + _SIDE / 2)
        pixel = np.abs(self.flat.unit * _TO_PIXELS) / self.camera.across
        steps = 10.0 ** np.floor(np.log10(pixel / 2))
        return np.array(list(map(to_multiple, place.tolist(), steps.tolist())))

    def on_ground(self, quadrics: Floats) -> Floats:
        """Quadrics in pixels from the centre of `flat`, as quadrics on the ground."""
        stretch = np.append(_TO_PIXELS, 1)
        return np.asarray(quadrics * np.outer(stretch, stretch))

    @property
    def axes(self) -> list[surface_axes.Axis]:
        titles = self.view.ground_titles or self.frame.results.plane.labels
        return surface_axes.ground_axes(self.camera, self.flat.limits, titles)

    def backdrop(self, height: surface_axes.Axis | None) -> Iterator[Mark]:
        return surface_axes.backdrop(self.camera, self.axes, height, self.frame.state.theme)

    def labels(self, height: surface_axes.Axis | None) -> Iterator[Mark]:
        theme = self.frame.state.theme
        return surface_axes.labels(self.camera, self.axes, height, theme, self.view.width)

    def empty(self, reason: str) -> Iterator[Mark]:
        """The floor and its points, which can still be dragged into a shape that has a fit."""
        theme = self.frame.state.theme
        yield from self.backdrop(None)
        yield from self.labels(None)
        yield from Placer(self, None, None).points()
        yield Text((self.view.width / 2, self.view.height / 5), reason, theme.muted, size=14)

    def note(self, text: str) -> Text:
        """What a part of the picture is, in the corner beside the back wall."""
        theme = self.frame.state.theme
        return Text(
            (self.view.width - 1, 1), text, theme.muted, (1, 0), 12, faded(theme.paper, 0.9)
        )

    def image(
        self, sheets: Sequence[Sheet], colours: Sequence[str], level: float | None = None
    ) -> Mark:
        """The finished picture, or a draft while that is pending or something is being dragged."""
        frame = self.frame
        view = self.view
        scene = ReliefScene(
            tuple(sheets), tuple(colours), frame.state.theme, view.width, view.height, level
        )
        cache = frame.results.cache
        finished = cache.request(Effort.SLOW, relief_image.finished, scene, view.scale)
        if finished is None or isinstance(finished, Refusal):
            return cache.get(relief_image.draft, scene)
        return finished

    def trimmed(self, path: Floats, step: float = 6) -> Floats:
        """A path in the pixels of `flat`, as one on the ground that stops at the ground's edge."""
        path = paths.subdivided(paths.cropped(path, self.flat.size), step)
        ground = self.from_flat(path)
        inside = (np.abs(ground) <= 1).all(1)
        beside = np.roll(inside, 1) | np.roll(inside, -1)
        ground[~(inside | beside)] = np.nan
        ground = ground.clip(-1, 1)
        lifted = np.isnan(ground[:, 0])
        return np.asarray(ground[~(lifted & np.roll(lifted, 1))])

    def on_floor(self, ground: Floats) -> Floats:
        return self.camera.project(ground, FLOOR)

    def ellipses(self, mean: Floats, covariance: Floats, rings: int = 3) -> Floats:
        """A path on the ground at the Mahalanobis distances 1 to `rings`."""
        centre = self.flat.to_pixels(mean)
        axes = pixel_axes(covariance, self.flat)
        return self.trimmed(
            paths.joined(ellipse(centre, (i + 1) * axes, self.flat) for i in range(rings)), 12
        )


@dataclass(frozen=True, slots=True, eq=False)
class Placer:
    """Puts things on `relief`, or else on the floor, and leaves out what `opaque` hides."""

    space: Space
    relief: Relief | None
    opaque: Relief | None

    def raised(self, ground: Floats) -> tuple[Floats, Floats, Mask]:
        """For places (n, 2): their pixels, their heights, and whether they can be seen."""
        seen = np.asarray((np.abs(ground) <= 1).all(1))
        z = np.full(len(ground), FLOOR)
        if self.relief and self.opaque:
            inside = ground[seen]
            z[seen] = self.relief.heights(inside)
            seen[seen] = self.opaque.visible(inside, z[seen])
        return self.space.camera.project(ground.clip(-1, 1), z), z, seen

    def draped(self, ground: Floats) -> Floats:
        """A path on the ground as one on the surface, in pixels."""
        pixels, _, seen = self.raised(self.relief.refined(ground) if self.relief else ground)
        pixels[~seen] = np.nan
        return pixels

    def mesh(self) -> Lines:
        theme = self.space.frame.state.theme
        outline = paths.subdivided(surface_axes.OUTLINE, 0.035)
        path = self.draped(np.vstack([surface_axes.grid(self.space.axes, 60), outline]))
        return Lines(path, faded(theme.ink, 0.16 if theme.dark else 0.13))

    def locate(self, pixel: Floats) -> Floats:
        """The place in the plane whose point on the surface shows at `pixel`."""
        if self.relief is None:
            return self.locate_at(FLOOR, pixel)
        return self.space.to_plane(self.relief.locate(pixel))

    def locate_at(self, z: float, pixel: Floats) -> Floats:
        """The place in the plane that shows at `pixel` when it is raised to the height `z`."""
        return self.space.to_plane(self.space.camera.unproject(pixel, z))

    def points(self, wrong: Callable[[Floats, Ints], Mask] | None = None) -> Iterator[Mark]:
        """The points in sight. `wrong` says which rows of values and labels get a ring."""
        frame = self.space.frame
        theme = frame.state.theme
        if not frame.state.shows("points"):
            return
        count = len(frame.state.study.points)
        rows = np.arange(0, count, max(math.ceil(count / MAX_POINTS), 1))
        points = frame.results.points.take(rows)
        at, _, seen = self.raised(self.space.to_ground(frame.results.plane.show(points.values)))
        at = at[seen]
        rows = rows[seen]
        labels = points.labels[seen]
        size = 5.5 if count > 800 else 7.0 if count > 300 else 8.5
        if self.space.camera.across < 150:
            size = min(size, 6.5)
        yield RaisedPoints(at, rows, self.locate)
        for k in np.unique(labels).tolist():
            marker = frame.state.marker(k, size)
            if theme.dark:  # Lighter, to stand out from a hill of its own colour.
                marker = marker._replace(fill=mix(marker.fill, "#ffffff", 0.35))
            yield Markers(at[labels == k], marker)
        if (changed := row_marks.are_changed(frame, rows)).any():
            outlined = row_marks.outlined(frame, size)
            for k in np.unique(labels[changed]).tolist():
                yield Markers(at[changed & (labels == k)], outlined[k])
        if wrong and len(rows):
            ring = Marker("circle", 1.9 * size, "", theme.alarm, size / 6.5, common.RING_TIP)
            yield Markers(at[wrong(points.values[seen], labels)], ring)
        if len(selection := frame.state.selection):
            selected = selection.take(np.searchsorted(selection, rows), mode="clip") == rows
            yield Markers(at[selected], row_marks.halo(theme, size))

    def means(self, classes: Ints, places: Floats) -> Iterator[Mark]:
        """The means' marks. Each is dragged at one height, since its hill moves with it."""
        frame = self.space.frame
        if not frame.state.shows("means"):
            return
        pixels, heights, seen = self.raised(self.space.to_ground(places))
        for k, at, z in zip(classes[seen].tolist(), pixels[seen], heights[seen], strict=True):
            tip = common.mean_tip(frame, k)
            yield Markers(
                at[None], Marker("plus", 17, frame.state.colour(k), frame.state.theme.ink, 1.3, tip)
            )
            locate = partial(self.locate_at, z)
            if frame.state.settings.manual:
                yield Handle(at, "Move mean", partial(move_mean, frame, k), locate=locate)
            else:
                yield Handle(at, "Move class", k, locate=locate)

    def probe(
        self, place: Floats, features: Callable[[Floats], Floats], level: bool = False
    ) -> Iterator[Mark]:
        """The probe, and a line down to its foot, by which it can be dragged while it is hidden.

        `features` gives its values for a new place. It follows the surface unless it is `level`.
        """
        space = self.space
        theme = space.frame.state.theme
        ground = space.to_ground(place[None])
        if not space.frame.state.shows("probe") or np.abs(ground).max() > 1:
            return

        def move(to: Floats) -> edits.Edit:
            return move_probe(space.frame.state.schema, features(to))

        at, z, seen = self.raised(ground)
        foot = space.on_floor(ground)
        yield Lines(np.vstack([at, foot]), faded(theme.ink, 0.5), 1, 3)
        yield Markers(foot, Marker("circle", 7, theme.paper, theme.ink, 1.3, _FOOT_TIP))
        if seen[0]:
            locate = partial(self.locate_at, float(z[0])) if level else self.locate
            yield Markers(at, Marker("circle", 15, theme.paper, theme.ink, 1.8, common.PROBE_TIP))
            yield Markers(at, Marker("circle", 4.5, theme.ink))
            yield Handle(at[0], "Move probe", move, 11, locate=locate)
        yield Handle(foot[0], "Move probe", move, 7, locate=partial(self.locate_at, FLOOR))

    def readout(self, text: str) -> Iterator[Mark]:
        """The probe's label, in the corner beside the floor, where it covers nothing."""
        frame = self.space.frame
        theme = frame.state.theme
        if frame.state.shows("probe") and frame.state.shows("verdict"):
            y = self.space.view.height - 13
            yield Markers(np.array([[14.0, y]]), Marker("circle", 12, theme.paper, theme.ink, 1.5))
            yield Markers(np.array([[14.0, y]]), Marker("circle", 3.5, theme.ink))
            yield Text((22, y), text, theme.ink, (0, 0.5), 13, faded(theme.paper, 0.9))
