"""An X server and window manager of our own, with a real mouse and keyboard."""

import os
import struct
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

WIDTH = 1440
HEIGHT = 900


@contextmanager
def running(command: Sequence[str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def wait_until(condition: Callable[[], object], claim: str, pause: float = 0.1) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit(f"FAILED: waited a minute for {claim}")
        time.sleep(pause)


class Desktop:
    def __init__(self, display: str, framebuffer: Path) -> None:
        self.environment = os.environ | {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb"}
        with framebuffer.open("rb") as file:  # In xwd's format: a header, a palette, the pixels.
            header = struct.unpack(">20I", file.read(80))
        start = header[0] + 12 * header[19]
        self.pixels: NDArray[np.uint32] = np.memmap(
            framebuffer, np.uint32, "r", start, (HEIGHT, WIDTH)
        )

    def do(self, *words: object) -> str:
        command = ["xdotool", *map(str, words)]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True)
        return done.stdout.strip()

    def title(self) -> str:
        return self.do("getactivewindow", "getwindowname")

    def wait_for(self, title: str) -> None:
        wait_until(lambda: title in self.title(), f"a window called {title}")
        time.sleep(0.3)  # A window is active a moment before it takes keys.

    def press(self, *keys: str) -> None:
        self.do("key", "--delay", 150, *keys)

    def enter(self, text: object) -> None:
        self.do("type", text)
        self.press("Return")

    def drag(self, x: int, y: int, right: int, down: int) -> None:
        self.do("mousemove", x, y, "sleep", 0.2, "mousedown", 1)
        for step in range(1, 11):
            self.do("mousemove", x + right * step // 10, y + down * step // 10, "sleep", 0.03)
        self.do("mouseup", 1)

    def find(self, colour: int, side: int) -> list[tuple[int, int]]:
        """The centres of the solid squares of `colour`, from the top down."""
        solid = self.pixels & 0xFFFFFF == colour
        for _ in range(side - 1):
            solid = solid[1:, 1:] & solid[:-1, 1:] & solid[1:, :-1] & solid[:-1, :-1]
        return [(x + side // 2, y + side // 2) for y, x in np.argwhere(solid).tolist()]

    def photograph(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        content = (self.pixels | 0xFF000000).tobytes()
        QImage(content, WIDTH, HEIGHT, QImage.Format.Format_RGB32).save(str(path))


@contextmanager
def new_desktop() -> Iterator[Desktop]:
    with TemporaryDirectory() as folder:
        screen = ["-screen", "0", f"{WIDTH}x{HEIGHT}x24", "-fbdir", folder, "-noreset"]
        with running(["Xvfb", "-displayfd", "1", *screen], stdout=subprocess.PIPE) as server:
            assert server.stdout
            desktop = Desktop(f":{int(server.stdout.readline())}", Path(folder, "Xvfb_screen0"))
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
            with running(["openbox"], env=desktop.environment, **quiet):
                wait_until(lambda: desktop.do("get_num_desktops"), "the window manager")
                yield desktop
