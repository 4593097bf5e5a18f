"""Forward selection of terms, each a run of columns, by partial Cholesky factorisations.

Wilks' Λ is |W| / |T|, for the scatter W within the classes and the total scatter T. With W as the
scatter that the response leaves unexplained, the same ratio is a regression's SSE / SST. A step
needs one column of W and T for each feature that enters, so no d×d matrix is ever formed.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Ints
from gauss_desktop.numerics.factor import is_constant, rounding, squares_noise
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.progress import steps

_TIE = 1e-9  # Terms that differ by less than this share are as good, and the earlier one enters.


class Step(NamedTuple):
    """The term that entered, and then Wilks' Λ or SSE / SST."""

    term: int
    unexplained: float


class _Matrix(NamedTuple):
    """A scatter that is held whole."""

    matrix: Floats

    def column(self, j: int) -> Floats:
        return np.asarray(self.matrix[j])

    def blocks(self, columns: Ints) -> Floats:
        """The diagonal blocks (m, g, g) of the runs of columns (m, g)."""
        return self.matrix[columns[:, :, None], columns[:, None, :]]


class _Rows(NamedTuple):
    """The scatter RᵀR of centred rows R."""

    rows: Floats

    def column(self, j: int) -> Floats:
        return self.rows[:, j] @ self.rows

    def blocks(self, columns: Ints) -> Floats:
        if columns.shape[1] == 1:
            return np.asarray(np.einsum("nd,nd->d", self.rows, self.rows)[columns][..., None])
        runs = self.rows.T[columns]
        return runs @ runs.mT


class _Remainder:
    """What the columns that have entered leave of a scatter, which is a base plus `sign` ΔᵀΔ."""

    def __init__(
        self, runs: list[Ints], base: list[Floats], delta: Floats, sign: int, noise: Floats
    ) -> None:
        self._runs = runs
        self._delta = _Rows(delta)
        self._sign = sign
        self._own_noise = noise
        self._factor = np.zeros((0, len(noise)))
        self._slopes = np.zeros((0, len(noise)))  # Of every column on those that have entered.
        self._entered: list[int] = []
        self.blocks = [b + sign * self._delta.blocks(r) for b, r in zip(base, runs, strict=True)]
        self.noise = noise  # A remainder that is no larger may be rounding error alone.

    def enter(self, j: int, base: Floats) -> bool:
        """Take out column j, given that column of the base, unless nothing of it remains."""
        column = base + self._sign * self._delta.column(j) - self._factor[:, j] @ self._factor
        if column[j] <= self.noise[j]:
            return False
        row = column / np.sqrt(column[j])
        slopes = column / column[j]
        self._factor = np.vstack([self._factor, row])
        self._slopes = np.vstack([self._slopes - np.outer(self._slopes[:, j], slopes), slopes])
        self._entered.append(j)
        self.noise = self._own_noise + self._own_noise[self._entered] @ self._slopes**2
        for block, columns in zip(self.blocks, self._runs, strict=True):
            block -= row[columns][:, :, None] * row[columns][:, None, :]
        return True


def forward(
    moments: Moments,
    widths: Sequence[int] | Ints,
    keep: int,
    *,
    regression: bool,
    residuals: Floats | None = None,
) -> list[Step]:
    """Choose at most `keep` terms, whose numbers of columns are `widths`.

    It stops early when no term adds anything, or nothing is left to explain. A regression has one
    class, and its response is the last column. Moments without `within` need the `residuals` (N, d)
    about the class means, which are overwritten.
    """
    variances = moments.total_variances()
    magnitude = np.abs(moments.means).max(0)
    varies = ~is_constant(variances, magnitude)
    scale = varies / np.sqrt(np.where(varies, variances * moments.n, 1))
    base: _Matrix | _Rows
    if residuals is None:
        base = _Matrix(moments.within * scale * scale[:, None])
    else:
        base = _Rows(np.multiply(residuals, scale, out=residuals))

    widths = np.asarray(widths)
    starts = np.cumsum(widths) - widths
    groups = [np.flatnonzero(widths == size) for size in np.unique(widths[widths > 0])]
    runs = [starts[terms, None] + np.arange(widths[terms[0]]) for terms in groups]
    blocks = [base.blocks(columns) for columns in runs]
    summing = squares_noise(min(moments.n, len(scale)))
    storing = moments.n * (rounding(magnitude) * scale) ** 2
    own = moments.sums_of_squares.sum(0) * scale**2
    if regression:
        explained = base.column(-1)[None]
        rank = moments.n - 2
        between = explained[:0]
    else:
        gaps = moments.means - moments.counts @ moments.means / moments.n
        between = np.sqrt(moments.counts)[:, None] * gaps * scale
        rank = moments.n - int(np.count_nonzero(moments.counts))
        explained = between[:0]
    total = _Remainder(runs, blocks, between, 1, summing + storing)
    within = _Remainder(runs, blocks, explained, -1, summing * own + storing)

    path: list[Step] = []
    unexplained = 1.0
    for _ in steps(range(min(keep, len(widths)))):
        ratios = np.full(len(widths), np.inf)
        for i, terms in enumerate(groups):
            noise = total.noise[runs[i]], within.noise[runs[i]]
            ratios[terms] = _ratios(total.blocks[i], within.blocks[i], *noise)
        ratios[[step.term for step in path]] = np.inf
        if ratios.min() == np.inf:
            break
        term = int((ratios <= ratios.min() * (1 + _TIE)).argmax())
        unexplained *= float(ratios[term])
        path.append(Step(term, unexplained))
        for j in range(int(starts[term]), int(starts[term] + widths[term])):
            column = base.column(j)
            if total.enter(j, column):
                within.enter(j, column)
                rank -= 1
        if rank <= 0 or not ratios[term]:
            break
    return path


def _ratios(total: Floats, within: Floats, total_noise: Floats, within_noise: Floats) -> Floats:
    """|W| / |T| of each block (m, g, g) without its redundant columns, or ∞ if all of them are."""
    ratios = np.ones(len(total))
    adds = np.zeros(len(total), bool)
    for j in range(total.shape[1]):
        new = total[:, 0, 0] > total_noise[:, j]
        spread = new & (within[:, 0, 0] > within_noise[:, j])
        total_pivots = np.where(new, total[:, 0, 0], np.inf)
        within_pivots = np.where(spread, within[:, 0, 0], np.inf)
        ratios *= np.where(new, np.minimum(spread * within[:, 0, 0] / total_pivots, 1), 1)
        adds |= new
        total = _eliminated(total, total_pivots)
        within = _eliminated(within, within_pivots)
    return np.where(adds, ratios, np.inf)


def _eliminated(blocks: Floats, pivots: Floats) -> Floats:
    """The Schur complement of each block's first entry. An infinite pivot only drops it."""
    return blocks[:, 1:, 1:] - blocks[:, 1:, :1] * (blocks[:, :1, 1:] / pivots[:, None, None])
