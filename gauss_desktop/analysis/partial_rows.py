"""Rows that lack some features, among the rows that are held out."""

from dataclasses import replace

import numpy as np

from gauss_desktop.data.points import Points
from gauss_desktop.models.spec import ModelSpec


def with_partial(spec: ModelSpec, points: Points, training: Points) -> Points:
    """The points, and then those of their partial rows that a fit to `training` could score."""
    if not spec.scores_partial or not points.partial:
        return points
    known = training.counts[points.partial.labels] > 0
    return replace(points.joined(points.partial.take(np.flatnonzero(known))), partial=None)


def set_apart(rows: Points) -> Points:
    """The inverse of `with_partial`: the complete rows, which bring the others."""
    gaps = np.isnan(rows.values).any(1)
    return replace(rows.take(np.flatnonzero(~gaps)), partial=rows.take(np.flatnonzero(gaps)))
