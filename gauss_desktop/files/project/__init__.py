"""The .gauss file: JSON, followed by a NUL and the bytes of any large arrays."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from gauss_desktop.document.lesson import Project
from gauss_desktop.files import disk
from gauss_desktop.files.file_types import PROJECT_FORMAT as FORMAT
from gauss_desktop.files.project import structs, version_1
from gauss_desktop.files.project.arrays import ArrayWriter, read_array
from gauss_desktop.files.project.checks import check_data, checked
from gauss_desktop.files.project.reading import from_structs
from gauss_desktop.files.project.writing import shown_only, to_structs
from gauss_desktop.files.source_files import opened_in, saved_in
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted

VERSION = 2
# The structs of each version, and the migration from each to the next.
_STRUCTS: dict[int, type] = {1: version_1.Project, 2: structs.Project}
_MIGRATIONS: dict[int, Callable[[Any], Any]] = {1: version_1.migrate}


class _Envelope(msgspec.Struct, forbid_unknown_fields=True):
    format: str
    version: int
    project: msgspec.Raw


def encode(project: Project) -> list[bytes | memoryview]:
    """The file's content, in parts. It refuses rather than give a file that would not open."""
    try:
        project = checked(project.with_scenes(shown_only))
        for study in (*project.studies.values(), *(scene.study for scene in project.scenes)):
            check_data(study.schema, study.dataset, study.test_dataset)
    except ValueError as error:
        raise Refusal(
            f"The project cannot be saved: {error}. Undo the last change and try again."
        ) from error
    arrays = ArrayWriter()
    body = msgspec.to_builtins(to_structs(project), enc_hook=arrays)
    envelope = {"format": FORMAT, "version": VERSION, "project": body}
    try:
        text = msgspec.json.encode(envelope)
    except UnicodeEncodeError:  # A title can come from a file name that is not UTF-8.
        text = json.dumps(envelope, ensure_ascii=False).encode(errors="replace")
    return [msgspec.json.format(text, indent=1), b"\n\0" if arrays.blobs else b"\n", *arrays.blobs]


def decode(content: bytes, name: str) -> Project:
    """Read a file of any released version."""
    if FORMAT.encode() not in content[:200]:
        raise Refusal(f"{quoted(name)} is not a Gauss Desktop project.")
    end = content.find(b"\0") % (len(content) + 1)
    hook = partial(read_array, memoryview(content)[end + 1 :])
    try:
        envelope = msgspec.json.decode(memoryview(content)[:end], type=_Envelope)
        if envelope.version > VERSION:
            raise Refusal(
                f"{quoted(name)} was saved by a later version of Gauss Desktop. Update to open it."
            )
        stored: Any = msgspec.json.decode(
            envelope.project, type=_STRUCTS[envelope.version], dec_hook=hook
        )
        for version in range(envelope.version, VERSION):
            stored = _MIGRATIONS[version](stored)
        return checked(from_structs(stored))
    except (msgspec.DecodeError, ValueError, LookupError, OverflowError, RecursionError) as error:
        raise Refusal(f"{quoted(name)} is damaged: {str(error)[:200]}.") from error


def save(path: Path, project: Project) -> None:
    disk.write(path, *encode(saved_in(project, path.parent)))


def load(path: Path) -> Project:
    return opened_in(decode(disk.read_bytes(path), path.name), path.parent)
