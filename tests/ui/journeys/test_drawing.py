"""Two classes drawn from nothing, with their parameters and a figure exported."""

import json

import numpy as np
from PySide6.QtGui import QImage
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

FIRST = [(-3, 2), (-2.5, 0.8), (-1.2, 1.9), (-1, 0.2), (-2.2, 2.8)]
SECOND = [(1, -1.5), (2.6, -0.4), (1.5, 0.6), (3, -2), (0.6, -2.6)]


def test_two_classes_from_nothing(user, another, tmp_path):
    user.keys("Ctrl+N")
    assert not len(user.values) and not user.canvas.main.plot.footnote
    for place in FIRST:
        user.click(place)
    user.button("Start the second class")
    for place in SECOND[:-1]:
        user.click(place)
    user.keys("Ctrl+S")
    user.give_file(tmp_path / "two")
    user.keys("Ctrl+Q")
    assert not user.window.isVisible()

    user = another()
    user.keys("Ctrl+O")
    user.give_file(tmp_path / "two.gauss")
    user.keys("2")
    user.click(SECOND[-1])
    user.drag(FIRST[0], (-3.3, 1.5), (-3.5, 1))
    assert user.values == approx(np.array([(-3.5, 1), *FIRST[1:], *SECOND]), abs=0.05)
    user.keys("Ctrl+E")
    user.give_file(tmp_path / "lda")
    user.keys("Ctrl+Shift+E")
    user.wait()
    user.button("Save")
    user.give_file(tmp_path / "figure")

    found = json.loads((tmp_path / "lda.json").read_text("utf-8"))
    expected = LinearDiscriminantAnalysis(solver="lsqr").fit(user.values, list("AAAAABBBBB"))
    assert found["means"] == approx(expected.means_)
    assert found["covariances"][0] == approx(expected.covariance_)
    assert [*found["w"], found["b"]] == approx([*expected.coef_[0], *expected.intercept_])
    figure = QImage(str(tmp_path / "figure.png"))
    left, right = (figure.pixelColor(figure.width() * i // 7, figure.height() // 2) for i in (1, 6))
    assert left.blue() > left.red() and right.red() > right.blue()  # Each class's own shading.
