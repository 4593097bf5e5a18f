import csv
import json
import xml.etree.ElementTree as ET

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QDoubleSpinBox
from pytest import approx

from gauss_desktop.document import examples
from gauss_desktop.ui.filing.import_dialog import ImportDialog
from tests.support import clouds, study_of
from tests.ui.canvas_driver import LEFT, PLAIN, SHIFT


def awkward_table(path, seed=1, n=200):
    """13 features with semicolons, decimal commas, an ID column and gaps; 30% positive."""
    rng = np.random.default_rng(seed)
    ill = np.arange(n) % 10 < 3
    cells = [
        [f"{v:.2f}".replace(".", ",") for v in row]
        for row in rng.normal(ill[:, None] * 0.7, 1, (n, 13))
    ]
    cells[5][2] = cells[17][9] = ""
    lines = [
        ";".join([str(1000 + i), *row, "yes" if ill[i] else "no"]) for i, row in enumerate(cells)
    ]
    path.write_text(
        "\n".join([";".join(["ID", *(f"m{j}" for j in range(13)), "ill"]), *lines]),
        encoding="utf-8",
    )
    return path


def open_table(user, path):
    user.keys("Ctrl+O")
    user.give_file(path)
    user.button("Open")
    user.wait()


def test_from_an_awkward_table_to_a_workbook(user, tmp_path):
    user.tab("costs")
    open_table(user, awkward_table(tmp_path / "clinic.csv"))
    assert "Skipped 2 rows" in user.notice and user.values.shape == (198, 13)
    user.enter("Cost matrix", 2, "10")
    user.choose("Priors", "Deployment")
    user.type_into(user.slider("π of yes").field, "5%")
    user.section("evaluation")
    user.wait()
    figures = np.reshape(user.numbers("Held-out comparison"), (5, 2, 3))[:, 0]  # Without the ±.
    assert figures[4, 1] == approx(0.5) and (figures[:4, 1] < 0.5).all()
    (_, alarms), (misses, _) = counts = np.reshape(
        user.numbers("Held-out confusion matrix"), (2, 2)
    )
    assert figures[0, 1] == approx([0.95 * alarms, 0.5 * misses] @ (1 / counts.sum(1)))

    user.button("Show held-out errors")
    user.wait()
    assert len(user.column("ID")) == alarms + misses
    assert all(a != b for a, b in zip(user.column("ill"), user.column("held out"), strict=True))

    user.keys("Ctrl+S")
    user.give_file(tmp_path / "clinic")
    assert (tmp_path / "clinic.gauss").exists() and not user.window.isWindowModified()
    user.keys("Ctrl+E")
    user.give_file(tmp_path / "model.xlsx")
    assert "Score" in openpyxl.load_workbook(tmp_path / "model.xlsx").sheetnames


def test_a_test_file_and_scoring_with_saved_parameters(user, tmp_path):
    open_table(user, awkward_table(tmp_path / "train.csv"))
    user.menu("open-test")
    user.give_file(awkward_table(tmp_path / "test.csv", 2, 50))
    user.button("Open")
    user.wait()
    (_, alarms), (misses, _) = np.reshape(user.numbers("Held-out confusion matrix"), (2, 2))
    user.keys("Ctrl+E")
    user.give_file(tmp_path / "lda.json")
    user.keys("Ctrl+O")
    user.give_file(tmp_path / "lda.json")
    user.give_file(tmp_path / "test.csv")
    user.button("Open")
    user.give_file(tmp_path / "scored")
    rows = list(
        csv.DictReader((tmp_path / "scored.csv").read_text(encoding="utf-8-sig").splitlines())
    )
    assert (
        len(rows) == 50
        and sum(r["predicted"] not in ("", r["ill"]) for r in rows) == alarms + misses
    )


