"""What each command does: thin callers of the code that the window uses.

Each imports what it needs, since the table reader would delay the first frame and Qt the rest.
"""

from __future__ import annotations

from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from gauss_desktop import system
from gauss_desktop.cli.output import check_output, print_notes, write_result
from gauss_desktop.cli.settings import check_options, configure
from gauss_desktop.document.study import TAB_STUDIES, Study
from gauss_desktop.models.text import TEXT_MODELS
from gauss_desktop.refusal import Refusal

if TYPE_CHECKING:
    from gauss_desktop.files.table import Table


def run(args: Namespace) -> int:
    if args.command == "window":
        return _window(args)
    {"fit": _fit, "evaluate": _evaluate, "predict": _predict}[args.command](args)
    return 0


def _window(args: Namespace) -> int:
    study = None
    if args.target and not args.table:
        raise Refusal("--target needs a FILE.")
    if args.features and not args.target:
        raise Refusal("--features needs --target.")
    if args.target:
        study = _study(args, TAB_STUDIES.get(args.tab))
    if reason := system.unavailable_reason():
        raise Refusal(reason)

    from gauss_desktop.ui.app import run as open_window

    return open_window(study, args.tab, args.table)


def _fit(args: Namespace) -> None:
    from gauss_desktop.files.exports import FORMATS, export
    from gauss_desktop.files.parameters import parameters

    check_output(args, list(FORMATS))
    record = parameters(_configured(args), args.model)
    print_notes(record["notes"])
    write_result(args, export(record, (args.output and args.output.suffix) or ".json"))


def _evaluate(args: Namespace) -> None:
    from gauss_desktop.document.validation import Plan
    from gauss_desktop.files.parameters import to_json
    from gauss_desktop.files.report import report
    from gauss_desktop.files.testing import with_test

    check_output(args, [".json"])
    study = _configured(args)
    if args.test:
        study, notes = with_test(study, _table(args, args.test, [study.schema.target]))
        print_notes(notes)
    write_result(args, to_json(report(study, args.model, Plan(args.folds, args.seed, study.test))))


def _configured(args: Namespace) -> Study:
    check_options(args)
    kind = (
        "text"
        if args.model in TEXT_MODELS
        else "regression"
        if args.model == "regression"
        else "classes"
    )
    return configure(_study(args, kind), args)


def _predict(args: Namespace) -> None:
    from gauss_desktop.files.predictions import predict, read_parameters, source_columns

    check_output(args, [".csv"])
    record = read_parameters(args.parameters)
    content, notes = predict(record, _table(args, args.table, source_columns(record)))
    print_notes(notes)
    write_result(args, content)


def _table(args: Namespace, path: Path, wanted: list[str]) -> Table:
    from gauss_desktop.files.delimited import SEPARATORS
    from gauss_desktop.files.reading import Dialect, read_table

    separator = next((s for s, name in SEPARATORS.items() if name.lower() == args.separator), "")
    dialect = Dialect(args.encoding, separator, args.decimal, args.header, args.sheet)
    return read_table(path, dialect, wanted, verbatim=args.command == "predict")


def _study(args: Namespace, kind: str | None) -> Study:
    """Without a `kind`, the target and features say which it is."""
    from gauss_desktop.files import corpus
    from gauss_desktop.files.columns import default_features, looks_continuous, make_study

    if kind in ("text", None) and args.table.is_dir():
        study = corpus.from_folders(args.table, args.encoding)
    else:
        table = _table(args, args.table, [args.target, *(args.features or ())])
        target = table.find(args.target)
        features = None if args.features is None else [table.find(name) for name in args.features]
        if kind is None or getattr(args, "tab", "") == "naive-bayes":
            column, words = corpus.wordiest(table, target)
            if words >= 3 and (features or default_features(table, target)) in ([], [column]):
                kind = "text"
        if kind == "text":
            study = corpus.from_table(table, target, features)
        else:
            regression = kind == "regression" if kind else looks_continuous(table, target)
            study = make_study(table, target, features, regression)
    print_notes(study.schema.notes)
    return study
