"""Curves are judged against the model's own decisions, pixel by pixel."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.spatial import KDTree

from gauss_desktop.models.decisions import decide, equal_costs
from gauss_desktop.scenes.axes import ticks
from gauss_desktop.scenes.geometry import paths
from gauss_desktop.scenes.geometry.conics import conic, ellipse, pixel_axes
from gauss_desktop.scenes.geometry.score_field import ScoreField
from gauss_desktop.scenes.viewport import Limits, Viewport
from tests.support import GAUSSIAN, clouds, fitted, posterior

VIEW = Viewport(Limits(-6, 6, -5, 5), 600, 450)
RING = np.array([np.cos(turn := np.linspace(0, 2 * np.pi, 24, endpoint=False)), np.sin(turn)]).T


def field(model, view):
    return ScoreField(model.quadrics(view.to_data(view.size / 2), np.diag(view.unit)), view)


def along(path, view=VIEW, step=0.2):
    """Points all along a path, as far as it is in view."""
    lines = paths.segments(path).reshape(-1, 2, 2)
    runs = [np.linspace(a, b, int(np.hypot(*(b - a)) / step) + 2) for a, b in lines]
    points = np.concatenate([np.zeros((0, 2)), *runs])
    return points[view.holds(points, 3)]


def check_border(path, region, view, within=0.5):
    """The path is within reach of the true border, and the true border of the path."""
    drawn = along(path, view)
    around = region((drawn[::9, None] + within * RING).reshape(-1, 2)).reshape(-1, len(RING))
    assert (np.ptp(around, axis=1) > 0).all()
    grid = np.stack(np.meshgrid(np.arange(0, view.width, 7.0), np.arange(0, view.height, 7.0)), -1)
    for low, high in ((grid[1:], grid[:-1]), (grid[:, 1:], grid[:, :-1])):
        low, high = low.reshape(-1, 2), high.reshape(-1, 2)
        crossed = region(low) != region(high)
        low, high = low[crossed], high[crossed]
        for _ in range(10 * crossed.any()):
            same = (region(middle := (low + high) / 2) == region(low))[:, None]
            low, high = np.where(same, middle, low), np.where(same, high, middle)
        assert (KDTree(drawn).query(low)[0] < within).all()
    return drawn


@given(
    st.integers(0, 10**6),
    st.sampled_from(GAUSSIAN),
    st.sampled_from([2, 3, 5]),
    st.sampled_from([0.1, 1, 30, 1e4, 1e7]),
)
def test_the_boundary_is_within_half_a_pixel_at_any_zoom(seed, name, classes, zoom):
    model, costs = fitted(*clouds(seed, classes=classes), name), equal_costs(classes)
    view = VIEW
    for _ in range(7):  # Close in on the boundary, as a user would.
        if len(drawn := along(field(model, view).boundary(costs), view)):
            view = Viewport(view.zoomed(zoom ** (1 / 7), drawn[len(drawn) // 3]), 600, 450)

    def region(pixels):
        return decide(posterior(model, view.to_data(pixels)), costs)

    check_border(field(model, view).boundary(costs), region, view)


@pytest.mark.parametrize("seed", range(6))
def test_a_full_cost_matrix_reshapes_the_regions(seed):
    model = fitted(*clouds(seed), "qda")
    costs = np.random.default_rng(seed).uniform(1, 6, (3, 3)) * equal_costs(3)

    def region(pixels):
        return decide(posterior(model, VIEW.to_data(pixels)), costs)

    assert len(check_border(field(model, VIEW).boundary(costs), region, VIEW, within=1))


@pytest.mark.parametrize("name", GAUSSIAN)
def test_the_boundaries_of_many_classes(name, rng):
    y = np.arange(600) % 30
    model = fitted(rng.uniform(-5, 5, (30, 2))[y] + rng.normal(0, 0.6, (600, 2)), y, name)
    costs = equal_costs(30)

    def region(pixels):
        return decide(posterior(model, VIEW.to_data(pixels)), costs)

    assert len(check_border(field(model, VIEW).boundary(costs), region, VIEW, within=1))


@pytest.mark.parametrize("seed", range(3))
def test_the_boundaries_of_many_narrow_classes(seed):
    y = np.arange(200) % 40
    model = fitted(np.random.default_rng(seed).normal(0, 2, (200, 2)), y, "qda")
    scores = field(model, VIEW)
    costs = equal_costs(40)
    every_pair = np.transpose(np.triu_indices(40, 1))
    whole = along(scores._borders(costs, *scores._ties(costs, every_pair)), step=1)
    drawn = along(scores.boundary(costs))
    assert (KDTree(drawn).query(whole[VIEW.holds(whole, 0)])[0] < 3).mean() > 0.999


def test_three_boundaries_meet_in_one_point():
    x, y = clouds(3, apart=0)
    model = fitted(x + 2 * RING[::8][y], y, "lda")
    path = field(model, VIEW).boundary(equal_costs(3))
    gap = np.isnan(path[:, 0])
    ends = path[~gap & (np.roll(gap, 1) | np.roll(gap, -1))]
    inner = ends[VIEW.holds(ends, 0)]
    assert len(inner) == 3 and np.ptp(inner, axis=0).max() < 0.2


@pytest.mark.parametrize("classes", [2, 3])
def test_posterior_contours(classes):
    model = fitted(*clouds(1, classes=classes), "qda")
    drawn = along(field(model, VIEW).contour(1, 0.9))
    assert np.median(posterior(model, VIEW.to_data(drawn))[:, 1]) == approx(0.9, abs=1e-3)


@pytest.mark.parametrize(
    "quadric, length",
    [
        (np.diag([1.0, 1, -4]), 4 * np.pi),  # A circle too small for any grid.
        (np.diag([1.0, 0, -900]), 2 * 400),  # Parallel lines.
        (np.diag([1.0, -1, 0]), 2 * 400 * 2**0.5),  # Crossing lines.
        (np.diag([1.0, 1, 4]), 0),
        (np.zeros((3, 3)), 0),
    ],
)
def test_degenerate_conics(quadric, length):
    lines = paths.segments(conic(quadric, 200))
    assert np.hypot(*(lines[:, 2:] - lines[:, :2]).T).sum() == approx(length, rel=1e-3)


@pytest.mark.parametrize("zoom", [1, 5, 1e3, 1e6])
def test_an_ellipse_is_true_at_any_zoom(zoom):
    covariance = np.array([[4, 1.5], [1.5, 1]])
    lower = np.linalg.cholesky(covariance)
    view = Viewport(VIEW.zoomed(zoom, VIEW.to_pixels(lower @ [0.6, 0.8])), 600, 450)

    def inside(pixels):
        return (np.linalg.norm(np.linalg.solve(lower, view.to_data(pixels).T), axis=0) < 1) * 1

    path = ellipse(view.to_pixels([0, 0]), pixel_axes(covariance, view), view)
    assert len(check_border(path, inside, view))


@pytest.mark.parametrize("classes, within", [(2, 0.9), (3, 0.6)])
def test_shading_follows_the_posterior(classes, within):
    model = fitted(*clouds(2, classes=classes), "qda")
    tints = ["#ff0000", "#00ff00", "#0000ff"][:classes]
    pixels = field(model, VIEW).shading("#000000", tints).pixels
    x, y = np.meshgrid(np.arange(150) * 4 + 2, (np.arange(113) + 0.5) * 450 / 113)
    expected = posterior(model, VIEW.to_data(np.column_stack([x.ravel(), y.ravel()]))) ** 3 * 255
    channels = pixels.view(np.uint8).reshape(-1, 4)[:, 2::-1]
    assert np.abs(channels[:, :classes] - expected).max() < within


@pytest.mark.parametrize(
    "low, high, labels, title",
    [
        (-1.2, 1.2, ["−1", "0", "1"], "x"),
        (1_700_000_000.5, 1_700_000_003.5, ["1", "2", "3"], "x − 1700000000"),
        (0.5e-9, 3.5e-9, ["1", "2", "3"], "x  (×10⁻⁹)"),
    ],
)
def test_tick_labels_stay_short(low, high, labels, title):
    assert ticks(low, high, 4, "x")[1:] == (labels, title)
