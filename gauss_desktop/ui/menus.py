"""Menus as data, and the Qt actions that are made from them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLabel, QMainWindow, QMenu, QToolButton, QWidget, QWidgetAction

from gauss_desktop.ui.text import literal

Key = QKeySequence.StandardKey
_TICKING_KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter)


@dataclass(frozen=True, slots=True)
class Item:
    """`name` is how buttons and tests find it. `disabled_reason` says why it is disabled.

    An `occasional` item is left out of its menu while it is disabled.
    """

    name: str
    text: str | Callable[[], str]
    run: Callable[[], object]
    keys: str | Key = ""
    checked: Callable[[], bool] | None = None
    disabled_reason: Callable[[], str] | None = None
    occasional: bool = False

    def shortcuts(self) -> list[QKeySequence]:
        if isinstance(self.keys, Key):
            return QKeySequence.keyBindings(self.keys)
        return QKeySequence.listFromString(self.keys) if self.keys else []


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Menu:
    """None is a separator. Items that come from a function are made afresh at each opening.

    A `checklist` stays open while its items are ticked. A menu that is not `listed` holds commands
    that are reached by their keys, or by buttons of the window.
    """

    title: str
    items: Iterable[Entry] | Callable[[], Iterable[Entry]]
    checklist: bool = False
    listed: bool = True


Entry = Item | Heading | Menu | None
Entries = list[Entry]


def menu_button(text: str, menu: QMenu, look: str = "quiet") -> QToolButton:
    """A button that opens `menu`. `look` is a name in the style sheet."""
    button = QToolButton()
    button.setText(text)
    button.setObjectName(look)
    button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    button.setMenu(menu)
    return button


class Checklist(QMenu):
    """A menu that stays open when an item is ticked, by mouse or by key."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("checklist")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        action = self.actionAt(event.position().toPoint())
        if action is None or action.menu():
            super().mouseReleaseEvent(event)
        elif action is self.activeAction():
            action.trigger()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = self.activeAction()
        if action and not action.menu() and event.key() in _TICKING_KEYS:
            action.trigger()
        else:
            super().keyPressEvent(event)


class Menus:
    """The table as Qt actions, kept in step with the session."""

    def __init__(self, window: QMainWindow, table: Iterable[Menu]) -> None:
        self.table = list(table)
        self.actions: dict[str, QAction] = {}
        self.menus: dict[str, QMenu] = {}
        self._window = window
        self._items: dict[QMenu, list[tuple[Item, QAction]]] = {}
        self._lasting: list[QMenu] = []
        for menu in self.table:
            window.menuBar().addMenu(self._build(window.menuBar(), menu))

    def refresh(self) -> None:
        for widget, items in self._items.items():
            if widget in self._lasting or widget.isVisible():
                for item, action in items:
                    _describe(item, action)
        for widget in self._lasting:
            widget.menuAction().setVisible(any(action.isVisible() for action in widget.actions()))

    def _build(self, parent: QWidget, menu: Menu) -> QMenu:
        name = menu.title.replace("&", "")
        if name in self.menus:  # Its parent is being filled again.
            return self.menus[name]
        widget = Checklist(parent) if menu.checklist else QMenu(parent)
        widget.setTitle(menu.title)
        widget.setToolTipsVisible(True)
        self.menus[name] = widget
        entries = menu.items
        if callable(entries):
            widget.aboutToShow.connect(lambda: self._fill(widget, entries()))
            return widget
        self._fill(widget, entries)
        self._lasting.append(widget)
        for item, action in self._items[widget]:
            self.actions[item.name] = action
            self._window.addAction(action)  # Its keys then work with the menu bar hidden.
        return widget

    def _fill(self, widget: QMenu, entries: Iterable[Entry]) -> None:
        self._items[widget] = []
        widget.clear()
        for entry in entries:
            match entry:
                case None:
                    widget.addSeparator()
                case Heading():
                    _add_heading(widget, entry.text)
                case Menu(listed=False):
                    self._build(widget, entry)
                case Menu():
                    widget.addMenu(self._build(widget, entry))
                case Item():
                    self._items[widget].append((entry, _add_item(widget, entry)))


def _add_heading(menu: QMenu, text: str) -> None:
    """A label, because a styled menu leaves out the text of `QMenu.addSection`."""
    action = QWidgetAction(menu)
    action.setText(text)
    action.setDefaultWidget(QLabel(text))
    action.setEnabled(False)
    menu.addAction(action)


def _add_item(menu: QMenu, item: Item) -> QAction:
    action = menu.addAction(item.text if isinstance(item.text, str) else "")
    action.triggered.connect(lambda: item.run())
    action.setCheckable(item.checked is not None)
    action.setShortcuts(item.shortcuts())
    _describe(item, action)
    return action


def _describe(item: Item, action: QAction) -> None:
    if callable(item.text):
        action.setText(literal(item.text()))
    if item.checked:
        action.setChecked(item.checked())
    if item.disabled_reason:
        reason = item.disabled_reason()
        action.setToolTip(reason)
        action.setEnabled(not reason)
        if item.occasional:
            action.setVisible(not reason)
