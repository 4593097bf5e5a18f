"""The canvas itself: its pyqtgraph items, where its labels go, its hints, and a laptop's input."""

import base64
import xml.etree.ElementTree as ET
from itertools import combinations

import numpy as np
import pyqtgraph as pg
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QImage,
    QNativeGestureEvent,
    QPainter,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QToolTip
from pytest import approx

from gauss_desktop.document import edits, examples
from gauss_desktop.document.study import Study
from gauss_desktop.scenes.geometry import dots
from gauss_desktop.scenes.marks import Lines, Text
from gauss_desktop.ui.canvas import figure
from gauss_desktop.ui.canvas.hint import Hint
from gauss_desktop.ui.canvas.painter import text_size
from tests.ui.canvas_driver import PLAIN

Phase = Qt.ScrollPhase


def table(features=2, scale=1.0):
    """Two classes, as if from a file."""
    rng = np.random.default_rng(0)
    groups = {name: scale * rng.normal(k, 1, (60, features)) for k, name in enumerate("AB")}
    names = ["a <b>", "depth", "c", "d"][:features]
    made = examples.classified("Table", names, groups, [0] * features)
    return Study.of(made.schema, made.dataset)


def change_view(user, **fields):
    user.session.do("Change view", edits.set_view(**fields))
    user.wait()


def show(user, *layers):
    change_view(user, layers=user.study.view.layers | set(layers))


def tick_labels(axis):
    picture = QImage(10, 10, QImage.Format.Format_RGB32)
    with QPainter(picture) as painter:
        return [text for _, _, text in axis.generateDrawSpecs(painter)[2]]


def text_box(mark):
    size = text_size(mark)
    return QRectF(*(mark.at - size * mark.anchor), *size)


def hidden_points(user, box):
    panel = user.canvas.main
    at = dots.pixels(user.study.points, panel.plot.plane, panel.port)
    return sum(box.adjusted(-4, -4, 4, 4).contains(x, y) for x, y in at)


def send(user, event):
    QApplication.sendEvent(user.canvas.viewport(), event)
    user.settle()


def scroll(user, pixels, angle, phase=Phase.NoScrollPhase, keys=PLAIN, time=0):
    at = QPointF(user.pixel(user.canvas.main.port.size / 2))
    no_button = Qt.MouseButton.NoButton
    event = QWheelEvent(at, at, QPoint(*pixels), QPoint(*angle), no_button, keys, phase, False)
    event.setTimestamp(time)
    send(user, event)


def hover(user, where):
    send(user, QHelpEvent(QEvent.Type.ToolTip, where, user.canvas.mapToGlobal(where)))
    return QToolTip.text()


def svg_of(user, scale=2):
    session = user.session
    size = QSize(800, 600)
    made = figure.compose(
        user.window.tab, session.frame(), session.ranges, size, session.square, figure.Options()
    )
    return figure.render(figure.preparation(made, size * scale)(), ".svg", size * scale, 96)()


def svg_texts(content):
    return [e.text.strip() for e in ET.fromstring(content).iter() if e.tag.endswith("}text")]


def test_the_view_box_decides_what_is_shown(user):
    panel = user.canvas.main
    assert isinstance(panel.item.parentItem(), pg.GraphicsLayout)
    asked = user.session.ranges[panel.plot.key]
    assert panel.port.limits != approx(asked)  # It has widened the range, for equal aspect.
    user.wheel((1, 1), 2)
    mapped = panel.box.mapViewToScene(QPointF(1.5, -0.5))
    assert (user.canvas.mapFromScene(mapped) - user.point((1.5, -0.5))).manhattanLength() <= 1
    assert panel.x_axis.range == approx(panel.port.limits[:2])
    assert [i for i in panel.box.childItems() if isinstance(i, pg.ImageItem) and i.isVisible()]


def test_ticks_and_points_stay_true_at_extreme_zoom(user):
    groups = {"A": 1e6 + np.array([(0, 0), (2, 1), (1, 3)]) * 1e-5, "B": np.zeros((0, 2))}
    user.open(examples.classified("Narrow", ("u", "v"), groups, (1e6, 1e6)))
    axis = user.canvas.main.x_axis
    labels = tick_labels(axis)
    assert len(set(labels)) == len(labels) > 3 and max(map(len, labels)) <= 4
    assert "×10⁻⁶" in axis.label.toPlainText()
    at = user.point(user.values[1])
    assert f"#{user.picture()[at.y(), at.x()] & 0xFFFFFF:06x}" == user.frame.state.colour(0)


