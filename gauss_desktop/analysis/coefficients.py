"""Coefficients with their standard errors, tests and 95% intervals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gauss_desktop.analysis.result_table import PValue, ResultTable
from gauss_desktop.data.points import Points
from gauss_desktop.models.decisions import softmax
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.formulas import LinearScores
from gauss_desktop.models.records import Record
from gauss_desktop.numerics.arrays import Floats, blocks
from gauss_desktop.numerics.factor import whitener
from gauss_desktop.progress import steps
from gauss_desktop.words import quoted

INTERCEPT = "intercept"
AFTER_RIDGE = "A ridge biases the estimates, so p-values and intervals are invalid and withheld."
_AFTER_SELECTION = (
    "The variables were selected on these rows, so p-values and intervals are invalid and withheld."
)
_MAX_LOG_ODDS = 700  # Any larger odds overflow.


class Coefficient(NamedTuple):
    """`statistic` is t or z. What is withheld or does not exist is None."""

    name: str
    estimate: float
    se: float | None = None
    statistic: float | None = None
    p: PValue | None = None
    low: float | None = None
    high: float | None = None

    def record(self, statistic: str) -> Record:
        return {statistic if key == "statistic" else key: v for key, v in self._asdict().items()}


def after_selection(model: FittedModel) -> str:
    """Why the model's p-values are withheld, if its variables were chosen on the same rows."""
    return _AFTER_SELECTION if model.selected else ""


def tested(
    names: Sequence[str], estimates: Floats, errors: Floats | None, df: float, valid: bool
) -> tuple[Coefficient, ...]:
    """Student's tests on `df` degrees of freedom, or normal ones if that is infinite."""
    from scipy.special import ndtr, ndtri, stdtr, stdtrit

    columns: list[Sequence[Any]] = [names, estimates.tolist()]
    if errors is not None:
        ratios = estimates / errors
        columns += [errors.tolist(), ratios.tolist()]
        if valid:
            normal = math.isinf(df)
            tails = ndtr(-np.abs(ratios)) if normal else stdtr(df, -np.abs(ratios))
            reach = errors * (ndtri(0.975) if normal else stdtrit(df, 0.975))
            columns.append([PValue(2 * tail) for tail in tails])
            columns += [(estimates - reach).tolist(), (estimates + reach).tolist()]
    return tuple(Coefficient(*row) for row in zip(*columns, strict=True))


@dataclass(frozen=True, slots=True)
class LogisticTests:
    """Wald's tests of the log-odds of each later class, by its name, against the `reference`."""

    reference: str
    coefficients: dict[str, tuple[Coefficient, ...]]
    withheld: str
    own_priors: bool

    def tables(self) -> list[ResultTable]:
        headings = "", "estimate", "std. error", "z", "p", "odds ratio", "95% low", "95% high"
        notes = [self.withheld or "Wald tests on the training rows. Intervals are of odds ratios."]
        if self.own_priors:
            notes.append("The intercept is moved to the priors that you set.")
        return [
            ResultTable.of(
                f"Log-odds of {quoted(name)} against {quoted(self.reference)}",
                headings,
                [(*row[:5], *_odds(row).values()) for row in rows],
                *notes,
            )
            for name, rows in self.coefficients.items()
        ]

    def record(self) -> Record:
        records = [
            row.record("z") | _odds(row) | {"class": name}
            for name, rows in self.coefficients.items()
            for row in rows
        ]
        return {"coefficients": records, "withheld": self.withheld or None}


def logistic_tests(model: FittedModel, points: Points) -> LogisticTests:
    """The tests of a logistic regression. This reads the `points` that it was fitted to."""
    scores: LinearScores = model.parameters
    intercepts = scores.scores(np.zeros((1, len(scores.used))))[0]
    estimates = np.column_stack([intercepts, scores.weights[:, scores.used]])
    withheld = ""
    if model.no_maximum:
        withheld = f"{model.no_maximum.reason} So there are no tests or intervals."
    elif model.spec.regularisers:
        withheld = AFTER_RIDGE
    errors = None if withheld else _standard_errors(model, points)
    withheld = withheld or after_selection(model)
    names = INTERCEPT, *model.needed_recipe.names
    coefficients = {
        name: tested(
            names,
            estimates[k + 1] - estimates[0],
            None if errors is None else errors[k],
            math.inf,
            valid=not withheld,
        )
        for k, name in enumerate(model.classes[1:])
    }
    return LogisticTests(model.classes[0], coefficients, withheld, model.own_priors)


def _odds(row: Coefficient) -> dict[str, float | None]:
    logs = {"odds_ratio": row.estimate, "odds_low": row.low, "odds_high": row.high}
    return {
        key: None if log is None or log > _MAX_LOG_ODDS else math.exp(log)
        for key, log in logs.items()
    }


def _standard_errors(model: FittedModel, points: Points) -> Floats:
    """Each later class's errors (K − 1, d + 1), from the information of whitened features."""
    scores: LinearScores = model.parameters
    used = scores.used
    total = points.moments.total()
    centre = total.means[0][used]
    whitening = whitener(total.scatters[0][used][:, used] / total.n)
    to_sample = np.log(model.counts / model.priors)  # The likelihood is at the sample's priors.
    later = len(model.classes) - 1
    size = len(centre) + 1
    information = np.zeros((later, size, later, size))
    for rows in steps(list(blocks(len(points), later * size))):
        x = points.values[rows]
        design = np.column_stack([np.ones(len(x)), (x[:, used] - centre) @ whitening.T])
        p = softmax(scores.scores(x) + to_sample)[:, 1:]
        for k in range(later):
            weights = p[:, [k]] * (np.eye(later)[k] - p)
            weighted = (weights[:, :, None] * design[:, None]).reshape(len(x), -1)
            information[k] += (design.T @ weighted).reshape(size, later, size)
    root = whitener(information.reshape(later * size, -1)).reshape(-1, later, size)
    slopes = root[..., 1:] @ whitening
    intercepts = root[..., :1] - (slopes @ centre)[..., None]
    return np.asarray(np.linalg.norm(np.concatenate([intercepts, slopes], axis=2), axis=0))
