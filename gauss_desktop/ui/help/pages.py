"""The pages of Help, as Markdown: the manual's files, and lists made from the app itself."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from PySide6.QtGui import QKeySequence

from gauss_desktop.locations import MANUAL, MANUAL_PAGES
from gauss_desktop.teaching.course import shipped
from gauss_desktop.ui.canvas.tools import TOOLS
from gauss_desktop.ui.menus import Entry, Item, Menu
from gauss_desktop.ui.teaching.player import finished
from gauss_desktop.words import count

KEYS = "keys.md"
LESSONS = "lessons.md"
LESSON_SCHEME = "lesson"

_MOUSE = (
    ("Drag a point, a mean or the probe", "Move it. A mean carries its class"),
    ("Drag empty canvas", "Pan, or turn a surface"),
    ("Wheel, or pinch", "Zoom"),
    ("Two fingers on a touchpad", "Pan"),
    ("Right-click a point", "Remove it or, in a table, exclude, include, relabel or revert it"),
    ("Point at a table’s row", "Name it, with its measured values and its prediction"),
    ("Click or drag a box on a chart of rows", "Select them in every plot"),
    ("Right-click a class above the plot", "Rename or remove it"),
    ("Double-click a cell of the table", "Change it"),
)
# Keys that belong to the widget with the focus, and so are in no menu.
_FOCUS_KEYS = (
    ("Arrows", "On the plot, nudge the selection or else the probe, or turn a surface"),
    ("Shift+Arrows", "The same, ten times as far"),
    ("Tab, Shift+Tab", "Go to the next control, or the one before"),
    ("Space", "In Layers, tick a layer and keep the menu open"),
)


@dataclass(frozen=True, slots=True)
class Page:
    markdown: str

    @property
    def title(self) -> str:
        return self.markdown.partition("\n")[0].removeprefix("# ")


def pages(table: Iterable[Menu]) -> dict[str, Page]:
    """The pages by file name, in the order of the contents."""
    first, *rest = ((name, Page((MANUAL / name).read_text("utf-8"))) for name in MANUAL_PAGES)
    return dict([first, (KEYS, _keys(table)), (LESSONS, _lessons()), *rest])


def _escaped(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|&~])", r"\\\1", text)


def _table(headings: tuple[str, str], rows: Iterable[tuple[str, str]]) -> str:
    lines = [f"| {_escaped(left)} | {_escaped(right)} |" for left, right in rows]
    return "\n".join([f"| {headings[0]} | {headings[1]} |", "|---|---|", *lines])


def _plain(text: str) -> str:
    return text.replace("&", "").removesuffix("…")


def _shortcuts(entries: Iterable[Entry], path: str = "") -> Iterator[tuple[str, str]]:
    """The keys and the name of each item that has keys."""
    for entry in entries:
        if isinstance(entry, Menu) and not callable(entry.items):
            joint = " ▸ " if entry.listed else ": "
            yield from _shortcuts(entry.items, path + _plain(entry.title) + joint)
        elif isinstance(entry, Item) and (sequences := entry.shortcuts()):
            if not isinstance(entry.keys, str):
                sequences = sequences[:1]  # The platform's others are such keys as F16.
            keys = [keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in sequences]
            text = entry.text if isinstance(entry.text, str) else entry.name.capitalize()
            yield " or ".join(keys), path + _plain(text)


def _keys(table: Iterable[Menu]) -> Page:
    drawing = [(f"{tool.title} ({tool.key})", tool.hint) for tool in TOOLS.values() if tool.hint]
    trying = [(f"{tool.title} ({tool.key})", tool.table_hint) for tool in TOOLS.values()]
    parts = ["# Keys and mouse", "## Mouse", _table(("Gesture", "Action"), _MOUSE)]
    parts += ["## Tools", _table(("Tool", "On drawn data"), drawing)]
    parts += [_table(("Tool", "On an opened table"), trying)]
    parts += ["## Moving about", _table(("Key", "Action"), _FOCUS_KEYS)]
    for menu in table:
        if not callable(menu.items) and (rows := list(_shortcuts(menu.items))):
            parts += [f"## {_plain(menu.title)}", _table(("Key", "Action"), rows)]
    return Page("\n\n".join(parts))


def _lessons() -> Page:
    done = finished()
    lines = [
        "# Lessons",
        "",
        "Choose a lesson to play it in the main window. Your own work is set aside until you "
        "leave it. You can also [make your own](presenting.md#making-a-lesson).",
        "",
        "| Lesson | Length | Finished |",
        "|---|---|---|",
    ]
    for i, lesson in enumerate(shipped()):
        link = f"[{i + 1}. {_escaped(lesson.title)}]({LESSON_SCHEME}:{i})"
        tick = "✓" if lesson.title in done else ""
        lines.append(f"| {link} | {count(lesson.length, 'step')} | {tick} |")
    return Page("\n".join(lines))
