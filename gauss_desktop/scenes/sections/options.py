"""A control for each option of a model family, made from the option's own description."""

import math
from collections.abc import Iterator
from functools import partial

from gauss_desktop.document import edits
from gauss_desktop.document.edits import Edit
from gauss_desktop.models.spec import AUTOMATIC, Option, OptionValue
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.controls import Button, Buttons, Cell, Choice, Control, Note, Slider
from gauss_desktop.scenes.frame import Frame

SHARES = tuple(i / 100 for i in range(101))
_DECADE = (1, 1.2, 1.5, 1.8, 2.2, 2.7, 3.3, 3.9, 4.7, 5.6, 6.8, 8.2)


def option_controls(frame: Frame, regularisers: bool) -> Iterator[Control]:
    """The tab's regularisers, or else its other options but for the whole numbers."""
    spec = frame.results.spec
    for name, option in spec.options().items():
        if option.own_control or option.regulariser != regularisers:
            continue
        change = partial(_set, name, option)
        if isinstance(option.default, bool):
            choices = dict(zip((False, True), option.choices, strict=True))
            yield Choice(option.label, choices, getattr(spec, name), change)
        elif isinstance(option.default, float):
            yield from amount_controls(frame, name)


def whole_number_cells(frame: Frame) -> list[tuple[str, Cell]]:
    """The tab's options that are whole numbers, each with its label."""
    spec = frame.results.spec
    cells = []
    for name, option in spec.options().items():
        if type(option.default) is int:
            value = getattr(spec, name)
            change = partial(_set, name, option)
            cells.append((option.label, Cell(f"{value:,}", value, change=change)))
    return cells


def _set(name: str, option: Option, value: OptionValue) -> Edit:
    try:
        return edits.set_options(**{name: option.checked(value)})
    except ValueError as error:
        raise Refusal(f"{option.label} {error}.") from None


def amount_controls(frame: Frame, name: str) -> Iterator[Control]:
    """A slider for one of the tab's options."""
    option = frame.results.spec.options()[name]
    tuned, current = frame.results.tuned(frame.state.model)
    amount = getattr(tuned, name)
    change = partial(_set, name, option)
    yield Slider(option.label, amount, _stops(frame, option), change, option.least, option.most)
    if option.automatic:
        automatic = getattr(frame.results.spec, name) == AUTOMATIC
        flip = change(amount if automatic else AUTOMATIC)
        yield Buttons([Button(f"{option.automatic} chooses this {name}", flip, checked=automatic)])
        if not current:
            pending = f"{option.automatic}’s amount is pending; this fit uses the last one known."
            yield Note(pending, warning=True)


def _stops(frame: Frame, option: Option) -> tuple[float, ...]:
    """Even steps, or else four decades up to the size that the option naturally has."""
    if option.most < math.inf:
        return tuple(option.least + share * (option.most - option.least) for share in SHARES)
    power = round(2 * math.log10(frame.results.spreads.min())) if option.is_variance else 0
    return (0.0, *(float(f"{m}e{power + e}") for e in range(-3, 1) for m in _DECADE))
