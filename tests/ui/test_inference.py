"""Tests, intervals and their charts, as a user meets them."""

import csv

import numpy as np
import pytest
import statsmodels.api as sm
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from pytest import approx

from gauss_desktop.analysis.discriminants import discriminants
from gauss_desktop.document import classes, edits
from gauss_desktop.files.reading import read_table
from gauss_desktop.files.samples import load_sample
from gauss_desktop.files.sources import study_from
from gauss_desktop.locations import RESOURCES
from gauss_desktop.scenes.marks import Lines, LinkedPoints, Markers
from tests.support import clouds, edited, imported, study_of
from tests.ui.canvas_driver import LEFT

SHIFT = Qt.KeyboardModifier.ShiftModifier


def least_squares(values):
    return sm.OLS(values[:, -1], sm.add_constant(values[:, :-1])).fit()


def clipboard():
    return [line.split("\t") for line in QGuiApplication.clipboard().text().split("\n")]


def linked(panel):
    return next(mark for mark in panel.marks if isinstance(mark, LinkedPoints))


@pytest.fixture
def line(user):
    user.open(study_of(clouds(1, 40)[0]), "regression")
    return user


def test_the_tests_follow_a_drag_and_copy_as_one_table(line):
    line.section("coefficient-tests")
    before = line.numbers("Coefficients")
    end = line.point(line.values[3] + (0, 2))
    line.press(line.values[3])
    line.move(end)
    live = line.numbers("Coefficients")
    line.release(end)
    oracle = least_squares(line.values)
    assert live != approx(before)
    assert live[4:8] == approx(
        [oracle.params[1], oracle.bse[1], oracle.tvalues[1], oracle.pvalues[1]]
    )
    line.sheet("Coefficients").setFocus(Qt.FocusReason.TabFocusReason)
    line.keys("Ctrl+A", "Ctrl+C")
    _, headings, _, slope = clipboard()
    assert headings == ["", "estimate", "std. error", "t", "p", "95% low", "95% high"]
    assert list(map(float, slope[-2:])) == approx(oracle.conf_int()[1])
    assert "<td>std. error</td>" in QGuiApplication.clipboard().mimeData().html()


def test_some_cells_copy_with_their_headings_and_one_alone(line):
    sheet = line.sheet("Coefficients")
    boxes = [b for b, p in zip(sheet.boxes, sheet.cells, strict=True) if p.cell.value is not None]
    QTest.mouseClick(sheet.viewport(), LEFT, pos=boxes[1].center().toPoint())
    line.keys("Ctrl+C")
    assert np.shape(clipboard()) == (1, 1)
    QTest.mouseClick(sheet.viewport(), LEFT, SHIFT, boxes[3].center().toPoint())
    line.keys("Ctrl+C")
    assert clipboard()[0] == ["", "std. error"]
    assert [row[0] for row in clipboard()[1:]] == ["Intercept", "f0"]


def test_a_ridge_moves_the_line_and_withholds_the_p_values(user):
    user.open(study_of([(0, 1), (1, 2), (2, 2), (3, 5)]), "regression")
    user.type_into(user.slider("Ridge λ").field, "0.25")
    user.section("coefficient-tests")
    table = user.sheet("Coefficients").source.sheet.source
    assert user.numbers("Coefficients") == approx([1, 1])
    assert "withheld" in table.note
    x, y = user.boundary().T
    assert y == approx(1 + x)


def test_the_charts_are_linked_to_the_rows(line):
    line.button("Normal Q–Q")
    line.button("Leverage")
    _, quantiles, leverage = line.canvas.panels
    oracle = least_squares(line.values).get_influence()
    expected = np.column_stack([oracle.hat_matrix_diag, oracle.resid_studentized_internal])
    assert leverage.port.to_data(linked(leverage).at) == approx(expected)
    assert line.numbers("Most influential rows")[2] == approx(oracle.cooks_distance[0].max())

    line.click(line.point(expected[expected[:, 0].argmax()], leverage))
    assert line.session.selection.tolist() == [expected[:, 0].argmax()]
    limits = quantiles.port.limits
    corner = 0.99 * limits.x1, 0.99 * limits.y1
    line.press(line.point(corner, quantiles))
    line.move(line.point((0, 1), quantiles))
    line.release(line.point((0, 1), quantiles))
    assert line.session.selection.tolist() == np.flatnonzero(expected[:, 1] > 1).tolist()

    line.click(line.point(line.values[5]))
    *_, halos = (mark for mark in leverage.marks if isinstance(mark, Markers))
    assert leverage.port.to_data(halos.at) == approx(expected[[5]])


