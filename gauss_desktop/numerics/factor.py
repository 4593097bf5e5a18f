"""Whitening, and telling real spread from rounding error without any absolute tolerance."""

import numpy as np

from gauss_desktop.numerics.arrays import EPS, Floats, Mask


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
    scale = np.sqrt(variances(covariances))
    lower = np.linalg.cholesky(covariances / scale[..., :, None] / scale[..., None, :])
    return np.linalg.inv(lower) / scale[..., None, :]


def noise_shares(whitening: Floats, noise: Floats) -> Floats:
    """The share of each whitened coordinate's unit variance that is due to `noise` (..., d).

    Row j of a triangular whitener is what remains of column j after the earlier columns.
    """
    return np.asarray(((whitening * noise[..., None, :]) ** 2).sum(-1))


def is_constant(variance: Floats, magnitude: Floats) -> Mask:
    """Which variances are no more than the rounding error of numbers of this magnitude."""
    return np.asarray(variance < rounding(magnitude) ** 2)


def collapsed(covariances: Floats, magnitude: Floats) -> tuple[Mask, Floats]:
    """Find the columns that are constant, or a combination of earlier ones, to within rounding.

    The other columns' covariance can be factorised. Returns that mask (..., d), and as rows
    (..., d, d) each column's remainder in units of noise.
    """
    d = covariances.shape[-1]
    summing = np.sqrt(squares_noise(d) * variances(covariances))
    noise = np.hypot(summing, rounding(magnitude))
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
        remainders = covariance[j:, j] - lower[j:, :j] @ lower[j, :j]
        combination = np.append(-lower[j, :j] @ whitening[:j, :j], 1)
        flat[j] = remainders[0] <= ((combination * noise[: j + 1]) ** 2).sum()
        if not flat[j]:
            sd = np.sqrt(remainders[0])
            lower[j:, j] = remainders / sd
            whitening[j, : j + 1] = combination / sd
    return flat
