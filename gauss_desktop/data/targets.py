"""Telling a measured response from the codes of classes."""

from gauss_desktop.numerics.arrays import Ints

_MAX_CODES = 20
_FEW_CODES = 10


def looks_measured(counts: Ints) -> bool:
    """Whether a numeric column is a response, given how often each of its values occurs.

    Codes are few and they repeat. Whole-number measurements repeat too, but not in their tails.
    """
    if len(counts) > min(_MAX_CODES, counts.sum() // 2):
        return True
    return len(counts) > _FEW_CODES and bool(counts.min() == 1)
