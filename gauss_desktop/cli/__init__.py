"""The command. It opens the window, or runs a subcommand without importing Qt."""

import atexit
import gc
import os
import sys
from collections.abc import Sequence

from gauss_desktop.cli.output import flush_output, print_notes
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted

_REFUSED = 2
_INTERRUPTED = 130  # What a shell reports for Ctrl+C.


def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except Refusal as refusal:
        return _refuse(str(refusal))
    except OSError as error:
        if error.filename is None:
            raise
        return _refuse(f"Cannot use {quoted(os.fsdecode(error.filename))}: {error.strerror}.")
    except MemoryError:
        return _refuse("There is not enough memory.")
    except KeyboardInterrupt:
        return _INTERRUPTED


def _run(argv: Sequence[str]) -> int:
    # Our products are small. On a busy machine, threads made them thirty times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes many objects and no garbage, and collecting took a tenth of a short command.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    # These load NumPy, which reads that setting only once.
    from gauss_desktop.cli import arguments, commands

    try:
        args = arguments.parse(argv)
    finally:
        flush_output()  # --help and --version print, and then exit.
    return commands.run(args)


def _refuse(reason: str) -> int:
    print_notes([f"gauss-desktop: {reason}"])
    return _REFUSED
