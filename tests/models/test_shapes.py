"""Wide tables and many classes: lesser moments give the same fits, and limits refuse quickly."""

from dataclasses import replace

import numpy as np
import pytest

import gauss_desktop
from gauss_desktop.analysis.discriminants import box_m, discriminants
from gauss_desktop.analysis.result_table import Unavailable
from gauss_desktop.analysis.validation import LEAVE_ONE_OUT, Plan, evaluate_classifier
from gauss_desktop.document import drawn
from gauss_desktop.document.configuring import configured, fit_study
from gauss_desktop.files.formats import flat
from gauss_desktop.files.parameters import to_record
from gauss_desktop.files.predictions import data_file
from gauss_desktop.models import wide
from gauss_desktop.models.fitted import fit
from gauss_desktop.numerics import moments as moments_module
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.refusal import Refusal

LABELS = np.arange(2400) % 4
VALUES = np.random.default_rng(3).normal(size=(2400, 60)) + 1e6 + LABELS[:, None] / 4
NAMES = [f"x{j}" for j in range(60)]


def study():
    made = drawn.classification("Wide", NAMES, VALUES, LABELS, list("abcd"))
    return replace(made, points=replace(made.points))  # With no moments yet.


def held_out(made, name, plan):
    spec = made.settings.spec(name)
    return evaluate_classifier(spec, made.setup, None, made.points, plan).evaluation.log_posteriors


@pytest.fixture
def few_cells(monkeypatch):
    monkeypatch.setattr(moments_module, "MAX_COVARIANCE_CELLS", 10_000)


def test_pooled_moments_agree_with_numpy():
    first, rest = (
        Moments.of(VALUES[rows], LABELS[rows], 5, "pooled")
        for rows in np.split(np.arange(2400), [3])
    )
    found = first.merge(rest).select(np.arange(4))
    within = sum(600 * np.cov(VALUES[k == LABELS].T, bias=True) for k in range(4))
    assert found.diagonal
    assert np.allclose(found.within, within, atol=1e-5)
    assert np.allclose(found.marginal(np.array([5, 2])).within, within[np.ix_([5, 2], [5, 2])])
    assert np.allclose(found.total().scatters[0], 2400 * np.cov(VALUES.T, bias=True), atol=1e-5)
    assert not found.select(np.arange(3)).has_within


@pytest.mark.parametrize(
    ("name", "options", "select"),
    [
        ("lda", {}, None),
        ("lda", {"shrinkage": "auto"}, None),
        ("gaussian-nb", {}, None),
        *((name, {}, 3) for name in ("lda", "qda", "gaussian-nb")),
    ],
)
def test_lesser_moments_give_the_same_folds(name, options, select, monkeypatch):
    found = held_out(configured(study(), options, select=select), name, Plan())
    monkeypatch.setattr("gauss_desktop.data.points._NARROW", 1000)
    whole = held_out(configured(study(), options, select=select), name, Plan())
    assert np.allclose(found, whole, atol=1e-6)


def test_too_many_covariances_are_refused_everywhere(few_cells):
    made = study()
    reason = "QDA cannot take 4 classes of 60 features"
    missing = fit(made.settings.spec("qda"), made.setup, made.points.moments)
    assert missing.too_wide
    assert missing.reason.startswith(reason)
    for plan in (Plan(), Plan(LEAVE_ONE_OUT)):
        with pytest.raises(Refusal, match=f"^{reason}"):
            held_out(made, "qda", plan)
    with pytest.raises(Refusal, match=rf"^{reason}.*select=10"):
        gauss_desktop.fit(dict(zip(NAMES, VALUES.T, strict=True)) | {"y": LABELS}, "qda", "y")


def test_the_remedies_for_too_many_covariances_work(few_cells):
    made = study()
    model = fit_study(made, made.settings.spec("lda"))
    assert len(discriminants(model, made.points.moments).eigenvalues) == 3
    assert isinstance(box_m(model, made.points.moments), Unavailable)
    assert held_out(configured(made, {}, select=10), "qda", Plan()).shape == (2400, 4)


def test_too_many_scores_are_refused(monkeypatch):
    monkeypatch.setattr(wide, "MAX_SCORES", 9000)
    made = study()
    model = fit_study(made, made.settings.spec("lda"))
    for work in (
        lambda: fit_study(made, made.settings.spec("logistic")),
        lambda: held_out(made, "lda", Plan(LEAVE_ONE_OUT)),
        lambda: data_file(made, model),
    ):
        with pytest.raises(Refusal, match="2,400 rows cannot be scored for 4 classes"):
            work()


def test_parameters_too_many_for_csv_are_refused(monkeypatch):
    monkeypatch.setattr(flat, "_MAX_NUMBERS", 10_000)
    made = study()
    record = to_record(fit_study(made, made.settings.spec("qda")), made)
    with pytest.raises(Refusal, match="has 14,664 numbers; the limit for CSV is 10,000"):
        flat.to_long_csv(record)
