"""Refits under random row weights (Rubin's Bayesian bootstrap), from moments that still merge.

The moments of all the resamples are held as one `Moments`, with a class for each resample and
class. The weights are large whole numbers, so that they can stand as its counts.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from gauss_desktop import progress
from gauss_desktop.data.points import Points
from gauss_desktop.models.fitted import Setup, training_data
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.spec import ModelSpec
from gauss_desktop.numerics.arrays import Floats, Ints, blocks
from gauss_desktop.numerics.moments import Moments

RESAMPLES = 16
_MEAN_WEIGHT = 1 << 16


@dataclass(frozen=True, slots=True)
class Held:
    """The rows that a gesture holds. It is known by their points, which last as long as it does."""

    points: Points
    rows: Ints = field(compare=False)


def row_weights(ids: Ints, seed: int) -> Floats:
    """Exponential weights (resamples, N). Each depends on its row's id alone, by SplitMix64."""
    starts = np.random.default_rng(seed).integers(2**63, size=(RESAMPLES, 1), dtype=np.uint64)
    bits = starts + ids.astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    uniform = ((bits >> np.uint64(12)) + 0.5) / 2.0**52
    return np.asarray(np.ceil(-_MEAN_WEIGHT * np.log(uniform)))


def weighted_moments(points: Points, seed: int, held: Held | None = None) -> Moments:
    """The moments in every resample of the points, less any that are held."""
    if held:
        points = points.without(held.rows)
    total = _summarise(points, slice(0), seed)
    for rows in progress.steps(list(blocks(len(points), RESAMPLES * points.values.shape[1]))):
        total = total.merge(_summarise(points, rows, seed))
    return total


def _summarise(points: Points, rows: slice, seed: int) -> Moments:
    d = points.values.shape[1]
    shape = RESAMPLES, points.class_count
    totals = np.zeros(shape, np.int64)
    means = np.zeros((*shape, d))
    scatters = np.zeros((*shape, d, d))
    labels = points.labels[rows]
    for k in np.unique(labels):
        progress.check()
        values = points.values[rows][labels == k]
        weights = row_weights(points.ids[rows][labels == k], seed)
        totals[:, k] = weights.sum(1)
        # Measuring from the first row makes the scatter of a constant column exactly zero.
        columns = (values - values[0]).T
        offsets = weights @ columns.T / totals[:, k, None]
        gaps = columns - offsets[..., None]
        means[:, k] = values[0] + offsets
        scatters[:, k] = (gaps * weights[:, None]) @ gaps.mT
    return Moments(totals.ravel(), means.reshape(-1, d), scatters.reshape(-1, d, d))


def each_resample(weighted: Moments) -> list[Moments]:
    size = len(weighted.counts) // RESAMPLES
    return [weighted.select(slice(i * size, (i + 1) * size)) for i in range(RESAMPLES)]


def resampled_mixture(spec: ModelSpec, setup: Setup, counts: Ints, resample: Moments) -> Mixture:
    """Each class keeps its `counts`, for divisors. Priors that are counted follow the weights."""
    scale = counts / np.maximum(resample.counts, 1)
    moments = Moments(counts, resample.means, resample.scatters * scale[:, None, None])
    if setup.priors is None:
        setup = replace(setup, priors=tuple(resample.counts.tolist()))
    mixture = spec.mixture(training_data(spec, setup, moments))
    assert mixture is not None
    return mixture
