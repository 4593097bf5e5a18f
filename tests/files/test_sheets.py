import zipfile

import pytest
from xlsxwriter import Workbook

from gauss_desktop.files import delimited, sheets
from gauss_desktop.files.reading import Dialect, read_table
from gauss_desktop.refusal import Refusal

ROWS = [["x", "y"], [1.234, 1], [2.5, 2], [3, 1]]


@pytest.fixture
def book(tmp_path):
    def write(corner=(0, 0), **contents):
        with Workbook(tmp_path / "t.xlsx") as workbook:
            for name, rows in contents.items():
                sheet = workbook.add_worksheet(name)
                for i, row in enumerate(rows, corner[0]):
                    sheet.write_row(i, corner[1], row)
        return tmp_path / "t.xlsx"

    return write


def test_whole_numbers_are_labels_without_a_point(book):
    table = read_table(book(Data=ROWS))
    assert table.labels(1, 100)[0] == ["1", "2"]
    assert (table.sheets, table.sheet, table.notes) == (("Data",), "Data", ())


def test_an_ods_file_keeps_every_bit(tmp_path):
    values = [0.1 + 0.2, 1 / 3, 2.0**70, -1e-300]
    cell = '<table:table-row><table:table-cell office:value-type="float" office:value="{!r}"/>'
    rows = "".join(cell.format(value) + "</table:table-row>" for value in values)
    with zipfile.ZipFile(tmp_path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="S">{rows}</table:table>')
    assert read_table(tmp_path / "t.ods").numbers(0).tolist() == values


def test_a_decimal_comma_applies_only_to_numbers_stored_as_text(book):
    path = book(Data=[*ROWS, ["4,5", 2]])
    for dialect in (Dialect(), Dialect(decimal=",")):
        assert read_table(path, dialect).numbers(0).tolist() == [1.234, 2.5, 3, 4.5]


def test_the_sheet_is_found_by_its_columns_or_chosen(book):
    path = book(Empty=[], About=[["by", "me"], ["on", "Monday"]], Data=ROWS)
    table = read_table(path, wanted=["y"])
    assert table.sheet == "Data" and "one of 3" in table.notes[0]
    assert [read_table(path, Dialect(sheet=s)).sheet for s in ("about", "3")] == ["About", "Data"]
    for sheet, message in [("Other", "Its sheets are “Empty”"), ("Empty", "is empty")]:
        with pytest.raises(Refusal, match=message):
            read_table(path, Dialect(sheet=sheet))


def test_a_stray_cell_is_reported_by_its_row_in_the_sheet(book):
    table = read_table(book((4, 2), Data=[["Results"], [], *ROWS, ["n.d.", 2]]))
    with pytest.raises(Refusal, match=r"Line 11, column “x”: “n\.d\.”"):
        table.numbers(0)


def test_a_vast_sheet_is_refused_before_it_is_loaded(book, monkeypatch):
    monkeypatch.setattr(delimited, "MAX_CELLS", 5)
    monkeypatch.setattr(sheets, "CalamineWorkbook", None)
    with pytest.raises(Refusal, match="3 rows of 2 columns"):
        read_table(book(Data=ROWS))


def test_a_formatted_empty_cell_does_not_count_towards_the_limit(tmp_path):
    with Workbook(tmp_path / "t.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column("A1", ["x", 1, 2])
        sheet.write_blank("XFD1048576", None, workbook.add_format({"bold": True}))
    assert read_table(tmp_path / "t.xlsx").numbers(0).tolist() == [1, 2]


@pytest.mark.parametrize("size", [0, 10, 2000])
def test_a_truncated_workbook_is_refused(book, size):
    path = book(Data=ROWS)
    path.write_bytes(path.read_bytes()[:size])
    with pytest.raises(Refusal, match="damaged"):
        read_table(path)
