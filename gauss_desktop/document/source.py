"""The file that a study's rows were read from, and what has become of it since."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PureWindowsPath
from typing import Literal, NamedTuple


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    """A file as it was when it was read.

    `reading` has the reader's options that the user chose, by name. `relative` is the way to the
    file from the project's folder, and is set only on the way to and from a project file.
    `chosen` says that the user named the file while this program ran, and is never saved.
    """

    path: str
    size: int
    modified_ns: int
    sha256: str
    reading: Mapping[str, object] = field(default_factory=dict)
    relative: str = ""
    chosen: bool = False

    @property
    def name(self) -> str:
        """The file's name, whichever system wrote the path."""
        return PureWindowsPath(self.path).name


class SourceStatus(NamedTuple):
    """What a look at a source found, with a sentence that says so."""

    state: Literal["same", "changed", "absent", "unchecked"]
    text: str
