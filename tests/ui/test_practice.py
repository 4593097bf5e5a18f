import csv
import re
import shutil
import subprocess

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit, QPushButton, QWidget

from gauss_desktop.scenes.marks import Image, Label, Legend, Lines, Markers
from gauss_desktop.scenes.theme import DARK
from gauss_desktop.teaching.practice.homework import Homework
from gauss_desktop.teaching.practice.kinds import KINDS
from gauss_desktop.ui.jobs import Task
from gauss_desktop.ui.teaching.homework_dialog import HomeworkDialog
from gauss_desktop.ui.teaching.homework_pages import homework_files
from tests.ui.canvas_driver import LEFT
from tests.ui.practice_driver import Student


def marks(student):
    grid = student.window.plot.grid
    return [mark for panel in grid.panels if grid.isVisible() for mark in panel.drawn]


def readable(window):
    """All that the window holds for the eye or a screen reader, even where it is hidden."""
    widgets = window.findChildren(QWidget)
    texts = [w.text() for w in widgets if isinstance(w, QLabel | QLineEdit)]
    return " ".join([*texts, *(w.accessibleDescription() + w.toolTip() for w in widgets)])


def test_every_kind_is_played_wrongly_and_then_rightly(user):
    student = Student(user)
    for kind in KINDS:
        student.open(f"{kind}-0417")
        assert student.window.kind.value == kind
        for place, card in enumerate(student.panel.cards):
            assert student.window.focusWidget() is card.inputs[0]
            student.answer(right=False)
            assert student.attempt.place == place and "✓" not in card.mark.text()
            assert all(v.text().startswith("Not yet") for v in card.verdicts.values())
            assert all(isinstance(m, Markers | Lines | Legend | Label) for m in marks(student))
            student.answer()
            assert "✓" in card.mark.text()
        count = len(student.panel.cards)
        assert student.panel.title.text() == f"You solved {count} of {count} steps"
        assert marks(student)


def test_nothing_gives_an_answer_away_until_the_end(user):
    student = Student(user)
    student.open("3-0417")
    assert "(3, 6), (5, 6)" in readable(student.window)
    while not student.attempt.finished:
        dots = [mark for mark in marks(student) if isinstance(mark, Markers)]
        assert sum(len(mark.at) for mark in dots) == 8 + 1  # The points, and the new case.
        assert not any(isinstance(mark, Lines | Image | Label) for mark in marks(student))
        assert ("33.01" in readable(student.window)) == (student.attempt.place > 4)
        assert ("0.2668" in readable(student.window)) == (student.attempt.place > 5)
        student.answer()
    assert any(isinstance(mark, Lines) and mark.role == "boundary" for mark in marks(student))


def test_a_mistake_is_named_and_a_hint_comes_before_the_solution(user):
    student = Student(user)
    student.open("3-0417")
    student.fill("5/8")
    assert student.window.focusWidget().accessibleName() == "prior of Sick"
    student.click("Check")
    assert "Fill in" in student.panel.advice.text()
    student.fill("5/8", "37.5%")
    student.fill("5", "6", "8", "7")
    card = student.card
    student.fill("8/6", "0", "0", "4/6")
    assert "N − K" in card.verdicts["covariance"].text() and not card.hint.isVisible()
    student.click("Hint")
    assert card.hint.isVisible() and not card.working.isVisible()
    student.click("Show the solution")
    assert card.working.isVisible() and "✓" not in card.mark.text()
    assert [field.text() for field in card.inputs] == ["1", "0", "0", "0.5"]
    for _ in range(3):
        student.answer()
    student.key(Qt.Key.Key_Return)  # The first class is the right one.
    assert student.panel.title.text() == "You solved 6 of 7 steps"
    student.key(Qt.Key.Key_Return)
    assert student.attempt.place == 0 and student.attempt.number.kind == 3


def test_a_bad_number_keeps_the_problem(user):
    student = Student(user)
    student.answer()
    attempt = student.attempt
    student.open("17")
    assert "Homework" in student.window.fault.text() and student.attempt is attempt
    assert student.window.number.text() == str(attempt.number)


def test_practice_leaves_the_users_work_alone_and_is_resumed(user):
    user.tab("regression")
    user.click(user.pixel(np.array([60.0, 60.0]), user.canvas.main))
    before = (user.study, user.session.undoable, user.session.revision)
    assert before[1]
    student = Student(user)
    assert student.attempt.number.kind == 1
    student.answer()
    attempt = student.attempt
    student.panel.help.setFocus()
    QTest.keyClick(student.panel.help, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    student.click("Leave")
    assert (user.study, user.session.undoable, user.session.revision) == before
    user.window.set_appearance(DARK)
    assert Student(user).attempt is attempt and student.panel.theme is DARK


def homework_dialog(user):
    user.menu("homework")
    return user.find(HomeworkDialog)


def write(user):
    QTest.mouseClick(user.find(QPushButton, lambda b: b.text() == "Write…"), LEFT)
    user.settle()


def key_of(folder):
    with (folder / "key.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_homework_is_secret_and_its_seed_repeats_it(user, tmp_path):
    for again in (False, False, True):
        dialog = homework_dialog(user)
        dialog.names.setPlainText("Zoë\tIvanova\n\n=1+1\n")
        assert dialog.sheets.value() == 2 and not dialog.sheets.isEnabled()
        if again:
            QTest.keyClicks(dialog.seed, "wrong")
            write(user)
            assert "not a seed" in dialog.fault.text()
            dialog.seed.setText(key_of(tmp_path / "Homework")[0]["seed"])
        write(user)
        user.give_file(tmp_path)
        assert "2 sheets" in user.message()
    first, second, third = (key_of(tmp_path / f"Homework{n}") for n in ("", " (2)", " (3)"))
    assert {row["name"] for row in first} == {"Zoë Ivanova", "'=1+1"}
    assert first == third
    assert [row["answer"] for row in first] != [row["answer"] for row in second]


def test_cancelled_homework_writes_nothing_and_keeps_the_dialog(user, tmp_path):
    (folder := tmp_path / "class").mkdir()
    dialog = homework_dialog(user)
    dialog.sheets.setValue(1000)
    write(user)
    user.name_file(folder)
    user.qtbot.waitUntil(lambda: any(task.value() > 0 for task in dialog.findChildren(Task)))
    task = dialog.findChild(Task)
    job = task._job
    task.findChild(QPushButton).click()
    user.qtbot.waitUntil(job.future.done)
    assert dialog.isVisible() and not list(folder.iterdir())


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is not installed")
def test_each_student_starts_a_leaf_and_only_solutions_have_answers(application):
    seed = "bbbbb-ccccc-ddddd-fffff"
    homework = Homework("Week <b>3", [7], ["Иван <i>", "Ann & Bo"], seed)
    files = homework_files(homework, "Letter", two_sided=True)
    sheets, solutions = (
        subprocess.run(
            ["pdftotext", "-", "-"], input=files[name], capture_output=True, check=True
        ).stdout.decode()
        for name in ("sheets.pdf", "solutions.pdf")
    )
    first, blank, second, _ = (" ".join(page.split()) for page in sheets.split("\f"))
    assert "Week <b>3" in first and "Иван <i>" in first and "Ann & Bo" in second and not blank
    assert re.search(rb"MediaBox \[0 0 612(\.0+)? 792", files["sheets.pdf"])
    for sheet in homework.sheets():
        posterior = sheet.problems[0][1].steps[1].asked[0]
        answer = f"{sheet.problems[0][1].answer(posterior):.4f}"
        assert answer in solutions and answer not in sheets
    assert seed not in sheets + solutions
