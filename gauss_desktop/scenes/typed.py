"""Numbers as they may be typed."""

import re
from fractions import Fraction

from gauss_desktop.limits import MAX_MAGNITUDE
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted


def parse(text: str) -> float:
    """A typed number: 0.25, 0,25, −1e−3, 1/4 or 25%."""
    plain = text.strip().replace("−", "-")
    if re.search(r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?!\d)", plain):
        raise Refusal(f"{quoted(text)} could have decimals or thousands. Type it without a comma.")
    top, slash, bottom = plain.removesuffix("%").replace(",", ".").partition("/")
    try:
        exact = Fraction(repr(float(top))) / Fraction(repr(float(bottom if slash else 1)))
        value = float(exact / (100 if plain.endswith("%") else 1))
    except (ValueError, ArithmeticError):
        raise Refusal(f"{quoted(text)} is not a number.") from None
    if abs(value) >= MAX_MAGNITUDE:
        raise Refusal(f"{quoted(text)} is beyond the limit of {MAX_MAGNITUDE:g}.")
    return value
