"""Tests and intervals against statsmodels, scikit-learn and figures from R."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from pytest import approx
from sklearn.datasets import load_iris
from sklearn.linear_model import Ridge
from statsmodels.stats.outliers_influence import variance_inflation_factor

from gauss_desktop.analysis.coefficients import logistic_tests
from gauss_desktop.analysis.discriminants import box_m, discriminants
from gauss_desktop.analysis.inference import findings, result_tables
from gauss_desktop.analysis.regression_tests import regression_tests
from gauss_desktop.analysis.result_table import Unavailable
from gauss_desktop.analysis.validation import LEAVE_ONE_OUT, Plan, evaluate_regression
from gauss_desktop.document import classes, edits
from gauss_desktop.files.reading import parse_table
from gauss_desktop.files.sources import study_from
from gauss_desktop.models import regression
from gauss_desktop.models.fitted import fit
from tests.support import clouds, edited, imported, model_of, study_of

FOUR_POINTS = [(0, 1), (1, 2), (2, 2), (3, 5)]


def mixed_table():
    rng = np.random.default_rng(3)
    a, b, noise = rng.normal(size=(3, 60))
    g = rng.choice(list("pqr"), 60)
    return pd.DataFrame({"a": a, "b": a + b, "g": g, "y": a * (g == "q") + b + noise})


def test_regression_agrees_with_statsmodels():
    table = mixed_table()
    study = imported(table.to_csv(index=False), "y", ["g", "a", "b"], regression=True)
    found = regression_tests(model_of(study, "regression"))
    oracle = smf.ols("y ~ g + a + b", table).fit()
    expected = [oracle.params, oracle.bse, oracle.tvalues, oracle.pvalues, oracle.conf_int()]
    assert np.array([row[1:] for row in found.coefficients]) == approx(np.column_stack(expected))
    anova = sm.stats.anova_lm(oracle, typ=2)[["df", "F", "PR(>F)"]].to_numpy()[:-1]
    assert np.array([term[1:4] for term in found.terms]) == approx(anova)
    inflation = [variance_inflation_factor(oracle.model.exog, j) for j in (3, 4)]
    assert [term.vif for term in found.terms[1:]] == approx(inflation)
    r = np.corrcoef(oracle.model.exog[:, 1:].T)
    det = np.linalg.det
    assert found.terms[0].vif == approx(det(r[:2, :2]) * det(r[2:, 2:]) / det(r))
    assert [found.f, found.p] == approx([oracle.fvalue, oracle.f_pvalue])
    assert found.adjusted_r_squared == approx(oracle.rsquared_adj)
    assert found.aic == approx(oracle.aic + 2)  # It does not count the variance, and R does.


@pytest.mark.parametrize(
    "rows", [[(0, 1)], [(0, 1), (1, 2)], [(0, 1), (1, 2), (2, 3)], [(0, 1), (1, 1), (2, 1)]]
)
def test_an_exact_fit_has_estimates_and_a_reason(rows):
    found = regression_tests(model_of(study_of(rows), "regression"))
    assert found.coefficient_table().headings == ("", "estimate")
    assert "every point" in found.coefficient_table().note


def test_a_constant_feature_leaves_only_the_intercept_to_test():
    found = regression_tests(model_of(study_of([(1, 1), (1, 2), (1, 6)]), "regression"))
    assert [(row.name, row.se) for row in found.coefficients] == [
        ("intercept", approx((7 / 3) ** 0.5))
    ]
    assert (found.f, found.terms) == (None, ())


def test_a_ridge_on_the_four_points_withholds_the_tests():
    model = model_of(edited(study_of(FOUR_POINTS), edits.set_options(ridge=0.25)), "regression")
    record = regression_tests(model).record()
    assert [row["estimate"] for row in record["coefficients"]] == approx([1, 1])
    assert {row["p"] for row in record["coefficients"] + record["terms"]} == {None}
    assert "ridge" in record["withheld"]
    assert model.parameters.sse == approx(2)
    assert model.parameters.sse_of(0.7, np.array([1.2])) == approx(1.8)


@pytest.mark.parametrize("ridge", [1e-7, 0.3])
def test_a_ridge_keeps_copies_and_leaves_out_constants(ridge):
    x, _ = clouds(1, d=3)
    values = np.column_stack([x[:, 0], x[:, 0], np.full(len(x), 0.1), x[:, 1:] + 100])
    line = regression.from_rows(values, study_of(values).points.moments, ridge)
    oracle = Ridge(ridge * len(x), solver="svd").fit(values[:, :-1], values[:, -1])
    assert line.used.tolist() == [True, True, False, True]
    assert [line.intercept, *line.coefficients] == approx([oracle.intercept_, *oracle.coef_])
    assert line.sse == approx(((oracle.predict(values[:, :-1]) - values[:, -1]) ** 2).sum())


def test_leaving_one_out_of_a_ridge_is_refitting():
    study = edited(study_of(clouds(2, n=12, d=3)[0]), edits.set_options(ridge=0.5))
    arguments = study.settings.spec("regression"), study.setup, study.points
    closed = evaluate_regression(*arguments, Plan(LEAVE_ONE_OUT))
    assert closed.residuals == approx(evaluate_regression(*arguments, Plan(12)).residuals)


@pytest.mark.parametrize("count", [2, 3])
def test_logistic_agrees_with_statsmodels(count):
    x, y = clouds(4, n=200, classes=count, apart=0.5)
    x = x * (1000, 0.01) + 50
    study = study_of(x, y)
    found = logistic_tests(model_of(study, "logistic"), study.points)
    oracle = sm.MNLogit(y, sm.add_constant(x)).fit(disp=False)
    rows = np.array([[row[1:] for row in rows] for rows in found.coefficients.values()])
    for j, expected in enumerate([oracle.params, oracle.bse, oracle.tvalues, oracle.pvalues]):
        assert rows[..., j] == approx(expected.T, rel=1e-5)
    assert rows[..., 4:] == approx(oracle.conf_int(), rel=1e-5)
    assert found.record()["coefficients"][1]["odds_ratio"] == approx(np.exp(oracle.params[1, 0]))

    weighted = edited(study, classes.set_priors([9] + [1] * (count - 1)))
    moved = logistic_tests(model_of(weighted, "logistic"), study.points)
    assert [row.se for row in moved.coefficients["c1"]] == approx(rows[0, :, 1])


def test_separable_classes_have_no_tests():
    study = study_of([[0], [1], [2], [3]], [0, 0, 1, 1])
    model = fit(study.settings.spec("logistic"), study.setup, study.points)
    (table,) = result_tables(model, study.points)
    assert "p" not in table.headings
    assert "separable" in table.note


@pytest.mark.parametrize("settings", [{}, {"unbiased": True, "ridge": 2.0}])
def test_the_discriminants_of_iris_are_those_of_r(settings):
    x, y = load_iris(return_X_y=True)
    study = edited(study_of(x, y), edits.set_options(**settings), classes.set_priors([1, 2, 7]))
    found, box = findings(model_of(study, "lda"), study.points)
    assert found.eigenvalues == approx([32.1919292, 0.2853910])
    assert found.raw[:, 0] == approx([-0.8293776, -1.5344731, 2.2012117, 2.8104603])
    assert found.raw[:, 1] == approx([0.02410215, 2.16452123, -0.93192121, 2.83918785])
    assert found.centroids[:, 0] == approx([-7.607600, 1.825049, 5.782550])
    assert found.wilks_tests()[0][:3] == approx((0.02343863, 546.1153, 8))
    assert found.wilks_tests()[1][3] == approx(5.78605e-08, rel=1e-5)
    assert (box.m, box.chi_squared, box.df) == approx((146.66325, 140.94305, 20))
    scores = found.scores(x)
    assert scores == approx(x @ found.raw + found.constants)
    within = np.column_stack([x, scores])
    within -= np.array([within[y == k].mean(0) for k in range(3)])[y]
    assert found.structure == approx(np.corrcoef(within.T)[:4, 4:])


def test_discriminants_ignore_units_and_columns_that_add_nothing():
    x, y = clouds(5, d=3)
    plain = study_of(x, y)
    other = study_of(np.column_stack([x * (1e-9, 1, 1e9) + (0, 1e5, 0), x[:, 1]]), y)
    first, second = (findings(model_of(s, "lda"), s.points) for s in (plain, other))
    assert second[0].standardised == approx(first[0].standardised)
    assert second[1].m == approx(first[1].m)


def test_what_is_singular_is_unavailable_with_its_reason():
    x, y = clouds(6, n=20, classes=2)
    study = study_of(np.vstack([x, (0, 0)]), [*y, 2])
    found = box_m(model_of(study, "lda"), study.points.moments)
    assert found.record() == {"box_m": None}
    assert "“c2”" in found.reason
    study = edited(study_of(np.column_stack([x, y]), y), edits.set_options(ridge=1.0))
    assert isinstance(discriminants(model_of(study, "lda"), study.points.moments), Unavailable)


def test_each_family_has_its_own_tables():
    study = study_of(*clouds(7))
    titles = {
        name: [table.title for table in result_tables(model_of(study, name), study.points)]
        for name in ("lda", "qda", "gaussian-nb")
    }
    assert len(titles["lda"]) == 7
    assert (titles["qda"], titles["gaussian-nb"]) == (["Box’s M"], [])


def test_a_term_is_tested_without_the_products_that_contain_it():
    table = mixed_table()
    study = study_from(
        parse_table(table.to_csv(index=False), "t"),
        "y",
        ["a", "g", "a^2", "a:g"],
        "regression",
        False,
    )
    found = regression_tests(model_of(study, "regression"))
    anova = sm.stats.anova_lm(smf.ols("y ~ a * g + I(a**2)", table).fit(), typ=2)
    assert [term.name for term in found.terms] == ["a", "g", "a^2", "a:g"]
    assert [term.f for term in found.terms] == approx(
        anova.F[["a", "g", "I(a ** 2)", "a:g"]].tolist()
    )
