"""The numbers of the first four lessons and of "Fitting GDA", worked out again independently."""

from fractions import Fraction

import numpy as np
import polars as pl
import pytest
from scipy.spatial.distance import mahalanobis
from scipy.stats import binom, multivariate_normal, norm
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from gauss_desktop.locations import RESOURCES
from gauss_desktop.teaching.live_numbers import LiveNumbers
from gauss_desktop.teaching.marking import scene_frame
from tests.ui.lesson_driver import listed

BILL = ["bill_length_mm", "bill_depth_mm"]
PENGUINS = pl.read_csv(RESOURCES / "samples" / "penguins.csv", null_values="NA").drop_nulls(BILL)
BANTAM = np.array([35, 37, 39, 41, 48])
DUCK = np.array([58, 60, 61, 66, 80])


def steps(name):
    """The lesson's steps, by their numbers."""
    return dict(enumerate(listed(name).lesson.steps, 1))


def live(scene, *names):
    numbers = LiveNumbers(scene_frame(scene))
    return [numbers.evaluate(f"{{{name}}}") for name in names]


def asked(step):
    """The right answer to a question for a number, and then its known mistakes."""
    numbers = LiveNumbers(scene_frame(step.scenes[-1]))
    each = [step.question, *step.question.mistakes]
    return [numbers.evaluate(one.value) for one in each]


def rows(scene):
    return scene.study.points.values, scene.study.points.labels


def lda(values, labels):
    return LinearDiscriminantAnalysis(solver="lsqr").fit(values, labels)


def test_counting_the_basket():
    step = steps("bayes-rule-from-nothing")
    values, labels = rows(step[1].scene)
    light = values[:, 0] < 50
    apricot = labels == 1
    assert (len(labels), apricot.sum(), light.sum(), light[~apricot].sum()) == (20, 4, 7, 4)
    assert asked(step[1]) == pytest.approx([apricot.mean(), 4 / 16, 0.5, (~apricot).mean()])
    both = (light & apricot).mean()
    assert asked(step[2]) == pytest.approx(
        [light[apricot].mean(), both, apricot[light].mean(), light.mean()]
    )
    assert asked(step[3]) == pytest.approx(
        [apricot[light].mean(), light[apricot].mean(), both, apricot.mean()]
    )
    w, slant, b = live(step[2].scene, "w[1]", "w[2]", "b")
    assert (-b / w, slant) == pytest.approx((50, 0))


@pytest.mark.parametrize(
    ("number", "weight", "prior"), [(4, 39, 0.5), (5, 50, 0.2), (6, 50, 0.8), (7, 40, 0.02)]
)
def test_weighing_a_fruit(number, weight, prior):
    apricot, plum = norm.pdf(weight, [40, 60], 10)
    posterior = prior * apricot / (prior * apricot + (1 - prior) * plum)
    cut = 50 + 5 * np.log(prior / (1 - prior))
    scene = steps("bayes-rule-from-nothing")[number].scenes[-1]
    names = "likelihood ratio", "posterior of Apricot", "cut"
    assert live(scene, *names) == pytest.approx([apricot / plum, posterior, cut])


def test_the_misrecorded_penguin():
    model = lda(PENGUINS[BILL].to_numpy(), PENGUINS["species"].to_numpy())
    distance = mahalanobis([60, 11], model.means_[2], np.linalg.inv(model.covariance_))
    posterior = model.predict_proba([[60, 11]])[0, 2]
    scene = steps("generative-and")[3].result
    assert live(scene, "distance of Gentoo", "posterior of Gentoo") == pytest.approx(
        [distance, posterior]
    )
    assert posterior > 0.999


def test_the_imaginary_island():
    step = steps("generative-and")
    count = binom(200, 0.3)
    assert asked(step[4])[0] == pytest.approx(count.mean())
    assert round(count.std()) == 6
    assert live(step[4].result, "prior of Chinstrap") == pytest.approx(
        [rows(step[4].result)[1].mean()]
    )
    covariance = [[9, 0.4 * 3.3], [0.4 * 3.3, 1.21]]
    for scene, mean in ((step[6].scene, [46, 17]), (step[6].solution, [41, 17.7])):
        gap = mahalanobis([39, 18], mean, np.linalg.inv(covariance))
        cut = gap / 2 + np.log(7 / 3) / gap
        assert live(scene, "Bayes error") == pytest.approx(
            [0.7 * norm.sf(cut) + 0.3 * norm.cdf(cut - gap)]
        )
    assert asked(step[7])[0] == 1 + 2 * 2 + 3


