"""Multinomial logistic regression by Newton's method, with separation detected."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce

import numpy as np

from gauss_desktop.models.decisions import softmax
from gauss_desktop.models.formulas import LinearScores
from gauss_desktop.models.gaussian import RIDGE
from gauss_desktop.models.left_out import left_out_notes
from gauss_desktop.models.spec import Estimate, ModelSpec, NoFit, Remedy, TrainingData
from gauss_desktop.models.wide import too_many_scores
from gauss_desktop.numerics.arrays import Floats, Ints, blocks
from gauss_desktop.numerics.factor import collapsed, variances, whitener
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.parallel import MAX_THREADS, in_parallel
from gauss_desktop.progress import check, steps

MAX_WEIGHTS = 3000
# On whitened features, so free of units: enough to keep a separating fit finite, and no more.
_LIGHT_PENALTY = 0.01
# While no score has moved by more, the last Hessian still gains two digits in each step.
_SAME_HESSIAN = 0.01
_SEPARABLE = NoFit(
    "The classes are separable, at least in part, so logistic regression has no finite maximum.",
    (Remedy("ridge", 0.01, "Add ridge λ = 0.01", "a ridge"),),
)


@dataclass(frozen=True)
class LogisticRegression(ModelSpec):
    """Linear log-odds, fitted to p(y | x) alone. The ridge adds λ |w|² / 2 to the log-loss."""

    name = "logistic"
    title = "Logistic"
    long_title = "Logistic regression"
    structure = "diagonal"

    ridge: float = RIDGE.field()

    def estimate(self, data: TrainingData) -> Estimate | NoFit:
        classes = len(data.classes)
        if (classes - 1) * (len(data.features) + 1) > MAX_WEIGHTS:
            return NoFit(f"Logistic regression is limited to {MAX_WEIGHTS:,} coefficients.")
        if missing := too_many_scores(data.moments.n, classes):
            return missing
        x = data.rows.values
        scores, separable = fit_logistic(x, data.labels, classes, self.ridge, data.priors)
        notes = left_out_notes(data.features, scores.used, data.moments)
        if not separable:
            return Estimate(scores, notes)
        penalised = f"{_SEPARABLE.reason} This is a lightly penalised fit."
        return Estimate(scores, (*notes, penalised), _SEPARABLE)


def fit_logistic(
    x: Floats, labels: Ints, classes: int, ridge: float = 0.0, priors: Floats | None = None
) -> tuple[LinearScores, bool]:
    """Every class must have rows. `ridge` adds ridge |w|² / 2 to the summed log-loss.

    With `priors`, the intercepts move from the sample's proportions to those. Returns the
    scores, and whether the classes are separable, in which case the fit is lightly penalised.
    """
    total = Moments.of(x, np.zeros(len(x), np.int16), 1)
    centre = total.means[0]
    covariance = total.scatters[0] / len(x)
    if ridge:  # The penalty shares the weight among redundant columns, so they stay.
        covariance = np.diag(variances(covariance))
    used = ~collapsed(covariance, centre)[0]
    whitening = np.zeros((used.sum(), len(used)))
    whitening[:, used] = whitener(covariance[used][:, used])
    design = np.vstack([np.ones(len(x)), whitening @ (x - centre).T])

    def penalty(strengths: Floats) -> Floats:
        # About their mean, so that no class is favoured by being first.
        coupling = np.eye(classes - 1) - (1 / classes if classes > 2 else 0)
        return np.kron(coupling, np.diag(np.append(0, strengths))).astype(float)

    counts = np.bincount(labels, minlength=classes)
    start = np.zeros((classes, len(design)))
    start[:, 0] = np.log(counts / counts[0])
    theta, converged = _newton(design, labels, start, penalty(ridge * (whitening**2).sum(1)))
    if separable := not (converged or ridge):
        theta, _ = _newton(design, labels, start, penalty(np.full(len(whitening), _LIGHT_PENALTY)))
    constants = theta[:, 0]
    if priors is not None:
        constants = constants + np.log(priors / priors[0]) - start[:, 0]
    return LinearScores(centre, theta[:, 1:] @ whitening, constants, used), separable


def _newton(design: Floats, labels: Ints, theta: Floats, penalty: Floats) -> tuple[Floats, bool]:
    """Minimise over `theta` (K, m), whose first row stays zero. `design` is (m, N)."""
    each = np.arange(len(labels))
    penalised = penalty.any()

    def loss(theta: Floats, scores: Floats) -> float:
        top = scores.max(0)
        free = theta[1:].ravel()
        misfit = top - scores[labels, each] + np.log(np.exp(scores - top).sum(0))
        return float(misfit.sum() + free @ penalty @ free / 2)

    scores = theta @ design
    current = loss(theta, scores)
    moved = np.inf  # How far any score is from where the Hessian was worked out.
    for _ in steps(range(80)):
        gradient = _gradient(design, labels, scores)
        if moved > _SAME_HESSIAN:
            hessian = _hessian(design, scores)
            moved = 0.0
        try:
            free = np.linalg.solve(hessian + penalty, gradient - penalty @ theta[1:].ravel())
        except np.linalg.LinAlgError:
            break
        step = np.append(theta[0], free).reshape(theta.shape)
        change = step @ design
        size = np.abs(change).max()
        if size < 1e-7 and size * moved < 1e-12:
            return theta + step, True
        # A direction in which no row's own class loses ground can be followed for ever.
        if (
            not penalised
            and size > 0.1
            and any(
                (direction.max(0) - direction[labels, each]).max() <= 1e-8 * np.abs(direction).max()
                for direction in (change, scores + change)
            )
        ):
            break
        for length in 0.5 ** np.arange(30):
            trial = theta + length * step, scores + length * change
            if (lower := loss(*trial)) <= current * (1 + 1e-12):
                break
        theta, scores = trial
        moved += size
        current = lower
    return theta, False


def _posteriors(scores: Floats) -> tuple[Floats, Floats]:
    """p and 1 − p (K − 1, n) of all classes but the first. The second keeps its digits near 0."""
    p = softmax(scores.T).T
    return p[1:], (1 - np.eye(len(p)))[1:] @ p


def _gradient(design: Floats, labels: Ints, scores: Floats) -> Floats:
    """The gradient of the log-likelihood."""
    classes = np.arange(1, len(scores))[:, None]
    gradient = np.zeros((len(classes), len(design)))
    for rows in blocks(len(labels), len(design) + len(scores)):
        p, others = _posteriors(scores[:, rows])
        gradient += np.where(labels[rows] == classes, others, -p) @ design[:, rows].T
    return gradient.ravel()


def _hessian(design: Floats, scores: Floats) -> Floats:
    """The negative Hessian of the log-likelihood."""
    m, n = design.shape
    size = (len(scores) - 1) * m

    def summed(cuts: list[slice]) -> Floats:
        hessian = np.zeros((size, size))
        for rows in cuts:
            check()
            z = design[:, rows]
            p, others = _posteriors(scores[:, rows])
            weighted = (p[:, None] * z).reshape(size, -1)
            part = -(weighted @ weighted.T) if len(p) > 1 else np.empty((m, m))
            for k in range(len(p)):
                own = slice(k * m, (k + 1) * m)
                part[own, own] = (weighted[own] * others[k]) @ z.T
            hessian += part
        return hessian

    cuts = list(blocks(n, size + m, least=1024))
    # The shares do not depend on the machine, so neither does the rounding.
    shares = [cuts[i::MAX_THREADS] for i in range(min(len(cuts), MAX_THREADS))]
    return reduce(np.add, in_parallel(summed, shares))
