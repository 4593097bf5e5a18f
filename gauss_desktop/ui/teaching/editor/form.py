"""A page of fields, each of which writes straight into an attribute of a draft."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QHBoxLayout,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gauss_desktop.ui.fields import Label, tool_button

T = TypeVar("T")
Field = QLineEdit | QPlainTextEdit


def link(text: str, run: Callable[[], object], name: str = "") -> QToolButton:
    button = tool_button(text, "link")
    button.setAccessibleName(name or text)
    button.clicked.connect(lambda: run())
    return button


class Form(QWidget):
    changed = Signal()
    reshaped = Signal(str)  # It must be built again, with the focus on the field of this name.
    undoable = Signal(str, object)  # What was done, and a function that takes it back.

    def __init__(self) -> None:
        super().__init__()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 4, 8, 0)
        self.column.setSpacing(6)
        self.column.setAlignment(Qt.AlignmentFlag.AlignTop)
        # The fields that take live numbers, and whether theirs are those after the answer.
        self.live: dict[Field, bool] = {}

    def caption(self, text: str) -> None:
        self.column.addSpacing(6)
        self.column.addWidget(Label(text, muted=True, wrap=True))

    def row(self, *parts: QWidget | str, indent: int = 0) -> None:
        """Words and widgets side by side. The first word has a column of its own."""
        row = QHBoxLayout()
        row.setContentsMargins(indent, 0, 0, 0)
        for i, part in enumerate(parts):
            widget = Label(part, muted=True) if isinstance(part, str) else part
            if isinstance(part, str) and i == 0:
                widget.setMinimumWidth(92)
            row.addWidget(widget, isinstance(part, QLineEdit))
        row.addStretch()
        self.column.addLayout(row)

    def line(
        self, draft: object, key: str, name: str, hint: str = "", after: bool | None = None
    ) -> QLineEdit:
        """`after` is as in `live`, and None for a field that takes no live number."""
        field = QLineEdit(getattr(draft, key))
        field.setObjectName("text")
        field.setAccessibleName(name)
        field.setPlaceholderText(hint)
        field.setCursorPosition(0)
        field.textChanged.connect(partial(self.set, draft, key))
        if after is not None:
            self.live[field] = after
        return field

    def prose(self, draft: object, key: str, name: str, hint: str, after: bool) -> None:
        box = QPlainTextEdit(getattr(draft, key))
        box.setAccessibleName(name)
        box.setPlaceholderText(hint)
        box.setTabChangesFocus(True)
        box.setFixedHeight(112)
        box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        box.moveCursor(box.textCursor().MoveOperation.End)
        box.textChanged.connect(lambda: self.set(draft, key, box.toPlainText()))
        self.live[box] = after
        self.column.addWidget(box)

    def set(self, draft: object, key: str, value: Any) -> None:
        setattr(draft, key, value)
        self.changed.emit()

    def add(self, items: list[T], item: T, focus: str) -> None:
        items.append(item)
        self.reshaped.emit(focus)

    def remover(self, items: list[T], index: int, name: str) -> QToolButton:
        def remove() -> None:
            self.undoable.emit(f"removing {name}", partial(items.insert, index, items.pop(index)))
            self.reshaped.emit("")

        button = link("×", remove, f"Remove {name}")
        button.setObjectName("quiet")
        button.setToolTip("Remove")
        return button

    def tab_stops(self) -> list[QWidget]:
        """The widgets that Tab visits, in the order in which they were laid out."""
        children = self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        return [child for child in children if child.focusPolicy() & Qt.FocusPolicy.TabFocus]
