"""Spectra: many smooth channels, of which each is all but a combination of its neighbours."""

import numpy as np
import pytest
from pytest import approx

from gauss_desktop.models import regression
from gauss_desktop.models.logistic import fit_logistic
from gauss_desktop.numerics.moments import Moments
from tests.support import fitted


def spectra(seed, rows, decimals):
    rng = np.random.default_rng(seed)
    waves = np.arange(25)
    heights = rng.normal(size=(rows, 25)) * 0.4**waves
    channels = 3 + heights @ np.cos(np.outer(waves, np.arange(100)) / 33)
    return channels.round(decimals), 20 + 9 * heights[:, 2] + rng.normal(size=rows)


each_table = pytest.mark.parametrize(
    "rows, decimals", [(rows, places) for rows in (12, 36, 63, 150) for places in (5, 6, 7, 15)]
)


@each_table
@pytest.mark.parametrize("seed", range(4))
def test_regression_fits_and_keeps_no_more_columns_than_the_rows_can_hold(seed, rows, decimals):
    values = np.column_stack(spectra(seed, rows, decimals))
    moments = Moments.of(values, np.zeros(rows, int), 1)
    quick, exact = regression.from_moments(moments), regression.from_rows(values, moments)
    for fit in (quick, exact):
        assert 3 <= fit.used.sum() < rows
        residuals = values[:, -1] - fit.predict(values[:, :-1])
        assert residuals.var() < 0.8 * values[:, -1].var()
    assert (residuals**2).mean() == approx(exact.variance, abs=0.02)


@each_table
@pytest.mark.parametrize("seed", range(2))
def test_classifiers_give_a_fit_or_a_reason(seed, rows, decimals):
    x, y = spectra(seed, rows, decimals)
    labels = (y > np.median(y)).astype(int)
    models = [fitted(x, labels, name) for name in ("lda", "qda")]
    for model in [*models, fit_logistic(x, labels, 2)[0]]:
        assert hasattr(model, "column") or np.isfinite(model.scores(x)).all()
