"""Regression as one Gaussian on (X, Y), conditioned on X. The response is the last column."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

import numpy as np

from gauss_desktop.models.formulas import LinearPrediction, PredictionInterval
from gauss_desktop.models.gaussian import RIDGE
from gauss_desktop.models.left_out import left_out_notes
from gauss_desktop.models.records import Record, numbers
from gauss_desktop.models.spec import Estimate, ModelSpec, TrainingData
from gauss_desktop.numerics.arrays import Floats, Mask
from gauss_desktop.numerics.factor import collapsed, is_constant, variances, whitener
from gauss_desktop.numerics.least_squares import Solution, least_squares
from gauss_desktop.numerics.moments import Moments

PLUG_IN_Z = 1.96
# Solving from moments loses this many times the rounding error before QR takes over.
_WELL_CONDITIONED = 1e3
_HALF_THE_DIGITS = 1e8


@dataclass(frozen=True, slots=True, eq=False)
class Regression:
    """What does not exist for these rows, such as a likelihood when SSE = 0, is None.

    A `ridge` is added to the features' variances before solving, and is part of the `whitening`.
    """

    n: int
    mean: Floats  # (d+1,)
    covariance: Floats  # (d+1, d+1), over N
    used: Mask  # (d,)
    intercept: float
    coefficients: Floats  # (d,), zero where not used
    whitening: Floats  # Of the used features.
    sse: float
    ridge: float = 0.0

    def predict(self, x: Floats) -> Floats:
        return np.asarray(self.mean[-1] + (x - self.mean[:-1]) @ self.coefficients)

    def formula(self) -> LinearPrediction:
        interval = None
        if self.unbiased_variance:
            whitening = np.zeros((len(self.whitening), len(self.used)))
            whitening[:, self.used] = self.whitening
            scale = _t_scale(self.df_resid, self.unbiased_variance)
            interval = PredictionInterval(self.mean[:-1], whitening, self.n, scale)
        sd = self.variance**0.5
        return LinearPrediction(self.intercept, self.coefficients, sd, self.used, interval)

    @property
    def df_resid(self) -> int:
        return self.n - len(self.whitening) - 1

    @property
    def variance(self) -> float:
        return self.sse / self.n

    @property
    def unbiased_variance(self) -> float | None:
        return self.sse / self.df_resid if self.df_resid > 0 and not self.ridge else None

    @property
    def r_squared(self) -> float | None:
        total = float(self.covariance[-1, -1])
        return max(1 - self.variance / total, 0.0) if total else None

    @property
    def standard_errors(self) -> Floats | None:
        """The standard errors of the intercept, then of the used coefficients."""
        if self.unbiased_variance is None:
            return None
        at_origin = self.leverage(np.zeros((1, len(self.used))))
        slopes = (self.whitening**2).sum(0) / self.n
        factors: Floats = np.sqrt(np.concatenate([at_origin, slopes]))
        return math.sqrt(self.unbiased_variance) * factors

    def leverage(self, x: Floats) -> Floats:
        """The hat value at each row of x (N, d). Without a ridge it is Var(ŷ) / σ²."""
        whitened = (x - self.mean[:-1])[:, self.used] @ self.whitening.T
        return np.asarray((1 + (whitened**2).sum(1)) / self.n)

    def t_intervals(self, x: Floats) -> tuple[Floats, Floats] | None:
        """Half-widths of the 95% intervals for a new response and for the mean, at each row."""
        if not self.unbiased_variance:
            return None
        scale = _t_scale(self.df_resid, self.unbiased_variance)
        leverage = self.leverage(x)
        return scale * np.sqrt(1 + leverage), scale * np.sqrt(leverage)

    def sse_of(self, intercept: float, slopes: Floats) -> float:
        """The SSE of any other line: this one's, and what its tilt and its shift add."""
        tilt = slopes - self.coefficients
        shift = intercept + slopes @ self.mean[:-1] - self.mean[-1]
        pull = self.covariance[:-1, :-1] @ tilt - 2 * self.ridge * self.coefficients
        return float(self.sse + self.n * (tilt @ pull + shift**2))

    def with_ridge(self, ridge: float) -> Regression:
        """The fit of the same rows with another ridge, or none."""
        if ridge == self.ridge:
            return self
        return _solved(self.n, self.mean, self.covariance, ridge)

    def for_leaving_one_out(self) -> Regression:
        """The fit whose residuals over 1 − leverage are those of the fits to N − 1 rows.

        Each of those adds N − 1 ridges to the scatter, not N.
        """
        return self.with_ridge(self.ridge * (self.n - 1) / self.n)

    @property
    def conditional_log_likelihood(self) -> float | None:
        return noise_log_likelihood(self.n, self.sse)

    @property
    def feature_log_likelihood(self) -> float:
        whitening = self.with_ridge(0).whitening
        half_log_precision = np.log(np.abs(whitening.diagonal())).sum()
        entropy = len(whitening) * (math.log(2 * math.pi) + 1) / 2
        return float(self.n * (half_log_precision - entropy))

    @property
    def parameter_count(self) -> int:
        """Means and covariance entries of the joint Gaussian."""
        size = len(self.whitening) + 1
        return size + size * (size + 1) // 2


