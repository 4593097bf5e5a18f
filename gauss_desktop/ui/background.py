"""The window's cache, which leaves slow calls to other threads."""

from collections.abc import Callable
from typing import Any

from gauss_desktop.scenes.cache import Cache, Call, Effort
from gauss_desktop.ui.jobs import FOLLOWING_POOL, LONG_POOL, Job


class BackgroundCache(Cache):
    """`finished` is called, from a worker, when a pending result is ready.

    While `paused`, as during a drag, no job is started.
    """

    def __init__(self, finished: Callable[[], None]) -> None:
        super().__init__()
        self.paused = False
        self.halted: set[Call] = set()  # What the user cancelled, so is not started again.
        self._finished = finished
        self._jobs: dict[Call, Job[Any]] = {}
        self._failed: dict[Call, Job[Any]] = {}

    @property
    def pending(self) -> list[Job[Any]]:
        """The jobs whose results have not been shown yet."""
        return list(self._jobs.values())

    def sweep(self, data: object) -> None:
        """Also cancel the work that the frame did not ask for."""
        for call in self._jobs.keys() - self._used:
            self._jobs.pop(call).cancel()
        self.halted &= self._used
        self._failed = {call: job for call, job in self._failed.items() if call in self._used}
        super().sweep(data)

    def halt(self) -> None:
        """Cancel all work, and do not start it again until `resume`."""
        while self._jobs:
            call, job = self._jobs.popitem()
            self.halted.add(call)
            job.cancel()

    def resume(self) -> None:
        self.halted.clear()

    def _compute(self, call: Call, effort: Effort) -> None:
        if call in self._failed:  # Raise it again, rather than run it again for ever.
            self._failed[call].future.result()
        elif call in self._jobs:
            self._collect(call)
        elif effort is Effort.CHEAP:
            super()._compute(call, effort)
        elif not self.paused and call not in self.halted:
            pool = LONG_POOL if effort is Effort.LONG else FOLLOWING_POOL
            self._jobs[call] = Job(call.run, self._finished, pool)

    def _collect(self, call: Call) -> None:
        if self._jobs[call].future.done():
            job = self._jobs.pop(call)
            if job.future.exception():
                self._failed[call] = job
            self._results[call] = job.future.result()
