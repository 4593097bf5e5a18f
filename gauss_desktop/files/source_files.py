"""Recording a source file, and finding it again from a project that has moved."""

import hashlib
import os
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from stat import S_ISREG

from gauss_desktop.document.lesson import Project
from gauss_desktop.document.source import Source
from gauss_desktop.files import disk
from gauss_desktop.files.places import is_local
from gauss_desktop.progress import steps

_PIECE = 8_000_000


def absolute(path: Path) -> Path:
    """Links are kept, since "latest.csv" may point elsewhere tomorrow. No disk is touched."""
    return Path(os.path.normpath(path.absolute()))


def plain_status(path: Path) -> os.stat_result | None:
    """The status of an ordinary file. None for a folder, a pipe, a device or nothing at all."""
    with suppress(OSError, ValueError):
        status = path.stat()
        if S_ISREG(status.st_mode):
            return status
    return None


def record(path: Path, reading: Mapping[str, object]) -> Source | None:
    """The file as it is now, or None if it is not one that could be read a second time.

    Call it before reading the table. A change in between is then noticed later, and not missed.
    """
    status = plain_status(path)
    if status is None or status.st_size > disk.MAX_BYTES:
        return None
    digest = hashlib.sha256()
    with disk.trying("read", path), path.open("rb") as file:
        for _ in steps(range(0, status.st_size, _PIECE)):
            digest.update(file.read(_PIECE))
    whole = str(absolute(path))
    return Source(whole, status.st_size, status.st_mtime_ns, digest.hexdigest(), reading)


def saved_in(project: Project, folder: Path) -> Project:
    """The project with the way to each source from the folder that it is being saved in."""

    def with_relative(source: Source) -> Source:
        if not Path(source.path).is_absolute():  # It was written on another system.
            return source
        try:
            return replace(source, relative=Path(os.path.relpath(source.path, folder)).as_posix())
        except ValueError:  # It is on another drive.
            return replace(source, relative="")

    return _with_sources(project, with_relative)


def opened_in(project: Project, folder: Path) -> Project:
    """The project with each source that has moved along with it at its new place."""

    def found(source: Source) -> Source:
        near = absolute(folder / source.relative)
        if not source.relative or str(near) == source.path:
            return source
        beside = near.is_relative_to(absolute(folder))
        if is_local(near):
            moved = plain_status(near) is not None
        else:  # On a network drive that another computer knows by another name.
            moved = beside and not is_local(Path(source.path))
        return replace(source, path=str(near)) if moved else source

    return _with_sources(project, found)


def _with_sources(project: Project, change: Callable[[Source], Source]) -> Project:
    studies = {
        kind: replace(
            study,
            source=study.source and change(study.source),
            test_source=study.test_source and change(study.test_source),
        )
        for kind, study in project.studies.items()
    }
    return replace(project, studies=studies)
