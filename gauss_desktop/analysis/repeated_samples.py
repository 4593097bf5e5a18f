"""Estimates from many small samples of one Gaussian."""

import numpy as np

from gauss_desktop.numerics.arrays import Floats


def standard_scatters(size: int, repeats: int, seed: int) -> Floats:
    """Σ (x − x̄)² in each sample of N(0, 1). More repeats leave the earlier ones as they were."""
    samples = np.random.default_rng(seed).standard_normal((repeats, size))
    return np.asarray(size * samples.var(1))
