"""Every shipped lesson is played through at 1280×720, in presenter mode too."""

import pytest

from gauss_desktop.document.lesson import GoalQuestion, Project
from gauss_desktop.files.project import decode, encode
from gauss_desktop.teaching.course import shipped
from gauss_desktop.teaching.marking import unknown_names
from gauss_desktop.ui.inspector.rows import ChoiceRow, SliderRow
from gauss_desktop.ui.teaching.player import finished
from tests.ui.lesson_driver import Student, listed

NAMES = [each.path.name for each in shipped()]


def assert_readable(student):
    page = student.page
    where = f"step {student.place.index + 1}"
    said = student.said
    assert "…" not in said and "{" not in said and "\\" not in said, where
    assert student.user.window.size().toTuple() == (1280, 720), where
    assert not page.verticalScrollBar().maximum(), f"{where} is too long"
    assert not student.user.window.banner.isVisible(), where
    assert student.user.window.drawer.names.count() <= 1, where
    for part in (page.note, *page.options, page.feedback, page.answer):
        assert all(line.width <= part.box.width for _, _, line in part.box.parts), where
    for row in page.controls.rows.values():
        if isinstance(row, SliderRow | ChoiceRow):
            assert row.label.text() == row.control.label, where


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_names_only_what_exists_and_can_be_shared(name):
    lesson = listed(name).lesson
    assert [unknown_names(step) for step in lesson.steps] == [[]] * listed(name).length
    copy = decode(b"".join(encode(Project(lesson=lesson))), name).lesson
    for step, kept in zip(lesson.steps, copy.steps, strict=True):
        fields = ("note", "answer", "question", "tools", "result_tools")
        assert all(getattr(step, field) == getattr(kept, field) for field in fields)
        assert [s.ranges for s in step.scenes] == [s.ranges for s in kept.scenes]


@pytest.mark.parametrize(
    ("right", "keys", "presenting"),
    [(True, False, False), (False, False, False), (True, True, False), (False, False, True)],
)
@pytest.mark.parametrize("name", NAMES)
def test_answering_every_question_earns_the_tick(user, monkeypatch, name, right, keys, presenting):
    own = user.study
    student = Student(user, name)
    if presenting:
        monkeypatch.setattr(user.window, "setWindowState", lambda _: None)  # Stay at 1280×720.
        user.keys("F5")
        assert user.window.presenting
    for step in student.listed.lesson.steps:
        assert student.place.step is step
        assert_readable(student)
        student.answer(right, keys)
        assert not student.place.has_more
        if step.question:
            assert student.place.result.verdict.right == (
                right or isinstance(step.question, GoalQuestion)
            )
        assert_readable(student)
        student.go_on(keys)
    assert student.place is None and user.study is own and student.listed.title in finished()


@pytest.mark.parametrize("name", NAMES)
def test_a_lecturer_can_show_every_result_but_earns_no_tick(user, name):
    student = Student(user, name)
    while student.place:
        assert_readable(student)
        goal = student.place.step.question
        if (
            isinstance(goal, GoalQuestion)
            and student.place.result
            and not student.place.step.result
        ):
            assert goal.is_met(student.page.meter.value)
        student.go_on(keys=True)
    assert student.listed.title not in finished()
