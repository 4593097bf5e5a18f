"""A regression report with a curve, a category and an excluded outlier, as its source grows."""

import shlex

import numpy as np
import pandas as pd
import statsmodels.formula.api as smf
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from pytest import approx

from gauss_desktop.cli import main
from gauss_desktop.ui.filing.table_dialog import TableDialog
from gauss_desktop.ui.inspector.variable_model import MENU, TICK
from gauss_desktop.ui.inspector.variables import VariablesView
from tests.report_reader import Page
from tests.ui import test_variable_list as variables
from tests.ui.canvas_driver import LEFT
from tests.ui.test_reload import says
from tests.ui.test_what_if import choose

OUTLIER = 41
TERMS = {
    "intercept": "Intercept",
    "weight": "weight",
    "weight^2": "I(weight ** 2)",
    "drive=front": "drive[T.front]",
    "drive=rear": "drive[T.rear]",
}


def made_up_cars():
    """Miles per gallon are whole numbers, with too few values to tell them from codes by count."""
    rng = np.random.default_rng(1)
    weight = rng.integers(2000, 4100, 90)
    drive = rng.choice(["all", "front", "rear"], 90)
    mpg = 62 - 0.018 * weight + 2.1e-6 * weight**2 + 2 * (drive == "front") + rng.normal(0, 1.5, 90)
    mpg[OUTLIER] = 50
    names = [f"Car {i}" for i in range(90)]
    return pd.DataFrame({"car": names, "mpg": mpg.round(), "weight": weight, "drive": drive})


def export_report(user, path):
    user.menu("export-report")
    user.give_file(path)
    return Page(path)


def assert_agrees(page, cars):
    def figures(title, name):
        return [float(text.replace("−", "-")) for text in page.row(title, name)[:3]]

    fit = smf.ols("mpg ~ weight + I(weight ** 2) + drive", cars.drop(OUTLIER)).fit()
    for ours, theirs in TERMS.items():
        expected = fit.params[theirs], fit.bse[theirs], fit.tvalues[theirs]
        assert figures("Coefficients", ours) == approx(expected, rel=1e-3)
    assert figures("Overall fit", "R²") == approx([fit.rsquared], rel=1e-3)
    assert figures("Overall fit", "Residual std. error") == approx([fit.scale**0.5], rel=1e-3)
    assert f"“Car {OUTLIER}”" in page.text and "Hollow markers are excluded" in page.text


def test_a_report_is_refreshed_after_its_source_grows(user, another, tmp_path, monkeypatch):
    cars = made_up_cars()
    early = cars[:70]
    assert early.mpg.nunique() <= 20
    early.to_csv(tmp_path / "cars.csv", index=False)
    user.menu("open")
    user.give_file(tmp_path / "cars.csv")
    header = user.find(TableDialog).preview.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(1) + 12, 8))
    user.button("Open")
    user.wait()
    assert user.session.tab == "regression"

    view = user.find(VariablesView)
    variables.click(user, view, "drive", TICK)
    variables.click(user, view, "weight", MENU)
    variables.choose(user, "Square")
    choose(user, (cars.weight[OUTLIER], 50), "Exclude")
    first = export_report(user, tmp_path / "first.html")
    assert_agrees(first, early)
    assert (
        "cars.gauss" in first.command
        and "save the project" in user.window.statusBar().currentMessage()
    )
    user.keys("Ctrl+S")
    user.give_file(tmp_path / "cars.gauss")
    assert user.window.close()

    cars.to_csv(tmp_path / "cars.csv", index=False)
    user = another()
    user.menu("open")
    user.give_file(tmp_path / "cars.gauss")
    says(user, "20 new rows")
    assert "20 new rows" in user.notice
    user.button("Reload")
    user.wait()
    user.keys("Ctrl+S")
    user.wait()
    second = export_report(user, tmp_path / "second.html")
    assert_agrees(second, cars)

    monkeypatch.chdir(tmp_path)
    (tmp_path / "second.html").unlink()
    assert main(shlex.split(second.command)[1:]) == 0
    assert Page(tmp_path / "second.html").tables == second.tables
