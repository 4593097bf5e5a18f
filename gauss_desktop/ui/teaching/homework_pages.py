"""Homework's sheets and worked solutions as PDF, and its key."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

import numpy as np
from PySide6.QtCore import QBuffer, QMarginsF, QRectF, Qt
from PySide6.QtGui import QPageLayout, QPageSize, QPainter, QPdfWriter

from gauss_desktop.scenes.formula import Word, array, formula
from gauss_desktop.scenes.theme import LIGHT
from gauss_desktop.teaching.practice.homework import Homework, Sheet, key_rows, key_table
from gauss_desktop.teaching.practice.problem import DECIMALS, MADE_UP, Problem, Step
from gauss_desktop.ui.style import colour, font
from gauss_desktop.ui.teaching import blocks
from gauss_desktop.ui.teaching.blocks import Block, beside, paragraph, stack

PAPERS = {"A4": QPageSize.PageSizeId.A4, "Letter": QPageSize.PageSizeId.Letter}
_DPI = 104  # Which makes type of 13 pixels 9 points.
_INK = "#000000"
_FOOTER = 30
_GAP = 14
_CELL = (66, 26)
_LETTER = 26  # The width kept for a step's letter.
_PROMPT = 0.36  # The share of the width that a step's words take.
_ADVICE = f"Give fractions, or keep four decimals. Logs are natural. {MADE_UP}"


def homework_files(homework: Homework, paper: str, two_sided: bool) -> dict[str, bytes]:
    """The contents of the homework's files, by name. This may run on any thread."""
    title = homework.title
    rows: list[list[str]] = []
    sheets = _Document(title, paper, two_sided)
    solutions = _Document(f"{title}: solutions", paper, two_sided)
    with sheets.painter, solutions.painter:
        for sheet in homework.sheets():
            sheets.add(sheet, solved=False)
            solutions.add(sheet, solved=True)
            rows += key_rows(sheet)
    return {
        "key.csv": key_table(rows, homework.seed),
        "sheets.pdf": sheets.content,
        "solutions.pdf": solutions.content,
    }


class _Document:
    """A PDF in which each student starts a page and, if it is `two_sided`, a leaf."""

    def __init__(self, title: str, paper: str, two_sided: bool) -> None:
        self._title = title
        self._two_sided = two_sided
        self._pages = 0
        self._buffer = QBuffer()
        self._buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        self._writer = QPdfWriter(self._buffer)
        self._writer.setTitle(title)
        self._writer.setCreator("Gauss Desktop")
        self._writer.setResolution(_DPI)
        self._writer.setPageSize(QPageSize(PAPERS[paper]))
        self._writer.setPageMargins(QMarginsF(17, 16, 17, 12), QPageLayout.Unit.Millimeter)
        self._width = self._writer.width() - 1
        self._height = self._writer.height() - _FOOTER
        self.painter = QPainter(self._writer)

    @property
    def content(self) -> bytes:
        return bytes(self._buffer.data().data())

    def add(self, sheet: Sheet, solved: bool) -> None:
        if self._two_sided and self._pages % 2:
            self._turn()
        pages = self._paginate(self._heading(sheet, solved), list(self._problems(sheet, solved)))
        for number, page in enumerate(pages, 1):
            self._turn()
            blocks.paint_at(self.painter, stack(page, _GAP), 0, 0)
            footer = f"Sheet {sheet.number}, page {number} of {len(pages)}"
            self.painter.setFont(font(11))
            self.painter.setPen(colour(LIGHT.muted))
            area = QRectF(0, self._height + 12, self._width, _FOOTER - 12)
            self.painter.drawText(area, Qt.AlignmentFlag.AlignRight, footer)

    def _turn(self) -> None:
        if self._pages:
            self._writer.newPage()
        self._pages += 1

    def _paginate(self, heading: Block, problems: Sequence[list[Block]]) -> list[list[Block]]:
        """A problem is kept on one page if it can be, and otherwise is broken between steps."""
        pages = [[heading]]
        for parts in problems:
            whole = stack(parts, _GAP)
            fits = whole.height <= self._height and pages != [[heading]]
            for block in [whole] if fits else [stack(parts[:2], _GAP), *parts[2:]]:
                if stack([*pages[-1], block], _GAP).height > self._height:
                    pages.append([])
                pages[-1].append(block)
        return pages

    def _heading(self, sheet: Sheet, solved: bool) -> Block:
        width = self._width - 110
        name = sheet.name or ("" if solved else "Name: " + "_" * 40)
        lines = [paragraph(self._title, width, _INK, 20, True), paragraph(name, width, _INK, 16)]
        number = paragraph(f"Sheet {sheet.number}", 110, _INK, 16, True)
        advice = paragraph(MADE_UP if solved else _ADVICE, self._width, LIGHT.muted, 12)
        return stack([beside(stack(lines, 10), number, width + 10), advice], 10)

    def _problems(self, sheet: Sheet, solved: bool) -> Iterator[list[Block]]:
        width = self._width
        for place, (kind, problem) in enumerate(sheet.problems, 1):
            statement = [
                blocks.rule(width, LIGHT.muted),
                paragraph(f"{place}. {kind.title}", width, _INK, 15, True),
                blocks.prose(problem.prose(problem.statement.text), width, _INK),
                blocks.data(problem.statement, width, LIGHT),
            ]
            parts = [stack(statement, 8)]
            split = round(_PROMPT * width)
            for letter, step in zip(ascii_lowercase, problem.steps, strict=False):
                label = paragraph(f"({letter})", _LETTER + 8, _INK, bold=True)
                words = blocks.prose(problem.prose(step.prompt), split - _LETTER - 16, _INK)
                right = _boxes(problem, step, width - split)
                if solved:
                    words = stack([words, _answers(problem, step, split - _LETTER - 16)], 6)
                    right = blocks.formulas(step.working, width - split, _INK)
                parts.append(beside(beside(label, words, _LETTER), right, split))
            yield parts


def _answers(problem: Problem, step: Step, width: float) -> Block:
    lines = []
    for name in step.asked:
        answer = problem.answer(name)
        shown = Word(answer) if isinstance(answer, str) else array(answer, DECIMALS)
        lines.append(formula("#:  #", Word(name), shown))
    return blocks.formulas(lines, width, LIGHT.accent)


def _boxes(problem: Problem, step: Step, width: float) -> Block:
    """Room to write each value that is asked for, two to a line."""
    boxes = [_box(name, np.shape(problem.answer(name)), width / 2) for name in step.asked]
    pairs = [boxes[i : i + 2] for i in range(0, len(boxes), 2)]
    return stack([beside(p[0], p[1], width / 2) if len(p) > 1 else p[0] for p in pairs], 6)


def _box(name: str, shape: tuple[int, ...], width: float) -> Block:
    rows, columns = (1, 1, *shape)[-2:]
    across = 2 * _CELL[0] // columns

    def paint(painter: QPainter) -> None:
        painter.setPen(colour(LIGHT.muted))
        for i, j in np.ndindex(rows, columns):
            painter.drawRect(j * across, i * _CELL[1], across, _CELL[1])

    return stack([paragraph(name, width, LIGHT.muted, 11), Block(rows * _CELL[1], paint)], 2)
