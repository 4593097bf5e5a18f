import numpy as np
import pytest
from pytest import approx

import gauss_desktop as gauss
from gauss_desktop.document import edits, examples
from gauss_desktop.document.generators import GENERATORS
from gauss_desktop.files.project import load, save
from gauss_desktop.models.solving import solve
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.marks import Image, Lines
from gauss_desktop.scenes.tabs import MODES, TABS
from gauss_desktop.ui.inspector.rows import ChoiceRow
from tests.support import clouds, edited, posterior, study_of


def test_one_feature_opens_in_the_1d_view_with_its_cut_and_error(user):
    user.menu("sample:N(−1, 1) against N(1, 1)")
    assert user.numbers("Cuts") == approx([0]) and user.numbers("Error regions")[-1] == approx(
        0.158655, abs=1e-6
    )
    user.choose("Priors", "Deployment")
    user.type_into(user.slider("π of 1").field, "0.8")
    assert "−0.6931" in user.texts()
    lane = user.canvas.main.plot.plane.lanes[1]
    user.drag((2, lane), (3, lane))
    assert user.values.ravel() == approx([-2, 0, 0, 3], abs=0.02)


def test_two_cuts_and_none(user):
    user.menu("sample:N(0, 1) against N(0, 4)")
    assert {"−1.3596", "1.3596"} <= set(user.texts())
    user.tab("lda")
    assert any(text.startswith("No cut") for text in user.texts())


def test_the_surface_turns_and_follows_a_drag_beside_it(user):
    user.button("Both")
    surface = user.marks(Image)[-1].pixels
    user.press(user.values[0])
    user.move((4, -3))
    assert not np.array_equal(user.marks(Image)[-1].pixels, surface)
    user.release((4, -3))
    start = user.handle("Turn surface")
    user.drag(start, start + type(start)(50, 25))
    assert user.study.view.turn == approx((345, 40), abs=0.5)


def test_a_model_by_hand_without_data_and_a_sample_from_it(user):
    user.tab("qda")
    user.keys("Ctrl+N", "G")
    user.button("Set a model by hand")
    user.drag(user.handle("Move mean"), (-3, 1))
    user.keys("G")
    user.drag(user.handle("Shape Gaussian"), np.array([-3, 1]) + 2)
    covariance = user.study.settings.manual.covariances[0]
    assert covariance == approx(np.array([[1.5, 0.5], [0.5, 1.5]]), abs=0.05)
    user.enter("Covariance", 1, "9")
    assert "not positive definite" in user.notice
    assert np.array_equal(user.study.settings.manual.covariances[0], covariance)
    user.enter("Parameters", 0, "1/4")
    user.section("sample-and-truth")
    user.enter("Sample", 0, "3000")
    user.button("Draw from this model")
    user.wait()
    assert user.frame.results.mixture.priors == approx([0.25, 0.75], abs=0.03)
    assert user.frame.results.mixture.means[0] == approx([-3, 1], abs=0.2)
    ours, bayes = user.numbers("Against the truth")
    assert bayes <= ours < bayes + 0.005 and "Bayes boundary" in user.texts()
    user.keys("Ctrl+Z")
    assert not len(user.values) and user.study.settings.manual


def test_comparing_pinning_and_sliding_to_lda(user):
    user.tab("qda")
    user.section("compare")
    user.button("LDA")
    user.button("Logistic")
    user.wait()
    assert user.numbers("Comparison")[2::3] == [17, 11, 6] and "Logistic" in user.texts()
    user.button("Shade disagreement")
    assert user.marks(Image)[1].pixels.any()
    before = user.boundary()
    user.button("Pin boundary")
    user.type_into(user.slider("Pool with LDA").field, "1")
    assert not user.marks(Image)[1].pixels.all() and user.numbers("Comparison")[1] == approx(
        user.numbers("Comparison")[4]
    )
    pinned_boundary = next(mark.path for mark in user.marks(Lines) if mark.width == 3)
    assert user.canvas.main.port.to_data(
        pinned_boundary[np.isfinite(pinned_boundary[:, 0])]
    ) == approx(before)
    user.button("Ledoit–Wolf")
    assert 0 < user.slider("To diagonal").control.value < 1


def test_the_whitened_view_makes_mahalanobis_distance_ordinary(user):
    user.section("within-between-and-total")
    user.button("Whiten")
    plane, model = user.frame.results.plane, user.frame.results.classifier
    gaps = plane.show(user.frame.state.probe) - plane.show(model.mixture.means)
    assert np.hypot(*gaps.T) == approx(model.distances(user.frame.state.probe[None])[0])
    assert user.canvas.main.port.unit[0] == approx(-user.canvas.main.port.unit[1])
    user.menu("sample:Within and between")
    assert user.numbers("Covariance as a sum") == [1, 4, 5]


