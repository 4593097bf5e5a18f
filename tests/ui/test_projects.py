import sys

import numpy as np
import pytest

from gauss_desktop.files import disk
from gauss_desktop.files.project import load
from gauss_desktop.ui import failures
from gauss_desktop.ui.filing import recovery
from gauss_desktop.ui.filing.projects import recent


@pytest.fixture(autouse=True)
def quick_autosave(monkeypatch):
    monkeypatch.setattr(recovery, "DELAY_MS", 10)


def test_a_saved_project_opens_as_it_was(user, tmp_path):
    user.tab("qda")
    user.click((4, -3))
    user.wheel((0, 0), 2)
    user.layer("contours")
    picture = user.picture()
    assert user.window.isWindowModified()
    user.keys("Ctrl+S")
    user.give_file(path := tmp_path / "work.gauss")
    user.keys("Ctrl+Z", "Ctrl+Z")  # The layer, and then the point.
    assert user.window.isWindowModified()
    user.keys("Ctrl+Shift+Z", "Ctrl+Shift+Z")
    assert not user.window.isWindowModified() and recent() == [path]
    user.menu("new")
    assert len(user.values) == 100
    user.pick_from(user.window.menus.menus["Open recent"], "work.gauss")
    user.wait()
    assert np.array_equal(user.picture(), picture)


def test_unsaved_work_is_not_discarded_without_asking(user, tmp_path):
    user.click((4, -3))
    user.keys("Ctrl+Q")
    user.button("Cancel")
    assert user.window.isVisible()
    user.menu("new")
    user.button("Save")
    user.give_file(tmp_path / "kept.gauss")
    assert (
        len(load(tmp_path / "kept.gauss").studies["classes"].points) == 101
        and len(user.values) == 100
    )
    user.click((4, -3))
    user.keys("Ctrl+Q")
    user.button("Discard")
    user.qtbot.waitUntil(lambda: not user.window.isVisible())


def test_a_damaged_project_leaves_the_open_work_alone(user, tmp_path):
    user.click((4, -3))
    (path := tmp_path / "bad.gauss").write_text(
        '{"format": "gauss-desktop-project", "version": 1', encoding="utf-8"
    )
    user.keys("Ctrl+O")
    user.give_file(path)
    assert "damaged" in user.message() and len(user.values) == 101


def test_a_failed_save_keeps_the_old_file_and_the_modified_mark(user, tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    user.keys("Ctrl+S")
    user.give_file(path := tmp_path / "work.gauss")
    before = path.read_bytes()
    monkeypatch.setattr(disk.os, "fsync", full)
    user.click((4, -3))
    user.keys("Ctrl+S")
    assert "No space left" in user.message()
    assert path.read_bytes() == before and user.window.isWindowModified()
    user.qtbot.waitUntil(lambda: "Autosave is not working" in user.notice)


def test_an_unexpected_error_is_shown_and_logged_once(user, tmp_path, monkeypatch):
    monkeypatch.setattr(failures, "data_folder", lambda: tmp_path)
    report = failures.Reporter(user.window)
    before = user.study
    for _ in range(2):
        try:
            raise ZeroDivisionError("the cause")
        except ZeroDivisionError:
            report(*sys.exc_info())
    assert "Your work is still here" in user.message() and user.study is before
    assert (tmp_path / "errors.log").read_text(encoding="utf-8").count(
        "ZeroDivisionError: the cause"
    ) == 1
