"""The .gauss file: JSON, followed by a NUL and the bytes of any large arrays."""

import json
import math
import zlib
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, get_origin

import msgspec
import numpy as np

from gauss_desktop.document.lesson import Project
from gauss_desktop.document.library import Library
from gauss_desktop.document.study import Study
from gauss_desktop.files import disk
from gauss_desktop.files.project_checks import checked, with_sound_views
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted

FORMAT = "gauss-desktop-project"
VERSION = 1
_MAX_WRITTEN_OUT = 2000
_TYPES = {"f": "<f8", "i": "<i4"}


@dataclass(frozen=True, slots=True)
class _Array:
    """In column order: written out in `numbers`, or else at `offset` after the JSON."""

    kind: str
    shape: tuple[int, ...]
    numbers: str = ""
    offset: int = -1
    crc: int = 0


@dataclass(frozen=True, slots=True)
class _Envelope:
    format: str
    version: int
    project: msgspec.Raw


def encode(project: Project) -> list[bytes | memoryview]:
    """The file's content, in parts, so that large arrays are not copied."""
    blobs: list[memoryview] = []
    stored: dict[int, dict[str, Any]] = {}  # Steps of a lesson often share their points.

    def plain(value: Any) -> Any:
        if isinstance(value, Library):
            return list(value.texts)
        if isinstance(value, np.generic):
            return value.item()
        if id(value) not in stored:
            flat = value.astype(_TYPES[value.dtype.kind], copy=False).ravel("F")
            entry = stored[id(value)] = {"kind": value.dtype.kind, "shape": value.shape}
            if flat.size <= _MAX_WRITTEN_OUT:
                entry["numbers"] = " ".join(repr(v).removesuffix(".0") for v in flat.tolist())
            else:
                entry |= {"offset": sum(map(len, blobs)), "crc": zlib.crc32(flat)}
                blobs.append(flat.data.cast("B"))
        return stored[id(value)]

    body = msgspec.to_builtins(
        project.with_studies(_without_removed_rows), enc_hook=plain, order="deterministic"
    )
    envelope = {"format": FORMAT, "version": VERSION, "project": body}
    try:
        text = msgspec.json.encode(envelope)
    except UnicodeEncodeError:  # A title can come from a file name that is not UTF-8.
        text = json.dumps(envelope, ensure_ascii=False).encode(errors="replace")
    return [msgspec.json.format(text, indent=1), b"\n\0" if blobs else b"\n", *blobs]


def _without_removed_rows(study: Study) -> Study:
    """Undo needs their names and texts, but a file that is handed on must not give them away."""
    if study.schema.row_names:
        origins = set(study.points.origins.tolist())
        names = [name if i in origins else "" for i, name in enumerate(study.schema.row_names)]
        study = replace(study, schema=replace(study.schema, row_names=tuple(names)))
    if study.library is None:
        return study
    used = {i for points in (study.points, study.test) if points for i in points.origins.tolist()}
    texts = [text if i in used else "" for i, text in enumerate(study.library.texts)]
    return replace(study, library=Library(texts))


def decode(content: bytes, name: str) -> Project:
    end = content.find(b"\0") % (len(content) + 1)
    text = memoryview(content)[:end]
    tail = memoryview(content)[end + 1 :]
    if FORMAT.encode() not in content[:200]:
        raise Refusal(f"{quoted(name)} is not a Gauss Desktop project.")

    def rich(wanted: Any, value: Any) -> Any:
        if wanted is Library:
            return Library(msgspec.convert(value, list[str]))
        if np.ndarray not in (wanted, get_origin(wanted)):
            raise NotImplementedError
        array = msgspec.convert(value, _Array)
        if array.offset < 0:
            flat = np.array(array.numbers.split(), _TYPES[array.kind])
        else:
            flat = np.frombuffer(tail, _TYPES[array.kind], math.prod(array.shape), array.offset)
            if zlib.crc32(flat.data) != array.crc:
                raise ValueError("a checksum is wrong")
        return np.require(flat.reshape(array.shape, order="F"), requirements="A")

    try:
        envelope = msgspec.json.decode(text, type=_Envelope)
        if envelope.version != VERSION:
            raise Refusal(
                f"{quoted(name)} was saved by a later version of Gauss Desktop. Update to open it."
            )
        return checked(msgspec.json.decode(envelope.project, type=Project, dec_hook=rich))
    except (msgspec.DecodeError, ValueError, KeyError, OverflowError, RecursionError) as error:
        raise Refusal(f"{quoted(name)} is damaged: {str(error)[:200]}.") from error


def checked_content(project: Project) -> list[bytes | memoryview]:
    """What `encode` gives, once it is known that the file will open."""
    project = with_sound_views(project)
    try:
        checked(project)
    except ValueError as error:  # Never put a file that cannot be opened in place of one that can.
        raise Refusal(
            f"The project cannot be saved: {error}. Undo the last change and try again."
        ) from error
    return encode(project)


def save(path: Path, project: Project) -> None:
    disk.write(path, *checked_content(project))


def is_project(path: Path) -> bool:
    """Whether a file starts as a project does, whatever its name."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return f'"format": "{FORMAT}"'.encode() in file.read(200)
    return False


def load(path: Path) -> Project:
    return decode(disk.read_bytes(path), path.name)
