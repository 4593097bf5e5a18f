"""Derived terms in the window: raw axes, curved fits, live drags, domains and the probe."""

import numpy as np
import pytest
from pytest import approx

from gauss_desktop.data.columns import NumberColumn
from gauss_desktop.document import classes, edits
from gauss_desktop.models.decisions import softmax
from gauss_desktop.scenes.layers import offered
from gauss_desktop.scenes.marks import Lines
from tests.cars import CARS, cars
from tests.ui.scene_checks import SceneChecker, show_everything

HP, WT, MPG = (np.array(CARS[name]) for name in ("hp", "wt", "mpg"))
MASERATI = 30  # It stands well apart from the other cars.


def widen(user, limits):
    user.session.set_range(user.canvas.main.plot.key, limits)
    user.session.touch()
    user.settle()


def log_odds(user, raw):
    scores = user.frame.results.classifier.scores(user.study.schema.recipe.expand(raw))
    return scores[:, 1] - scores[:, 0]


def test_a_parabola_is_drawn_over_horsepower_and_follows_a_drag(user):
    user.open(cars("mpg", "hp,hp^2"))
    assert user.canvas.main.plot.labels == ("hp", "mpg")
    x, y = user.boundary().T
    assert len(x) > 50 and y == approx(np.polyval(np.polyfit(HP, MPG, 2), x))
    user.press((335, 15))
    user.move((280, 25))
    hp, square, mpg = user.frame.results.points.all.values.T
    assert hp[MASERATI] == approx(280, abs=2) and square == approx(hp**2)
    x, y = user.boundary().T
    assert y == approx(np.polyval(np.polyfit(hp, mpg, 2), x))
    feet = next(m.path for m in user.marks(Lines) if m.role == "residuals")[1::3]
    assert user.canvas.main.port.to_data(feet)[:, 1] == approx(
        np.polyval(np.polyfit(hp, mpg, 2), hp)
    )
    user.release((280, 25))
    assert user.values == approx(np.column_stack([hp, square, mpg]))
    user.keys("Ctrl+Z")
    assert (user.values[:, 1] == HP**2).all()


def test_a_marginal_keeps_the_terms_of_its_axis_and_a_slice_says_what_it_holds(user):
    user.open(cars("mpg", "log(hp),wt,am,log(hp):am"))
    x, y = user.boundary()[1:].T  # The first is where the curve is cut at the edge.
    assert y == approx(np.polyval(np.polyfit(np.log(HP), MPG, 1), np.log(x)))
    assert "It keeps log(hp)." in user.canvas.main.plot.caption
    user.choose("The others", "Held")
    user.choose("am", "manual")
    assert user.study.view.probe[2] == 1
    assert "wt = 3.2" in user.canvas.main.plot.caption
    assert "am = manual" in user.canvas.main.plot.caption
    x, y = user.boundary()[1:].T  # The first is where the curve is cut at the edge.
    line = user.frame.results.line
    slopes = line.coefficients
    assert y == approx(
        line.intercept + (slopes[0] + slopes[3]) * np.log(x) + slopes[1] * WT.mean() + slopes[2]
    )
    assert "am = auto" in user.texts()


