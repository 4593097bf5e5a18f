import numpy as np
import pytest
import statsmodels.api as sm
from pytest import approx
from scipy import integrate, optimize, stats
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_auc_score, roc_curve

from gauss_desktop.analysis.risk import error_rates
from gauss_desktop.analysis.roc import roc
from gauss_desktop.models import regression
from gauss_desktop.models.conditional import Conditional
from gauss_desktop.models.cuts import regions
from gauss_desktop.models.decisions import costs_for, decide, equal_costs
from gauss_desktop.models.directions import fisher, symmetric_whitener
from gauss_desktop.models.mixture import Mixture
from gauss_desktop.models.solving import solve
from tests.support import clouds, fitted, posterior, study_of


def normals(priors, means, variances):
    return solve(
        Mixture(
            np.array(priors),
            np.reshape(means, (-1, 1)) * 1.0,
            np.reshape(variances, (-1, 1, 1)) * 1.0,
        )
    )


@pytest.mark.parametrize(
    "model, costs, cuts",
    [
        (normals([0.5, 0.5], [-1, 1], [1, 1]), equal_costs(2), [0]),
        (normals([0.2, 0.8], [-1, 1], [1, 1]), equal_costs(2), [-0.6931]),
        (normals([0.5, 0.5], [-1, 1], [1, 1]), costs_for(0.8), [0.6931]),
        (normals([0.5, 0.5], [0, 0], [1, 4]), equal_costs(2), [-1.3596, 1.3596]),
        (normals([0.1, 0.9], [0, 0], [1, 4]), equal_costs(2), []),
    ],
)
def test_cuts(model, costs, cuts):
    assert regions(model, costs, model.mixture).cuts.tolist() == approx(cuts, abs=1e-4)


@pytest.mark.parametrize("half_gap, error", [(1, 0.158655), (9, 1.128588e-19)])
def test_the_bayes_error(half_gap, error):
    model = normals([0.5, 0.5], [-half_gap, half_gap], [1, 1])
    assert regions(model, equal_costs(2), model.mixture).errors(model.mixture).sum() == approx(
        error, rel=1e-5, abs=0
    )


@pytest.mark.parametrize("seed", range(5))
def test_regions_under_any_costs_are_the_model_s_decisions(seed):
    model = fitted(*clouds(seed, 120, 1, 4), "qda")
    costs = np.random.default_rng(seed).uniform(1, 5, (4, 4)) * equal_costs(4)
    found, x = regions(model, costs, model.mixture), np.linspace(-6, 6, 5001)
    x = np.concatenate([x, found.cuts - 1e-6, found.cuts + 1e-6])
    assert (
        found.choices[np.searchsorted(found.cuts, x)] == decide(posterior(model, x[:, None]), costs)
    ).all()


@pytest.mark.parametrize("d, tolerance", [(2, 5e-4), (3, 1e-3), (9, 5e-3)])
def test_true_error_rates_match_the_closed_form_for_lines(d, tolerance):
    means = np.outer([-1, 1], np.eye(d)[0])
    truth = solve(Mixture(np.array([0.5, 0.5]), means, np.array([np.eye(d)] * 2)))
    tilted = solve(
        Mixture(
            truth.mixture.priors, means + np.outer([-1, 1], np.eye(d)[1]), truth.mixture.covariances
        )
    )
    rates = error_rates(truth, tilted, np.arange(2), equal_costs(2))
    assert rates == approx(stats.norm.cdf([-(0.5**0.5), -1]), abs=tolerance)


def test_within_and_between_add_up():
    mixture = fitted([[-1], [1], [3], [5]], [0, 0, 1, 1], "qda").mixture
    assert (mixture.within.item(), mixture.between.item()) == (1, 4)


def test_fisher_s_directions_match_scikit_learn_and_whiten():
    x, y = clouds(1, 400, 6, 4)
    model = fitted(x, y, "lda")
    directions, within = fisher(model), model.mixture.covariances[0]
    theirs = LinearDiscriminantAnalysis(solver="eigen").fit(x, y).scalings_.T
    assert np.abs(directions[:3]) == approx(np.abs(theirs[:3]), abs=1e-7)
    for matrix in (directions, symmetric_whitener(within)):
        assert matrix @ within @ matrix.T == approx(np.eye(6))


def test_roc_matches_scikit_learn_with_ties(rng):
    positive = rng.random(300) < 0.3
    scores = (rng.normal(size=300) + positive).round(1)
    found, theirs = roc(scores, positive), roc_curve(positive, scores, drop_intermediate=False)
    assert np.array([found.false_rate, found.true_rate]) == approx(np.array(theirs[:2]))
    assert found.area == approx(roc_auc_score(positive, scores))
    assert found.at(np.array([0.5]))[1] == approx((scores[positive] >= 0.5).mean())
    for slope in (0.2, 1, 7):
        cost = slope * found.false_rate - found.true_rate
        assert cost[found.hull].min() == approx(cost.min())


def test_intervals_and_other_lines(rng):
    values = rng.normal(size=(20, 3))
    line = regression.from_rows(values, study_of(values).points.moments)
    frame = (
        sm.OLS(values[:, 2], sm.add_constant(values[:, :2]))
        .fit()
        .get_prediction([[1, 2, -1]])
        .summary_frame()
    )
    expected = [(frame[name] - frame["mean"]).item() for name in ("obs_ci_upper", "mean_ci_upper")]
    assert np.ravel(line.t_intervals(np.array([[2.0, -1]]))) == approx(expected)
    assert line.sse_of(3, np.array([1, -2.0])) == approx(((values @ [-1, 2, 1] - 3) ** 2).sum())


def test_the_conditional_of_a_mixture_matches_numerical_integration():
    mixture = fitted(*clouds(4, apart=2), "qda").mixture
    parts = list(map(stats.multivariate_normal, mixture.means, mixture.covariances))
    x = mixture.mean[0]

    def joint(y):
        return mixture.priors @ [part.pdf([x, y]) for part in parts]

    shape, total = Conditional.of(mixture, x), integrate.quad(joint, -20, 20)[0]
    assert shape.mean == approx(integrate.quad(lambda y: y * joint(y), -20, 20)[0] / total)
    assert integrate.quad(joint, -20, shape.median)[0] / total == approx(0.5)
    assert shape.mode == approx(
        optimize.brute(lambda y: -joint(y[0]), [(-9, 9)], Ns=200)[0], abs=1e-3
    )
