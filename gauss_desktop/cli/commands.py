"""What each command does: thin callers of the code that the window uses.

Each imports what it needs, since the table reader would delay the first frame and Qt the rest.
"""

from __future__ import annotations

from argparse import Namespace

from gauss_desktop import system
from gauss_desktop.cli.output import check_output, print_notes, write_result
from gauss_desktop.document.tabs import TAB_STUDIES
from gauss_desktop.refusal import Refusal


def run(args: Namespace) -> int:
    if args.command == "window":
        return _window(args)
    {"fit": _fit, "evaluate": _evaluate, "report": _report, "predict": _predict}[args.command](args)
    return 0


def _window(args: Namespace) -> int:
    study = None
    if args.target and not args.table:
        raise Refusal("--target needs a FILE.")
    if args.features and not args.target:
        raise Refusal("--features needs --target.")
    if args.target:
        from gauss_desktop.cli.inputs import table_study

        study = table_study(args, TAB_STUDIES.get(args.tab), keep_unused=True)
    if reason := system.unavailable_reason():
        raise Refusal(reason)

    from gauss_desktop.ui.app import run as open_window

    return open_window(study, args.tab, args.table)


def _fit(args: Namespace) -> None:
    from gauss_desktop.cli.inputs import study_and_spec
    from gauss_desktop.document.configuring import fit_study
    from gauss_desktop.files.exports import FORMATS, export
    from gauss_desktop.files.parameters import to_record

    check_output(args, list(FORMATS))
    study, spec = study_and_spec(args)
    model = fit_study(study, spec)
    print_notes(model.notes)
    suffix = args.output.suffix if args.output else ""
    write_result(args, export(to_record(model, study), suffix or ".json"))


def _evaluate(args: Namespace) -> None:
    from gauss_desktop.cli.inputs import plan_for, study_and_spec
    from gauss_desktop.files.evaluation import evaluation_record, unscored_notes
    from gauss_desktop.files.parameters import to_json

    check_output(args, [".json"])
    study, spec = study_and_spec(args)
    record = evaluation_record(study, spec, plan_for(args, study))
    print_notes(unscored_notes(record))
    write_result(args, to_json(record))


def _report(args: Namespace) -> None:
    from gauss_desktop.cli.reporting import report

    report(args)


def _predict(args: Namespace) -> None:
    from gauss_desktop.cli.inputs import read
    from gauss_desktop.files.parameters import read_parameters
    from gauss_desktop.files.predictions import needed_columns, score

    check_output(args, [".csv", ".xlsx"])
    model = read_parameters(args.parameters)[0].scoring_partial(args.partial)
    table = read(args, args.table, needed_columns(model), model.conventions.missing)
    content, notes = score(model, table)
    print_notes(notes)
    write_result(args, content(args.output.suffix if args.output else ".csv"))
