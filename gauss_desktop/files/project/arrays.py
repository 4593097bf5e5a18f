"""Arrays in a project file: small ones written out in the JSON, large ones as bytes after it."""

import math
import zlib
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

_MAX_WRITTEN_OUT = 2000
_TYPES = {"f": "<f8", "i": "<i4"}


class _Array(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """An array in column order: written out in `numbers`, or else at `offset` after the JSON."""

    kind: str
    shape: tuple[int, ...]
    numbers: str = ""
    offset: int = -1
    crc: int = 0


class ArrayWriter:
    """An encoding hook. It gathers the bytes of large arrays in `blobs`, without copying them."""

    def __init__(self) -> None:
        self.blobs: list[memoryview] = []
        self._size = 0
        self._written: dict[int, _Array] = {}  # Steps of a lesson often share their columns.

    def __call__(self, value: Any) -> object:
        if isinstance(value, np.generic):
            return value.item()
        if id(value) not in self._written:
            self._written[id(value)] = self._write(value)
        return self._written[id(value)]

    def _write(self, array: NDArray[Any]) -> _Array:
        kind = array.dtype.kind
        flat = array.astype(_TYPES[kind], copy=False).ravel("F")
        if flat.size <= _MAX_WRITTEN_OUT:
            numbers = " ".join(repr(value).removesuffix(".0") for value in flat.tolist())
            return _Array(kind, array.shape, numbers)
        entry = _Array(kind, array.shape, offset=self._size, crc=zlib.crc32(flat.data))
        self.blobs.append(flat.data.cast("B"))
        self._size += flat.nbytes
        return entry


def read_array(tail: memoryview, wanted: object, value: object) -> NDArray[Any]:
    """A decoding hook, given the bytes that follow the JSON."""
    array = msgspec.convert(value, _Array)
    if array.offset < 0:
        flat = np.array(array.numbers.split(), _TYPES[array.kind])
    else:
        flat = np.frombuffer(tail, _TYPES[array.kind], math.prod(array.shape), array.offset)
        if zlib.crc32(flat.data) != array.crc:
            raise ValueError("a checksum is wrong")
    return np.require(flat.reshape(array.shape, order="F"), requirements="A")
