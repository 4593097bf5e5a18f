"""Choose the best variables, and wide tables, in the window."""

import json
import threading
import tracemalloc

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QPushButton
from pytest import approx

from gauss_desktop import progress
from gauss_desktop.cli import main
from gauss_desktop.data.points import Points
from gauss_desktop.document import edits, variables
from gauss_desktop.files.project import save
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import PAGES
from gauss_desktop.teaching.sections import with_teaching
from gauss_desktop.ui import choosing
from gauss_desktop.ui.filing.import_dialog import ImportDialog
from gauss_desktop.ui.inspector.sheet import SheetView
from gauss_desktop.ui.jobs import Task
from gauss_desktop.ui.selection_dialog import SelectionDialog
from tests.cli.test_select import csv, noise
from tests.support import imported
from tests.ui.canvas_driver import LEFT


def table(n, d, signal=0.0, regression=False):
    x, y = noise(n, d)
    x[:, 7] += signal * y
    if regression:
        y = 3 * x[:, 7] + x[:, 2] + np.random.default_rng(1).normal(size=n) / 9
    return imported(csv(x, y), "y", [f"g{j}" for j in range(d)], regression)


def chooser(user):
    user.wait(background=False)
    return user.find(SelectionDialog)


def click_curve(dialog, number):
    panel = dialog.chart.grid.panels[0]
    x = panel.port.to_pixels([number, 0])[0] + panel.corner[0]
    QTest.mouseClick(dialog.chart.viewport(), LEFT, pos=QPoint(round(x), 60))


def test_the_picked_number_is_one_step_and_its_error_stays_honest(user, tmp_path, capsys):
    user.open(table(60, 1200), "lda")
    steps = len(user.session.undoable)
    assert "takes up to 1,000" in user.window.banner.label.text()
    user.button("Choose the best…")
    dialog = chooser(user)
    click_curve(dialog, 8)
    assert dialog.ok.text() == "Keep 8 variables"
    promised = dialog.readout.text()
    listed = tuple(dialog.order.topLevelItem(i).text(1) for i in range(8))
    QTest.mouseClick(dialog.ok, LEFT)
    user.wait()
    assert user.study.schema.features == listed and user.study.view.axes == (0, 1)
    assert user.session.undoable[steps:] == ("Keep 8 variables",)

    user.session.set_page("evaluate")
    user.wait()
    error = user.frame.results.held_out("lda").evaluation.error.value
    assert error > 0.35 and f"{100 * error:.1f} %" in promised
    assert user.frame.results.training("lda").error.value < 0.05
    save(tmp_path / "p.gauss", user.session.project())
    assert main(["evaluate", str(tmp_path / "p.gauss")]) == 0
    assert json.loads(capsys.readouterr().out)["error_rate"] == approx(error)

    user.keys("Ctrl+Z")
    assert len(user.study.schema.features) == 1200 and user.study.schema.selection is None


def test_a_regression_suggests_its_true_size_and_takes_the_keys(user):
    user.open(table(30, 40, regression=True))
    assert "fewer rows (30) than features (40)" in user.window.banner.label.text()
    user.button("Choose the best…")
    dialog = chooser(user)
    assert dialog.keep.value() == 2 and "RMSE" in dialog.readout.text()
    QTest.keyClick(dialog.keep, Qt.Key.Key_Up)
    QTest.keyClick(dialog.keep, Qt.Key.Key_Return)
    user.wait()
    assert user.study.schema.features[:2] == ("g7", "g2") and len(user.study.schema.features) == 3
    user.menu("use-all")
    user.wait()
    assert user.study.schema.features == tuple(f"g{j}" for j in range(40))


def test_the_data_page_lists_the_choice_and_ends_it(user):
    user.open(table(40, 9, 3), "lda")
    user.session.set_page("data")
    user.button("Choose the best…")
    dialog = chooser(user)
    second = dialog.order.visualItemRect(dialog.order.topLevelItem(1))
    QTest.mouseClick(dialog.order.viewport(), LEFT, pos=second.center())
    QTest.mouseClick(dialog.ok, LEFT)
    user.wait()
    sheet = user.find(SheetView, lambda view: view.accessibleName() == "Chosen variables")
    texts = [placed.cell.text for placed in sheet.cells]
    assert texts[2:4] == ["1", "g7"] and texts[5:7] == ["2", user.study.schema.features[1]]
    assert 1 > float(texts[4]) > float(texts[7])

    def warned():
        user.wait()
        labels = user.window.inspector.findChildren(QLabel)
        return any(label.isVisible() and "rows have changed" in label.text() for label in labels)

    assert not warned()
    user.session.do("Move", edits.put(np.array([0]), Points.of([[900, 0]], 0, 2)))
    assert warned() and user.study.schema.features[0] == "g7"
    with pytest.raises(Refusal, match="first use all"):
        variables.with_columns(user.study, ["g0"])
    user.button("Use all 9")
    user.wait()
    assert len(user.study.schema.features) == 9 and user.study.schema.selection is None


