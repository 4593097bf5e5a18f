"""Judge a typed answer, and name the mistake if it is a known one."""

import re

import numpy as np

from gauss_desktop.models.decisions import decide, equal_costs
from gauss_desktop.numerics.arrays import Floats, Mask
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.deciding import NO_ANSWER, decision_name
from gauss_desktop.scenes.frame import Frame
from gauss_desktop.teaching.answers import values
from gauss_desktop.teaching.conventions import COARSEST, conventions, magnitudes
from gauss_desktop.teaching.decision_steps import class_names, posteriors_in
from gauss_desktop.teaching.expressions import evaluate
from gauss_desktop.teaching.mistakes import NO_COSTS, mistakes
from gauss_desktop.words import count

RIGHT = "Right."
SEE_WORKING = " Working shows each step."
DECISION = "decision"
_CARRIED = 0.005  # What rounding in earlier steps may add up to.


def _unwrapped(part: str) -> str:
    """A number's text without the brackets that belong to its row or matrix."""
    while part.startswith("(") and part.count("(") > part.count(")"):
        part = part[1:]
    while part.endswith(")") and part.count(")") > part.count("("):
        part = part[:-1]
    return part


def _split(text: str, size: int) -> list[str]:
    """The text of each number. Spaces part them, except inside arithmetic."""
    text = " ".join(re.sub(r"[\[\]]", " ", text).split())
    text = re.sub(r" ?([*/^×·÷]|[-+−](?= )) ?", r"\1", text)
    text = re.sub(r"(?<=\() | (?=[)%])|(?<=[a-z√]) (?=\()", "", text)
    if size > 1:
        text = text.replace(")(", ") (")
    parts = [part for part in re.split(r"[ ;]+|,(?!\d)", text) if part]
    if len(parts) < size:  # So the commas were not decimal marks.
        parts = [part for part in re.split(r"[ ;,]+", text) if part]
    if len(parts) != size:
        order = ", row by row" if size > 2 else ""
        raise Refusal(f"This step needs {count(size, 'number')}{order}.")
    return [_unwrapped(part) for part in parts]


def _rounding(part: str) -> float:
    """Half a unit in the last place of a decimal or a percentage. Anything else is exact."""
    if found := re.fullmatch(r"\(?[-+−]?\d*(?:[.,](\d+))?(%?)\)?", part):
        places = len(found[1] or "") + (2 if found[2] else 0)
        return 0.5 * 0.1**places if places else 0
    return 0


def steps(frame: Frame) -> list[str]:
    """The names of the steps that can be checked."""
    found = values(frame)
    names = list(found)
    if posteriors_in(frame, found) is not None:
        last = max(i for i, name in enumerate(names) if name.startswith("posterior of"))
        names.insert(last + 1, DECISION)
    return names


def is_right(verdict: str) -> bool:
    return verdict.startswith("Right")


def _check_decision(frame: Frame, answer: str) -> str:
    posteriors = posteriors_in(frame, values(frame))
    assert posteriors is not None
    names = class_names(frame)
    options = names if frame.state.reject is None else [*names, NO_ANSWER]
    typed = answer.strip()
    if typed not in options:
        typed = next((name for name in options if name.casefold() == typed.casefold()), typed)
    if typed not in options:
        return f"Type the name of a class: {' or '.join(options)}."
    if typed == decision_name(frame, posteriors):
        return RIGHT
    if not frame.state.has_own_costs:
        return "Not yet. Choose the largest posterior. A tie goes to the later class."
    if typed == names[decide(posteriors[None], equal_costs(len(names)))[0]]:
        return f"Not yet. {NO_COSTS} Choose the least risk, not the largest posterior."
    return "Not yet. Choose the least risk. A tie goes to the later class."


def check(frame: Frame, step: str, answer: str) -> str:
    if step == DECISION:
        return _check_decision(frame, answer)
    right = np.ravel(values(frame)[step])
    try:
        parts = _split(answer, right.size)
        typed = np.array([evaluate(part) for part in parts])
    except Refusal as refusal:
        return str(refusal)
    rounding = np.array([_rounding(part) for part in parts])

    def agrees(value: Floats, loosely: bool) -> Mask:
        size = np.abs(np.where(np.isfinite(value), value, 0))
        floor = magnitudes(value)
        if step.startswith(
            ("posterior", "P(", "Bayes error")
        ):  # 0.000 is a fair rounding of a tiny chance.
            floor = np.maximum(floor, 0.2)
        allowed = np.minimum(rounding, COARSEST * floor) + 1e-9 * max(
            size.max(), np.abs(right[np.isfinite(right)]).max(initial=0)
        )
        if loosely:
            allowed += _CARRIED * size
        if not size.any():
            allowed += 1e-12
        return np.asarray(np.abs(typed - value) <= allowed)

    verdicts = [(f"Right, {text}", found) for text, found in conventions(frame)]
    verdicts += [(f"Not yet. {text}", found) for text, found in mistakes(frame)]
    known = [(text, np.ravel(found[step])) for text, found in verdicts if step in found]
    for loosely in (False, True):
        if agrees(right, loosely).all():
            return "Right, to within rounding." if loosely else RIGHT
        for text, value in known:
            if value.shape == right.shape and agrees(value, loosely).all():
                return text
    if 0 < (close := agrees(right, True)).sum() < right.size:
        return f"Not yet. Look again at number {close.argmin() + 1} of {right.size}."
    return f"Not yet, and it is none of the usual slips.{SEE_WORKING}"
