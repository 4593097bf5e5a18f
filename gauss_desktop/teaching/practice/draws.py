"""Random choices that are the same on every machine, and with every version of every library."""

import hashlib
import itertools
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Draws:
    """Each choice is a SHA-256 hash of the seed and a counter, and so does not reveal the seed."""

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._counter = itertools.count()

    def integer(self, low: int, high: int) -> int:
        """An integer from `low` to `high`, with both included."""
        digest = hashlib.sha256(f"{self._seed}/{next(self._counter)}".encode()).digest()
        return low + int.from_bytes(digest, "big") % (high - low + 1)

    def integers(self, low: int, high: int, size: int) -> list[int]:
        return [self.integer(low, high) for _ in range(size)]

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def sample(self, options: Sequence[T], size: int) -> list[T]:
        """`size` of the options, drawn without replacement."""
        left = list(options)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(size)]
