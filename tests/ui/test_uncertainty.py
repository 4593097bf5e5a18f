"""The fan, repeated sampling, the likelihood curve and expected loss."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import integrate, stats

from gauss_desktop.analysis import resampling
from gauss_desktop.analysis.likelihood import split
from gauss_desktop.analysis.loss import absolute_loss, squared_loss
from gauss_desktop.document import drawn, edits, manual
from gauss_desktop.document.generators import GENERATORS, generate
from gauss_desktop.document.sampling import draw_for_row
from gauss_desktop.models.conditional import Conditional
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.layers import offered
from gauss_desktop.scenes.marks import Lines
from gauss_desktop.scenes.plots import fan
from gauss_desktop.scenes.plots.likelihood import profile
from gauss_desktop.scenes.plots.loss import minima
from gauss_desktop.scenes.plots.sampling import estimates
from gauss_desktop.teaching.sections import stages

SMALL = drawn.classification("Small", ["x"], [0, 2, 4, 7, 9], [0, 0, 0, 1, 1], "AB")


def frame_of(study, model="qda", **view):
    return Frame.at_rest(replace(study, view=replace(study.view, **view)), model)


def fan_path(user):
    return next(mark.path for mark in user.marks(Lines) if mark.role == "fan")


def by_hand(user):
    user.session.do("By hand", manual.start(user.study, user.frame.results.mixture))
    user.settle()


def test_weights_are_exponential_and_independent():
    weights = resampling.row_weights(np.arange(5000), 1)
    assert stats.kstest(weights.ravel() / weights.mean(), "expon").statistic < 0.005
    assert np.abs(np.corrcoef(weights) - np.eye(len(weights))).max() < 0.06


def test_a_resample_is_the_weighted_fit():
    study = generate("Unequal spread")
    points = study.points
    weights = resampling.row_weights(points.ids, 1)[3]
    mixture = fan.mixtures(frame_of(study))[3]
    own = points.labels == 1
    assert mixture.priors[1] == pytest.approx(weights[own].sum() / weights.sum())
    assert mixture.means[1] == pytest.approx(np.average(points.values[own], 0, weights[own]))
    expected = np.cov(points.values[own].T, aweights=weights[own], ddof=0)
    assert mixture.covariances[1] == pytest.approx(expected)


def test_the_fan_is_wider_for_a_small_class_and_for_qda():
    def width(size, model):
        values, labels = GENERATORS["Equal spread"].sample(2000, 1)
        kept = np.r_[np.flatnonzero(labels == 0)[:200], np.flatnonzero(labels == 1)[:size]]
        study = drawn.classification("", "xy", values[kept], labels[kept], "AB")
        places = np.array([[-1.6, 4.0], [0, 0], [1.6, -4]])  # Along the true boundary.
        scores = [fan.solve(m).scores(places) for m in fan.mixtures(frame_of(study, model))]
        return np.diff(scores).std(0).mean()

    assert width(10, "lda") > 1.5 * width(200, "lda")
    assert width(200, "qda") > 1.5 * width(200, "lda")


@pytest.mark.parametrize("tab", ["qda", "naive-bayes", "regression"])
def test_the_fan_follows_a_drag_and_does_not_jump_on_release(user, tab):
    user.tab(tab)
    user.layer("fan")
    before = fan_path(user)
    start = user.values[0]
    user.press(user.point(start))
    user.move(user.point(start + 0.4))
    during = fan_path(user)
    user.release(user.point(start + 0.4))
    assert not np.array_equal(before, during, equal_nan=True)
    np.testing.assert_allclose(fan_path(user), during, atol=1e-4)
    assert stages(user.frame)[-1].title == "Resampled fits"


def test_sprayed_points_keep_their_weights_on_release(user):
    user.tab("qda")
    user.layer("fan")
    count = len(user.values)
    start = user.values[0]
    user.menu("tool:spray")
    user.press(user.point(start))
    user.move(user.point(start + 0.4))
    during = fan_path(user)
    user.release(user.point(start + 0.4))
    assert len(user.values) > count
    np.testing.assert_allclose(fan_path(user), during, atol=1e-4)


def test_a_model_set_by_hand_has_no_fan(user):
    user.tab("qda")
    assert "fan" in offered(user.window.tab.layers, user.frame)
    by_hand(user)
    assert "fan" not in offered(user.window.tab.layers, user.frame)


@pytest.mark.parametrize(
    ("model", "parameter", "best", "height"),
    [
        ("qda", "mean", 2, -5.72806),  # −3/2 log(2π · 8/3) − 3/2
        ("qda", "variance", 8 / 3, -5.72806),
        ("lda", "variance", 2, -8.82756),  # −5/2 log(2π · 2) − 5/2
        ("lda", "prior", 0.6, -3.36506),  # 3 log 0.6 + 2 log 0.4
    ],
)
def test_the_likelihood_peaks_at_the_estimate(model, parameter, best, height):
    curve = profile(frame_of(SMALL, model, likelihood_of=parameter))
    assert (curve.best, curve.own) == pytest.approx((best, best))
    assert curve.at(best) == pytest.approx(height, abs=1e-5)
    assert max(curve.at(best - 0.01), curve.at(best + 0.01)) < curve.at(best)


def test_the_likelihood_splits_into_priors_volume_and_distance():
    results = frame_of(SMALL, "lda").results
    terms = split(results.classifier, results.class_moments)
    assert terms == pytest.approx((-3.36506, -6.32756, -2.5), abs=1e-5)


@pytest.mark.parametrize("parameter", ["mean", "variance", "prior"])
def test_the_users_value_is_dragged_along_the_curve(user, parameter):
    user.open(SMALL, "qda")
    by_hand(user)
    user.layer("likelihood")
    user.session.do("Against", edits.set_view(likelihood_of=parameter))
    user.settle()
    before = profile(user.frame)
    start = user.handle("Move parameter")
    user.drag(start, start + type(start)(60, 0))
    after = profile(user.frame)
    assert after.own > before.own
    assert after.best == pytest.approx(before.best)
    assert stages(user.frame)[-1].title.startswith("Likelihood against")


def test_dividing_by_n_is_biased_and_by_one_less_is_not():
    study = generate("Unequal spread")
    found = estimates(frame_of(study, repeats=20_000))
    assert found.truth == 0.35
    assert found.biased.mean() == pytest.approx(0.28, rel=0.015)
    assert found.unbiased.mean() == pytest.approx(0.35, rel=0.015)
    assert estimates(frame_of(study, repeats=7)).biased == pytest.approx(found.biased[:7])


def test_labels_are_drawn_by_the_priors():
    labels = [draw_for_row(GENERATORS["Imbalanced"], 1, row).label for row in range(1500)]
    assert np.mean(labels) == pytest.approx(0.06, abs=0.02)


def test_sampling_is_stepped_and_estimates_pile_up(user):
    user.open(generate("Equal spread"), "lda")
    user.section("repeated-sampling")
    user.button("Draw a label")
    assert len(user.values) == 400
    user.button("Draw its point")
    draw = draw_for_row(user.study.settings.truth, 1, 400)
    assert user.values[400] == pytest.approx(draw.point)
    assert user.study.points.labels[400] == draw.label
    user.button("Histogram")
    user.button("+10")
    assert len(estimates(user.frame).biased) == 210
    assert stages(user.frame)[-1].title == "Bias of dividing by N"


def test_expected_losses_of_a_skewed_mixture():
    y = Conditional(np.array([0.75, 0.25]), np.array([0.0, 8.0]), np.ones(2))
    assert squared_loss(y, np.array([2.0, 0.0])) == pytest.approx([13, 17])
    places = np.linspace(-15, 25, 40_001)
    expected = integrate.trapezoid(np.abs(places - 1) * y.density(places), places)
    assert absolute_loss(y, np.ones(1))[0] == pytest.approx(expected)
    best = places[absolute_loss(y, places).argmin()]
    assert best == pytest.approx(stats.norm.ppf(2 / 3), abs=1e-3)


def test_one_gaussian_has_both_minima_on_the_line():
    study = drawn.regression("", "x", [(0, 1), (0, -1), (2, 5), (2, 3)])
    frame = frame_of(study, "regression", probe=(1.0,), layers=frozenset({"loss"}))
    assert minima(frame)[1:] == pytest.approx((2, 2, 1, (2 / np.pi) ** 0.5))
    assert stages(frame)[-1].title == "Expected loss at the probe"
