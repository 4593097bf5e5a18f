"""Live numbers as a lesson writes them: {name}, {name[1,2]}, {name:2} and {name:%}."""

from __future__ import annotations

import re
from collections.abc import Collection

import numpy as np

from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.formula import Node, Word, array
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.typeset import fixed, percent, short
from gauss_desktop.teaching.expressions import evaluate
from gauss_desktop.teaching.readouts import readouts, spoken
from gauss_desktop.teaching.statistics import Share

BRACES = re.compile(r"\{([^{}]+)\}")
_PARTS = re.compile(r"(.+?)(?:\[([1-9]\d?(?:, ?[1-9]\d?)?)\])?(?::(\d?%?))?", re.DOTALL)


class LiveNumbers:
    """A frame's numbers. It notes the names that it did not know, and whether one had no value.

    The `expected` names count as known, as they may only have gone while there is no fit.
    """

    def __init__(self, frame: Frame, expected: Collection[str] = ()) -> None:
        self.readouts = readouts(frame)
        self.unknown: list[str] = []
        self.incomplete = False
        self._expected = expected
        self._decimals = frame.state.view.decimals

    def text(self, reference: str) -> str | None:
        """The number as it is read, or None if there is no such name."""
        if (found := self._look_up(reference)) is None:
            return None
        value, style = found
        if not style or value is None or isinstance(value, str):
            return spoken(value, self._decimals)
        table = np.asarray(value, float)
        if style == "%":
            return ", ".join(map(percent, table.ravel().tolist()))
        decimals = int(style[0])
        if style.endswith("%"):
            return ", ".join(f"{fixed(100 * v, decimals)} %" for v in table.ravel().tolist())
        return fixed(table.item(), decimals) if table.size == 1 else spoken(table, decimals)

    def node(self, reference: str) -> Node | None:
        """The number as part of a formula."""
        if (found := self._look_up(reference)) is None:
            return None
        value, style = found
        if isinstance(value, np.ndarray) and value.size > 1 and "%" not in style:
            return array(value, int(style or self._decimals))
        if isinstance(value, float) and not isinstance(value, Share) and not style:
            return array(value, self._decimals)
        return Word(self.text(reference) or "")

    def fill(self, text: str) -> str:
        """Put each number in its place. Other braces stay as they are."""
        return BRACES.sub(lambda braces: self.text(braces[1]) or braces[0], text)

    def evaluate(self, expression: str) -> float | None:
        """Arithmetic on live numbers, or None while it has no value."""

        def digits(braces: re.Match[str]) -> str:
            value, _ = self._look_up(braces[1]) or (None, "")
            if value is None or isinstance(value, str) or np.size(value) != 1:  # type: ignore[arg-type]
                return "?"
            return f"({np.asarray(value, float).item():.11e})"

        try:
            return evaluate(BRACES.sub(digits, expression).strip())
        except Refusal:
            return None

    def value_text(self, expression: str) -> str:
        """The value of some arithmetic, or a lone live number in its own style."""
        if BRACES.fullmatch(expression):
            return self.fill(expression)
        value = self.evaluate(expression)
        return "…" if value is None else short(value)

    def _look_up(self, reference: str) -> tuple[object, str] | None:
        parts = _PARTS.fullmatch(reference)
        assert parts is not None
        name, place, style = (reference, "", "") if reference in self.readouts else parts.groups("")
        if name not in self.readouts and name not in self._expected:
            self.unknown.append(reference)
            return None
        value = self.readouts[name]() if name in self.readouts else None
        if place and value is not None:
            try:
                value = np.asarray(value)[tuple(int(i) - 1 for i in place.split(","))]
            except IndexError:
                self.unknown.append(reference)
                return None
        self.incomplete |= value is None
        return value, style
