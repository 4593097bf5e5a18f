import numpy as np
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from gauss_desktop.document import examples
from gauss_desktop.document.lesson import Lesson, LessonStep, Scene
from gauss_desktop.scenes.marks import Lines
from gauss_desktop.teaching.course import shipped
from gauss_desktop.ui.inspector.derivation import DerivationView
from gauss_desktop.ui.inspector.rows import NoteRow
from gauss_desktop.ui.teaching.player import finished
from gauss_desktop.ui.teaching.practice import Practice

# What each lesson must say on the way, in order.
NUMBERS = {
    3: [
        "(1.5, 2.5)",
        "[1.25, 1.5; 1.5, 2.25]",
        "It is 3.7.",
        "= 1.2 and intercept 0.7",
        "stays 0.45",
        "It is 9 now",
        "least is 1.8",
    ],
    4: ["−10.2008", "−4.0787 for y given x, and −6.1220", "x on y is 2/3", "θ = 0.", "θ = 5."],
    5: ["all three are 6.07", "Its mean is 5.", "its mode 3."],
    7: [
        "w = (5, 5/3) and b = 0",
        "It chooses A.",
        "cut is at 0, and the error is 0.158655",
        "to −0.6931",
    ],
    8: ["−1.3596 and 1.3596", "It chooses B."],
    10: ["It is 5: 1 within the groups, and 4 between"],
    11: ["w is (", "training error is "],
    12: ["training error of ", "posterior of 0.68976", "gives 0.19107", "It is 0."],
}


def projects():
    """The places in the course of the lessons that are projects, by the numbers of their files."""
    paths = enumerate((each.path for each in shipped()), 1)
    return {int(path.name[:2]): place for place, path in paths if path.suffix == ".gauss"}


def start(user, number):
    user.pick_from(user.window.menus.menus["Start a lesson"], f"{projects()[number]}. ")


def said(user):
    """The result if it is on show, or else the note."""
    user.wait()
    page = user.window.player.page
    return page.answer.text() or page.note.text()


def test_every_lesson_that_is_a_project_is_checked_here():
    assert [*projects()] == [*NUMBERS]


@pytest.mark.parametrize("number", NUMBERS)
def test_each_lesson_plays_with_the_right_numbers_and_gives_the_work_back(user, number):
    user.click((4, -3))
    own, player, told = user.study, user.window.player, ""
    start(user, number)
    title = player.place.lesson.title
    while player.place:
        told += said(user)
        assert not player.page.verticalScrollBar().maximum()
        user.keys("PgDown")
    assert "…" not in told and "{" not in told
    for piece in NUMBERS[number]:
        assert piece in told
        told = told[told.index(piece) :]
    assert title in finished() and user.study is own
    user.keys("Ctrl+Z")
    assert len(user.values) == 100


def test_a_note_follows_the_drag_and_saving_meanwhile_saves_the_user_s_own_work(user):
    start(user, 3)
    user.keys("PgDown", "PgDown")
    user.keys("G")
    user.drag(user.handle("Move own line", 0), (0, 1))
    user.drag(user.handle("Move own line", 1), (3, 4))
    assert "It is 2 now" in said(user)
    assert (
        len(user.session.project().studies["regression"].points) == 40
        and not user.window.isWindowModified()
    )
    user.keys("PgUp")
    assert user.window.player.place.index == 0


def test_presenter_mode(user):
    scene = Scene("lda", examples.six_points())
    user.window.player.start(Lesson("Mine", (LessonStep("One", scene), LessonStep("Two", scene))))
    user.settle()
    user.pick_from(user.window.menus.menus["Readouts on the canvas"], "w")
    user.window.menus.menus["Readouts on the canvas"].close()
    user.keys("F5")
    assert user.window.isFullScreen() and not user.window.inspector.isVisible()
    assert user.canvas.magnification == 1.5 and "w  (4.5, 6)" in user.texts()
    user.drag((3, 1), (4, 2))
    assert np.allclose(user.values[5], (4, 2), atol=0.05) and "w  (4.5, 6)" not in user.texts()
    user.keys("PgDown", "Esc")
    assert user.window.player.place.index == 1 and user.window.inspector.isVisible()


def test_the_working_costs_nothing_closed_and_lights_up_the_canvas(user):
    user.menu("sample:Six points")
    assert not user.window.findChildren(DerivationView)
    user.section("working")
    user.qtbot.wait(60)
    view, plain = user.find(DerivationView), user.picture()
    for stage, area in zip(view.stages, view.areas, strict=True):
        user.window.inspector.panel.verticalScrollBar().setValue(
            view.mapTo(user.window.inspector.panel.body, area.topLeft().toPoint()).y()
        )
        QTest.mouseMove(
            user.window.windowHandle(), view.mapTo(user.window, area.center().toPoint())
        )
        user.settle()
        assert user.frame.state.spotlight == stage.spotlight and (user.picture() != plain).any()
    assert any(mark.width == 9 for mark in user.marks(Lines))
    user.choose("Precision", "6")
    user.button("Copy as LaTeX")
    assert "0.904651" in QGuiApplication.clipboard().text()


def test_checking_an_answer_and_going_on_to_practice(user):
    user.menu("sample:Six points")
    user.section("check-my-answer")
    user.choose("Step", "covariance")
    user.type_into(user.find(QLineEdit, lambda f: f.accessibleName() == "Your answer"), "1 0 0 1/3")
    assert "N − K" in user.find(NoteRow, lambda note: note.text().startswith("Not yet")).text()
    user.button("Practice…")
    assert user.find(Practice).attempt.problem.tab == "lda"
