"""Least squares to the limit of float64: centred, scaled QR and Björck's refinement."""

from dataclasses import dataclass

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Mask
from gauss_desktop.numerics.factor import rounding

# A column that adds less than this share of its spread would get a coefficient so large that
# rounding swamps the predictions. NIST's hardest set, Filip, needs the cut-off below 1e-10.
_RANK_CUTOFF = 1e-12


@dataclass(frozen=True, slots=True, eq=False)
class Solution:
    used: Mask
    intercept: float
    slopes: Floats  # Of the used columns.
    whitening: Floats  # W with W Σ Wᵀ = I, for the used columns.
    sse: float


def least_squares(x: Floats, y: Floats) -> Solution:
    """Fit y (N,) on x (N, d), leaving out each column that adds nothing to the earlier ones."""
    n = len(y)
    centre = x[0] + (x - x[0]).mean(0)
    centred = x - centre
    noise = np.hypot(rounding(centre), _RANK_CUTOFF * centred.std(0))
    scale = np.hypot(centred.std(0), noise)
    design = np.column_stack([np.ones(n), centred / scale])
    q, r = np.linalg.qr(design)

    used = _independent(r[1:, 1:] / np.sqrt(n), noise / scale)
    if not used.all():
        x = x[:, used]
        centre = centre[used]
        scale = scale[used]
        q, r = np.linalg.qr(design[:, np.r_[True, used]])

    intercept = 0.0
    slopes = np.zeros(len(centre))
    residuals = np.zeros(n)
    misfit = y
    overlap = np.zeros(len(centre) + 1)
    for step in range(3):
        if step:
            misfit, overlap = _defects(x, y, intercept, slopes, residuals)
            overlap[1:] = (overlap[1:] - centre * overlap[0]) / scale
        projection = q.T @ misfit + np.linalg.solve(r.T, overlap)
        change = np.linalg.solve(r, projection)
        slopes = slopes + change[1:] / scale
        intercept += change[0] - centre @ (change[1:] / scale)
        residuals = residuals + (misfit - q @ projection)

    sse = float(residuals @ residuals)
    size = np.abs(y).max() + np.abs(slopes) @ np.abs(x).max(0)
    exact = np.sqrt(sse / n) <= rounding(size)
    whitening = np.linalg.inv(r[1:, 1:]).T * (np.sqrt(n) / scale)
    return Solution(used, float(intercept), slopes, whitening, 0.0 if exact else sse)


def _independent(columns: Floats, noise: Floats) -> Mask:
    """Gram–Schmidt, passing over each column whose remainder is no larger than its noise."""
    d = len(noise)
    used = np.zeros(d, bool)
    basis = np.zeros((d, len(columns)))
    combinations = np.zeros((d, d))  # Of the columns, one for each row of the basis.
    for j, remainder in enumerate(columns.T):
        combination = np.eye(1, d, j)[0]
        for _ in range(2):  # The second pass restores the orthogonality that rounding lost.
            overlap = basis[:j] @ remainder
            remainder = remainder - overlap @ basis[:j]
            combination -= overlap @ combinations[:j]
        length = np.linalg.norm(remainder)
        used[j] = length > np.linalg.norm(combination * noise)
        if used[j]:
            basis[j] = remainder / length
            combinations[j] = combination / length
    return used


def _defects(
    x: Floats, y: Floats, intercept: float, slopes: Floats, residuals: Floats
) -> tuple[Floats, Floats]:
    """y − r − Aβ and Aᵀr with A = [1, x], as if worked in twice the precision."""
    misfit, lost = _add(y, -residuals)
    overlap = []
    for column, weight in zip([np.ones(len(y)), *x.T], [intercept, *slopes], strict=True):
        product, product_error = _multiply(column, np.asarray(-weight))
        misfit, sum_error = _add(misfit, product)
        lost += product_error + sum_error
        product, product_error = _multiply(column, residuals)
        overlap.append(_sum(product) + product_error.sum())
    return misfit + lost, np.array(overlap)


def _add(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """Knuth's sum and its exact rounding error."""
    total = a + b
    part = total - a
    return total, (a - (total - part)) + (b - part)


def _multiply(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    """Dekker's product and its exact rounding error."""
    a1, a2 = _halves(a)
    b1, b2 = _halves(b)
    product = a * b
    return product, a2 * b2 - (((product - a1 * b1) - a2 * b1) - a1 * b2)


def _halves(a: Floats) -> tuple[Floats, Floats]:
    stretched = a * (2**27 + 1)
    high = stretched - (stretched - a)
    return high, a - high


def _sum(terms: Floats) -> float:
    """Rump's extraction: the leading parts lie on one grid, so they add without error."""
    grid = np.ldexp(1.0, np.frexp(np.abs(terms).max() * (len(terms) + 2))[1])
    leading = (terms + grid) - grid
    return float(leading.sum() + (terms - leading).sum())