def test_data_and_predictions_export_and_the_source_is_never_changed(user, tmp_path):
    source = awkward_table(tmp_path / "clinic.csv")
    before = source.read_bytes()
    open_table(user, source)
    user.keys("Ctrl+Return")
    user.menu("export-predictions")
    user.button("What-if data")
    user.give_file(tmp_path / "out.csv")
    rows = list(csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["ID"] for row in rows] == [*map(str, range(1000, 1200)), ""]
    assert [i for i, row in enumerate(rows) if not row["predicted"]] == [5, 17]  # They have gaps.
    assert float(rows[3]["m4"]) == user.values[3, 4]
    wrong = sum(row["predicted"] not in ("", row["ill"]) for row in rows)
    assert wrong == len(user.frame.results.training_errors.wrong)
    from gauss_desktop.ui.filing.exporting import _write

    _write(user.window, source, bytes)
    assert "never changed" in user.message() and source.read_bytes() == before


def test_the_encoding_and_sheet_can_be_chosen(user, tmp_path):
    (path := tmp_path / "old.csv").write_text("größe,art\n1,ä\n2,ä\n4,ö\n6,ö\n", "windows-1252")
    user.keys("Ctrl+O")
    user.give_file(path)
    dialog = user.find(ImportDialog)
    assert "not UTF-8" in dialog.message.text() and not dialog.ok.isEnabled()
    QTest.keyClick(dialog.encoding, Qt.Key.Key_Down)
    user.wait()
    user.button("Open")
    user.wait()
    assert user.study.schema.class_names == ["ä", "ö"]

    book = openpyxl.Workbook()
    for sheet, name in ((book.active, "a"), (book.create_sheet("Second"), "b")):
        for row in ([name, "y"], [1, 2.5], [2, 3.5], [3, 9.5]):
            sheet.append(row)
    book.save(tmp_path / "book.xlsx")
    user.keys("Ctrl+O")
    user.give_file(tmp_path / "book.xlsx")
    QTest.keyClick(user.find(ImportDialog).sheet, Qt.Key.Key_Down)
    user.wait()
    user.button("Open")
    user.wait()
    assert (user.session.tab, user.study.schema.features) == ("regression", ("b",))


def test_pasting_and_dropping(user, tmp_path):
    QGuiApplication.clipboard().setText(
        "a\tb\tkind\r\n1\t2\tu\r\n2\t1\tu\r\n5\t7\tv\r\n6\t5\tv\r\n"
    )
    user.keys("Ctrl+V")
    user.wait()
    user.button("Open")
    user.wait()
    assert user.values.tolist() == [[1, 2], [2, 1], [5, 7], [6, 5]]
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(awkward_table(tmp_path / "clinic.csv"))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(400, 300), Qt.DropAction.CopyAction, data, LEFT, PLAIN)
        QApplication.sendEvent(user.window.windowHandle(), event)
    user.wait()
    assert user.find(ImportDialog).message.text().startswith("200 rows, 15 columns.")


def test_the_table_is_editable_linked_sorted_and_filtered(user):
    user.open(examples.six_points(), "lda")
    user.keys("Ctrl+T")
    user.edit_cell(0, "x₁", "2/3")
    assert user.values[0].tolist() == [2 / 3, -1]
    user.edit_cell(1, "x₁", "many")
    assert "not a number" in user.notice and user.values[1].tolist() == [-1, 0]
    user.edit_cell(1, "x₁", "3")
    user.sort_by("x₁")
    assert user.column("x₁")[:3] == ["0.000", "0.667", "1.000"]
    user.click_cell(0, "class")
    user.click_cell(2, "class", SHIFT)
    assert user.session.selection.tolist() == [0, 2, 3]
    user.click((2, 0))
    assert np.flatnonzero(user.window.drawer.model.marked).tolist() == [4]
    user.press((2, 0))
    user.move((2, -1))
    assert float(user.column("x₂")[3].replace("−", "-")) == approx(-1, abs=0.03)
    user.release((2, -1))
    user.pick_option(user.window.drawer.filter, "Training errors")
    assert len(user.column("class")) == len(user.frame.results.training_errors.wrong) > 0


def test_a_long_table_sorts_in_the_background(user):
    x, y = clouds(1, 100_000)
    user.open(study_of(x, y))
    user.keys("Ctrl+T")
    user.sort_by("f1")
    assert user.window.drawer.model.order[0] == x[:, 1].argmin()


