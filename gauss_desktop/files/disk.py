"""Reading and writing whole files, with failures turned into refusals."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copymode
from uuid import uuid4

from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted

MAX_BYTES = 3_000_000_000


class WrongEncoding(Refusal):
    pass


@contextmanager
def trying(verb: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Cannot {verb} {quoted(path.name)}: {error.strerror}.") from error


def _within_limit(path: Path) -> Path:
    if path.stat().st_size > MAX_BYTES:
        raise Refusal(f"{quoted(path.name)} is over the limit of {MAX_BYTES // 10**9} GB.")
    return path


def read_bytes(path: Path) -> bytes:
    with trying("read", path):
        return _within_limit(path).read_bytes()


def read_text(path: Path, encoding: str = "") -> str:
    try:
        with trying("read", path):
            return _within_limit(path).read_text(encoding or "utf-8-sig").removeprefix("\ufeff")
    except LookupError as error:
        raise Refusal(f"There is no text encoding called {quoted(encoding)}.") from error
    except UnicodeError as error:
        raise WrongEncoding(
            f"{quoted(path.name)} is not {encoding or 'UTF-8'} text. "
            "Choose its encoding (--encoding), such as windows-1252 or utf-16."
        ) from error


def write(path: Path, *parts: bytes | memoryview) -> None:
    """Replace the file in one step, so that a failure leaves the old one whole."""
    with trying("write", path):
        if path.exists() and not path.is_file():  # A pipe or a device has nothing to replace.
            path.write_bytes(b"".join(parts))
            return
        path = path.resolve()
        draft = path.with_name(f".{path.name[:100]}.{uuid4().hex[:8]}.part")
        try:
            with draft.open("wb") as file:
                file.writelines(parts)
                file.flush()
                os.fsync(file.fileno())
            if path.exists():
                copymode(path, draft)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
