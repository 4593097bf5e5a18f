"""Every export is checked against the app's own record and predictions."""

import csv
import io
import json
import os
import runpy
import shutil
import subprocess
import sys
from dataclasses import replace
from datetime import datetime

import jsonschema
import numpy as np
import openpyxl
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gauss_desktop.document import corpus, edits
from gauss_desktop.document.study import Settings
from gauss_desktop.files.exports import FORMATS, export
from gauss_desktop.files.importing import make_study
from gauss_desktop.files.parameters import from_record, read_parameters
from gauss_desktop.files.predictions import data_file, predict
from gauss_desktop.files.reading import Dialect, parse_table, read_table
from gauss_desktop.files.sources import study_from
from gauss_desktop.files.spreadsheet_text import escaped, to_csv
from gauss_desktop.locations import RESOURCES
from gauss_desktop.refusal import Refusal
from tests.spreadsheet import recalculate
from tests.support import clouds, edited, imported, model_of, record_of, study_of

# Names that mean something to LaTeX, Python, XML or a spreadsheet.
HEADER = ['=a_1 & 5% $x #\\input{x} """', "[µ] 蜂^~", "site"]
LEVELS = ["<r>n</r>", "S*", "s*"]
CLASSES = ["=1+1", "b'); raise #", "{=A1}"]
NEW = [
    HEADER,
    *([0.4 * i - 2, 1e6 + i % 4 - 1, LEVELS[i % 3]] for i in range(14)),
    [300, 1e6, " S* "],
    [None, 1e6, "S*"],
    ["NA", 1e6, "S*"],
    [1, 1e6, "S?"],
    [1, 1e6, None],
]