def test_the_likelihood_of_the_eggs():
    step = steps("maximum-likelihood")
    for scene, bantam, duck in (
        (step[1].scene, (28, 5), (72, 8)),
        (step[1].solution, (40, 5), (72, 8)),
        (step[3].scene, (40, 5), (65, 8)),
        (step[3].result, (40, 2), (65, 8)),
        (step[4].result, norm.fit(BANTAM), norm.fit(DUCK)),
        (step[5].result, (40, BANTAM.std(ddof=1)), (65, DUCK.std(ddof=1))),
    ):
        heights = np.r_[norm.pdf(BANTAM, *bantam), norm.pdf(DUCK, *duck)] / 2
        assert live(scene, "log-likelihood") == pytest.approx([np.log(heights.prod())])
    assert live(step[2].result, "mean of Duck") == pytest.approx([DUCK.mean()])
    assert asked(step[4]) == pytest.approx(
        [BANTAM.var(), BANTAM.var(ddof=1), BANTAM.std(), 5 * BANTAM.var()]
    )
    assert live(step[6].result, "covariance of Bantam") == pytest.approx([20])
    mornings = np.random.default_rng(1).normal(40, 20**0.5, (100_000, 5))
    assert round(mornings.var(axis=1).mean()) == 16


def test_three_eggs_in_a_line():
    step = steps("maximum-likelihood")
    for scene in step[7].scenes:
        values, labels = rows(scene)
        total = 0
        for eggs in (values[labels == 0], values[labels == 1]):
            fit = multivariate_normal(eggs.mean(0), np.cov(eggs.T, bias=True))
            total += (fit.logpdf(eggs) + np.log(len(eggs) / 8)).sum()
        assert live(scene, "log-likelihood") == pytest.approx([total])
    assert live(step[8].result, "eigenvalues of Duck[2]") == pytest.approx([1])


def test_the_covariance_of_leaves_and_seedlings():
    step = steps("04-covariance")
    leaves = np.array([[2, 1], [4, 4], [6, 2], [8, 5]])
    products = (leaves - (5, 3)).prod(1)
    assert products.tolist() == [6, -1, -1, 6]
    mistakes = [products.sum(), np.cov(leaves.T)[0, 1], abs(products).mean()]
    assert asked(step[1]) == pytest.approx([products.mean(), *mistakes])
    names = "covariance[1,1]", "covariance[1,2]", "covariance[2,2]", "correlation"
    for scene, values in ((step[3].scene, leaves), (step[3].result, 10 * leaves)):
        entries = np.cov(values.T, bias=True)[np.triu_indices(2)]
        assert live(scene, *names) == pytest.approx([*entries, np.corrcoef(values.T)[0, 1]])
    assert live(step[4].result, "correlation") == pytest.approx([0])


def test_the_distance_of_a_beech_leaf():
    step = steps("04-covariance")
    inverse = np.linalg.inv([[1, 0.8], [0.8, 1]])
    for scene in (step[5].solution, step[6].scene, step[7].result):
        assert live(scene, "distance of Beech") == pytest.approx(
            [mahalanobis([8, 4.5], [7, 5.5], inverse)]
        )
    distance, width = min((mahalanobis([8, y], [7, 5.5], inverse), y) for y in np.arange(90) / 10)
    assert live(step[6].result, "distance of Beech", "probe[2]") == pytest.approx([distance, width])


def test_simpson_s_paradox():
    step = steps("04-covariance")[8]
    assert live(step.scene, "correlation") == pytest.approx(
        [PENGUINS.select(pl.corr(*BILL)).item()]
    )
    for species, correlation in PENGUINS.group_by("species").agg(pl.corr(*BILL)).rows():
        assert live(step.result, f"correlation of {species}") == pytest.approx([correlation])
        assert correlation > 0


def test_fitting_the_bearings():
    step = steps("fitting-gda")
    values, labels = rows(step[1].scene)
    model = lda(values, labels)
    assert live(step[1].result, "mean of Worn[1]", "mean of Worn[2]") == pytest.approx(
        [*model.means_[1]]
    )
    assert model.covariance_ == pytest.approx(np.diag([2 / 3, 2 / 9]))
    assert asked(step[3]) == pytest.approx(
        [model.covariance_[0, 0], values[:, 0].var(), 4 / 4, 4 / 5, 4]
    )
    squares = np.array([1, Fraction(4, 9)])
    variances = np.array([Fraction(2, 3), Fraction(2, 9)])
    worn = float((squares / variances).sum())
    sound = mahalanobis([1, 0], model.means_[0], np.linalg.inv(model.covariance_)) ** 2
    mistakes = [float(squares.sum()), worn**0.5, sound, float(squares @ variances)]
    assert asked(step[4]) == pytest.approx([worn, *mistakes])
    assert asked(step[5])[0] == pytest.approx(model.predict_proba([[1, 0]])[0, 1])
    assert live(step[5].result, "log-odds") == pytest.approx([(sound - worn) / 2])
    assert [*model.coef_[0], *model.intercept_] == pytest.approx([4.5, 6, -2.25])
    assert live(step[6].result, "w[1]", "w[2]", "b", "log-odds") == pytest.approx(
        [4.5, 6, -2.25, 0]
    )
    assert live(step[7].result, "w[1]", "w[2]") == pytest.approx(
        [*lda(*rows(step[7].result)).coef_[0]]
    )
