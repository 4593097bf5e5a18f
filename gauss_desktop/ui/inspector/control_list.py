"""Controls one under another, each with a pin for presenter mode if its kind can have one."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QEnterEvent, QIcon
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QMenu, QVBoxLayout, QWidget

from gauss_desktop.scenes.controls import (
    Buttons,
    Choice,
    Control,
    Derivation,
    Entry,
    Note,
    Section,
    Sheet,
    Slider,
    Tally,
    VariableList,
)
from gauss_desktop.scenes.pages import pin_name, toggle_pin
from gauss_desktop.ui.fields import tool_button
from gauss_desktop.ui.inspector.derivation import DerivationView
from gauss_desktop.ui.inspector.rows import (
    ButtonsRow,
    ChoiceRow,
    EntryRow,
    NoteRow,
    SliderRow,
    TallyRow,
)
from gauss_desktop.ui.inspector.sheet import SheetView
from gauss_desktop.ui.inspector.variables import VariablesView
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import icon

GUTTER = 18  # To the left of the controls, where the pins are.
_WIDGETS: dict[type, Any] = {
    Choice: ChoiceRow,
    Slider: SliderRow,
    Buttons: ButtonsRow,
    Note: NoteRow,
    Tally: TallyRow,
    Sheet: SheetView,
    Entry: EntryRow,
    Derivation: DerivationView,
    VariableList: VariablesView,
}
# A control's kind and name, and how many like it come before it.
_Key = tuple[type, str, int]


class _Slot(QWidget):
    """A control's widget, and a pin that shows while it is pinned or under the pointer."""

    def __init__(self, session: Session, row: Any, name: str) -> None:
        super().__init__()
        self.session = session
        self.row = row
        self.name = name
        self._look: object = None
        line = QHBoxLayout(self)
        line.setContentsMargins(GUTTER, 0, 0, 0)
        line.addWidget(row)
        if not name:
            return
        self.pin = tool_button("", "pin")
        self.pin.setParent(self)
        self.pin.setGeometry(1, 3, GUTTER - 2, GUTTER)
        self.pin.setIconSize(QSize(13, 13))
        self.pin.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Keys reach it by the context menu.
        self.pin.clicked.connect(self._toggle)
        for child in (row, *row.findChildren(QWidget)):
            if not isinstance(child, QLineEdit):
                child.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)

    def present(self, control: Control) -> None:
        self.row.present(control)
        self._show_pin(self.underMouse())

    def _pinned(self) -> bool:
        return self.name in self.session.study.view.pins

    def _pin_text(self) -> str:
        return "Unpin from presenter mode" if self._pinned() else "Pin for presenter mode"

    def _toggle(self) -> None:
        self.session.do("Unpin" if self._pinned() else "Pin", toggle_pin(self.name))

    def _show_pin(self, pointed: bool) -> None:
        theme = self.session.theme
        pinned = self._pinned()
        if not self.name or self._look == (pinned, pointed, theme):
            return
        self._look = pinned, pointed, theme
        ink = theme.accent if pinned else theme.muted
        self.pin.setIcon(icon("pin", ink) if pinned or pointed else QIcon())
        self.pin.setToolTip(self._pin_text())
        self.pin.setAccessibleName(self._pin_text())

    def enterEvent(self, event: QEnterEvent) -> None:
        self._show_pin(True)

    def leaveEvent(self, event: QEvent) -> None:
        self._show_pin(False)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.name:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if isinstance(self.row, SheetView):
            menu.addAction("Copy" if self.row.selectedIndexes() else "Copy all", self.row.copy)
        menu.addAction(self._pin_text(), self._toggle)
        menu.popup(event.globalPos())


class ControlList(QWidget):
    """A control keeps its widget, and so its focus, for as long as its section offers it.

    With a `scale`, the controls are magnified for presenting and have no pins.
    """

    def __init__(
        self, session: Session, section: Section, scale: float | None = None, label_width: int = 0
    ) -> None:
        super().__init__()
        self.session = session
        self.section = section
        self._scale = scale
        self._label_width = label_width
        self._slots: dict[_Key, _Slot] = {}
        self._made: dict[_Key, _Slot] = {}  # Those of other tabs too, so a switch builds nothing.
        self._stack = QVBoxLayout(self)
        self._stack.setContentsMargins(0, 0, 0, 10)
        self._stack.setSpacing(4)

    @property
    def rows(self) -> dict[_Key, Any]:
        return {key: slot.row for key, slot in self._slots.items()}

    def present(self, controls: Sequence[Control]) -> None:
        keyed: dict[_Key, Control] = {}
        seen = Counter[tuple[type, str]]()
        for control in controls:
            kind = type(control), pin_name(self.section, control)
            keyed[(*kind, seen[kind])] = control
            seen[kind] += 1
        if list(keyed) != list(self._slots):
            self._arrange(list(keyed))
        for key, control in keyed.items():
            self._slots[key].present(control)

    def _arrange(self, keys: list[_Key]) -> None:
        for key in self._slots.keys() - keys:
            self._stack.removeWidget(self._slots[key])
            self._slots[key].hide()
        self._slots = {key: self._made.get(key) or self._make(key) for key in keys}
        self._made |= self._slots
        for i, slot in enumerate(self._slots.values()):
            if self._stack.indexOf(slot) != i:
                self._stack.insertWidget(i, slot)
                slot.show()

    def _make(self, key: _Key) -> _Slot:
        kind, name, _ = key
        row = _WIDGETS[kind](self.session)
        if self._scale is None:
            return _Slot(self.session, row, name)
        if hasattr(row, "magnify"):
            row.magnify(self._scale)
        if self._label_width and isinstance(row, SliderRow | ChoiceRow):
            row.label.setFixedWidth(self._label_width)
        return _Slot(self.session, row, "")
