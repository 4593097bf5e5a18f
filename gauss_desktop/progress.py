"""Lets long work report how far it is, and be cancelled, without knowing who is watching."""

from collections.abc import Callable, Collection, Iterator
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")

# Called with the share done. It may raise in order to stop the work.
watcher: ContextVar[Callable[[float], None]] = ContextVar("watcher", default=lambda _: None)
# It raises if the work has been cancelled.
stopper: ContextVar[Callable[[], None]] = ContextVar("stopper", default=lambda: None)
_span: ContextVar[tuple[float, float]] = ContextVar("span", default=(0.0, 1.0))


def steps(items: Collection[T]) -> Iterator[T]:
    """Yield `items`, reporting before each. Loops may nest."""
    start, size = _span.get()
    try:
        for i, item in enumerate(items):
            _span.set((start + size * i / len(items), size / len(items)))
            watcher.get()(start + size * i / len(items))
            yield item
    finally:
        _span.set((start, size))


def check() -> None:
    """Stop here if the work has been cancelled. For loops too small a part of it to report."""
    stopper.get()()


def commit() -> None:
    """Stop here if the work has been cancelled. After this it is too late to cancel."""
    watcher.get()(1.0)