def test_learning_curves_have_a_log_axis_which_the_next_chart_does_not_inherit(user):
    user.open(table(scale=1e4))
    show(user, "learning")
    axis = user.canvas.panels[1].x_axis
    assert axis.logMode and {"10", "20", "50"} <= set(tick_labels(axis))
    user.open(examples.paired("Large", [(0, 1e4), (1, 3e4), (2, 2e4)], 1))
    show(user, "residual-plot")
    panel = user.canvas.panels[1]
    assert not panel.x_axis.logMode and panel.port.limits == approx(panel.plot.home())


def test_learning_curves_are_of_the_models_being_compared(user):
    def curves():
        user.wait()
        panel = user.canvas.panels[1]
        return [mark.path for mark in panel.plot.draw(panel.port) if isinstance(mark, Lines)]

    show(user, "learning")
    assert len(curves()) == 4
    show(user, "vs qda")
    assert len(curves()) == 2 and np.isfinite(curves()).all()


def test_a_column_name_is_not_markup(user):
    user.open(table())
    assert user.canvas.main.x_axis.label.toPlainText().strip() == "a <b>"


def test_drawn_data_start_at_equal_aspect_and_tables_do_not(user):
    def equal():
        across, down = user.canvas.main.port.unit
        return across == approx(-down)

    assert equal()
    user.open(table())
    assert not equal()
    user.keys("Ctrl+N")
    assert equal()
    user.open(table())
    user.menu("generate:Outliers")
    assert equal()


@pytest.mark.parametrize("size", [(1093, 614), (1440, 880)])
def test_a_notice_neither_covers_nor_moves_the_plot(user, size):
    user.window.resize(*size)
    user.wait()
    box = user.canvas.main.box.sceneBoundingRect()
    banner = user.window.banner
    banner.tell("A long report about what was left out. " * 12)
    user.settle()
    assert banner.isVisible() and banner.geometry().bottom() < box.top()
    assert user.canvas.main.box.sceneBoundingRect() == box
    assert banner.more.isVisible() and user.notice.count("report") == 12
    banner.tell("Short.")
    user.settle()
    assert not banner.more.isVisible()


def test_the_caption_is_under_the_plot_and_whole_under_the_pointer(user):
    user.window.resize(1093, 614)
    user.open(table(4))
    panel = user.canvas.main
    caption = panel.captions.caption
    assert caption.text() == "Marginal on 2 of 4 features"
    place = caption.sceneBoundingRect()
    assert place.top() > panel.box.sceneBoundingRect().bottom()
    assert place.left() > panel.x_axis.label.sceneBoundingRect().right()
    assert "use all 4" in hover(user, place.center().toPoint())


def test_the_label_of_the_probe_hides_no_point(user):
    for probe in [*user.frame.results.moments.means, (-0.6, -0.2), (5, 3.5)]:
        change_view(user, probe=tuple(map(float, probe)))
        box = text_box(next(m for m in user.marks(Text) if m.text.startswith("P(")))
        assert not hidden_points(user, box)
        assert QRectF(0, 0, *user.canvas.main.port.size).contains(box)


def test_the_legend_leaves_a_corner_that_gets_a_point(user):
    show(user, "vs qda")
    legend = user.canvas.main.legend
    before = legend.geometry()
    user.click(user.pixel(np.array(before.center().toTuple())))
    assert hidden_points(user, before) and not hidden_points(user, legend.geometry())


def test_labels_along_a_line_keep_apart(user):
    user.window.resize(1093, 614)
    change_view(user, mode="line")
    boxes = [text_box(m) for m in user.canvas.main.marks if isinstance(m, Text)]
    assert len(boxes) == 8  # Three names, three areas and two cuts.
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))


def test_the_hint_goes_for_good_once_the_user_has_dragged(user):
    hint = user.canvas.hint
    assert hint.isVisible() and "Drag" in hint.text()
    user.click((4, -3))
    user.drag((-4, -3), (-3, -3))
    assert hint.isVisible()
    user.drag(user.values[0], user.values[0] + 1)
    assert not hint.isVisible()
    later = Hint(user.canvas)
    later.present(True, user.canvas.strip)
    later.give_way(False)
    assert not later.isVisible()


