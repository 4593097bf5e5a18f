import threading

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QLineEdit
from pytest import approx

from gauss_desktop.document import variables
from gauss_desktop.files.samples import load_sample
from gauss_desktop.ui.inspector.variable_model import LOST, MENU, MISSING, TICK, TYPE
from gauss_desktop.ui.inspector.variables import VariablesView
from tests.support import clouds, imported, study_of
from tests.ui.canvas_driver import LEFT

Key = Qt.Key


def clinic(user):
    rng = np.random.default_rng(0)
    rows = ["id,age,dose,weight,site,smoker,ill"]
    for i in range(120):
        dose = "" if i in (3, 4) else f"{rng.uniform(1, 9):.3f}"
        smoker = "" if i in (4, 5, 6, 7) else rng.choice(["no", "yes"])
        numbers = f"{rng.normal(50 + 9 * (i % 2), 5):.3f},{dose},{rng.normal(70, 9):.3f}"
        rows.append(f"p{i},{numbers},{['007', '010', '120'][i % 3]},{smoker},{'ny'[i % 2]}")
    user.open(imported("\n".join(rows), "ill", ["age", "dose"]), "lda")
    user.page("data")
    return user.find(VariablesView)


def names(view):
    return [row.name for row in view.table.variables.rows]


def cell(view, name, column):
    return view.table.variables.index(names(view).index(name), column)


def click(user, view, name, column):
    at = view.table.visualRect(cell(view, name, column)).center()
    QTest.mouseClick(view.table.viewport(), LEFT, pos=at)
    user.settle()


def choose(user, *path):
    """Click through the menu that is open."""
    menu = QApplication.activePopupWidget()
    for text in path:
        action = next(a for a in menu.actions() if a.text() == text)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        if submenu := action.menu():
            user.qtbot.waitUntil(submenu.isVisible)
            menu = submenu
    user.settle()


