"""Whitening, and telling real spread from rounding error without any absolute tolerance."""

import numpy as np

from gauss_desktop import progress
from gauss_desktop.numerics.arrays import EPS, Floats, Ints, Mask

_MAX_DIRECT = 48  # The size of a triangle that is inverted in one step.


def squares_noise(d: int) -> float:
    """The share of a variance that summing squares and factorising in float64 can get wrong."""
    return (256 + 16 * d) * EPS


def rounding(magnitude: Floats) -> Floats:
    """The spread that storing numbers of this size can cause alone. Never zero."""
    return np.maximum(2 * EPS * np.abs(magnitude), 1e-150)


def variances(covariances: Floats) -> Floats:
    return covariances.diagonal(0, -2, -1)


def whitener(covariances: Floats) -> Floats:
    """Lower-triangular W with W Σ Wᵀ = I, for each positive definite Σ in (..., d, d)."""
    progress.check()
    scale = np.sqrt(variances(covariances))
    correlations = covariances / scale[..., :, None] / scale[..., None, :]
    lower = np.asarray(np.linalg.cholesky(correlations), float)
    inverse = np.zeros_like(lower)
    _invert_triangle(lower, inverse)
    inverse /= scale[..., None, :]
    return np.asarray(inverse)


def _invert_triangle(lower: Floats, out: Floats) -> None:
    """Invert a triangle by halves. NumPy ignores the zeros, and is five times slower if large."""
    if lower.shape[-1] <= _MAX_DIRECT:
        out[...] = np.linalg.inv(lower)
        return
    progress.check()
    first = slice(lower.shape[-1] // 2)
    last = slice(first.stop, None)
    _invert_triangle(lower[..., first, first], out[..., first, first])
    _invert_triangle(lower[..., last, last], out[..., last, last])
    below = lower[..., last, first] @ out[..., first, first]
    out[..., last, first] = -(out[..., last, last] @ below)


def whitener_if_definite(covariances: Floats) -> Floats | None:
    """As `whitener`, or None if Cholesky's method fails on any of them."""
    if not (variances(covariances) > 0).all():
        return None
    try:
        return whitener(covariances)
    except np.linalg.LinAlgError:
        return None


def further_rows(whitening: Floats, covariances: Floats, columns: Ints) -> Floats | None:
    """The rows (K, m, d) that extend a `whitening` (K, r, d) of other columns to these m too.

    They are the last m steps of Cholesky's method, so cost m d² where the whole costs d³. Nothing
    is taken out of a factor, which would lose digits. None if the columns have no spread left.
    """
    remainders = -(whitening @ covariances[..., columns]).mT @ whitening
    remainders[..., columns] += np.eye(len(columns))
    triangles = whitener_if_definite(remainders @ covariances @ remainders.mT)
    return None if triangles is None else triangles @ remainders


def is_well_spread(whitening: Floats, covariances: Floats, magnitude: Floats) -> bool:
    """Whether no whitened column is close to `collapsed`, in whatever order they are taken.

    The sum of the shares does not depend on that order, and is at least the greatest of them.
    """
    noise = _noise(covariances, magnitude)[1]
    return bool((noise_shares(whitening, noise).sum(-1) < 0.1).all())


def _noise(covariances: Floats, magnitude: Floats) -> tuple[Floats, Floats]:
    """Each column's spread that is due to summing squares, and that with storing the values."""
    summing = np.sqrt(squares_noise(covariances.shape[-1]) * variances(covariances))
    return summing, np.hypot(summing, rounding(magnitude))


def noise_shares(whitening: Floats, noise: Floats) -> Floats:
    """The share of each whitened coordinate's unit variance that is due to `noise` (..., d).

    Row j of a triangular whitener is what remains of column j after the earlier columns.
    """
    scaled = whitening * noise[..., None, :]
    return np.asarray(np.vecdot(scaled, scaled))


def is_constant(variance: Floats, magnitude: Floats) -> Mask:
    """Which variances are no more than the rounding error of numbers of this magnitude."""
    return np.asarray(variance < rounding(magnitude) ** 2)


def collapsed(covariances: Floats, magnitude: Floats) -> tuple[Mask, Floats]:
    """Find the columns that are constant, or a combination of earlier ones, to within rounding.

    The other columns' covariance can be factorised. Returns that mask (..., d), and as rows
    (..., d, d) each column's remainder in units of noise.
    """
    d = covariances.shape[-1]
    summing, noise = _noise(covariances, magnitude)
    remainders = whitener(covariances + noise[..., None] ** 2 * np.eye(d))
    flat = noise_shares(remainders, noise) > 0.5
    # The padding keeps that factorisation alive, but makes it inexact after a flat column that
    # varies, or one that is coarsely rounded.
    varies = ~is_constant(variances(covariances), magnitude)
    doubtful = (varies & (flat | (noise > 2 * summing))).any(-1)
    for place in map(tuple, np.argwhere(doubtful)):
        flat[place] = _collapsed_in_turn(covariances[place], noise[place])
    return flat, remainders


def _collapsed_in_turn(covariance: Floats, noise: Floats) -> Mask:
    """Cholesky's method column by column, passing over each whose remainder is mostly noise."""
    flat = np.zeros(len(noise), bool)
    lower = np.zeros_like(covariance)
    whitening = np.zeros_like(covariance)
    for j in range(len(noise)):
        progress.check()
        remainders = covariance[j:, j] - lower[j:, :j] @ lower[j, :j]
        combination = np.append(-lower[j, :j] @ whitening[:j, :j], 1)
        flat[j] = remainders[0] <= ((combination * noise[: j + 1]) ** 2).sum()
        if not flat[j]:
            sd = np.sqrt(remainders[0])
            lower[j:, j] = remainders / sd
            whitening[j, : j + 1] = combination / sd
    return flat
