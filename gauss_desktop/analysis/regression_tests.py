"""The tests of a linear regression. They need only the fit, so cost the same at any N."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from gauss_desktop.analysis.coefficients import (
    AFTER_RIDGE,
    INTERCEPT,
    Coefficient,
    after_selection,
    tested,
)
from gauss_desktop.analysis.result_table import PValue, ResultTable
from gauss_desktop.data.terms import Product, Term, contains
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.records import Record
from gauss_desktop.models.regression import Regression
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.numerics.factor import variances

_NO_NOISE = "The fit passes through every point, so there is no noise to test against."


class TermTest(NamedTuple):
    """A Type II test. With more than one degree of freedom, `vif` is the generalised one."""

    name: str
    df: int
    f: float | None = None
    p: PValue | None = None
    vif: float | None = None


@dataclass(frozen=True, slots=True)
class RegressionTests:
    """`withheld` says why there are no p-values, if there are none."""

    coefficients: tuple[Coefficient, ...]
    terms: tuple[TermTest, ...]
    df_resid: int
    r_squared: float | None
    withheld: str
    adjusted_r_squared: float | None = None
    residual_se: float | None = None
    aic: float | None = None
    f: float | None = None
    p: PValue | None = None

    def tables(self) -> list[ResultTable]:
        return [self.coefficient_table(), self.term_table(), self.overall_table()]

    def coefficient_table(self) -> ResultTable:
        headings = "", "estimate", "std. error", "t", "p", "95% low", "95% high"
        method = f"Student’s t on {self.df_resid:,} degrees of freedom, from the training rows."
        return ResultTable.of("Coefficients", headings, self.coefficients, self.withheld or method)

    def term_table(self) -> ResultTable:
        notes = [self.withheld or "Type II: each term after all that do not contain it."]
        if any(term.df > 1 and term.vif for term in self.terms):
            notes.append("A term with several degrees of freedom has the generalised VIF.")
        return ResultTable.of("Terms", ("", "df", "F", "p", "VIF"), self.terms, *notes)

    def overall_table(self) -> ResultTable:
        figures = {
            "R²": self.r_squared,
            "Adjusted R²": self.adjusted_r_squared,
            "Residual std. error": self.residual_se,
            f"F on {len(self.coefficients) - 1:,} and {self.df_resid:,} df": self.f,
            "p": self.p,
            "AIC": self.aic,
        }
        rows = [row for row in figures.items() if row[1] is not None]
        return ResultTable.of("Overall fit", ("", "training rows"), rows, self.withheld)

    def record(self) -> Record:
        return {
            "coefficients": [row.record("t") for row in self.coefficients],
            "terms": [term._asdict() for term in self.terms],
            "f": self.f,
            "p": self.p,
            "df_resid": self.df_resid,
            "r_squared": self.r_squared,
            "adjusted_r_squared": self.adjusted_r_squared,
            "residual_se": self.residual_se,
            "aic": self.aic,
            "withheld": self.withheld or None,
        }


def regression_tests(model: FittedModel) -> RegressionTests:
    """The tests of the features that the fit used."""
    from scipy.special import fdtrc

    line: Regression = model.parameters
    recipe = model.needed_recipe
    names = INTERCEPT, *recipe.names
    slopes = line.coefficients[line.used]
    estimates = np.append(line.intercept, slopes)
    places: dict[Term, list[int]] = {}
    for j, feature in enumerate(recipe.features):
        places.setdefault(feature.term, []).append(j)
    df = line.df_resid
    noise = line.unbiased_variance
    likelihood = line.conditional_log_likelihood
    if line.ridge or not noise or likelihood is None:
        return RegressionTests(
            tested(names, estimates, None, df, valid=False),
            tuple(TermTest(term.name, len(own)) for term, own in places.items()),
            df,
            line.r_squared,
            AFTER_RIDGE if line.ridge else _NO_NOISE,
        )
    withheld = after_selection(model)

    def f_test(explained: Floats) -> tuple[float, PValue | None]:
        f = float(line.n * (explained**2).mean() / noise)
        return f, None if withheld else PValue(fdtrc(len(explained), df, f))

    products = [term for term in places if isinstance(term, Product)]
    terms = []
    for term, own in places.items():
        outer = [j for other in products if contains(other, term) for j in places[other]]
        explained = _explained(line, outer + own)[len(outer) :]
        terms.append(TermTest(term.name, len(own), *f_test(explained), _inflation(line, own)))
    overall = f_test(_explained(line, list(range(len(slopes))))) if terms else (None, None)
    total = line.n * line.covariance[-1, -1] / (line.n - 1)
    return RegressionTests(
        tested(names, estimates, line.standard_errors, df, valid=not withheld),
        tuple(terms),
        df,
        line.r_squared,
        withheld,
        float(1 - noise / total),
        float(noise**0.5),
        2 * (len(names) + 1) - 2 * likelihood,
        *overall,
    )


def _explained(line: Regression, columns: list[int]) -> Floats:
    """Values whose squares are the variance lost as each of these features is dropped in turn.

    This is Wald's form, so no difference of two sums of squares cancels digits.
    """
    triangle = np.linalg.qr(line.whitening[:, columns]).R
    return np.asarray(np.linalg.solve(triangle.T, line.coefficients[line.used][columns]))


def _inflation(line: Regression, columns: list[int]) -> float:
    """Fox and Monette's generalised VIF, which for one column is the ordinary one."""
    features = np.flatnonzero(line.used)[columns]
    covariance = line.covariance[np.ix_(features, features)]
    sd = np.sqrt(variances(covariance))
    own = np.linalg.slogdet(covariance / sd / sd[:, None])[1]
    triangle = np.linalg.qr(line.whitening[:, columns] * sd).R
    return float(np.exp(min(own + 2 * np.log(np.abs(triangle.diagonal())).sum(), 700)))
