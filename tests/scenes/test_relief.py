"""The Surface's geometry, against values worked by hand."""

import math
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm

from gauss_desktop.document import examples
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.geometry import relief_image
from gauss_desktop.scenes.geometry.camera import FLOOR, WHOLE, Camera
from gauss_desktop.scenes.geometry.relief import Relief
from gauss_desktop.scenes.geometry.relief_image import ReliefScene, Sheet
from gauss_desktop.scenes.marks import Image, Lines, Text
from gauss_desktop.scenes.plots.joint_bell import joint_bell_plot
from gauss_desktop.scenes.plots.surface import HEIGHTS, surface_plot, threshold
from gauss_desktop.scenes.plots.surface_space import TOO_NARROW
from gauss_desktop.scenes.theme import LIGHT
from gauss_desktop.scenes.viewport import Limits, Viewport

# From the south. A line of sight climbs by 1/2 for each unit of ground.
CAMERA = Camera(azimuth=0, x=100, y=160, across=100, depth=50, rise=100)


def hill(sd, x=0.0, y=0.0):
    """The quadric of exp(−r² / 2 sd²), where r is the distance from (x, y)."""
    return np.array([[1, 0, -x], [0, 1, -y], [-x, -y, x * x + y * y]]) / (-2 * sd * sd)


def ramp(slope):
    """Two classes, of which the first has the log odds `slope` × x."""
    quadrics = np.zeros((2, 3, 3))
    quadrics[0, 0, 2] = quadrics[0, 2, 0] = slope / 2
    return quadrics


def picture(relief, scale=1.0, colours=("#0072b2", "#e69f00")):
    """The channels (rows, columns, 4) as blue, green, red and opacity."""
    scene = ReliefScene((Sheet(relief),), colours[: len(relief.terms)], LIGHT, 200, 220)
    image = relief_image.finished(scene, scale)
    assert image.box == (0, 10, 200, 200)
    return image.pixels.view(np.uint8).reshape(*image.pixels.shape, 4).astype(int)


def test_projection_and_its_inverse():
    assert CAMERA.project(np.array([[0.5, 1]]), 0.25)[0] == approx([150, 85])
    turned = replace(CAMERA, azimuth=90)  # Now x runs away, and y to the left.
    assert turned.project(np.array([[0.5, 1]]), 0.25)[0] == approx([0, 110])
    assert turned.unproject(np.array([0, 110]), 0.25) == approx([0.5, 1])


@pytest.mark.parametrize("size", [(700, 470), (1000, 750), (1440, 800), (500, 750)])
def test_the_picture_fills_its_view_and_never_leaves_it(size):
    view = Viewport(WHOLE, *size)
    corners = np.array([[-1, -1], [-1, 1], [1, 1], [1, -1]] * 2)
    z = np.repeat([FLOOR, 1], 4)
    usual = Camera.filling(view, 325, 30).project(corners, z)
    assert (np.ptp(usual, axis=0) / size > (0.82, 0.7)).all()
    for azimuth in range(0, 360, 15):
        for elevation in (8, 30, 85):
            assert view.holds(Camera.filling(view, azimuth, elevation).project(corners, z), 0).all()


def test_zooming_enlarges_about_the_pointer():
    view = Viewport(WHOLE, 800, 600)
    places = np.array([[0.3, -0.2], [-0.5, 0.5]])
    before = Camera.filling(view, 325, 30).project(places, 0.5)
    zoomed = replace(view, limits=view.zoomed(2, before[0]))
    after = Camera.filling(zoomed, 325, 30).project(places, 0.5)
    assert after == approx(before[0] + 2 * (before - before[0]))


def test_heights_and_slopes():
    place = np.array([[math.log(3) / 4, 0.7]])
    assert Relief.of(CAMERA, ramp(4), 0).heights(place) == approx(0.75)
    assert Relief.of(CAMERA, ramp(4), 1).heights(place) == approx(0.25)
    assert Relief.of(CAMERA, ramp(-4), "posteriors").heights(place) == approx(0.75)
    hills = np.array([hill(0.5, x=-0.5), hill(0.5, x=1)])
    origin = np.zeros((1, 2))
    assert Relief.of(CAMERA, hills, "densities").heights(origin) == approx(math.exp(-0.5))
    mixture = Relief.of(CAMERA, hills, "mixture")
    assert mixture.heights(origin) == approx(math.exp(-0.5) + math.exp(-2))
    zero = np.zeros(1)
    logistic = Relief.of(replace(CAMERA, azimuth=90), ramp(4), 0)
    assert np.ravel(logistic.slopes(zero, zero, logistic.sample(zero, zero))) == approx([0, 1])


@pytest.mark.parametrize("sd", [0.1, 0.001])
def test_a_hill_hides_what_is_behind_it_and_no_more(sd):
    relief = Relief.of(CAMERA, hill(sd)[None], "densities")
    # From 0.8 behind the hill, the line of sight has climbed by 0.4 when it gets there.
    places = np.array([[0, 0.8], [0, 0.8], [0, 0.8], [0.5, 0.8], [0, -0.8], [0, 0], [0, -sd]])
    z = np.array([0, 0.57, 0.63, 0, 0, 1, math.exp(-0.5)])
    assert relief.visible(places, z).tolist() == [False, False, True, True, True, True, True]


