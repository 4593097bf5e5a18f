"""Small widgets that several parts of the window use."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPalette
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QToolButton, QWidget

from gauss_desktop.document.edits import Edit
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.typed import parse
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import font
from gauss_desktop.ui.text import literal


def attempt(session: Session, name: str, make: Callable[[], Edit]) -> None:
    """Make an edit as one undo step, or tell the user why not."""
    try:
        session.do(name, make())
    except Refusal as refusal:
        session.cancel()
        session.refused.emit(str(refusal))


def tool_button(text: str, look: str) -> QToolButton:
    """`look` is a name in the style sheet."""
    button = QToolButton()
    button.setText(text)
    button.setObjectName(look)
    return button


class Label(QLabel):
    """Always plain text, so that a user's text is never taken for markup."""

    def __init__(self, text: str = "", muted: bool = False, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        if muted:
            self.setForegroundRole(QPalette.ColorRole.PlaceholderText)


class NumberField(QLineEdit):
    entered = Signal(float)
    abandoned = Signal()

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setObjectName("figure")
        self.setFont(font(12))
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._session = session
        self._shown = ""
        self.editingFinished.connect(self._finish)

    def show_value(self, text: str) -> None:
        self._shown = text
        if not self.isModified() and text != self.text():
            self.setText(text)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # Taken from the window's shortcut too.
            if event.type() == QEvent.Type.KeyPress:
                self.setText(self._shown)
                self.abandoned.emit()
            return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if (
            event.reason() == Qt.FocusReason.MouseFocusReason
        ):  # Once the click has placed its caret.
            QTimer.singleShot(0, self, self.selectAll)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()  # Or the sheet behind would open the field again.

    def _finish(self) -> None:
        text = self.text()
        typed = self.isModified()
        self.setText(self._shown)
        if typed:
            try:
                self.entered.emit(parse(text))
            except Refusal as refusal:
                self._session.refused.emit(str(refusal))


class Chooser(QToolButton):
    """A quiet drop-down list."""

    chosen = Signal(object)

    def __init__(self, look: str = "choice") -> None:
        super().__init__()
        self.setObjectName(look)
        self.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setMenu(QMenu(self))
        self.menu().setStyleSheet("QMenu { menu-scrollable: 1; }")
        self.menu().aboutToShow.connect(self._fill)
        self.options: Mapping[Any, str] = {}
        self.value: Any = None

    def present(
        self, options: Mapping[Any, str], value: Any, prefix: str = "", most: int = 26
    ) -> None:
        self.options = options
        self.value = value
        self.setText(literal(f"{prefix}{clipped(options[value], most)} ▾"))

    def _fill(self) -> None:
        self.menu().clear()
        for value, text in self.options.items():
            action = self.menu().addAction(literal(clipped(text, 60)))
            action.setCheckable(True)
            action.setChecked(value == self.value)
            if value != self.value:
                action.triggered.connect(lambda _=False, v=value: self.chosen.emit(v))
