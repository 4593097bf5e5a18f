"""Numbers and names as they are shown."""

import math
import re
from functools import lru_cache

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