def as_text(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def as_rows(content):
    return list(csv.reader(io.StringIO(content.decode())))


def fitted(model):
    random, regression = np.random.default_rng(0), model == "regression"
    rows = [[*HEADER, "y"]]
    for i in range(90):
        a, b = random.normal(i % 3, 1 + i % 3, 2).tolist()
        rows.append([a, b + 1e6, random.choice(LEVELS), a * b if regression else CLASSES[i % 3]])
    study = make_study(parse_table(as_text(rows), "t"), 3, [0, 1, 2], regression)
    costs = ((0.5, 1, 4), (2, 0, 1), (1, 1, 0))
    ridge = 0.0 if regression else 0.01  # With one, a regression has no intervals to export.
    settings = Settings({"unbiased": True, "ridge": ridge}, (3, 2, 1), costs)
    return record_of(replace(study, settings=settings), model)


def tied():
    table = parse_table("x,y\n-2,a\n0,a\n0.2,b\n2.2,b\n", "t")
    return record_of(make_study(table, 1, None, False), "lda")


def rejecting():
    """Being right about `a` has a cost too, which counts against the cost of no answer."""
    study = make_study(parse_table("x,y\n-2,a\n0,a\n0,b\n2,b\n", "t"), 1, None, False)
    rule = Settings(costs=((0.1, 1), (2, 0)), reject=0.3)
    return record_of(replace(study, settings=rule), "lda")


def unsmoothed():
    table = parse_table("u,v,y\na,c,p\na,d,p\nb,e,q\nb,d,q\na,d,q\n", "t")
    study = make_study(table, 2, [0, 1], False)
    return record_of(replace(study, settings=Settings({"alpha": 0.0})), "gaussian-nb")


def without_a_level():
    """The rows of the reference level are not fitted, so the dummies left add up to one."""
    table = parse_table("x,u,y\n1,a,1\n2,b,3\n3,b,2\n4,c,7\n5,c,9\n", "t")
    study = make_study(table, 2, [0, 1], True)
    return record_of(edited(study, edits.remove_rows(np.array([0]))), "regression")


def dated():
    text = "day,x,site,y\n" + "".join(
        f"2026-01-{i + 1:02},{i * 7 % 5 + 1},{['007', '1', 'True'][i % 3]},{i * i % 11}\n"
        for i in range(20)
    )
    table = parse_table(text, "t", Dialect(missing=("-999", "lost"))).with_categories(["site"])
    return record_of(
        study_from(table, "y", ["day", "log(x)", "x:site"], "regression", True), "regression"
    )


MODELS = ("regression", "lda", "qda", "gaussian-nb", "logistic")
CASES = {model: (fitted(model), NEW) for model in MODELS}
CASES["tie"] = tied(), [["x"], [0.1], [0.0999], [0.1001]]
CASES["reject"] = rejecting(), [["x"], *([i / 10] for i in range(-15, 9)), ["NA"]]
# A class is ruled out in some of these rows, and both are at (b, c).
CASES["counts"] = unsmoothed(), [["u", "v"], *([u, v] for u in "ab" for v in "cde")]
CASES["unmet"] = without_a_level(), [["x", "u"], [1, "a"], [1, "b"], [1, "c"]]
CASES["dates"] = (
    dated(),
    [
        ["day", "x", "site"],
        [datetime(2026, 2, 1), 2, "007"],
        [datetime(2025, 12, 30, 18), 2.5, "True"],
        [datetime(2026, 2, 1), -999, "1"],
        [datetime(2026, 2, 1), 0, "1"],
        ["lost", 2, "1"],
    ],
)
GAPS = [
    [0.5, None, "S*"],
    [None, "n/a", "s*"],
    [2, 1e6, "NA"],
    ["NA", None, None],
    [None, 1e6, "?!"],
]
WORKBOOKS = CASES | {
    f"partial {model}": (CASES[model][0] | {"partial": True}, NEW + GAPS)
    for model in ("lda", "qda", "gaussian-nb")
}
WORKBOOKS["text"] = tied() | {"partial": True}, [["x"], ["1,5"], ["#N/A"], [None]]
each_case = pytest.mark.parametrize("case", CASES)


def plain(cell):
    try:
        return float(cell)
    except (TypeError, ValueError):
        return (cell or "").removeprefix("'")


def assert_same_predictions(case, rows):
    record, new = CASES[case]
    expected = as_rows(predict(from_record(record), parse_table(as_text(new), "t"))[0])
    added = slice(len(new[0]), len(expected[0]))
    for row, own in zip(rows, expected, strict=True):
        assert list(map(plain, row[added])) == pytest.approx(list(map(plain, own[added])), abs=1e-7)


def saved(record, suffix, folder, name="model"):
    path = folder / (name + suffix)
    path.write_bytes(export(record, suffix))
    return path


def test_a_tie_goes_to_the_later_class():
    record, new = CASES["tie"]
    rows = as_rows(predict(from_record(record), parse_table(as_text(new), "t"))[0])
    assert [row[1] for row in rows[1:]] == ["b", "a", "b"]


@each_case
def test_json_follows_the_schema_and_loads_back(case, tmp_path):
    schema = json.loads((RESOURCES / "parameters.schema.json").read_bytes())
    _, record = read_parameters(saved(CASES[case][0], ".json", tmp_path))
    assert record == CASES[case][0]
    assert set(record) <= set(schema["properties"])
    jsonschema.validate(record, schema)
    del record["coding"]
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(record, schema)


@pytest.mark.parametrize(
    "damage",
    [
        {"format": "other"},
        {"version": 3},
        {"model": "svm"},
        {"means": [[1]]},
        {"priors": [10**400, 1]},
        {"covariances": [[[0]], [[0]]]},
        {"classes": ["a", "a"]},
        {"coding": None},
    ],
    ids=lambda damage: next(iter(damage)),
)
def test_damaged_parameters_are_refused(damage, tmp_path):
    with pytest.raises(Refusal, match=r"model\.json"):
        read_parameters(saved(tied() | damage, ".json", tmp_path))


@pytest.mark.parametrize("name, key", [("lda", "covariance"), ("gaussian-nb", "variances")])
def test_a_large_model_holds_each_covariance_once_and_predicts_the_same(name, key, tmp_path):
    study = study_of(*clouds(1, 600, 101, 10, apart=0.1))
    record = record_of(study, name)
    assert "covariances" not in record
    assert np.shape(record[key]) == {"covariance": (101, 101), "variances": (10, 101)}[key]
    jsonschema.validate(record, json.loads((RESOURCES / "parameters.schema.json").read_bytes()))
    expected = model_of(study, name).predict_proba(study.dataset)
    assert np.median(expected.max(1)) < 0.99  # Certainty would hide a difference.
    loaded, _ = read_parameters(saved(record, ".json", tmp_path))
    assert loaded.predict_proba(study.dataset) == pytest.approx(expected, abs=1e-12)
    scored = runpy.run_path(str(saved(record, ".py", tmp_path)))["score"](study.points.values)
    assert scored["p_c3"] == pytest.approx(expected[:, 3], abs=1e-12)


ORIGINAL = """code,x,site,remark,weight,y
007,1.5,{0},"a, b",0.5,1
008,2.5,{1},,,1
009,,{0},c,2.5,2
010,4.5,{1},c,3.5,2
011,3.5,{0},d,4.5,2
012,7.5,{1},e,5.5,2
12345678901234567,0.5,{0},f,6.5,1
"""


@pytest.mark.parametrize("name", ["regression", "lda"])
def test_exported_data_keep_their_original_columns(name):
    text = ORIGINAL.format("north", "south")
    study = imported(text, "y", ["x", "site"], name == "regression")
    assert data_file(study).decode() == text
    beside = as_rows(data_file(study, model_of(study, name)))
    assert [row[:6] for row in beside] == as_rows(text.encode())


@pytest.mark.parametrize("name", ["regression", "lda"])
@pytest.mark.parametrize("column, levels", [("site", ("n", "s")), ("+/- test", ("+ve", "-ve"))])
def test_the_exported_model_scores_the_exported_data(name, column, levels, tmp_path):
    text = ORIGINAL.format(*levels).replace("site", column)
    study = imported(text, "y", ["x", column], name == "regression")
    (data := tmp_path / "data.csv").write_bytes(data_file(study))
    expected = [row[6:] for row in as_rows(data_file(study, model_of(study, name)))]
    assert [bool(row[0]) for row in expected[1:]] == [True, True, False, True, True, True, True]
    record = record_of(study, name)
    model, _ = read_parameters(saved(record, ".json", tmp_path))
    command = [sys.executable, "-I", saved(record, ".py", tmp_path), data]
    for content in (predict(model, read_table(data))[0], subprocess.check_output(command)):
        for row, own in zip(as_rows(content), expected, strict=True):
            assert list(map(plain, row[6:])) == pytest.approx(list(map(plain, own)))


@pytest.fixture(scope="module")
def spellings(tmp_path_factory):
    """A function from a text to what `escaped`, a CSV heading, a cell and a scorer make of it."""
    scorer = runpy.run_path(str(saved(tied(), ".py", tmp_path_factory.mktemp("scorer"))))

    def spell(text):
        content = to_csv([text], pl.DataFrame({"a": [text]})).decode()
        (heading,), (cell,) = csv.reader(io.StringIO(content, ""))
        return {escaped(text), heading, cell, scorer["_cell"](text)}

    return spell


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+ve", "-A1", "@SUM(A1)", " =1", "\tx", "\rx", "-1+2", "-1\n", "\x1f=1", "\xa0=1"],
)
def test_a_formula_is_escaped_everywhere(text, spellings):
    assert spellings(text) == {f"'{text}"}


