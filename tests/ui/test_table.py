"""The table under the plot: all of the data, and keying a problem in."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog, QLineEdit, QMenu

from gauss_desktop.document import edits, examples
from gauss_desktop.files.project import decode, encode
from gauss_desktop.files.reading import parse_table
from gauss_desktop.files.sources import study_from
from tests.support import study_of

TABLE = """name,x,y,site,kind
r1,1.0,4.0,east,a
r2,2.0,1.0,west,a
r3,1.5,2.0,east,a
r4,6.0,7.5,west,b
r5,7.0,5.0,east,b
r6,8.5,9.0,west,b
r7,7.5,8.0,east,
r8,,3.0,west,a
"""
TENNIS = """sunny hot high weak no, sunny hot high strong no, overcast hot high weak yes,
rain mild high weak yes, rain cool normal weak yes, rain cool normal strong no,
overcast cool normal strong yes, sunny mild high weak no, sunny cool normal weak yes,
rain mild normal weak yes, sunny mild normal strong yes, overcast mild high strong yes,
overcast hot normal weak yes, rain mild high strong no"""


@pytest.fixture
def table(user):
    user.open(study_from(parse_table(TABLE, "t"), "kind", ["x", "log(y)"], "classes", True), "lda")
    user.keys("Ctrl+T")
    return user.window.drawer.table


def press(user, text):
    """Type into whatever has the focus, with a tab for Tab and a line break for Enter."""
    for letter in text:
        key = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(letter, letter)
        QTest.keyClick(QApplication.focusWidget(), key)
    user.settle()


def role(table, row, title, which):
    model = table.model()
    return model.data(model.index(row, model.listing.columns.titles.index(title)), which.value)


def name(user, text):
    user.type_into(user.find(QInputDialog).findChild(QLineEdit), text)
    user.activate()


def test_every_row_and_column_is_listed(user, table):
    assert user.column("site")[:2] == ["east", "west"]
    assert user.column("x")[-2:] == ["7.5", ""]
    assert float(user.column("log(y)")[0]) == pytest.approx(np.log(4), abs=0.001)
    assert user.column("kind")[6] == "" and user.column("predicted")[6:] == ["b", ""]
    user.double_click(table.viewport(), user.cell(0, "log(y)"))
    assert QApplication.focusWidget() is table
    for kind, names in {"Unlabelled": ["r7"], "With a missing value": ["r8"]}.items():
        user.pick_option(user.window.drawer.filter, kind)
        assert user.column("name") == names


def test_a_changed_cell_is_marked_and_tells_its_measured_value(user, table):
    user.edit_cell(1, "x", "3.25")
    user.edit_cell(0, "site", "north")
    user.edit_cell(6, "kind", "c")
    user.keys("Esc")
    tips = Qt.ItemDataRole.ToolTipRole
    assert "Measured: 2<" in role(table, 1, "x", tips) and not role(table, 1, "y", tips)
    assert "Measured: east" in role(table, 0, "site", tips)
    fills = [role(table, 1, title, Qt.ItemDataRole.BackgroundRole) for title in "xy"]
    assert fills[0] is not None and fills[1] is None
    assert user.study.schema.class_names == ["a", "b", "c"]
    user.pick_option(user.window.drawer.filter, "What-if changes")
    assert user.column("name") == ["r1", "r2", "r7"]
    user.keys("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert not user.study.dataset.has_changes and user.study.schema.class_names == ["a", "b"]


def test_rows_are_excluded_and_included_by_key_and_by_menu(user, table):
    user.click_cell(1, "name")
    user.keys("Del")
    assert user.study.dataset.excluded.nonzero()[0].tolist() == [1]
    assert (
        len(user.column("name")) == 8 and role(table, 1, "x", Qt.ItemDataRole.FontRole).strikeOut()
    )
    assert not table.font().strikeOut()
    user.keys("Del")
    assert not user.study.dataset.excluded.any()
    for action, excluded in (("Exclude", [6]), ("Include", [])):
        user.click_cell(6, "name")
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, user.cell(6, "name"), QPoint())
        QApplication.sendEvent(table.viewport(), event)
        user.pick_from(user.find(QMenu), action)
        assert user.study.dataset.excluded.nonzero()[0].tolist() == excluded


def test_the_selection_is_shared_though_some_rows_are_not_fitted(user, table):
    user.click_cell(0, "name")
    user.keys("Del")
    user.click_cell(3, "name")
    assert user.study.points.ids[user.session.selection].tolist() == [3]
    user.click((7, 5))
    assert np.flatnonzero(table.model().marked).tolist() == [4]


def test_a_level_is_chosen_from_a_menu(user, table):
    user.double_click(table.viewport(), user.cell(0, "site"))
    box = QApplication.focusWidget()
    box.showPopup()
    view = box.view()
    QTest.mouseClick(
        view.viewport(),
        Qt.MouseButton.LeftButton,
        pos=view.visualRect(view.model().index(1, 0)).center(),
    )
    user.settle()
    assert user.column("site")[0] == "west"


def test_numbers_are_keyed_in_and_pasted(user):
    user.menu("blank")
    user.keys("Ctrl+T")
    user.click_cell(0, "x₁")
    press(user, "1\t2\tlow\n3\t1/2\thigh\n")
    assert user.values.tolist() == [[1, 2], [3, 0.5]]
    QGuiApplication.clipboard().setText("0\t1\tLOW\n5\t5\thigh\n4\t6\tmid\n")
    user.keys("Ctrl+V")
    assert user.study.schema.class_names == ["low", "high", "mid"]
    assert user.study.points.labels.tolist() == [0, 1, 0, 1, 2]
    assert user.session.ranges[user.canvas.main.plot.key][3] > 6
    user.keys("Ctrl+Z")
    assert len(user.study.dataset) == 2
    QGuiApplication.clipboard().setText("0\t1\tlow\nmany\t5\thigh\n")
    user.keys("Ctrl+V")
    assert "not a number" in user.notice and len(user.study.dataset) == 2


def test_the_tennis_table_is_keyed_in_from_nothing(user):
    user.tab("naive-bayes")
    user.menu("blank")
    user.keys("Ctrl+T")
    header = user.window.drawer.table.horizontalHeader()
    for old, new in {"x₁": "outlook", "x₂": "temperature", "class": "play"}.items():
        user.double_click(header.viewport(), QPoint(user.cell(0, old).x(), 8))
        name(user, new)
    for new in ("humidity", "wind"):
        user.button("+ Column")
        name(user, new)
    user.click_cell(0, "outlook")
    for row in TENNIS.split(","):
        press(user, "\t".join(row.split()) + "\n")
        assert decode(b"".join(encode(user.session.project())), "p").studies
    study = user.study
    assert study.schema.class_names == ["no", "yes"] and len(study.points) == 14
    assert study.schema.recipe.coding["outlook"] == ("sunny", "overcast", "rain")
    user.session.do("No smoothing", edits.set_options(alpha=0.0))
    press(user, "sunny\tcool\thigh\tstrong\n")
    assert user.column("predicted")[14] == "no"
    day = user.study.dataset.take(np.array([14]))
    assert user.frame.results.model.predict_proba(day)[0, 0] == pytest.approx(0.795, abs=0.0005)


def test_a_new_column_joins_the_model_once_it_is_filled(user):
    user.open(examples.four_points(), "regression")
    user.keys("Ctrl+T")
    user.button("+ Column")
    name(user, "z")
    user.click_cell(0, "z")
    press(user, "1\n0\n0\n")
    assert user.study.schema.features == ("x",) and len(user.values) == 4
    press(user, "2\n")
    assert user.study.schema.features == ("x", "z")


def test_only_the_columns_on_screen_are_made(user):
    rng = np.random.default_rng(1)
    user.open(study_of(rng.normal(size=(40, 900)), np.arange(40) % 2), "naive-bayes")
    user.keys("Ctrl+T")
    user.click_cell(3, "f0")
    user.window.drawer.table.repaint()
    columns = user.window.drawer.model.listing.columns
    assert len(columns) > 900 > 150 > len(columns._made)
