"""An opened table in the window: what-if changes, exclusion, unlabelled rows and the card."""

import csv
import json

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox
from pytest import approx

from gauss_desktop.document import edits
from gauss_desktop.files.reading import parse_table
from gauss_desktop.files.sources import study_from
from gauss_desktop.scenes.marks import Lines, LinkedPoints, Markers
from gauss_desktop.scenes.plots.overlays import measured_key
from gauss_desktop.ui.filing.figure_dialog import FigureDialog
from gauss_desktop.ui.inspector.rows import TallyRow
from tests.support import clouds, imported, model_of
from tests.ui.canvas_driver import LEFT, RIGHT

OUTLIER = (-7, 6)  # The first row, of class u.
UNLABELLED = (0.3, -5)
AWAY = (6, 5)


def table(size=60, regression=False):
    x, y = clouds(1, size, 2, 2, apart=0)
    x[:, 0] += 6 * y - 3
    lines = [f"r{i},{a:.3f},{b:.3f},{'uv'[y[i]]}" for i, (a, b) in enumerate(x)]
    text = "\n".join(["name,a,b,kind", "Ann,-7,6,u", *lines, "Bo,0.3,-5,", "Cy,8,,v"])
    if regression:
        return imported(text, "b", ["a"], regression=True, identifier="name")
    return imported(text, "kind", ["a", "b"], identifier="name")


@pytest.fixture
def user(user):
    user.open(table(), "lda")
    user.canvas.zoom(0.7)
    user.settle()
    return user


def markers(user, test):
    """Where the markers that pass a test are, in the data's units."""
    panel = user.canvas.main
    found = [m.at for m in panel.drawn if isinstance(m, Markers) and test(m.marker)]
    return panel.port.to_data(np.concatenate([np.zeros((0, 2)), *found]))


def ghosts(user):
    return markers(user, lambda marker: marker.edge == user.session.theme.muted)


def choose(user, where, *path):
    user.click(where, RIGHT)
    menu = QApplication.activePopupWidget()
    for text in path:
        action = next(a for a in menu.actions() if a.text().replace("&", "") == text)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        if menu := action.menu():
            user.qtbot.waitUntil(menu.isVisible)
    user.settle()
    user.activate()


def card(user, where):
    user.move(user.point(where) + QPoint(1, 0))
    user.move(where)
    shown = user.canvas.card
    return [shown.title.text(), *shown.body.text().splitlines()] if shown.isVisible() else []


def bar(user):
    label = user.window.what_if_bar.label
    return label.text() if label.isVisible() else ""


def test_a_click_invents_nothing_until_add_is_chosen(user):
    before = user.study
    user.click(AWAY)
    assert user.study is before
    assert user.window.summary.text().startswith("61 of 63 rows fitted")
    user.keys("A")
    user.click(AWAY)
    assert bar(user) == "What if: 1 row added"
    assert card(user, AWAY)[0] == "Added row · u"
    choose(user, AWAY, "Remove")
    assert user.study.row_counts == before.row_counts
    user.open(table())
    assert user.session.tool == "move"


def test_drawn_data_have_no_move_tool(user):
    user.tab("regression")
    user.keys("M")
    assert user.session.tool == "add"
    user.click((5, 3))
    assert (len(user.values), bar(user)) == (41, "")


@pytest.mark.parametrize("size", [(1440, 880), (1093, 614)])
def test_a_moved_row_has_a_ghost_and_a_bar_that_moves_nothing(user, size):
    user.window.resize(*size)
    user.settle()
    layout = user.canvas.geometry(), user.canvas.main.port, user.window.bar.chips.geometry()
    user.press(OUTLIER)
    user.move(AWAY)
    assert ghosts(user) == approx(np.array([OUTLIER]))
    user.release(AWAY)
    user.drag(AWAY, (5, 4))
    assert ghosts(user) == approx(np.array([OUTLIER]))
    assert bar(user) == "What if: 1 row moved"
    assert layout == (
        user.canvas.geometry(), user.canvas.main.port, user.window.bar.chips.geometry()
    )  # fmt: skip
    shown = user.window.what_if_bar
    assert shown.visibleRegion().boundingRect().size() == shown.size()
    user.window.banner.tell("A notice.")
    user.settle()
    assert not user.window.banner.geometry().intersects(shown.geometry())
    user.button("Revert")
    assert (bar(user), len(ghosts(user)), user.values[0].tolist()) == ("", 0, list(OUTLIER))
    user.keys("Ctrl+Z")
    assert bar(user) == "What if: 1 row moved"


def test_the_card_gives_the_posterior_before_and_after(user):
    before = model_of(user.study, "lda").posteriors(user.values[:1])[0, 0]
    assert card(user, OUTLIER) == ["Ann · u", "Measured −7, 6", f"P(u) {before:.3f}"]
    assert card(user, AWAY) == []
    user.drag(OUTLIER, AWAY)
    after = model_of(user.study, "lda").posteriors(user.values[:1])[0, 0]
    assert card(user, AWAY) == [
        "Ann · u", "Measured −7, 6", f"P(u) {before:.3f} → {after:.3f}", "Classified as v",
    ]  # fmt: skip


