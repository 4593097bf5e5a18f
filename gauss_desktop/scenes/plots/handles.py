"""The handles by which a Gaussian that is set by hand is moved, stretched and turned."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from gauss_desktop.document import manual
from gauss_desktop.document.edits import Edit
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry.conics import pixel_axes
from gauss_desktop.scenes.marks import Handle, Mark, Marker, Markers
from gauss_desktop.scenes.viewport import Viewport

KNOB_TIP = "Drag to change the Gaussian’s shape."
_DISTANCE = 2  # They sit on this contour, clear of the mean.
_SHORTEST = 2.0  # In pixels, so that a drag cannot collapse the Gaussian.


def move_mean(frame: Frame, k: int, to: Floats) -> Edit:
    hand = frame.state.settings.manual
    assert hand is not None
    return manual.set_mean(hand, k, frame.results.plane.place(to, hand.means[k]))


def reshape(frame: Frame, k: int, change: Floats) -> Edit:
    """Apply a linear map, given in the plot's coordinates, to class k about its mean."""
    hand = frame.state.settings.manual
    mixture = frame.results.mixture
    plane = frame.results.plane
    assert hand is not None and mixture is not None
    whole = np.eye(len(plane.lift)) + plane.lift @ (change - np.eye(len(change))) @ plane.matrix
    covariance = whole @ mixture.covariance(k) @ whole.T
    if frame.results.structure == "diagonal":
        covariance = covariance * np.eye(len(covariance))
    return manual.set_covariance(hand, mixture.structure, k, (covariance + covariance.T) / 2)


def knob(frame: Frame, k: int, at: Floats) -> Markers:
    state = frame.state
    return Markers(at[None], Marker("circle", 10, state.theme.paper, state.colour(k), 2, KNOB_TIP))


def ellipse_handles(
    frame: Frame, k: int, mean: Floats, covariance: Floats, view: Viewport
) -> Iterator[Mark]:
    centre = view.to_pixels(mean)
    axes = _DISTANCE * pixel_axes(covariance, view)
    lengths = np.hypot(*axes)
    if lengths.min() < 0.5:
        return
    directions = axes / lengths

    def stretch(i: int, sign: int, to: Floats) -> Edit:
        wanted = sign * (view.to_pixels(to) - centre)
        if frame.results.structure == "diagonal":  # It cannot turn.
            wanted = directions[:, i] * (wanted @ directions[:, i])
        length = float(np.hypot(*wanted))
        along = wanted / length if length else directions[:, i]
        new = np.column_stack(
            [
                along * max(length, _SHORTEST),
                np.array([-along[1], along[0]]) * lengths[1 - i] * (1 - 2 * i),
            ]
        )
        change = new @ np.linalg.inv(axes[:, [i, 1 - i]])
        return reshape(frame, k, view.unit[:, None] * change / view.unit)

    for i in (0, 1):
        for sign in (1, -1):
            at = centre + sign * axes[:, i]
            yield knob(frame, k, at)
            yield Handle(at, "Shape Gaussian", partial(stretch, i, sign))
