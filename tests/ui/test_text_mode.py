import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from pytest import approx

from gauss_desktop.ui.filing.import_dialog import ImportDialog


def write(user, text):
    box = user.window.composer.box
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)
    user.settle()


def test_the_verdict_and_tints_follow_each_keystroke(user):
    user.tab("text")
    write(user, "free priz")
    before, box = user.numbers("Verdict")[1], user.window.composer.box
    assert [s.format.fontStrikeOut() for s in box.extraSelections()] == [False, True]
    QTest.keyClick(box, "e")
    user.settle()
    assert user.numbers("Verdict")[1] > before and {"free", "prize", "absent words"} <= set(
        user.texts()
    )
    assert [s.cursor.selectedText() for s in box.extraSelections()] == ["free", "prize"]


def test_event_models_smoothing_and_its_repair(user):
    user.menu("sample:Tea and sumo")
    assert user.numbers("Verdict")[1] == approx(0.19107, abs=1e-5)
    assert user.reading("Vocabulary", "Parameters") == 13
    user.choose("Event model", "Multinomial")
    assert user.numbers("Verdict")[1] == approx(0.68976, abs=1e-5)
    QTest.keyClick(user.slider("Smoothing α").track, Qt.Key.Key_Home)
    user.settle()
    assert "“Y” is ruled out by “sumo” and “sushi”" in user.notice and user.numbers("Verdict") == [
        1,
        0,
    ]
    write(user, "sumo jade")
    assert "impossible under every class" in user.notice
    user.button("Smooth with")
    assert not user.notice


def test_the_corpus_is_edited_in_place_with_undo(user):
    user.menu("sample:Tea and sumo")
    original = user.column("message")
    write(user, "sumo ring")
    user.button("Add as N")
    user.edit_cell(0, "message", "green tea")
    user.click_cell(1, "class")
    user.keys("Ctrl+L")
    user.click_cell(2, "class")
    user.keys("Del")
    assert user.column("message") == ["green tea", "tea tea silk", "sumo sushi tea", "sumo ring"]
    assert user.column("class") == list("YNNN")
    user.keys(*["Ctrl+Z"] * 4)
    assert user.column("message") == original and user.column("class") == list("YYYN")


def test_the_words_table_searches_and_sorts(user):
    user.tab("text")
    names = user.window.drawer.names
    QTest.mouseClick(names, Qt.MouseButton.LeftButton, pos=names.tabRect(1).center())
    user.settle()
    user.sort_by("log ratio")
    assert user.column("word")[-1] == "now"
    user.type_into(user.window.drawer.search, "PRIZ")
    assert (user.column("word"), user.column("messages, spam")) == (["prize"], ["3"])


def test_cross_validation_roc_and_the_misclassified_messages(user):
    user.tab("text")
    user.section("evaluation")
    user.layer("roc")
    user.wait()
    counts = np.reshape(user.numbers("Held-out confusion matrix"), (2, 2))
    assert any(text.startswith("held-out area") for text in user.texts())
    user.button("Show held-out errors")
    user.wait()
    assert len(user.column("message")) == counts.sum() - counts.trace() > 0


def test_a_table_of_messages_is_recognised(user, tmp_path):
    lines = [
        'ham\t"see you at lunch',
        "spam\twin a free prize now",
        'ham\tthe 5" nail is here',
        "spam\tfree cash for you",
    ]
    (path := tmp_path / "messages").write_text("\n".join(lines), encoding="utf-8")
    user.keys("Ctrl+O")
    user.give_file(path)
    assert user.find(ImportDialog).kind.currentData() == "text"
    user.button("Open")
    user.wait()
    assert user.column("message") == [line.split("\t")[1] for line in lines]


def test_from_an_empty_corpus(user):
    user.tab("text")
    user.menu("blank")
    assert "two classes" in user.notice
    for _ in range(2):
        user.button("Add as")
        user.menu("next-class")
    assert "vocabulary is empty" in user.notice and user.numbers("Verdict") == [0.5, 0.5]
