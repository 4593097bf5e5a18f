"""Reading a study's files again, and saying how they differ from what it holds."""

from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from pathlib import Path
from typing import NamedTuple

import msgspec

from gauss_desktop.document import renewal
from gauss_desktop.document.source import Source
from gauss_desktop.document.study import Study
from gauss_desktop.files.file_types import WORKBOOKS
from gauss_desktop.files.further_tables import read_test_rows, renewed_from
from gauss_desktop.files.reading import AUTOMATIC, Dialect, read_table
from gauss_desktop.files.rereading import dataset_like
from gauss_desktop.files.source_files import may_look_at, plain_status, record
from gauss_desktop.files.table import Table
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import joined, quoted, without_flags


class Reloaded(NamedTuple):
    study: Study
    report: list[str]


def read_recorded(
    path: Path, dialect: Dialect = AUTOMATIC, wanted: Sequence[str] = (), verbatim: bool = False
) -> tuple[Table, Source | None]:
    """A table, and the record from which it can be read again."""
    source = record(path, {})
    table = read_table(path, dialect, wanted, verbatim)
    if table.sheet:  # Another sheet may come first later.
        dialect = replace(dialect, sheet=table.sheet)
    chosen = [f.name for f in fields(dialect) if getattr(dialect, f.name) != f.default]
    reading = msgspec.to_builtins({name: getattr(dialect, name) for name in chosen})
    return table, source and replace(source, reading=reading)


def reload_study(study: Study, path: Path | None = None, test_path: Path | None = None) -> Reloaded:
    """Read the table and the test file from these new places, or else from where they were."""
    before = study
    report: list[str] = []
    for part in steps(("table", "test file")):
        if part == "table" and not test_path and (path or study.source):
            study = _with_table(study, path, report)
        elif part == "test file" and study.test and (test_path or study.test_source):
            recoded = study.schema.recipe.coding != before.schema.recipe.coding
            try:
                study = _with_test_file(study, test_path, recoded, report)
            except Refusal as refusal:
                if study is before:
                    raise
                report.append(f"The test rows are as they were. {refusal}")
    return Reloaded(study, report)


def describe_change(study: Study, source: Source) -> str:
    """A sentence on how a file, whose bytes have changed, differs from the study's rows."""
    if source is not study.source:
        return f"{source.name} has changed."
    try:
        table = _read(Path(source.path), source.reading, _wanted(study))[0]
        found = renewal.differences(study, dataset_like(study, table, []))
    except Refusal as refusal:
        return without_flags(f"{source.name} has changed, and cannot be reloaded. {refusal}")
    if not found:
        return f"{source.name} has changed, but has the same rows."
    return f"{source.name} has {joined(found)}."


def _with_table(study: Study, path: Path | None, report: list[str]) -> Study:
    old = study.source
    if old and not path:
        path = Path(old.path)
        if _is_unchanged(old):
            report.append(f"{old.name} has not changed.")
            return study
    assert path is not None
    table, source = _read(path, old.reading if old else {}, _wanted(study))
    study, found, losses = renewed_from(study, table)
    report.append(f"Reloaded {source.name}, which has {joined(found) or 'the same rows'}.")
    report += losses or ["All settings are kept."]
    if last := source.reading.get("last_line"):
        report.append(f"As before, nothing after line {last} is read.")
    return replace(study, source=source)


def _with_test_file(study: Study, path: Path | None, recoded: bool, report: list[str]) -> Study:
    old = study.test_source
    if old and not path:
        path = Path(old.path)
        if not recoded and _is_unchanged(old):
            return study
    assert path is not None
    table, source = _read(path, old.reading if old else {}, [study.schema.target])
    rows, notes = read_test_rows(study, table)
    report += [f"Reloaded the test file {source.name}.", *notes]
    return replace(study.with_test(rows), test_source=source)


def _is_unchanged(source: Source) -> bool:
    """Whether the file is known to be as it was read. If it may not be looked at, it is not."""
    now = record(Path(source.path), {}) if may_look_at(source) else None
    return now is not None and now.sha256 == source.sha256


def _wanted(study: Study) -> list[str]:
    return [study.schema.target, *study.schema.candidates.columns]


def _read(path: Path, reading: Mapping[str, object], wanted: list[str]) -> tuple[Table, Source]:
    if plain_status(path) is None:  # A pipe or a device might never end.
        raise Refusal(f"{quoted(path.name)} was not found. Use Locate… to say where it is now.")
    try:
        dialect = msgspec.convert(reading, Dialect)
    except msgspec.ValidationError as error:
        raise Refusal(f"The project’s note of how to read the table is damaged: {error}.") from None
    if path.suffix.lower() not in WORKBOOKS:  # The table may have been located in another format.
        dialect = replace(dialect, sheet="")
    table, source = read_recorded(path, dialect, wanted)
    if source is None:
        raise Refusal(f"{quoted(path.name)} was replaced while it was being read.")
    return table, source
