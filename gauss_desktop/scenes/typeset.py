"""Numbers as they are shown, and as they may be typed."""

import math
import re
from fractions import Fraction
from functools import lru_cache

from gauss_desktop.document.points import LARGEST
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def fixed(value: float, decimals: int) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−")


@lru_cache(1024)  # Most numbers are the same as on the last frame.
def number(value: float, scale: float = 0.0) -> str:
    """About four digits of `scale`, the size that such a number naturally has.

    The decimals then stay put while the value changes, even as it passes through zero.
    """
    size = scale or abs(value) or 1.0
    if not math.isfinite(value):
        return "∞" if value > 0 else "−∞"
    if 1e-3 <= size < 1e7 and abs(value) < 1e15:
        power = math.floor(math.log10(size))
        return fixed(value, max(3 - power if power >= 0 else 2 - power, 0))
    if abs(value) < size * 1e-9:
        return "0"
    return re.sub(r"e\+?(-?)0?", r"e\1", f"{value:.2e}").replace("-", "−")


def short(value: float) -> str:
    """For a number that the user chose: 0.5 and 4, not 0.500 and 4.000."""
    return re.sub(r"e\+?(-?)0?", r"e\1", f"{value:z.4g}").replace("-", "−")


def percent(share: float) -> str:
    return f"{100 * share:.{2 if 0 < share < 0.01 else 1}f} %"


def subscript(n: int) -> str:
    return str(n).translate(_SUBSCRIPTS)


def superscript(n: int) -> str:
    return str(n).translate(_SUPERSCRIPTS)


def clipped(text: str, most: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"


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
    if abs(value) >= LARGEST:
        raise Refusal(f"{quoted(text)} is beyond the limit of {LARGEST:g}.")
    return value
