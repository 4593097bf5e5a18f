import json

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from pytest import approx
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

from gauss_desktop.document import examples
from gauss_desktop.files.samples import SAMPLES
from gauss_desktop.scenes.marks import Area, Image, Lines
from gauss_desktop.scenes.tabs import TABS
from gauss_desktop.ui.filing.import_dialog import ImportDialog
from tests.ui.canvas_driver import LEFT


@pytest.mark.parametrize("tab", list(TABS)[:5])
def test_every_tab_opens_on_a_fit_and_exports_it(user, tab, tmp_path):
    user.tab(tab)
    assert len(user.boundary()) and not user.notice
    user.keys("Ctrl+E")
    user.give_file(tmp_path / "fit")
    record = json.loads((tmp_path / "fit.json").read_text(encoding="utf-8"))
    assert (record["model"], record["n"]) == (user.frame.state.model, len(user.values))


def test_the_six_points_in_the_inspector(user):
    user.menu("sample:Six points")
    assert user.numbers("Boundary") == approx([4.5, 6, -2.25])
    assert user.numbers("Posteriors at the probe")[2] == approx(0.90465, abs=1e-5)
    assert user.numbers("Confusion matrix") == [3, 0, 0, 3]
    assert user.reading("Fit", "Free parameters") == 8
    assert user.boundary() @ [4.5, 6] == approx(2.25)
    assert "39.3%, 86.5%, 98.9%" in user.canvas.main.plot.footnote and "2" in user.texts()
    user.choose("Divide by", "N − K")
    assert user.numbers("Boundary") == approx([3, 4, -1.5])
    user.enter("Probe", 0, "1/2")
    assert user.numbers("Posteriors at the probe")[::2] == approx([0.5, 0.5])


def test_the_probe_can_be_dragged_and_placed(user):
    user.drag(user.handle("Move probe"), (3, -3))
    assert user.study.view.probe == approx((3, -3), abs=0.03)
    user.keys("P")
    user.click((-4, 3))
    assert user.study.view.probe == approx((-4, 3), abs=0.03) and len(user.values) == 100


def test_the_four_points_in_the_inspector(user):
    user.menu("sample:Four points")
    assert user.numbers("Coefficients")[::2] == approx([0.7, 1.2])
    assert user.numbers("Fit")[:4] == approx([0.8, 1.8, 0.45, 0.9])
    assert user.numbers("Prediction")[:3] == approx([3.7, 0.45**0.5, 1.3148], abs=1e-4)


def test_a_cost_moves_the_boundary_and_a_prior_moves_the_shading_too(user):
    user.open(examples.six_points(), "costs")
    shading = user.marks(Image)[0].pixels
    user.enter("Cost matrix", 1, "4")
    assert user.slider("Threshold").field.text() == "0.8"
    assert user.boundary() @ [4.5, 6] == approx(2.25 + np.log(4))
    assert np.array_equal(user.marks(Image)[0].pixels, shading)
    assert any(mark.dash for mark in user.marks(Lines))
    user.type_into(user.slider("Threshold").field, "0.2")
    assert user.numbers("Cost matrix") == [0, 1, 4, 0]
    user.tab("lda")
    assert user.boundary() @ [4.5, 6] == approx(2.25)
    user.choose("Priors", "Deployment")
    user.type_into(user.slider("π of 1").field, "80%")
    assert user.boundary() @ [4.5, 6] == approx(2.25 - np.log(4))
    assert not np.array_equal(user.marks(Image)[0].pixels, shading)


@pytest.mark.parametrize("text, words", [("0", "must cost more"), ("four", "not a number")])
def test_a_bad_cost_is_explained_and_not_applied(user, text, words):
    user.open(examples.six_points(), "costs")
    user.enter("Cost matrix", 1, text)
    assert words in user.notice and user.study.settings.costs is None


