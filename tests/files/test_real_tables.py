"""Tables as people have them: no guess drops or changes data in silence, and each can be undone."""

import datetime
import gzip
import subprocess
import tracemalloc
from shutil import which

import numpy as np
import polars as pl
import pyreadstat
import pytest
from pytest import approx
from xlsxwriter import Workbook

from gauss_desktop.files import corpus
from gauss_desktop.files.reading import Dialect, parse_table, read_table
from gauss_desktop.refusal import Refusal

LINE = "a,1,1\nb,2,3\nc,3,2\nd,4,5\n"
FRAME = pl.DataFrame({"x": [0.5, 1.25, None, 4.0], "c": [1.0, 2.0, 2.0, 1.0]})


def table(text, **dialect):
    return parse_table(text, "t.csv", Dialect(**dialect))


def cells(text, **dialect):
    return [list(row) for row in table(text, **dialect).cells.rows()]


@pytest.mark.parametrize(
    "footer",
    [
        "Total,10,11",
        "Total,10,",
        "TOTAL:,10,99",
        "Mean,2.5,2.8",
        "SD,1.29,1.71",
        "Median,2.5,2.5\nSum,10,11",
        "Total,,",
        "\nSource:,field survey,2025 wave",
        "Note: by hand,,",
        "\nMeasured in May,,\nand again in June,,",
    ],
)
def test_summaries_and_notes_under_a_table_are_passed_over_aloud(footer):
    found = table(f"name,x,y\n{LINE}{footer}\n")
    assert len(found) == 4 and "below the table" in found.notes[0]


@pytest.mark.parametrize("last", ["SD,5,4", "Total,5,4", "Mean,7,1", "\ne,5,4", "e,,", "e,NA,NA"])
def test_a_last_row_that_summarises_nothing_is_data(last):
    assert len(table(f"name,x,y\n{LINE}{last}\n")) == 5


def test_a_grand_total_is_of_the_rows_and_not_of_their_subtotals():
    assert len(table("n,x\na,1\nb,2\nSubtotal,3\nc,4\nGrand total,7\n")) == 4


def test_the_lines_can_be_chosen():
    text = f"name,x,y\nWho?,1 to 5,0 to 9\nQ1,Q2,Q3\n{LINE}Total,10,11\n"
    chosen = table(text, first_line=4)
    assert (chosen.names, chosen.lines.tolist()) == (("name", "x", "y"), [4, 5, 6, 7, 8])
    assert table(text, first_line=5, last_line=6).numbers(2).tolist() == [3, 2]
    assert not table(LINE, first_line=2).has_header
    with pytest.raises(Refusal, match="hold no data"):
        table(text, first_line=9)


def test_a_second_table_far_down_has_its_own_header():
    text = "p,q,r\n" + LINE * 30 + "\nname,x,y\n" + LINE
    found = parse_table(text, "t", Dialect(first_line=124), ["y"])
    assert (found.names, len(found)) == (("name", "x", "y"), 4)


def test_the_texts_for_a_gap_can_be_chosen():
    text = "c,x\nNA,unknown\nEU,-999.0\nunknown,2\n,3\nEU,\n"
    chosen = table(text, missing=("unknown", "-999"))
    assert chosen.labels(0, 9)[0] == ["EU", "NA"]
    assert chosen.labels(0, 9)[1].tolist() == [1, 0, -1, -1, 0]
    assert chosen.numbers(1) == approx([np.nan, np.nan, 2, 3, np.nan], nan_ok=True)
    with pytest.raises(Refusal, match="“NA” is not a number"):
        table("x,y\n1,2\nNA,3\n4,5\n", missing=()).numbers(0)


def test_one_value_spelled_otherwise_is_one_label():
    def levels(*labels, **dialect):
        return table("c\tx\n" + "".join(f"{c}\t1\n" for c in labels), **dialect).labels(0, 9)[0]

    assert levels("1", "1.0", "１", "2,0", "2") == ["1", "2"]
    assert levels("True", "TRUE", "false", "False") == ["False", "TRUE"]
    assert levels("007", "7", "3.1", "3.10") == ["3.1", "3.10", "007", "7"]
    assert levels("Aa", "AA", "aa", "Aa") == ["AA", "Aa", "aa"]
    assert levels("Yes", "yes", "no", "no", ignore_case=True) == ["no", "Yes"]


