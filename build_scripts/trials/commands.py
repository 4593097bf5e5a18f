"""The subcommands, on inputs that between them reach every reader, model and export."""

import gzip
import json
import shutil
import subprocess
import zipfile
from collections.abc import Sequence
from pathlib import Path

import polars as pl
import pyreadstat
import xlsxwriter

from build_scripts.installers.product import ROOT
from gauss_desktop.version import VERSION

SAMPLES = ROOT / "resources" / "samples"
_HEADINGS = ("x", "y", "class")
_ROWS = [(0, 1, "a"), (1, 4, "a"), (2, 1, "a"), (4, 8, "b"), (5, 5, "b"), (6, 8, "b")]
_EXPORTS = {
    ".json": b'"means"',
    ".csv": b"setosa",
    ".tex": b"\\begin",
    ".py": b"def ",
    ".R": b"function(",
    ".npz": b"means.npy",
    ".xlsx": b"xl/workbook.xml",
}


def expect(condition: object, claim: str) -> None:
    if not condition:
        raise SystemExit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def write_workbook(path: Path) -> None:
    """Six rows in two classes, whose means are (1, 2) and (5, 7)."""
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for i, row in enumerate([_HEADINGS, *_ROWS]):
            sheet.write_row(i, 0, row)


def write_other_formats(folder: Path) -> list[str]:
    """The workbook's rows in each other format that is read. Returns the files' names."""
    table = pl.DataFrame(_ROWS, _HEADINGS, orient="row")
    table.write_parquet(folder / "six.parquet")
    pyreadstat.write_sav(table, str(folder / "six.sav"))
    pyreadstat.write_dta(table, str(folder / "six.dta"))
    (folder / "six.csv.gz").write_bytes(gzip.compress(table.write_csv().encode()))
    shutil.copy(Path(__file__).with_name("six.xls"), folder)  # No library here writes one.
    return [f"six.{suffix}" for suffix in ("parquet", "sav", "dta", "csv.gz", "xls")]


def try_commands(program: Sequence[str], folder: Path) -> None:
    def run(line: str, status: int = 0) -> str:
        words = [str(folder / word) if "." in word else word for word in line.split()]
        done = subprocess.run([*program, *words], input=b"", capture_output=True, timeout=120)
        if done.returncode != status or b"Warning" in done.stderr:
            raise SystemExit(f"FAILED: {line}\n{done.stderr.decode(errors='replace')}")
        return done.stderr.decode(errors="replace") if status else done.stdout.decode()

    shutil.copy(SAMPLES / "iris.csv", folder)
    shutil.copy(SAMPLES / "spam.tsv", folder)
    write_workbook(folder / "six.xlsx")
    (folder / "jp.csv").write_bytes("x,y\n1,犬\n2,犬\n4,猫\n6,猫\n".encode("shift-jis"))

    expect(run("--version").strip() == f"Gauss Desktop {VERSION}", "gives its version")
    expect("absent.csv" in run("fit absent.csv --model lda --target 1", 2), "refuses politely")
    for name in ("six.xlsx", *write_other_formats(folder)):
        fit = json.loads(run(f"fit {name} --model lda --target class"))
        expect(fit["means"] == [[1, 2], [5, 7]], f"fits {name}")
    fit = json.loads(run("fit jp.csv --model qda --target y --encoding shift-jis"))
    expect(fit["classes"] == ["犬", "猫"], "reads another encoding")
    fit = json.loads(run("fit six.xlsx --model regression --target y --features x"))
    expect(abs(fit["coefficients"][0] - 15 / 14) < 1e-12, "fits a line")
    for suffix, mark in _EXPORTS.items():
        run(f"fit iris.csv --model lda --target species -o fit{suffix}")
        expect(mark in (folder / f"fit{suffix}").read_bytes(), f"exports {suffix}")
    expect(zipfile.ZipFile(folder / "fit.xlsx").testzip() is None, "compresses soundly")
    expect(run("predict fit.json iris.csv").count("\n") == 151, "scores a table")
    run("predict fit.json iris.csv -o scored.xlsx")
    sheet = zipfile.ZipFile(folder / "scored.xlsx").read("xl/worksheets/sheet1.xml")
    expect(sheet.count(b"<row ") == 151, "scores a table into a workbook")
    for options in ("lda --target species", "regression --target 1"):
        run(f"report iris.csv --model {options} -o report.html")
        expect(b"data:image/png" in (folder / "report.html").read_bytes(), f"reports {options}")
    report = json.loads(run("evaluate iris.csv --model lda --target species --folds loo"))
    expect(report["errors"] == 3, "cross-validates")
    fit = json.loads(run("fit spam.tsv --model multinomial-nb --target class"))
    expect(fit["classes"] == ["not spam", "spam"], "fits a text model")
