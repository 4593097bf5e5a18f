import numpy as np
import pytest
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.model_selection import LeaveOneGroupOut, LeaveOneOut, cross_val_predict

from gauss_desktop.analysis.roc import roc
from gauss_desktop.files import project
from tests.support import clouds, imported, study_of

X, Y = clouds(5, 90, d=3, classes=2, apart=0.6)
SITE = np.arange(90) // 15
LDA = LinearDiscriminantAnalysis(solver="lsqr")
LEFT_OUT = cross_val_predict(LDA, X, Y, cv=LeaveOneOut(), method="predict_proba")[:, 1]


def table():
    lines = [f"{a},{b},{c},s{site},{y}" for (a, b, c), site, y in zip(X, SITE, Y, strict=True)]
    return imported("\n".join(["a,b,c,site,y", *lines]), "y", "abc")


@pytest.fixture
def analyst(user):
    user.open(table(), "costs")
    user.choose("Held out by", "Leave one out")
    user.wait()
    return user


def test_an_opened_table_starts_on_held_out_rows_and_a_drawing_on_training_rows(analyst):
    analyst.button("ROC curve")
    analyst.button("Cost against")
    area = roc_auc_score(Y, LEFT_OUT)
    assert analyst.reading("Rates", "AUC") == approx(area)
    assert f"held-out area {area:.4f}" in analyst.texts()
    assert analyst.canvas.panels[2].plot.labels[1] == "held-out cost"
    analyst.choose("Judged on", "Training")
    area = roc_auc_score(Y, LDA.fit(X, Y).predict_proba(X)[:, 1])
    assert analyst.reading("Rates", "AUC") == approx(area)
    assert f"training area {area:.4f}" in analyst.texts()
    analyst.open(study_of(X, Y), "costs")
    assert "training" in [placed.cell.text for placed in analyst.sheet("Rates").cells]


@pytest.mark.parametrize("typed", ["0.9", "90%", "90"])
def test_a_required_rate_sets_the_best_threshold_that_has_it(analyst, typed):
    false_rate, true_rate, _ = roc_curve(Y, LEFT_OUT, drop_intermediate=False)
    analyst.enter("Rates", 1, typed)
    assert analyst.reading("Rates", "Sens") >= 0.9
    assert analyst.reading("Rates", "Spec") == approx(1 - false_rate[true_rate >= 0.9].min())
    analyst.enter("Rates", 2, typed)
    assert analyst.reading("Rates", "Spec") >= 0.9
    assert analyst.reading("Rates", "Sens") == approx(true_rate[false_rate <= 0.1].max())


def test_a_rate_that_no_float_threshold_gives_has_none():
    curve = roc(np.array([-90.0, -80, 1, 70, 80]), np.array([0, 1, 0, 1, 0], bool))
    assert curve.threshold_for_sensitivity(1) is None
    assert curve.threshold_for_specificity(1) is None


def test_predictive_values_follow_a_typed_prevalence(analyst):
    analyst.enter("Rates", 3, "20%")
    analyst.wait()
    assert analyst.study.settings.priors == approx((0.8, 0.2))
    found = 0.2 * analyst.reading("Rates", "Sens")
    cleared = 0.8 * analyst.reading("Rates", "Spec")
    assert analyst.reading("Rates", "PPV") == approx(found / (found + 0.8 - cleared))
    assert analyst.reading("Rates", "NPV") == approx(cleared / (cleared + 0.2 - found))


def test_held_out_figures_follow_a_drag_of_a_point_or_of_the_threshold(analyst):
    analyst.button("ROC curve")
    before = analyst.reading("Rates", "AUC")
    analyst.press(X[0, :2])
    analyst.move(X[Y == 1, :2].mean(0))
    assert analyst.reading("Rates", "AUC") not in (None, before)
    analyst.keys("Escape")
    analyst.release(X[0, :2])
    before = analyst.reading("Rates", "Sens")
    analyst.press(analyst.handle("Move operating point"))
    analyst.move(analyst.point((0.9, 1), analyst.canvas.panels[1]))
    assert analyst.reading("Rates", "Sens") > before


def test_folds_are_grouped_from_the_menu_and_saved(user, tmp_path):
    user.open(table(), "costs")
    user.choose("Grouped by", "site")
    user.wait()
    chances = cross_val_predict(
        LDA, X, Y, groups=SITE, cv=LeaveOneGroupOut(), method="predict_proba"
    )
    assert user.reading("Rates", "AUC") == approx(roc_auc_score(Y, chances[:, 1]))
    project.save(tmp_path / "p.gauss", user.session.project())
    assert project.load(tmp_path / "p.gauss").studies["classes"].plan.subjects.column == "site"
    user.keys("Ctrl+Z")
    assert (user.study.plan.subjects, user.study.plan.folds) == (None, 10)
