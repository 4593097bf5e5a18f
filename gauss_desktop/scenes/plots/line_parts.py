"""What the straight and the curved 1-D views share: their layout, and the densities."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.numerics.factor import collapsed
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import (
    Mark,
    Plot,
)
from gauss_desktop.scenes.plane import Plane
from gauss_desktop.scenes.plots import classifier, common
from gauss_desktop.scenes.viewport import Viewport

MAX_CUTS = 6  # More values would be a tangle, and the inspector lists them.


def weighted_densities(mixture: Mixture, x: Floats) -> Floats:
    """πₖfₖ (K, n). A class without spread has no density, and gets zeros."""
    flat = collapsed(mixture.covariances, mixture.means)[0]
    variance = np.where(flat, 1, mixture.covariances[:, 0])
    heights = ~flat * mixture.priors[:, None] / np.sqrt(2 * np.pi * variance)
    return np.asarray(heights * np.exp(-((x - mixture.means) ** 2) / (2 * variance)))


def stacked_plots(
    frame: Frame,
    top: float | None,
    with_rug: Callable[[Plane, Viewport], Iterator[Mark]],
    posteriors: Callable[[Viewport], Iterator[Mark]],
) -> list[Plot]:
    """A plot of densities up to `top` over a rug of points, and one of `posteriors` under it.

    Without a `top` there are no densities, and the plot `with_rug` fills the view.
    """
    height = 1.05 if top is None else top
    count = len(frame.state.schema.classes)
    depth = height * min(0.06 * count + 0.04, 0.42)
    plane = replace(frame.results.plane, lanes=-depth * (np.arange(count) + 0.8) / (count + 0.6))
    whole = Plot(
        lambda view: with_rug(plane, view),
        lambda: common.home(frame, plane, 3.5),
        (plane.labels[0], "posterior"),
        common.range_key(frame),
        plane,
        (-depth, height),
        caption=classifier.caption(frame),
    )
    if top is None:
        return [whole]
    upper = replace(whole, labels=("", "prior × density"), cell=(0, 0, 1, 0.62), caption="")
    lower = replace(
        whole, draw=posteriors, plane=None, fixed_y=(-0.05, 1.05), cell=(0, 0.62, 1, 0.38)
    )
    return [upper, lower]
