"""Dates, IDs, gaps and lines, through the command and through Python."""

import json

import numpy as np
import pytest
from pytest import approx

import gauss_desktop as gauss
from gauss_desktop.cli import main
from gauss_desktop.data.conversion import as_category, as_number
from gauss_desktop.document.lesson import Project
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.predictions import data_file
from gauss_desktop.files.project import load, save
from gauss_desktop.files.reading import Dialect, parse_table
from gauss_desktop.refusal import Refusal


def days(*cells):
    return parse_table("day\ty\n" + "".join(f"{cell}\t1\n" for cell in cells), "t").numbers(0)


def notes_on(text, features=None, **dialect):
    table = parse_table(text, "t.csv", Dialect(**dialect))
    return " ".join(make_study(table, len(table.names) - 1, features, False).schema.notes)


@pytest.fixture
def run(tmp_path, monkeypatch, capsysbinary):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0, **files):
        for name, text in files.items():
            (tmp_path / f"{name}.csv").write_text(text, "utf-8")
        assert main(line.split()) == status
        return capsysbinary.readouterr().out.decode()

    return run


@pytest.mark.parametrize(
    "spelled",
    [
        ("2026-01-02", "2026-01-31"),
        ("2026/1/2", "2026/1/31"),
        ("02/01/2026", "31/01/2026"),
        ("1/2/2026", "1/31/2026"),
        ("2.1.2026", "31.1.2026"),
        ("1/2/26", "1/31/26"),
        ("2 Jan 2026", "31 January 2026"),
        ("January 2, 2026", "Jan 31, 2026"),
        ("02-Jan-26", "31JAN2026"),
        ("2026年1月2日", "2026-01-31 00:00:00"),
    ],
)
def test_a_date_in_any_spelling_is_a_count_of_days(spelled):
    assert days(*spelled, "NA") == approx([20455, 20484, np.nan], nan_ok=True)


def test_a_time_is_a_fraction_of_its_day():
    times = "1970-01-02 06:00", "1970-01-02T18:00:00Z", "1970-01-02 12:00 AM", "1970-01-02 6:00 pm"
    assert days(*times, "1970-01-02T08:00+02:00") == approx([1.25, 1.75, 1, 1.75, 1.25])


def test_a_doubtful_or_impossible_date_is_refused():
    with pytest.raises(
        Refusal, match=r"Line 3.*“01/02/2026” could start with the day or the month"
    ):
        days("01/01/2026", "01/02/2026")
    with pytest.raises(Refusal, match="“2026-02-30” is not a date"):
        days("2026-01-01", "2026-01-02", "2026-02-30")


def test_dates_stay_dates_in_projects_and_exports(tmp_path):
    text = "day,seen,y\n2026-01-02,2026-03-01 06:30:00,1\n2026-01-05,,2\n2026-01-09,2026-03-02,4\n"
    save(
        tmp_path / "p.gauss",
        Project({"regression": make_study(parse_table(text, "t"), 2, [0], True)}, "regression"),
    )
    study = load(tmp_path / "p.gauss").studies["regression"]
    assert study.points.values[:, 0].tolist() == [20455, 20458, 20462]
    assert data_file(study).decode() == text
    column = study.dataset.columns["day"]
    assert as_category(column).texts() == as_number(as_category(column)).texts() == column.texts()


def test_an_id_is_no_default_feature_and_a_counter_is_remarked_on():
    rows = "".join(f"{i},{i / 7},{i % 3},{'ab'[i // 15]}\n" for i in range(1, 30))
    notes = notes_on("Id,price index,x,c\n" + rows)
    assert notes.endswith("row index: “Id”.")
    assert "“n” only counts the rows" in notes_on("n,p,x,c\n" + rows)


def test_notes_on_labels():
    notes = notes_on("x,c\n1,1\n2,1.0\n3,NA\n4,yes\n5,Yes\n6,yes\n")
    for words in ("“1” and “1.0” are read as one", "“NA” is read as a gap", "kept apart"):
        assert words in notes
    assert "class “Yes” has just one row, on line 6" in notes
    merged = notes_on("x,c\n1,no\n2,no\n4,yes\n5,Yes\n", ignore_case=True)
    assert merged == "In “c”, “Yes” and “yes” are read as one label."


@pytest.mark.parametrize("features", [None, [0]])
def test_measurements_with_a_unit_are_named_and_never_become_levels_unasked(features):
    rows = "".join(f"3{i}.1 mm,{'ab'[i % 2]}\n" for i in range(9))
    with pytest.raises(Refusal, match="“len” is text, since its numbers have a unit"):
        notes_on(f"len,c\n{rows}", features)
    assert "have a unit" in notes_on(f"dose,c\n{rows * 3}", [0])


def test_what_was_missing_in_the_fit_is_missing_when_scoring(run, tmp_path):
    table = "x,y\n1,2\n-999,9\n2,4\n3,6.5\n"
    run("fit t.csv --model regression --target y --missing=-999,none -o m.json", t=table)
    assert json.loads((tmp_path / "m.json").read_bytes())["rows"]["missing"] == 1
    scored = run("predict m.json new.csv", new="x\n-999\nnone\n2\n").splitlines()
    assert [line.split(",")[1][:3] for line in scored[1:]] == ["", "", "4.1"]
    assert np.isnan(gauss.load("m.json").predict({"x": [-999.0, 2]})).tolist() == [True, False]
    with pytest.warns(UserWarning, match="Skipped 1 row"):
        assert gauss.fit("t.csv", "regression", "y", missing=[-999]).parameters["n"] == 3


def test_the_lines_on_the_command_line(run):
    table = "x,y\n0,0\n1,2\n2,4\n3,6.5\n9,9\n"
    fit = "fit t.csv --model regression --target y --lines "
    assert [json.loads(run(fit + lines, t=table))["n"] for lines in ("3-", "3-5")] == [4, 3]
    for lines in ("0-", "5-3", "x", "70-"):
        run(fit + lines, status=2)


def test_a_level_that_a_fold_lacks_is_named_and_a_gap_in_the_response_is_missing(run):
    table = "g,x,y\na,1,2\na,2,4\na,3,7\nb,1,9\nb,2,8\nb,4,5\nlone,2,3\nb,3,NA\n"
    options = "t.csv --model regression --target y --features x,g"
    found = json.loads(run(f"evaluate {options} --folds loo", t=table))
    assert (found["n"], found["unscored_levels"]) == (6, {"g": ["lone"]})
    rows = json.loads(run(f"fit {options}"))["rows"]
    assert (rows["missing"], rows["unlabelled"]) == (1, 0)
