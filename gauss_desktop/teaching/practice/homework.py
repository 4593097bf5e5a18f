"""A different sheet of problems for each student, and the key to them all."""

import codecs
import re
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextvars import Context
from dataclasses import dataclass
from pathlib import Path
from string import ascii_lowercase
from typing import NamedTuple

from gauss_desktop import progress
from gauss_desktop.files import disk
from gauss_desktop.files.spreadsheet_text import to_csv
from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.refusal import Refusal
from gauss_desktop.teaching.practice.draws import Draws
from gauss_desktop.teaching.practice.kinds import KINDS, Kind
from gauss_desktop.teaching.practice.problem import Problem
from gauss_desktop.words import file_stem, quoted, tidy, unique_name

MAX_SHEETS = 1000
MAX_NAME = 100
_LETTERS = "bcdfghjkmnpqrstvwxz"  # A spreadsheet takes no group of these for a number or a date.
_SEED = re.compile("-".join([f"[{_LETTERS}]{{5}}"] * 4))
_HEADINGS = ["sheet", "name", "problem", "part", "kind", "asked", "answer", "seed"]


def new_seed() -> str:
    """About 85 bits, which cannot be found by trying seeds against a sheet."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(5)) for _ in range(4))


def names_in(text: str) -> list[str]:
    """The names in a text, one to a line. Cells pasted from a spreadsheet are joined."""
    return [tidy(" ".join(line.split())) for line in text.splitlines() if line.strip()]


class Sheet(NamedTuple):
    number: int
    name: str
    problems: list[tuple[Kind, Problem]]


@dataclass(frozen=True)
class Homework:
    """A set of sheets. The secret `seed` decides the problems; an empty name leaves a blank."""

    title: str
    kinds: Sequence[int]
    names: Sequence[str]
    seed: str

    def __post_init__(self) -> None:
        if not self.kinds:
            raise Refusal("Choose at least one kind of problem.")
        if len(self.names) > MAX_SHEETS:
            raise Refusal(f"Homework is limited to {MAX_SHEETS:,} sheets at a time.")
        if len(longest := max(self.names, key=len, default="")) > MAX_NAME:
            raise Refusal(f"{quoted(longest)} is over {MAX_NAME} characters. Give one name a line.")
        if not _SEED.fullmatch(self.seed):
            raise Refusal("That is not a seed. Copy one from a key, or leave it empty.")

    def sheets(self) -> Iterator[Sheet]:
        """Each student's sheet. No two share a problem's answers; more names change no sheet."""
        seen: set[tuple[str, ...]] = set()
        for number, name in enumerate(progress.steps(self.names), 1):
            problems = []
            for kind in self.kinds:
                draws = Draws(f"homework/{self.seed}/{number}/{kind}")
                problems.append((KINDS[kind], _unseen(KINDS[kind], draws, seen)))
            yield Sheet(number, name, problems)


def _unseen(kind: Kind, draws: Draws, seen: set[tuple[str, ...]]) -> Problem:
    while True:
        problem = kind.draw(draws)
        answers = (problem.answer(name) for step in problem.steps for name in step.asked)
        numbers = (kind.title, *(_cell(each) for each in answers if not isinstance(each, str)))
        if numbers not in seen:
            seen.add(numbers)
            return problem


def _cell(answer: Floats | str) -> str:
    """An answer for the key, in decimals, since a spreadsheet would read 2/9 as a date."""
    if isinstance(answer, str):
        return answer
    if not answer.ndim:
        return f"{round(float(answer), 9) + 0.0:.6g}"
    rows = answer.reshape(-1, answer.shape[-1])
    return "[" + "; ".join(" ".join(map(_cell, row)) for row in rows) + "]"


def key_rows(sheet: Sheet) -> Iterator[list[str]]:
    """A row for each value that is asked for."""
    for place, (kind, problem) in enumerate(sheet.problems, 1):
        for letter, step in zip(ascii_lowercase, problem.steps, strict=False):
            for name in step.asked:
                where = [str(sheet.number), sheet.name, str(place), letter]
                yield [*where, kind.title, name, _cell(problem.answer(name))]


def key_table(rows: Sequence[list[str]], seed: str) -> bytes:
    """CSV, with the mark by which Excel knows UTF-8 and so shows names in any script."""
    import polars as pl

    table = pl.DataFrame([[cell or None for cell in [*row, seed]] for row in rows], orient="row")
    return codecs.BOM_UTF8 + to_csv(_HEADINGS, table)


def write_folder(parent: Path, title: str, files: Mapping[str, bytes]) -> Path:
    """Write the files into a new folder, so that no earlier key is ever replaced."""
    progress.commit()
    with disk.trying("write in", parent):
        taken = {path.name.casefold() for path in parent.iterdir()}
        name = file_stem(title) or "Homework"
        suffix = unique_name(name.casefold(), taken).removeprefix(name.casefold())
        folder = parent / (name + suffix)
        folder.mkdir()
    for file, content in files.items():
        Context().run(disk.write, folder / file, content)  # Where Cancel cannot split the set.
    return folder
