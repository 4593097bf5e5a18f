"""Menus as data, and the Qt actions that are made from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from gauss_desktop.ui.text import literal

Key = QKeySequence.StandardKey


@dataclass(frozen=True, slots=True)
class Item:
    """`name` is how buttons and tests find it. `disabled_reason` says why it is disabled."""

    name: str
    text: str | Callable[[], str]
    run: Callable[[], object]
    keys: str | Key = ""
    checked: Callable[[], bool] | None = None
    disabled_reason: Callable[[], str] | None = None


@dataclass(frozen=True, slots=True)
class Menu:
    """None is a separator. Items that come from a function are made afresh at each opening."""

    title: str
    items: Iterable[Item | Menu | None] | Callable[[], Iterable[Item | Menu | None]]


Entries = list[Item | Menu | None]


class Menus:
    """The table as Qt actions, kept in step with the session."""

    def __init__(self, window: QMainWindow, table: Iterable[Menu]) -> None:
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._window = window
        self._changing: list[tuple[Item, QAction]] = []
        for menu in table:
            self._build(window.menuBar().addMenu(menu.title), menu)

    def refresh(self) -> None:
        for item, action in self._changing:
            _describe(item, action)

    def _build(self, widget: QMenu, menu: Menu) -> None:
        self.menus[menu.title.replace("&", "")] = widget
        widget.setToolTipsVisible(True)
        if callable(items := menu.items):
            widget.aboutToShow.connect(lambda: self._fill(widget, items(), lasting=False))
        else:
            self._fill(widget, items, lasting=True)

    def _fill(self, widget: QMenu, items: Iterable[Item | Menu | None], lasting: bool) -> None:
        widget.clear()
        for item in items:
            if item is None:
                widget.addSeparator()
            elif isinstance(item, Menu):
                self._build(widget.addMenu(item.title), item)
            else:
                action = widget.addAction(item.text if isinstance(item.text, str) else "")
                action.triggered.connect(lambda _=False, item=item: item.run())
                action.setCheckable(item.checked is not None)
                if isinstance(item.keys, str):
                    action.setShortcuts(QKeySequence.listFromString(item.keys))
                else:
                    action.setShortcuts(item.keys)
                _describe(item, action)
                if lasting:
                    self.actions[item.name] = action
                    self._window.addAction(action)  # Its keys then work with the menu bar hidden.
                    if item.checked or item.disabled_reason:
                        self._changing.append((item, action))


def _describe(item: Item, action: QAction) -> None:
    if callable(item.text):
        action.setText(literal(item.text()))
    if item.checked:
        action.setChecked(item.checked())
    if item.disabled_reason:
        action.setToolTip(reason := item.disabled_reason())
        action.setEnabled(not reason)
