"""Saying which features a fit left out, and why."""

from collections.abc import Sequence

import numpy as np

from gauss_desktop.numerics.arrays import Mask
from gauss_desktop.numerics.factor import is_constant
from gauss_desktop.numerics.moments import Moments
from gauss_desktop.words import listed


def left_out_notes(features: Sequence[str], used: Mask, moments: Moments) -> tuple[str, ...]:
    if used.all():
        return ()
    constant = is_constant(moments.total_variances(), np.abs(moments.means).max(0))[: len(used)]
    notes = []
    for mask, reason in (
        (~used & constant, "the same in every row"),
        (~used & ~constant, "an exact combination of earlier columns"),
    ):
        names = [features[j] for j in np.flatnonzero(mask).tolist()]
        if len(names) == 1:
            notes.append(f"{listed(names)} is left out: it is {reason}.")
        elif names:
            notes.append(f"{listed(names)} are left out: each is {reason}.")
    return tuple(notes)
