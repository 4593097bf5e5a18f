"""Bayes' rule on a mixture: LDA, QDA and Gaussian naive Bayes are all this one model."""

from __future__ import annotations

from dataclasses import dataclass, field

import numpy as np

from gauss_desktop.models.mixture import Mixture
from gauss_desktop.numerics.arrays import Floats, Mask, blocks
from gauss_desktop.numerics.factor import collapsed, whitener
from gauss_desktop.numerics.moments import Moments

# A class that beats the reference class by more than this has lost digits to it.
_FAR = 1e4


@dataclass(frozen=True, slots=True)
class Singular:
    """No density exists: `column` has no spread of its own in class `owner`, or in any (None)."""

    column: int
    owner: int | None


@dataclass(frozen=True, slots=True, eq=False)
class Classifier:
    """`whiteners` (K, r, d) map x − μₖ to N(0, I), ignoring the columns that are not `used`."""

    mixture: Mixture
    used: Mask
    whiteners: Floats
    constants: Floats  # log πₖ − ½ log|Σₖ|
    _known: dict[int, Floats] = field(default_factory=dict)

    def scores(self, x: Floats) -> Floats:
        """Log posteriors (N, K) of the rows (N, d), each up to a constant of its own."""
        scores = np.empty((len(self.constants), len(x)))
        for block in blocks(len(x), x.shape[1] + len(self.constants)):
            scores[:, block] = self._against(0, x[block].T)
        return scores.T

    def distances(self, x: Floats) -> Floats:
        """Mahalanobis distances (N, K) from each class mean."""
        pairs = zip(self.mixture.means, self.whiteners, strict=True)
        return np.column_stack([np.linalg.norm((x - mean) @ w.T, axis=1) for mean, w in pairs])

    @property
    def log_peak_densities(self) -> Floats:
        """log πₖfₖ at each class's own mean."""
        heights: Floats = self.constants - self.used.sum() * np.log(2 * np.pi) / 2
        return heights

    def log_densities(self, x: Floats) -> Floats:
        """log πₖfₖ(x), shape (N, K)."""
        return self.log_peak_densities - self.distances(x) ** 2 / 2

    def density_quadrics(self, origin: Floats, basis: Floats) -> Floats:
        """As `quadrics`, for log πₖfₖ itself."""
        offsets = self.whiteners @ (origin - self.mixture.means)[..., None]
        whitened = np.concatenate([self.whiteners @ basis, offsets], axis=2)
        quadrics = whitened.mT @ whitened / -2
        quadrics[:, -1, -1] += self.log_peak_densities
        return quadrics

    def quadrics(self, origin: Floats, basis: Floats) -> Floats:
        """Symmetric Q (K, m+1, m+1): at origin + basis @ s, class k scores (s, 1)ᵀ Qₖ (s, 1)."""
        k = int(self.scores(origin[None])[0].argmax())
        frame = np.column_stack([basis, origin - self.mixture.means[k]])
        gap = self._gaps(k)[..., :-1] @ frame
        gap[..., -1] += self._gaps(k)[..., -1]
        product = gap.mT @ (gap + 2 * self.whiteners[k] @ frame)
        quadrics = (product + product.mT) / -4
        quadrics[:, -1, -1] += self.constants - self.constants[k]
        return np.asarray(quadrics)

    def log_likelihood(self, moments: Moments) -> float:
        """The joint log-likelihood Σ log p(x, y) of the rows that `moments` summarise."""
        w = self.whiteners
        gaps = w @ (moments.means - self.mixture.means)[..., None]
        squares = ((w @ moments.scatters) * w).sum() + moments.counts @ (gaps**2).sum((1, 2))
        constant = moments.n * self.used.sum() * np.log(2 * np.pi)
        return float(moments.counts @ self.constants - (squares + constant) / 2)

    def _gaps(self, k: int) -> Floats:
        """Maps (K, r, d+1) from (x − μₖ, 1) to uⱼ − uₖ, where u is x whitened for a class."""
        if k not in self._known:
            shifts = self.whiteners @ (self.mixture.means[k] - self.mixture.means)[..., None]
            self._known[k] = np.concatenate([self.whiteners - self.whiteners[k], shifts], axis=2)
        return self._known[k]

    def _against(self, k: int, columns: Floats, tries: int = 3) -> Floats:
        """Scores (K, n) less class k's, as −½ (uⱼ − uₖ)·(uⱼ + uₖ).

        What two classes share then cancels exactly, however far away the point lies.
        """
        centred = np.ones((len(columns) + 1, columns.shape[1]))
        np.subtract(columns, self.mixture.means[k][:, None], out=centred[:-1])
        gaps = self._gaps(k)
        own = self.whiteners[k]
        if gaps[..., :-1].any():
            twice = 2 * own @ centred[:-1]
            squares = np.zeros((len(gaps), columns.shape[1]))
            for j in range(len(gaps)):
                if j != k:
                    gap = gaps[j] @ centred
                    squares[j] = np.einsum("rn,rn->n", gap, gap + twice)
        else:
            shifts = gaps[..., -1]
            squares = np.column_stack([2 * shifts @ own, (shifts**2).sum(1)]) @ centred
        scores: Floats = (self.constants - self.constants[k])[:, None] - squares / 2
        if tries and (scores > _FAR).any():
            far = np.flatnonzero(scores.max(0) > _FAR)
            winners = scores[:, far].argmax(0)
            for winner in np.unique(winners):
                rows = far[winners == winner]
                scores[:, rows] = self._against(winner, columns[:, rows], tries - 1)
        return scores


def solve(mixture: Mixture) -> Classifier | Singular:
    """Leave out the columns that add nothing, and factorise the covariances of the rest."""
    means = mixture.means
    covariances = mixture.covariances
    magnitude = np.abs(means).max(0)
    if not collapsed(covariances, magnitude)[0].any():
        return _factorised(mixture, np.ones(len(magnitude), bool), covariances)
    flat, remainders = collapsed(covariances.mean(0), magnitude)
    if flat.any():
        # No spread within the classes, yet a difference between them: a perfect separator.
        separates = flat & (np.ptp(means @ remainders.T - means[0] @ remainders.T, axis=0) > 4)
        if separates.any():
            return Singular(int(separates.argmax()), None)
    columns = np.flatnonzero(~flat)
    covariances = covariances[:, columns][:, :, columns]
    owners, places = np.nonzero(collapsed(covariances, means[:, columns])[0])
    if len(owners):
        shared = len(np.unique(owners)) > 1 and (covariances == covariances[0]).all()
        return Singular(int(columns[places[0]]), None if shared else int(owners[0]))
    return _factorised(mixture, ~flat, covariances)


def _factorised(mixture: Mixture, used: Mask, covariances: Floats) -> Classifier:
    triangles = whitener(covariances)
    whiteners = np.zeros((*triangles.shape[:2], len(used)))
    whiteners[..., used] = triangles
    constants = np.log(mixture.priors) + np.log(triangles.diagonal(0, 1, 2)).sum(1)
    return Classifier(mixture, used, whiteners, constants)


def share_within(distance: float) -> float:
    """The share of a two-dimensional Gaussian that lies within a Mahalanobis distance."""
    return float(-np.expm1(-(distance**2) / 2))
