"""What a discriminant analysis adds to the plane: rays, coverage ellipses and atypical rows."""

from collections.abc import Iterator

import numpy as np

from gauss_desktop.analysis.unusual_rows import AtypicalRows, atypical_rows
from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.models.directions import coverage_distance
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.typicality import ATYPICAL
from gauss_desktop.scenes.cache import Effort
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.geometry.conics import ellipse, pixel_axes
from gauss_desktop.scenes.marks import Key, Label, Lines, Mark, Marker, Text
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots import common, row_marks
from gauss_desktop.scenes.results import LIVE_WORK
from gauss_desktop.scenes.theme import faded, mix
from gauss_desktop.scenes.typeset import clipped, short
from gauss_desktop.scenes.viewport import Viewport

_MAX_RAYS = 8
_RAY_REACH = 0.33  # Of the longest, as a share of the plot.
_RAY_TIP = "A feature’s pooled within-class correlations with the two functions."
_ATYPICAL_TIP = f"Like no class: its typicality is below {ATYPICAL:g}."


def atypical(frame: Frame) -> AtypicalRows | None:
    """The rows that are like no class, or None without a fit or while they are pending."""
    results = frame.results
    if results.classifier is None or not results.moments.n:
        return None
    return results.over_rows(2, atypical_rows, results.classifier, results.points)


def _atypical_unlabelled(frame: Frame) -> AtypicalRows | None:
    marked = row_marks.marked(frame)
    classifier = frame.results.classifier
    if marked is None or not len(marked.unlabelled) or classifier is None:
        return None
    effort = Effort.CHEAP if marked.unlabelled.values.size <= LIVE_WORK else Effort.SLOW
    points = LivePoints(marked.unlabelled)
    found = frame.results.cache.request(effort, atypical_rows, classifier, points)
    return found if isinstance(found, AtypicalRows) else None


def canonical_marks(
    frame: Frame, shown: Mixture, view: Viewport, keys: list[Key]
) -> Iterator[Mark]:
    """The marks of the layers that are on. `shown` is the mixture in the plot's coordinates."""
    if not frame.results.plane.curved:
        yield from coverage(frame, shown, view, keys)
    yield from rays(frame, frame.results.plane, view)
    if frame.state.shows("atypical"):
        yield from _atypical(frame, view, keys)


def coverage(frame: Frame, shown: Mixture, view: Viewport, keys: list[Key]) -> Iterator[Mark]:
    """An ellipse that holds the chosen percentage of each class's Gaussian, if the layer is on."""
    if not frame.state.shows("coverage"):
        return
    percentage = frame.state.view.coverage
    distance = coverage_distance(percentage / 100)
    tip = f"This ellipse holds {short(percentage)}% of the class’s Gaussian in this plane."
    for i, k in enumerate(frame.results.classes):
        axes = distance * pixel_axes(shown.covariances[i], view)
        colour = mix(frame.state.colour(k), frame.state.theme.ink, 0.15)
        yield Lines(ellipse(view.to_pixels(shown.means[i]), axes, view), colour, 1.6, tip=tip)
    keys.append(Key(f"{short(percentage)}% coverage", frame.state.theme.muted, 1.6))


def rays(frame: Frame, plane: Plane, view: Viewport) -> Iterator[Mark]:
    """Arrows from the overall mean for the features most correlated with the axes, if on."""
    correlations = plane.correlations
    if correlations is None or not frame.state.shows("rays"):
        return
    theme = frame.state.theme
    lengths = np.hypot(*correlations.T)
    longest = np.argsort(-lengths, kind="stable")[: min(_MAX_RAYS, np.count_nonzero(lengths))]
    start = view.to_pixels(np.zeros(2))
    pixels = correlations[longest] / view.unit
    ends = start + pixels * _RAY_REACH / (np.abs(pixels) / view.size).max()
    colour = faded(theme.ink, 0.65)
    for j, end in zip(longest.tolist(), ends, strict=True):
        along = (end - start) / np.hypot(*(end - start))
        across = 3.5 * along[::-1] * (1, -1)
        head = np.array([end - 8 * along + across, end, end - 8 * along - across])
        arrow = paths.joined([np.array([start, end]), head])
        yield Lines(paths.cropped(arrow, view.size), colour, 1.2, tip=_RAY_TIP)
        if view.holds(end, 0):
            name = clipped(frame.state.schema.features[j], 22)
            yield Label(
                Text(end, name, theme.ink, size=11, fill=faded(theme.paper, 0.8)), colour, 2
            )


def _atypical(frame: Frame, view: Viewport, keys: list[Key]) -> Iterator[Mark]:
    found = atypical(frame)
    if not found or not frame.state.shows("points"):
        return
    ink = frame.state.theme.ink
    size = 13 if common.crowded(frame) else 23
    flag = Marker("diamond", size, "", ink, 1.2, _ATYPICAL_TIP)
    specks = [ink] * found.points.class_count
    flagged = {"atypical": found.points}
    if unlabelled := _atypical_unlabelled(frame):
        flagged["atypical unlabelled"] = unlabelled.points
    for name, points in flagged.items():
        yield from common.cloud(name, points, frame.results.plane, view, [flag], specks)
    total = sum(map(len, flagged.values()))
    keys.append(Key(f"Like no class ({total:,})", marker=flag._replace(size=12)))
