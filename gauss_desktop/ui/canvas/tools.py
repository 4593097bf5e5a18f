"""The tools, with their keys and hints."""

from typing import NamedTuple


class Tool(NamedTuple):
    """The `hint` is for drawn data, and the `table_hint` for measured rows."""

    title: str
    key: str
    hint: str
    table_hint: str


_SELECTING = "Drag a box to select, with Shift to add · drag or nudge the selection"
_PROBING = "Click or drag to place the probe · arrow keys nudge it"
TOOLS = {
    "move": Tool(
        "Move", "M", "", "Drag a point to try a change · right-click for Exclude and Relabel"
    ),
    "add": Tool(
        "Add",
        "A",
        "Click to add a point · drag a point or a mean · right-click removes · wheel zooms",
        "Click to add a what-if row of the picked class · 1–9 picks the class",
    ),
    "select": Tool("Select", "S", _SELECTING, _SELECTING),
    "spray": Tool(
        "Spray",
        "Y",
        "Drag to spray points of the picked class · 1–9 picks the class",
        "Drag to spray what-if rows of the picked class · 1–9 picks the class",
    ),
    "erase": Tool(
        "Erase",
        "E",
        "Drag over points to remove them",
        "Drag over points to exclude them · they stay in the table",
    ),
    "label": Tool(
        "Label",
        "L",
        "Drag over points to give them the picked class · 1–9 picks the class",
        "Drag over points to try them in the picked class · 1–9 picks the class",
    ),
    "probe": Tool("Probe", "P", _PROBING, _PROBING),
}
DRAGGING_TOOLS = ("move", "add", "select")
BRUSHES = {"spray": 30, "erase": 16, "label": 16}  # Radii in pixels.
