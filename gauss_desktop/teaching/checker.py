"""Judge a typed answer, and name the mistake if it is a known one."""

import re

import numpy as np

from gauss_desktop.numerics.arrays import Floats, Mask
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.scenes.typed import parse
from gauss_desktop.teaching.answers import mistakes, values
from gauss_desktop.words import count

RIGHT = "Right."
_COARSEST = 0.025  # An answer may be rounded, but not by more than this share.
_CARRIED = 0.005  # What rounding in earlier steps may add up to.


def _read(text: str, size: int) -> tuple[Floats, Floats]:
    """The numbers, and half a unit in the last decimal of each."""
    text = re.sub(r"[\[\]()]", " ", re.sub(r"\s*/\s*", "/", text))
    parts = [part for part in re.split(r"[\s;]+|,(?!\d)", text) if part]
    if len(parts) < size:  # So the commas were not decimal marks.
        parts = [part for part in re.split(r"[\s;,]+", text) if part]
    if len(parts) != size:
        order = ", row by row" if size > 2 else ""
        raise Refusal(f"This step needs {count(size, 'number')}{order}.")
    decimals = [re.fullmatch(r"[^/%eE]*[.,](\d+)", part) for part in parts]
    return np.array(list(map(parse, parts))), np.array(
        [0.5 / 10 ** len(d[1]) if d else 0 for d in decimals]
    )


def check(frame: Frame, step: str, answer: str) -> str:
    right = np.ravel(values(frame)[step])
    try:
        typed, rounding = _read(answer, right.size)
    except Refusal as refusal:
        return str(refusal)

    def agrees(value: Floats, loosely: bool) -> Mask:
        size = np.abs(np.where(np.isfinite(value), value, 0))
        floor = np.maximum(size, 0.2 * size.max())
        if step.startswith(("posterior", "P(")):  # 0.000 is a fair rounding of a tiny chance.
            floor = np.maximum(floor, 0.2)
        allowed = np.minimum(rounding, _COARSEST * floor) + 1e-9 * max(
            size.max(), np.abs(right[np.isfinite(right)]).max(initial=0)
        )
        if loosely:
            allowed += _CARRIED * size
        if not size.any():
            allowed += 1e-12
        return np.asarray(np.abs(typed - value) <= allowed)

    known = [(text, np.ravel(found[step])) for text, found in mistakes(frame) if step in found]
    for loosely in (False, True):
        if agrees(right, loosely).all():
            return "Right, to within rounding." if loosely else RIGHT
        for text, value in known:
            if value.shape == right.shape and agrees(value, loosely).all():
                return f"Not yet. {text}"
    if 0 < (close := agrees(right, True)).sum() < right.size:
        return f"Not yet. Look again at number {close.argmin() + 1} of {right.size}."
    return "Not yet, and it is none of the usual slips. Working shows each step."
