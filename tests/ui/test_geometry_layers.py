import numpy as np
from PySide6.QtWidgets import QLineEdit
from pytest import approx

from gauss_desktop.document import corpus, examples
from gauss_desktop.scenes.marks import Lines
from gauss_desktop.scenes.sections.bayes_rule import BAYES_RULE
from gauss_desktop.scenes.viewport import Limits, Viewport


def drawn(plot, role):
    """The paths that have a role, in the plot's own coordinates."""
    view = Viewport(Limits(-5, 5, -15, 15), 400, 1200)
    lines = (mark for mark in plot.draw(view) if isinstance(mark, Lines))
    return [view.to_data(mark.path) for mark in lines if mark.role == role]


def test_the_arrows_follow_a_drag(user):
    user.open(examples.six_points(), "lda")
    user.layer("eigenvectors")
    user.layer("direction")
    assert {"λ₁ = 0.6667", "λ₂ = 0.2222", "along w"} <= set(user.texts())
    gap, w = (end - start for start, end in drawn(user.canvas.main.plot, "direction"))
    assert [gap[1] / gap[0], w[1] / w[0]] == approx([4 / 9, 6 / 4.5])
    user.press(user.point((3, 1)))
    user.move(user.point((3.5, 1.5)))
    user.settle()
    assert "λ₁ = 0.6667" not in user.texts() and "along w" in user.texts()
    user.release(user.point((3.5, 1.5)))


def test_the_log_odds_panel_is_a_parabola_for_qda(user):
    user.open(examples.unequal_spreads(), "qda")
    user.layer("log-odds")
    (path,) = drawn(user.window.tab.plots(user.frame)[-1], "log-odds")
    x, y = path.T
    assert y == approx(3 * x**2 / 8 - np.log(2))


def test_the_pooled_ellipse_is_that_of_the_residuals(user):
    user.open(examples.six_points(), "qda")
    user.layer("pooling")
    (ring,) = drawn(user.window.tab.plots(user.frame)[-1], "pooling")
    assert ring**2 @ [3 / 2, 9 / 2] == approx(4)


def test_bayes_rule_reads_as_a_product(user):
    user.open(examples.rare_class(), "lda")
    assert user.numbers("Bayes’ rule")[-3:] == approx([np.e**2, 0.25, np.e**2 / 4])
    texts = [getattr(control, "text", "") for control in BAYES_RULE.controls(user.frame)]
    assert "7.389 × 0.25 = 1.847, so 0.649" in texts


def test_a_typed_vocabulary_refits_and_can_be_undone(user):
    user.open(corpus.tea(), "text")
    field = user.seek(QLineEdit, lambda edit: edit.accessibleName() == "Fixed words")
    user.type_into(field, "sumo, milk")
    assert user.frame.results.text_classifier.vocabulary.words() == ["sumo", "milk"]
    user.menu("undo")
    assert len(user.frame.results.text_classifier.vocabulary.words()) == 6