def test_the_four_points_again(user):
    user.menu("sample:Four points")
    for title in ("x on y", "Your line"):
        user.button(title)
    assert user.numbers("Reverse line") == approx([-1 / 6, 2 / 3])
    assert user.numbers("Intervals")[0] == approx(4.9152, abs=1e-4)
    assert user.numbers("Likelihood") == approx([-4.0787, -6.1220, -10.2008], abs=1e-4)
    assert user.numbers("Schur complement") == approx([2.25, 1.8, 0.45, 0.45])
    user.keys("G")
    user.drag(user.handle("Move own line", 0), (0, 1))
    user.drag(user.handle("Move own line", 1), (3, 4))
    assert user.numbers("Lines")[:6] == approx([0.7, 1, 1.2, 1, 1.8, 2])


def test_mean_median_and_mode_part_for_a_mixture(user):
    user.menu("sample:Two groups, two lines")
    mean, median, mode = user.numbers("Mixture at the probe")
    assert mode < median < mean and {"mean", "median", "mode"} <= set(user.texts())


@pytest.mark.parametrize("numeral", ["I", "II", "III", "IV"])
def test_anscombe_s_quartet_shares_one_line(user, numeral):
    user.menu(f"sample:Anscombe {numeral}")
    assert [*user.numbers("Coefficients")[::2], user.numbers("Fit")[0]] == approx(
        [3, 0.5, 0.666], abs=3e-3
    )


def test_dragging_the_operating_point_moves_the_boundary(user):
    user.tab("costs")
    user.menu("generate:Equal spread")
    user.button("ROC curve")
    user.button("Cost against")
    line, chance = user.boundary(), user.numbers("Priors against costs")[0]
    user.drag(user.handle("Move operating point"), user.point((0.5, 1), user.canvas.panels[1]))
    sensitivity, specificity = (user.reading("Rates", name) for name in ("Sens", "Spec"))
    assert sensitivity > 0.95 and specificity == approx(0.5, abs=0.03)
    assert not np.array_equal(user.boundary(), line)
    assert user.numbers("Priors against costs") == [chance] * 3


@pytest.mark.parametrize("name", GENERATORS)
def test_each_generator_opens_with_a_fit(user, name):
    user.menu(f"generate:{name}")
    assert user.frame.results.classifier and len(user.values) == 400


@pytest.mark.parametrize(
    "view", [{}, {"sliced": True}, {"coordinates": "fisher"}, {"coordinates": "whitened"}]
)
def test_points_can_be_dragged_in_every_view_of_many_features(user, view):
    x, y = clouds(1, 60, 6)
    user.open(edited(study_of(x, y), edits.set_view(**view)), "lda")
    plane = user.frame.results.plane
    start = plane.show(x[7])
    user.drag(start, start + 0.5)
    moved = user.values - x
    assert np.flatnonzero(moved.any(1)) == [7] and plane.matrix @ moved[7] == approx(
        [0.5, 0.5], abs=0.05
    )
    assert "6" in user.canvas.main.plot.caption
    if view in ({"sliced": True}, {"coordinates": "fisher"}):  # Both draw the full model.
        rows = user.frame.results.plane.place(user.boundary(), user.frame.state.probe)
        chances = np.sort(posterior(user.frame.results.classifier, rows), axis=1)
        assert chances[:, -1] == approx(chances[:, -2], abs=0.01)


AWKWARD = {
    "two classes": lambda: study_of(*clouds(1, 40, 2, 2)),
    "eleven classes": lambda: study_of(*clouds(1, 110, 4, 11)),
    "no data": lambda: edited(examples.six_points(), edits.delete(np.arange(6))),
    "singular": lambda: study_of([(0, 0), (0, 1), (1, 0), (1, 2)], [0, 0, 1, 1]),
    "all in one place": lambda: study_of([(1, 2)] * 4, [0, 0, 1, 1]),
    "one class": lambda: study_of([(0, 0), (1, 3), (2, 1)], [1, 1, 1]),
    "a constant feature": lambda: study_of([(0, 5), (1, 5), (3, 5), (5, 5)], [0, 0, 1, 1]),
    "tiny and far away": lambda: study_of(
        clouds(1, 30)[0] * (1e-30, 1) + (0, 1e9), clouds(1, 30)[1]
    ),
    "one pair": lambda: study_of([(10, 0)]),
    "wide regression": lambda: study_of(clouds(1, 30, 6)[0]),
}


