"""The command line's grammar."""

import argparse
import csv
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from gauss_desktop import __version__
from gauss_desktop.refusal import Refusal

TABS = ("regression", "lda", "qda", "costs", "naive-bayes", "text")
MODELS = ("regression", "lda", "qda", "gaussian-nb", "logistic", "bernoulli-nb", "multinomial-nb")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See {self.prog} --help.")


def _names(text: str) -> list[str]:
    return [name for name in next(csv.reader([text], skipinitialspace=True), []) if name.strip()]


def _amount(text: str, most: float = math.inf) -> float:
    try:
        if 0 <= (value := float(text)) <= most and value < math.inf:
            return value
    except ValueError:
        pass
    bounds = "zero or more" if most == math.inf else f"from 0 to {most:g}"
    raise argparse.ArgumentTypeError(f"needs a number, {bounds}")


def _share(text: str) -> float:
    return _amount(text, 1)


def _whole(text: str, least: int = 0) -> int:
    if not text.strip().isdecimal() or not least <= int(text) <= 10**9:
        raise argparse.ArgumentTypeError(f"needs a whole number, {least} or more")
    return int(text)


def _folds(text: str) -> int:
    return 0 if text.lower() == "loo" else _whole(text, 2)


def _shrinkage(text: str) -> float | str:
    return "auto" if text.lower() == "auto" else _share(text)


def _reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("reading the table").add_argument
    add("--encoding", metavar="NAME", default="", help="of a text table (default: UTF-8)")
    add("--separator", choices=["comma", "semicolon", "tab", "bar", "spaces"])
    add("--decimal", choices=[".", ","], metavar=".|,", default="", help="the decimal mark")
    add("--header", action=argparse.BooleanOptionalAction, help="whether there is a header row")
    add("--sheet", metavar="NAME", default="", help="of a workbook, by name or position from 1")


def _columns(parser: argparse.ArgumentParser, required: bool) -> None:
    add = parser.add_argument
    add("--target", metavar="COL", required=required, help="a column's name, or position from 1")
    add("--features", metavar="A,B", type=_names, help="default: the other numeric columns")
    _reading(parser)


def _model(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("table", metavar="TABLE", type=Path)
    parser.add_argument("--model", required=True, choices=MODELS, type=str.lower)
    _columns(parser, required=True)
    add = parser.add_argument_group("the model").add_argument
    add("--unbiased", action="store_true", help="divide scatter by N-K or Nk-1, not by N or Nk")
    add("--priors", metavar="A=0.8,B=0.2", type=_names, help="default: from the counts")
    add("--cost", metavar="TRUE:PREDICTED=4", action="append", help="repeatable; default 1")
    add("--ridge", metavar="L", type=_amount, help="add L to the diagonal of each covariance")
    add("--pooling", metavar="T", type=_share, help="from each class's covariance (0) to LDA's (1)")
    add(
        "--shrinkage",
        metavar="S|auto",
        type=_shrinkage,
        help="towards the diagonal; auto is Ledoit-Wolf",
    )
    add("--alpha", metavar="A", type=_amount, help="add A to every word count (default: 1)")
    add("--max-words", metavar="V", type=_whole, help="keep only the V commonest words")
    add("--min-count", metavar="C", type=_whole, help="keep only words that occur C times")


def _output(parser: argparse.ArgumentParser, about: str) -> None:
    parser.add_argument("-o", "--output", metavar="FILE", type=Path, help=about)


def parse(argv: Sequence[str]) -> argparse.Namespace:
    root = _Parser(prog="gauss-desktop")
    commands = root.add_subparsers(dest="command")
    fit = commands.add_parser("fit", description="Fit a model and write its parameters.")
    _model(fit)
    _output(fit, ".json, .xlsx, .py, .csv, .npz or .tex (default: JSON on standard output)")
    evaluate = commands.add_parser("evaluate", description="Judge a model on held-out rows.")
    _model(evaluate)
    add = evaluate.add_mutually_exclusive_group().add_argument
    add("--folds", metavar="K|loo", type=_folds, default=10, help="stratified; default: 10")
    add("--test", metavar="TABLE", type=Path, help="judge on this table instead")
    evaluate.add_argument("--seed", type=_whole, default=1, help="of the folds (default: 1)")
    _output(evaluate, ".json (default: standard output)")
    predict = commands.add_parser("predict", description="Score a table with fitted parameters.")
    predict.add_argument("parameters", metavar="PARAMETERS", type=Path)
    predict.add_argument("table", metavar="TABLE", type=Path)
    _reading(predict)
    _output(predict, ".csv (default: standard output)")
    if argv and argv[0] in commands.choices:
        return root.parse_args(argv)

    window = _Parser(
        prog="gauss-desktop",
        description="Open the window, on an example or on FILE.",
        epilog=f"Subcommands, each with its own --help: {', '.join(commands.choices)}.",
    )
    window.add_argument("table", metavar="FILE", type=Path, nargs="?")
    window.add_argument("--tab", choices=TABS, type=str.lower)
    window.add_argument("--version", action="version", version=f"Gauss Desktop {__version__}")
    _columns(window, required=False)
    window.set_defaults(command="window")
    return window.parse_args(argv)
