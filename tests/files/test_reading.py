import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gauss_desktop.files import delimited, guesses
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.reading import Dialect, parse_table
from gauss_desktop.refusal import Refusal

ROWS = "0.5,1.25\n1.5,2.25\n2.5,2\n3.5,5\n"
VALUES = [[0.5, 1.25], [1.5, 2.25], [2.5, 2], [3.5, 5]]


def study(text, target="y", features=None, regression=True, **dialect):
    table = parse_table(text, "t.csv", Dialect(**dialect), [target, *(features or ())])
    chosen = features and [table.find(name) for name in features]
    return make_study(table, table.find(target), chosen, regression)


def notes(result):
    return " ".join(result.schema.notes)


def numbered(separator):
    return "".join(f"{i}{separator}{row}\n" for i, row in enumerate(ROWS.split(), 1))


LAYOUTS = {
    "plain": ("x,y\n" + ROWS, ""),
    "pasted": ("x\ty\r\n" + ROWS.replace(",", "\t").replace("\n", "\r\n"), ""),
    "old line ends": (("x,y\n" + ROWS).replace("\n", "\r"), ""),
    "decimal commas": ("x;y\n" + ROWS.replace(",", ";").replace(".", ","), ""),
    "spaces": ("  x   y\n" + ROWS.replace(",", "   "), ""),
    "quoted": ('"x","y"\n"0.5","1.25"\n1.5, "2.25"\n2.5,2\n3.5,5', ""),
    "blank rows": ("x,y\n\n,\n" + ROWS.replace("\n", "\n\n"), ""),
    "title": ("Lab 3\n\nx,y\n" + ROWS, "Lab 3"),
    "export details": ("Target,y\nRows,4\n\n,x,y\n" + numbered(","), "2 lines above"),
    "comments": ("# Lab 3, May\n# by me\nx,y\n" + ROWS, "2 lines above"),
    "statistics": ("x,y\n" + ROWS + "\nMean,2.6\nSD,1.6\n", "2 lines below"),
    "units": ("x,y\ncm,$\n" + ROWS, "line 2: “cm | $”"),
    "two-row header": ("Measured,\nx,y\n" + ROWS, "Measured"),
    "merged header": ("Measured,y\nx,\n" + ROWS, "under the header"),
    "pandas index": (",x,y\n" + numbered(","), "row index"),
    "pandas twice": (",Unnamed: 0,x,y\n" + numbered(",7,"), "Unnamed: 0"),
    "R row names": ('"x","y"\n' + numbered(","), "row names"),
    "R under a title": ("Lab 3\nx,y\n" + numbered(","), "row names"),
    "totals": ("id,x,y\n" + numbered("a,") + "Total,8,10.5\n", "line 6: “Total"),
    "fence": ("```csv\nx,y\n" + ROWS + "```\n", "below the table"),
    "gaps": ("x,y\n9,NA\n" + ROWS + ",4\n", "Skipped 2 rows of 6"),
}


@pytest.mark.parametrize(("text", "note"), LAYOUTS.values(), ids=LAYOUTS)
def test_layouts_give_the_same_points_and_say_what_was_passed_over(text, note):
    result = study(text)
    assert result.points.values.tolist() == VALUES
    assert note in notes(result) if note else not notes(result)


@pytest.mark.parametrize("text", [text for text, _ in LAYOUTS.values()], ids=LAYOUTS)
def test_the_header_is_found_without_a_hint(text):
    table = parse_table(text, "t.csv")
    assert table.names[-1] == "y"
    assert 1.25 in table.numbers(table.find("y"))


def test_a_table_without_a_header_keeps_its_first_row():
    result = study(ROWS, "2")
    assert result.points.values.tolist() == VALUES
    assert "Line 1 is read as data" in notes(result)


def test_export_details_are_not_the_header_of_a_table_without_one():
    result = study("Exported,Monday\nBy,me\n\n" + ROWS.replace("\n", ",a\n"), "2")
    assert result.points.values.tolist() == VALUES


def test_a_subtotal_is_pointed_out():
    assert "Line 4 is read as data" in notes(study("id,x,y\na,1,2\nb,2,5\nSubtotal,3,7\nc,4,4\n"))


def test_a_header_with_a_number_is_noted_and_can_be_overruled():
    assert "though “2020” is a number" in notes(study("x,2020\n" + ROWS, "2"))
    assert study("2019,2020\n" + ROWS, "2020", header=True).schema.features == ("2019",)


def test_a_typo_does_not_turn_the_first_row_into_a_header():
    with pytest.raises(Refusal, match=r"Line 1.*“about 5”"):
        study("about 5,2,a\n1,3,b\n2,4,a\n3,1,b\n", "3", regression=False)


def test_totals_do_not_become_a_class():
    result = study("x,y\n1,a\n2,b\n3,a\n6,Total\n", regression=False)
    assert result.schema.class_names == ["a", "b"]


