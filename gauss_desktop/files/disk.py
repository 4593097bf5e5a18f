"""Reading and writing whole files, with failures turned into refusals."""

import glob
import gzip
import io
import os
import time
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import chain, islice
from pathlib import Path
from shutil import copymode
from stat import S_ISREG
from typing import NamedTuple
from uuid import uuid4

from gauss_desktop import progress
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted

MAX_BYTES = 3_000_000_000
_IN_USE = (5, 32, 33)  # Windows: access denied, a sharing violation and a lock violation.
_STALE_SECONDS = 60  # A younger draft may belong to a write that is under way.


class WrongEncoding(Refusal):
    pass


class ChangedOnDisk(Refusal):
    pass


class Stamp(NamedTuple):
    """Tells one version of a file from another."""

    inode: int
    size: int
    modified_ns: int


@contextmanager
def trying(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if getattr(error, "winerror", None) in _IN_USE and path.is_file():
            raise Refusal(
                f"Cannot {verb} {quoted(path.name)}: {error.strerror}. "
                "If it is open in another program, such as Excel, close it there and try again."
            ) from error
        raise Refusal(f"Cannot {verb} {quoted(path.name)}: {error.strerror}.") from error


def _check_size(size: int, path: Path) -> None:
    if size > MAX_BYTES:
        raise Refusal(f"{quoted(path.name)} is over the limit of {MAX_BYTES // 10**9} GB.")


def read_bytes(path: Path) -> bytes:
    with trying("read", path):
        _check_size(path.stat().st_size, path)
        return path.read_bytes()


def read_text(path: Path, encoding: str = "") -> str:
    return decoded(read_bytes(path), path, encoding)


def unzipped(content: bytes, path: Path) -> bytes:
    """What the gzip file `path` holds, given its bytes."""
    try:
        with gzip.open(io.BytesIO(content)) as file:
            pieces = list(islice(iter(lambda: file.read(10**7), b""), MAX_BYTES // 10**7 + 1))
    except (OSError, EOFError, zlib.error) as error:
        raise Refusal(f"{quoted(path.name)} is not a gzip file, or is damaged.") from error
    _check_size(sum(map(len, pieces)), path)
    return b"".join(pieces)


def decoded(content: bytes, path: Path, encoding: str = "") -> str:
    """The text of `path`, given its bytes, with every kind of line end as \\n."""
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding or "utf-8-sig").read()
        return text.removeprefix("\ufeff")
    except LookupError as error:
        raise Refusal(f"There is no text encoding called {quoted(encoding)}.") from error
    except UnicodeError as error:
        raise WrongEncoding(
            f"{quoted(path.name)} is not {encoding or 'UTF-8'} text. "
            "Choose its encoding (--encoding), such as windows-1252 or utf-16."
        ) from error


def stamp(path: Path) -> Stamp | None:
    """The file's present stamp, or None if there is no such file."""
    with trying("read", path):
        status = _status(path)
    return Stamp(status.st_ino, status.st_size, status.st_mtime_ns) if status else None


def check_target(path: Path, protected: Mapping[Path, str]) -> None:
    """Refuse to replace a file that is write-protected, is `protected`, or is in a folder that is.

    `protected` gives each path its reason, as the rest of a sentence that starts with the name.
    """
    with trying("write", path):
        status = _status(path)
        if status is None or not S_ISREG(status.st_mode):
            return
        resolved = path.resolve()
        for other, reason in protected.items():
            if any(same_file(place, other) for place in (resolved, *resolved.parents)):
                raise Refusal(f"{quoted(path.name)} {reason}. Choose another name.")
        # The mode counts for an administrator too, whom the system would let write.
        if not status.st_mode & 0o222 or not os.access(path, os.W_OK):
            raise Refusal(f"{quoted(path.name)} is write-protected. Choose another name.")


def same_file(one: Path, other: Path) -> bool:
    """Whether both exist, and are one file under any names."""
    try:
        return one.samefile(other)
    except OSError:
        return False


def write(
    path: Path,
    *parts: bytes | memoryview | Iterator[bytes],
    protected: Mapping[Path, str] | None = None,
    expected: Stamp | None = None,
) -> Stamp | None:
    """Write a whole file, and return its stamp. Every file that the user gets is written here.

    The file is replaced in one step, so a failure or a cancellation leaves the old one whole.
    It must pass `check_target`, and if it exists must have any stamp that is `expected`.
    """
    check_target(path, protected or {})
    pieces = chain.from_iterable(part if isinstance(part, Iterator) else [part] for part in parts)
    with trying("write", path):
        if path.exists() and not path.is_file():  # A pipe or a device has nothing to replace.
            progress.commit()
            path.write_bytes(b"".join(pieces))
            return None
        target = path.resolve()
        stem = target.name[:50]  # At four bytes a character, the draft's name fits in 255.
        remove_stale_drafts(target.parent, glob.escape(stem))
        draft = target.with_name(f".{stem}.{uuid4().hex[:8]}.part")
        try:
            with draft.open("wb") as file:
                file.writelines(pieces)
                file.flush()
                os.fsync(file.fileno())
            if present := stamp(target):
                if expected and present != expected:
                    raise ChangedOnDisk(f"{quoted(path.name)} has been changed by someone else.")
                copymode(target, draft)
            progress.commit()
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    return stamp(target)


def remove_stale_drafts(folder: Path, names: str = "*") -> None:
    """Remove the drafts that killed processes left, of files whose names match this pattern."""
    with suppress(OSError):
        for draft in folder.glob(f".{names}.{'[0-9a-f]' * 8}.part"):
            if time.time() - draft.stat().st_mtime > _STALE_SECONDS:
                draft.unlink()


def _status(path: Path) -> os.stat_result | None:
    """Unlike `Path.exists`, this does not take a loop of links for a missing file."""
    try:
        return path.stat()
    except FileNotFoundError:
        return None
