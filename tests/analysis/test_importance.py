import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from statsmodels.multivariate.manova import MANOVA

from gauss_desktop.analysis.importance import Measure, gains, losses
from gauss_desktop.data.dragging import LivePoints
from gauss_desktop.document.gaps import gaps_by_column
from tests.support import imported


@pytest.fixture
def frame():
    rng = np.random.default_rng(3)
    k = np.arange(120) % 3
    table = pd.DataFrame({"a": rng.normal(k, 1), "site": rng.choice(list("pqr"), 120)})
    table["b"] = table.a + rng.normal(k == 1, 1)
    table["gappy"] = np.where(rng.random(120) < 0.2, np.nan, rng.normal(k, 2))
    table["y"] = table.a + 2 * (table.site == "q") + rng.normal(size=120)
    table["spread"] = rng.normal(0, 1 + 3 * k)
    table["kind"] = np.array(list("uvw"))[k]
    return table


def importances(frame, target, features, structure="pooled"):
    study = imported(frame.to_csv(index=False), target, features, regression=target == "y")
    schema = study.schema
    measure = Measure.of(study.points.moments, schema.regression, structure)
    roles = schema.target, schema.groups
    found = gains(measure, schema.recipe, roles, study.dataset, study.points)
    if not measure.alone:
        found |= losses(measure, schema.recipe, LivePoints(study.points))
    return {getattr(key, "name", key): share for key, share in found.items()}


def partial_r_squared(frame, with_it, without):
    return max(1 - smf.ols(with_it, frame).fit().scale / smf.ols(without, frame).fit().scale, 0)


def test_in_a_regression_it_is_the_adjusted_partial_r_squared(frame):
    frame = frame.assign(y=frame.y + frame.gappy.fillna(0) / 2)
    found = importances(frame, "y", ["a", "site"], None)
    for name, rows, larger, smaller in (
        ("a", frame, "a + site", "site"),
        ("site", frame, "a + site", "a"),
        ("kind", frame, "a + site + kind", "a + site"),
        ("gappy", frame.dropna(), "a + site + gappy", "a + site"),
    ):
        expected = partial_r_squared(rows, f"y ~ {larger}", f"y ~ {smaller}")
        assert 0 < found[name] == approx(expected, abs=1e-5)


def test_for_lda_it_is_one_less_the_partial_wilks_lambda(frame):
    frame = frame.assign(site=frame.site.where(frame.index % 9 > 0, "r"))
    frame = frame.assign(q=1.0 * (frame.site == "q"), r=1.0 * (frame.site == "r"))

    def wilks(columns):
        test = MANOVA.from_formula(f"{columns} ~ kind", frame).mv_test()
        return test.results["kind"]["stat"].loc["Wilks' lambda", "Value"]

    found = importances(frame, "kind", ["a", "b", "y"])
    one = wilks("a + b + y") / wilks("a + y") * (120 - 1 - 2) / (120 - 3 - 2)
    two = wilks("a + b + y + q + r") / wilks("a + b + y") * 116 * 115 / (114 * 113)
    assert [found["b"], found["site"]] == approx([1 - one, 1 - two], abs=1e-5)


@pytest.mark.parametrize("structure", ["pooled", "full", "diagonal"])
def test_the_gain_is_the_loss_once_ticked_in_any_unit(frame, structure):
    before = importances(frame, "kind", ["a"], structure)
    rescaled = frame.assign(a=frame.a * 1e-12, spread=frame.spread * 1e9 + 1e12)
    for name in ("spread", "site", "gappy"):
        after = importances(rescaled, "kind", ["a", name], structure)
        assert after[name] == approx(before[name], abs=2e-5)


def test_qda_and_naive_bayes_gain_from_spread_alone(frame):
    pooled, full, diagonal = (
        importances(frame, "kind", ["a"], structure)["spread"]
        for structure in ("pooled", "full", "diagonal")
    )
    assert pooled < 0.05 and full > 0.4
    own = frame.groupby("kind").spread.var().prod() ** (1 / 3)
    assert diagonal == approx(1 - own / frame.spread.var(), abs=1e-5)


def test_copies_and_constants_add_nothing_and_a_giveaway_everything(frame):
    frame = frame.assign(copy=2 * frame.a + 1, same=0.1, giveaway=frame.kind)
    unticked = importances(frame, "kind", ["a", "b"])
    ticked = importances(frame, "kind", ["a", "b", "copy", "same"])
    for found in (unticked, ticked):
        assert [found[name] for name in ("copy", "same", "giveaway")] == approx([0, 0, 1], abs=1e-4)
    assert ticked["a"] == 0 and ticked["b"] == approx(unticked["b"], abs=1e-4)


def test_many_levels_gain_little_by_chance(frame):
    levels = np.random.default_rng(1).permutation(120) // 2
    found = importances(frame.assign(noise=[f"n{j}" for j in levels]), "y", ["a"], None)
    assert found["noise"] < 0.15  # Unadjusted, 60 levels would explain half of 120 rows.


def test_with_too_few_rows_each_column_is_judged_alone(frame):
    few = frame.head(4).assign(y=lambda rows: rows.y + 9 * rows.a)
    found = importances(few, "y", ["a", "b", "spread"], None)
    assert found["a"] == approx(smf.ols("y ~ a", few).fit().rsquared_adj, abs=1e-5)


def test_a_column_costs_the_rows_that_nothing_else_has_lost():
    rows = ["a,b,c,k", "1,1,1,u", ",1,1,u", ",,1,v", "1,1,,v", "1,,,v", ",1,1,", "2,2,2,v"]
    study = imported("\n".join(rows), "k", ["a", "b"])
    found = gaps_by_column(study.schema, study.dataset, partial=False)
    assert [found[name] for name in "abc"] == [(3, 1), (2, 1), (2, 1)]
    assert gaps_by_column(study.schema, study.dataset, partial=True)["a"] == (3, 0)