@pytest.mark.parametrize("start", [7, 70], ids=["handle", "track"])
def test_a_slider_is_live_and_one_undo_step(user, start):
    track, line = user.slider("Ridge λ").track, user.boundary()
    QTest.mousePress(track, LEFT, pos=QPoint(start, track.height() // 2))
    for x in (40, 90):
        QTest.mouseMove(track, QPoint(x, track.height() // 2))
        user.settle()
    assert user.frame.state.settings.options["ridge"] > 0 and not np.array_equal(
        user.boundary(), line
    )
    QTest.mouseRelease(track, LEFT)
    assert len(user.session.undoable) == 1 and user.study.settings.options["ridge"] > 0


@pytest.mark.parametrize(
    "layer", ["points", "shading", "boundary", "contours", "ellipses", "means", "errors", "probe"]
)
def test_each_layer_changes_the_picture_and_can_be_undone(user, layer):
    picture = user.picture()
    user.layer(layer)
    assert (user.picture() != picture).any()
    user.keys("Ctrl+Z")
    assert (user.picture() == picture).all()


def test_numbers_can_be_selected_and_copied(user):
    sheet = user.sheet("Confusion matrix")
    QTest.mousePress(sheet.viewport(), LEFT, pos=sheet.boxes[5].center().toPoint())
    QTest.mouseMove(sheet.viewport(), sheet.boxes[10].center().toPoint())
    QTest.mouseRelease(sheet.viewport(), LEFT, pos=sheet.boxes[10].center().toPoint())
    user.keys("Ctrl+C")
    (a, b, _), (c, d, _), _ = user.frame.results.training_errors.counts
    assert QGuiApplication.clipboard().text() == f"\tA\tB\nA\t{a}\t{b}\nB\t{c}\t{d}"


def test_a_classifier_from_an_empty_canvas_one_click_at_a_time(user):
    user.tab("qda")
    user.keys("Ctrl+N", "G")
    assert "no points" in user.notice
    user.click((-2, 0))
    assert "second class" in user.notice
    user.button("Start the second class")
    user.click((2, 0))
    assert "“x₁” is constant within each class" in user.notice
    user.click((3, 0))
    assert "within class “A” (1 point" in user.notice
    user.button("Pool with LDA")
    assert "“x₂” is left out" in user.notice and len(user.boundary())
    user.keys("Ctrl+Z", "1")
    user.click((-2, 2))
    user.click((-3, 1))
    assert "class “B” (2 points, where QDA needs 3)" in user.notice
    assert any(mark.dash for mark in user.marks(Lines)) and not len(user.boundary())
    user.button("Add ridge")
    assert not user.notice and len(user.boundary())
    user.keys("Ctrl+Z", "2")
    user.click((2, 1))
    assert not user.notice and len(user.boundary())


def test_a_regression_from_an_empty_canvas_one_click_at_a_time(user):
    user.tab("regression")
    user.keys("Ctrl+N", "G")
    user.click((-2, 1))
    assert "“x” is left out" in user.notice
    user.click((2, 2))
    assert "SSE = 0" in user.notice and len(user.boundary()) and not user.marks(Area)
    user.click((3, -1))
    assert not user.notice and user.marks(Area)


def test_without_a_fit_export_says_why(user):
    user.keys("Ctrl+N")
    user.click((0, 2))
    user.keys("Ctrl+E")
    assert "second class" in user.message()


PLOTTED = [name for name, sample in SAMPLES.items() if not sample.levels]


@pytest.mark.parametrize("name", [*PLOTTED, *examples.WORKED])
def test_every_sample_opens_fitted_and_wholly_in_view(user, name):
    user.menu(f"sample:{name}")
    user.wait()
    panel = user.canvas.main
    shown = np.array(panel.plot.plane.positions(user.study.points)).T
    assert panel.port.holds(panel.port.to_pixels(shown), 0).all()
    counted = "coefficients" if user.study.schema.regression else "parameters"
    assert user.study.schema.title == name and counted in user.window.summary.text()


def test_an_edited_table_exports_what_scikit_learn_fits(user, tmp_path):
    user.tab("qda")
    user.menu("sample:Penguins: species by bill")
    user.wait()
    assert "Skipped 2 rows" in user.notice
    row = user.values[:, 0].argmax()
    user.drag(user.values[row], (40, 14))
    assert user.values[row] == approx([40, 14], abs=0.1)
    user.keys("Ctrl+E")
    user.button("What-if data")
    user.give_file(tmp_path / "penguins.json")
    record = json.loads((tmp_path / "penguins.json").read_text(encoding="utf-8"))
    oracle = QuadraticDiscriminantAnalysis(store_covariance=True)
    oracle.fit(user.values, user.study.points.labels)
    assert np.array(record["means"]) == approx(oracle.means_, rel=1e-12)
    assert np.array(record["covariances"]) == approx(np.array(oracle.covariance_), rel=1e-10)


def test_opening_a_table_and_choosing_its_columns(user, tmp_path):
    path = tmp_path / "table.tsv"
    path.write_text(
        "ID\ta\tb\tkind\n" + "".join(f"{i}\t{i % 5}\t{i * i}\t{'uv'[i % 2]}\n" for i in range(12)),
        encoding="utf-8",
    )
    user.keys("Ctrl+O")
    user.give_file(path)
    assert user.find(ImportDialog).message.text().startswith("12 rows, 4 columns.")
    user.button("Open")
    user.wait()
    schema = user.study.schema
    assert (schema.features, schema.target, schema.class_names) == (("a", "b"), "kind", ["u", "v"])
    user.keys("Ctrl+Z")
    assert len(user.values) == 100


def test_a_bad_table_is_explained_and_the_work_is_kept(user, tmp_path):
    path, before = tmp_path / "table.csv", user.study
    path.write_text("a,kind\n1,u\n2..0,u\n3,v\n4,v\n", encoding="utf-8")
    user.keys("Ctrl+O")
    user.give_file(path)
    user.button("Open")
    user.wait()
    assert "Line 3" in user.find(ImportDialog).message.text() and user.study is before


def test_a_click_selects_a_slider_s_number_for_typing_over(user):
    user.open(examples.six_points(), "costs")
    field = user.slider("Threshold").field
    QTest.mouseClick(
        user.window.windowHandle(), LEFT, pos=field.mapTo(user.window, field.rect().center())
    )
    user.settle()
    QTest.keyClicks(field, "0.2\r")
    assert user.study.settings.costs == ((0, 1), (4, 0))


@pytest.mark.parametrize("tab", TABS)
def test_tab_goes_down_the_inspector_through_named_controls(user, tab):
    user.tab(tab)
    inspector, heights = user.window.inspector, []
    inspector.views[inspector.shown[0]].heading.setFocus()
    for _ in range(25):
        widget = user.window.focusWidget()
        if not inspector.isAncestorOf(widget):
            break
        assert widget.accessibleName() or widget.text()
        heights.append(widget.mapTo(inspector.panel.body, widget.rect().center()).y())
        QTest.keyClick(widget, Qt.Key.Key_Tab)
    assert len(heights) > len(inspector.shown) and (np.diff(heights) > -5).all()
