import numpy as np
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from gauss_desktop.document import examples
from gauss_desktop.document.lesson import Lesson, LessonStep, Scene
from gauss_desktop.scenes.marks import Lines
from gauss_desktop.ui.inspector.derivation import DerivationView
from gauss_desktop.ui.inspector.rows import NoteRow
from gauss_desktop.ui.teaching.practice import Practice


def start(user):
    """A lesson with no questions, which leaves the student the whole window."""
    scene = Scene("regression", examples.four_points())
    step = LessonStep("The mean is {mean}.", scene, "The slope is {slope}.")
    user.window.player.start(Lesson("Mine", (step, step)))
    user.wait()


def said(user):
    """The result if it is on show, or else the note."""
    user.wait()
    page = user.window.player.page
    return page.answer.text() or page.note.text()


def test_a_finished_lesson_gives_the_work_back_with_its_history(user):
    user.click((4, -3))
    own = user.study
    start(user)
    user.keys(*["PgDown"] * 4)
    assert user.window.player.place is None and user.study is own
    user.keys("Ctrl+Z")
    assert len(user.values) == 100


def test_a_note_follows_the_drag_and_saving_meanwhile_saves_the_user_s_own_work(user):
    start(user)
    assert said(user) == "The mean is (1.5, 2.5)."
    user.drag((3, 5), (3, 3.4))
    assert said(user) != "The mean is (1.5, 2.5)." and "(1.5" in said(user)
    assert len(user.session.project().studies["regression"].points) == 40
    assert not user.window.isWindowModified()


def test_a_result_keeps_its_numbers_until_it_is_revealed_again(user):
    start(user)
    user.keys("PgDown")
    user.drag((3, 5), (3, 3))
    assert np.allclose(user.values[3], (3, 3), atol=0.1) and said(user) == "The slope is 1.2."
    user.keys("PgDown")
    user.drag((3, 5), (3, 3))
    user.keys("PgDown")
    assert said(user).startswith("The slope is 0.")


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


def test_the_format_hint_is_no_answer_and_a_decision_is_a_name(user):
    user.menu("sample:Six points")
    user.section("check-my-answer")
    user.choose("Step", "covariance")
    assert "2/9" not in user.find(NoteRow, lambda note: "row by row" in note.text()).text()
    user.choose("Step", "decision")
    user.type_into(user.find(QLineEdit, lambda f: f.accessibleName() == "Your answer"), "1")
    assert user.find(NoteRow, lambda note: note.text() == "Right.")
