"""The lessons that ship with the app. Listing them builds no scene."""

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gauss_desktop.document.lesson import Lesson
from gauss_desktop.locations import RESOURCES
from gauss_desktop.refusal import Refusal

FOLDER = RESOURCES / "lessons"


class ShippedLesson(NamedTuple):
    path: Path
    title: str
    length: int

    @property
    def lesson(self) -> Lesson:
        return _read(self.path)


@cache
def shipped() -> list[ShippedLesson]:
    """The shipped lessons, in the order of their files' names."""
    return sorted(map(_listed, FOLDER.glob("*.toml")))


def _listed(path: Path) -> ShippedLesson:
    try:
        script = tomllib.loads(path.read_text("utf-8"))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"{path.name}: {error}") from error
    return ShippedLesson(path, script.get("title", path.stem), len(script.get("step", ())))


@cache
def _read(path: Path) -> Lesson:
    # The readers of tables and projects would delay the first frame.
    from gauss_desktop.teaching.lesson_script import read_lesson

    return read_lesson(path.read_text("utf-8"), path.name)