def test_marks_explain_themselves(user):
    assert "mean of “B”" in hover(user, user.handle("Move class", 1))
    assert "probe" in hover(user, user.handle("Move probe"))
    assert "misclassified" in hover(
        user, user.point(user.frame.results.training_errors.wrong.values[0])
    )
    outer = next(m for m in user.marks(Lines) if "distance 3" in m.tip)
    assert "98.9%" in hover(user, user.pixel(outer.path[outer.path[:, 0].argmin()]))


def test_two_fingers_pan_with_their_momentum_and_never_zoom(user):
    before = user.canvas.main.port
    scroll(user, (0, 0), (0, 0), Phase.ScrollBegin)
    for phase in [Phase.ScrollUpdate] * 5 + [Phase.ScrollMomentum] * 5:
        scroll(user, (3, 60), (6, 120), phase)
    assert user.canvas.main.port.limits == approx(before.panned(np.array([30, 600])))


def test_a_touchpad_without_phases_is_told_from_a_wheel(user):
    before = user.canvas.main.port
    scroll(user, (0, 0), (0, 14), time=1000)
    scroll(user, (0, 0), (0, 120), time=1010)
    assert user.canvas.main.port.limits == approx(before.panned(np.array([0, 67])))
    scroll(user, (0, 0), (0, 120), time=3000)
    assert user.canvas.main.port.unit == approx(before.unit / 1.2)


def test_a_pinch_zooms_about_the_fingers(user):
    before = user.canvas.main.port
    at = QPointF(user.point((2, 1)))
    kind = Qt.NativeGestureType.ZoomNativeGesture
    device = QPointingDevice.primaryPointingDevice()
    send(user, QNativeGestureEvent(kind, device, 2, at, at, at, 0.25, QPointF()))
    assert user.canvas.main.port.unit == approx(before.unit / 1.25)
    assert (user.point((2, 1)) - at.toPoint()).manhattanLength() <= 1
    scroll(user, (0, 0), (0, 7), keys=Qt.KeyboardModifier.ControlModifier)
    assert user.canvas.main.port.unit == approx(before.unit / 1.25 / 1.2 ** (7 / 120))


def test_a_tap_that_slips_is_a_tap(user):
    slip = QPoint(QApplication.startDragDistance() - 3, 2)
    limits = user.canvas.main.port.limits
    values = user.values
    user.drag(at := user.point(values[0]), at + slip)
    assert user.values is values and len(user.session.selection) == 1
    user.drag(at := user.point((4, -3)), at + slip)
    assert len(user.values) == len(values) + 1 and user.canvas.main.port.limits == limits


def test_a_figure_has_the_readouts_and_no_captions(user):
    user.open(table(4))
    change_view(user, readouts=("points",))
    assert "points  120" in user.texts()
    texts = " ".join(svg_texts(svg_of(user)))
    assert "points  120" in texts and "depth" in texts
    assert "Marginal" not in texts and "Distances" not in texts


@pytest.mark.parametrize("scale", [1, 3])
def test_a_figure_is_shaded_at_its_own_resolution(user, scale):
    (image,) = (e for e in ET.fromstring(svg_of(user, scale)).iter() if e.tag.endswith("}image"))
    link = next(value for name, value in image.items() if name.endswith("href"))
    pixels = QImage.fromData(base64.b64decode(link.split(",")[1]))
    assert pixels.width() == approx(scale * (800 - 72), abs=1)


def test_curves_end_at_the_plot_even_where_clip_paths_are_ignored(user):
    user.tab("qda")
    picture = QImage(800, 600, QImage.Format.Format_RGB32)
    with QPainter(picture) as painter:
        QSvgRenderer(svg_of(user)).render(painter)
    pixels = np.frombuffer(picture.constBits(), np.uint32).reshape(600, 800)
    assert (pixels[:, -3:] == 0xFFFFFFFF).all() and (pixels[:3] == 0xFFFFFFFF).all()
    assert (pixels[300, 100:700] != 0xFFFFFFFF).any()
