"""A lesson's text as words and formulas. Nothing but $…$, $$…$$ and live numbers is markup."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gauss_desktop.scenes.formula import Frac, Node, Script, Word
from gauss_desktop.teaching.live_numbers import BRACES, LiveNumbers

_DISPLAY = re.compile(r"(?<!\\)\$\$(.+?)\$\$", re.DOTALL)
# As in Pandoc, so that "$5 or $10" is no formula.
_INLINE = re.compile(r"(?<!\\)\$(?=\S)([^$]+)(?<=[^\s\\])\$(?!\d)")
_TOKEN = re.compile(r'\\frac|"[^"]*"| = |.', re.DOTALL)
_MAX_DEPTH = 12
_MAX_LETTERS = 24  # A longer word may be broken.
_UNIT = r"(?<=\d) (?:%|°C|[kmc]?[gml]\b)[.,;:?)]*"  # It stays on the line of its number.
_WORD = re.compile(rf"\S{{1,{_MAX_LETTERS}}}(?:{_UNIT})?\s*|\s+")


class Paragraph(NamedTuple):
    """A line may break between `words`. A `display` formula is centred."""

    words: list[list[Node]]
    display: bool = False


def paragraphs(text: str, numbers: LiveNumbers) -> list[Paragraph]:
    found = []
    for i, part in enumerate(_DISPLAY.split(text)):
        if i % 2:
            found.append(Paragraph([_Formula(part, numbers).group()], display=True))
        else:
            found += [Paragraph(_words(line, numbers)) for line in part.split("\n") if line.strip()]
    return found


def plain_paragraphs(text: str) -> list[Paragraph]:
    """A text without markup, such as a verdict, which may quote a $ that was typed."""
    return [Paragraph([[Word(word)] for word in _WORD.findall(text)])] if text else []


def _words(line: str, numbers: LiveNumbers) -> list[list[Node]]:
    words: list[list[Node]] = [[]]
    for i, part in enumerate(_INLINE.split(line.strip())):
        if i % 2:
            for node in _Formula(part, numbers).group():
                words[-1].append(node)
                if node == " = ":
                    words.append([])
            continue
        filled = numbers.fill(part.replace(r"\$", "$"))
        for piece in _WORD.findall(filled):
            words[-1].append(Word(piece))
            if piece[-1].isspace() or len(piece) >= _MAX_LETTERS:
                words.append([])
    return [word for word in words if word]


class _Formula:
    r"""Reads \frac, _, ^, braces and "upright text". It accepts anything."""

    def __init__(self, source: str, numbers: LiveNumbers) -> None:
        self._source = " ".join(source.split())
        self._numbers = numbers
        self._at = 0

    def group(self, depth: int = 0) -> list[Node]:
        return list(self._nodes(depth))

    def _nodes(self, depth: int) -> Iterator[Node]:
        while self._at < len(self._source):
            braces = BRACES.match(self._source, self._at)
            if braces and (number := self._numbers.node(braces[1])) is not None:
                self._at = braces.end()
                yield number
            elif braces:
                self._at = braces.end()
                yield Word(braces[0])
            elif depth and self._source[self._at] == "}":
                self._at += 1
                return
            else:
                yield self._node(depth)

    def _node(self, depth: int) -> Node:
        """Here a brace opens a group, so that the b of \\frac{a}{b} is no live number."""
        if (match := _TOKEN.match(self._source, self._at)) is None:
            return ""
        self._at = match.end()
        token = match[0]
        if depth > _MAX_DEPTH:
            return token
        if token == "{":
            return self.group(depth + 1)
        if token in ("_", "^"):
            return Script(self._node(depth + 1), token == "^")
        if token == r"\frac":
            return Frac(self._node(depth + 1), self._node(depth + 1))
        if len(token) > 1 and token[0] == '"':
            return Word(self._numbers.fill(token[1:-1]))
        return "−" if token == "-" else token
