"""The curve of held-out loss against the number of terms, and all else that repeats a choice."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from gauss_desktop.analysis.learning import learning_curves
from gauss_desktop.analysis.selection_curve import selection_curve
from gauss_desktop.analysis.validation import Plan, evaluate_classifier, evaluate_regression
from gauss_desktop.data.recipe import Recipe
from gauss_desktop.document import classes
from gauss_desktop.document.lesson import Project
from gauss_desktop.document.selecting import with_best
from gauss_desktop.files.project import save
from gauss_desktop.models.selection import Selection
from gauss_desktop.refusal import Refusal
from tests.cli.test_select import csv, noise
from tests.support import clouds, edited, imported


def table(x, y, regression=False):
    return imported(csv(x, y), "y", [f"g{j}" for j in range(x.shape[1])], regression)


@pytest.mark.parametrize("model", ["lda", "qda", "gaussian-nb", "logistic", "regression"])
def test_each_point_of_the_curve_is_what_keeping_so_many_gives(model):
    x, y = clouds(1, 90, 6, apart=0.4)
    costs = None
    if model == "regression":
        study = table(x[:, 1:], x[:, 0], regression=True)
    else:
        study = edited(table(x, y), classes.set_priors([0.6, 0.3, 0.1]))
        costs = ((0, 1, 2), (5, 0, 1), (9, 1, 0))
    spec = study.settings.spec(model)
    most = with_best(study, 4)
    curve = selection_curve(spec, most.setup, costs, most.points, Plan(5))
    assert len(curve.losses) == 4
    for keep, loss in enumerate(curve.losses, 1):
        kept = with_best(study, keep)
        if model == "regression":
            direct = evaluate_regression(spec, kept.setup, kept.points, Plan(5)).rmse
        else:
            held_out = evaluate_classifier(spec, kept.setup, costs, kept.points, Plan(5))
            direct = held_out.evaluation.cost
        assert loss == approx(direct)


def test_learning_curves_choose_again_in_each_draw():
    study = with_best(table(*noise(60, 800)), 6)
    specs = (study.settings.spec("lda"),)

    def last_error(setup):
        return learning_curves(specs, setup, None, study.points, 1).errors[0, -1]

    assert last_error(study.setup) > 0.38
    assert last_error(replace(study.setup, selection=None)) < 0.2


def test_a_project_whose_terms_are_no_candidates_is_refused(tmp_path):
    study = with_best(table(*noise(20, 5)), 2)
    others = tuple(set(study.schema.candidates.terms) - set(study.schema.recipe.terms))
    schema = replace(study.schema, selection=Selection(Recipe(others), 2))
    with pytest.raises(Refusal, match="its selection does not fit"):
        save(tmp_path / "p.gauss", Project({"classes": replace(study, schema=schema)}))


def test_test_rows_need_only_the_chosen_columns():
    x, y = noise(30, 5)
    x[:, 3] += 4 * y
    study = with_best(table(x, y), 1)
    gappy = study.dataset.with_columns(study.dataset.columns["g0"].blank(30))
    assert np.array_equal(study.with_test(gappy).test.values[:, 0], x[:, 3])
