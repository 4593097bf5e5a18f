"""Share work among the cores. It suits NumPy and Polars, which release Python's lock."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from gauss_desktop.progress import steps, stopper

T = TypeVar("T")
R = TypeVar("R")

MAX_THREADS = 4


def in_parallel(work: Callable[[T], R], items: Sequence[T]) -> list[R]:
    """The work's results in order, with progress. The first failure in that order is raised."""
    if len(items) == 1:
        return [work(items[0])]
    threads = min(os.cpu_count() or 1, MAX_THREADS)
    pool = ThreadPoolExecutor(threads, initializer=stopper.set, initargs=(stopper.get(),))
    try:
        return [future.result() for future in steps([pool.submit(work, item) for item in items])]
    finally:
        pool.shutdown(cancel_futures=True)
