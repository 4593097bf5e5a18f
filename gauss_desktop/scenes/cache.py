"""Results, remembered by the function and the arguments that gave them.

The key is the call itself, and a closure is refused. So a result can depend on nothing that its
key leaves out, and is never stale.
"""

from collections import Counter
from collections.abc import Callable, Hashable
from enum import Enum, auto
from types import FunctionType
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from gauss_desktop.memory import size_of
from gauss_desktop.refusal import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_MAX_SPARE = 5  # Results of one function that the last frame did not use.
_MAX_SPARE_BYTES = 200_000_000  # Of all such results together.


class Effort(Enum):
    """How long a call takes: a small part of a frame, one pass over many rows, or many passes."""

    CHEAP = auto()
    SLOW = auto()
    LONG = auto()


class Call(NamedTuple):
    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]

    @staticmethod
    def of(function: Callable[..., Any], arguments: tuple[Any, ...]) -> "Call":
        if not isinstance(function, FunctionType) or "<" in function.__qualname__:
            raise TypeError(f"{function!r} could depend on more than its arguments")
        return Call(function, arguments)

    def run(self) -> Any:
        """The function's result, or the refusal that it raised."""
        try:
            return self.function(*self.arguments)
        except Refusal as refusal:
            return refusal.with_traceback(None)


class Cache:
    """Works everything out at once. The window's own cache leaves slow calls to other threads."""

    def __init__(self) -> None:
        self._results: dict[Call, Any] = {}  # The oldest first.
        self._sizes: dict[Call, int] = {}  # Of the spare results.
        self._used: set[Call] = set()
        self._data: object = None

    def __len__(self) -> int:
        return len(self._results)

    def get(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The result of a quick call that never refuses."""
        call = Call.of(function, arguments)
        self._used.add(call)
        if call not in self._results:
            self._results[call] = function(*arguments)
        result: T = self._results[call]
        return result

    def request(
        self, effort: Effort, function: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> T | Refusal | None:
        """The result of a call that may be slow, its refusal, or None while it is pending."""
        call = Call.of(function, arguments)
        self._used.add(call)
        if call not in self._results:
            self._compute(call, effort)
        return self._results.get(call)

    def latest(self, function: Callable[..., T], *leading: Hashable) -> T | None:
        """The newest result for arguments that start with these, to show while one is pending."""
        for call in reversed(list(self._results)):  # A copy, as two threads may share a frame.
            if call.function is function and call.arguments[: len(leading)] == leading:
                self._used.add(call)
                result: T = self._results[call]
                return result
        return None

    def sweep(self, data: object) -> None:
        """End a frame that showed `data`. Of what it did not use, keep a little for a return.

        Once the data have changed none of that is kept, since it would hold the old rows in memory.
        """
        room = _MAX_SPARE if data == self._data else 0
        spare = Counter[object]()
        sizes = {}
        free = _MAX_SPARE_BYTES
        for call in [call for call in reversed(self._results) if call not in self._used]:
            spare[call.function] += 1
            if spare[call.function] <= room and (size := self._size(call)) <= free:
                sizes[call] = size
                free -= size
            else:
                del self._results[call]
        self._sizes = sizes
        self._data = data
        self._used.clear()

    def _size(self, call: Call) -> int:
        return self._sizes.get(call) or size_of(self._results[call], shared=call.arguments)

    def _compute(self, call: Call, effort: Effort) -> None:
        self._results[call] = call.run()
