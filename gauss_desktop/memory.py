"""Estimate the memory that a value keeps alive, quickly enough to do so for every edit."""

import gc
import sys
from collections.abc import Iterable
from enum import Enum
from types import FunctionType, ModuleType

import numpy as np

_MAX_VISITED = 24  # Of a long collection's members. The others are taken to be like them.


def size_of(value: object, shared: Iterable[object] = ()) -> int:
    """The bytes of `value` and of all that it refers to, without the `shared` objects."""
    seen = set(map(id, shared))

    def visit(found: object) -> float:
        if id(found) in seen or isinstance(found, type | ModuleType | Enum):
            return 0
        seen.add(id(found))
        if isinstance(found, np.ndarray):
            return found.nbytes
        members = _members(found)
        visited = members
        if isinstance(found, list | tuple | dict | set | frozenset):
            visited = members[:: len(members) // _MAX_VISITED | 1]  # Odd: keys and values alike.
        inside = sum(map(visit, visited)) * len(members) / max(len(visited), 1)
        return sys.getsizeof(found) + inside

    return round(visit(value))


def _members(value: object) -> list[object]:
    if isinstance(value, FunctionType):  # Its globals would be there anyway.
        return [*(value.__closure__ or ()), value.__defaults__]
    return gc.get_referents(value)
