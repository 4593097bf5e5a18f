"""A lecturer makes a lesson in the window, and a student plays it."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gauss_desktop.document import edits
from gauss_desktop.document.lesson import NamedControl, Project, Tools, question_fault
from gauss_desktop.files.project import load, save
from gauss_desktop.teaching.course import shipped
from gauss_desktop.teaching.drafts import StepDraft
from gauss_desktop.ui.teaching.player import finished
from tests.ui.author_driver import Author
from tests.ui.canvas_driver import LEFT

QUESTION, CONTROLS, RESULT = range(3)


@pytest.fixture
def author(user):
    """Six points, with the class means (−1, −2/3) and (2, 2/3), and a point at (3, 1)."""
    user.menu("sample:Six points")
    return Author(user)


def write_every_kind(author):
    user = author.user
    author.add_step("Here are ")
    author.pick("Insert ▾", "points")
    QTest.keyClicks(author.part("Text"), " points in {1, 2}, and $x^2$.")
    author.type("Title", "Six points")

    author.add_step("What shape is the boundary?", "choice")
    author.fill({"Option 1": "Curved", "Feedback for option 1": "Both share one covariance."})
    author.click("+ Option")
    author.fill({"Option 2": "Straight"})
    author.click("Option 2 is right")

    author.add_step("What is b?", "number")
    author.click("+ Known mistake")
    author.fill({"Right answer": "{b}", "Mistake 1": "-{b}"})
    author.fill({"Feedback for mistake 1": "Mind the sign."})

    author.add_step("One point moves up by 1.5. Where is the second mean then?", "guess")
    author.fill({"Right x": "{mean of 1[1]}", "Right y": "{mean of 1[2]}"})
    author.page(RESULT)
    author.type("Result", "It rises to {mean of 1[2]:1}.")
    author.click("Go to the result scene")
    user.drag((3, 1), (3, 2.5))
    author.click("Keep this scene")

    author.add_step("Pull the second mean to the right.", "goal")
    author.fill({"Meter shows": "{mean of 1[1]}", "At least": "2.3"})
    assert "a way to reach the goal" in author.warnings
    author.page(CONTROLS)
    author.click("Drag points")
    author.pick("Add a control", "Readouts", "b")
    author.pick("Add a control", "Model page", "Model", "Divide by")
    assert author.warnings == ""
    author.click("Done")


def play(user, right):
    """Returns all that the player said."""
    player = user.window.player
    page = player.page
    said = []

    def go_on():
        user.wait()
        parts = (page.note, page.verdict, page.feedback, page.answer)
        said.extend(part.text().strip() for part in parts if part.isVisible())
        QTest.mouseClick(player.next_button, LEFT)
        user.wait()

    go_on()
    assert [option.isVisible() for option in page.options] == [True, True]
    QTest.mouseClick(page.options[right], LEFT)
    go_on()
    user.type_into(page.field, "-2.25" if right else "2.25")
    go_on()
    user.click((2, 7 / 6) if right else (-1, 0))
    user.button("Check")
    go_on()
    user.drag((3, 1), (4.2, 1) if right else (3.3, 1))
    user.wait()
    if not right:
        assert not player.next_button.isEnabled()
        user.button("Show the answer")
    go_on()
    assert player.place is None
    return "\n".join(said)


def test_a_lesson_of_every_kind_is_saved_reopened_shared_and_played(author, another, tmp_path):
    own = author.user.study
    write_every_kind(author)
    assert author.user.study is own
    author.user.keys("Ctrl+S")
    author.user.give_file(tmp_path / "work.gauss")

    later = another()
    later.keys("Ctrl+O")
    later.give_file(tmp_path / "work.gauss")
    later.menu("edit-lesson")
    assert not later.window.isWindowModified()
    Author(later).click("Share…")
    later.give_file(tmp_path / "shared.gauss")
    assert load(tmp_path / "shared.gauss").lesson.steps[4].tools == Tools(
        (NamedControl("{b}"), NamedControl("model/Divide by")), ("points",)
    )

    student = another()
    student.keys("Ctrl+O")
    student.give_file(tmp_path / "shared.gauss")
    wrong = play(student, right=False)
    for text in ("6 points in {1, 2}", "share one covariance", "Mind the sign", "rises to 1.2"):
        assert text in wrong
    assert "Close!" not in wrong and "Six points" not in finished()
    student.keys("Ctrl+O")
    student.give_file(tmp_path / "shared.gauss")
    right = play(student, right=True)
    for text in ("Right. It is −2.25", "Close!", "Goal reached"):
        assert text in right
    assert "Mind the sign" not in right and "Six points" in finished()


def test_nothing_typed_is_lost_and_nothing_removed_is_shared(author, tmp_path):
    author.add_step("Kept", "choice")
    author.fill({"Option 1": "secret option", "Option 2": "secret too"})
    author.click("Remove option 1", "Undo removing option 1")
    author.ask("goal")
    author.type("At least", "secret typo")
    assert "is not a number" in author.warnings
    author.add_step("secret step")
    author.click("Remove the step")
    QTest.keyClick(author.editor, Qt.Key.Key_Escape)

    user = author.user
    user.session.do("Notes", edits.set_schema(notes=("Not used: “secret”.", "Data: a credit.")))
    user.session.type_text(edits.set_view(answer="secret working"))
    user.session.set_range(f"{user.study.schema.identity} / secret axis", (0, 1, 0, 1))
    user.menu("edit-lesson")
    author.click("Use the screen", "Share…")
    user.give_file(path := tmp_path / "shared.gauss")
    text = path.read_text("utf-8")
    assert "secret" not in text and "a credit" in text
    assert user.canvas.main.plot.key in load(path).lesson.steps[0].scene.ranges

    user.menu("edit-lesson")
    assert author.part("At least").text() == "secret typo"
    author.ask("choice")
    assert [o.text for o in author.steps[0].question.options] == ["secret option", "secret too"]
    author.click("Undo the change to step 1’s scene", "Undo removing step 2")
    assert [step.note for step in author.steps] == ["Kept", "secret step"]


def test_going_to_a_scene_sets_the_author_s_own_work_aside(author):
    user = author.user
    author.add_step("First")
    author.click("Done")
    user.click((0, 2))
    own, first = user.study, author.steps[0].scene

    def change_the_scene():
        user.menu("edit-lesson")
        author.select(0)
        author.click("Go to this scene")
        assert len(user.values) == 6
        user.drag((3, 1), (3, 2))
        saved = user.session.project()
        assert saved.studies["classes"] is own and saved.lesson.steps[0].scene.study is user.study

    change_the_scene()
    author.click("Discard changes", "Done")
    assert author.steps[0].scene is first
    change_the_scene()
    user.menu("add-step")
    author.click("Done")
    assert author.steps[0].scene is first
    assert np.allclose(author.steps[1].scene.study.points.values[5], (3, 2), atol=0.05)
    change_the_scene()
    user.menu("play-lesson")
    user.keys("PgDown", "PgDown")
    assert np.allclose(author.steps[0].scene.study.points.values[5], (3, 2), atol=0.05)
    assert user.study is own and not user.window.scene_bar.isVisible()
    user.keys("Ctrl+Z")
    assert len(user.values) == 6


def test_reordering_thumbnails_and_a_preview_that_comes_back(author):
    user = author.user
    for note, tab in (("a", "lda"), ("b", "text"), ("c", "regression")):
        user.tab(tab)
        author.add_step(note)
        author.click("Done")
    user.menu("edit-lesson")
    author.click("Move up")
    steps = author.editor.list.viewport()
    QTest.mousePress(steps, LEFT, pos=author.at(0))
    QTest.mouseMove(steps, author.at(2))
    QTest.mouseRelease(steps, LEFT, pos=author.at(2))
    assert [step.note for step in author.steps] == ["c", "b", "a"]
    user.qtbot.waitUntil(lambda: not author.editor.pictures.busy, timeout=60_000)
    a, b, c = (author.editor.list.item(i).icon().pixmap(88).toImage() for i in range(3))
    assert a != b != c != a
    author.select(1)
    author.click("Preview from this step")
    assert user.window.player.page.note.text() == "b"
    user.button("Leave")
    assert author.part("Text").toPlainText() == "b" and user.session.tab == "regression"


def test_an_unknown_live_number_is_named_and_other_braces_are_not(author):
    author.add_step("{postrior of 1} and {1, 2} and $\\frac{a}{b}$")
    assert author.warnings == (
        "{postrior of 1} is no live number of this scene. Did you mean {posterior of 1}?"
    )
    assert "{postrior of 1} and {1, 2}" in author.editor.preview.text.text()


def test_a_question_that_the_plot_answers_is_pointed_out(author):
    author.add_step("How likely is class 1?", "number")
    author.type("Right answer", "{posterior of 1}")
    assert "label shows the answer" in author.warnings
    author.type("Right answer", "{prior of 1}")
    assert author.warnings == ""


def test_a_guided_step_disables_what_it_does_not_use(author):
    user = author.user
    author.add_step("Look", "choice")
    author.click("Preview from this step")
    before = user.study
    user.canvas.setFocus()
    user.keys("Ctrl+1", "Ctrl+K", "Ctrl+N", "Ctrl+A", "Del", "Ins", "Ctrl+T", "Q", "E")
    assert user.study is before and user.session.tab == "lda"
    actions = user.window.menus.actions
    assert actions["save"].isEnabled() and not actions["clear"].isEnabled()
    user.button("Leave")
    assert actions["clear"].isEnabled()


@pytest.mark.parametrize("kind", ["choice", "number", "guess", "goal"])
def test_an_unfinished_question_can_be_saved_and_played(author, kind, tmp_path):
    author.add_step("", kind)
    assert author.warnings
    save(tmp_path / "work.gauss", author.user.session.project())
    author.click("Preview from this step")
    author.user.keys("PgDown", "PgDown")
    assert author.editor.isVisible()


def test_whatever_is_typed_for_a_number_gives_a_question(user, tmp_path):
    rng = np.random.default_rng(0)
    texts = ["", "0", "1", "-1", "0.5", "5%", "x", "1e-320", "1e99", "-1e99", "nan", "1/0"]
    draft = StepDraft(user.session.scene())
    for _ in range(300):
        goal = draft.goal
        goal.least, goal.most, goal.low, goal.high, typed = rng.choice(texts, 5).tolist()
        draft.number.tolerance = draft.guess.percent = typed
        for draft.kind in ("number", "guess", "goal"):
            assert not question_fault(draft.step().question)
    save(tmp_path / "a.gauss", Project(lesson=replace(user.session.lesson, steps=(draft.step(),))))


def test_a_shipped_lesson_goes_through_the_editor_unchanged():
    for step in next(each for each in shipped() if "costs" in each.path.name).lesson.steps:
        again = StepDraft.of(step).step()
        for name in ("note", "answer", "scenes", "question", "tools", "result_tools"):
            assert getattr(again, name) == getattr(step, name)
