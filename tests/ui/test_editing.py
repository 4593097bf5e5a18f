import numpy as np
import pytest
from PySide6.QtWidgets import QInputDialog, QLineEdit
from pytest import approx

from gauss_desktop.document import examples
from gauss_desktop.scenes.marks import Lines
from tests.support import clouds, study_of
from tests.ui.canvas_driver import RIGHT, SHIFT

PIXEL = 0.02


@pytest.fixture
def six(user):
    user.open(examples.six_points(), "lda")
    user.session.clear_history()
    return user


def one_step(user, before):
    """The last gesture undoes and redoes whole, to the bit."""
    after = user.study.points
    assert len(user.session.undoable) == 1
    for keys, expected in (("Ctrl+Z", before), ("Ctrl+Shift+Z", after)):
        user.keys(keys)
        assert np.array_equal(user.values, expected.values)
        assert np.array_equal(user.study.points.labels, expected.labels)


def test_a_click_adds_a_point_of_the_picked_class(six):
    before = six.study.points
    six.keys("2")
    six.click((-2, 1))
    assert six.values[-1] == approx([-2, 1], abs=PIXEL) and six.study.points.labels[-1] == 1
    one_step(six, before)


def test_a_drag_redraws_live_and_leaves_the_axes(six):
    before, line, limits = six.study.points, six.boundary(), six.canvas.main.port.limits
    picture = six.picture()
    six.press((3, 1))
    six.move((3, 0))
    six.move((3, -1))
    assert not np.array_equal(six.boundary(), line) and six.study.points is before
    assert (six.picture() != picture)[:, :300].any()
    live = six.numbers("Parameters")
    six.release((3, -1))
    assert six.values[5] == approx([3, -1], abs=PIXEL) and six.numbers("Parameters") == approx(live)
    assert six.canvas.main.port.limits == limits
    one_step(six, before)


@pytest.mark.parametrize("keys", ["Esc", "Ctrl+Z"])
def test_a_drag_can_be_cancelled(six, keys):
    before, line = six.study, six.boundary()
    six.press((3, 1))
    six.move((0, 1.5))
    six.keys(keys)
    six.move((0, 1))
    six.release((0, 1))
    assert six.study is before and np.array_equal(six.boundary(), line)


def test_dragging_a_mean_carries_its_class(six):
    before = six.study.points
    six.drag((2, 2 / 3), (3, 2 / 3))
    assert six.values - before.values == approx(np.outer(before.labels, [1, 0]), abs=PIXEL)
    one_step(six, before)


def test_right_click_removes(six):
    before = six.study.points
    six.click((-1, 0), RIGHT)
    assert six.values.tolist() == np.delete(before.values, 1, 0).tolist()
    one_step(six, before)


def test_select_move_relabel_and_delete(six):
    six.keys("S")
    six.drag((0.5, 1.4), (3.5, 0.8))
    six.click((0, -1), keys=SHIFT)
    assert six.session.selection.tolist() == [2, 3, 5]
    six.drag((1, 1), (1, 1.5))
    assert six.values[:, 1] == approx([-1, 0, -0.5, 1.5, 0, 1.5], abs=PIXEL)
    six.keys("Ctrl+L")
    assert six.study.points.labels.tolist() == [0, 0, 0, 0, 1, 0]
    six.keys("Del")
    assert six.values.tolist() == [[-2, -1], [-1, 0], [2, 0]]


def test_snapping_gives_round_numbers_and_arrows_step_along_the_grid(six):
    six.keys("G")
    six.drag((3, 1), (2.47, 1.38))
    assert six.values[5].tolist() == [2.5, 1.5]
    six.click((2.5, 1.5))
    six.keys("Right", "Down")
    assert six.values[5].tolist() == [3, 1]


def test_arrows_nudge_the_probe_when_nothing_is_selected(six):
    six.click((3, 1))
    six.keys("Esc", "Shift+Up")
    assert six.study.view.probe == approx((1, 0.2), abs=PIXEL) and six.values[5].tolist() == [3, 1]