@pytest.mark.parametrize("mode", ["plane", "line"])
def test_compare_shows_logistic_regressions_measured_boundary(user, mode):
    user.session.do("Logistic", edits.set_settings(cost_model="logistic"))
    user.session.do("Ridge", edits.set_options(ridge=1.0))
    user.tab("costs")
    user.menu(f"mode:{mode}")
    boundary = user.boundary()
    user.session.do("Relabel", edits.relabel(np.arange(1, 20, 2), 1))
    user.settle()
    user.button("Compare")
    (line,) = [m for m in user.marks(Lines) if m.colour == measured_key(user.frame).colour]
    drawn = line.path[np.isfinite(line.path[:, 0])]
    assert user.canvas.main.port.to_data(drawn) == approx(boundary)
    assert user.boundary()[0] != approx(boundary[0])


def test_compare_shows_the_measured_boundary_and_numbers(user):
    boundary = user.boundary()
    mean = user.study.points.moments.means[0, 0]
    user.drag(OUTLIER, AWAY)
    user.button("Compare")
    user.wait()
    (line,) = [m for m in user.marks(Lines) if m.colour == measured_key(user.frame).colour]
    drawn = line.path[np.isfinite(line.path[:, 0])]
    assert user.canvas.main.port.to_data(drawn) == approx(boundary)
    cells = [placed.cell for placed in user.sheet("Measured and what if").cells]
    first = [cell.text for cell in cells].index("Mean of a") + 2
    assert [c.value for c in cells[first : first + 2]] == approx([mean, mean + 13 / 31], abs=0.01)


def test_the_menu_excludes_includes_relabels_and_reverts(user):
    colour = user.frame.state.colour(0)
    choose(user, OUTLIER, "Exclude")
    assert (user.study.row_counts.excluded, bar(user)) == (1, "")
    assert user.window.summary.text().startswith("60 of 63 rows fitted")
    assert markers(user, lambda m: m.edge == colour and not m.query) == approx(np.array([OUTLIER]))
    assert card(user, OUTLIER)[0] == "Ann · u · excluded"
    choose(user, OUTLIER, "Include")
    choose(user, OUTLIER, "Relabel", "v")
    assert bar(user) == "What if: 1 row relabelled"
    assert card(user, OUTLIER)[:3] == ["Ann · v", "Measured −7, 6", "Measured as u"]
    choose(user, OUTLIER, "Revert")
    assert user.study.row_counts == (63, 61, 1, 1, 0, 0)


def test_the_menu_of_a_selected_row_acts_on_the_selection(user):
    user.keys("Ctrl+A")
    choose(user, OUTLIER, "Exclude 61 rows")
    assert user.study.row_counts.excluded == 61
    assert user.notice == "Every row that could be fitted is excluded."
    user.button("Include all")
    assert len(user.values) == 61


@pytest.mark.parametrize("how", ["delete", "erase", "clear", "remove-class"])
def test_removing_only_excludes(user, how):
    user.click(OUTLIER)
    if how == "erase":
        user.keys("E")
        user.click(OUTLIER)
    else:
        user.menu(how)
    assert len(user.study.dataset) == 63
    assert user.study.dataset.excluded[0]


def test_an_unlabelled_row_is_classified_during_a_drag(user):
    def colours():
        marks = [m for m in user.marks(Markers) if m.marker.query and len(m.at)]
        return [mark.marker.edge for mark in marks]

    assert markers(user, lambda marker: marker.query) == approx(np.array([UNLABELLED]))
    assert card(user, UNLABELLED)[0] == "Bo · no label"
    for k in (0, 1):
        user.press(user.handle("Move class", k))
        user.move(UNLABELLED)
        assert colours() == [user.frame.state.colour(k)]
        user.keys("Esc")
        user.release(UNLABELLED)


def test_a_row_without_a_response_rides_on_the_line(user):
    user.open(table(regression=True))
    user.drag(OUTLIER, (-7, 0))
    line = user.frame.results.line
    expected = [[8, line.intercept + 8 * line.coefficients[0]]]
    assert markers(user, lambda marker: marker.query) == approx(np.array(expected))


def test_compare_keeps_the_measured_line_while_a_point_is_dragged(user):
    user.open(table(regression=True))
    slope, intercept = np.polyfit(*user.values.T, 1)
    user.drag(OUTLIER, (-7, 0))
    user.button("Compare")
    user.press((-7, 0))
    user.move((-7, -4))
    (line,) = [m for m in user.marks(Lines) if m.colour == measured_key(user.frame).colour]
    x, y = user.canvas.main.port.to_data(line.path).T
    assert y == approx(intercept + slope * x)
    assert user.reading("Measured and what if", "intercept") == approx(intercept)
    user.release((-7, -4))