def test_background_work_can_be_cancelled_and_resumed(user):
    user.open(study_of(*clouds(1, 30_000)))
    user.section("evaluation")
    user.choose("Held out by", "Leave one out")
    user.qtbot.waitUntil(user.window.working.isVisible)
    user.button("Cancel")
    assert not user.session.cache.pending and len(user.numbers("Held-out comparison")) < 30
    user.button("Resume")
    assert user.session.cache.pending


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_figures(user, tmp_path, suffix):
    user.keys("Ctrl+Shift+E")
    user.wait()
    sides = user.find(QDialog).findChildren(QDoubleSpinBox)
    for box, length in zip(sides, (1500, 901), strict=True):
        box.setValue(length)
    user.button("Save")
    user.give_file(path := tmp_path / f"figure.{suffix}")
    if suffix == "png":
        assert QImage(str(path)).size().toTuple() == (1500, 901)
    elif suffix == "svg":
        tags = [(e.tag.split("}")[1], (e.text or "").strip()) for e in ET.parse(path).iter()]
        assert {("text", "A"), ("text", "x₁")} <= set(tags)
        assert [tag for tag, _ in tags].count("path") > 100 and [tag for tag, _ in tags].count(
            "image"
        ) == 1
    else:
        assert path.read_bytes().startswith(b"%PDF") and b"/FontFile" in path.read_bytes()


def test_the_figure_copies(user):
    user.keys("Ctrl+C")
    user.wait()
    assert QGuiApplication.clipboard().image().size() == user.canvas.size() * 2


def test_logistic_regression_exports(user, tmp_path):
    user.menu("generate:Outliers")
    user.menu("export-logistic")
    user.give_file(tmp_path / "model")
    assert json.loads((tmp_path / "model.json").read_text(encoding="utf-8"))["w"] == approx(
        user.frame.results.fit_of("logistic").parameters.weights[1]
    )


def test_the_table_copies_and_filters_by_the_one_selection(user):
    user.open(examples.six_points(), "lda")
    user.keys("Ctrl+T")
    user.click_cell(3, "class")
    user.sort_by("x₂")
    user.keys("Ctrl+C")
    assert [line[:9] for line in QGuiApplication.clipboard().text().splitlines()[1:]] == [
        "1.0\t1.0\t1"
    ]
    user.pick_option(user.window.drawer.filter, "Selected")
    assert user.column("x₁") == ["1.000"]
    user.tab("regression")
    user.keys("Ctrl+T")
    user.menu("select-all")
    user.click_cell(0, "x")
    assert len(user.column("x")) == 40
    user.tab("lda")
    assert user.column("x₁") == ["1.000"]


def test_removing_the_class_of_all_test_rows_goes_back_to_folds(user, tmp_path):
    (path := tmp_path / "test.csv").write_text("x₁,x₂,class\n1,-2,A\n0,-1,A\n", "utf-8")
    user.menu("open-test")
    user.give_file(path)
    user.button("Open")
    user.wait()
    user.menu("show-errors")
    assert "not listed" in user.window.drawer.summary.text()
    user.menu("remove-class")
    assert (user.study.test, user.study.view.folds) == (None, 10)


def test_a_table_that_is_opened_during_a_lesson_is_the_user_s_own(user, tmp_path):
    user.pick_from(user.window.menus.menus["Start a lesson"], "1. ")
    open_table(user, awkward_table(tmp_path / "clinic.csv"))
    assert user.window.player.place is None and user.window.isWindowModified()
    assert len(user.session.project().studies["classes"].points) == 198


def test_separable_classes_export_the_penalised_fit_and_say_so(user, tmp_path):
    user.menu("sample:Six points")
    user.menu("export-logistic")
    user.give_file(tmp_path / "model")
    record = json.loads((tmp_path / "model.json").read_text(encoding="utf-8"))
    assert not record["maximum_likelihood"] and "penalised" in record["notes"][0]


@pytest.mark.parametrize("answer, cost", [("My costs", 10), ("Equal costs", 1)])
def test_an_export_never_drops_costs_silently(user, tmp_path, answer, cost):
    user.open(examples.six_points(), "costs")
    user.enter("Cost matrix", 2, "10")
    user.tab("naive-bayes")
    user.keys("Ctrl+E")
    user.button(answer)
    user.give_file(tmp_path / "model")
    assert json.loads((tmp_path / "model.json").read_text(encoding="utf-8"))["costs"][1][0] == cost
