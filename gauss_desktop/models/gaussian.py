"""LDA and QDA, and what naive Bayes shares with them: a Gaussian for each class."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

import numpy as np

from gauss_desktop.data.points import Points
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.leave_one_out import gaussian_scores
from gauss_desktop.models.left_out import left_out_notes
from gauss_desktop.models.mixture import Mixture, estimate
from gauss_desktop.models.records import Record, line_record, numbers
from gauss_desktop.models.shrinkage import ledoit_wolf
from gauss_desktop.models.solving import Singular, solve
from gauss_desktop.models.spec import (
    AUTOMATIC,
    Estimate,
    ModelSpec,
    NoFit,
    Option,
    Remedy,
    TrainingData,
)
from gauss_desktop.numerics.arrays import EPS, Floats, Mask
from gauss_desktop.numerics.factor import is_constant
from gauss_desktop.words import count, quoted

UNBIASED = Option(
    False, "Divide by", "divide scatter by N-K or Nk-1, not by N or Nk",
    choices=("Nₖ (max. likelihood)", "Nₖ − 1 (unbiased)"),
)  # fmt: skip
POOLING = Option(
    0.0, "Pool with LDA", "from each class's covariance (0) to LDA's (1)", "T", most=1,
    regulariser=True,
)  # fmt: skip
SHRINKAGE = Option(
    0.0, "To diagonal", "towards the diagonal; auto is Ledoit-Wolf", "S|auto", most=1,
    automatic="Ledoit–Wolf", regulariser=True,
)  # fmt: skip
RIDGE = Option(
    0.0, "Ridge λ", "add L to the diagonal of each covariance, or penalise the weights", "L",
    regulariser=True, is_variance=True,
)  # fmt: skip
PARTIAL = Option(
    False, "Use partly measured rows", "use rows that lack some features, by what they have",
    own_control=True,
)  # fmt: skip

# A parameter file with more covariance entries than this holds each of them once.
_MAX_REPEATED = 100_000


@dataclass(frozen=True)
class GaussianSpec(ModelSpec):
    """Each class is a Gaussian, estimated from the moments alone."""

    accepts_mixture = True

    unbiased: bool = UNBIASED.field()
    partial: bool = field(default=False, kw_only=True, metadata={"option": PARTIAL})

    @property
    def scores_partial(self) -> bool:
        return self.partial

    @property
    def estimator(self) -> dict[str, Any]:
        """The options that `estimate` takes."""
        return {"unbiased": self.unbiased, **self.regularisers}

    @property
    def needs_rows(self) -> bool:
        return AUTOMATIC in self.regularisers.values()

    def tuned(self, points: Points) -> Self:
        if not self.needs_rows:
            return self
        pooled = self.structure == "pooled"
        moments = points.moments_for(self.structure)
        amount = ledoit_wolf(points.values, points.labels, moments, pooled)
        return self.from_options(asdict(self) | {"shrinkage": amount})

    def rows_needed(self, classes: int, d: int) -> int:
        """The fewest rows that give a density: in all if pooled, and otherwise in each class."""
        return {"pooled": d + classes, "full": d + 1, "diagonal": 2}[self.structure]

    def mixture(self, data: TrainingData) -> Mixture:
        if data.manual:
            return data.manual.constrained(self.structure)
        return estimate(data.moments, self.structure, data.priors, **self.estimator)

    def estimate(self, data: TrainingData) -> Estimate | NoFit:
        mixture = self.mixture(data)
        updated = data.factor and data.factor.solve(mixture)
        classifier = updated or _singular_start(mixture, data.moments.n) or solve(mixture)
        if isinstance(classifier, Singular):
            if data.manual:
                return NoFit("A covariance is too narrow to have a density.", mixture=mixture)
            reason = self._reason(data, mixture, classifier)
            return NoFit(reason, self._remedies(data, classifier.column), mixture=mixture)
        notes = () if data.manual else left_out_notes(data.features, classifier.used, data.moments)
        return Estimate(classifier, (*notes, *_equal_means_notes(mixture)))

    def leave_one_out(self, data: TrainingData, parameters: Any) -> tuple[Floats, Mask] | None:
        if self.regularisers:
            return None
        counted = data.priors is None
        return gaussian_scores(parameters, self.unbiased, counted, data.rows.values, data.labels)

    def to_record(self, parameters: GaussianClassifier) -> Record:
        used = parameters.used
        mixture = parameters.mixture.marginal(used)
        amounts = dict.fromkeys(("pooling", "shrinkage", "ridge"), 0.0) | self.regularisers
        record = {
            "denominator": "unbiased" if self.unbiased else "ml",
            **amounts,
            "maximum_likelihood": not (self.unbiased or self.regularisers),
            "means": mixture.means.tolist(),
        }
        if self.partial:
            record["partial"] = True
        if self.structure == "full" or mixture.means.size * used.sum() <= _MAX_REPEATED:
            record["covariances"] = mixture.constrained("full").covariances.tolist()
        elif self.structure == "pooled":
            record["covariance"] = mixture.covariance(0).tolist()
        else:
            record["variances"] = mixture.variances.tolist()
        if self.structure == "pooled":
            record |= line_record(parameters)
        return record

    @classmethod
    def from_record(cls, record: Record, classes: int, d: int) -> GaussianClassifier:
        return solved(recorded_mixture(record, classes, d).constrained(cls.structure))

    def _reason(self, data: TrainingData, mixture: Mixture, singular: Singular) -> str:
        """Name the column and the class that have no spread."""
        j = singular.column
        d = len(data.features)
        owners = slice(None) if singular.owner is None else [singular.owner]
        magnitude = np.abs(mixture.means[owners, j]).max()
        constant = is_constant(mixture.variances[owners, j].mean(), magnitude)
        fault = "constant" if constant else "an exact combination of earlier columns"
        need = self.rows_needed(len(data.classes), d)
        if singular.owner is None:
            text = f"{quoted(data.features[j])} is {fault} within each class"
            have = data.moments.n
            too_few = self.structure == "pooled" and have < need
        else:
            name = quoted(data.class_names[singular.owner])
            text = f"{quoted(data.features[j])} is {fault} within class {name}"
            if d == 2 and not constant:
                text = f"The points of class {name} lie in a line"
            have = int(data.counts[singular.owner])
            too_few = have < need
        if too_few:
            text += f" ({count(have, 'point')}, where {self.title} needs {need})"
        return f"{text}, so the likelihood has no maximum."

    def _remedies(self, data: TrainingData, column: int) -> tuple[Remedy, ...]:
        """The remedies that have been tried, and give a fit."""

        def fits(remedy: Remedy) -> bool:
            spec = replace(self, **{remedy.option: remedy.value})  # type: ignore[arg-type]
            return not isinstance(solve(spec.mixture(data)), Singular)

        # Shrinkage gives a density exactly when the variances alone do, which is quick to try.
        if self.full_covariance and data.moments.n < len(data.features):
            diagonal = self.mixture(data).constrained("diagonal")
            if not isinstance(solve(diagonal), Singular):
                return (Remedy("shrinkage", 0.5, "Shrink to the diagonal", "shrinkage"),)
        # A hundredth of the column's variance shows on screen without blurring the other columns.
        total = data.moments.total_variances()
        amounts = (float(f"{variance / 100:.1g}") for variance in (total[column], total.max()))
        ridges = (Remedy("ridge", r, f"Add ridge λ = {r:g}", "a ridge") for r in amounts)
        remedies = [next(filter(fits, ridges), None)]
        pooling = Remedy("pooling", 0.5, "Pool with LDA", "pooling with LDA")
        if "pooling" in self.options() and fits(pooling):
            remedies.append(pooling)
        return tuple(filter(None, remedies))


@dataclass(frozen=True)
class LDA(GaussianSpec):
    """All classes share one covariance."""

    name = "lda"
    title = "LDA"
    long_title = "Linear discriminant analysis"
    structure = "pooled"

    unbiased: bool = replace(UNBIASED, choices=("N (max. likelihood)", "N − K (unbiased)")).field()
    shrinkage: float | str = SHRINKAGE.field()
    ridge: float = RIDGE.field()


@dataclass(frozen=True)
class QDA(GaussianSpec):
    """Each class has a covariance of its own."""

    name = "qda"
    title = "QDA"
    long_title = "Quadratic discriminant analysis"
    structure = "full"

    pooling: float = POOLING.field()
    shrinkage: float | str = SHRINKAGE.field()
    ridge: float = RIDGE.field()


def recorded_mixture(record: Record, classes: int, d: int) -> Mixture:
    """The Gaussians in a parameter file."""
    if "covariance" in record:
        covariances = numbers(record, "covariance", d, d)[None]
    elif "variances" in record:
        covariances = numbers(record, "variances", classes, d)
    else:
        covariances = numbers(record, "covariances", classes, d, d)
    priors = numbers(record, "priors", classes)
    return Mixture(priors, numbers(record, "means", classes, d), covariances)


def solved(mixture: Mixture) -> GaussianClassifier:
    """The classifier of a recorded mixture. Raises ValueError if it has no density."""
    if (mixture.variances[:, ~mixture.counted] <= 0).any():
        raise ValueError("a variance is not positive")
    classifier = solve(mixture)
    if isinstance(classifier, Singular):
        raise ValueError("a covariance is singular")
    return classifier


def _singular_start(mixture: Mixture, rows: int) -> Singular | None:
    """With fewer rows than features the first few are mostly singular, which spares the rest."""
    if mixture.structure == "diagonal" or not 0 < rows < mixture.means.shape[1]:
        return None
    found = solve(mixture.marginal(np.arange(rows)))
    return found if isinstance(found, Singular) else None


def _equal_means_notes(mixture: Mixture) -> tuple[str, ...]:
    if mixture.structure != "pooled":
        return ()
    size = np.abs(mixture.means).max(0) + np.sqrt(mixture.variances[0])
    if (np.ptp(mixture.means, axis=0) > 8 * EPS * size).any():
        return ()
    outcome = "all is tied" if np.ptp(mixture.priors) == 0 else "the priors decide everywhere"
    return (f"The class means are equal, so w = 0 and there is no boundary: {outcome}.",)
