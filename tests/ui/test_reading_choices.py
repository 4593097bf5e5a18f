"""Overruling the guesses at a table, in the preview and afterwards."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView

from gauss_desktop.files.importing import make_study
from gauss_desktop.files.reading import parse_table
from gauss_desktop.files.reloading import reload_study
from gauss_desktop.scenes.axes import date_ticks
from gauss_desktop.ui.filing.import_dialog import ImportDialog
from gauss_desktop.ui.inspector.variables import VariablesView
from gauss_desktop.ui.tables.table_model import ListingModel
from tests.ui.canvas_driver import LEFT

ROWS = "".join(
    f"2026-{i % 12 + 1:02}-15,{i * 7 % 11},{i * i % 7},{['yes', 'no', 'Yes', 'NA'][i % 4]}\n"
    for i in range(24)
)


@pytest.fixture
def preview(user, tmp_path):
    (tmp_path / "t.csv").write_text(f"day,a,b,class\n{ROWS}", "utf-8")
    user.menu("open")
    user.give_file(tmp_path / "t.csv")
    return user.find(ImportDialog)


def opened(user):
    user.wait()
    user.button("Open")
    user.wait()
    return user.study.schema.class_names


def test_the_preview_asks_about_letter_case(user, preview):
    assert "“Yes” and “yes”" in preview.ignore_case.text()
    QTest.mouseClick(preview.ignore_case, LEFT, pos=QPoint(8, preview.ignore_case.height() // 2))
    assert opened(user) == ["no", "Yes"]


def test_lines_and_gaps_can_be_typed_and_are_kept_for_a_reload(user, preview):
    user.type_into(preview.lines, "from 3")
    assert preview.isVisible() and not preview.ok.isEnabled() and "4-120" in preview.message.text()
    user.type_into(preview.lines, "6-")
    user.wait()
    user.type_into(preview.missing, "no")
    assert opened(user) == ["NA", "Yes", "yes"] and len(user.study.dataset) == 20
    again = reload_study(user.study).study
    assert (again.schema.class_names, len(again.points)) == (["NA", "Yes", "yes"], 15)


def test_levels_can_be_merged_later_and_stay_so(user, preview):
    assert opened(user) == ["no", "Yes", "yes"]
    user.page("data")
    QTest.mouseClick(user.find(VariablesView).target_menu, LEFT)
    user.pick_from(QApplication.activePopupWidget(), "Merge")
    user.wait()
    for study in (user.study, reload_study(user.study).study):
        assert study.schema.class_names == ["no", "Yes"]
        assert study.points.moments.counts.tolist() == [6, 12]
    assert any("read as one label" in note for note in user.study.schema.notes)
    user.keys("Ctrl+Z")
    assert user.study.points.moments.counts.tolist() == [6, 6, 6]


@pytest.mark.parametrize(
    ("days", "labels"),
    [
        (5, ["2026-01-01", "2026-01-03", "2026-01-05"]),
        (300, ["2026-01", "2026-04", "2026-07", "2026-10"]),
        (6000, ["2030", "2035", "2040"]),
        (1, []),
    ],
)
def test_an_axis_of_days_is_labelled_with_round_dates(days, labels):
    assert list(date_ticks(20454, 20454 + days, 5).values()) == labels


def test_dates_are_shown_and_typed_as_dates(user):
    table = parse_table(f"day,a,b,class\n{ROWS}", "t")
    user.open(make_study(table, 1, [0], True))
    user.enter("Probe", 0, "2026-02-01")
    assert (
        user.study.view.probe == (20485,) and user.sheet("Probe").cells[1].cell.text == "2026-02-01"
    )
    user.enter("Probe", 0, "46054")
    assert user.study.view.probe == (20485,)
    user.keys("Ctrl+T")
    model = user.find(QTableView, lambda view: isinstance(view.model(), ListingModel)).model()
    cell = model.index(0, model.listing.columns.titles.index("day"))
    assert cell.data() == "2026-01-15"
    model.setData(cell, "2026-01-20")
    assert user.values[0, 0] == 20473
