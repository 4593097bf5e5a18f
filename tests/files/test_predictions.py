"""What a prediction file adds to the answer: an interval or typicality, and a note."""

import csv
import io
import json
import subprocess
import sys

import numpy as np
import pytest
from pytest import approx
from scipy.stats import chi2

from gauss_desktop.document import edits
from gauss_desktop.files.exports import export
from gauss_desktop.files.parameters import from_record, read_parameters
from gauss_desktop.files.predictions import data_file, predict
from gauss_desktop.files.reading import parse_table
from gauss_desktop.files.sources import study_from
from tests.support import GAUSSIAN, clouds, edited, imported, model_of, record_of, study_of

FOUR_POINTS = study_of([(0, 1), (1, 2), (2, 2), (3, 5)])


def rows_of(content):
    return list(csv.DictReader(io.StringIO(content.decode())))


def scored(model, text):
    return rows_of(predict(model, parse_table(text, "t"))[0])


@pytest.fixture(params=["predict", "scorer"])
def score(request, tmp_path):
    """Scores a table with a record, by the app or by the exported Python file."""

    def by_scorer(record, text):
        (tmp_path / "model.py").write_bytes(export(record, ".py"))
        (tmp_path / "new.csv").write_text(text, encoding="utf-8")
        command = [sys.executable, "-I", tmp_path / "model.py", tmp_path / "new.csv"]
        return rows_of(subprocess.check_output(command))

    def by_app(record, text):
        return scored(from_record(record), text)

    return by_app if request.param == "predict" else by_scorer


def test_the_interval_of_the_four_points(score):
    (row,) = score(record_of(FOUR_POINTS, "regression"), "f0\n2.5\n")
    assert list(row) == ["f0", "predicted", "sd", "low", "high", "note"]
    assert [float(row["low"]), float(row["high"])] == approx([3.7 - 4.9152, 3.7 + 4.9152], abs=1e-4)


def test_a_ridge_has_no_interval(score):
    study = edited(FOUR_POINTS, edits.set_options(ridge=0.25))
    (row,) = score(record_of(study, "regression"), "f0\n2\n")
    assert (float(row["predicted"]), row["low"], row["high"], row["note"]) == (
        approx(3),
        "",
        "",
        "",
    )


@pytest.mark.parametrize("lacking", [(), ("joint_covariance",), ("joint_mean", "joint_covariance")])
def test_version_1_predicts_with_an_interval_if_it_can(lacking, tmp_path):
    dropped = "recipe", "rows", "whitening", "ridge", *lacking
    record = {k: v for k, v in record_of(FOUR_POINTS, "regression").items() if k not in dropped}
    (tmp_path / "old.json").write_text(json.dumps(record | {"version": 1}), encoding="utf-8")
    content, notes = predict(read_parameters(tmp_path / "old.json")[0], parse_table("f0\n2.5", "t"))
    (row,) = rows_of(content)
    assert float(row["predicted"]) == approx(3.7)
    assert row["high"][:5] == ("" if lacking else "8.615")
    assert bool(notes) == bool(lacking)


def test_our_new_columns_give_way_to_the_inputs(score):
    text = "f0,low,note,note (2),sd\n1,a,b,c,d\n"
    (row,) = score(record_of(FOUR_POINTS, "regression"), text)
    assert list(row)[4:] == ["sd (input)", "predicted", "sd", "low (2)", "high", "note (3)"]
    assert (row["low"], row["note"]) == ("a", "b")


def test_the_note_names_the_column_and_the_value(score):
    table = parse_table("x,g,y\n1,a,1\n2,b,3\n3,a,2\n4,b,5\n5,a,5\n", "t")
    study = study_from(table, "y", ["log(x)", "g"], "regression", False)
    rows = score(record_of(study, "regression"), "x,g\n1,a\nNA,a\n2,\n0,b\n3,c\n")
    assert [row["note"] for row in rows] == [
        "",
        "Missing value in x: NA",
        "Missing value in g: (empty)",
        "Outside the domain of log(x): x = 0",
        "Unknown level in g: c",
    ]
    assert [bool(row["low"]) for row in rows] == [True, False, False, False, False]


def test_the_windows_file_has_the_same_columns():
    study = imported("x,y\n1,a\n2,a\n4,b\n6,b\n,b\n", "y", ["x"])
    rows = rows_of(data_file(study, model_of(study, "lda")))
    assert float(rows[0]["typicality"]) == approx(chi2.sf(0.25 / 0.625, 1))
    assert rows[-1]["note"] == "Missing value in x: (empty)"


def tail(mixture, k, row, columns):
    gap = (row - mixture.means[k])[columns]
    square = gap @ np.linalg.solve(mixture.covariance(k)[np.ix_(columns, columns)], gap)
    return chi2.sf(square, len(columns))


@pytest.mark.parametrize("name", GAUSSIAN)
@pytest.mark.parametrize("d", [3, 4])
def test_typicality_is_of_the_likeliest_class(name, d, score):
    x, y = clouds(1, d=d)
    study = study_of(x, y)
    model = model_of(study, name)
    likeliest = model.posteriors(x).argmax(1)
    expected = [
        tail(model.parameters.mixture, *pair, [*range(d)])
        for pair in zip(likeliest, x, strict=True)
    ]
    rows = score(record_of(study, name), data_file(study).decode())
    assert [float(row["typicality"]) for row in rows] == approx(expected)


@pytest.mark.parametrize("name", GAUSSIAN)
def test_typicality_counts_only_what_was_measured(name):
    model = model_of(study_of(*clouds(1, d=3)), name).scoring_partial(True)
    some, none = scored(model, "f0,f1,f2\n1,NA,2\nNA,NA,NA\n")
    k = model.classes.index(some["predicted"])
    expected = tail(model.parameters.mixture, k, np.array([1, 0, 2]), [0, 2])
    assert (float(some["typicality"]), some["note"]) == (approx(expected), "")
    assert (none["typicality"], none["note"]) == ("", "Missing value in f0: NA")


def test_counted_categories_are_no_part_of_typicality(score):
    text = "x,g,y\n1,u,a\n3,v,a\n11,u,b\n13,v,b\n"
    (row,) = score(record_of(imported(text, "y", ["x", "g"]), "gaussian-nb"), "x,g\n4,v\n")
    assert float(row["typicality"]) == approx(chi2.sf(4, 1))
    (row,) = score(record_of(imported(text, "y", ["g"]), "gaussian-nb"), "x,g\n4,v\n")
    assert (bool(row["predicted"]), row["typicality"]) == (True, "")
