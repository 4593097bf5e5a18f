"""Run the sweep, and print its worst."""

import tempfile
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from build_scripts.benchmark.common import heading, row
from build_scripts.benchmark.sweep.actions import GROUPS
from build_scripts.benchmark.sweep.tables import TABLES, Table
from build_scripts.benchmark.sweep.user import Action, Timing, User
from build_scripts.benchmark.window import start
from gauss_desktop.ui.session import first_project

MAX_HOLD = 100
MAX_CANCEL = 1000
PATIENCE = 0.5
_WORST = 15


class Record(NamedTuple):
    table: str
    action: str
    timing: Timing


def sweep(names: Collection[str] = (), patience: float = PATIENCE, every: bool = False) -> None:
    """`names` narrow the sweep to some tables, some groups of actions, or both."""
    tables = [table for name, table in TABLES.items() if name in names] or TABLES.values()
    heading(
        "Table",
        "Actions",
        f"Over {MAX_HOLD} ms",
        "Longest hold, ms",
        "Most processor time, ms",
        "Longest wait, ms",
        "Cancelled",
        f"Over {MAX_CANCEL:,} ms",
        "Longest Cancel, ms",
    )
    found: list[Record] = []
    with tempfile.TemporaryDirectory() as folder:
        user = User(start(), Path(folder), patience)
        for table in tables:
            records = list(_records(user, table, names))
            _summarise(table, [record.timing for record in records])
            found += records
    heading("Table", "Action", "Hold, ms", "Processor time, ms", "Wait, ms", "Cancel, ms")
    ranked = sorted(found, key=_excess, reverse=True)
    for title, action, timing in ranked[: None if every else _WORST]:
        row(title, action, timing.hold, timing.processor, timing.wait, timing.cancel or "")


def _records(user: User, table: Table, names: Collection[str]) -> Iterator[Record]:
    window = user.rig.window
    study = table.make()
    for i, group in enumerate([each for each in GROUPS if each.__name__ in names] or GROUPS):
        window.projects.adopt(replace(first_project(), tab=table.tab))
        window.session.cache.resume()
        timing = user.time(Action("show", partial(window.open_study, study), awaited=True))
        if i == 0:
            yield Record(table.title, "first frame", timing)
        for action in group(user):
            yield Record(table.title, f"{group.__name__}: {action.name}", user.time(action))


def _summarise(table: Table, timings: list[Timing]) -> None:
    holds = _tally([timing.hold for timing in timings], MAX_HOLD)
    cancels = _tally([timing.cancel for timing in timings if timing.cancel], MAX_CANCEL)
    processor = max(timing.processor for timing in timings)
    row(table.title, *holds, processor, max(timing.wait for timing in timings), *cancels)


def _tally(times: list[float], limit: float) -> tuple[str, str, float | str]:
    return str(len(times)), str(sum(time > limit for time in times)), max(times, default="")


def _excess(record: Record) -> float:
    return max(record.timing.hold / MAX_HOLD, (record.timing.cancel or 0) / MAX_CANCEL)
