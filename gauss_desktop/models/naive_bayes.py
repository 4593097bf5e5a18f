"""Naive Bayes on any mix of numbers and categories."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gauss_desktop.data.recipe import Recipe
from gauss_desktop.models.categories import Category, CountTable, categories_of, level_shares
from gauss_desktop.models.gaussian import POOLING, RIDGE, GaussianSpec, recorded_mixture, solved
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.leave_one_out import naive_scores, table_scores
from gauss_desktop.models.mixture import Mixture, estimate_diagonal
from gauss_desktop.models.records import Record, numbers
from gauss_desktop.models.spec import (
    TrainingData,
)
from gauss_desktop.models.text import ALPHA
from gauss_desktop.numerics.arrays import Floats, Mask
from gauss_desktop.words import quoted

_LEAST_BY_HAND = 1e-12


@dataclass(frozen=True)
class GaussianNaiveBayes(GaussianSpec):
    """Within a class the features are independent: numbers are Gaussian, and levels are counted."""

    name = "gaussian-nb"
    title = "Naive Bayes"
    long_title = "Gaussian naive Bayes"
    structure = "diagonal"
    full_covariance = False
    counts_levels = True

    pooling: float = POOLING.field()
    ridge: float = RIDGE.field()
    # It regularises only where there are categories, and is labelled there.
    alpha: float = replace(ALPHA, regulariser=False, own_control=True).field()

    @property
    def smoothing(self) -> float:
        return self.alpha

    @property
    def fits_partial(self) -> bool:
        return self.partial

    def mixture(self, data: TrainingData) -> Mixture:
        if data.manual:
            means = data.manual.means
            tables = tuple(_table_by_hand(category, means) for category in data.categories)
            return data.manual.constrained("diagonal").with_tables(tables)
        columns = data.columns
        weights = data.counts if data.priors is None else data.priors
        tables = tuple(
            CountTable.smoothed(each.start, each.counts(columns.sizes, columns.means), self.alpha)
            for each in data.categories
        )
        mixture = estimate_diagonal(columns, weights, self.unbiased, self.pooling, self.ridge)
        return mixture.with_tables(tables) if tables else mixture

    def leave_one_out(self, data: TrainingData, parameters: Any) -> tuple[Floats, Mask] | None:
        if self.regularisers:
            return None
        rows = data.rows
        if data.partial:
            known = np.isin(data.partial.labels, data.classes)
            rows = rows.joined(data.partial.take(np.flatnonzero(known)))
        labels = np.searchsorted(data.classes, rows.labels)
        scores, risky = naive_scores(parameters, data.columns, self.unbiased, rows.values, labels)
        for table in parameters.mixture.tables:
            logs, doubtful = table_scores(table, self.alpha, rows.values, labels)
            scores += logs
            risky |= doubtful
        if data.priors is not None:
            return scores + np.log(data.priors), risky
        others = np.log(data.counts - np.eye(len(data.classes)))
        return scores + others[labels], risky

    def write(self, parameters: GaussianClassifier, recipe: Recipe) -> Record:
        record = self.to_record(parameters)
        if not parameters.mixture.tables:
            return record
        columns = (category.column for category in categories_of(recipe))
        tables = dict(zip(columns, parameters.mixture.tables, strict=True))
        return record | {
            "alpha": self.alpha,
            "maximum_likelihood": record["maximum_likelihood"] and not self.alpha,
            "level_counts": {
                name: table.counts.tolist()
                for name, table in tables.items()
                if table.counts is not None
            },
            "level_probabilities": {
                name: table.probabilities.tolist() for name, table in tables.items()
            },
        }

    @classmethod
    def read(cls, record: Record, classes: int, recipe: Recipe) -> GaussianClassifier:
        """A record without tables is from version 1, which gave the dummies Gaussians."""
        if "level_probabilities" not in record:
            return cls.from_record(record, classes, len(recipe.names))
        tables = tuple(
            _recorded_table(record, category, classes) for category in categories_of(recipe)
        )
        mixture = recorded_mixture(record, classes, len(recipe.names))
        return solved(mixture.constrained("diagonal").with_tables(tables))


def _recorded_table(record: Record, category: Category, classes: int) -> CountTable:
    chances = numbers(record["level_probabilities"], category.column, classes, len(category.levels))
    if (chances < 0).any() or not np.allclose(chances.sum(1), 1):
        raise ValueError(f"the probabilities of {quoted(category.column)} do not sum to one")
    return CountTable(category.start, chances)


def _table_by_hand(category: Category, means: Floats) -> CountTable:
    """In a model that is set by hand, a dummy's mean is the probability of its level.

    None is quite zero, so that the model can score any row.
    """
    shares = np.maximum(level_shares(means[:, category.dummies]), _LEAST_BY_HAND)
    return CountTable(category.start, shares / shares.sum(1, keepdims=True))
