"""What a model loses without a term, or gains with a column: 1 − Λ, a share from 0 to 1.

Λ is the determinant of the term's covariance given the other features and the target, over that
given the other features alone. Both are unbiased, so that many levels gain nothing by chance. For a
regression 1 − Λ is the adjusted partial R², and for classes with one covariance Λ is the partial
Wilks' lambda over its expected value. Neither depends on any unit.
"""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import NamedTuple, TypeAlias

import numpy as np

from gauss_desktop.data.columns import TextColumn
from gauss_desktop.data.dataset import Dataset
from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.data.points import Points
from gauss_desktop.data.recipe import Recipe, feature_count
from gauss_desktop.data.terms import Term, is_derived
from gauss_desktop.limits import MAX_COVARIANCE_CELLS
from gauss_desktop.models.mixture import Structure
from gauss_desktop.numerics.arrays import Floats, Ints, blocks
from gauss_desktop.numerics.factor import is_constant, variances
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.progress import steps

# By term for those of the recipe, and by name for other columns. Absent if there are too few rows.
Importances: TypeAlias = dict[Term | str, float]

_MAX_JOINT_FEATURES = 500
_BATCH = 64  # Features that are judged in one pass over the rows.
# Added to unit variances, so that a term which others determine has Λ = 1, and not 0 / 0.
_PADDING = 1e-9
_COLLAPSED = np.log(1e-5)  # A class's log determinant, less the pooled one, that counts as none.
_DECIMALS = 5  # Beyond them is the padding's effect.


class Measure(NamedTuple):
    """With `by_class` each class has its own covariance. `alone` ignores the other features."""

    regression: bool
    by_class: bool
    alone: bool

    @staticmethod
    def of(moments: Moments, regression: bool, structure: Structure | None) -> "Measure":
        """Terms are judged alone for naive Bayes, and where rows are too few to do otherwise."""
        classes, d = moments.means.shape
        wide = d > _MAX_JOINT_FEATURES or moments.diagonal or moments.n <= d + classes
        return Measure(
            regression, structure in ("full", "diagonal"), wide or structure == "diagonal"
        )


def losses(measure: Measure, recipe: Recipe, live: LivePoints) -> Importances:
    """Each term's importance given all the others, from the moments."""
    spans = _spans(recipe.terms)
    stack = _covariances(measure, live.moments)
    precisions = np.asarray(np.linalg.inv(stack), float)
    logs = -_log_determinants(precisions, spans)
    rank = _rank(precisions[0])
    others = [max(rank - feature_count(term), 0) for term in recipe.terms]
    return _shares(measure, live.moments, logs, recipe.terms, others)


def gains(
    measure: Measure, recipe: Recipe, roles: tuple[str, ...], dataset: Dataset, points: Points
) -> Importances:
    """The importance of each further column, on those of the points that have a value in it.

    Columns with `roles` are passed over. If terms are judged alone, the recipe's are included.
    """
    rows = dataset.rows_of(points.ids)
    taken = {*roles, *(term.name for term in recipe.terms if not is_derived(term))}
    columns = dataset.columns.values()
    names = [c.name for c in columns if c.name not in taken and not isinstance(c, TextColumn)]
    found: Importances = {}
    for batch, kept in steps(list(_batches(dataset, names, rows))):
        terms = Recipe.fit(dataset, batch, rows[kept]).terms
        shares = _gains(measure, terms, dataset, points, kept)
        found |= {term.name: shares[term] for term in terms if term in shares}
    if measure.alone:
        for run in steps(list(_runs(recipe.terms))):
            found |= _gains(measure, run, dataset, points, np.arange(len(points)))
    return found


def _batches(dataset: Dataset, names: list[str], rows: Ints) -> Iterator[tuple[list[str], Ints]]:
    """Columns that have their gaps in the same rows, and the places of the other `rows`."""
    alike: dict[bytes, list[str]] = {}
    for name in names:
        alike.setdefault(np.packbits(dataset.columns[name].missing()[rows]).tobytes(), []).append(
            name
        )
    for group in alike.values():
        kept = np.flatnonzero(~dataset.columns[group[0]].missing()[rows]).astype(np.int32)
        if len(kept):
            for terms in _runs(Recipe.fit(dataset, group).terms):
                yield [term.name for term in terms], kept


def _runs(terms: Sequence[Term]) -> Iterator[list[Term]]:
    run: list[Term] = []
    size = 0
    for term in terms:
        run.append(term)
        size += feature_count(term)
        if size >= _BATCH:
            yield run
            run = []
            size = 0
    if run:
        yield run


