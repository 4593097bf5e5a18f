"""The Python interface, beside scikit-learn and the command."""

import doctest
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from pytest import approx
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

import gauss_desktop as gauss
from gauss_desktop.cli import main
from tests.support import clouds

ROOT = Path(__file__).parent.parent
X, Y = clouds(0)
TABLE = {"a": X[:, 0], "b": X[:, 1], "kind": Y}


def python(tmp_path, *arguments, text=None):
    home = {f"XDG_{kind}_HOME": str(tmp_path) for kind in ("CONFIG", "DATA")}
    environment = os.environ | home | {"IPYTHONDIR": str(tmp_path)}
    command = [sys.executable, *arguments]
    done = subprocess.run(
        command, input=text, capture_output=True, env=environment, cwd=ROOT, timeout=120, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_examples_in_the_manual_run(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "resources" / "samples", tmp_path / "resources" / "samples")
    monkeypatch.chdir(tmp_path)
    page = str(ROOT / "docs" / "python.md")
    failed, tried = doctest.testfile(page, module_relative=False, encoding="utf-8")
    assert (failed, tried > 10) == (0, True)


@pytest.mark.parametrize("kind", [dict, pd.DataFrame, pl.DataFrame])
def test_every_kind_of_table_gives_scikit_learns_posteriors(kind):
    model = gauss.fit(kind(TABLE), model="qda", target="kind")
    oracle = QuadraticDiscriminantAnalysis().fit(X, Y)
    assert model.classes == ["0", "1", "2"]
    assert model.predict_proba(kind(TABLE)) == approx(oracle.predict_proba(X), abs=1e-10)
    assert model.predict(kind(TABLE)).astype(int).tolist() == oracle.predict(X).tolist()


def test_a_frame_gives_what_the_command_gives_for_its_file(tmp_path):
    frame = pd.DataFrame(TABLE).assign(site=pd.Categorical(["n", "s", "s", None, "n"] * 18))
    frame["ill"] = X[:, 0] > X[:, 1] ** 2 + np.sin(np.arange(90))
    frame["count"] = pd.array([None, *range(89)], "Int64")
    frame.to_csv(tmp_path / "t.csv", index=False)
    options = "--model lda --target ill --features a,site,count --ridge 0.1 --priors False=3,True=1"
    main(["fit", str(tmp_path / "t.csv"), *options.split(), "-o", str(tmp_path / "m.json")])
    with pytest.warns(UserWarning, match="Skipped 19 rows"):
        model = gauss.fit(
            frame, "lda", "ill", ["a", "site", "count"], ridge=0.1, priors={False: 3, True: 1}
        )
    assert model.parameters == json.loads((tmp_path / "m.json").read_bytes())
    loaded = gauss.load(tmp_path / "m.json").predict_proba(frame)
    assert loaded == approx(model.predict_proba(tmp_path / "t.csv"), nan_ok=True)
    assert np.isnan(loaded[:, 0]).sum() == 19


def test_text_and_regression():
    texts = ["tea rice tea", "tea tea silk", "tea jade", "sumo sushi tea"]
    with pytest.warns(UserWarning, match="“N” has just one row"):
        words = gauss.fit({"text": texts, "c": list("YYYN")}, "multinomial-nb", "c")
    found = words.predict_proba({"text": ["tea tea tea sumo sushi"]})
    assert found[0, 1] == approx(0.68976, abs=1e-5)
    line = gauss.fit({"x": [0, 1, 2, 3], "y": [1, 2, 2, 5]}, "regression", "y")
    assert line.predict({"x": [2.5, np.nan]}) == approx([3.7, np.nan], nan_ok=True)


@pytest.mark.parametrize(
    "table, model, options, words",
    [
        (TABLE, "svm", {}, "no model “svm”"),
        (TABLE, "lda", {"pooling": 0.5}, "does not apply to lda"),
        (TABLE, "lda", {"ridge": -1}, "0 or more"),
        (TABLE | {"a": [1]}, "lda", {}, "same length"),
        (TABLE | {"a": X}, "lda", {}, "one value for each row"),
        (TABLE | {"a": np.full(90, np.inf)}, "lda", {}, "Row 1, column “a”"),
        ({"a": [0, 1, 2, 3], "kind": [0, 0, 1, 1]}, "logistic", {}, r"ridge=0\.01"),
        ([1, 2], "lda", {}, "must be a path"),
    ],
)
def test_refusals_name_the_cause(table, model, options, words):
    with pytest.raises(gauss.Refusal, match=words):
        gauss.fit(table, model, "kind", **options)


def test_saving_never_replaces_the_table(tmp_path):
    pd.DataFrame(TABLE).to_csv(path := tmp_path / "t.csv", index=False)
    with pytest.raises(gauss.Refusal, match="fitted to"):
        gauss.fit(path, "lda", "kind").save(path)


def test_fitting_imports_no_qt(tmp_path):
    code = (
        "import sys, gauss_desktop as g; g.fit('resources/samples/iris.csv', 'lda', 'species');"
        "print([name for name in sys.modules if name.startswith(('PySide', 'pyqtgraph'))])"
    )
    assert python(tmp_path, "-c", code) == "[]\n"


LOOK = """
import gauss_desktop as gauss
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
def look():
    (window,) = [w for w in app.topLevelWidgets() if isinstance(w, QMainWindow) and w.isVisible()]
    print("shown", window.session.tab, len(window.session.study.points))
    window.close()
"""
SHOW = 'gauss.show("resources/samples/iris.csv", target="species", tab="qda")'


def test_show_in_a_script_returns_when_the_window_closes(tmp_path):
    twice = f"QTimer.singleShot(0, look)\n{SHOW}\nprint('returned')\n" * 2
    output = python(tmp_path, "-c", f"{LOOK}\napp = QApplication([])\n{twice}")
    assert output == "shown qda 150\nreturned\n" * 2


def test_show_in_ipython_returns_at_once_with_qt_running(tmp_path):
    code = f"{LOOK}\n{SHOW}\napp = QApplication.instance()\nprint(get_ipython().active_eventloop)\n"
    (tmp_path / "session.py").write_text(f"{code}look()\n", "utf-8")
    session = f"%run -i {tmp_path / 'session.py'}\n"
    output = python(tmp_path, "-m", "IPython", "--no-banner", "-i", text=session)
    assert "qt" in output and "shown qda 150" in output, output
