"""Rejecting, cutting by hand and the Bayes figures, against values that were worked by hand."""

import math

import numpy as np
import pytest
from pytest import approx

from gauss_desktop.analysis.bayes import bayes_figures, model_roc
from gauss_desktop.document import classes, examples
from gauss_desktop.files import project
from gauss_desktop.models.cuts import regions
from gauss_desktop.models.decisions import equal_costs, with_reject
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.solving import solve
from gauss_desktop.scenes.formula import latex
from gauss_desktop.scenes.marks import Lines
from gauss_desktop.teaching.sections import stages
from tests.support import edited

BLANK = "sample:Blank model in one dimension"
# With N(∓1, 1) and 0.2 for no answer: Φ(−1.6931) + 0.2 [Φ(−0.3069) − Φ(−1.6931)].
RISK = 0.045214 + 0.2 * (0.379478 - 0.045214)


def gaussians(means):
    count, d = np.shape(means)
    covariances = np.tile(np.eye(d), (count, 1, 1))
    return solve(Mixture(np.full(count, 1 / count), np.array(means, float), covariances))


def band_edges(user):
    panel = user.canvas.main
    lines = [m.path for m in panel.marks if isinstance(m, Lines) and "no answer" in m.tip]
    path = np.concatenate([np.zeros((0, 2)), *lines])
    return panel.port.to_data(path[np.isfinite(path[:, 0])])


def working(user, title):
    stage = next(stage for stage in stages(user.frame) if stage.title == title)
    return "\n".join(map(latex, stage.lines))


def test_three_classes_have_a_band_at_each_cut():
    model = gaussians([[-10], [0], [10]])
    found = regions(model, with_reject(equal_costs(3), 0.45), model.mixture)
    half = math.log(0.55 / 0.45) / 10
    assert found.choices.tolist() == [0, 3, 1, 3, 2]
    assert found.cuts == approx([-5 - half, -5 + half, 5 - half, 5 + half])


@pytest.mark.parametrize(("means", "within"), [([[-1], [1]], 1e-5), ([[-1, 0], [1, 0]], 2e-3)])
def test_bayes_figures_and_the_area_under_a_models_curve(means, within):
    model = gaussians(means)
    assert bayes_figures(model, None, 0.2, (0, 1))[:2] == approx((0.158655, RISK), abs=within)
    assert model_roc(model, 1).area == approx(0.921350, abs=5 * within)  # Φ(2 / √2)


def test_two_class_lda_is_exact_on_any_number_of_features():
    model = solve(gaussians([[0, 0], [1.2, 1.6]]).mixture.constrained("pooled"))
    assert bayes_figures(model, None, 0.2, (0, 1)) == approx((0.158655, RISK, True), abs=1e-6)


def test_the_reject_option_is_a_column_and_a_band_and_is_saved(user, tmp_path):
    user.open(examples.unit_normals(), "costs")
    assert not len(band_edges(user))
    user.button("Reject option")
    assert user.numbers("Cost matrix") == [0, 1, 0.2, 1, 0, 0.2]
    assert np.unique(band_edges(user)[:, 0]) == approx([-math.log(2), math.log(2)])
    assert user.numbers("Rejections") == approx([0.5, 0, 0.1])
    assert "P(1 | x) = 0.731 → no answer" in user.texts()
    assert r"R_{\text{no answer}} = 0.2" in working(user, "Decision")
    user.enter("Cost matrix", 2, "0.1")
    assert band_edges(user)[:, 0].max() == approx(math.log(3))
    user.menu("save")
    user.give_file(tmp_path / "p.gauss")
    assert project.load(tmp_path / "p.gauss").studies["classes"].settings.reject == 0.1
    user.tab("lda")
    assert not len(band_edges(user))


def test_the_band_in_the_plane_lies_where_the_largest_posterior_is_one_less_the_cost(user):
    user.open(edited(examples.three_classes(), classes.set_reject(0.2)), "costs")
    edges = band_edges(user)
    edges = edges[np.abs(edges).max(1) < 3]
    assert len(edges) > 50
    assert user.frame.results.model.posteriors(edges).max(1) == approx(0.8, abs=2e-3)


def test_a_dragged_cut_is_set_against_the_least_error(user):
    user.menu(BLANK)
    user.layer("own-cut")
    assert "Error 0.1877, least 0.1587" in user.texts()  # [Φ(−1.5) + Φ(−0.5)] / 2
    user.drag(user.handle("Move your cut"), (0, 0.1), (-1, 0.1))
    assert user.study.view.own_cut == approx(-1, abs=0.02)
    text = next(text for text in user.texts() if text.startswith("Error"))
    assert float(text[6:12]) == approx(0.2614, abs=0.005)  # [Φ(0) + Φ(−2)] / 2


def test_dragging_the_threshold_moves_the_cut_and_not_the_probes_class(user):
    user.menu(BLANK)
    user.layer("threshold")
    lower = user.canvas.panels[1]
    user.drag(user.handle("Move threshold"), user.point((-3, 0.8), lower))
    assert "threshold 0.8 for 1" in user.texts()
    assert "P(1 | x) = 0.731 → 0" in user.texts()
    assert r"x = 0.6931" in working(user, "The cuts")
    assert r"0.2689\cdot 4 = 1.0758" in working(user, "Decision")
    # 4 × Φ(−1.6931) / 2 + Φ(−0.3069) / 2
    assert user.numbers("Bayes error and risk") == approx([0.158655, 0.280167], abs=1e-5)
    assert "= 0.2802" in working(user, "Bayes risk")
    assert r"[1 - \Phi (1)] = 0.0793" in working(user, "Bayes error")


def test_a_model_without_points_has_a_roc_curve(user):
    user.menu(BLANK)
    user.layer("roc")
    user.wait()
    assert any(text.startswith("model’s area 0.921") for text in user.texts())
