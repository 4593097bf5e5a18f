"""Canonical discriminant functions and Box's M, from the moments alone.

They use the sample's class sizes and the unbiased covariances, whatever the model's settings.
"""

from dataclasses import dataclass

import numpy as np

from gauss_desktop.analysis.coefficients import after_selection
from gauss_desktop.analysis.result_table import PValue, ResultTable, Unavailable
from gauss_desktop.limits import MAX_COVARIANCE_CELLS
from gauss_desktop.models.directions import canonical
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.gaussian_classifier import GaussianClassifier
from gauss_desktop.models.mixture import estimate
from gauss_desktop.models.records import Record
from gauss_desktop.models.solving import Singular, solve
from gauss_desktop.numerics.arrays import Floats, Mask
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.words import quoted

_FUNCTIONS = "Discriminant functions"
_BOX = "Box’s M"


@dataclass(frozen=True, slots=True, eq=False)
class Discriminants:
    """The functions of the features that are `used`, the most separating first.

    The matrices are features × functions, and the `centroids` classes × functions.
    """

    features: tuple[str, ...]
    classes: tuple[str, ...]
    used: Mask
    centre: Floats
    eigenvalues: Floats
    raw: Floats
    standardised: Floats
    structure: Floats
    centroids: Floats
    n: int
    withheld: str

    @property
    def names(self) -> list[str]:
        return [f"LD{j + 1}" for j in range(len(self.eigenvalues))]

    @property
    def proportions(self) -> Floats:
        return self.eigenvalues / float(self.eigenvalues.sum())

    @property
    def correlations(self) -> Floats:
        return np.sqrt(self.eigenvalues / (1 + self.eigenvalues))

    @property
    def constants(self) -> Floats:
        """What makes each function's mean zero."""
        return np.asarray(-self.centre @ self.raw)

    def scores(self, x: Floats) -> Floats:
        """Each function at each row of x (N, d)."""
        return np.asarray((x[:, self.used] - self.centre) @ self.raw)

    def wilks_tests(self) -> list[tuple[float, float, int, PValue | None]]:
        """Λ, Bartlett's χ², its degrees of freedom and p, for each function and those after it."""
        from scipy.special import chdtrc

        d = len(self.features)
        count = len(self.classes)
        tests = []
        for j in range(len(self.eigenvalues)):
            logs = float(np.log1p(self.eigenvalues[j:]).sum())
            chi_squared = (self.n - 1 - (d + count) / 2) * logs
            df = (d - j) * (count - 1 - j)
            p = None if self.withheld else PValue(chdtrc(df, chi_squared))
            tests.append((float(np.exp(-logs)), chi_squared, df, p))
        return tests

    def tables(self) -> list[ResultTable]:
        return [*self.function_tables(), *self.coefficient_tables()]

    def function_tables(self) -> list[ResultTable]:
        names = self.names
        sizes = np.column_stack([self.eigenvalues, self.proportions, self.correlations])
        spans = [name if name == names[-1] else f"{name}–{names[-1]}" for name in names]
        return [
            ResultTable.of(
                _FUNCTIONS,
                ("", "eigenvalue", "share", "canonical r"),
                _named(names, sizes),
                "Of the training rows, with their class sizes and the unbiased pooled covariance.",
            ),
            ResultTable.of(
                "Tests of the functions",
                ("", "Wilks’ Λ", "χ²", "df", "p"),
                [(span, *test) for span, test in zip(spans, self.wilks_tests(), strict=True)],
                self.withheld or "Bartlett’s χ², for each function and those after it.",
            ),
        ]

    def coefficient_tables(self) -> list[ResultTable]:
        headings = "", *self.names
        raw = _named([*self.features, "(constant)"], np.vstack([self.raw, self.constants]))
        return [
            ResultTable.of(
                "Standardised coefficients",
                headings,
                _named(self.features, self.standardised),
                "Raw coefficients × pooled standard deviations.",
            ),
            ResultTable.of("Raw coefficients", headings, raw, "Scores have unit pooled variance."),
            ResultTable.of(
                "Structure matrix",
                headings,
                _named(self.features, self.structure),
                "Pooled within-class correlations of features with scores.",
            ),
            ResultTable.of(
                "Centroids",
                headings,
                _named(self.classes, self.centroids),
                "The mean scores of each class.",
            ),
        ]

    def record(self) -> Record:
        tests = map(list, zip(*self.wilks_tests(), strict=True))
        found = {
            "features": list(self.features),
            "classes": list(self.classes),
            "eigenvalues": self.eigenvalues.tolist(),
            "proportions": self.proportions.tolist(),
            "canonical_correlations": self.correlations.tolist(),
            **dict(zip(("wilks", "chi_squared", "df", "p"), tests, strict=True)),
            "raw": self.raw.tolist(),
            "constants": self.constants.tolist(),
            "standardized": self.standardised.tolist(),
            "structure": self.structure.tolist(),
            "centroids": self.centroids.tolist(),
        }
        return {"discriminants": found, "withheld": self.withheld or None}


