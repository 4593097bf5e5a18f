"""Time from launch until the points are on the screen.

python -m build_scripts.trials.first_frame COMMAND ...

Each COMMAND is one quoted argument. They take turns, so that they meet the same load.
"""

import shlex
import statistics
import sys
import time

from build_scripts.trials.desktop import Desktop, new_desktop, running, wait_until
from build_scripts.trials.tour import THIRD_CLASS

RUNS = 15


def first_frame(desktop: Desktop, command: str) -> float:
    def drawn() -> bool:
        return bool((desktop.pixels[::4, ::4] & 0xFFFFFF == THIRD_CLASS).any())

    wait_until(lambda: not drawn(), "an empty screen")
    start = time.perf_counter()
    with running(shlex.split(command), env=desktop.environment):
        wait_until(drawn, "the first frame", pause=0.005)
        return time.perf_counter() - start


def main(commands: list[str]) -> None:
    with new_desktop() as desktop:
        rounds = [[first_frame(desktop, command) for command in commands] for _ in range(RUNS + 1)]
    for command, (_, *times) in zip(commands, zip(*rounds, strict=True), strict=True):
        middle = statistics.median(times)  # The first run only fills the caches.
        print(f"{middle:.2f} s ({min(times):.2f} to {max(times):.2f})  {command}")


if __name__ == "__main__":
    main(sys.argv[1:])
