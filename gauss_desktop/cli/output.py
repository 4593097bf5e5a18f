"""Where a command's result and notes go."""

import sys
from argparse import Namespace
from collections.abc import Iterable

from gauss_desktop.files import disk
from gauss_desktop.refusal import Refusal
from gauss_desktop.words import quoted


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(note, file=sys.stderr)


def check_output(args: Namespace, suffixes: list[str]) -> None:
    if args.output is None:
        return
    if args.output.suffix and args.output.suffix.lower() not in suffixes:
        raise Refusal(f"The output file must end in {' or '.join(suffixes)}.")
    for source in filter(
        None, [args.table, getattr(args, "parameters", None), getattr(args, "test", None)]
    ):
        if args.output.exists() and source.exists() and args.output.samefile(source):
            raise Refusal(f"The output would overwrite the input {quoted(source.name)}.")


def write_result(args: Namespace, content: bytes) -> None:
    if args.output:
        disk.write(args.output, content)
    else:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
