"""Small widgets that several parts of the window use."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QPalette, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QInputDialog,
    QLabel,
    QLineEdit,
    QListView,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from gauss_desktop.document.edits import Edit, derive
from gauss_desktop.refusal import Refusal
from gauss_desktop.scenes.typed import parse
from gauss_desktop.scenes.typeset import clipped
from gauss_desktop.ui.session import Session
from gauss_desktop.ui.style import font

_ARROW = " ▾"
_INKS = {
    "choice": QPalette.ColorRole.WindowText,
    "quiet": QPalette.ColorRole.PlaceholderText,
    "link": QPalette.ColorRole.Link,
}


def attempt(session: Session, name: str, make: Callable[[], Edit]) -> None:
    """Make an edit as one undo step, or tell the user why not."""
    try:
        session.do(name, derive(lambda _: make()))
    except Refusal as refusal:
        session.cancel()
        session.refused.emit(str(refusal))


def is_deleting_shortcut(event: QEvent) -> bool:
    """Whether Qt is offering Delete or Backspace to a widget before it acts as a shortcut."""
    return (
        event.type() == QEvent.Type.ShortcutOverride
        and isinstance(event, QKeyEvent)
        and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)
    )


def tool_button(text: str, look: str) -> QToolButton:
    """Make a flat button. `look` is a name in the style sheet."""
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
    """A field that emits the number typed into it, and otherwise shows the value it is given."""

    entered = Signal(float)

    def __init__(self, session: Session) -> None:
        super().__init__()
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
            return True
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() == Qt.FocusReason.MouseFocusReason:
            # Wait until the click has placed its caret.
            QTimer.singleShot(0, self, self.selectAll)

    def _finish(self) -> None:
        text = self.text()
        typed = self.isModified()
        self.setText(self._shown)
        if typed:
            try:
                self.entered.emit(parse(text))
            except Refusal as refusal:
                self._session.refused.emit(str(refusal))


def measure_one_item(box: QComboBox) -> None:
    """Or Qt would measure all of a box's items, perhaps thousands, at each change of style."""
    view = box.view()
    assert isinstance(view, QListView)
    view.setUniformItemSizes(True)


class Chooser(QComboBox):
    """A combo box drawn as its text and an arrow. `look` is "choice", "quiet" or "link"."""

    chosen = Signal(object)

    def __init__(self, look: str = "choice") -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setMaxVisibleItems(20)
        measure_one_item(self)
        self.options: Mapping[Any, str] = {}
        self.value: Any = None
        self._ink = _INKS[look]
        self._caption = ""
        self.activated.connect(self._choose)

    def present(
        self, options: Mapping[Any, str], value: Any, prefix: str = "", most: int = 30
    ) -> None:
        """Show `prefix` and at most `most` characters of the option that `value` names."""
        if list(options.items()) != list(self.options.items()):
            self.clear()
            self.addItems([clipped(text, 60) for text in options.values()])
        self.options = options
        self.value = value
        self.setCurrentIndex(list(options).index(value))
        caption = prefix + clipped(options[value], most)
        if caption != self._caption:
            self._caption = caption
            self.updateGeometry()
            self.update()

    def sizeHint(self) -> QSize:
        measure = self.fontMetrics()
        return QSize(measure.horizontalAdvance(self._caption + _ARROW) + 12, measure.height() + 8)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(80, 100))

    def showPopup(self) -> None:
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 24)
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling past a chooser must not change it.

    def paintEvent(self, event: QPaintEvent) -> None:
        palette = QApplication.palette()
        measure = self.fontMetrics()
        room = self.width() - measure.horizontalAdvance(_ARROW) - 8
        text = measure.elidedText(self._caption, Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(palette.accent().color() if self.hasFocus() else Qt.PenStyle.NoPen)
            if self.underMouse():
                painter.setBrush(palette.alternateBase())
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setPen(palette.color(self._ink))
            inside = self.rect().adjusted(5, 0, 0, 0)
            painter.drawText(inside, Qt.AlignmentFlag.AlignVCenter, text + _ARROW)

    def _choose(self, index: int) -> None:
        value = list(self.options)[index]
        # The owner presents the new value if it takes it.
        self.setCurrentIndex(list(self.options).index(self.value))
        if value != self.value:
            self.chosen.emit(value)


def ask_name(
    parent: QWidget, session: Session, title: str, old: str, make: Callable[[str], Edit]
) -> None:
    """Ask for a name in place of `old`, and apply the edit that `make` gives for it."""
    dialog = QInputDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setLabelText("Name:")
    dialog.setTextValue(old)
    dialog.textValueSelected.connect(lambda name: attempt(session, title, partial(make, name)))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
