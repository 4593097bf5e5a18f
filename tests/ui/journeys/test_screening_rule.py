"""A screening rule with gaps, a prevalence and a sensitivity, as a workbook: docs/screening.md."""

import numpy as np
import openpyxl
import polars as pl
from PySide6.QtCore import QPoint
from pytest import approx
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from tests.spreadsheet import recalculate
from tests.support import clouds

MARKERS = ["enzyme", "protein", "iron"]
PRIORS = np.array([0.92, 0.08])


def write_patients(path):
    """Made-up patients, of whom some lack a marker or two. The ill ones sort first."""
    x, ill = clouds(5, 120, d=3, classes=2, apart=0.8)
    x[::5, 2] = np.nan
    x[::7, 0] = np.nan
    columns = dict(zip(MARKERS, x.T, strict=True)) | {"status": np.where(ill, "ill", "well")}
    pl.DataFrame(columns, nan_to_null=True).write_csv(path, null_value="NA")
    return x, ill


def chances(x, ill, rows):
    """P(ill) of each row, from the marginals of a fit to the complete rows."""
    complete = ~np.isnan(x).any(1)
    lda = LinearDiscriminantAnalysis(solver="lsqr").fit(x[complete], ill[complete])
    for row in rows:
        has = ~np.isnan(row)
        covariance = lda.covariance_[has][:, has]
        joint = PRIORS * [multivariate_normal.pdf(row[has], m[has], covariance) for m in lda.means_]
        yield joint[1] / joint.sum()


def test_from_patients_with_gaps_to_a_workbook_that_scores_them(user, another, tmp_path):
    x, ill = write_patients(tmp_path / "clinic.csv")
    user.keys("Ctrl+O")
    user.give_file(tmp_path / "clinic.csv")
    user.button("Open")
    user.wait()
    user.tab("costs")
    user.button("Use partly measured rows")
    user.wait()
    user.choose("Held out by", "Leave one out")
    user.choose("Positive", "ill")
    user.wait()
    place = user.sheet("Rates").mapTo(user.window, QPoint())
    user.enter("Rates", 3, "8%")
    user.wait()
    user.enter("Rates", 1, "90%")
    user.wait()
    assert user.sheet("Rates").mapTo(user.window, QPoint()) == place
    user.keys("Ctrl+S")
    user.give_file(tmp_path / "clinic.gauss")
    assert user.window.close()

    user = another()
    user.keys("Ctrl+O")
    user.give_file(tmp_path / "clinic.gauss")
    cut = user.reading("Rates", "Threshold")
    held_out = [next(chances(np.delete(x, i, 0), np.delete(ill, i), x[[i]])) for i in range(len(x))]
    called = np.array(held_out) >= cut
    assert user.reading("Rates", "Sensitivity") == approx(called[ill == 1].mean())
    assert user.reading("Rates", "Specificity") == approx(1 - called[ill == 0].mean())
    assert called[ill == 1].mean() >= 0.9
    user.keys("Ctrl+E")
    user.give_file(tmp_path / "rule.xlsx")

    book = openpyxl.load_workbook(tmp_path / "rule.xlsx")
    book["Score"].delete_rows(25, 1000)
    for (i, j), value in np.ndenumerate(x[:20]):
        book["Score"].cell(i + 5, j + 1, None if np.isnan(value) else value)
    book.save(tmp_path / "rule.xlsx")
    done = recalculate([tmp_path / "rule.xlsx"]) / "rule.xlsx"
    _, _, rule, headings, *rows = openpyxl.load_workbook(done, data_only=True)["Score"].values
    assert f"ill where its probability is at least {cut:.4g}, for a prevalence of 8%" in rule[0]
    found = dict(zip(headings, zip(*rows, strict=True), strict=True))
    expected = np.array(list(chances(x, ill, x[:20])))
    assert found["p_ill"] == approx(expected)
    assert list(found["predicted"]) == np.where(expected >= cut, "ill", "well").tolist()