def test_in_new_rows_a_level_is_found_if_just_one_can_be_meant():
    new = table("c,x\nNORTH,1\naA,1\nAa,1\n1.0,1\n2.50,1\nNA,1\nN/A,1\n")
    assert new.codes(0, ["north", "AA", "Aa", "1", "2.5", "NA"]).tolist() == [0, -2, 2, 3, 4, 5, -1]


def test_full_width_digits_are_numbers():
    assert table("x,y\n１２．５,1\n－３,2\n").numbers(0).tolist() == [12.5, -3]


def test_stray_quotes_swallow_no_row_but_true_quotes_still_quote():
    assert len(table('c\tt\nham\t"see you\nspam\twin\nham\the said fine"\nspam\tfree\n')) == 4
    assert cells('c\tt\nham\t"two\nlines"\nspam\twin\nham\thi\n')[0] == ["ham", "two\nlines"]
    assert cells('t\tc\n"two\nlines"\tham\nwin\tspam\nhi\tham\n')[0] == ["two\nlines", "ham"]


@pytest.mark.parametrize("separator", [" ", ",", "\t"])
def test_a_backslash_escapes_a_quote_as_in_r(separator):
    text = '"name"|"x"\n"pipe 2\\" wide"|1\n"the \\"big\\""|2\n"plain"|3\n'.replace("|", separator)
    assert [row[0] for row in cells(text)] == ['pipe 2" wide', 'the "big"', "plain"]


def test_a_backslash_may_end_a_quoted_cell():
    assert cells('name,x\n"C:\\data\\",1\n"b",2\n')[0] == ["C:\\data\\", "1"]


def test_a_remark_under_no_heading_is_a_column_but_a_stray_separator_is_refused():
    assert cells("x,y\n1,1\n2,3,again\n3,2\n")[1] == ["2", "3", "again"]
    assert cells("x,c,\n1,A,\n2,A,again\n3,B,\n4,B,\n")[1] == ["2", "A", "again"]
    for text in ("x,y,\n1,1,\n2,5,3,\n3,2,\n4,4,\n", "x,c,\n1,A,\n2,5,A,\n3,B,\n4,B,\n"):
        with pytest.raises(Refusal, match="Line 3 has more than"):
            table(text)


def test_in_one_column_a_blank_line_between_values_is_a_gap():
    found = table("x\n\n1\n\n3\n\n")
    assert (found.cells.to_series().to_list(), found.lines.tolist()) == (
        ["1", None, "3"],
        [3, 4, 5],
    )


def test_text_among_numbers_gets_its_cause_and_remedy():
    with pytest.raises(Refusal, match=r"“QX 4410” is not a number.*--features"):
        table("t,y\n1,1\nQX 4410,2\n3,3\n").numbers(0)
    lengths = table("len,y\n" + "".join(f"{30 + i / 10} mm,{i}\n" for i in range(120)))
    with pytest.raises(Refusal, match=r"have a unit, as in “30.0 mm”.*move the unit"):
        lengths.labels(0, 100)


