"""Where a command's result and notes go."""

import errno
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from gauss_desktop.files import disk
from gauss_desktop.refusal import Refusal


def print_notes(notes: Iterable[str]) -> None:
    """Print to standard error. If that is closed or full, the command goes on without them."""
    if sys.stderr is None:
        return
    try:
        for note in notes:
            print(note, file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def check_output(args: Namespace, suffixes: list[str]) -> None:
    """Refuse, before any work is done, an output that could not be written."""
    if args.output is None:
        if sys.stdout is None:
            raise Refusal("Standard output is closed. Name a file with -o.")
        return
    if args.output.suffix and args.output.suffix.lower() not in map(str.lower, suffixes):
        raise Refusal(f"The output file must end in {' or '.join(suffixes)}.")
    disk.check_target(args.output, _inputs(args))


def write_result(args: Namespace, content: bytes | Iterator[bytes]) -> None:
    if args.output:
        disk.write(args.output, content, protected=_inputs(args))
    else:
        for part in [content] if isinstance(content, bytes) else content:
            flush_output(part)


def flush_output(content: bytes = b"") -> None:
    """Send all that has been printed to standard output, and then `content`."""
    if sys.stdout is None:
        return
    try:
        sys.stdout.flush()
        if content:
            sys.stdout.buffer.write(content)
            sys.stdout.flush()
    except OSError as error:
        _discard(sys.stdout)
        if not _is_closed_pipe(error):
            raise Refusal(f"Cannot write to standard output: {error.strerror}.") from error


def _is_closed_pipe(error: OSError) -> bool:
    """Whether the reader, such as `head`, has had enough."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL
    return on_windows or isinstance(error, BrokenPipeError)


def _inputs(args: Namespace) -> dict[Path, str]:
    paths = (getattr(args, name, None) for name in ("table", "parameters", "test", "data"))
    return {path: "would overwrite the input" for path in paths if path}


def _discard(stream: TextIO) -> None:
    """Send the stream nowhere, or Python would try it again at exit and print the error."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