def _gains(
    measure: Measure, terms: Sequence[Term], dataset: Dataset, points: Points, kept: Ints
) -> Importances:
    """Each term's importance given the points' own features, on the `kept` points."""
    recipe = Recipe(tuple(terms))
    d = points.values.shape[1] - measure.regression
    given = 0 if measure.alone else d
    width = given + len(recipe.features) + measure.regression
    if not len(kept) or not recipe.features or width > 2 * _MAX_JOINT_FEATURES:
        return {}
    if points.class_count * width**2 > MAX_COVARIANCE_CELLS:
        return {}
    own = Dataset.of((dataset.columns[name] for name in recipe.columns), len(dataset))

    def summarise(places: Ints) -> Moments:
        added = np.asarray(recipe.transform(own.take(dataset.rows_of(points.ids[places]))))
        values = np.empty((len(places), width), order="F")
        values[:, :given] = points.values[places, :given]
        values[:, given : given + added.shape[1]] = added
        values[:, given + added.shape[1] :] = points.values[places, d:]
        return Moments.of(values, points.labels[places], points.class_count)

    parts = (summarise(kept[block]) for block in steps(list(blocks(len(kept), width))))
    moments = reduce(Moments.merge, parts)
    stack = _covariances(measure, moments)
    across = stack[:, :given, given:]
    left = stack[:, given:, given:] - across.mT @ np.linalg.solve(stack[:, :given, :given], across)
    logs = _log_determinants(left, _spans(terms))
    rank = _rank(np.linalg.inv(stack[0, :given, :given]).astype(float))
    return _shares(measure, moments, logs, terms, [rank] * len(terms))


def _spans(terms: Sequence[Term]) -> list[slice]:
    ends = np.cumsum([0, *map(feature_count, terms)]).tolist()
    return list(map(slice, ends, ends[1:]))


def _covariances(measure: Measure, moments: Moments) -> Floats:
    """The features' covariances: in total, given the target, and then any of single classes."""
    total = moments.total()
    covariance = total.scatters[0] / max(total.n, 1)
    varies = ~is_constant(variances(covariance), total.means[0])
    scale = np.divide(1, np.sqrt(variances(covariance)), np.zeros(len(varies)), where=varies)
    covariance = covariance * scale * scale[:, None]
    if measure.regression:
        features = covariance[:-1, :-1]
        stack = [features, features - np.outer(covariance[-1, :-1], covariance[-1, :-1])]
    else:
        scatters = moments.scatters * scale * scale[:, None]
        stack = [covariance, scatters.sum(0) / max(total.n, 1)]
        if measure.by_class:
            stack += [s / n for s, n in zip(scatters, moments.counts, strict=True) if n]
    return np.asarray(stack + _PADDING * np.eye(len(stack[0])))


def _rank(precision: Floats) -> int:
    """Each direction that has only the padding adds its reciprocal to the trace."""
    return round(len(precision) - _PADDING * float(precision.trace()))


def _log_determinants(stack: Floats, spans: list[slice]) -> Floats:
    """The log determinant of each span's diagonal block (terms, matrices)."""
    singles = np.log(np.abs(variances(stack))).T
    found = np.zeros((len(spans), len(stack)))
    for i, span in enumerate(spans):
        if span.stop - span.start == 1:
            found[i] = singles[span.start]
        else:
            found[i] = np.linalg.slogdet(stack[:, span, span])[1]
    return found


def _shares(
    measure: Measure, moments: Moments, logs: Floats, terms: Sequence[Term], others: list[int]
) -> Importances:
    """From log determinants, each given so many `others`. See `_covariances` for their order.

    A term that does not vary in some class is judged as pooled.
    """
    counts = moments.counts[moments.counts > 0]
    sizes = np.array([moments.n, moments.n, *counts])[: logs.shape[1]]
    means = np.ones(len(sizes), int)
    means[1] = 2 if measure.regression else len(counts)  # A line has an intercept and a slope.
    shapes = list(zip(others, map(feature_count, terms), strict=True))
    corrections = {
        shape: _unbiasing(sizes, sizes - means - shape[0], shape[1]) for shape in set(shapes)
    }
    unbiased = logs + np.array([corrections[shape] for shape in shapes])
    within = unbiased[:, 1]
    if measure.by_class:
        own = unbiased[:, 2:] @ counts / moments.n
        sound = (logs[:, 2:] - logs[:, 1:2] > _COLLAPSED).all(1) & ~np.isnan(own)
        within = np.where(sound, own, within)
    shares = np.abs(np.expm1(np.minimum(within - unbiased[:, 0], 0))).round(_DECIMALS).tolist()
    return {term: share for term, share in zip(terms, shares, strict=True) if not math.isnan(share)}


def _unbiasing(sizes: Ints, df: Ints, features: int) -> Floats:
    """What dividing by the degrees of freedom adds to a log determinant, or NaN without any."""
    left = df[:, None] - np.arange(features)
    return np.asarray(np.log(sizes[:, None] / np.where(left > 0, left, np.nan)).sum(1))
