import io
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from pytest import approx
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB

import gauss_desktop
from gauss_desktop.cli import main
from gauss_desktop.files.exports import FORMATS, export
from tests.oracles import logistic_oracle

FIT = "fit t.csv --target kind --model"


@pytest.fixture(autouse=True)
def frame(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    random, k = np.random.default_rng(0), np.arange(100) % 3
    table = pd.DataFrame(random.normal(k, 1 + k / 2, (2, 100)).T, columns=["a", "b"])
    table["site"], table["kind"] = random.choice(["n", "s"], 100), np.array(["p", "q", "r"])[k]
    table.to_csv("t.csv")
    return table


@pytest.fixture
def run(capsys):
    def call(line, status=0):
        returned, (out, err) = main(line.split()), capsys.readouterr()
        assert returned == status, err
        return err if status else out

    return call


@pytest.mark.parametrize(
    ("options", "oracle"),
    [
        ("lda", LinearDiscriminantAnalysis(solver="lsqr")),
        ("qda", QuadraticDiscriminantAnalysis()),
        ("qda --priors p=2,q=1,r=1", QuadraticDiscriminantAnalysis(priors=[0.5, 0.25, 0.25])),
        ("qda --pooling 1", LinearDiscriminantAnalysis(solver="lsqr")),
        ("qda --shrinkage 1", GaussianNB(var_smoothing=0)),
        ("gaussian-nb", GaussianNB(var_smoothing=0)),
        ("logistic", logistic_oracle(tol=1e-12, solver="newton-cholesky")),
    ],
)
def test_classifiers_agree_with_scikit_learn(run, frame, options, oracle):
    run(f"{FIT} {options} -o m.json")
    scored, x = pd.read_csv(io.StringIO(run("predict m.json t.csv"))), frame[["a", "b"]]
    oracle.fit(x, frame["kind"])
    assert scored[["p_p", "p_q", "p_r"]].to_numpy() == approx(oracle.predict_proba(x), abs=1e-7)
    assert scored["predicted"].tolist() == oracle.predict(x).tolist()


def test_regression_agrees_with_statsmodels(run, frame):
    run("fit t.csv --model regression --target B --features site,2 -o m.json")
    record, oracle = json.loads(Path("m.json").read_bytes()), smf.ols("b ~ site + a", frame).fit()
    assert [record["intercept"], *record["coefficients"]] == approx(oracle.params.tolist())
    assert record["standard_errors"] == approx(oracle.bse.tolist())
    run("predict m.json t.csv -o out.csv")
    assert pd.read_csv("out.csv")["predicted"].tolist() == approx(oracle.fittedvalues.tolist())


def test_settings_reach_the_record(run, frame):
    record = json.loads(run(f"{FIT} qda --unbiased --ridge 0.5 --cost p:r=4 --cost Q:p=2"))
    assert record["costs"] == [[0, 1, 4], [2, 0, 1], [1, 1, 0]]
    expected = frame[frame["kind"] == "p"][["a", "b"]].cov().to_numpy() + np.eye(2) / 2
    assert np.array(record["covariances"][0]) == approx(expected)


def test_reading_options(run, frame):
    frame.to_csv("u.txt", sep=";", decimal=",", encoding="utf-16", header=False, index=False)
    options = "--encoding utf-16 --separator semicolon --decimal , --no-header"
    record = json.loads(run(f"fit u.txt --model lda --target 4 {options}"))
    assert record["means"] == json.loads(run(f"{FIT} lda"))["means"]
    frame.to_excel("t.xlsx", sheet_name="Data")
    assert json.loads(run("fit t.xlsx --model lda --target kind --sheet data"))["n"] == 100


def test_rows_that_cannot_be_scored_keep_their_place(run):
    run(f"{FIT} lda --features a,site -o m.json")
    Path("new.csv").write_text("id,site,a\n=1+1,n,-1\nb,west,1\nc,s,\n", encoding="utf-8")
    first, *others = run("predict m.json new.csv").splitlines()[1:]
    assert first.startswith("'=1+1,n,-1,p,0.")
    assert others == [
        "b,west,1,,,,,,Unknown level in site: west",
        "c,s,,,,,,,Missing value in a: (empty)",
    ]


@pytest.mark.parametrize("suffix", FORMATS)
def test_the_extension_picks_the_format(run, suffix):
    run(f"{FIT} lda -o m{suffix.upper()}")
    expected = export(json.loads(run(f"{FIT} lda")), suffix)
    written = Path(f"m{suffix.upper()}").read_bytes()
    head = slice(10) if suffix in (".xlsx", ".npz") else slice(None)  # Archives hold the time.
    assert written[head] == expected[head]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (f"{FIT} svm", "invalid choice"),
        (f"{FIT} lda --ridge -1", "0 or more"),
        (f"{FIT} lda --pooling 0.5", "does not apply"),
        (f"{FIT} lda --priors p=1", "none for “q” and “r”"),
        (f"{FIT} lda --cost p:z=1", "no class “z”"),
        (f"{FIT} lda --cost p=1", "TRUE:PREDICTED"),
        (f"{FIT} lda --features a,kind", "both the target and a feature"),
        (f"{FIT} lda --sheet 2", "no workbook"),
        (f"{FIT} lda -o m.pdf", "must end in"),
        (f"{FIT} lda -o nowhere/m.json", "Cannot write"),
        (f"{FIT} lda -o ./t.csv", "overwrite the input"),
        ("predict m.json t.csv -o t.csv", "overwrite the input"),
        ("predict t.csv t.csv", "not a JSON file"),
        ("fit absent.csv --model lda --target y", "Cannot read"),
        ("--target kind", "needs a FILE"),
    ],
)
def test_a_refusal_is_one_message_and_changes_no_file(run, line, message):
    before = Path("t.csv").read_bytes()
    assert message in run(line, status=2).splitlines()[-1]
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def imported_by(code):
    root = str(Path(gauss_desktop.__file__).parent.parent)
    script = f"import sys; sys.path.insert(0, {root!r}); {code}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_subcommands_import_no_qt():
    lines = [f"{FIT} lda -o m.json", "predict m.json t.csv -o out.csv"]
    calls = "; ".join(f"assert main({line.split()}) == 0" for line in lines)
    modules = imported_by(f"from gauss_desktop.cli import main; {calls}")
    assert not modules & {"PySide6", "pyqtgraph", "python_calamine", "xlsxwriter"}


def test_what_the_window_starts_with_imports_no_reader_or_writer():
    files = "from gauss_desktop.files import disk, exports, parameters, samples"
    modules = imported_by(f"import gauss_desktop.cli.commands; {files}")
    assert not modules & {"polars", "python_calamine", "xlsxwriter"}
