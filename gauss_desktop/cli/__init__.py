"""The command. It opens the window, or runs a subcommand without importing Qt."""

import os
import sys
from collections.abc import Sequence

from gauss_desktop.cli.arguments import parse
from gauss_desktop.refusal import Refusal


def main(argv: Sequence[str] | None = None) -> int:
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        # Our products are small. On a busy machine, threads made them thirty times slower.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        from gauss_desktop.cli import commands  # After parsing, so that --help is instant.

        return commands.run(args)
    except Refusal as refusal:
        print(f"gauss-desktop: {refusal}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
