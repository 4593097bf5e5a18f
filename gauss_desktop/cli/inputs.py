"""What a command works on: a table with the options that were given, or a saved project.

What only some commands need is imported late, since start-up is most of a small table's time.
"""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gauss_desktop.analysis.validation import LEAVE_ONE_OUT, Plan
from gauss_desktop.cli.output import print_notes
from gauss_desktop.cli.settings import check_options, configure, flag
from gauss_desktop.document.configuring import partial_notes
from gauss_desktop.document.study import Study
from gauss_desktop.document.tabs import TAB_STUDIES, tab_model, tab_settings
from gauss_desktop.document.view import TEST_FILE
from gauss_desktop.files import corpus, file_types
from gauss_desktop.files.delimited import SEPARATORS
from gauss_desktop.files.reading import Dialect, read_table
from gauss_desktop.files.sources import study_from
from gauss_desktop.files.table import Table
from gauss_desktop.models.registry import FAMILIES, all_options
from gauss_desktop.models.spec import ModelSpec, Task
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted


def read(
    args: Namespace, path: Path, wanted: list[str], missing: Sequence[str] | None = None
) -> Table:
    """`missing` are a model's own texts for a gap, which the option overrules."""
    dialect = _dialect(args, path, missing)
    return read_table(path, dialect, wanted, verbatim=args.command == "predict")


def _dialect(args: Namespace, path: Path, missing: Sequence[str] | None = None) -> Dialect:
    separator = next((s for s, name in SEPARATORS.items() if name.lower() == args.separator), "")
    if args.missing is not None:
        missing = args.missing
    # The lines of one table say nothing of the test rows in another.
    first_line, last_line = (0, 0) if path is getattr(args, "test", None) else args.lines
    return Dialect(
        args.encoding,
        separator,
        args.decimal,
        args.header,
        args.sheet,
        missing=None if missing is None else tuple(text.strip() for text in missing),
        first_line=first_line,
        last_line=last_line,
        ignore_case=args.ignore_case,
    )


def study_and_spec(args: Namespace) -> tuple[Study, ModelSpec]:
    """The study to fit or evaluate, with just the costs that count, and the model for it."""
    if args.table.suffix.lower() == ".gauss" or file_types.is_project(args.table):
        return _from_project(args)
    for name in ("tab", "data"):
        if getattr(args, name):
            raise Refusal(f"{flag(name)} is for a project. For a table, give --model and --target.")
    if missing := [flag(name) for name in ("model", "target") if getattr(args, name) is None]:
        raise Refusal(
            f"A table needs {' and '.join(missing)}. See gauss-desktop {args.command} --help."
        )
    check_options(args)
    study = configure(table_study(args, FAMILIES[args.model].task, keep_unused=False), args)
    spec = study.settings.spec(args.model)
    print_notes(partial_notes(study, spec))
    return study, spec


def table_study(args: Namespace, task: Task | None, keep_unused: bool) -> Study:
    if task in ("text", None) and args.table.is_dir():
        for name in ("groups", "categorical"):
            if getattr(args, name):
                raise Refusal(f"{flag(name)} needs a table. A folder has no columns.")
        study = corpus.from_folders(args.table, args.encoding)
    else:
        wanted = [args.target, *(args.features or ())]
        source = None
        if args.command == "window":
            from gauss_desktop.files.reloading import read_recorded

            table, source = read_recorded(args.table, _dialect(args, args.table), wanted)
        else:
            table = read(args, args.table, wanted)
        table = table.with_categories(args.categorical or ())
        maybe_text = args.tab == "naive-bayes"
        study = study_from(
            table, args.target, args.features, task, keep_unused, maybe_text, args.groups
        )
        study = replace(study, source=source)
    print_notes(study.schema.notes)
    return study


def plan_for(args: Namespace, study: Study) -> Plan:
    """How to hold rows out: as the options say, or else as the study's view does."""
    if args.test and args.groups:
        raise Refusal("--groups is for folds, and --test uses none.")
    if args.test:
        from gauss_desktop.files.further_tables import read_test_rows

        rows, notes = read_test_rows(study, read(args, args.test, [study.schema.target]))
        print_notes(notes)
        return Plan(test=study.schema.points_of(rows))
    folds = study.view.folds if args.folds is None else args.folds
    if folds == TEST_FILE:
        return Plan(test=study.test)
    seed = study.view.seed if args.seed is None else args.seed
    subjects = study.subjects
    if subjects and args.groups and args.folds is None and subjects.count(study.points) < folds:
        folds = LEAVE_ONE_OUT
    return Plan(folds, seed, subjects=subjects)


def _from_project(args: Namespace) -> tuple[Study, ModelSpec]:
    from gauss_desktop.document import what_if
    from gauss_desktop.files import project
    from gauss_desktop.files.further_tables import study_on

    for name in (
        "model",
        "target",
        "features",
        "categorical",
        "groups",
        "select",
        "priors",
        "cost",
        "reject",
        *all_options(),
    ):
        if getattr(args, name) is not None:
            raise Refusal(f"{flag(name)} is for a table. A project has its own; choose a --tab.")
    saved = project.load(args.table)
    tab = args.tab or saved.tab
    if (study := saved.studies.get(TAB_STUDIES[tab])) is None:
        raise Refusal(f"{quoted(args.table.name)} has no data for the {tab} tab.")
    if args.data:
        schema = study.schema
        wanted = [schema.target, *schema.candidates.columns]
        study = study_on(study, read(args, args.data, wanted, schema.conventions.missing))
        print_notes(study.schema.notes)
    elif changes := what_if.summary(study.schema, study.dataset):
        print_notes([f"The project has what-if changes ({changes}). The measured data are used."])
        study = what_if.as_measured(study)
    settings = tab_settings(tab, study.settings)
    if (settings.costs, settings.reject) != (study.settings.costs, study.settings.reject):
        print_notes([f"The {tab} tab treats all mistakes alike. For your costs, use --tab costs."])
    if settings.manual and args.command == "evaluate":
        print_notes(["The project’s model is set by hand. These figures are of a fitted one."])
    return replace(study, settings=settings), settings.spec(tab_model(tab, settings))