def _t_scale(df: int, variance: float) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(df, 0.975)) * math.sqrt(variance)


def noise_log_likelihood(n: int, sse: float) -> float | None:
    """The log-likelihood of residuals with this SSE, under the best Gaussian noise."""
    return -n / 2 * (math.log(2 * math.pi * sse / n) + 1) if sse else None


def from_moments(moments: Moments, ridge: float = 0.0) -> Regression:
    """The fit at a cost that does not depend on N, good to about half the digits at worst."""
    total = moments.total()
    return _solved(total.n, total.means[0], total.scatters[0] / total.n, ridge)


def from_rows(values: Floats, moments: Moments, ridge: float = 0.0) -> Regression:
    """The fit of `values` (N, d+1) at full accuracy. It reads them only if conditioning asks."""
    quick = from_moments(moments, ridge)
    if quick.used.all() and quick.sse:
        padded = _padded(quick.mean, quick.covariance, ridge)
        if _inflation(padded) < _WELL_CONDITIONED:
            return quick
    if ridge:
        return _refined_ridge(values, quick)
    return _with_solution(quick, least_squares(values[:, :-1], values[:, -1]))


def _inflation(covariance: Floats) -> float:
    """The largest variance inflation factor."""
    return float(((whitener(covariance) ** 2).sum(0) * variances(covariance)).max(initial=1))


def _padded(mean: Floats, covariance: Floats, ridge: float) -> Floats:
    """The covariance with a ridge on each feature that varies. The others stay left out."""
    if not ridge:
        return covariance
    varies = ~is_constant(variances(covariance), mean)
    return covariance + np.diag(np.append(ridge * varies[:-1], 0))


def _solved(n: int, mean: Floats, covariance: Floats, ridge: float) -> Regression:
    padded = _padded(mean, covariance, ridge)
    flat = collapsed(padded, mean)[0]
    used = ~flat[:-1]
    whitening = whitener(padded[:-1, :-1][used][:, used])
    explained = whitening @ covariance[:-1, -1][used]
    coefficients = np.zeros(len(used))
    coefficients[used] = explained @ whitening
    schur = 0.0 if flat[-1] else float(covariance[-1, -1] - explained @ explained)
    if ridge:
        schur = max(schur - ridge * float(coefficients @ coefficients), 0.0)
    intercept = float(mean[-1] - mean[:-1] @ coefficients)
    return Regression(
        n, mean, covariance, used, intercept, coefficients, whitening, n * schur, ridge
    )


