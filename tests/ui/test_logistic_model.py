import json

import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx

from gauss_desktop.cli import main
from gauss_desktop.files import project
from gauss_desktop.scenes.layers import offered
from tests.support import clouds, imported, study_of

X, Y = clouds(5, 90, d=3, classes=2, apart=0.6)


def logit(x, y=Y):
    return sm.Logit(y, sm.add_constant(x)).fit(disp=0)


def choose_logistic(user, x, y=Y):
    user.open(study_of(x, y), "costs")
    user.choose("Model", "Logistic")
    user.wait()


@pytest.mark.parametrize("d", [2, 3])
def test_the_boundary_is_at_the_threshold_of_a_fit_to_the_features_shown(user, d):
    choose_logistic(user, X[:, :d])
    user.type_into(user.slider("Threshold").field, "0.3")
    chances = logit(X[:, :2]).predict(sm.add_constant(user.boundary()))
    assert len(chances) > 1
    assert chances == approx(0.3, abs=1e-6)
    assert ("Refitted to 2 of 3" in user.canvas.main.plot.caption) == (d == 3)


def test_odds_ratios_and_the_probe_are_those_of_statsmodels(user):
    choose_logistic(user, X)
    oracle = logit(X)
    ratios = np.exp(np.column_stack([oracle.params, oracle.conf_int()]))[1:]
    assert user.numbers("Odds of “c1” against “c0”, per unit") == approx(ratios.ravel())
    tests = np.column_stack([oracle.params, oracle.bse, oracle.tvalues, oracle.pvalues])
    assert user.numbers("Log-odds of “c1” against “c0”") == approx(tests.ravel())
    chance = oracle.predict([[1, *user.study.view.probe]])[0]
    assert f"= {max(chance, 1 - chance):.3f}" in " ".join(user.texts())


def test_the_command_fits_the_projects_logistic_regression(user, tmp_path, capsysbinary):
    choose_logistic(user, X)
    user.type_into(user.slider("Threshold").field, "0.2")
    project.save(tmp_path / "p.gauss", user.session.project())
    assert main(["fit", str(tmp_path / "p.gauss"), "--tab", "costs"]) == 0
    record = json.loads(capsysbinary.readouterr().out)
    assert (record["model"], record["costs"]) == ("logistic", [[0, 1], [4, 0]])
    assert record["weights"][1] == approx(logit(X).params[1:])


def test_one_feature_has_its_cut(user):
    choose_logistic(user, X[:, :1])
    intercept, slope = logit(X[:, :1]).params
    assert user.numbers("Cuts") == approx([-intercept / slope])


@pytest.mark.parametrize("mode", ["plane", "line", "surface", "both"])
def test_every_view_layer_and_section_shows_it(user, mode):
    choose_logistic(user, *clouds(2, 90, d=3, apart=0.6))
    user.menu(f"mode:{mode}")
    for name in offered(user.window.tab.layers, user.frame).keys() - user.study.view.layers:
        if name != "learning":
            user.layer(name)
    for section in user.window.inspector.sections:
        if section.when(user.frame):
            user.section(section.id)
    user.wait()
    assert user.frame.results.model.spec.name == "logistic"
    assert len(user.boundary())


def test_with_many_rows_the_last_fit_stands_in_during_a_drag(user):
    x, y = clouds(5, 20_000, classes=2, apart=0.6)
    choose_logistic(user, x, y)
    before = user.boundary()
    user.press(x[x[:, 0].argmax()])
    user.move((0, 0))
    assert "last fit" in user.notice
    assert user.boundary() == approx(before)
    user.release((0, 0))
    user.wait()
    assert not user.notice
    assert user.frame.results.scorer.weights[1] == approx(logit(user.values, y).params[1:])


def test_a_model_set_by_hand_takes_its_place(user):
    choose_logistic(user, X)
    user.tab("lda")
    user.choose("Source", "Set by hand")
    user.tab("costs")
    assert user.frame.results.model.manual
    user.choose("Source", "Fitted")
    assert user.frame.results.model.spec.name == "logistic"


def test_one_class_and_separable_classes_are_explained(user):
    choose_logistic(user, X, np.zeros(90, int))
    assert "second class" in user.notice
    choose_logistic(user, X + 20 * Y[:, None])
    assert "separable" in user.notice
    user.button("Add ridge")
    assert user.frame.results.model.no_maximum is None
    assert user.numbers("Odds of “c1” against “c0”, per unit") == approx(
        np.exp(user.frame.results.scorer.weights[1])
    )


def test_categories_alone_have_their_odds_ratios(user):
    rows = ["u,no"] * 6 + ["u,yes"] * 2 + ["v,no"] * 3 + ["v,yes"] * 9
    user.open(imported("\n".join(["kind,y", *rows]), "y", ["kind"]), "costs")
    user.choose("Model", "Logistic")
    assert user.numbers("Odds of “yes” against “no”, per unit")[0] == approx(9)
