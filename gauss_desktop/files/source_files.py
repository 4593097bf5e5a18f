"""Recording a source file, and finding it again from a project that has moved."""

import hashlib
import os
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from stat import S_ISREG
from typing import NamedTuple

from gauss_desktop.document.lesson import Project
from gauss_desktop.document.source import Source, SourceStatus
from gauss_desktop.files import disk
from gauss_desktop.files.places import is_local
from gauss_desktop.progress import steps
from gauss_desktop.refusal import Refusal

_PIECE = 8_000_000


class Look(NamedTuple):
    """What a look at a file found, the size and time that it had, and how long reading it took."""

    status: SourceStatus
    stamp: tuple[int, int] | None = None
    seconds: float = 0.0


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
    return Source(
        whole, status.st_size, status.st_mtime_ns, digest.hexdigest(), reading, chosen=True
    )


def may_look_at(source: Source) -> bool:
    """A project can name any path, and a look at one on a network would reach out unasked."""
    return source.chosen or is_local(Path(source.path))


def look_at(source: Source, last: Look | None, describe: Callable[[], str]) -> Look:
    """What has become of a source. It is read only if it has been touched since the `last` look.

    `describe` says how a file whose bytes have changed differs.
    """
    path = Path(source.path)
    name = source.name
    if path.is_absolute() and not may_look_at(source):
        text = f"{name} is not on a local disk, so is read only when you ask."
        return Look(SourceStatus("unchecked", text))
    status = plain_status(path) if path.is_absolute() else None
    if status is None:
        return Look(SourceStatus("absent", f"{name} was not found. The project has all its rows."))
    stamp = status.st_size, status.st_mtime_ns
    if last and last.stamp == stamp:
        return last
    same = SourceStatus("same", f"{name} is up to date.")
    if stamp == (source.size, source.modified_ns):
        return Look(same, stamp)
    start = time.monotonic()
    try:
        now = record(path, {}) if status.st_size == source.size else None
    except Refusal as refusal:
        return Look(SourceStatus("unchecked", str(refusal)))
    found = same if now and now.sha256 == source.sha256 else SourceStatus("changed", describe())
    return Look(found, stamp, time.monotonic() - start)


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
