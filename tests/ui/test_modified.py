"""What counts as work, and what is only a way of looking at it."""

import pytest
from PySide6.QtTest import QTest

from gauss_desktop.document import edits
from gauss_desktop.files.project import load
from tests.support import clouds, study_of

LOOKS = {
    "table": lambda user: user.keys("Ctrl+T"),
    "aspect": lambda user: user.keys("Q"),
    "surface": lambda user: user.menu("mode:surface"),
    "axis": lambda user: user.session.do("Change axis", edits.show_column(0, 1)),
    "probe": lambda user: (user.keys("P"), user.click((1, 1))),
}


@pytest.mark.parametrize("look", LOOKS)
def test_a_change_of_view_is_no_modification_and_keeps_redo(user, look):
    user.click((4, -3))
    user.keys("Ctrl+Z")
    before = user.study.view
    LOOKS[look](user)
    user.settle()
    assert user.study.view != before
    assert not user.window.isWindowModified()
    user.keys("Ctrl+Shift+Z")
    assert len(user.values) == 101


def test_a_save_stores_a_change_of_view(user, tmp_path):
    user.keys("Ctrl+S")
    user.give_file(path := tmp_path / "work.gauss")
    user.keys("Ctrl+T", "Ctrl+S")
    user.wait()
    assert "table" in load(path).studies["classes"].view.layers


@pytest.mark.parametrize("look", LOOKS)
def test_undoing_a_change_of_view_is_no_modification_either(user, look):
    before = user.study.view
    LOOKS[look](user)
    user.settle()
    user.keys("Ctrl+Z")
    assert user.study.view == before
    assert not user.window.isWindowModified()


def test_a_typed_message_is_work(user):
    user.tab("text")
    box = user.window.composer.box
    QTest.keyClicks(box, "x")
    user.settle()
    assert user.window.isWindowModified()


def test_undoing_a_class_swap_keeps_a_message_typed_since(user):
    user.tab("text")
    user.menu("swap-classes")
    QTest.keyClicks(user.window.composer.box, "tea ")
    typed = user.study.view.message
    user.menu("undo")
    assert user.study.schema.class_names == ["not spam", "spam"]
    assert user.study.view.message == user.window.composer.box.toPlainText() == typed


def test_the_status_bar_counts_a_regression_s_coefficients(user):
    user.open(study_of(clouds(0, d=8)[0]))
    assert user.window.summary.text() == "90 points · 7 features · 8 coefficients"
