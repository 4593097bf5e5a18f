"""A drag in a few of many features updates the factorisation, and must agree with a fresh fit."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from gauss_desktop.data.dragging import Drag
from gauss_desktop.data.terms import Numeric, Product
from gauss_desktop.document import drawn, edits
from gauss_desktop.document.variables import with_terms
from gauss_desktop.models import gaussian
from gauss_desktop.models.decisions import log_softmax
from gauss_desktop.models.spec import NoFit
from gauss_desktop.numerics.factor import whitener
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.state import ViewState

D = 50


def table(rng, n=450):
    labels = np.arange(n) % 3
    return rng.normal(size=(n, D)) @ rng.normal(size=(D, D)) + labels[:, None], labels


def study_of(values, labels, **options):
    study = drawn.classification("Wide", [f"x{j}" for j in range(D)], values, labels, "ABC")
    return replace(study, settings=replace(study.settings, options=options))


def during_and_after(study, model, rows, step):
    """The fits while `rows` are held `step` away in columns 3 and 7, and once they are put down."""
    points = study.points
    shift = np.zeros(D)
    shift[[3, 7]] = step
    rows = np.array(rows)
    rests = points.moments_without(rows), points.raw.moments_without(rows)
    drag = Drag(rows, rests[0], points.take(rows), shift, rests[1])
    fresh = Frame.at_rest(edits.put(rows, drag.moved)(study)[0], model).results.fit
    return Frame.of(ViewState(study, study, model, drag=drag)).results, fresh


def check_alike(results, fresh):
    ours, theirs = results.classifier, fresh.parameters
    x = results.points.all.values[1:]
    assert (ours.used == theirs.used).all() and results.fit.notes == fresh.notes
    assert log_softmax(ours.scores(x)) == approx(log_softmax(theirs.scores(x)), 1e-6, 1e-6)
    assert ours.log_likelihood(results.moments) == approx(theirs.log_likelihood(results.moments))


@pytest.mark.parametrize("rows", [[0], [0, 1, 5], range(0, 450, 3)])
@pytest.mark.parametrize(
    "model, options",
    [
        ("lda", {}),
        ("lda", {"shrinkage": 0.3, "unbiased": True}),
        ("qda", {}),
        ("qda", {"pooling": 0.4, "shrinkage": 0.2, "ridge": 2.0}),
    ],
)
def test_an_update_equals_a_fresh_fit(model, options, rows, rng, monkeypatch):
    results, fresh = during_and_after(study_of(*table(rng), **options), model, rows, (9, -4))
    monkeypatch.delattr(gaussian, "solve")  # So that it can only be an update.
    check_alike(results, fresh)


def test_columns_that_add_nothing_stay_out_and_products_follow(rng, monkeypatch):
    values, labels = table(rng)
    values[:, 5] = 4
    values[:, 20] = values[:, 1] - values[:, 2]
    terms = [Numeric(f"x{j}") for j in range(D)]
    study = with_terms(study_of(values, labels), [*terms, Product((terms[3], terms[9]))])
    results, fresh = during_and_after(study, "qda", [0], (9, -4))
    monkeypatch.delattr(gaussian, "solve")
    check_alike(results, fresh)
    assert np.flatnonzero(~results.classifier.used).tolist() == [5, 20]


def test_no_digits_are_lost_when_a_distant_row_returns(rng):
    values, labels = table(rng)
    values[0, [3, 7]] = 1e9
    check_alike(*during_and_after(study_of(values, labels), "qda", [0], -1e9))


def test_a_drag_into_collinearity_leaves_out_the_later_column(rng):
    values, labels = table(rng)
    values[:, 30] = values[:, 3]
    values[0, 3] -= 2
    results, fresh = during_and_after(study_of(values, labels), "lda", [0], (2, 0))
    check_alike(results, fresh)
    assert not results.classifier.used[30]


def test_without_a_fit_the_gaussians_still_follow(rng):
    results, fresh = during_and_after(study_of(*table(rng, 90)), "qda", [0], (9, -4))
    assert isinstance(results.fit, NoFit) and results.fit.reason == fresh.reason
    assert results.mixture.covariances == approx(fresh.mixture.covariances)


def test_a_large_whitener_is_the_inverse_of_the_cholesky_factor(rng):
    covariance = np.cov(rng.normal(size=(131, 400)))
    assert whitener(covariance) == approx(np.linalg.inv(np.linalg.cholesky(covariance)))
