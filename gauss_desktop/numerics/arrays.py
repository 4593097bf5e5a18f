"""Array types, and the blocks in which long arrays are worked through."""

from collections.abc import Iterator, Sequence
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
_MAX_CELLS = 1 << 21  # Cancel waits for the end of a block.


def blocks(rows: int, width: int, least: int = 2048) -> Iterator[slice]:
    """Cut `rows` into slices whose temporaries stay in the cache, or of `least` rows if need be."""
    width = max(width, 1)
    step = max(_CELLS_IN_CACHE // width, min(least, _MAX_CELLS // width), 1)
    for start in range(0, rows, step):
        progress.check()
        yield slice(start, start + step)


def shared_matrix(columns: Sequence[Floats]) -> Floats | None:
    """These columns as a matrix with no copy, if they are neighbours in one that is read-only."""
    whole = columns[0].base if columns else None
    if not isinstance(whole, np.ndarray) or whole.flags.writeable or whole.ndim != 2:
        return None
    start = (columns[0].ctypes.data - whole.ctypes.data) // whole.strides[1]
    matrix = whole[:, start : start + len(columns)]
    same = [c.__array_interface__ for c in columns] == [c.__array_interface__ for c in matrix.T]
    return matrix if same and matrix.flags.f_contiguous else None


def complement(size: int, rows: Ints) -> Mask:
    """Which of `size` rows are not among `rows`."""
    mask = np.ones(size, bool)
    mask[rows] = False
    return mask


def rows_by_group(groups: Ints) -> list[Ints]:
    """The rows that have each group number, from 0 up."""
    return np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])
