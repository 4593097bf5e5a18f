import shutil
import subprocess

import numpy as np
import pytest

from gauss_desktop.document import classes, corpus, edits, examples
from gauss_desktop.scenes.formula import document, exact, latex
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.teaching.checker import RIGHT, check
from gauss_desktop.teaching.sections import stages
from tests.support import clouds, edited, study_of

SIX = Frame.at_rest(examples.six_points(), "lda")
FOUR = Frame.at_rest(examples.four_points(), "regression")
TEA = Frame.at_rest(corpus.tea(), "multinomial-nb")
# Variances 1 and 4, from two points and four; the probe is at 2.
UNEVEN = edited(
    study_of([[-1], [1], [2], [2], [6], [6]], [0, 0, 1, 1, 1, 1]), edits.set_view(probe=(2.0,))
)


@pytest.mark.parametrize(
    "value, text",
    [
        (2 / 9, "2/9"),
        (-35 / 12, "−35/12"),
        (4.5, "4.5"),
        (6, "6"),
        (np.pi, "3.1416"),
        (3e-9, "3.00e−9"),
    ],
)
def test_small_exact_fractions_show_as_fractions(value, text):
    assert exact(value, 4) == text


@pytest.mark.parametrize(
    "frame, pieces",
    [
        (
            SIX,
            [
                r"\frac{2}{3} & 0 \\ 0 & \frac{2}{9}",
                r"4.5 \\ 6",
                "= -2.25",
                r"| = \frac{4}{27}",
                "= 0.9047",
            ],
        ),
        (
            FOUR,
            [r"1.25 & 1.5 \\ 1.5 & 2.25", "= 1.2", "= 0.7", "= 0.45", "= 0.9", r"3.7 \pm  1.3148"],
        ),
        (TEA, [r"\frac{5 + 1}{8 + 6\cdot 1} = \frac{3}{7}", "= 0.6898"]),
    ],
)
def test_the_working_has_the_hand_worked_numbers(frame, pieces):
    lines = [latex(line) for stage in stages(frame) for line in stage.lines]
    assert [piece for piece in pieces if not any(piece in line for line in lines)] == []


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("model", ["lda", "qda", "gaussian-nb", "regression", "bernoulli-nb"])
def test_the_latex_compiles_whatever_the_names(model, tmp_path):
    x, y = clouds(1, 40, 3, 2)
    study = (
        study_of(x * 1e-7, None if model == "regression" else y)
        if model != "bernoulli-nb"
        else corpus.tea()
    )
    if model != "regression":
        costs = classes.set_costs(np.array([[0, 2.0], [1, 0]]))
        study = edited(
            study, classes.rename(study, 0, r"\x_{蜂%$"), costs, edits.set_options(ridge=1e-15)
        )
    (tmp_path / "working.tex").write_text(
        document(stages(Frame.at_rest(study, model, True))), "utf-8"
    )
    done = subprocess.run(
        ["pdflatex", "-halt-on-error", "working"],
        cwd=tmp_path,
        capture_output=True,
        stdin=subprocess.DEVNULL,
    )
    assert done.returncode == 0, done.stdout.decode(errors="replace")[-600:]


@pytest.mark.parametrize(
    "frame, step, answer",
    [
        (SIX, "covariance", "2/3 0; 0 2/9"),
        (SIX, "covariance", "[[0.667,0],[0,0.222]]"),
        (SIX, "mean of 0", "(−1, −0,67)"),
        (SIX, "posterior of 1", "0.90"),
        (SIX, "b", "-9/4"),
        (FOUR, "unbiased variance", "0,9"),
        (TEA, "P(tea | Y)", "3 / 7"),
    ],
)
def test_right_answers_however_they_are_typed(frame, step, answer):
    assert check(frame, step, answer) == RIGHT


@pytest.mark.parametrize(
    "frame, step, answer, words",
    [
        (SIX, "covariance", "4/5 0 0 4/15", "divides by N − 1"),
        (SIX, "covariance", "1 0 0 1/3", "divides by N − K"),
        (SIX, "w", "3 4", "divides by N − K"),
        (SIX, "posterior of 1", "0.818", "divides by N − K"),
        (SIX, "covariance", "35/12 1 1 2/3", "total covariance"),
        (Frame.at_rest(UNEVEN, "lda"), "covariance", "2.5", "without weighting"),
        (Frame.at_rest(UNEVEN, "qda"), "covariance of c0", "2", "Nₖ − 1"),
        (Frame.at_rest(UNEVEN, "lda"), "b", "-8/3", "prior is left out"),
        (Frame.at_rest(UNEVEN, "lda"), "posterior of c1", "1/2", "prior is left out"),
        (Frame.at_rest(UNEVEN, "qda"), "log score of c1", "-0.905", "log-determinant"),
        (Frame.at_rest(UNEVEN, "qda"), "posterior of c1", "0.0807", "not normalised"),
        (SIX, "w", "-4.5 -6", "swapped"),
        (SIX, "posterior of 1", "0.0953", "swapped"),
        (
            Frame.at_rest(UNEVEN, "qda"),
            "standard deviations of c1",
            "4",
            "a variance where a standard deviation",
        ),
        (FOUR, "standard deviation", "0.45", "a variance where a standard deviation"),
        (FOUR, "variance", "0.671", "where the variance is wanted"),
        (FOUR, "variance", "0.6", "N − 1"),
        (FOUR, "variance", "0.9", "N − 2"),
        (FOUR, "slope", "2/3", "x on y"),
        (TEA, "P(tea | Y)", "5/8", "Smoothing is left out"),
        (TEA, "posterior of Y", "0.191", "Bernoulli"),
        (SIX, "posterior of 1", "1", "none of the usual"),
        (SIX, "covariance", "2/3 0 0 1/2", "number 4 of 4"),
        (SIX, "w", "4.5", "needs 2 numbers"),
        (SIX, "b", "minus", "not a number"),
    ],
)
def test_each_known_mistake_is_named(frame, step, answer, words):
    assert words in check(frame, step, answer)