def _with_solution(line: Regression, exact: Solution) -> Regression:
    coefficients = np.zeros(len(exact.used))
    coefficients[exact.used] = exact.slopes
    return replace(
        line,
        used=exact.used,
        intercept=exact.intercept,
        coefficients=coefficients,
        whitening=exact.whitening,
        sse=exact.sse,
    )


def _refined_ridge(values: Floats, quick: Regression) -> Regression:
    """Least squares with extra pairs of rows, which keep the mean and add to the scatter."""
    varies = ~is_constant(variances(quick.covariance), quick.mean)[:-1]
    d = len(varies)
    added = np.eye(d, d + 1) * varies[:, None] * math.sqrt(quick.n * quick.ridge / 2)
    rows = np.vstack([values - quick.mean, added, -added])
    line = _with_solution(quick, least_squares(rows[:, :-1] * varies, rows[:, -1]))
    residuals = values[:, -1] - line.predict(values[:, :-1])
    return replace(
        line,
        intercept=float(line.predict(np.zeros(d))),
        whitening=line.whitening * math.sqrt(quick.n / len(rows)),
        sse=float(residuals @ residuals) if line.sse else 0.0,
    )


@dataclass(frozen=True)
class LinearRegression(ModelSpec):
    """Least squares. Given moments alone, as in a drag, it is quick but less accurate."""

    name = "regression"
    title = "Regression"
    long_title = "Linear regression"
    task = "regression"
    structure = "pooled"

    ridge: float = RIDGE.field()

    def estimate(self, data: TrainingData) -> Estimate:
        if data.points is None:
            line = from_moments(data.moments, self.ridge)
        else:
            line = from_rows(data.points.values, data.moments, self.ridge)
        notes = left_out_notes(data.features, line.used, data.moments)
        if not line.sse:
            notes += (
                "The fit passes through every point (SSE = 0), "
                "so there is no noise density, band or likelihood.",
            )
        return Estimate(line, notes)

    def to_record(self, parameters: Regression) -> Record:
        errors = parameters.standard_errors
        joint = np.append(parameters.used, True)
        return {
            "intercept": parameters.intercept,
            "coefficients": parameters.coefficients[parameters.used].tolist(),
            "standard_errors": None if errors is None else errors.tolist(),
            "variance_ml": parameters.variance,
            "variance_unbiased": parameters.unbiased_variance,
            "ridge": self.ridge,
            "maximum_likelihood": not self.ridge,
            "r_squared": parameters.r_squared,
            "joint_mean": parameters.mean[joint].tolist(),
            "joint_covariance": parameters.covariance[joint][:, joint].tolist(),
            "whitening": parameters.whitening.tolist(),
        }

    @classmethod
    def from_record(cls, record: Record, classes: int, d: int) -> LinearPrediction:
        intercept = float(numbers(record, "intercept"))
        sd = math.sqrt(numbers(record, "variance_ml"))
        slopes = numbers(record, "coefficients", d)
        return LinearPrediction(intercept, slopes, sd, np.ones(d, bool), _interval_of(record, d))


def _interval_of(record: Record, d: int) -> PredictionInterval | None:
    """Version 1 has no whitening, but its covariance gives one unless that has lost its digits."""
    if not record.get("variance_unbiased") or "joint_mean" not in record:
        return None
    n = int(numbers(record, "n"))
    if n <= d + 1:
        raise ValueError("there are no more rows than coefficients")
    centre = numbers(record, "joint_mean", d + 1)[:-1]
    if "whitening" in record:
        whitening = numbers(record, "whitening", d, d)
    elif "joint_covariance" in record:
        covariance = numbers(record, "joint_covariance", d + 1, d + 1)[:-1, :-1]
        if collapsed(covariance, centre)[0].any() or _inflation(covariance) > _HALF_THE_DIGITS:
            return None
        whitening = whitener(covariance)
    else:
        return None
    scale = _t_scale(n - d - 1, float(numbers(record, "variance_unbiased")))
    return PredictionInterval(centre, whitening, n, scale)
