import re
import tomllib
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QKeySequence, QTextCursor
from PySide6.QtTest import QTest

from gauss_desktop.locations import MANUAL, MANUAL_PAGES, RESOURCES
from gauss_desktop.teaching.course import shipped
from gauss_desktop.ui.help.viewer import HelpViewer


def open_help(user, command):
    user.menu(command)
    return user.find(HelpViewer)


def heading(viewer):
    return viewer.browser.document().firstBlock().text()


def click_link(user, viewer, text):
    browser = viewer.browser
    while not browser.textCursor().charFormat().anchorHref():
        assert browser.find(text)
    cursor = browser.textCursor()
    cursor.setPosition(cursor.selectionStart(), QTextCursor.MoveMode.MoveAnchor)
    browser.setTextCursor(cursor)
    place = browser.cursorRect().center() + QPoint(6, 0)
    QTest.mouseClick(browser.viewport(), Qt.MouseButton.LeftButton, pos=place)
    user.settle()


def test_the_manual_opens_by_key_and_its_links_lead_to_other_pages(user):
    user.keys(QKeySequence(QKeySequence.StandardKey.HelpContents).toString())
    viewer = user.find(HelpViewer)
    assert heading(viewer) == "Using the app" and not viewer.isModal()
    click_link(user, viewer, "Formats")
    assert heading(viewer) == viewer.contents.currentItem().text() == "Formats"
    assert "comma|semicolon" in viewer.browser.toPlainText()
    click_link(user, viewer, "the schema")
    assert '"$schema"' in viewer.browser.toPlainText()


def test_a_link_to_a_heading_scrolls_to_it(user):
    viewer = open_help(user, "lessons")
    viewer.resize(700, 300)
    click_link(user, viewer, "make your own")
    top = viewer.browser.cursorForPosition(QPoint(30, 12))
    assert (
        top.block().text() == "Making a lesson" and heading(viewer) == "Lessons and presenter mode"
    )


@pytest.mark.parametrize("name", MANUAL_PAGES)
def test_the_manual_links_only_to_what_is_shipped(name):
    for link in re.findall(r"\]\((?!https?:)([^)]+)", (MANUAL / name).read_text("utf-8")):
        path = QUrl(link).path() or name
        assert path in MANUAL_PAGES or (MANUAL / path).resolve().is_relative_to(RESOURCES.resolve())


def test_the_wheel_takes_every_page():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    included = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    for name in MANUAL_PAGES:
        assert included[f"docs/{name}"] == f"gauss_desktop/docs/{name}"


def test_the_keys_page_has_every_shortcut_of_the_menus(user):
    cells = open_help(user, "keys").browser.toPlainText().splitlines()
    listed = {keys for cell in cells for keys in cell.split(" or ")}
    native = QKeySequence.SequenceFormat.NativeText
    shortcuts = {action.shortcut().toString(native) for action in user.window.actions()} - {""}
    assert len(shortcuts) > 40 and shortcuts <= listed
    assert cells[cells.index("F5") + 1] == "Presenter mode" and "Right-click a point" in cells


def test_a_lesson_starts_from_its_link(user):
    lesson = shipped()[2].lesson
    viewer = open_help(user, "lessons")
    click_link(user, viewer, lesson.title)
    assert user.window.player.place.lesson is lesson and not viewer.isVisible()


def test_find_goes_through_all_the_pages(user):
    viewer = open_help(user, "manual")
    user.type_into(viewer.search, "var_smoothing")
    assert heading(viewer) == "Models"
    assert viewer.browser.textCursor().selectedText() == "var_smoothing"
    user.type_into(viewer.search, "zzzz")
    assert heading(viewer) == "Models" and viewer.outcome.text() == "No page has that."
