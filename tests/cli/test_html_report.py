"""The report as a page, from the command."""

import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from pytest import approx

from gauss_desktop.cli import main
from tests.report_reader import Page

IRIS = Path(__file__).parents[2] / "resources" / "samples" / "iris.csv"
ALLOWED = "html head meta title style body h1 h2 h3 p pre div img table thead tr th td br"


@pytest.fixture
def report(tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)

    def run(table, *options):
        if isinstance(table, str):
            (tmp_path / "t.csv").write_text(table, "utf-8")
            table = tmp_path / "t.csv"
        assert main(["report", str(table), *options, "-o", str(tmp_path / "r.html")]) == 0
        return Page(tmp_path / "r.html")

    return run


def test_the_four_points_by_hand(report, tmp_path):
    options = ["--model", "regression", "--target", "y", "--folds", "loo"]
    page = report("x,y\n0,1\n1,2\nNA,3\n2,2\n3,5\n", *options)
    assert page.row("Coefficients", "x")[:2] == ["1.200", "0.4243"]
    assert page.row("Rows", "Left out: a missing value") == ["1"]
    checksum = hashlib.sha256((tmp_path / "t.csv").read_bytes()).hexdigest()
    assert page.row("Source", "SHA-256") == [checksum]
    assert "leave-one-out cross-validation" in page.text
    assert len(page.images) == 3 and all(len(set(i.tobytes())) > 50 for i in page.images)


def test_its_command_writes_it_again_and_names_no_folder(report, tmp_path):
    page = report(IRIS, "--model", "lda", "--target", "species", "--folds", "5", "--seed=3")
    first = (tmp_path / "r.html").read_bytes()
    assert "samples" not in page.text and tmp_path.name not in page.text
    shutil.copy(IRIS, tmp_path)
    assert main(shlex.split(page.command)[1:]) == 0
    assert (tmp_path / "r.html").read_bytes() == first
    main([*shlex.split(page.command)[1:-1], "r.json"])
    record = json.loads((tmp_path / "r.json").read_bytes())
    shown = float(page.row("Held-out error", "Error rate")[0])
    assert shown == approx(record["evaluation"]["error_rate"], rel=1e-3)
    assert page.row("Discriminant functions", "LD1")[0] == "32.19"


@pytest.mark.parametrize("model", ["lda", "qda", "gaussian-nb", "logistic", "multinomial-nb"])
def test_text_from_the_table_stays_text(report, model):
    odd = "<img src=x>&amp;"
    rows = "".join(f"{i * 7 % 10},{'<script>' if i % 3 else odd}\n" for i in range(30))
    page = report(f"<b>x,</td>c\n{rows}", "--model", model, "--target", "</td>c")
    assert page.tags <= set(ALLOWED.split())
    assert page.tables["Held-out confusion matrix"][0] == ["", odd, "<script>"]


def test_what_cannot_be_worked_out_or_printed_is_said(report):
    names = ",".join(f"x{j}" for j in range(40))
    rows = "".join(
        f"{','.join(str(i * j % 7 + i * i) for j in range(40))},{i % 2}\n" for i in range(4)
    )
    page = report(f"{names},c\n{rows}", "--model", "gaussian-nb", "--target", "c")
    assert "Too large to print" in page.text and "no held-out results" in page.text


def test_it_needs_no_display(tmp_path):
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "QT_QPA_PLATFORM")}
    options = ["--model", "qda", "--target", "species", "-o", tmp_path / "r.html"]
    command = [sys.executable, "-m", "gauss_desktop", "report", IRIS, *options]
    subprocess.run(command, env=environment, check=True)
    assert len(Page(tmp_path / "r.html").images) == 2