def test_a_tick_refits_and_costs_the_rows_that_it_said(user):
    view = clinic(user)
    assert names(view) == ["id", "age", "dose", "weight", "site", "smoker"]
    assert [cell(view, "smoker", j).data() for j in (MISSING, LOST)] == ["4", "−3"]
    click(user, view, "smoker", TICK)
    assert user.frame.results.model.recipe.names == ("age", "dose", "smoker=yes")
    assert len(user.values) == 118 - 3
    user.wait()
    held_out = user.frame.results.held_out("lda").evaluation.error.value
    assert float(view.held_out.text().split()[2]) == approx(100 * held_out, rel=0.01)
    user.keys("Ctrl+Z")
    assert user.study.schema.features == ("age", "dose")
    assert (
        cell(view, "smoker", TICK).data(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Unchecked
    )


def test_what_cannot_be_done_is_said_and_the_tick_goes_back(user):
    view = clinic(user)
    click(user, view, "id", TICK)
    assert "“id” has 120 different values" in user.window.banner.label.text()
    click(user, view, "age", TICK)
    click(user, view, "dose", TICK)
    assert "at least one feature" in user.window.banner.label.text()
    model = view.table.variables
    assert [row.name for row in model.rows if model.is_ticked(row)] == ["dose"]


def test_terms_are_listed_under_their_column_and_can_be_removed(user):
    view = clinic(user)
    click(user, view, "dose", MENU)
    choose(user, "Logarithm")
    click(user, view, "age", MENU)
    choose(user, "Product with", "smoker")
    click(user, view, "age", MENU)
    choose(user, "Power", "Other…")
    user.type_into(user.find(QInputDialog).findChild(QLineEdit), "1/2")
    assert names(view)[1:6] == ["age", "age:smoker", "age^0.5", "dose", "log(dose)"]
    assert user.values[:, 2] == approx(np.log(user.values[:, 1]))
    click(user, view, "age:smoker", TICK)
    click(user, view, "log(dose)", MENU)
    choose(user, "Remove")
    assert user.study.schema.features == ("age", "dose", "age^0.5")


def test_the_type_and_the_reference_level(user):
    view = clinic(user)
    click(user, view, "site", TYPE)
    choose(user, "Number")
    click(user, view, "site", TICK)
    assert user.values[:3, 2].tolist() == [7, 10, 120]
    click(user, view, "site", TYPE)
    choose(user, "Category")
    click(user, view, "site", MENU)
    choose(user, "Reference level", "120")
    assert user.study.schema.features[2:] == ("site=007", "site=010")


def test_a_target_takes_the_table_to_the_tab_that_suits_it(user):
    view = clinic(user)
    user.pick_option(view.target, "weight")
    assert (user.session.tab, user.study.schema.columns) == (
        "regression",
        ("age", "dose", "weight"),
    )
    assert "Regression tab" in user.window.banner.label.text() and "group" not in names(view)
    QTest.mouseClick(view.target_menu, LEFT)
    choose(user, "Logarithm")
    assert user.frame.results.model.target == "log(weight)"
    click(user, view, "smoker", MENU)
    choose(user, "Use as the target")
    assert (user.session.tab, user.study.schema.class_names) == ("lda", ["no", "yes"])


def test_by_keyboard_and_screen_reader(user):
    view = clinic(user)
    user.activate()
    view.finder.setFocus()
    QTest.keyClicks(view.finder, "S")
    assert names(view) == ["dose", "site", "smoker"]
    user.keys("Down", "End")
    table = QAccessible.queryAccessibleInterface(view.table)
    assert table.text(QAccessible.Text.Name) == "Variables"
    spoken = view.table.currentIndex().data(Qt.ItemDataRole.AccessibleTextRole)
    assert spoken.startswith("smoker. Category. 4 missing. Ticking it costs 3 rows. Gained with it")
    user.keys("Space", "Home", "Return")
    menu = QApplication.activePopupWidget()
    for key in (Key.Key_Down, Key.Key_Return):
        QTest.keyClick(menu, key)
    user.settle()
    assert user.study.schema.features == ("age", "dose", "smoker=yes", "log(dose)")
    user.keys("Down", "Del")
    assert "log(dose)" not in names(view) and len(user.values) == 115


def test_sorting_and_ticking_what_was_found(user):
    user.open(load_sample("Iris"), "lda")
    user.page("data")
    view = user.find(VariablesView)
    first = names(view)[0]
    click(user, view, first, MENU)
    choose(user, "Sort by importance")
    assert names(view)[0].lower().startswith("petal")
    ranked = names(view)
    click(user, view, first, MENU)
    choose(user, "Tick only this")
    assert user.study.schema.features == (first,) and names(view) == ranked
    click(user, view, first, MENU)
    choose(user, "Tick all")
    assert len(user.study.schema.features) == 4


def test_on_a_large_table_ticks_are_made_in_turn_off_the_ui_thread(user, monkeypatch):
    user.open(study_of(*clouds(1, 90_000, 4)), "lda")
    user.page("data")
    view = user.find(VariablesView)
    threads = []
    original = variables.without_terms

    def watched(study, terms):
        threads.append(threading.current_thread())
        return original(study, terms)

    monkeypatch.setattr(variables, "without_terms", watched)
    for name in ("f0", "f2"):
        at = view.table.visualRect(cell(view, name, TICK)).center()
        QTest.mouseClick(view.table.viewport(), LEFT, pos=at)
    model = view.table.variables
    assert [model.is_ticked(row) for row in model.rows] == [False, True, False, True]
    user.wait()
    assert user.study.schema.features == ("f1", "f3")
    assert len(threads) == 2 and threading.main_thread() not in threads
    assert user.session.undoable[-2:] == ("Untick f0", "Untick f2")


def test_a_menu_closes_when_a_slow_change_makes_it_wrong(user):
    user.open(study_of(*clouds(1, 90_000, 4)), "lda")
    user.page("data")
    view = user.find(VariablesView)
    click(user, view, "f0", MENU)
    release = threading.Event()

    def slow(study):
        release.wait()
        return variables.with_target(study, "f0", regression=True)

    view.changes.make("Predict f0", slow)
    user.settle()
    assert QApplication.activePopupWidget() is not None
    release.set()
    user.wait()
    assert user.study.schema.target == "f0"
    assert QApplication.activePopupWidget() is None
