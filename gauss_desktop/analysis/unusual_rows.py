"""Rows that stand out: those that sway a regression, and those that are like no class."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.data.points import Points
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.leave_one_out import MIN_REMAINING
from gauss_desktop.models.regression import Regression, from_moments
from gauss_desktop.models.typicality import ATYPICAL, typicality
from gauss_desktop.numerics.arrays import Floats, Ints, blocks
from gauss_desktop.progress import steps

_EXTREMES = 150  # The rows kept at each end of each measure.
_SPREAD = 1000  # The rows kept from among the rest.


class Influence(NamedTuple):
    """Each row's leverage, standardised residual and Cook's distance.

    The fit passes through a row of leverage 1 whatever its response, so its residual counts as 0.
    """

    leverage: Floats
    residuals: Floats
    cook: Floats


def has_influence(line: Regression) -> bool:
    return line.sse > 0 and line.df_resid > 0


def influence(line: Regression, values: Floats) -> Influence:
    """The influence of some of the rows (N, d+1) that `line` was fitted to."""
    x = values[:, :-1]
    leverage = np.minimum(line.leverage(x), 1)
    remaining = np.where(1 - leverage > MIN_REMAINING, 1 - leverage, np.inf)
    residuals = (values[:, -1] - line.predict(x)) / np.sqrt(remaining * line.sse / line.df_resid)
    cook = residuals**2 * leverage / remaining / (line.n - line.df_resid)
    return Influence(leverage, residuals, cook)


def cook_contour(line: Regression, distance: float, leverage: Floats) -> Floats:
    """The standardised residual that gives this Cook's distance at each leverage."""
    return np.sqrt(distance * (line.n - line.df_resid) * (1 - leverage) / leverage)


def normal_quantiles(n: int) -> Floats:
    """Where each of n ordered normal values is expected, by the plotting positions of R."""
    from scipy.special import ndtri

    offset = 3 / 8 if n <= 10 else 1 / 2
    return np.asarray(ndtri((np.arange(1, n + 1) - offset) / (n + 1 - 2 * offset)))


@dataclass(frozen=True, slots=True, eq=False)
class Survey:
    """The `rows` that stand for a long table in a chart, and the normal quantile of every row."""

    rows: Ints
    quantiles: Floats


def survey(points: Points, ridge: float) -> Survey:
    """Find the extreme rows of a regression, and an even spread of the others."""
    line = from_moments(points.moments, ridge)
    measures = np.zeros((3, len(points)))
    if has_influence(line):
        for block in steps(list(blocks(*points.values.shape))):
            measures[:, block] = influence(line, points.values[block])
    leverage, residuals, cook = measures
    order = np.argsort(residuals)
    quantiles = np.empty(len(points))
    quantiles[order] = normal_quantiles(len(points))
    kept = [order[:_EXTREMES], order[-_EXTREMES:], order[:: max(len(points) // _SPREAD, 1)]]
    kept += [np.argsort(measure)[-_EXTREMES:] for measure in (leverage, cook)]
    return Survey(np.unique(np.concatenate(kept)), quantiles)


@dataclass(frozen=True, slots=True, eq=False)
class AtypicalRows:
    """The rows that are like no class, the least typical first."""

    rows: Ints
    points: Points
    typicality: Floats


def atypical_rows(classifier: GaussianClassifier, live: LivePoints) -> AtypicalRows:
    points = live.all
    found = typicality(classifier, points.values)
    rows = np.flatnonzero(found < ATYPICAL)
    rows = rows[np.argsort(found[rows], kind="stable")]
    return AtypicalRows(rows, points.take(rows), found[rows])


@np.errstate(over="ignore", invalid="ignore")
def typicality_of(model: FittedModel, dataset: Dataset) -> Floats:
    """Each row's typicality from its raw columns, fitted or not, or NaN if it has none."""
    if not isinstance(model.parameters, GaussianClassifier):
        return np.full(len(dataset), np.nan)
    x, unscored = model.features_of(dataset)
    posteriors = model.evaluate(x, unscored)
    found = typicality(model.parameters, np.asarray(x), posteriors.argmax(1))
    return np.where(np.isnan(posteriors[:, 0]), np.nan, found)


def atypical_in(model: FittedModel, dataset: Dataset) -> Ints:
    """The rows of a dataset that are like no class."""
    return np.flatnonzero(typicality_of(model, dataset) < ATYPICAL)
