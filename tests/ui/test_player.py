from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gauss_desktop import reduced_motion
from gauss_desktop.document.lesson import Lesson, LessonStep
from gauss_desktop.files.project import load
from gauss_desktop.teaching.lesson_script import read_lesson
from gauss_desktop.ui.inspector.rows import SliderRow
from gauss_desktop.ui.teaching import plot_marks
from tests.ui.canvas_driver import RIGHT
from tests.ui.lesson_driver import Student

POINTS = """
title = "Points"
[[step]]
text = "Where is the mean of Cat? It has {points} friends."
guess = { x = "{mean of Cat[1]}", y = "{mean of Cat[2]}" }
[step.scene]
tab = "lda"
columns = ["a", "b"]
points = { Cat = [[-2, -1], [-1, 0], [0, -1]], Dog = [[1, 1], [2, 0], [3, 1]] }
range = [-5, 5, -4, 4]
[[step]]
text = "Now {mean of Dog[1]:1}."
drag = ["points"]
goal = { value = "{mean of Dog[1]}", label = "Mean", least = 2.5, meter = [0, 4] }
solution.points = { Cat = [[-2, -1], [-1, 0], [0, -1]], Dog = [[1, 1], [2, 0], [6, 1]] }
answer = "It is {mean of Dog[1]:1}."
[[step]]
text = "Whiten."
result = { view.coordinates = "whitened", range = [] }
"""


def play(user, index=0):
    user.window.player.start(read_lesson(POINTS, "points"), index)
    user.wait()
    return user.window.player


def at_step(user, number):
    student = Student(user, "costs-against-priors")
    while student.place.index + 1 < number:
        student.go_on(keys=True)
    return student


def test_only_the_step_s_own_controls_are_shown_and_they_leave_the_result_alone(user):
    student = at_step(user, 2)
    window = user.window
    chrome = (window.inspector, window.rail, window.bar, window.top.export, window.top.modes)
    assert not any(part.isVisible() for part in chrome) and not student.page.controls.rows
    student.answer(right=False)
    said = student.said
    assert "What happens to the patient" in said and "no place for a cost" in said
    assert [option.right for option in student.page.options] == [False, True, None]
    assert "before" in user.texts()
    user.type_into(user.find(SliderRow).field, "1")
    assert student.said == said and "before" not in user.texts()
    student.click(student.player.leave_button)
    assert [part for part in chrome if not part.isVisible()] == [] and user.session.tool == "add"


def test_presenter_mode_keeps_the_step_s_controls(user):
    student = at_step(user, 5)
    user.keys("F5")
    user.type_into(user.find(SliderRow).field, "10")
    assert "Goal reached" in student.said and not user.window.pinned.isVisible()


def test_going_back_shows_the_answer_that_was_given(user):
    student = at_step(user, 3)
    QTest.keyClicks(student.page.field, "nine")
    student.press(Qt.Key.Key_Return)
    assert "not a number" in student.said and student.place.has_more
    user.type_into(student.page.field, "90%")
    said = student.said
    assert "The costs are swapped" in said
    user.keys("PgDown", "PgUp")
    assert student.said == said and student.page.field.text() == "0.9"
    assert user.study.settings.costs == ((0, 1), (9, 0))
    user.keys("PgUp")
    assert student.place.index == 1 and student.page.options[0].isEnabled()


def test_a_guess_is_shown_beside_the_truth_and_a_stray_click_changes_nothing(user):
    player = play(user)
    study = user.study
    assert not player.next_button.isEnabled()
    user.click((3, 3))
    user.button("Check")
    assert {"your guess", "the answer"} <= set(user.texts())
    assert player.place.result.verdict.truth == pytest.approx((-1, -2 / 3))
    user.keys("A")
    user.click((4, -3))
    user.click((3, 1), RIGHT)
    user.drag((3, 1), (4, 2))
    assert user.study is study


def test_a_goal_is_met_on_letting_go_and_then_keeps_its_numbers(user):
    player = play(user, 1)
    user.click((3, 1), RIGHT)
    user.press((3, 1))
    user.move((4.8, 1))
    assert player.page.meter.value == pytest.approx(2.6, abs=0.02) and player.place.has_more
    user.release((4.8, 1))
    user.wait()
    user.drag((4.8, 1), (3, 1))
    assert (player.page.note.text(), player.page.answer.text()) == ("Now 2.6.", "It is 2.6.")
    assert len(user.values) == 6 and player.page.meter.value == pytest.approx(2, abs=0.02)


def test_a_cut_slides_to_its_place(user):
    student = at_step(user, 2)
    mover = student.player.motion
    mover.enabled = True
    student.player.forward()
    mover.pause()
    mover.setCurrentTime(mover.duration() // 2)
    user.settle()
    assert plot_marks.shown_cuts(user.frame) == pytest.approx([np.log(2.5) / 2])
    assert "= 0.8" in student.page.answer.text()
    student.press(Qt.Key.Key_Shift)
    assert not mover.moving and plot_marks.shown_cuts(user.frame) == pytest.approx([np.log(2)])


def test_whitening_moves_the_points_and_leaves_no_trace(user, monkeypatch):
    monkeypatch.setattr(reduced_motion, "is_requested", lambda: False)
    player = play(user, 2)
    ranges = dict(user.session.ranges)
    start = user.values
    player.forward()
    player.motion.pause()
    player.motion.setCurrentTime(player.motion.duration() // 2)
    user.settle()
    midway = user.frame.state.study.points.values
    player.motion.setCurrentTime(player.motion.duration())
    user.settle()
    assert np.allclose(midway, (start + user.frame.results.plane.show(start)) / 2)
    assert not user.session.live and not ranges.keys() & user.session.ranges.keys()


def test_with_reduced_motion_a_scene_comes_at_once(user):
    player = play(user, 2)
    player.forward()
    assert not player.motion.moving and not user.session.live


def test_a_lesson_of_the_first_release_keeps_its_sections_and_tools(user):
    lesson = load(Path(__file__).parents[1] / "files" / "fixtures" / "version-1.gauss").lesson
    user.window.player.start(lesson)
    user.wait()
    assert user.window.inspector.isVisible() and user.window.rail.isVisible()
    assert user.session.opened == set(lesson.steps[0].scene.sections) != set()
    size = len(user.values)
    user.click((-1, 1))
    user.drag((3, 1), (2.5, 1.2))
    assert len(user.values) == size + 1 and np.allclose(user.values[5], (2.5, 1.2), atol=0.05)


def test_a_user_s_text_stays_text(user):
    text = "<b>{1, 2}</b> & $5 or $10"
    step = LessonStep(text, user.session.scene())
    user.window.player.start(Lesson(text, (replace(step, answer="$\\frac{$ $^_}$"),)))
    user.keys("PgDown")
    assert user.window.player.page.note.text() == user.window.player.title.text() == text


def test_a_digit_still_chooses_after_a_click_on_the_plot(user):
    student = Student(user, "generative-and")
    user.click((45, 12))
    assert user.canvas.hasFocus()
    student.press(Qt.Key.Key_2)
    assert student.place.result.verdict.right


def test_the_sample_size_slider_draws_from_the_same_truth(user):
    student = Student(user, "generative-and")
    user.keys(*["PgDown"] * 9)
    truth = user.study.settings.truth
    for size in (1, 2000):
        student.make({"control": "Sample size", "value": size})
        assert len(user.values) == size
    assert user.frame.results.mixture.means == pytest.approx(truth.means, abs=0.3)