def test_system_files_are_no_messages(tmp_path):
    for name in ("ham/1.txt", "spam/1.txt", "ham/desktop.ini", "Desktop.ini", "spam/Thumbs.db"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(b"hello" if name.endswith("txt") else b"\xff\xfe[\0")
    study = corpus.from_folders(tmp_path)
    assert (len(study.points), study.schema.notes) == (2, ())


@pytest.mark.parametrize(
    ("suffix", "write"),
    [
        (".csv.gz", lambda path: path.write_bytes(gzip.compress(FRAME.write_csv().encode()))),
        (".parquet", FRAME.write_parquet),
        (".SAV", lambda path: pyreadstat.write_sav(FRAME, str(path))),
        (".dta", lambda path: pyreadstat.write_dta(FRAME, str(path))),
    ],
)
def test_other_formats_give_the_same_table_and_refuse_damage(tmp_path, suffix, write):
    write(path := tmp_path / f"t{suffix}")
    found = read_table(path)
    assert found.numbers(0) == approx([0.5, 1.25, np.nan, 4], nan_ok=True)
    assert found.labels(1, 9)[1].tolist() == [0, 1, 1, 0]
    path.write_bytes(path.read_bytes()[:30])
    with pytest.raises(Refusal, match="damaged"):
        read_table(path)


@pytest.mark.skipif(not which("soffice"), reason="needs LibreOffice")
def test_an_xls_workbook(tmp_path):
    FRAME.write_csv(tmp_path / "t.csv")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xls", "t.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert read_table(tmp_path / "t.xls").numbers(0) == approx([0.5, 1.25, np.nan, 4], nan_ok=True)


def test_value_labels_and_missing_codes(tmp_path):
    frame = pl.DataFrame({"arm": [1, 2, 9, 1], "score": [1, 3, 5, -99]})
    labels = {"arm": {1: "control", 2: "treated", 9: "refused"}, "score": {1: "low", 5: "high"}}
    options = {"variable_value_labels": labels, "missing_ranges": {"arm": [9], "score": [-99]}}
    pyreadstat.write_sav(frame, str(path := tmp_path / "t.sav"), **options)
    found = read_table(path)
    assert found.cells.rows() == [
        ("control", "1"),
        ("treated", "3"),
        (None, "5"),
        ("control", None),
    ]
    assert "Kept the codes of “score”" in found.notes[0]


def test_parquet_columns_of_lists_are_named_and_passed_over(tmp_path):
    day = datetime.date(2026, 1, 2)
    pl.DataFrame({"x": [1], "tags": [[1, 2]], "day": [day]}).write_parquet(tmp_path / "t.parquet")
    found = read_table(tmp_path / "t.parquet")
    assert found.cells.rows() == [("1", "2026-01-02")] and "“tags”" in found.notes[0]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("t.pdf", b"%PDF-1.7\n\xff", "is a .pdf file"),
        ("t.json", b'[{"x": 1}]', "is a .json file"),
        ("t.rds", b"\x1f\x8b\x08\0\xff", "is a .rds file"),
        ("t.sas7bdat", b"\0\0\0\xc2", "is a .sas7bdat file"),
        ("t.csv", b"PK\3\4\xff", "a workbook file, not text"),
        ("t.pdf.gz", gzip.compress(b"%PDF-1.7\n\xff"), "is a .pdf file"),
    ],
)
def test_any_other_format_is_refused_by_name(tmp_path, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(Refusal, match=words):
        read_table(tmp_path / name)


@pytest.fixture
def sheet(tmp_path):
    book = Workbook(tmp_path / "t.xlsx")
    sheet = book.add_worksheet()
    sheet.write_row("B3", ["c", "x", "y"])
    sheet.write_column("C4", [1, 2, 3, 4])
    sheet.write_column("D4", [1, 3, 2, 5])
    sheet.merge_range("B1:D1", "A title")
    sheet.merge_range("B4:B5", "A")
    sheet.merge_range("B6:B7", "B")

    def read():
        book.close()
        return read_table(tmp_path / "t.xlsx")

    sheet.read = read
    return sheet


def test_a_merged_cell_belongs_to_all_its_rows(sheet):
    found = sheet.read()
    assert (found.names, found.text(0).to_list()) == (("c", "x", "y"), list("AABB"))


def test_hidden_rows_and_columns_are_noted(sheet):
    sheet.set_row(4, options={"hidden": True})
    sheet.set_row(50, options={"hidden": True})
    sheet.set_column("D:H", options={"hidden": True})
    notes = " ".join(sheet.read().notes)
    assert "1 hidden row too, from line 5" in notes and "1 hidden column too: “D”" in notes


def test_one_far_cell_costs_no_more_than_a_near_one(sheet):
    sheet.write("CM1048576", "stray")
    tracemalloc.start()
    found = sheet.read()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (found.text(0).to_list(), found.lines.tolist()) == (list("AABB"), [4, 5, 6, 7])
    assert "line 1,048,576: “stray”" in " ".join(found.notes) and peak < 20e6


def test_one_column_of_decimal_commas_does_not_make_the_comma_a_separator():
    rows = "".join(f"2026-01-{i + 10};north;8{i},3\n" for i in range(9))
    assert table(f"day;region;sales\n{rows}").numbers(2)[0] == 80.3
    assert table("x,tags\n" + "1,a;b\n2,c;d\n" * 9).names == ("x", "tags")