@pytest.mark.parametrize(
    "text", ["-1", "+1,5", "-1.5e-3", "-12 %", "-", "+", "a=b", "{=A1}", "007"]
)
def test_numbers_and_plain_text_are_escaped_nowhere(text, spellings):
    assert spellings(text) == {text}


@settings(max_examples=300)
@given(st.text("=+-@1.,e% \t\r\n\x1c\x85\u2003a٣", min_size=1, max_size=5))
def test_all_agree_on_what_is_a_formula(spellings, text):
    assert len(spellings(text)) == 1


@each_case
def test_npz_holds_the_record_without_pickle(case):
    record = CASES[case][0]
    with np.load(io.BytesIO(export(record, ".npz")), allow_pickle=False) as arrays:
        loaded = {key: array.tolist() for key, array in arrays.items()}
    loaded["recipe"] = [json.loads(term) for term in loaded["recipe"]]
    loaded["rows"] = {name: loaded.pop(f"rows_{name}") for name in record["rows"]}
    coding = [[column, level] for column, levels in record["coding"].items() for level in levels]
    tables = {
        key: np.hstack(list(record[key].values())).tolist()
        for key in ("level_counts", "level_probabilities")
        if key in record
    }
    if "unmet_levels" in record:
        tables["unmet_levels"] = [["u", "a"]]
    assert loaded == record | {"coding": coding} | tables


