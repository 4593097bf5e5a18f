"""The command line's grammar."""

import argparse
import csv
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from gauss_desktop.cli.settings import flag
from gauss_desktop.document.tabs import TAB_STUDIES
from gauss_desktop.models.registry import FAMILIES, all_options
from gauss_desktop.models.spec import Option, OptionValue
from gauss_desktop.refusal import Refusal
from gauss_desktop.version import VERSION
from gauss_desktop.words import line_range

_SELECT = "keep the best K terms, chosen inside each fold"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See {self.prog} --help.")


def _names(text: str) -> list[str]:
    return [name for name in next(csv.reader([text], skipinitialspace=True), []) if name.strip()]


def _option_value(option: Option, text: str) -> OptionValue:
    if isinstance(option.default, str):
        return text
    value: object = text.lower()
    with suppress(ValueError):
        value = float(text)
    try:
        return option.checked(value)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _whole(text: str, least: int = 0) -> int:
    if not text.strip().isdecimal() or not least <= int(text) <= 10**9:
        raise argparse.ArgumentTypeError(f"needs a whole number, {least} or more")
    return int(text)


def _folds(text: str) -> int:
    return 0 if text.lower() == "loo" else _whole(text, 2)


def _lines(text: str) -> tuple[int, int]:
    """The first and last line, with 0 for the end of the file."""
    with suppress(ValueError):
        return line_range(text)
    raise argparse.ArgumentTypeError("needs a first and a last line, such as 4-120, or 4-")


def _reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading the table").add_argument
    add("--encoding", metavar="NAME", default="", help="of a text table (default: UTF-8)")
    add("--separator", choices=["comma", "semicolon", "tab", "bar", "spaces"])
    add("--decimal", choices=[".", ","], metavar=".|,", default="", help="the decimal mark")
    add("--header", action=argparse.BooleanOptionalAction, help="whether there is a header row")
    add("--sheet", metavar="NAME", default="", help="of a workbook, by name or position from 1")
    add("--lines", metavar="FIRST-[LAST]", type=_lines, default=(0, 0), help="those that hold data")
    add("--missing", metavar="A,B", type=_names, help="the texts that mean a gap (default: NA, …)")
    add("--ignore-case", action="store_true", help="read labels such as Yes and yes as one")


def _columns(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--target", metavar="COL", help="a column's name, or position from 1")
    add("--features", metavar="A,B", type=_names, help="default: the other numeric columns")
    add("--categorical", metavar="A,B", type=_names, help="columns that hold levels, such as codes")
    add("--groups", metavar="COL", help="rows that share a value stay in one fold")
    _reading(parser)


def _model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE|PROJECT", type=Path)
    parser.add_argument("--model", choices=list(FAMILIES), type=str.lower, help="for a table")
    _columns(parser)
    add = parser.add_argument_group("the model").add_argument
    add("--select", metavar="K", type=partial(_whole, least=1), help=_SELECT)
    add("--priors", metavar="A=0.8,B=0.2", type=_names, help="default: from the counts")
    add("--cost", metavar="TRUE:PREDICTED=4", action="append", help="repeatable; default 1")
    add("--reject", metavar="COST", type=float, help="allow giving no answer, at this cost")
    for name, option in all_options().items():
        if isinstance(option.default, bool):
            add(flag(name), action="store_true", default=None, help=option.help)
        else:
            convert = partial(_option_value, option)
            add(flag(name), metavar=option.metavar, type=convert, help=option.help)
    add = parser.add_argument_group("a project").add_argument
    add("--tab", choices=list(TAB_STUDIES), type=str.lower, help="default: the one it was saved on")
    add("--data", metavar="TABLE", type=Path, help="use this table's rows in place of its own")


def _holding_out(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--folds", metavar="K|loo", type=_folds, help="stratified; default: 10")
    add("--test", metavar="TABLE", type=Path, help="judge on this table instead")
    parser.add_argument("--seed", type=_whole, help="of the folds (default: 1)")


def _output(parser: argparse.ArgumentParser, about: str) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help=about)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    root = _Parser(prog="gauss-desktop")
    commands = root.add_subparsers(dest="command")
    fit = commands.add_parser("fit", description="Fit a model and write its parameters.")
    _model(fit)
    _output(fit, ".json, .xlsx, .py, .R, .csv, .npz or .tex (default: JSON on standard output)")
    evaluate = commands.add_parser("evaluate", description="Judge a model on held-out rows.")
    _model(evaluate)
    _holding_out(evaluate)
    _output(evaluate, ".json (default: standard output)")
    report = commands.add_parser("report", description="Write a model's tests and evaluation.")
    _model(report)
    _holding_out(report)
    _output(report, ".html or .json (default: JSON on standard output)")
    report.set_defaults(words=list(argv))
    predict = commands.add_parser("predict", description="Score a table with fitted parameters.")
    predict.add_argument("parameters", metavar="PARAMETERS", type=Path)
    predict.add_argument("table", metavar="TABLE", type=Path)
    predict.add_argument("--partial", action="store_true", help=all_options()["partial"].help)
    _reading(predict)
    _output(predict, ".csv or .xlsx (default: CSV on standard output)")
    if argv and argv[0] in commands.choices:
        return root.parse_args(argv)

    window = _Parser(
        prog="gauss-desktop",
        description="Open the window, on an example or on FILE.",
        epilog=f"Subcommands, each with its own --help: {', '.join(commands.choices)}.",
    )
    window.add_argument("table", metavar="FILE", type=Path, nargs="?")
    window.add_argument("--tab", choices=list(TAB_STUDIES), type=str.lower)
    window.add_argument("--version", action="version", version=f"Gauss Desktop {VERSION}")
    _columns(window)
    window.set_defaults(command="window")
    return window.parse_args(argv)