def test_a_chart_names_its_rows_too(user):
    user.open(table(regression=True))
    user.layer("residual-plot")
    panel = user.canvas.panels[-1]
    (linked,) = user.marks(LinkedPoints)
    user.move(user.pixel(linked.at[0], panel))
    assert user.canvas.card.title.text() == "Ann"


def test_an_unlabelled_row_can_be_moved_and_stays_unlabelled(user):
    user.drag(UNLABELLED, (-5, -4))
    assert user.study.row_counts == (63, 61, 1, 1, 0, 1)
    assert ghosts(user) == approx(np.array([UNLABELLED]))
    assert card(user, (-5, -4))[-1] == "Classified as u"


def test_the_data_page_counts_each_kind_of_row_and_shows_it(user):
    choose(user, OUTLIER, "Exclude")
    user.session.do("Relabel", edits.relabel(np.array([0]), 1))
    names = {"Unlabelled": "Bo", "Excluded": "Ann", "With a missing": "Cy", "Changed": "r0"}
    for kind, name in names.items():
        row = user.seek(TallyRow, lambda row, kind=kind: row.control.label.startswith(kind))
        assert row.count.text() == "1"
        QTest.mouseClick(row.link, LEFT)
        user.wait()
        assert user.column("name") == [name]
    user.menu("sample:Three classes")
    assert user.numbers("Rows") == approx([100, 40, 0.4, 36, 0.36, 24, 0.24])


def test_a_message_written_into_an_opened_corpus_is_a_what_if(user):
    corpus = parse_table("text,kind\nbuy it now,spam\nsee you soon,ham\nbuy more,spam\n", "t")
    user.open(study_from(corpus, "kind", None, "text", True))
    QTest.keyClicks(user.window.composer.box, "see it")
    user.menu("add")
    assert bar(user) == "What if: 1 row added"
    user.button("Compare")
    assert user.numbers("Measured and what if")[:2] == [3, 4]
    user.button("Revert")
    assert len(user.study.dataset) == 3


def export(user, command, data):
    """Move a row, exclude another, and start an export. Enter chooses the measured data."""
    user.drag(OUTLIER, AWAY)
    user.session.select(np.array([1]))
    user.settle()
    user.keys("Del")
    user.menu(command)
    box = user.find(QMessageBox)
    assert "1 row moved" in box.text()
    if data == "measured":
        QTest.keyClick(box, Qt.Key.Key_Return)
    else:
        QTest.mouseClick(next(b for b in box.buttons() if b.text() == "What-if data"), LEFT)
    user.wait()


NOTES = {
    "measured": "Measured data: 60 of 63 rows fitted, 1 excluded",
    "what-if": "What-if data: 1 row moved, 60 of 63 rows fitted, 1 excluded",
}


@pytest.mark.parametrize("data", NOTES)
def test_exported_parameters_record_the_choice(user, tmp_path, data):
    measured = user.values[2:][user.study.points.labels[2:] == 0].sum(0)
    export(user, "export", data)
    user.give_file(tmp_path / "m.json")
    record = json.loads((tmp_path / "m.json").read_text("utf-8"))
    first = OUTLIER if data == "measured" else AWAY
    assert record["means"][0] == approx((measured + first) / 30, abs=0.005)
    assert record["data"] == data
    assert list(record["rows"].values()) == [63, 60, 1, 1, 1, data == "what-if"]


@pytest.mark.parametrize("data", NOTES)
def test_exported_rows_are_marked_and_unlabelled_ones_predicted(user, tmp_path, data):
    export(user, "export-predictions", data)
    user.give_file(tmp_path / "p.csv")
    lines = (tmp_path / "p.csv").read_text("utf-8-sig").splitlines()
    rows = {row["name"]: row for row in csv.DictReader(lines)}
    statuses = [rows[name]["row_status"] for name in ("Ann", "r0", "Bo", "Cy")]
    assert statuses == ["fitted", "excluded", "unlabelled", "missing"]
    assert rows["Ann"]["row_origin"] == ("measured" if data == "measured" else "moved")
    assert (float(rows["Ann"]["a"]) == -7) == (data == "measured")
    assert rows["Bo"]["predicted"] in ("u", "v")


@pytest.mark.parametrize("data", NOTES)
def test_a_figure_says_which_data_it_shows(user, tmp_path, data):
    export(user, "export-figure", data)
    dialog = user.find(FigureDialog)
    assert dialog.chosen.frame.state.study.origin == data
    dialog.accept()
    user.give_file(tmp_path / "f.svg")
    assert NOTES[data] in (tmp_path / "f.svg").read_text("utf-8")


@pytest.mark.parametrize("data", NOTES)
def test_the_copied_working_says_which_data_it_is_of(user, data):
    export(user, "copy-latex", data)
    assert QApplication.clipboard().text().startswith(f"% {NOTES[data]}\n")
