"""Saving and exporting never destroy a file, and never leave work out."""

import os
from dataclasses import replace
from pathlib import Path
from threading import Event

import pytest
from PySide6.QtCore import QStandardPaths, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox, QPushButton

from gauss_desktop.data.columns import TextColumn
from gauss_desktop.document import edits
from gauss_desktop.files.project import load
from gauss_desktop.ui.jobs import Task
from tests.support import clouds, study_of
from tests.ui.canvas_driver import LEFT

TABLE = "id,x,y,c\n" + "".join(f"patient{i},{i % 7},{i * i % 5},{'ab'[i % 2]}\n" for i in range(20))


def save_as(user, path):
    user.menu("save-as")
    user.give_file(path)
    return path


def replace_file(user, path):
    """Name a file that exists, and agree when the file dialog asks whether to replace it."""

    def agree():
        if isinstance(box := QApplication.activeModalWidget(), QMessageBox):
            clock.stop()
            box.button(QMessageBox.StandardButton.Yes).click()

    clock = QTimer()
    clock.timeout.connect(agree)
    clock.start(10)
    user.give_file(path)
    clock.stop()


def open_table(user, path):
    path.write_text(TABLE, encoding="utf-8")
    user.menu("open")
    user.give_file(path)
    user.button("Open")
    user.wait()


def saved_points(path):
    return load(path).studies["classes"].points


@pytest.fixture
def slow_disk(monkeypatch):
    """Writes stall until this event is set."""
    go_on = Event()
    monkeypatch.setattr(os, "fsync", lambda _: go_on.wait(30))
    yield go_on
    go_on.set()


def test_points_on_a_blank_canvas_can_be_saved(user, tmp_path):
    user.keys("Ctrl+N")
    for at in ((0.5, 0.5), (-0.5, 0.2), (0.1, -0.6)):
        user.click(at)
    assert len(saved_points(save_as(user, tmp_path / "three.gauss"))) == 3


def test_a_name_with_a_dot_gets_the_suffix_and_replaces_nothing_unasked(user, tmp_path):
    save_as(user, tmp_path / "run v1.2")
    assert len(saved_points(tmp_path / "run v1.2.gauss")) == 100
    user.click((4, -3))
    save_as(user, tmp_path / "run v1.2")
    assert len(saved_points(tmp_path / "run v1.2.gauss")) == 100
    user.button("Replace")
    user.wait()
    assert len(saved_points(tmp_path / "run v1.2.gauss")) == 101


def test_a_project_without_its_suffix_opens(user, tmp_path):
    user.click((4, -3))
    path = save_as(user, tmp_path / "a.gauss").rename(tmp_path / "run v1.2")
    user.menu("new")
    user.menu("open")
    user.give_file(path)
    assert len(user.values) == 101


def test_the_first_save_proposes_documents(user, tmp_path, monkeypatch):
    folders = {QStandardPaths.StandardLocation.DocumentsLocation: str(tmp_path)}
    monkeypatch.setattr(QStandardPaths, "writableLocation", folders.get)
    user.keys("Ctrl+S")
    assert Path(user.find(QFileDialog).directory().path()) == tmp_path


def test_csv_is_never_written_under_a_workbook_s_name(user, tmp_path):
    user.menu("export-data")
    user.give_file(tmp_path / "data.ods")
    assert not list(tmp_path.glob("data.*"))
    assert "“data.ods”" in user.message()


@pytest.mark.parametrize("command", ["share-lesson", "export-data"])
def test_nothing_but_a_save_replaces_the_open_project(user, tmp_path, command):
    user.menu("add-step")
    user.button("Done")
    path = save_as(user, tmp_path / "work.gauss")
    before = path.read_bytes()
    user.menu(command)
    replace_file(user, path)
    assert path.read_bytes() == before
    assert "“work.gauss”" in user.message()


@pytest.mark.parametrize("command", ["save-as", "export-data"])
def test_nothing_replaces_a_table_that_was_opened(user, tmp_path, command):
    open_table(user, path := tmp_path / "clinic.csv")
    user.menu(command)
    replace_file(user, path)
    assert path.read_text(encoding="utf-8") == TABLE
    assert "“clinic.csv”" in user.message()


