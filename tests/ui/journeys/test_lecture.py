"""A lecture with a lesson of one's own, and homework for it."""

import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from tests.ui.author_driver import Author
from tests.ui.test_practice import homework_dialog, key_of, write


def made_up_cats():
    rng = np.random.default_rng(2)
    male = np.arange(60) % 3 > 0
    body = rng.normal(2.4 + 0.5 * male, 0.35)
    heart = rng.normal(4 * body, 1.2)
    return pd.DataFrame({"body": body, "heart": heart, "sex": np.where(male, "M", "F")}).round(2)


def posterior(points, classes, at):
    """Of the second class."""
    return LinearDiscriminantAnalysis(solver="lsqr").fit(points, classes).predict_proba([at])[0, 1]


def answer(user, text):
    """Type wherever the focus is, as someone at a lectern would."""
    user.activate()
    QTest.keyClicks(user.window.focusWidget(), text)
    QTest.keyClick(user.window.focusWidget(), Qt.Key.Key_Return)
    user.wait()
    return user.window.player.place.result.verdict.right


def first_problem(path):
    """The points, their classes and the new case, as the sheet prints them."""
    command = ["pdftotext", "-layout", "-l", "1", str(path), "-"]
    text = subprocess.check_output(command, encoding="utf-8").replace("−", "-")
    lines = [re.findall(r"\((-?\d+),\s*(-?\d+)\)", line) for line in text.splitlines()]
    (case,), first, second = (np.array(pairs, float) for pairs in lines if pairs)
    return np.r_[first, second], [0] * len(first) + [1] * len(second), case


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is not installed")
def test_a_lesson_is_written_presented_shared_and_set_as_homework(user, another, tmp_path):
    cats = made_up_cats()
    cats.to_csv(tmp_path / "cats.csv", index=False)
    user.menu("open")
    user.give_file(tmp_path / "cats.csv")
    user.button("Open")
    user.wait()
    chance = posterior(cats[["body", "heart"]].values, cats.sex, user.frame.state.probe)
    user.layer("verdict")
    author = Author(user)
    author.add_step("How likely is this cat to be male?", "number")
    author.fill({"Title": "Cats", "Right answer": "{posterior of M}"})
    assert author.warnings == ""
    author.click("Done")
    user.keys("Ctrl+S")
    user.give_file(tmp_path / "cats.gauss")
    assert user.window.close()

    user = another()
    user.menu("open")
    user.give_file(tmp_path / "cats.gauss")
    user.menu("play-lesson")
    user.keys("F5")
    assert user.window.presenting and answer(user, f"{chance:.4f}")
    user.keys("PgDown", "Esc")
    assert not user.window.presenting and user.window.player.place is None
    user.menu("share-lesson")
    user.give_file(tmp_path / "Cats lesson.gauss")

    dialog = homework_dialog(user)
    QTest.keyClicks(dialog.names, "Student A")
    QTest.keyClick(dialog.names, Qt.Key.Key_Return)
    QTest.keyClicks(dialog.names, "Student B")
    write(user)
    user.give_file(tmp_path)
    assert "2 sheets" in user.message()
    folder = tmp_path / "Homework Cats"
    key = next(row for row in key_of(folder) if row["asked"].startswith("posterior"))
    assert key["name"] == "Student A"
    assert float(key["answer"]) == approx(
        posterior(*first_problem(folder / "sheets.pdf")), abs=1e-5
    )

    student = another()
    student.menu("open")
    student.give_file(tmp_path / "Cats lesson.gauss")
    assert not answer(student, f"{1 - chance:.4f}")
