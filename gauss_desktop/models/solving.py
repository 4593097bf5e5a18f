"""From a mixture to its classifier, by factorising the covariances, or to why there is none."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from gauss_desktop.models.gaussian_classifier import (
    CountingClassifier,
    DiagonalClassifier,
    FullClassifier,
    GaussianClassifier,
    PooledClassifier,
)
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats, Mask
from gauss_desktop.numerics.factor import (
    collapsed,
    further_rows,
    is_constant,
    is_well_spread,
    whitener,
    whitener_if_definite,
)


@dataclass(frozen=True, slots=True)
class Singular:
    """No density exists: `column` has no spread of its own in class `owner`, or in any (None)."""

    column: int
    owner: int | None


def solve(mixture: Mixture) -> GaussianClassifier | Singular:
    """Leave out the columns that add nothing, and factorise the covariances of the rest."""
    if mixture.structure == "diagonal":
        return _solve_diagonal(mixture)
    means = mixture.means
    covariances = mixture.covariances
    magnitude = np.abs(means).max(0)
    triangles = whitener_if_definite(covariances)
    if triangles is not None and (
        is_well_spread(triangles, covariances, magnitude)
        or not collapsed(covariances, magnitude)[0].any()
    ):
        return _classifier(mixture, np.ones(len(magnitude), bool), triangles, _log_scale(triangles))
    flat, remainders = collapsed(covariances.mean(0), magnitude)
    # No spread within the classes, yet a difference between them: a perfect separator.
    separates = flat & (np.ptp(means @ remainders.T - means[0] @ remainders.T, axis=0) > 4)
    if separates.any():
        return Singular(int(separates.argmax()), None)
    columns = np.flatnonzero(~flat)
    covariances = covariances[:, columns][:, :, columns]
    pooled = mixture.structure == "pooled"
    sizes = magnitude[None, columns] if pooled else means[:, columns]
    owners, places = np.nonzero(collapsed(covariances, sizes)[0])
    if len(owners):
        return Singular(int(columns[places[0]]), None if pooled else int(owners[0]))
    triangles = whitener(covariances)
    whiteners = np.zeros((*triangles.shape[:2], len(flat)))
    whiteners[..., columns] = triangles
    return _classifier(mixture, ~flat, whiteners, _log_scale(triangles))


@dataclass(frozen=True, slots=True, eq=False)
class SharedFactor:
    """What is common to the classifiers of mixtures that differ only in the `free` columns.

    Changing m columns is a change of rank 2m in a covariance, whatever regularises it.
    """

    free: Mask
    used: Mask
    whiteners: Floats  # (K or 1, r, d), of the other columns.
    log_scales: Floats  # −½ log|Σₖ|, likewise.

    @staticmethod
    def of(mixture: Mixture, free: Mask) -> SharedFactor | Singular:
        """Factorise the other columns, or say why they have no density."""
        others = solve(mixture.marginal(~free))
        if isinstance(others, Singular):
            return Singular(int(np.flatnonzero(~free)[others.column]), others.owner)
        used = free.copy()
        used[~free] = others.used
        whiteners = np.zeros((*others.whiteners.shape[:2], len(free)))
        whiteners[..., ~free] = others.whiteners
        log_scales = others.constants - np.log(mixture.priors)
        return SharedFactor(free, used, whiteners, log_scales)

    def solve(self, mixture: Mixture) -> GaussianClassifier | None:
        """A classifier that scores as `solve`'s does, or None if it is close to singular."""
        columns = np.flatnonzero(self.free)
        rows = further_rows(self.whiteners, mixture.covariances, columns)
        if rows is None:
            return None
        whiteners = np.concatenate([self.whiteners, rows], axis=1)
        if not is_well_spread(whiteners, mixture.covariances, np.abs(mixture.means).max(0)):
            return None
        log_scales = self.log_scales + _log_scale(rows[..., columns])
        return _classifier(mixture, self.used, whiteners, log_scales)


def _log_scale(triangles: Floats) -> Floats:
    return np.asarray(np.log(triangles.diagonal(0, 1, 2)).sum(1))


def _classifier(
    mixture: Mixture, used: Mask, whiteners: Floats, log_scales: Floats
) -> GaussianClassifier:
    kind = PooledClassifier if mixture.structure == "pooled" else FullClassifier
    return kind(mixture, used, whiteners, np.log(mixture.priors) + log_scales)


def _solve_diagonal(mixture: Mixture) -> GaussianClassifier | Singular:
    means = mixture.means
    magnitude = np.abs(means).max(0)
    counted = mixture.counted
    flat = counted | is_constant(mixture.variances.mean(0), magnitude)
    separates = flat & ~counted & ~is_constant((np.ptp(means, axis=0) / 4) ** 2, magnitude)
    if separates.any():
        return Singular(int(separates.argmax()), None)
    owners, places = np.nonzero(is_constant(mixture.variances, means) & ~flat)
    if len(owners):
        return Singular(int(places[0]), int(owners[0]))
    sd = np.sqrt(np.where(flat, 1, mixture.variances))
    constants = np.log(mixture.priors) - np.log(sd).sum(1)
    kind = CountingClassifier if mixture.tables else DiagonalClassifier
    return kind(mixture, counted | ~flat, np.where(flat, 0, 1 / sd), constants)