def test_a_long_table_keeps_its_extreme_rows_in_the_charts(user):
    values = clouds(2, 30_000, classes=1)[0]
    values[12_345, 1] += 30
    user.open(study_of(values), "regression")
    user.button("Normal Q–Q")
    user.wait()
    panel = user.canvas.panels[1]
    assert len(linked(panel).rows) < 2000
    assert linked(panel).rows[-1] == 12_345
    assert panel.port.to_data(linked(panel).at[-1])[0] == approx(4.1494, abs=1e-4)


def test_the_canonical_plot_shows_the_scores_of_any_two_functions(user):
    x, y = clouds(3, 120, 5, classes=4)
    user.open(edited(study_of(x, y), classes.set_priors([1, 2, 3, 4])), "lda")
    user.button("Canonical plot")
    user.choose("Up", "Discriminant 3")
    found = discriminants(user.frame.results.model, user.study.points.moments)
    plane = user.frame.results.plane
    assert plane.show(x) == approx(found.scores(x)[:, [0, 2]])
    assert plane.correlations == approx(found.structure[:, [0, 2]])
    assert user.canvas.main.plot.labels[1] == f"Discriminant 3 ({found.proportions[2]:.1%})"
    assert {f"f{j}" for j in range(5)} <= set(user.texts())

    user.type_into(user.slider("Coverage, %").field, "50")
    ring = next(mark for mark in user.marks(Lines) if "50%" in mark.tip)
    radii = np.hypot(*(user.canvas.main.port.to_data(ring.path) - found.centroids[0, [0, 2]]).T)
    assert radii[np.isfinite(radii)] == approx((2 * np.log(2) * 116 / 120) ** 0.5)
    user.choose("Across", "Discriminant 3")
    assert user.study.view.functions == (2, 0)


def test_derived_terms_have_their_canonical_plot_as_a_chart(user):
    table = read_table(RESOURCES / "samples" / "iris.csv")
    terms = [f"log({name})" for name in table.names[:4]]
    user.open(study_from(table, "species", terms, "classes", True), "lda")
    user.button("Canonical plot")
    found = discriminants(user.frame.results.model, user.study.points.moments)
    panel = user.canvas.panels[-1]
    assert panel.port.to_data(linked(panel).at) == approx(found.scores(user.values))
    assert set(terms) <= set(user.texts())


def test_scores_are_exported_beside_the_rows(user, tmp_path):
    user.open(load_sample("Iris"), "lda")
    user.button("Export scores")
    user.give_file(tmp_path / "scores.csv")
    first = next(
        csv.DictReader((tmp_path / "scores.csv").read_text(encoding="utf-8-sig").splitlines())
    )
    assert [float(first["LD1"]), float(first["LD2"])] == approx([-8.061800, 0.3004206])  # R's


def test_a_row_like_no_class_is_flagged(user):
    x, y = clouds(1, 90)
    x[7] = 9, -9
    user.open(edited(study_of(x, y), edits.set_view(probe=(0.0, 0.0))), "lda")
    user.button("Flag rows")
    table = user.sheet("Least typical rows").source.sheet.source
    assert table.rows[0][0] == "Row 8"
    assert user.reading("Rows like no class", "Rows below") == len(table.rows) == 1
    user.keys("Ctrl+T")
    user.pick_option(user.window.drawer.filter, "Like no class")
    user.wait()
    (shown,) = user.column("typicality")
    assert float(shown.replace("−", "-")) == approx(table.rows[0][1], rel=0.01)


def test_an_unlabelled_row_is_flagged_too(user):
    rows = ["0,0,a", "1,1,a", "0,1,a", "4,4,b", "5,4,b", "4,5,b", "0,0.5,", "2,9,"]
    user.open(imported("\n".join(["u,v,c", *rows]), "c", ["u", "v"]), "lda")
    user.layer("atypical")
    assert "Like no class (1)" in user.texts()
