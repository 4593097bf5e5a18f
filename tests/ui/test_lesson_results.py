"""What a lesson says stays true when the student does what it asks."""

import numpy as np
from PySide6.QtWidgets import QLineEdit

from gauss_desktop.analysis import live
from gauss_desktop.ui.inspector.rows import NoteRow
from tests.ui.test_lessons import said, start


def test_a_result_keeps_its_numbers_until_it_is_revealed_again(user):
    start(user, 12)
    user.keys(*["PgDown"] * 5)
    result = said(user)
    assert result.startswith("It is 0. ")
    study = user.study
    user.button("Smooth with α = 1")
    assert user.study is not study and said(user) == result
    user.keys("PgUp", "PgUp", "PgDown")
    assert "gives 0.19107" in said(user)


def test_dragging_leaves_a_result_as_it_was(user):
    start(user, 3)
    user.keys("PgDown")
    result = said(user)
    user.drag((3, 5), (3, 3))
    assert np.allclose(user.values[3], (3, 3), atol=0.1) and said(user) == result


def test_the_shared_mean_is_shown_on_points_that_can_be_fitted(user):
    start(user, 4)
    user.keys(*["PgDown"] * 5)
    assert "θ = 5." in said(user)
    assert user.frame.results.line.variance > 0 and len(user.frame.results.line.used) == 1


def test_the_format_hint_is_no_answer_and_a_decision_is_a_name(user):
    user.menu("sample:Six points")
    user.section("check-my-answer")
    user.choose("Step", "covariance")
    assert "2/9" not in user.find(NoteRow, lambda note: "row by row" in note.text()).text()
    user.choose("Step", "decision")
    user.type_into(user.find(QLineEdit, lambda f: f.accessibleName() == "Your answer"), "1")
    assert user.find(NoteRow, lambda note: note.text() == "Right.")


def test_the_learning_curves_show_that_lda_needs_fewer_rows(user):
    start(user, 11)
    user.keys(*["PgDown"] * 3)
    assert "With 28 rows" in said(user)
    state, results = user.frame
    specs = tuple(map(state.settings.spec, ("lda", "logistic", "gaussian-nb")))
    curves = results.cache.get(
        live.learning, specs, results.fitted_setup, None, results.points, state.view.seed
    )
    lda, logistic, naive = curves.errors[:, 2:]
    assert curves.sizes[2:5].tolist() == [14, 28, 56]
    assert (lda < logistic).all() and abs(lda[1] - logistic[2]) < 0.01
    assert (naive[:3] < lda[:3]).all()