def test_a_pixel_is_traced_to_the_front_of_a_hill():
    relief = Relief.of(CAMERA, hill(0.2)[None], "densities")
    one_sd_in_front = np.array([100, 160 + 50 * 0.2 - 100 * math.exp(-0.5)])
    assert relief.locate(one_sd_in_front) == approx([0, -0.2], abs=1e-3)
    assert relief.locate(np.array([100, -500])) == approx([0, 0.02], abs=0.005)  # The crest.


def test_the_outline_is_antialiased_where_it_should_be():
    opacity = picture(Relief.of(CAMERA, ramp(4), 0))[..., 3] / 255
    x = (np.arange(120, 200) + 0.5 - 100) / 100
    # A column is solid from the foot of the front wall to the back edge: 100 + 100 z pixels.
    assert opacity[:, 120:].sum(0) == approx(100 + 100 / (1 + np.exp(-4 * x)), abs=0.2)
    assert ((opacity[:, 120:] > 0.1) & (opacity[:, 120:] < 0.9)).any(0).mean() > 0.6


def test_the_picture_has_the_resolution_of_the_device():
    assert picture(Relief.of(CAMERA, ramp(4), 0), scale=2.5).shape == (500, 500, 4)


@pytest.mark.parametrize("slope", [2, 20, 1e6])
def test_no_slope_is_grey(slope):
    channels = picture(Relief.of(CAMERA, ramp(slope), "posteriors"))
    blue_less_red = channels[60:, :, 0] - channels[60:, :, 2]
    assert blue_less_red[:, :100].max() < -50
    assert blue_less_red[:, 100:].min() > 50


def test_the_threshold_follows_the_costs():
    assert threshold(np.array([[0, 1], [4, 0]]), 1) == approx(0.2)
    assert threshold(np.array([[0, 1], [4, 0]]), 0) == approx(0.8)
    assert threshold(1 - np.eye(3), 2) == approx(0.5)
    assert threshold(np.array([[0, 1, 1], [1, 0, 1], [3, 1, 0]]), 0) == approx(0.75)
    assert threshold(np.array([[0, 0], [1, 0]]), 0) is None


def test_the_boundary_between_two_classes_is_level_even_on_a_cliff():
    rng = np.random.default_rng(1)
    groups = {"A": rng.normal(0, 0.2, (30, 2)), "B": rng.normal(2, 1, (30, 2))}
    study = examples.classified("Far apart", ("x", "y"), groups, (0, 0))
    study = replace(study, view=replace(study.view, turn=(0, 60)))
    view = Viewport(WHOLE, 800, 600, ground=Limits(-5, 5, -5, 5))
    frame = Frame.at_rest(study, "qda")
    marks = surface_plot(frame).draw(view)
    (path,) = (m.path for m in marks if isinstance(m, Lines) and m.role == "boundary")
    camera = Camera.filling(view, 0, 60)
    places = 5 * np.array([camera.unproject(at, 0.5) for at in path[np.isfinite(path[:, 0])]])
    assert len(places) > 10
    assert np.diff(frame.results.classifier.log_densities(places)) == approx(0, abs=0.01)


def test_the_cut_through_the_bell_has_the_shape_of_the_conditional():
    # The means are 0, the variances 1 and 2, and the covariance 1: so y | x is N(x, 1).
    study = examples.paired("Four", [(-1, -2), (-1, 0), (1, 0), (1, 2)], probe=0.5)
    study = replace(study, view=replace(study.view, turn=(270, 30)))  # Facing the cut.
    view = Viewport(WHOLE, 800, 600, ground=Limits(-5, 5, -5, 5))
    marks = list(joint_bell_plot(Frame.at_rest(study, "regression")).draw(view))
    (cut,) = (m.path for m in marks if isinstance(m, Lines) and m.role == "conditional")
    camera = Camera.filling(view, 270, 30)
    y = 5 * (cut[:, 0] - camera.x) / camera.across
    z = (camera.y + 0.1 * camera.depth - cut[:, 1]) / camera.rise
    assert z == approx(norm.pdf(y, 0.5) * norm.pdf(0.5) * 2 * math.pi, abs=1e-5)
    assert any(isinstance(m, Text) and "mean 0.500, sd 1.000" in m.text for m in marks)


@pytest.mark.parametrize("kind", HEIGHTS)
@pytest.mark.parametrize("reach", [1e-9, 1e5])
def test_a_very_small_or_large_range_can_be_drawn(kind, reach):
    study = examples.three_classes()
    study = replace(study, view=replace(study.view, surface=kind))
    view = Viewport(WHOLE, 300, 200, ground=Limits(-reach, reach, -reach, reach))
    marks = list(surface_plot(Frame.at_rest(study, "qda")).draw(view))
    (image,) = (mark for mark in marks if isinstance(mark, Image))
    assert np.count_nonzero(image.pixels) > 5000


def test_a_range_that_rounding_would_spoil_is_not_drawn():
    view = Viewport(WHOLE, 300, 200, ground=Limits(-1e9, 1e9, -1e9, 1e9))
    for plot in (
        surface_plot(Frame.at_rest(examples.three_classes(), "qda")),
        joint_bell_plot(Frame.at_rest(examples.noisy_line(), "regression")),
    ):
        marks = list(plot.draw(view))
        assert not any(isinstance(mark, Image) for mark in marks)
        assert any(isinstance(mark, Text) and mark.text == TOO_NARROW for mark in marks)