def test_csv_names_every_value_and_escapes_formulas():
    record = CASES["qda"][0]
    rows = as_rows(export(record, ".csv"))
    values = {tuple(row[:4]): row[4] for row in rows}
    place = "covariances", CLASSES[1], HEADER[1], "site=s*"
    assert float(values[place]) == record["covariances"][1][1][3]
    assert values["costs", "'=1+1", "{=A1}", ""] == "4.0"
    assert values["coding", "site", "1", ""] == LEVELS[0]
    assert {row[0] for row in rows[1:]} == {key for key in record if record[key] != []}
    assert not any(cell.startswith("=") for row in rows for cell in row)


def test_a_saved_model_does_not_score_a_level_that_it_never_met():
    record, new = CASES["unmet"]
    rows = as_rows(predict(from_record(record), parse_table(as_text(new), "t"))[0])
    assert [bool(row[2]) for row in rows[1:]] == [False, True, True]


def test_count_tables_are_labelled_by_level():
    record = CASES["counts"][0]
    assert ["level_probabilities", "v", "p", "d", "0.5"] in as_rows(export(record, ".csv"))
    text = export(record, ".tex").decode()
    assert r"{d} & $1$ & $2$ \\" in text
    assert "Means" not in text
    assert "alpha 1" in export(CASES["gaussian-nb"][0], ".tex").decode()


def test_csv_takes_a_text_model():
    words = {"vocabulary": ["tea", "rice"], "word_probabilities": [[0.25, 0.75], [0.5, 0.5]]}
    record = record_of(corpus.tea(), "multinomial-nb") | words
    assert ["word_probabilities", "N", "rice", "", "0.75"] in as_rows(export(record, ".csv"))
    with pytest.raises(Refusal, match="JSON or CSV"):
        export(record, ".xlsx")


def test_json_comes_first_and_other_suffixes_are_refused():
    assert next(iter(FORMATS)) == ".json"
    with pytest.raises(Refusal, match="no format"):
        export(tied(), ".pdf")


@each_case
def test_the_scorer_as_a_script(case, tmp_path):
    record, new = CASES[case]
    (tmp_path / "new.csv").write_bytes(as_text(new).encode())
    command = [sys.executable, "-I", saved(record, ".py", tmp_path), tmp_path / "new.csv"]
    assert_same_predictions(case, as_rows(subprocess.check_output(command)))


needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")


