"""The kinds of file that hold a table, by their suffix, and the kinds that are refused."""

from contextlib import suppress
from pathlib import Path

from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted

TEXTS = (".csv", ".tsv", ".txt", ".data", ".dat", ".gz")
WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
STORED = {".parquet": "Parquet", ".sav": "SPSS", ".zsav": "SPSS", ".dta": "Stata"}
SUFFIXES = (*TEXTS, *WORKBOOKS, *STORED)
PROJECT_FORMAT = "gauss-desktop-project"

_MARKUP = (".json", ".jsonl", ".xml", ".html", ".htm", ".rtf", ".pdf", ".svg", ".ipynb")
_SIGNATURES = {
    b"%PDF": "a PDF",
    b"PK\3\4": "a zip archive or a workbook",
    b"\xd0\xcf\x11\xe0": "an Office",
    b"\x1f\x8b": "a gzip",
    b"PAR1": "a Parquet",
    b"$FL2": "an SPSS",
    b"<stata_dta>": "a Stata",
    b"\x89PNG": "a PNG",
    b"\xff\xd8\xff": "a JPEG",
    b"SQLite format": "an SQLite",
}


def is_project(path: Path) -> bool:
    """Whether a file starts as a project does, whatever its name."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return f'"format": "{PROJECT_FORMAT}"'.encode() in file.read(200)
    return False


def check_is_text(path: Path, opening: bytes) -> None:
    """Refuse a file of another format by name, so that its encoding is not blamed."""
    suffix = path.suffix.lower()
    known = next((name for start, name in _SIGNATURES.items() if opening.startswith(start)), "")
    if known and (suffix in TEXTS or not suffix):
        raise Refusal(f"{quoted(path.name)} is {known} file, not text. Give it its own suffix.")
    binary = b"\0" in opening and not opening.startswith((b"\xff\xfe", b"\xfe\xff"))
    if known or suffix in _MARKUP or (binary and suffix and suffix not in TEXTS):
        raise Refusal(
            f"{quoted(path.name)} is a {suffix} file, which cannot be read. "
            "Save the table as CSV, a workbook, Parquet, SPSS or Stata."
        )
