"""Array types, and the blocks in which long arrays are worked through."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gauss_desktop import progress

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]

EPS = float(np.finfo(float).eps)
NO_ROWS: Ints = np.zeros(0, np.intp)
_CELLS_IN_CACHE = 1 << 17


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Cut `rows` into slices whose temporaries stay in the processor's cache."""
    step = max(_CELLS_IN_CACHE // max(width, 1), 2048)
    for start in range(0, rows, step):
        progress.check()
        yield slice(start, start + step)


def complement(size: int, rows: Ints) -> Mask:
    """Which of `size` rows are not among `rows`."""
    mask = np.ones(size, bool)
    mask[rows] = False
    return mask
