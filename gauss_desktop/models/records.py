"""Pieces of a parameter file's record that several families write or read."""

from typing import Any

import numpy as np

from gauss_desktop.models.decisions import two_class_line
from gauss_desktop.numerics.arrays import Floats

Record = dict[str, Any]


def numbers(record: Record, key: str, *shape: int) -> Floats:
    """The finite array under `key`. Raises ValueError unless it has this shape."""
    array = np.array(record[key], float)
    empty = array.size == 0 == np.prod(shape)
    if not empty and (array.shape != shape or not np.isfinite(array).all()):
        raise ValueError(f"{key} has the wrong shape or a missing value")
    return array.reshape(shape)


def line_record(parameters: Any) -> Record:
    """`w` and `b` of a linear classifier, if it has two classes."""
    if len(parameters.constants) != 2:
        return {}
    w, b = two_class_line(parameters, len(parameters.used))
    return {"w": w[parameters.used].tolist(), "b": b}
