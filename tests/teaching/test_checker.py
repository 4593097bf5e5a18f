import numpy as np
import pytest

from gauss_desktop.document import classes, corpus, edits, examples
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.teaching.checker import check
from gauss_desktop.teaching.live_numbers import LiveNumbers
from tests.support import edited, study_of

SIX = Frame.at_rest(examples.six_points(), "lda")
FOUR = Frame.at_rest(examples.four_points(), "regression")
TEA = Frame.at_rest(corpus.tea(), "multinomial-nb")
PRESENCE = Frame.at_rest(corpus.tea(), "bernoulli-nb")
# N(−1, 1) against N(1, 1). At the probe the second has a posterior of 0.7311.
BELLS = edited(study_of([[-2], [0], [0], [2]], [0, 0, 1, 1]), edits.set_view(probe=(0.5,)))
EVEN = Frame.at_rest(BELLS, "lda")
COSTLY = Frame.at_rest(edited(BELLS, classes.set_costs(np.array([[0, 4.0], [1, 0]]))), "lda", True)
# Σ = [2/3, 1; 1, 14/9], whose inverse is [42, −27; −27, 18].
THIN = Frame.at_rest(
    study_of([[0, 0], [1, 1], [2, 3], [4, 0], [5, 1], [6, 3]], [0, 0, 0, 1, 1, 1]), "lda"
)


@pytest.mark.parametrize(
    "frame, step, answer, words",
    [
        (EVEN, "posterior of c1", "73%", "Right."),
        (SIX, "posterior of 1", "90.5 %", "Right."),
        (SIX, "posterior of 1", "1 / (1 + e^-2.25)", "Right."),
        (TEA, "P(tea | Y)", "(5+1)/(8+6)", "Right."),
        (FOUR, "standard deviation", "sqrt(0.45)", "Right."),
        (FOUR, "standard deviation", "√0,45", "Right."),
        (SIX, "w", "(3 × 1.5, (1 + 1)*3)", "Right."),
        (SIX, "w", "(4.5,6)", "Right."),
        (SIX, "covariance", "(4/6 0)(0 2/3^2)", "Right."),
        (THIN, "covariance", "0.67 1 1 1.56", "Right."),
        (THIN, "inverse", "34.51 -22.12 -22.12 14.82", "rounded to 2 decimals"),
        (THIN, "determinant", "0.0452", "rounded to 2 decimals"),
        (EVEN, "distance of c0", "2.25", "D²"),
        (EVEN, "log score of c1", "ln(1/2) - 1/8 - ln(2*pi)/2", "2π"),
        (SIX, "log score of 1", "ln(1/2) + 3 - 4", "linear form"),
        (SIX, "log score of 1", "ln(1/2) - 3.5/2", "share"),
        (FOUR, "covariance", "2.25 1.5; 1.5 1.25", "[Y, X]"),
        (EVEN, "decision", "C1", "Right."),
        (COSTLY, "decision", "c0", "Right."),
        (PRESENCE, "posterior of Y", "19%", "Right."),
        (TEA, "decision", "Y", "Right."),
        (COSTLY, "threshold", "4/(4+1)", "Right."),
        (COSTLY, "risk of deciding c1", "1.076", "Right."),
        (COSTLY, "cut", "ln(4)/2", "Right."),
        (EVEN, "cut", "0", "Right."),
        (EVEN, "Bayes error", "15.87%", "Right."),
        (COSTLY, "Bayes risk", "0.2802", "Right."),  # 2 Φ(−1.6931) + Φ(−0.3069) / 2
    ],
)
def test_right_answers_are_accepted_and_their_convention_is_named(frame, step, answer, words):
    verdict = check(frame, step, answer)
    assert verdict.startswith("Right") and words in verdict


@pytest.mark.parametrize(
    "frame, step, answer, words",
    [
        (EVEN, "posterior of c1", "74%", "none of the usual"),
        (THIN, "inverse", "17.8 -11.1 -11.1 7.8", "none of the usual"),
        (SIX, "inverse", "2/9 0 0 2/3", "1/det"),
        (SIX, "w", "2/3 8/9", "1/det"),
        (COSTLY, "decision", "c1", "costs are left out"),
        (EVEN, "decision", "c0", "Not yet"),
        (EVEN, "decision", "maybe", "name of a class"),
        (COSTLY, "threshold", "0.2", "costs are swapped"),
        (COSTLY, "cut", "0", "costs are left out"),
        (SIX, "b", "9^9^9", "too large"),
        (SIX, "b", "1e99*1e99", "too large"),
        (SIX, "b", "(" * 500 + "1" + ")" * 500, "too long"),
        (SIX, "b", "sqrt(-1)", "not a number"),
        (SIX, "b", "(-8)^0.5", "not a number"),
        (SIX, "b", "1/(1-1)", "not a number"),
        (SIX, "b", "abs(-2.25)", "not a number"),
        (SIX, "b", "pi.real", "not a number"),
        (SIX, "b", "1,234", "thousands"),
    ],
)
def test_wrong_answers_are_refused_with_the_reason(frame, step, answer, words):
    verdict = check(frame, step, answer)
    assert not verdict.startswith("Right") and words in verdict


def test_forgetting_the_absent_words_is_named():
    study = edited(corpus.tea(), edits.set_view(message="tea"))
    frame = Frame.at_rest(study, "bernoulli-nb")
    assert "absent" in check(frame, "log score of Y", "ln(3/4 * 4/5)")


def test_a_boundary_through_the_origin_has_an_intercept_of_zero():
    rng = np.random.default_rng(0)
    for _ in range(10):
        half = rng.normal(1, 1, (5, 2))
        study = study_of(np.vstack([half, -half[::-1]]), [0] * 5 + [1] * 5)
        assert LiveNumbers(Frame.at_rest(study, "lda")).fill("{b}") == "0"