def test_unlabelled_totals_are_pointed_out():
    assert "Line 6 is read as data, but looks like" in notes(study("x,y\n" + ROWS + "8,10.5\n"))


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,234.5", "12", "1,000,000"], [1234.5, 12, 1e6]),
        (["1.234,5", "12", "1.000"], [1234.5, 12, 1000]),
        (["1 234,5", "−2", "1'000"], [1234.5, -2, 1000]),
        (["12.5%", "7 %", "0"], [0.125, 0.07, 0]),
        (["$1,200.50", "($3.00)", "1e3"], [1200.5, -3, 1000]),
        (["0.1", "0.30000000000000004", "5e-324"], [0.1, 0.1 + 0.2, 5e-324]),
    ],
)
def test_numbers_as_people_spell_them(cells, expected):
    text = "x\ty\n" + "".join(f"{cell}\t1\n" for cell in cells)
    assert parse_table(text, "t").numbers(0).tolist() == expected


def test_the_user_settles_an_ambiguous_decimal_mark():
    text = "x;y\n1,234;1\n2,500;2\n"
    with pytest.raises(Refusal, match=r"Line 2.*“1,234”.*--decimal"):
        study(text)
    assert study(text, decimal=",").points.values[0, 0] == 1.234
    assert study(text, decimal=".").points.values[0, 0] == 1234


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("x,y\n", "no rows"),
        ("x,y\n" + ROWS + "2..0,1\n", "Line 6, column “x”: “2..0”"),
        ("x,y\n" + ROWS + "inf,1\n", "“inf” is not a number"),
        ("x,y\n" + ROWS + "1e200,1\n", "beyond the limit"),
        ("x,y\n" + ROWS + "1,5,2\n", r"Line 6 has more than.*“1 \| 5 \| 2”"),
        ("x,y\n" + ROWS.replace("\n", ",7\n"), "Line 2 has more than"),
        ('x,y\n1,2\n"3,4\n5,6\n', "Line 3 has a quotation mark"),
        ('n,x,y\n"a\nb",1,2\nc,2,3\nd,3z,4\n', "Line 5"),
        ("x,y\n5%,1\n7%,2\n9,3\n", "Line 4.*no % sign"),
        ("x,z\n" + ROWS, "no column “y”"),
        ("x,y,Y ,y\n1,2,3,4\n", "could mean columns 2 and 4"),
        ("x,y\n1,\n2,\n", "No row is complete"),
    ],
)
def test_refusals_name_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        study(text)


def test_text_features_are_dummy_coded_around_gaps():
    text = "x,site,y\n1,b,2\nNA,z,3\n2, a ,4\n3,c,5\n4,,6\n"
    result = study(text, features=["site", "x"])
    assert result.schema.features == ("site=b", "site=c", "x")
    assert result.points.values.tolist() == [[1, 0, 1, 2], [0, 0, 2, 4], [0, 1, 3, 5]]
    assert result.points.ids.tolist() == [0, 2, 3]


def test_labels_merge_by_unicode_form_but_not_by_case():
    result = study("x,y\n1,é\n2,e\u0301 \n3,É\n4,10\n5,9\n", regression=False)
    assert result.schema.class_names == ["9", "10", "É", "é"]
    assert "kept apart" in notes(result)


@pytest.mark.parametrize(
    ("values", "measured"),
    [([*range(20, 35)] * 4 + [46, 50], True), ([*range(15)] * 4, False), ([1, 2] * 9 + [3], False)],
)
def test_whole_numbers_with_a_thin_tail_are_a_response(values, measured):
    table = parse_table("x,y\n" + "".join(f"{i},{y}\n" for i, y in enumerate(values)), "t")
    assert guesses.looks_continuous(table, 1) == measured


def test_the_likely_columns():
    rows = "".join(f"{i},{i * 0.37},{'ab'[i % 2]}\n" for i in range(30))
    table = parse_table("Patient ID,dose,group\n" + rows, "t")
    assert [guesses.looks_like_id(table, j) for j in range(3)] == [True, False, False]
    assert [guesses.looks_continuous(table, j) for j in (1, 2)] == [True, False]
    assert guesses.likely_target(table, regression=False) == 2


def test_limits(monkeypatch):
    wide = ",".join(f"x{j}" for j in range(16385)) + ",y\n" + ("1," * 16385 + "2\n") * 2
    with pytest.raises(Refusal, match="16,385 features; the limit is 16,384"):
        study(wide)
    with pytest.raises(Refusal, match=r"101 different values.* 100"):
        study("x,y\n" + "".join(f"{i},c{i}\n" for i in range(101)), regression=False)
    monkeypatch.setattr(delimited, "_parse", None)  # The size is refused before any parsing.
    with pytest.raises(Refusal, match="100 million cells"):
        study(wide * 40 + "1\n" * 100_000)


def test_reading_in_pieces_keeps_rows_and_line_numbers(monkeypatch):
    monkeypatch.setattr(delimited, "_PIECE", 5)
    table = parse_table("x,y\n" + ROWS.replace("\n", "\n\n").strip(), "t")
    assert np.column_stack([table.numbers(0), table.numbers(1)]).tolist() == VALUES
    assert table.lines.tolist() == [2, 4, 6, 8]


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*'1xy,,;\t \n\n\n\r"\0-%', "2.5", "NA", "Total"])).map("".join))
def test_any_text_gives_finite_points_or_a_refusal(text):
    try:
        values = study(text, "2").points.values
    except Refusal as refusal:
        assert str(refusal)
    else:
        assert np.isfinite(values).all()