@pytest.mark.parametrize(("d", "said"), [(1100, "more than the 1,000"), (50, "fewer rows")])
def test_the_preview_says_that_a_table_is_wide_and_offers_the_choice(user, tmp_path, d, said):
    (tmp_path / "genes.csv").write_bytes(csv(*noise(30, d)).encode())
    user.menu("open")
    user.give_file(tmp_path / "genes.csv")
    preview = user.find(ImportDialog)
    assert said in preview.message.text()
    QTest.mouseClick(preview.choose, LEFT)
    QTest.mouseClick(chooser(user).ok, LEFT)
    user.wait()
    assert len(user.study.schema.candidates.terms) == d > len(user.study.schema.features)


def test_a_long_axis_menu_is_listed_in_runs(user):
    user.open(table(20, 450), "naive-bayes")
    menu = user.window.bar.folded_axes.menu()
    menu.aboutToShow.emit()
    runs = menu.actions()[0].menu().actions()
    assert [run.text() for run in runs] == ["g0 … g199", "g200 … g399", "g400 … g449"]
    user.pick_from(runs[2].menu(), "g403")
    assert user.study.view.axes == (403, 1)


def test_cancel_stops_the_curve_and_changes_nothing(user, monkeypatch):
    stopped = threading.Event()

    def endless(*_):
        try:
            while not stopped.wait(0.01):
                progress.watcher.get()(0.5)
        finally:
            stopped.set()

    monkeypatch.setattr(choosing, "selection_curve", endless)
    user.open(table(30, 9))
    before = user.study
    user.menu("choose-best")
    task = user.window.findChild(Task)
    user.qtbot.waitUntil(task.isVisible)
    QTest.mouseClick(task.findChild(QPushButton), LEFT)
    assert stopped.wait(10) and user.study is before
    assert user.window.findChild(SelectionDialog) is None


def test_the_curve_ends_where_a_fold_has_no_fit(user):
    user.open(table(20, 40, 3), "qda")
    user.menu("choose-best")
    dialog = chooser(user)
    assert dialog.keep.maximum() == 8  # A fold has nine rows of each class.
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert user.study.schema.selection is None


@pytest.mark.parametrize("tab", ["lda", "qda"])
def test_shrinkage_is_offered_when_rows_are_few(user, tab):
    user.open(table(20, 40), tab)
    assert "fewer rows (20) than features (40)" in user.window.banner.label.text()
    user.button("Shrink to the diagonal")
    assert user.frame.results.classifier is not None


@pytest.mark.parametrize("mode", ["Plane", "Surface", "Both"])
def test_a_regression_that_is_too_wide_is_a_missing_fit_in_every_view(user, mode):
    user.open(table(20, 1100, regression=True))
    user.button(mode)
    user.wait()
    assert user.frame.results.line is None
    assert "takes up to 1,000" in user.window.banner.label.text()


def test_a_wide_table_is_dragged_and_shown_without_a_square_matrix(user):
    d = 2500
    user.open(table(30, d, 2), "lda")
    user.button("Use naive Bayes")
    before = user.frame.results.mixture.means[0, 0]
    tracemalloc.start()
    try:
        user.session.set_tool("select")
        user.drag(user.values[0, :2], user.values[0, :2] + [0.6, 0])
        for tab in ("naive-bayes", "lda"):
            user.tab(tab)
            user.session.set_opened(s.id for s in with_teaching(user.window.tab.sections))
            for page in PAGES:
                user.session.set_page(page)
                user.wait()
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    user.tab("naive-bayes")
    assert user.frame.results.mixture.means[0, 0] - before == approx(0.6 / 15, rel=0.1)
    assert peak < 8 * d * d / 2
