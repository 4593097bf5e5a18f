"""The Surface view, through the mouse."""

import math
import threading
from dataclasses import replace
from functools import wraps

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from pytest import approx

from gauss_desktop.document import edits, examples
from gauss_desktop.scenes.geometry import relief_image
from gauss_desktop.scenes.geometry.camera import FLOOR, WHOLE, Camera
from gauss_desktop.scenes.layers import offered
from gauss_desktop.scenes.marks import Image, Lines, RaisedPoints
from tests.ui.canvas_driver import RIGHT
from tests.ui.test_figure_dialog import choose, open_dialog, save


@pytest.fixture
def viewer(user):
    user.tab("qda")
    user.button("Surface")
    return user


def show(user, **view):
    user.session.do("View", edits.set_view(**view))
    user.settle()


def camera(user):
    return Camera.filling(user.canvas.main.port, *user.study.view.turn)


def over(user, place, z):
    """Where a place in the plane appears when it is raised to a height."""
    x0, x1, y0, y1 = user.canvas.main.port.ground
    ground = 2 * (np.array([place]) - (x0, y0)) / (x1 - x0, y1 - y0) - 1
    return user.pixel(camera(user).project(ground, z)[0])


def posterior(user, place):
    logs = user.frame.results.classifier.log_densities(np.array([place], float))[0]
    return math.exp(logs[0] - np.logaddexp.reduce(logs))


def loneliest(user):
    """The row in sight that is farthest from the others, and where it is."""
    (raised,) = user.marks(RaisedPoints)
    gaps = np.sort(np.linalg.norm(raised.at[:, None] - raised.at, axis=2))[:, 1]
    return raised.rows[gaps.argmax()], user.pixel(raised.at[gaps.argmax()])


def resolution(user):
    (image,) = user.marks(Image)
    return image.pixels.shape[1] / image.box[2]


def test_a_point_stands_at_its_posterior_and_can_be_dragged_and_removed(viewer):
    before = viewer.values.copy()
    row, start = loneliest(viewer)
    assert (start - over(viewer, before[row], posterior(viewer, before[row]))).manhattanLength() < 2
    end = over(viewer, (-3, -1), posterior(viewer, (-3, -1)))
    viewer.press(start)
    viewer.move(end)
    assert viewer.frame.state.drag.moved.values[0] == approx([-3, -1], abs=0.06)
    viewer.release(end)
    assert viewer.values[row] == approx([-3, -1], abs=0.06)
    assert np.array_equal(np.delete(viewer.values, row, 0), np.delete(before, row, 0))
    assert viewer.study.view.turn == (325, 30)
    viewer.click(over(viewer, (-3, -1), posterior(viewer, (-3, -1))), RIGHT)
    assert np.array_equal(viewer.values, np.delete(before, row, 0))


def test_a_hill_is_carried_by_its_mean(viewer):
    show(viewer, surface="densities")
    model = viewer.frame.results.classifier
    means = model.mixture.means
    tallest = int(model.log_densities(means).max(1).argmax())
    start = over(viewer, means[tallest], 1.0)
    assert (start - viewer.handle("Move class", tallest)).manhattanLength() < 2
    viewer.drag(start, over(viewer, (-3, 2), 1.0))
    means = means.copy()
    means[tallest] = (-3, 2)
    assert viewer.frame.results.mixture.means == approx(means, abs=0.05)


def test_a_mean_that_is_set_by_hand_is_dragged_too(viewer):
    viewer.keys("Ctrl+N")
    viewer.button("Set a model by hand")
    viewer.button("Surface")
    mean = viewer.study.settings.manual.means[0]
    viewer.drag(viewer.handle("Move mean"), over(viewer, (-3, 1), posterior(viewer, mean)))
    assert viewer.study.settings.manual.means[0] == approx([-3, 1], abs=0.05)


def test_the_probe_is_dragged_over_the_surface_or_by_its_foot(viewer):
    viewer.drag(viewer.handle("Move probe"), over(viewer, (3, -2), posterior(viewer, (3, -2))))
    assert viewer.study.view.probe == approx((3, -2), abs=0.06)
    viewer.drag(over(viewer, viewer.study.view.probe, FLOOR), over(viewer, (-2, -2), FLOOR))
    assert viewer.study.view.probe == approx((-2, -2), abs=0.06)
    assert f"P(A | x) = {posterior(viewer, viewer.study.view.probe):.3f}" in viewer.texts()


