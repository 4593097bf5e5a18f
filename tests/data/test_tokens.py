"""Words in scripts with and without spaces."""

import json

import pytest
from pytest import approx

import gauss_desktop as gauss
from gauss_desktop.data.tokens import count_words, pieces


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ça va, Straße!", ["ça", "va", "strasse"]),
        ("很好吃，好。", ["很好", "好吃", "好"]),
        ("iPhone手机壳2个", ["iphone", "手机", "机壳", "2", "个"]),
        ("ラーメンだ", ["ラー", "ーメ", "メン", "ンだ"]),
        ("อร่อย", ["อร", "ร่", "่อ", "อย"]),
        ("한국어 좋다", ["한국어", "좋다"]),
    ],
)
def test_the_counted_words_are_the_shown_words(text, words):
    numbers = {}
    count_words([text], numbers)
    assert list(numbers) == words
    assert [word for _, word in pieces(text) if word] == words
    assert "".join(run for run, _ in pieces(text)) == text


def test_a_model_of_version_1_keeps_its_whole_runs(tmp_path):
    model = gauss.fit({"t": ["x", "", "y", ""], "c": list("aabb")}, "multinomial-nb", "c")
    record = model.parameters | {"version": 1, "vocabulary": ["很好吃", "太差"]}
    del record["character_pairs"]
    (tmp_path / "m.json").write_text(json.dumps(record), "utf-8")
    assert gauss.load(tmp_path / "m.json").predict_proba({"t": ["很好吃"]})[0, 0] == approx(2 / 3)
