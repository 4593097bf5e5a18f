"""Noticing a changed table, reloading it, and opening it again."""

import shutil
from threading import Event

import pytest
from PySide6.QtWidgets import QLabel, QMessageBox

from gauss_desktop.document import classes
from gauss_desktop.files import reloading, source_files

ROWS = [f"{i},{i * i % 7},{'ab'[i % 2]}\n" for i in range(12)]


@pytest.fixture
def table(user, tmp_path):
    """A table that is open, in a project that is saved beside it and has priors."""
    (tmp_path / "work").mkdir()
    path = tmp_path / "work" / "t.csv"
    path.write_text("x,y,class\n" + "".join(ROWS), encoding="utf-8")
    open_file(user, path)
    user.button("Open")
    user.wait()
    user.session.do("Priors", classes.set_priors([0.2, 0.8]))
    user.menu("save")
    user.give_file(path.with_name("p.gauss"))
    return path


def open_file(user, path):
    user.menu("open")
    user.give_file(path)


def grow(path):
    with path.open("a", encoding="utf-8") as file:
        file.write("20,1,a\n21,5,b\n")


def says(user, text):
    def shown():
        user.settle()
        return any(text in w.text() and w.isVisible() for w in user.window.findChildren(QLabel))

    user.qtbot.waitUntil(shown, timeout=30_000)


def answer(user, text):
    box = user.find(QMessageBox)
    next(button for button in box.buttons() if button.text().startswith(text)).click()
    user.wait()


def test_a_change_is_noticed_and_reload_is_one_step(user, table):
    grow(table)
    says(user, "t.csv has 2 new rows.")
    user.button("Reload")
    user.wait()
    assert (len(user.values), user.study.settings.priors) == (14, (0.2, 0.8))
    assert "All settings are kept" in user.notice and user.window.projects.modified
    user.section("data")
    says(user, "t.csv is up to date.")
    user.keys("Ctrl+Z")
    assert len(user.values) == 12 and not user.window.projects.modified
    says(user, "t.csv has 2 new rows.")


def test_opening_the_same_table_offers_to_reload(user, table):
    grow(table)
    user.pick_from(user.window.menus.menus["Open recent"], "t.csv")
    answer(user, "Reload")
    assert (len(user.values), user.study.settings.priors) == (14, (0.2, 0.8))


def test_another_table_does_not_take_the_project_s_name_unasked(user, table):
    open_file(user, shutil.copy(table, table.with_name("other.csv")))
    user.button("Open")
    user.wait()
    assert user.study.schema.title == "t.csv"
    answer(user, "New project")
    assert user.window.projects.path is None and "other.csv" in user.window.windowTitle()


def test_a_moved_project_finds_its_table_and_a_lone_one_offers_to_locate_it(user, table, tmp_path):
    moved = table.parent.rename(tmp_path / "moved")
    grow(moved / "t.csv")
    open_file(user, moved / "p.gauss")
    says(user, "t.csv has 2 new rows.")
    elsewhere = (moved / "t.csv").rename(tmp_path / "u.csv")
    open_file(user, moved / "p.gauss")
    assert len(user.values) == 12
    user.section("data")
    says(user, "t.csv was not found")
    user.button("Locate")
    user.give_file(elsewhere)
    assert (len(user.values), user.study.source.name) == (14, "u.csv")


def test_a_cancelled_reload_changes_nothing(user, table, monkeypatch):
    release = Event()
    read = reloading.reload_study

    def slowly(*arguments):
        release.wait(60)
        return read(*arguments)

    monkeypatch.setattr(reloading, "reload_study", slowly)
    grow(table)
    user.keys("Ctrl+Shift+R")
    says(user, "Reloading…")
    user.button("Cancel")
    release.set()
    user.wait()
    assert len(user.values) == 12 and not user.window.projects.modified


def test_the_window_works_while_the_drive_hangs(user, table, monkeypatch):
    asked = Event()
    release = Event()

    def hang(_):
        asked.set()
        release.wait(60)

    monkeypatch.setattr(source_files, "plain_status", hang)
    user.qtbot.waitUntil(asked.is_set, timeout=30_000)
    user.keys("Ctrl+Z")
    assert user.study.settings.priors is None and user.window.watcher.busy
    release.set()