def test_a_hidden_point_cannot_be_grabbed_until_the_surface_is_turned(viewer):
    show(viewer, surface="densities", turn=(325, 85))
    assert len(viewer.marks(RaisedPoints)[0].rows) > 0.9 * len(viewer.values)
    show(viewer, turn=(325, 10))
    hidden = set(range(len(viewer.values))) - set(viewer.marks(RaisedPoints)[0].rows)
    assert len(hidden) > len(viewer.values) / 4
    corner = viewer.pixel(np.array([20, 20]))
    viewer.drag(corner, corner + QPoint(450, 0))
    assert viewer.study.view.turn == approx((145, 10), abs=0.5)
    assert len(hidden & set(viewer.marks(RaisedPoints)[0].rows)) > len(hidden) / 2


def test_the_picture_is_a_draft_while_it_turns_and_finished_at_rest(viewer):
    viewer.wait()
    assert resolution(viewer) == approx(1)
    corner = viewer.pixel(np.array([20, 20]))
    viewer.press(corner)
    viewer.move(corner + QPoint(40, 0))
    assert resolution(viewer) < 0.9 and not viewer.session.cache.pending
    viewer.release(corner + QPoint(40, 0))
    viewer.wait()
    assert resolution(viewer) == approx(1)


def test_the_wheel_enlarges_the_picture_and_leaves_the_plane_s_range(viewer):
    ground = viewer.canvas.main.port.ground
    across = camera(viewer).across
    viewer.wheel((0.5, 0.5), 3)
    assert camera(viewer).across == approx(across * 1.2**3)
    assert viewer.canvas.main.port.ground == ground
    viewer.wheel((0.4, 0.6), -9)
    assert viewer.canvas.main.port.limits == WHOLE
    viewer.button("Both")
    viewer.wheel((0, 0), 2)
    assert viewer.canvas.panels[1].port.ground.x1 < ground.x1


def test_the_plane_lies_at_the_threshold_that_the_costs_set(user):
    study = examples.six_points()
    user.open(replace(study, settings=replace(study.settings, costs=((0, 1), (4, 0)))))
    user.tab("costs")
    user.button("Surface")
    assert "The level plane is the threshold, 0.8" in user.texts()


def test_the_cut_through_the_bell_follows_the_probe(user):
    user.tab("regression")
    user.button("Surface")
    (before,) = (line.path for line in user.marks(Lines) if line.role == "conditional")
    user.drag(user.handle("Move probe", 1), over(user, (3, 5), FLOOR))
    (x,) = user.study.view.probe
    assert x == approx(3, abs=0.05)
    (after,) = (line.path for line in user.marks(Lines) if line.role == "conditional")
    assert after[:, 0].mean() < before[:, 0].mean()
    fitted = np.polyval(np.polyfit(*user.values.T, 1), x)
    assert any(f"mean {fitted:.3f}" in text for text in user.texts())


@pytest.mark.parametrize(
    ("tab", "example"), [("qda", examples.three_classes), ("regression", examples.two_slopes)]
)
def test_the_layers_on_offer_are_those_that_act(user, tab, example):
    user.open(example(), tab)
    user.button("Surface")
    user.wait()
    usual = user.picture()
    acting = set()
    layers = {name: layer for name, layer in user.window.tab.layers.items() if not layer.chart}
    for name in layers:
        user.session.do("Layer", edits.toggle_layer(name))
        user.wait()
        if not np.array_equal(user.picture(), usual):
            acting.add(name)
        user.session.undo()
    user.settle()
    assert acting == set(offered(layers, user.frame))


def test_a_figure_s_surface_is_shaded_at_its_resolution_off_the_ui_thread(
    viewer, tmp_path, monkeypatch
):
    dialog = open_dialog(viewer)
    choose(viewer, dialog.preset, "Journal, one column")  # 2008 pixels wide.
    choose(viewer, dialog.format, "PDF document")
    finished = relief_image.finished
    threads = {}

    @wraps(finished)
    def watched(scene, scale):
        image = finished(scene, scale)
        threads[image.pixels.shape[1]] = threading.current_thread()
        return image

    monkeypatch.setattr(relief_image, "finished", watched)
    save(viewer, tmp_path / "surface.pdf")
    content = (tmp_path / "surface.pdf").read_bytes()
    width = max(int(part.split()[0]) for part in content.split(b"/Width ")[1:])
    assert 0.7 * 2008 < width < 2008
    assert threads[width] is not threading.main_thread()