@dataclass(frozen=True, slots=True)
class BoxM:
    """The test that all classes have one covariance."""

    m: float
    chi_squared: float
    df: int
    p: PValue | None
    withheld: str

    def tables(self) -> list[ResultTable]:
        row = "All classes", self.m, self.chi_squared, self.df, self.p
        note = "A small p speaks against one covariance for all classes, or against normality."
        return [ResultTable.of(_BOX, ("", "M", "χ²", "df", "p"), [row], self.withheld or note)]

    def record(self) -> Record:
        found = {"m": self.m, "chi_squared": self.chi_squared, "df": self.df, "p": self.p}
        return {"box_m": found, "withheld": self.withheld or None}


def discriminants(model: FittedModel, moments: Moments) -> Discriminants | Unavailable:
    """The functions of a model's features, given the moments of its rows."""
    sample = _Sample.of(model, moments)
    if isinstance(sample, str):
        return Unavailable("discriminants", _FUNCTIONS, sample)
    pooled = sample.pooled
    count = min(len(sample.classes) - 1, int(pooled.used.sum()))
    directions, between = canonical(pooled, count)
    if not between.any():
        return Unavailable("discriminants", _FUNCTIONS, "The class means are equal.")
    mixture = pooled.mixture.marginal(pooled.used)
    raw = directions[:, pooled.used].T
    sd = np.sqrt(mixture.variances[0])[:, None]
    used = model.parameters.used.copy()
    used[used] = pooled.used
    return Discriminants(
        features=model.recipe.select(used).names,
        classes=sample.classes,
        used=used,
        centre=mixture.mean,
        eigenvalues=between * moments.n / (moments.n - len(sample.classes)),
        raw=raw,
        standardised=raw * sd,
        structure=mixture.covariance(0) @ raw / sd,
        centroids=(mixture.means - mixture.mean) @ raw,
        n=moments.n,
        withheld=after_selection(model),
    )


def box_m(model: FittedModel, moments: Moments) -> BoxM | Unavailable:
    """Box's M of a model's features, with its χ² approximation."""
    from scipy.special import chdtrc

    sample = _Sample.of(model, moments)
    if isinstance(sample, str):
        return Unavailable("box_m", _BOX, sample)
    if sample.moments.diagonal:
        limit = f"Classes × features² is limited to {MAX_COVARIANCE_CELLS // 10**6} million."
        return Unavailable("box_m", _BOX, f"It needs a covariance for each class. {limit}")
    separate = solve(estimate(sample.moments, "full", unbiased=True))
    if isinstance(separate, Singular):
        owner = "a class"
        if separate.owner is not None:
            owner = f"class {quoted(sample.classes[separate.owner])}"
        return Unavailable("box_m", _BOX, f"The covariance of {owner} is singular.")
    d = int(separate.used.sum())
    class_df = sample.moments.counts - 1
    extra = len(class_df) - 1
    # The constants are log πₖ − ½ log|Σₖ|, with the same priors in both.
    m = max(float(2 * class_df @ (separate.constants - sample.pooled.constants)), 0.0)
    imbalance = (1 / class_df).sum() - 1 / class_df.sum()
    chi_squared = m * float(1 - imbalance * (2 * d**2 + 3 * d - 1) / (6 * (d + 1) * extra))
    df = d * (d + 1) * extra // 2
    withheld = after_selection(model)
    return BoxM(m, chi_squared, df, None if withheld else PValue(chdtrc(df, chi_squared)), withheld)


@dataclass(frozen=True, slots=True)
class _Sample:
    """The classes that have rows, on the features that a model uses."""

    classes: tuple[str, ...]
    moments: Moments
    pooled: GaussianClassifier

    @staticmethod
    def of(model: FittedModel, moments: Moments) -> "_Sample | str":
        """The sample, or why it has no pooled covariance."""
        present = moments.counts[model.class_numbers] > 0
        if present.sum() < 2:
            return "This needs points of two classes."
        used = model.parameters.used
        own = moments.select(model.class_numbers[present]).marginal(np.flatnonzero(used))
        pooled = solve(estimate(own, "pooled", unbiased=True)) if used.any() else None
        if isinstance(pooled, Singular):
            name = quoted(model.needed_recipe.names[pooled.column])
            return f"The pooled covariance is singular: {name} has no spread of its own."
        if pooled is None or not pooled.used.any():
            return "No feature varies."
        return _Sample(tuple(model.classes[k] for k in np.flatnonzero(present)), own, pooled)


def _named(names: tuple[str, ...] | list[str], matrix: Floats) -> list[tuple[str | float, ...]]:
    return [(name, *row) for name, row in zip(names, matrix.tolist(), strict=True)]
