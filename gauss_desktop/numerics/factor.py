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


def all_noise(whitening: Floats, noise: Floats) -> Mask:
    """Which whitened coordinates owe most of their unit variance to `noise` (..., d).

    Row j of a triangular whitener is what remains of column j after the earlier columns.
    """
    return np.asarray(((whitening * noise[..., None, :]) ** 2).sum(-1) > 0.5)


def collapsed(covariances: Floats, magnitude: Floats) -> tuple[Mask, Floats]:
    """Find the columns that are constant, or a combination of earlier ones, to within rounding.

    Returns that mask (..., d), and as rows (..., d, d) each column's remainder in units of noise.
    """
    d = covariances.shape[-1]
    summing = np.sqrt(squares_noise(d) * variances(covariances))
    noise = np.hypot(summing, rounding(magnitude))
    remainders = whitener(covariances + noise[..., None] ** 2 * np.eye(d))
    flat = all_noise(remainders, noise)
    if (noise > 2 * summing).any():
        # Coarse rounding in earlier columns can hide that a later one is their exact combination.
        kept = np.where(flat[..., None] | flat[..., None, :], 0, covariances)
        noise = np.where(flat, 1, summing)
        flat = all_noise(whitener(kept + noise[..., None] ** 2 * np.eye(d)), noise)
    return flat, remainders
