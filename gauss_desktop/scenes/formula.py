"""Formulas as small trees, which the window lays out and which turn into LaTeX."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from gauss_desktop.latex import escape
from gauss_desktop.scenes.typeset import fixed, number


class Word(NamedTuple):
    """Upright text. A plain str is mathematics."""

    text: str


class Frac(NamedTuple):
    top: Node
    bottom: Node


class Script(NamedTuple):
    """Belongs to whatever stands before it."""

    body: Node
    raised: bool


class Matrix(NamedTuple):
    rows: list[list[Node]]


Node: TypeAlias = "str | Word | Frac | Script | Matrix | list[Node]"


class Stage(NamedTuple):
    """One step of a derivation. `spotlight` names its object on the canvas."""

    title: str
    lines: list[list[Node]]
    condition: str = ""
    spotlight: str = ""


_COMMANDS = {
    "μ": r"\mu ", "π": r"\pi ", "Σ": r"\Sigma ", "∑": r"\sum ", "∏": r"\prod ", "τ": r"\tau ",
    "β": r"\beta ", "α": r"\alpha ", "λ": r"\lambda ", "−": "-", "·": r"\cdot ", "×": r"\times ",
    "⇒": r"\Rightarrow ", "∞": r"\infty ", "±": r"\pm ", "ŷ": r"\hat y", "∈": r"\in ",
    "∉": r"\notin ", "≥": r"\ge ", "…": r"\dots ", "ℓ": r"\ell ",
    "Φ": r"\Phi ", "σ": r"\sigma ", "→": r"\to ",
}  # fmt: skip
_MAX_DENOMINATOR = 100


@cache
def _tokens(template: str) -> list[str]:
    return re.findall(r'\\frac|"[^"]*"|[{}_^#]| = |(?:(?! = )[^\\"{}_^#])+', template)


def formula(template: str, *values: Node) -> list[Node]:
    r"""Parse a template like LaTeX: \frac, _, ^ and braces. "Quotes" are upright; # is a value."""
    tokens = iter(_tokens(template))
    given = iter(values)

    def node(token: str) -> Node:
        if token == "{":
            return list(group())
        if token in "_^":
            return Script(node(next(tokens)), token == "^")
        if token == r"\frac":
            return Frac(node(next(tokens)), node(next(tokens)))
        return next(given) if token == "#" else Word(token[1:-1]) if token[0] == '"' else token

    def group() -> Iterator[Node]:
        while (token := next(tokens, "}")) != "}":
            yield node(token)

    return list(group())


def exact(value: float, decimals: int, scale: float = 0.0) -> str:
    """A number as people write it: 4.5, 2/9, or rounded. `scale` tells rounding from zero."""
    size = max(abs(value), scale)
    if not math.isfinite(value) or not 0 < size < 1e9:
        return number(value) if value else "0"
    if abs(value - round(value, decimals)) <= 1e-12 * size:
        text = fixed(value, decimals)
        return text.rstrip("0").rstrip(".") if "." in text else text
    ratio = Fraction(value).limit_denominator(_MAX_DENOMINATOR)
    if abs(value - ratio) <= 1e-12 * size and abs(ratio.numerator) < 10_000:
        return str(ratio).replace("-", "−")
    return (
        fixed(value, decimals)
        if abs(value) >= 10.0 ** (1 - decimals) or not decimals
        else number(value)
    )


def figure(value: float, decimals: int, scale: float = 0.0) -> Node:
    text = exact(value, decimals, scale)
    if "/" in text:
        top, bottom = text.lstrip("−").split("/")
        return ["−" if text.startswith("−") else "", Frac(top, bottom)]
    digits, _, power = text.partition("e")
    return [digits + "×10", Script(power, True)] if power else text


def array(values: ArrayLike, decimals: int) -> Node:
    """A number, a column or a matrix."""
    table = np.asarray(values, float)
    if table.size == 1:
        return figure(table.item(), decimals)
    table = table.reshape(len(table), -1)
    sizes = np.abs(table).max(1, keepdims=True) if table.shape[1] > 1 else np.abs(table).max()
    sizes = np.broadcast_to(sizes, table.shape).tolist()
    return Matrix(
        [
            [figure(v, decimals, sizes[i][j]) for j, v in enumerate(row)]
            for i, row in enumerate(table.tolist())
        ]
    )


def signed(value: float, decimals: int) -> Node:
    """A number with its sign, as a term that is added on."""
    return [" − " if value < 0 else " + ", figure(abs(value), decimals)]


def latex(node: Node) -> str:
    match node:
        case str():
            return "".join(_COMMANDS.get(letter, letter) for letter in node)
        case Word(text):
            space = " " if text.endswith(" ") else ""
            return rf"\text{{{escape(text)}{space}}}"
        case Frac(top, bottom):
            return rf"\frac{{{latex(top)}}}{{{latex(bottom)}}}"
        case Script(body, raised):
            return f"{'^' if raised else '_'}{{{latex(body)}}}"
        case Matrix(rows):
            body = r" \\ ".join(" & ".join(map(latex, row)) for row in rows)
            return rf"\begin{{bmatrix}}{body}\end{{bmatrix}}"
    return "".join(map(latex, node))


def document(stages: list[Stage]) -> str:
    """A whole LaTeX document, from which any part can be lifted."""
    parts = [
        r"\documentclass{article}",
        r"\usepackage[T1]{fontenc}",
        r"\usepackage{amsmath}",
        r"\begin{document}",
    ]
    for stage in stages:
        lines = " \\\\\n".join("& " + latex(line) for line in stage.lines)
        parts += [rf"\paragraph{{{escape(stage.title)}}} {escape(stage.condition, 2000)}"]
        if lines:
            parts += [r"\begin{align*}", lines, r"\end{align*}"]
    return "\n".join([*parts, r"\end{document}", ""])
