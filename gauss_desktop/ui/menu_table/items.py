"""The kinds of item that several menus have."""

from collections.abc import Callable
from dataclasses import replace

from gauss_desktop.ui.menus import Item


def unless(condition: Callable[[], object], reason: str) -> Callable[[], str]:
    return lambda: "" if condition() else reason


def occasional(*items: Item) -> list[Item]:
    """The items, each shown only while it can act."""
    return [replace(item, occasional=True) for item in items]


def toggle(
    name: str, text: str, keys: str, is_on: Callable[[], bool], turn: Callable[[bool], None]
) -> Item:
    return Item(name, text, lambda: turn(not is_on()), keys, is_on)