def test_a_save_asks_before_replacing_another_window_s(user, another, tmp_path):
    path = save_as(user, tmp_path / "work.gauss")
    other = another()
    other.window.projects.open(path)
    other.wait()
    other.menu("add")
    other.menu("save")
    other.wait()
    user.menu("clear")
    user.menu("save")
    user.wait()
    assert len(saved_points(path)) == 101
    assert user.window.isWindowModified()
    user.button("Replace")
    user.wait()
    assert len(saved_points(path)) == 0


def test_saves_in_quick_succession_are_written_in_order(user, tmp_path, request):
    path = save_as(user, tmp_path / "work.gauss")
    slow_disk = request.getfixturevalue("slow_disk")
    for _ in range(3):
        user.menu("add")
        user.menu("save")
    assert len([task for task in user.window.findChildren(Task) if task.running]) == 1
    slow_disk.set()
    user.wait()
    assert len(saved_points(path)) == 103
    assert not user.window.isWindowModified()


def test_reopening_the_open_project_shows_what_was_just_saved(user, tmp_path):
    path = save_as(user, tmp_path / "work.gauss")
    user.menu("add")
    user.menu("open")
    user.give_file(path)
    user.button("Save")
    user.wait()
    assert len(user.values) == len(saved_points(path)) == 101


def start_export(user, path):
    user.menu("export-data")
    user.name_file(path)
    user.qtbot.waitUntil(lambda: any(path.parent.glob(".*.part")))


def test_a_cancelled_export_writes_nothing(user, tmp_path, slow_disk):
    start_export(user, path := tmp_path / "data.csv")
    task = user.window.findChild(Task)
    user.qtbot.waitUntil(task.isVisible)
    QTest.mouseClick(task.findChild(QPushButton), LEFT)
    slow_disk.set()
    user.qtbot.waitUntil(lambda: not any(tmp_path.glob(".*.part")))
    assert not path.exists()


def test_quitting_waits_for_an_export(user, tmp_path, slow_disk):
    start_export(user, path := tmp_path / "data.csv")
    user.menu("quit")
    assert user.window.isVisible()
    slow_disk.set()
    user.qtbot.waitUntil(lambda: not user.window.isVisible())
    assert path.exists()


def test_a_number_typed_without_enter_is_saved(user, tmp_path):
    path = save_as(user, tmp_path / "work.gauss")
    field = user.slider("To diagonal").field
    user.activate()
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, "0.25")
    user.keys("Ctrl+S")
    user.wait()
    assert load(path).studies["classes"].settings.options["shrinkage"] == 0.25
    assert field.hasFocus()


@pytest.mark.parametrize("keys", ["Ctrl+S", "Ctrl+Q"])
def test_a_cell_typed_without_enter_counts_as_work(user, tmp_path, keys):
    user.keys("Ctrl+T")
    path = save_as(user, tmp_path / "work.gauss")
    user.activate()
    user.double_click(user.window.drawer.table.viewport(), user.cell(0, "x₁"))
    QTest.keyClicks(user.window.focusWidget(), "7.5")
    user.keys(keys)
    if keys == "Ctrl+Q":
        user.button("Save")
    user.wait()
    assert saved_points(path).values[0, 0] == 7.5


def test_a_file_holds_nothing_that_was_removed(user, tmp_path):
    study = study_of(*clouds(0, 9))
    names = tuple(f"patient{i}" for i in range(9))
    notes = ("In “y”, “c0” and “C0” are spelled differently and so are kept apart.",)
    schema = replace(study.schema, row_names="id", notes=notes)
    dataset = study.dataset.with_columns(TextColumn.of("id", names))
    user.open(study.with_data(schema, dataset).with_test(dataset))
    user.session.do("Evaluate", edits.set_view(folds=-1))
    user.menu("remove-class")
    user.menu("add-step")
    user.button("Done")
    user.menu("share-lesson")
    user.give_file(path := tmp_path / "lesson.gauss")
    assert [name for name in names if name in path.read_text(encoding="utf-8")] == [
        name for i, name in enumerate(names) if i % 3
    ]
    assert "“c0”" not in path.read_text("utf-8")
    user.menu("clear")
    cleared = load(save_as(user, tmp_path / "work.gauss")).studies["classes"]
    assert not cleared.dataset.columns["id"].store.texts
    assert cleared.test is None
