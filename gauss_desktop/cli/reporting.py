"""The `report` command."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from gauss_desktop import system
from gauss_desktop.analysis.validation import Plan
from gauss_desktop.cli.inputs import plan_for, study_and_spec
from gauss_desktop.cli.output import check_output, print_notes, write_result
from gauss_desktop.document.configuring import fit_study
from gauss_desktop.document.study import Study
from gauss_desktop.document.view import TEST_FILE
from gauss_desktop.files import source_files
from gauss_desktop.files.parameters import to_json
from gauss_desktop.files.report.page import Command, Picture, make_report, to_html
from gauss_desktop.files.report.record import report_record
from gauss_desktop.models.fitted import FittedModel
from gauss_desktop.models.gaussian_classifier import PooledClassifier

_FILES = ("table", "data", "test", "output")


def report(args: Namespace) -> None:
    check_output(args, [".html", ".htm", ".json"])
    study, spec = study_and_spec(args)
    model = fit_study(study, spec)
    plan = plan_for(args, study)
    if args.output is None or args.output.suffix.lower() in ("", ".json"):
        record = report_record(study, spec, model, plan)
        print_notes(record["notes"])
        write_result(args, to_json(record))
        return
    study = _as_evaluated(study, plan, args)
    made = make_report(study, spec, model, plan)
    print_notes(note for note in made.notes if note in model.notes or "held-out" in note)
    pictures = _pictures(study, model, from_table=args.model is not None)
    write_result(args, to_html(made, pictures, _command(args)))


def _as_evaluated(study: Study, plan: Plan, args: Namespace) -> Study:
    """The study with the command's files and way of holding rows out, as a project has them."""
    if path := args.data or (args.model and args.table):
        study = replace(study, source=study.source or source_files.record(path, {}))
    if args.test:
        study = replace(study, test=plan.test, test_source=source_files.record(args.test, {}))
    folds = plan.folds if plan.test is None else TEST_FILE
    return replace(study, view=replace(study.view, folds=folds, seed=plan.seed))


def _pictures(study: Study, model: FittedModel, from_table: bool) -> list[Picture]:
    """A project has its own view. For a table, LDA is shown in its own coordinates."""
    if packages := system.missing_packages(x11=False):
        print_notes([f"The report has no figures. For those, run: {system.install_line(packages)}"])
        return []

    from gauss_desktop.ui.canvas.report_figures import without_window

    wide = len(study.schema.features) > 2 and not model.recipe.derived
    if from_table and wide and isinstance(model.parameters, PooledClassifier):
        study = replace(study, view=replace(study.view, coordinates="fisher"))
    tab = "costs" if study.kind == "classes" else study.kind
    return without_window(tab, study, model.spec.name)


def _command(args: Namespace) -> Command:
    """The command as it was given, without the folders of its files."""
    paths = {str(path): path.name for name in _FILES if (path := getattr(args, name))}

    def bare(word: str) -> str:
        flag, equals, value = word.partition("=") if word.startswith("--") else ("", "", word)
        return flag + equals + paths.get(str(Path(value)), value) if value else word

    before = "Run this in a folder that holds the files that it names."
    return Command(system.command_line(list(map(bare, args.words))), before)
