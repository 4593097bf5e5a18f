"""A discriminant analysis for a paper, with unknown specimens: docs/discriminants.md."""

import numpy as np
import polars as pl
from pytest import approx
from scipy.stats import chi2
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from statsmodels.multivariate.cancorr import CanCorr

from gauss_desktop.ui.filing.figure_dialog import FigureDialog
from tests.report_reader import Page
from tests.support import clouds

FORMS = np.array(["coast", "hill", "lake"])
MEASURES = ["length", "width", "depth", "hinge"]
UNKNOWN = 4  # The first specimens have no form.


def write_specimens(path):
    """Made-up shells, of which the first is like no form."""
    x, y = clouds(7, 64, d=4, classes=3, apart=1.2)
    x[0] += 25
    names = [f"S{i:02}" for i in range(len(x))]
    forms = [None] * UNKNOWN + FORMS[y[UNKNOWN:]].tolist()
    columns = {"specimen": names, "form": forms} | dict(zip(MEASURES, x.T, strict=True))
    pl.DataFrame(columns).write_csv(path)
    return x, FORMS[y]


def test_from_specimens_to_a_report_a_figure_and_their_classes(user, another, tmp_path):
    x, forms = write_specimens(tmp_path / "shells.csv")
    known = x[UNKNOWN:], forms[UNKNOWN:]
    user.keys("Ctrl+O")
    user.give_file(tmp_path / "shells.csv")
    user.button("Open")
    user.wait()
    assert "4 rows of 64 without “form”" in user.notice
    user.choose("Held out by", "Leave one out")
    user.button("Canonical plot")
    user.keys("Ctrl+S")
    user.give_file(tmp_path / "shells.gauss")
    assert user.window.close()

    user = another()
    user.keys("Ctrl+O")
    user.give_file(tmp_path / "shells.gauss")
    assert user.canvas.main.plot.labels[0].startswith("Discriminant 1")
    assert not any(text.startswith("P(") for text in user.texts())
    user.keys("Ctrl+Shift+E")
    user.wait()
    user.pick_option(user.find(FigureDialog).preset, "Journal, one column")
    user.button("Save")
    user.give_file(tmp_path / "canonical.svg")
    assert "Discriminant 2" in (tmp_path / "canonical.svg").read_text("utf-8")
    user.menu("export-report")
    user.give_file(tmp_path / "report.html")
    user.menu("export-predictions")
    user.give_file(tmp_path / "classified.csv")
    user.button("Canonical plot")
    assert user.canvas.main.plot.labels[0] == "length"

    lda = LinearDiscriminantAnalysis(solver="lsqr")
    page = Page(tmp_path / "report.html")
    held_out = confusion_matrix(known[1], cross_val_predict(lda, *known, cv=LeaveOneOut()))
    shown = [list(map(int, row[1:])) for row in page.tables["Held-out confusion matrix"][1:]]
    assert shown == held_out.tolist()
    correlations = CanCorr((known[1][:, None] == FORMS[1:]).astype(float), known[0]).cancorr
    shown = [float(row[3]) for row in page.tables["Discriminant functions"][1:]]
    assert shown == approx(correlations, abs=1e-4)
    wilks = float(page.tables["Tests of the functions"][1][1])
    assert wilks == approx(np.prod(1 - correlations**2), rel=1e-3)

    lda.fit(*known)
    found = pl.read_csv(tmp_path / "classified.csv").head(UNKNOWN)
    expected = lda.predict(x[:UNKNOWN]).tolist()
    assert found["predicted"].to_list() == expected
    assert [row[1] for row in page.tables["Rows without a label"][1:]] == expected
    assert found.select("^p_.*$").to_numpy() == approx(lda.predict_proba(x[:UNKNOWN]))
    apart = x[:UNKNOWN] - lda.means_[np.searchsorted(FORMS, expected)]
    squares = (apart * np.linalg.solve(lda.covariance_, apart.T).T).sum(1)
    assert found["typicality"].to_numpy() == approx(chi2.sf(squares, 4))
    assert found["typicality"][0] < 0.001
