"""The keyboard's row of digits, by place. On AZERTY and some others, digits need Shift."""

import sys

from PySide6.QtCore import QKeyCombination, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

_DIGITS = "1234567890"
_MAC_KEYS = (18, 19, 20, 21, 23, 22, 26, 28, 25, 29)  # kVK_ANSI_1 and onwards.
_WINDOWS_SCAN_CODES = range(2, 12)
_XKB_CODES = range(10, 20)


def run_as_digit(window: QWidget, event: QKeyEvent) -> bool:
    """Trigger the action that this key has on a QWERTY keyboard, and say if there is one."""
    digit = _digit(event)
    if digit is None:
        return False
    keys = QKeySequence(QKeyCombination(event.modifiers(), Qt.Key(ord(digit))))
    for action in window.actions():
        if action.isEnabled() and keys in action.shortcuts():
            action.trigger()
            return True
    return False


def _digit(event: QKeyEvent) -> str | None:
    if sys.platform == "darwin":
        return dict(zip(_MAC_KEYS, _DIGITS, strict=True)).get(event.nativeVirtualKey())
    codes = _WINDOWS_SCAN_CODES if sys.platform == "win32" else _XKB_CODES
    return dict(zip(codes, _DIGITS, strict=True)).get(event.nativeScanCode())
