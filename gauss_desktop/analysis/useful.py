"""Which few features say most about the target."""

import numpy as np

from gauss_desktop.numerics.arrays import Floats
from gauss_desktop.numerics.forward import forward
from gauss_desktop.numerics.moments import Moments


def most_useful(
    moments: Moments, candidates: tuple[int, ...], most: int, regression: bool
) -> tuple[tuple[int, ...], str]:
    """At most this many of the candidate columns, in their own order, and how they were chosen.

    The method is "" if all are kept. A regression's response is the last column of the moments.
    """
    if len(candidates) <= most:
        return candidates, ""
    if regression:
        moments = moments.total().marginal(np.array([*candidates, -1]))
    else:
        moments = moments.select(np.flatnonzero(moments.counts)).marginal(np.array(candidates))
    best: list[int] = []
    method = "their order in the table"
    comparable = moments.n > 2 if regression else len(moments.counts) > 1
    if comparable and not moments.diagonal:
        path = forward(moments, np.ones(len(candidates), int), most, regression=regression)
        best = [step.term for step in path]
        method = "forward selection on " + ("the residual error" if regression else "Wilks’ Λ")
    elif comparable and not regression:
        best = np.argsort(_share_within(moments), kind="stable")[:most].tolist()
        method = "how well each separates the classes alone"
    # Selection stops early when nothing is left to explain.
    chosen = list(dict.fromkeys([*best, *range(most)]))[:most]
    return tuple(candidates[j] for j in sorted(chosen)), method


def _share_within(moments: Moments) -> Floats:
    """Wilks' Λ of each column alone."""
    total = moments.total_variances() * moments.n
    within = moments.sums_of_squares.sum(0)
    return np.asarray(np.divide(within, total, out=np.ones(len(total)), where=total > 0))