@pytest.mark.parametrize("case", AWKWARD)
def test_every_view_layer_and_section_copes(user, case):
    study = AWKWARD[case]()
    user.open(study)
    for tab in ["regression"] if study.schema.regression else ["naive-bayes", "qda", "costs"]:
        user.tab(tab)
        layers = frozenset({*TABS[tab].layers, "table"} - {"learning"})
        user.session.do("All", edits.set_view(layers=layers))
        user.session.set_opened({section.id for section in TABS[tab].sections})
        for page in ("working", "evaluate", "data", "model"):
            user.page(page)
            user.wait()
        for mode in ["plane"] if study.schema.regression else MODES:
            user.menu(f"mode:{mode}")
            user.wait()
            assert len(np.unique(user.picture())) > 20
            assert not any("nan" in text for text in user.texts())


@pytest.mark.parametrize("tab", TABS)
def test_every_option_of_every_list_works_and_can_be_saved(user, tab, tmp_path):
    if tab not in ("regression", "text"):
        user.open(edited(study_of(*clouds(1, 40, 3)), edits.set_view(mode="both")))
    user.tab(tab)
    user.session.set_opened({section.id for section in TABS[tab].sections} - {"check-my-answer"})
    lists = []
    for page in ("model", "data", "evaluate", "working"):
        user.page(page)
        lists += [row.control for row in user.window.findChildren(ChoiceRow) if row.isVisible()]
    for choice in lists:
        for value, text in choice.options.items():
            if value != choice.value:
                user.choose(choice.label, text)
                save(tmp_path / "project.gauss", user.session.project())
                user.keys("Ctrl+Z")
    assert lists and load(tmp_path / "project.gauss").tab == tab


def test_ledoit_wolf_in_the_background_leaves_nothing_stale(user):
    x, y = clouds(1, 400, 60, apart=0.15)
    user.open(edited(study_of(x, y), edits.set_view(coordinates="fisher")), "qda")
    user.button("Ledoit–Wolf")
    for tab in ("qda", "lda"):
        user.tab(tab)
        user.session.do("Delete", edits.delete(np.arange(2)))
        user.wait()
        fresh = Frame.at_rest(user.study, tab)
        assert (
            user.numbers("Confusion matrix")
            == fresh.results.training_errors.counts.ravel().tolist()
        )
    plane = user.frame.results.plane  # LDA in its own Fisher coordinates is the whole model.
    assert fresh.results.plane.matrix == approx(plane.matrix)  # An exported figure is drawn afresh.
    shown = solve(plane.marginal(fresh.results.mixture))
    assert posterior(shown, plane.show(x)) == approx(posterior(fresh.results.classifier, x))


def test_a_sample_that_arrives_late_does_not_land_in_another_tab(user):
    user.window.command("draw-sample")
    user.session.set_tab("regression")
    user.wait()
    assert len(user.values) == 40


def test_what_is_dragged_can_also_be_done_by_keyboard(user):
    left = user.canvas.main.port.limits.x0
    user.keys("Alt+Right")
    assert user.canvas.main.port.limits.x0 > left
    user.menu("mode:surface")
    user.keys("Right")
    assert user.study.view.turn == approx((329, 30))
    user.menu("sample:Four points")
    user.section("other-lines")
    user.button("Your line")
    user.enter("Lines", 0, "1")
    user.enter("Lines", 1, "1")
    assert user.numbers("Lines")[5] == approx(2)


def test_a_rare_class_at_its_own_mean(user):
    user.menu("sample:N(0, 1) at 0.8 against N(2, 1) at 0.2")
    assert user.numbers("Posteriors at the probe")[2] == approx(0.649, abs=1e-3)


def test_erasing_among_many_points_takes_effect_on_release(user):
    x, y = clouds(1, 110_000)
    x[0] = 12
    user.open(study_of(x, y))
    user.keys("E")
    user.drag((11, 12), (12.5, 12))
    assert np.array_equal(user.values, x[1:])


def test_the_window_and_the_command_fit_one_logistic_regression(user, tmp_path):
    user.tab("lda")
    user.section("compare")
    user.button("Logistic")
    user.session.do("Ridge", edits.set_options(ridge=0.3))
    user.wait()
    shown = user.frame.results.fit_of("logistic").posteriors(user.values)
    labels = [user.study.schema.class_names[k] for k in user.study.points.labels]
    table = {"a": user.values[:, 0], "b": user.values[:, 1], "c": labels}
    assert shown == approx(gauss.fit(table, "logistic", "c", ridge=0.3).predict_proba(table))
    assert shown != approx(gauss.fit(table, "logistic", "c", ridge=0.1).predict_proba(table))