@needs_r
@each_case
@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_the_r_scorer_as_a_script(case, locale, tmp_path):
    record, new = CASES[case]
    (tmp_path / "new.csv").write_bytes(as_text(new).encode())
    command = ["Rscript", "--vanilla", saved(record, ".R", tmp_path), tmp_path / "new.csv"]
    done = subprocess.run(command, env=os.environ | {"LC_ALL": locale}, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert_same_predictions(case, as_rows(done.stdout))
    assert [row[: len(new[0])] for row in as_rows(done.stdout)[1:]] == as_rows(
        as_text(new).encode()
    )[1:]


@needs_r
def test_the_r_scorer_takes_a_data_frame(tmp_path):
    saved(dated(), ".R", tmp_path)
    code = """source("model.R")
    new <- data.frame(DAY = as.Date("2026-02-01"), x = c(2, NA, 2))
    new$site <- factor(c("007", "1", "z"))
    found <- predict_table(new)
    alone <- nrow(predict_table(new[2, ]))
    cat(sprintf("%.12g", found$predicted), found$note[2:3], alone, sep = "|")
    """
    shown = subprocess.check_output(["Rscript", "-e", code], cwd=tmp_path, text=True).split("|")
    expected = as_rows(
        predict(from_record(dated()), parse_table(as_text(CASES["dates"][1]), "t"))[0]
    )
    assert float(shown[0]) == pytest.approx(float(expected[1][3]))
    assert shown[1:] == ["NA", "NA", "Missing value in x: (empty)", "Unknown level in site: z", "1"]


@pytest.mark.parametrize("suffix", [".py", pytest.param(".R", marks=needs_r)])
def test_the_scorers_read_other_spellings_and_refuse_doubtful_ones(suffix, tmp_path):
    def score(record, text, *options):
        (tmp_path / "new.csv").write_text(text, "utf-8-sig")
        program = "Rscript" if suffix == ".R" else sys.executable
        command = [program, saved(record, suffix, tmp_path), tmp_path / "new.csv", *options]
        return subprocess.run(command, capture_output=True)

    rows = "".join(f"2026-02-01;2,5;{site}\n" for site in ("1", "1.0", "True", "TRUE", "7"))
    found = [
        row[3] for row in as_rows(score(dated(), f"day;x;site\n{rows}", "--decimal", ",").stdout)
    ]
    assert found[1] == found[2] != found[3] == found[4] != found[5] == ""
    assert [row[1] for row in as_rows(score(tied(), "x\n-1\n\n1\n\n").stdout)[1:]] == ["a", "", "b"]
    for cells, words in [("46054,2,1", b"2026-01-31"), ("2026-02-01,2x,1", b"2x")]:
        done = score(dated(), f"day,x,site\n{cells}\n")
        assert done.returncode == 2 and words in done.stderr


def test_a_number_never_stands_for_a_date():
    with pytest.raises(Refusal, match="holds numbers, but the model needs dates"):
        predict(from_record(dated()), parse_table("day,x,site\n46054,2,1\n", "t"))


def test_level_cells_of_the_workbook_keep_their_zeros():
    sheet = openpyxl.load_workbook(io.BytesIO(export(dated(), ".xlsx")))["Score"]
    assert [cell.number_format for cell in sheet[5][:3]] == ["yyyy-mm-dd", "General", "@"]


def test_the_scorer_as_a_module(tmp_path):
    scorer = runpy.run_path(str(saved(tied(), ".py", tmp_path)))["predict"]
    result = scorer({" X": np.array([-1e9, 0.1, np.nan])})
    assert result["predicted"].tolist() == ["a", "b", ""]
    assert result["p_b"] == pytest.approx([0, 0.5, np.nan], nan_ok=True)
    with pytest.raises(ValueError, match="Row 2, column 'x': '1,5'"):
        scorer({"x": ["1", "1,5"]})


@pytest.fixture(scope="module")
def recalculated(tmp_path_factory):
    """A folder of workbooks that had the new rows typed in, and were then opened in Calc."""
    folder = tmp_path_factory.mktemp("workbooks")
    for case, (record, new) in WORKBOOKS.items():
        book = openpyxl.load_workbook(io.BytesIO(export(record, ".xlsx")))
        book["Score"].delete_rows(40, 1000)
        for i, row in enumerate(new[1:], 5):
            for j, value in enumerate(row, 1):
                book["Score"].cell(i, j, value)
        book.save(folder / f"{case}.xlsx")
    return recalculate(list(folder.glob("*.xlsx")))


def scoring_sheet(folder, case):
    return list(openpyxl.load_workbook(folder / f"{case}.xlsx", data_only=True)["Score"].values)


@pytest.mark.parametrize("case", [case for case in WORKBOOKS if case != "text"])
def test_the_workbook_recalculates_to_the_same_predictions(case, recalculated):
    record, new = WORKBOOKS[case]
    model = from_record(record).scoring_partial("partial" in record)
    names, *expected = as_rows(predict(model, parse_table(as_text(new), "t"))[0])
    headings, *rows = scoring_sheet(recalculated, case)[3 : 3 + len(new)]
    for row, own in zip(rows, expected, strict=True):
        found = dict(zip(headings, row, strict=True))
        for name, value in list(zip(names, own, strict=True))[len(new[0]) :]:
            if value.startswith("Outside"):  # The workbook names the term, but not the value.
                value = value.partition(":")[0]
            assert plain(found.get(name.removeprefix("'"))) == pytest.approx(plain(value), abs=1e-7)


def test_the_workbook_never_takes_a_mistyped_number_for_a_gap(recalculated):
    notes = [row[5] for row in scoring_sheet(recalculated, "text")[4:7]]
    assert notes == ["Not a number in x: 1,5", "Missing value in x: (empty)", None]


def test_the_workbook_states_its_rule_before_and_after_it_is_calculated(recalculated):
    book = openpyxl.load_workbook(io.BytesIO(export(tied(), ".xlsx")), data_only=True)
    rule = "The rule: b where its probability is at least 0.5, for a prevalence of 50%."
    assert book["Score"]["A3"].value == scoring_sheet(recalculated, "tie")[2][0] == rule


@pytest.mark.parametrize("case", ["regression", "logistic", "partial qda", "partial gaussian-nb"])
def test_an_empty_row_is_saved_with_the_results_that_it_calculates_to(case, recalculated):
    content = io.BytesIO(export(WORKBOOKS[case][0], ".xlsx"))
    stored = openpyxl.load_workbook(content, data_only=True, read_only=True)["Score"]
    row = next(stored.iter_rows(min_row=36, values_only=True))
    assert list(row) == list(scoring_sheet(recalculated, case)[35])


def test_a_model_of_categories_alone_is_not_called_gaussian(recalculated):
    assert scoring_sheet(recalculated, "counts")[0][0] == "Categorical naive Bayes for y"
    assert "Gaussian" not in export(unsmoothed(), ".tex").decode()


def test_names_stay_text_in_the_workbook():
    book = openpyxl.load_workbook(io.BytesIO(export(CASES["qda"][0], ".xlsx")))
    cells = [cell for sheet in book for row in sheet.iter_rows(max_row=60) for cell in row]
    assert {*HEADER, *LEVELS, *CLASSES} <= {c.value for c in cells if c.data_type == "s"}
    assert not any("=1+1" in c.value for c in cells if c.data_type == "f")


def test_latex_carries_the_settings_and_escapes_names():
    text = export(CASES["qda"][0], ".tex").decode().replace(r"\allowbreak{}", "")
    for part in ("Unbiased", "ridge 0.01", "against", r"\textbackslash{}input\{x\}", "[U+8702]"):
        assert part in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
@pytest.mark.parametrize("case", ["regression", "qda", "tie"])
def test_latex_compiles_whatever_the_names(case, tmp_path):
    letters = "".join(map(chr, [*range(0x500), *range(0x2000, 0x2200), 0x1F41D]))
    record = CASES[case][0] | {"notes": [letters]}
    command = ["pdflatex", "-halt-on-error", "-draftmode", saved(record, ".tex", tmp_path)]
    done = subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, done.stdout[-1000:]
