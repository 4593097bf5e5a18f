"""Numbers and names as they are shown."""

import math
import re
from functools import lru_cache

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SUPERSCRIPTS = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def fixed(value: float, decimals: int) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−")


def _decimals(size: float, digits: int) -> int:
    """How many decimals show `digits` significant digits of `size`."""
    return max(digits - 1 - math.floor(math.log10(size)), 0)


def _tidy_exponent(text: str) -> str:
    return re.sub(r"e\+?(-?)0?", r"e\1", text).replace("-", "−")


def negligible(value: float, scale: float) -> bool:
    """Whether `value` is only rounding error among numbers of size `scale`."""
    return abs(value) <= scale * 1e-9


@lru_cache(1024)  # Most numbers are the same as on the last frame.
def number(value: float, scale: float = 0.0) -> str:
    """Format a value with at least three significant digits.

    `scale` is the size that such a number naturally has. It sets the least number of decimals, so
    that they stay put while the value changes, and it tells rounding error from a small value.
    """
    if not math.isfinite(value):
        return "∞" if value > 0 else "−∞"
    size = scale or abs(value) or 1.0
    zero = negligible(value, size)
    if 1e-3 <= size < 1e7:
        decimals = _decimals(size, 4 if size >= 1 else 3)
        if zero:
            return fixed(0, decimals)
        if 1e-4 <= abs(value) < 1e15:
            return fixed(value, max(decimals, _decimals(abs(value), 3)))
    return "0" if zero else _tidy_exponent(f"{value:.2e}")


def short(value: float) -> str:
    """Format a number that the user chose: 0.5 and 4, not 0.500 and 4.000."""
    return _tidy_exponent(f"{value:z.4g}")


def percent(share: float) -> str:
    """Format a share as a percentage with three significant digits."""
    return f"{number(100 * share, 100)} %"


def subscript(n: int) -> str:
    return str(n).translate(_SUBSCRIPTS)


def superscript(n: int) -> str:
    return str(n).translate(_SUPERSCRIPTS)


def clipped(text: str, most: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"


def abridged(text: str, most: int) -> str:
    """As `clipped`, but from the middle, since long names often differ only at their ends."""
    line = " ".join(text.split())
    if len(line) <= most:
        return line
    head = most // 3
    return f"{line[:head]}…{line[len(line) - max(most - head - 1, 0) :]}"
