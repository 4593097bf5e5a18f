"""What the menus still do in a step of a lesson that chooses its own controls."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from gauss_desktop.ui.menus import Entry, Item, Menu
from gauss_desktop.ui.session import Session

_FREE_MENUS = {
    "&Lessons",
    "&Window",
    "Open &recent",
    "&Unsaved work",
    "Pan",
    "&Appearance",
}
_FREE_ITEMS = {
    *("new", "open", "save", "save-as", "quit", "export-figure", "copy-figure"),
    *("undo", "redo", "copy", "escape", "fit", "zoom-in", "zoom-out", "present"),
}
# The items that come with one of a step's `DRAGS`, by the part of their names before any colon.
_WITH_DRAG = {
    "select-all": "points",
    "add": "add",
    "delete": "add",
    "pick": "add",
    "next-class": "add",
}


def limited(menu: Menu, session: Session) -> Menu:
    """The menu, with all that could change the scene disabled during such a step."""
    if menu.title in _FREE_MENUS:
        return menu

    def entries() -> Iterator[Entry]:
        for entry in menu.items() if callable(menu.items) else menu.items:
            if isinstance(entry, Menu):
                yield limited(entry, session)
            elif isinstance(entry, Item) and entry.name not in _FREE_ITEMS:
                yield replace(entry, disabled_reason=partial(_reason, entry, session))
            else:
                yield entry

    return replace(menu, items=entries if callable(menu.items) else list(entries()))


def _reason(item: Item, session: Session) -> str:
    if not session.allows(_WITH_DRAG.get(item.name.partition(":")[0], "")):
        return "This step of the lesson does not use it."
    return item.disabled_reason() if item.disabled_reason else ""