def test_spray(six):
    before = six.study.points
    six.keys("Y")
    six.drag((-2, 1), (-1.5, 1), (-1, 1))
    assert len(six.values) > 12 and six.values[6:].mean(0) == approx([-1.5, 1], abs=0.4)
    one_step(six, before)


def test_a_dialog_that_opens_during_a_stroke_ends_it(six):
    six.keys("Y")
    six.press((-2, 1))
    six.menu("about")
    six.qtbot.waitUntil(lambda: six.session.gesture is None)
    six.release((-2, 1))
    assert len(six.values) > 6 and len(six.session.undoable) == 1


def test_a_dashed_line_far_longer_than_the_plot_is_drawn(six):
    before, panel = six.picture(), six.canvas.main
    panel.present(
        [*panel.marks, Lines(np.array([[40, -1e19], [40, 50], [90, 50]]), "#ff0000", 2, dash=4)],
        six.session.theme,
    )
    assert not np.array_equal(six.picture(), before)


@pytest.mark.parametrize("tool, labels", [("E", [0, 0, 0, 1]), ("L", [0, 0, 0, 0, 1, 0])])
def test_a_brush_takes_all_that_it_sweeps_over(six, tool, labels):
    before = six.study.points
    six.keys(tool)
    six.drag((0, 1), (4, 1))
    assert six.study.points.labels.tolist() == labels
    one_step(six, before)


def test_clear(six):
    before = six.study.points
    six.menu("clear")
    assert not len(six.values) and "no points" in six.notice
    one_step(six, before)


def test_add_rename_and_remove_classes(six):
    six.button("+ Class")
    six.click((-2, 1))
    six.menu("rename-class")
    six.type_into(six.find(QInputDialog).findChild(QLineEdit), "<b>R&D")
    assert six.study.schema.class_names == ["0", "1", "<b>R&D"]
    assert six.window.bar.chips.buttons[2].text() == "<b>R&&D (1)"
    six.keys("1")
    six.menu("remove-class")
    assert six.study.points.labels.tolist() == [0, 0, 0, 1]
    six.keys(*["Ctrl+Z"] * 4)
    assert six.study.schema.class_names == ["0", "1"] and len(six.values) == 6


def test_pan_zoom_fit_and_equal_aspect(six):
    def port():
        return six.canvas.main.port

    home, anchor = port().limits, six.point((2, 0))
    six.drag((-3, 1), six.point((-2, 1)))
    assert port().limits.x0 == approx(home.x0 - 1, abs=PIXEL) and len(six.values) == 6
    six.keys("F")
    six.wheel((2, 0), 3)
    assert port().limits.x1 < home.x1 and (six.point((2, 0)) - anchor).manhattanLength() <= 2
    six.keys("F")
    assert port().limits == home
    assert port().unit[0] == approx(-port().unit[1])
    six.keys("Q")
    assert port().unit[0] != approx(-port().unit[1])
    six.keys("Q")
    assert port().limits == home


def test_classifier_tabs_share_points_and_view_and_undo_finds_its_tab(six):
    six.wheel((0, 0), 1)
    six.click((-2, 1))
    limits = six.canvas.main.port.limits
    six.tab("qda")
    assert six.canvas.main.port.limits == limits and len(six.values) == 7
    six.tab("regression")
    assert len(six.values) == 40
    six.keys("Ctrl+Z")
    assert six.window.top.tabs.currentIndex() == 1 and len(six.values) == 6


def test_with_many_points_counts_are_pending_during_a_drag_and_then_follow(user):
    x, y = clouds(0, 60_000)
    x[0] = 12, 12
    user.open(study_of(x, y), "qda")
    user.wait()
    user.press((12, 12))
    user.move((11, 11))
    assert user.numbers("Confusion matrix") == []
    assert "all" not in vars(user.frame.results.points)  # No frame copies the rows.
    user.release((11, 11))
    user.wait()
    assert sum(user.numbers("Confusion matrix")) == 60_000
