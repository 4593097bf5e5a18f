"""The lessons on variance, logistic regression and overfitting, against scikit-learn."""

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from scipy.stats import multivariate_normal, norm
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression

from gauss_desktop.analysis import live
from tests.teaching.lesson_numbers import Step

VARIANCE = "within-between"
LOGISTIC = "against-logistic"
OVERFITTING = "overfitting"


def both_models(rows, labels):
    logistic = LogisticRegression(C=1e10, solver="newton-cholesky", tol=1e-10)
    lda = LinearDiscriminantAnalysis(solver="lsqr")
    return lda.fit(rows, labels), logistic.fit(rows, labels)


def test_the_weather_stations():
    Step(VARIANCE, 2).has({"within": 1, "between": np.var([0, 4]), "total": np.var([-1, 1, 3, 5])})
    Step(VARIANCE, 3).has({"within": 1, "between": (6.5 / 2) ** 2})
    Step(VARIANCE, 4).has({"within": Step(VARIANCE, 4, answered=False).number("within")})
    ranks = [np.linalg.matrix_rank(Step(VARIANCE, n).number("between"), 1e-9) for n in (4, 5)]
    assert ranks == [1, 2]


def test_the_irises():
    rows, labels = load_iris(return_X_y=True)
    rows = rows[:, [2, 1]]
    total = np.cov(rows.T, ddof=0)
    within = LinearDiscriminantAnalysis(solver="lsqr").fit(rows, labels).covariance_
    step = Step(VARIANCE, 6)
    step.has({"within": within, "between": total - within, "total": total})
    assert (1 - within / total).diagonal().round(2).tolist() == [0.94, 0.40]
    assert step.accepts(0.076 / (0.076 + 0.113))


def test_the_two_lines_and_their_parameters():
    step = Step(LOGISTIC, 1)
    lda, logistic = both_models(step.rows, step.labels)
    step.has({"w": lda.coef_[0], "logistic w": logistic.coef_[0]}, rel=1e-4)
    assert Step(LOGISTIC, 2).truth == 1 + 2 * 4 + 10


def test_the_learning_curves_show_that_gda_needs_fewer_rows():
    state, results = Step(LOGISTIC, 3).frame
    specs = tuple(map(state.settings.spec, ("lda", "logistic")))
    curves = live.learning(specs, results.fitted_setup, None, results.points, state.view.seed)
    lda, logistic = curves.errors
    assert curves.sizes[3:5].tolist() == [47, 108]
    assert (lda[1:5] < logistic[1:5]).all()
    assert lda[3] <= logistic[4]
    assert lda[-1] == pytest.approx(logistic[-1], abs=0.003)


def test_that_is_no_luck_of_the_sample():
    truth = Step(LOGISTIC, 3).frame.state.settings.truth

    def mean_error(model, size):
        errors = []
        for seed in range(40):
            model.fit(*truth.sample(size, seed))
            margins = model.decision_function(truth.means) / np.linalg.norm(model.coef_)
            errors.append(norm.cdf(margins * [1, -1]).mean())
        return np.mean(errors)

    lda = mean_error(LinearDiscriminantAnalysis(), 47)
    assert lda < mean_error(LogisticRegression(C=1e4), 47) - 0.01
    assert lda == pytest.approx(mean_error(LogisticRegression(C=1e4), 108), abs=0.005)


@pytest.mark.parametrize(("answered", "wrong"), [(False, [2, 2]), (True, [4, 2])])
def test_the_sweet_apple(answered, wrong):
    step = Step(LOGISTIC, 4, answered)
    models = both_models(step.rows, step.labels)
    assert [(model.predict(step.rows) != step.labels).sum() for model in models] == wrong
    step.has({"training error": wrong[0] / 16, "logistic training error": wrong[1] / 16})


def rmse(rows, degree):
    """On the training rows, and by leaving one out."""
    x, y = rows.T
    held_out = [
        Polynomial.fit(*np.delete(rows, i, 0).T, min(degree, 6))(x[i]) for i in range(len(x))
    ]
    errors = np.array([Polynomial.fit(x, y, degree)(x), held_out]) - y
    return np.sqrt((errors**2).mean(1))


def test_the_errors_of_the_polynomials():
    straight = Step(OVERFITTING, 1, answered=False)
    rows = straight.rows
    straight.has({"training RMSE": rmse(rows, 1)[0]})
    Step(OVERFITTING, 1).has({"training RMSE": rmse(rows, 2)[0]})
    Step(OVERFITTING, 2).has({"training RMSE": 0})
    assert [option.text for option in Step(OVERFITTING, 5).question.options] == [
        "Degree {}: {:.2f} and {:.2f}".format(degree, *rmse(rows, degree))
        for degree in (1, 2, 4, 5)
    ]
    assert min(range(1, 7), key=lambda degree: rmse(rows, degree)[1]) == 2


def test_the_predictions_of_the_polynomials():
    for number, answered, degree, x in ((3, False, 7, 7.3), (3, True, 7, 7.3), (4, True, 6, 6)):
        step = Step(OVERFITTING, number, answered)
        step.has({"prediction": Polynomial.fit(*step.rows.T, degree)(x)})
    assert Polynomial.fit(*step.rows.T, 2)(6).round(1) == 7.5
    assert Polynomial.fit(range(8), 0.5 * np.eye(8)[4], 7)(7.3) < -3


@pytest.mark.parametrize(
    ("number", "answered", "pooling"), [(6, False, 0), (6, True, 0.8), (8, False, 0), (8, True, 0)]
)
def test_the_tomatoes(number, answered, pooling):
    step = Step(OVERFITTING, number, answered)
    groups = [step.rows[step.labels == k] for k in (0, 1)]
    pooled = sum(len(rows) * np.cov(rows.T, ddof=0) for rows in groups) / len(step.rows)

    def score(group, rows):
        covariance = (1 - pooling) * np.cov(group.T, ddof=0) + pooling * pooled
        return len(group) * multivariate_normal(group.mean(0), covariance).pdf(rows)

    def error(rows, labels):
        return np.mean(np.argmax([score(group, rows) for group in groups], 0) != labels)

    held_out = error(*step.frame.state.settings.truth.sample(2000, 100))
    training = error(step.rows, step.labels)
    assert training == pytest.approx(held_out, abs=0.03) if len(step.rows) == 300 else not training
    step.has({"training error": training, "held-out error": held_out})
