"""Progress and Cancel, over a window that is waiting."""

from collections import deque

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QInputEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QLabel, QProgressBar, QPushButton, QWidget

from gauss_desktop.ui.jobs import timer

_ABOVE_EDGE = 90


class _TypedAhead(QObject):
    """Keys that came during a window's waits, which it gets in order once they are over."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.keys: deque[QKeyEvent] = deque()
        self._clock = timer(self, 0, self._send)

    def keep(self, key: QKeyEvent) -> None:
        self.keys.append(QKeyEvent(key.type(), key.key(), key.modifiers(), key.text()))
        self._clock.start()

    def _send(self) -> None:
        if self.keys and (window := QGuiApplication.focusWindow()):
            self._clock.start()
            QGuiApplication.sendEvent(window, self.keys.popleft())
        else:
            self.keys.clear()


class ProgressPanel(QFrame):
    """Until it is removed, only Esc and its button act. Other keys are kept for afterwards.

    A modal dialog would take the focus, on which an open editor enters its value a second time.
    """

    def __init__(self, window: QWidget, text: str) -> None:
        super().__init__(window)
        self.cancelled = False
        self._typed = window.findChild(_TypedAhead) or _TypedAhead(window)
        self.setObjectName("waiting")
        self.setAccessibleName(text)
        self.label = QLabel(text)
        self.label.setTextFormat(Qt.TextFormat.PlainText)
        self.bar = QProgressBar()
        self.bar.setTextVisible(False)
        self.bar.setFixedSize(140, 8)
        self.button = QPushButton("Cancel")
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.button.clicked.connect(self._cancel)
        line = QHBoxLayout(self)
        line.setContentsMargins(16, 10, 10, 10)
        line.setSpacing(14)
        for part in (self.label, self.bar, self.button):
            line.addWidget(part)
        self.show()
        self.adjustSize()
        self.move(
            (window.width() - self.width()) // 2, window.height() - self.height() - _ABOVE_EDGE
        )
        for each in QGuiApplication.topLevelWindows():
            each.installEventFilter(self)

    def show_share(self, share: float) -> None:
        """Show how much of the work is done. With nothing reported, the bar just moves."""
        self.bar.setMaximum(100 if share else 0)
        self.bar.setValue(round(100 * share))

    def remove(self) -> None:
        for each in QGuiApplication.topLevelWindows():
            each.removeEventFilter(self)
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            event.ignore()
            return True
        if not isinstance(event, QInputEvent):
            return False
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            if event.type() == QEvent.Type.KeyPress:  # A release may be of an earlier press.
                self._cancel()
        elif isinstance(event, QKeyEvent):
            if event.type() != QEvent.Type.ShortcutOverride and not event.isAutoRepeat():
                self._typed.keep(event)
        elif isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonRelease:
            place: QPoint = self.button.mapFromGlobal(event.globalPosition().toPoint())
            if self.button.rect().contains(place):
                self._cancel()
        event.accept()  # So that no key acts as a shortcut either.
        return True

    def _cancel(self) -> None:
        self.cancelled = True
        self._typed.keys.clear()
        self.button.setEnabled(False)