@pytest.mark.parametrize("tab", ["lda", "qda", "naive-bayes"])
def test_a_curved_boundary_is_where_the_classes_tie(user, tab):
    user.open(cars("am", "log(hp),wt,wt^2,hp:wt"), tab)
    assert user.canvas.main.plot.labels == ("hp", "wt")
    path = user.boundary()
    path = path[path[:, 0] > 40]
    pixel = np.abs(user.canvas.main.port.unit)
    around = [log_odds(user, path + pixel * step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    assert len(path) > 50 and (np.min(around, 0) < 0).all() and (np.max(around, 0) > 0).all()


def test_many_classes_have_a_boundary_wherever_the_decision_changes(user):
    user.open(cars("cyl", "hp,wt,hp^2,hp:wt"), "costs")
    user.session.do("Costs", classes.set_costs(np.array([[0, 1, 4], [2, 0, 1], [1, 3, 0.0]])))
    user.settle()
    port = user.canvas.main.port
    x, y = np.meshgrid(np.arange(0, port.width, 4), np.arange(0, port.height, 50))
    pixels = np.column_stack([x.ravel(), y.ravel()])
    rows = user.study.schema.recipe.expand(port.to_data(pixels))
    chosen = user.frame.results.model.classify(rows).reshape(x.shape)
    changes = pixels[(np.diff(chosen, append=chosen[:, -1:]) != 0).ravel()]
    distances = np.linalg.norm(changes[:, None] - port.to_pixels(user.boundary()), axis=2)
    assert len(changes) > 10 and distances.min(1).max() < 8


def test_a_boundary_on_one_raw_column_can_cut_twice(user):
    user.open(cars("am", "hp,hp^2"), "lda")
    assert user.frame.state.mode == "line"
    cuts = user.boundary()[:, :1]
    assert {f"{cut:.1f}" for cut in cuts[:, 0]} <= set(user.texts())
    assert np.ptp(cuts) > 100 and log_odds(user, cuts) == approx(0, abs=0.01)


def test_the_densities_of_a_logarithm_are_lognormal(user):
    from scipy.stats import lognorm

    user.open(cars("am", "log(hp)"), "qda")
    path = next(m.path for m in user.marks(Lines) if m.role == "ellipses")
    x, y = user.canvas.main.port.to_data(path[np.isfinite(path[:, 0])]).T
    logs = np.log(HP[np.array(CARS["am"]) == "auto"])
    assert y == approx(19 / 32 * lognorm.pdf(x, logs.std(), scale=np.exp(logs.mean())), abs=1e-12)


def test_bent_ellipses_are_contours_of_the_gaussian(user):
    user.open(cars("am", "log(hp),sqrt(wt)"), "qda")
    ring = next(m.path for m in user.marks(Lines) if m.tip.startswith("Mahalanobis distance 2"))
    rows = user.study.schema.recipe.expand(user.canvas.main.port.to_data(ring))
    assert user.frame.results.classifier.distances(rows)[:, 0] == approx(2)


def test_a_drag_stops_at_the_edge_of_the_domain_and_slides_along_it(user):
    user.open(cars("mpg", "log(hp)"))
    widen(user, (-200, 400, 0, 40))
    assert "Outside a term’s domain" in user.texts()
    user.drag((335, 15), (20, 15), (-100, 35))
    assert user.study.points.raw.values[MASERATI] == approx([20, 35], abs=1)
    assert len(user.values) == 32 and np.isfinite(user.values).all()


def test_the_probe_and_new_points_stay_inside_the_domain(user):
    user.open(cars("mpg", "log(hp)"))
    widen(user, (-200, 400, 0, 40))
    user.drag(user.handle("Move probe"), (30, 20), (-100, 20))
    assert user.study.view.probe == approx([30], abs=2)
    user.enter("Probe", 0, "-3")
    assert "“log(hp)” cannot be computed there" in user.notice
    user.canvas.setFocus()
    user.keys("A")
    user.click((-100, 5))
    assert len(user.values) == 32
    user.click((380, 5))
    assert user.values[32] == approx([np.log(380), 5], abs=0.1)


def test_dragging_a_mean_shifts_the_raw_columns(user):
    user.open(cars("am", "log(hp),wt,hp:wt"), "lda")
    before = user.study.points.raw.values
    start = before[user.study.points.labels == 0].mean(0)
    user.drag(user.handle("Move class"), np.add(start, (40, 0.5)))
    moved = (user.study.points.raw.values - before)[user.study.points.labels == 0]
    assert moved == approx(np.tile(moved[0], (19, 1))) and moved[0] == approx([40, 0.5], rel=0.05)
    assert user.values[:, 2] == approx(user.study.points.raw.values.prod(1))


def test_a_typed_cell_changes_the_terms_of_its_column(user):
    user.open(cars("mpg", "log(hp),hp:wt"))
    user.button("Table")
    user.edit_cell(0, "hp", "200")
    assert user.values[0] == approx([np.log(200), 200 * WT[0], MPG[0]])


def test_a_row_outside_the_domain_stops_the_fit_until_it_is_excluded(user):
    user.open(cars("mpg", "log(hp)"))
    row = user.study.dataset.take(np.array([4])).with_columns(NumberColumn("hp", np.zeros(1)))
    user.session.do("Type", edits.update_rows(row))
    user.settle()
    assert user.frame.results.line is None
    assert user.notice == "“log(hp)” cannot be computed in row 5, where “hp” is 0."
    user.button("Exclude the row")
    assert user.frame.results.line.n == 31


def test_the_probe_has_a_menu_for_each_category(user):
    user.open(cars("am", "wt,cyl"), "lda")
    assert user.numbers("Probe") == approx([WT.mean()])
    user.choose("cyl", "six")
    assert user.study.view.probe[1:] == (0, 1)
    chances = softmax(user.frame.results.classifier.scores(np.array([[WT.mean(), 0, 1]])))[0]
    assert user.numbers("Posteriors at the probe")[::2] == approx(chances)


def test_what_would_be_wrong_is_not_offered(user):
    user.open(cars("am", "hp:wt,hp^2"), "qda")
    assert not {"ellipses", "mixture", "decomposition"} & set(
        offered(user.window.tab.layers, user.frame)
    )
    assert not user.window.menus.actions["mode:surface"].isEnabled()


@pytest.mark.parametrize(
    ("target", "features", "tab"),
    [
        ("mpg", "hp:wt", "regression"),
        ("log(mpg)", "hp^-1,sqrt(hp),hp:cyl,wt", "regression"),
        ("sqrt(mpg)", "hp", "regression"),
        ("mpg", "hp,log(wt)", "regression"),
        ("mpg", "hp,log(wt),hp:rank", "regression"),
        ("am", "hp:wt", "lda"),
        ("mpg", "am,cyl,am:cyl", "regression"),
        ("am", "hp:cyl", "qda"),
        ("am", "log(hp)", "costs"),
        ("am", "hp,wt,log(mpg)", "qda"),
        ("cyl", "log(hp),wt^2,am,wt:mpg", "naive-bayes"),
        ("cyl", "hp,hp^2,sqrt(wt),am:wt", "costs"),
    ],
)
def test_every_layer_section_and_view_draws(user, target, features, tab):
    user.open(cars(target, features, rank=list(range(1, 33))), tab)
    show_everything(user)
    modes = ["plane", "surface", "pairs"] + ([] if tab == "regression" else ["line"])
    for mode in modes:
        for sliced in (False, True):
            user.session.do("View", edits.set_view(mode=mode, sliced=sliced, coordinates="fisher"))
            user.settle()
            SceneChecker(user.window).check()
