"""Naive Bayes's score for one case, in a part for the prior and a part for each feature."""

from dataclasses import dataclass

import numpy as np

from gauss_desktop.models.categories import Category, categories_of
from gauss_desktop.models.decisions import softmax
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.gaussian_classifier import DiagonalClassifier
from gauss_desktop.numerics.arrays import Floats, Ints


@dataclass(frozen=True, slots=True, eq=False)
class Evidence:
    """`logs` (K, m) are log p(xⱼ | k) of the case `x`, for the features at `places`.

    A category stands at its first dummy, and `categories` has it by that place. Without
    `posteriors`, the case is impossible under every class.
    """

    x: Floats
    prior: Floats
    places: Ints
    logs: Floats
    categories: dict[int, Category]
    posteriors: Floats | None

    @property
    def scores(self) -> Floats:
        return np.asarray(self.prior + self.logs.sum(1))

    @property
    def pair(self) -> tuple[int, int]:
        return compared_pair(self.scores)

    def level(self, place: int) -> int:
        """Which level the case has of the category at this place."""
        return int(self.categories[place].levels_of(self.x[None])[0])


def evidence_of(model: FittedModel, x: Floats) -> Evidence | None:
    """The evidence in a row of features (d,), in which NaN is a gap.

    None unless the model takes features to be independent, and can score a row with those gaps.
    """
    classifier = model.parameters
    if not isinstance(classifier, DiagonalClassifier):
        return None
    counted = categories_of(model.recipe) if classifier.mixture.tables else ()
    categories = {category.start: category for category in counted}
    listed = classifier.gaussian.copy()
    listed[list(categories)] = True
    gaps = listed & np.isnan(x)
    places = np.flatnonzero(listed & ~gaps)
    if gaps.any() and not (model.spec.scores_partial and len(places)):
        return None
    scores = model.scores(np.where(classifier.used, x, 0)[None])
    posteriors = softmax(scores)[0] if np.isfinite(scores).any() else None
    logs = classifier.evidence(x[None])[0][:, places]
    return Evidence(x, np.log(classifier.mixture.priors), places, logs, categories, posteriors)


def compared_pair(scores: Floats) -> tuple[int, int]:
    """The two classes in their order or, of more, the runner-up and then the likeliest."""
    if len(scores) == 2:
        return 0, 1
    second, first = np.argsort(scores, kind="stable")[-2:].tolist()
    return second, first


def strongest(odds: Floats, most: int) -> Ints:
    """The places, in order, of the largest parts. Of more than `most`, one is left for the rest."""
    kept = most if len(odds) <= most else most - 1
    return np.sort(np.argsort(-np.abs(odds), kind="stable")[:kept])


def log_odds(scores: Floats, pair: tuple[int, int]) -> Floats:
    """The second class's log score less the first's, or zero where both are ruled out."""
    against = scores[pair[0]]
    towards = scores[pair[1]]
    same = against == towards
    return np.where(same, 0, towards) - np.where(same, 0, against)
